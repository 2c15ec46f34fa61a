"""The learnt scores of senses: how common each is, how it fits the topic, and its neighbours.

Every synset has a vector, made from its gloss and its links, so the first two reach the senses
that SemCor lacks.
"""

from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from morphlex.documents.batch import PARAGRAPH, SENTENCE, Batch
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.layers.senses.entries import Items
from morphlex.layers.tags import Tags
from morphlex.networks.features import Hashes
from morphlex.networks.network import FeatureIndex
from morphlex.store import Model
from morphlex.wordnet import WordNet

_NEIGHBOURS = (-2, -1, 1, 2)  # among the entries of the sentence
_WINDOWS = ((SENTENCE, 6), (PARAGRAPH, 60))  # how many entries to each side, and within what
VIEWS = len(_NEIGHBOURS) + len(_WINDOWS)
_ITEMS_AT_A_TIME = 2048
_MIX = np.uint32(0x9E3779B1)


class Evidence(NamedTuple):
    """About the items that have several candidates."""

    candidates: Ints  # their places among all the candidates
    owners: Ints  # for each, its row in `context`
    context: Array  # the vectors of each view of the item's surroundings, side by side
    priors: Array  # for each candidate
    hashes: Hashes


class Observer:
    def __init__(self, vectors: Array, classes: Array) -> None:
        """`classes` has each synset's lexicographer class, doubled, plus 1 if it is an instance."""
        self.vectors, self._classes = vectors, classes.astype(np.uint32)

    def __call__(self, batch: Batch, items: Items) -> Evidence:
        sizes, owners = np.diff(items.bounds), items.owners
        totals = np.add.reduceat(items.uses, items.bounds[:-1])
        ranks = np.arange(len(owners)) - items.bounds[owners]
        shares = (items.uses + 1 / (1 + ranks)).astype(np.float32)
        shares /= np.add.reduceat(shares, items.bounds[:-1])[owners]
        open_items = np.flatnonzero(sizes > 1)
        candidates = np.flatnonzero(sizes[owners] > 1)
        rows = np.repeat(np.arange(len(open_items)), sizes[open_items])
        uses, seen = items.uses[candidates], totals[owners[candidates]]
        priors = np.column_stack(
            [np.log(uses + 0.5), uses == 0, np.log1p(ranks[candidates]) / np.sqrt(1 + seen)]
        )

        names = np.fromiter((crc32(it.name.encode()) for it in items.entries), np.uint32)
        cues, synsets = _cues(batch, items, names)[open_items][rows], items.synsets[candidates]
        senses = names[owners[candidates]] + synsets.astype(np.uint32)
        general = self._classes[synsets] + np.uint32(1)
        hashes = np.hstack([_mixed(cues, senses[:, None]), _mixed(cues[:, :8], general[:, None])])
        context = self._context(batch, items, shares, names, open_items)
        return Evidence(candidates, rows, context, priors.astype(np.float32), hashes)

    def _context(
        self, batch: Batch, items: Items, shares: Array, names: Hashes, wanted: Ints
    ) -> Array:
        """An entry's vector is the mean of its senses', in whole numbers so that sums are exact."""
        _, firsts, kinds = np.unique(names, return_index=True, return_inverse=True)
        is_first = np.zeros(len(names), np.bool_)
        is_first[firsts] = True
        order = np.argsort(kinds[items.owners], kind="stable")
        order = order[is_first[items.owners[order]]]
        weighted = self.vectors[items.synsets[order]] * shares[order, None]
        sizes = np.diff(items.bounds)[firsts]
        own = np.add.reduceat(weighted, np.cumsum(sizes) - sizes).round()[kinds]
        own = np.vstack([own, np.zeros_like(own[:1])])
        sums = np.cumsum(own, axis=0) - own

        views = np.empty((len(wanted), VIEWS, own.shape[1]), np.float32)
        for view, (unit, reach) in enumerate(_WINDOWS):
            units = np.cumsum(batch.words.opens >= unit, dtype=np.int64)[items.first]
            starts, ends = (np.searchsorted(units, units[wanted] + step) for step in (0, 1))
            if unit == SENTENCE:
                for number, step in enumerate(_NEIGHBOURS, len(_WINDOWS)):
                    is_inside = (starts <= wanted + step) & (wanted + step < ends)
                    views[:, number] = own[np.where(is_inside, wanted + step, -1)]
            starts, ends = np.maximum(starts, wanted - reach), np.minimum(ends, wanted + reach + 1)
            scales = np.float32(1) / np.sqrt(ends - starts, dtype=np.float32)
            views[:, view] = (sums[ends] - sums[starts] - own[wanted]) * scales[:, None]
        return views.reshape(len(wanted), VIEWS * own.shape[1])


class LearntScores:
    def __init__(self, model: Model, wordnet: WordNet) -> None:
        arrays, database = model.arrays("scores.safetensors.gz"), wordnet.database
        vectors, classes = arrays["vectors"], arrays["classes"]
        if concepts := [database.base_of(it) for it in range(len(vectors), database.size)]:
            vectors, classes = (np.concatenate([it, it[concepts]]) for it in (vectors, classes))
        self._observe, self._index = Observer(vectors, classes), FeatureIndex(arrays["keys"])
        self._weights = arrays["weights"] * np.float32(model.manifest["scale"])
        self._views, self._priors = arrays["views"].astype(np.float32), arrays["priors"]

    def __call__(self, batch: Batch, items: Items) -> Array:
        candidates, owners, context, priors, hashes = self._observe(batch, items)
        found = priors @ self._priors + self._weights[self._index(hashes)].sum(axis=1)
        wanted, vectors = context @ self._views, self._observe.vectors
        for start, end in pairwise([*range(0, len(found), _ITEMS_AT_A_TIME), None]):
            own = vectors[items.synsets[candidates[start:end]]].astype(np.float32)
            found[start:end] += np.einsum("ij,ij->i", wanted[owners[start:end]], own)
        scores = np.zeros(len(items.synsets), np.float32)
        scores[candidates] = found
        return scores


def _cues(batch: Batch, items: Items, names: Hashes) -> Hashes:
    """For each item: the words and tags beside it, the entries beside it, and its own form."""
    ids, tags = Tags.of(batch)
    sentences = np.cumsum(batch.opens_sentence)
    forms, capitals = batch.types.lookup(_spelling, batch.words.type).T
    upos = np.array([crc32(tag.upos.encode()) for tag in tags], np.uint32)[ids]

    def word(column: Array, step: int) -> Hashes:
        places = (items.first if step <= 0 else items.last - 1) + step
        is_inside = sentences.take(places, mode="clip") == sentences[items.first]
        return column.take(places, mode="clip") * (is_inside & (places >= 0) & (places < len(ids)))

    def entry(step: int) -> Hashes:
        own, places = sentences[items.first], np.arange(len(names)) + step
        is_inside = (own.take(places, mode="clip") == own) & (places >= 0) & (places < len(own))
        return names.take(places, mode="clip") * is_inside

    columns = [  # the first eight are also paired with the sense's class
        word(forms, -1),
        word(forms, 1),
        _mixed(word(upos, 1), word(upos, 2)),
        _mixed(word(capitals, 0), word(upos, -1)),
        word(forms, 2),
        word(forms, -2),
        entry(-1),
        entry(1),
        word(forms, 0),
        word(upos, 1),
        _mixed(word(forms, -2), word(forms, -1)),
        _mixed(word(forms, -1), word(forms, 1)),
        _mixed(word(forms, 1), word(forms, 2)),
        _mixed(word(forms, 1), word(upos, 2)),
        word(forms, 3),
    ]
    return _mixed(np.column_stack(columns), np.arange(len(columns), dtype=np.uint32))


def _spelling(types: WordTypes, ids: Ints) -> Array:
    norms = types.norms_of(ids)
    cells = [(crc32(it.lower().encode(errors="replace")), it[0].isupper()) for it in norms]
    return np.array(cells, np.uint32)


def _mixed(first: Hashes, second: Hashes) -> Hashes:
    mixed = first * _MIX + second
    return (mixed ^ mixed >> 15) * _MIX
