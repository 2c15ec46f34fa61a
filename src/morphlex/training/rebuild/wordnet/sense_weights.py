"""Fit the weights that score senses."""

import numpy as np
import torch

from morphlex.documents.word_types import Array, Ints
from morphlex.layers.senses.learnt import GROUPS, RANK, VIEWS
from morphlex.training.feature_rows import commonest
from morphlex.training.loop import optimize
from morphlex.training.rebuild.wordnet.sense_examples import GLOSSES, SEMCOR, SenseExamples

_GROUPS = len(set(GROUPS.values()))
_MOST_FEATURES, _LEAST_WEIGHT = 480_000, 0.012
_ITEMS_A_STEP, _FEATURE_RATE = 1024, 50.0
# A second epoch learns the examples by heart, so runs of one epoch are averaged instead.
_RUNS = 3


def fit(examples: SenseExamples, vectors: Array) -> tuple[dict[str, Array], dict[str, float]]:
    """The model's arrays, and the scales of those that are whole numbers."""
    right = examples.hashes[examples.is_right]
    index = commonest(right, np.ones(len(right), np.int64), _MOST_FEATURES)
    rows = index(examples.hashes)
    runs = [_Scorer(examples, vectors, rows, len(index.keys)).fit(seed) for seed in range(_RUNS)]
    weights, views, priors = (np.mean(each, axis=0) for each in zip(*runs, strict=True))
    scale, view_scale = (float(np.abs(it).max()) / 127 for it in (weights, views))
    kept = np.abs(weights) > _LEAST_WEIGHT
    kept[0] = True  # the row of unknown features
    arrays = {
        "keys": index.keys[kept],
        "weights": (weights[kept] / scale).round().astype(np.int8),
        "views": (views / view_scale).round().astype(np.int8),
        "priors": priors,
    }
    return arrays, {"scale": scale, "view_scale": view_scale}


class _Scorer(torch.nn.Module):
    """Glosses use rare senses as often as common ones, and are what the vectors were made from.

    So each source weighs the priors and the vectors in its own way, and SemCor's way is kept.
    """

    def __init__(self, examples: SenseExamples, vectors: Array, rows: Array, features: int) -> None:
        super().__init__()
        self._examples, self._vectors, self._rows = examples, torch.from_numpy(vectors), rows
        self._starts = np.cumsum(examples.sizes) - examples.sizes
        width, sources = vectors.shape[1], int(examples.sources.max()) + 1
        self._squared_length = float(self._vectors[::100].float().square().sum(dim=1).mean())
        # How much a view's plain likeness to the sense counts, and what is learnt beyond that.
        self.likeness = torch.nn.Parameter(torch.full((_GROUPS, VIEWS), 0.4))
        self.shared_views = torch.nn.Parameter(torch.zeros(VIEWS * width, width))
        self.own_views = torch.nn.Parameter(torch.zeros(_GROUPS, VIEWS * width, width))
        self.gains = torch.nn.Parameter(torch.ones(sources))
        self.priors = torch.nn.Parameter(torch.tensor([[1.0, 0, 0]] * sources))
        self.weights = torch.nn.Embedding(
            features, 1, padding_idx=0, sparse=True, _weight=torch.zeros(features, 1)
        )

    def fit(self, seed: int) -> tuple[Array, Array, Array]:
        """The weights of the features, of each group's views and of the priors."""
        order = np.random.default_rng(seed).permutation(len(self._starts))
        steps = np.array_split(order, max(len(order) // _ITEMS_A_STEP, 1))
        dense = [
            {"params": [self.likeness, self.priors, self.gains], "lr": 0.05, "weight_decay": 0},
            {"params": [self.shared_views], "lr": 0.012, "weight_decay": 0.5},
            {"params": [self.own_views], "lr": 0.006, "weight_decay": 1},
        ]
        optimizers = [
            torch.optim.AdamW(dense, fused=True),
            torch.optim.SGD(self.weights.parameters(), lr=_FEATURE_RATE),
        ]
        optimize(self, optimizers, lambda step: self._loss(steps[step]), len(steps))
        views = torch.stack([self._views(group) for group in range(_GROUPS)]) * self.gains[SEMCOR]
        by_source = self.priors.detach().numpy()
        # WordNet's order of senses comes from SemCor, so only other text can tell what it is worth.
        priors = by_source[SEMCOR].copy()
        priors[RANK] = by_source[GLOSSES, RANK]
        return self.weights.weight.detach().numpy()[:, 0], views.detach().numpy(), priors

    def _views(self, group: int) -> torch.Tensor:
        likeness = torch.kron(self.likeness[group][:, None], torch.eye(self._vectors.shape[1]))
        return (self.shared_views + self.own_views[group] + likeness) / self._squared_length

    def _loss(self, items: Ints) -> torch.Tensor:
        examples = self._examples
        items = items[np.argsort(examples.groups[items], kind="stable")]
        sizes, sources = examples.sizes[items], torch.from_numpy(examples.sources[items])
        shifts = self._starts[items] - (np.cumsum(sizes) - sizes)
        candidates = np.repeat(shifts, sizes) + np.arange(sizes.sum())
        owners = torch.from_numpy(np.repeat(np.arange(len(items)), sizes))

        group_sizes = np.bincount(examples.groups[items], minlength=_GROUPS).tolist()
        contexts = torch.split(torch.from_numpy(examples.context[items]).float(), group_sizes)
        wanted = torch.cat([it @ self._views(group) for group, it in enumerate(contexts)])
        wanted = wanted * self.gains[sources][:, None]
        priors = torch.from_numpy(examples.priors[candidates]) * self.priors[sources[owners]]
        scores = (
            (wanted[owners] * self._vectors[examples.synsets[candidates]]).sum(dim=1)
            + priors.sum(dim=1)
            + self.weights(torch.from_numpy(self._rows[candidates])).sum(dim=(1, 2))
        )
        odds, sums = scores.clamp(max=40).exp(), torch.zeros(len(items))
        right = sums.index_add(0, owners, odds * torch.from_numpy(examples.is_right[candidates]))
        return (sums.index_add(0, owners, odds).log() - right.log()).mean()
