"""Train the compact network, whatever its classes mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from morphlex.documents.word_types import PADDING, Array, Flags, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.networks.features import Hashes
from morphlex.networks.network import FeatureIndex, lay_out
from morphlex.training.feature_rows import FeatureRows, hashes_of
from morphlex.training.loop import fast_dtype, optimize
from morphlex.training.noise import Respelling
from morphlex.training.shape import Shape

SOFT = 4  # the most classes that a target gives one word
MARK = 2.0  # the last input channel of a marked word
_WINDOWS, _WINDOW = 32, 128
WORDS_A_STEP = _WINDOWS * _WINDOW
_LEARNING_RATE = 4e-3


class Target(NamedTuple):
    """Some classes for each word, and their weights. A word with no weight teaches nothing."""

    classes: Array
    weights: Array

    @classmethod
    def of(cls, classes: Sequence[int] | Array) -> "Target":
        """One class for each word, or -1 where it is unknown."""
        column = np.array(classes)[:, None]
        return cls(column.clip(0), (column >= 0).astype(np.float32))


@dataclass
class Stream:
    """A corpus as the network reads it, and the share of training that it gets."""

    ids: Ints
    opens: Flags
    marked: Flags
    targets: dict[str, Target] = field(default_factory=dict)  # by head
    share: float = 1.0


class Student(torch.nn.Module):
    def __init__(self, index: FeatureIndex, shape: Shape, heads: Mapping[str, int]) -> None:
        super().__init__()
        self.index, self.shape = index, shape
        self.embeddings = torch.nn.Embedding(
            len(index.keys), shape.width, padding_idx=0, sparse=True
        )
        torch.nn.init.normal_(self.embeddings.weight[1:], std=0.02)
        # Convolutions as products with three shifted copies, which PyTorch runs faster.
        self.layers = torch.nn.ModuleList(
            torch.nn.Linear(3 * shape.width, shape.width) for _ in shape.dilations
        )
        self.heads = torch.nn.ModuleDict(
            {name: torch.nn.Linear(shape.width, n) for name, n in heads.items()}
        )

    def forward(
        self, rows: torch.Tensor, places: torch.Tensor, marked: torch.Tensor
    ) -> list[torch.Tensor]:
        """The input, then each layer's output and the sum so far, for a flat run of words.

        `rows` holds the features of distinct types, and `places` each word's type among them.
        The last result lacks `reach` words at each end.
        """
        used, rows = rows.unique(return_inverse=True)
        vectors = functional.embedding_bag(rows, self.embeddings(used), mode="sum")
        state = functional.embedding(places, vectors[:, :-1])
        state = torch.cat([self._drop(state), MARK * marked[:, None]], dim=1)
        results = [state]
        for layer, step in zip(self.layers, self.shape.dilations, strict=True):
            change = layer(
                torch.cat([state[: -2 * step], state[step:-step], state[2 * step :]], dim=1)
            ).relu()
            state = state[step:-step] + self._drop(change)
            results += change, state
        return results

    def _drop(self, values: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return values
        # One small mask, repeated: drawing a random number for each value would double the time.
        kept = (torch.rand(_WINDOW + 1, values.shape[1]) >= self.shape.dropout) / (
            1 - self.shape.dropout
        )
        return values * kept.to(values.dtype).repeat(len(values) // len(kept) + 1, 1)[: len(values)]


class Sampler:
    """Draws windows of padded words from streams, some of them in other spellings."""

    def __init__(
        self,
        streams: Sequence[Stream],
        hashes: Hashes,
        shape: Shape,
        variants: Sequence[tuple[Sequence[int], float]] = (),
    ) -> None:
        """`hashes` has each type's features; `variants`, another type for each, and how often."""
        self._reach = shape.reach
        self._streams = [_padded(stream, shape.reach) for stream in streams]
        self._shares = _normalized([stream.share for stream in streams])
        size = max(int(stream.ids.max()) for stream in streams) + 1
        self._spellings = np.array([range(size), *(ids[:size] for ids, _ in variants)])
        rates = [rate for _, rate in variants]
        self._rates = _normalized([1 - sum(rates), *rates])
        ids = np.concatenate([each.ids for each in self._streams])
        self.features = FeatureRows(hashes, ids, shape.most_features)

    @classmethod
    def of_words(
        cls,
        streams: Sequence[Stream],
        types: WordTypes,
        language: Language,
        respellings: Sequence[Respelling],
        shape: Shape,
    ) -> "Sampler":
        forms = types.forms[1:]
        variants = [
            ([PADDING, *types.ids(list(map(respell, forms)))], rate)
            for respell, rate in respellings
        ]
        return cls(streams, hashes_of(types, language), shape, variants)

    def draw(
        self, seed: int, dropout: bool = True
    ) -> tuple[list[torch.Tensor], dict[str, list[Array]]]:
        """The student's inputs, and for each head the places, classes and weights to learn."""
        random = np.random.default_rng(seed)
        ids, marked = [], []
        targets: dict[str, list[tuple[Array, ...]]] = {}
        size = _WINDOW + 2 * self._reach
        for window, choice in enumerate(
            np.sort(random.choice(len(self._streams), _WINDOWS, p=self._shares))
        ):
            stream = self._streams[choice]
            places = (random.integers(len(stream.ids)) + np.arange(size)) % len(stream.ids)
            spelling = random.choice(len(self._rates), p=self._rates)
            ids.append(self._spellings[spelling, stream.ids[places]])
            marked.append(stream.marked[places])
            inner = places[self._reach : -self._reach]
            for head, (classes, weights) in stream.targets.items():
                taught = np.flatnonzero(weights[inner, 0])
                part = window * size + taught, classes[inner[taught]], weights[inner[taught]]
                targets.setdefault(head, []).append(part)
        used, places = np.unique(np.concatenate(ids), return_inverse=True)
        rows = self.features.thinned(used, random) if dropout else self.features.rows[used]
        inputs = [torch.from_numpy(each) for each in (rows, places, np.concatenate(marked))]
        return inputs, {
            head: list(map(np.concatenate, zip(*parts, strict=True)))
            for head, parts in targets.items()
        }


def train(
    sampler: Sampler,
    shape: Shape,
    heads: Mapping[str, int],
    checkpoint: Path | None = None,
    seed: int = 0,
) -> Student:
    torch.manual_seed(seed)
    student = Student(sampler.features.index, shape, heads)
    dtype = fast_dtype(torch.device("cpu"))

    def loss_at(step: int) -> torch.Tensor:
        inputs, targets = sampler.draw(seed * shape.steps + step)
        loss = torch.zeros(())
        with torch.autocast("cpu", dtype, enabled=dtype != torch.float32):
            state = student(*inputs)[-1]
            for head, arrays in targets.items():
                places, classes, weights = map(torch.from_numpy, arrays)
                scores = (
                    student.heads[head](state.index_select(0, places)).float().log_softmax(dim=1)
                )
                loss = loss - (scores.gather(1, classes.long()) * weights).sum()
        return loss / WORDS_A_STEP

    dense = [*student.layers.parameters(), *student.heads.parameters()]
    optimizers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(dense, lr=_LEARNING_RATE, weight_decay=0.05, fused=True),
        torch.optim.SparseAdam(student.embeddings.parameters(), lr=_LEARNING_RATE),
    ]
    optimize(student, optimizers, loss_at, shape.steps, checkpoint, seed)
    return student


def _padded(stream: Stream, reach: int) -> Stream:
    rows, length = lay_out(stream.opens, reach)

    def spread(values: Array, width: int | None = None) -> Array:
        padded = np.zeros((length, width) if width else length, values.dtype)
        (padded[:, : values.shape[1]] if width else padded)[rows] = values
        return padded

    targets = {
        head: Target(spread(classes.astype(np.int16), SOFT), spread(weights, SOFT))
        for head, (classes, weights) in stream.targets.items()
    }
    return Stream(spread(stream.ids), spread(stream.opens), spread(stream.marked), targets)


def _normalized(weights: Sequence[float]) -> Array:
    return np.array(weights) / sum(weights)
