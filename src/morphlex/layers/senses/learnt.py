"""The learnt scores of senses: how common each is, how it fits the topic, and its neighbours.

Every synset has a vector, made from its gloss and its links, so the first two reach the senses
that SemCor lacks.
"""

from collections.abc import Iterable, Mapping
from itertools import count, pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from morphlex.documents.batch import PARAGRAPH, SENTENCE, Batch
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.layers.senses.entries import Entry, Items
from morphlex.layers.tags import Tags
from morphlex.networks.features import Hashes
from morphlex.networks.network import FeatureIndex
from morphlex.store import Model
from morphlex.wordnet import WordNet

# Among the entries of the sentence: which classes count, and how many such entries away.
_NEIGHBOURS = (("nvar", -2), ("nvar", -1), ("nvar", 1), ("nvar", 2), ("n", -1), ("n", 1), ("v", -1))
_FARTHEST = 7  # words
_WINDOWS = ((SENTENCE, 8), (PARAGRAPH, 60))  # how many entries to each side, and within what
VIEWS = len(_NEIGHBOURS) + len(_WINDOWS)
GROUPS = {"n": 0, "v": 1, "a": 2, "r": 2}  # each group weighs the views in its own way
RANK = 2  # the column of the priors that has a sense's place in WordNet's order
_ITEMS_AT_A_TIME = 2048
_MIX = np.uint32(0x9E3779B1)


class Evidence(NamedTuple):
    """About the items that have several candidates."""

    candidates: Ints  # their places among all the candidates
    owners: Ints  # for each, its row in `groups` and `context`
    groups: Ints
    context: Array  # the vectors of each view of the item's surroundings, side by side
    priors: Array  # for each candidate
    hashes: Hashes


class Observer:
    def __init__(self, vectors: Array, classes: Array) -> None:
        """`classes` has two codes for each synset: of its field, and of its verb frames."""
        self.vectors, self._classes = vectors, classes.astype(np.uint32) + np.uint32(1)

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
        letters = np.array([it.name[-1] for it in items.entries])
        neighbours = {key: _neighbours(batch, items, letters, *key) for key in _NEIGHBOURS}
        fields = self._classes[items.best(shares), 0]
        cues = _cues(batch, items, names, fields, neighbours)
        synsets, places = items.synsets[candidates], owners[candidates]
        own_field, own_frames = self._classes[synsets].T
        partners = (names[places] + synsets.astype(np.uint32), own_field, own_frames << 8)
        hashes = np.hstack(
            [_mixed(it[places], own[:, None]) for it, own in zip(cues, partners, strict=True)]
        )
        context = self._context(batch, items, shares, neighbours.values(), open_items)
        groups = np.array([GROUPS[it] for it in letters[open_items].tolist()], np.int64)
        return Evidence(candidates, rows, groups, context, priors.astype(np.float32), hashes)

    def _context(
        self, batch: Batch, items: Items, shares: Array, neighbours: Iterable[Ints], wanted: Ints
    ) -> Array:
        own = self._entry_vectors(items, shares)
        own = np.vstack([own, np.zeros_like(own[:1])])  # for a neighbour that isn't there
        sums = np.cumsum(own, axis=0) - own
        views = np.empty((len(wanted), VIEWS, own.shape[1]), np.float32)
        for view, (unit, reach) in enumerate(_WINDOWS):
            units = np.cumsum(batch.words.opens >= unit, dtype=np.int64)[items.first]
            starts, ends = (np.searchsorted(units, units[wanted] + step) for step in (0, 1))
            starts, ends = np.maximum(starts, wanted - reach), np.minimum(ends, wanted + reach + 1)
            scales = np.float32(1) / np.sqrt(ends - starts, dtype=np.float32)
            views[:, view] = (sums[ends] - sums[starts] - own[wanted]) * scales[:, None]
        for view, places in enumerate(neighbours, len(_WINDOWS)):
            views[:, view] = own[places[wanted]]
        return views.reshape(len(wanted), VIEWS * own.shape[1])

    def _entry_vectors(self, items: Items, shares: Array) -> Array:
        """The mean of each item's senses' vectors, in whole numbers so that sums are exact."""
        first_of: dict[Entry, int] = {}
        firsts = np.array(list(map(first_of.setdefault, items.entries, count())))
        is_first = firsts == np.arange(len(firsts))
        kept, sizes = is_first[items.owners], np.diff(items.bounds)[is_first]
        weighted = self.vectors[items.synsets[kept]] * shares[kept, None]
        means = np.add.reduceat(weighted, np.cumsum(sizes) - sizes).round()
        return means[(np.cumsum(is_first) - 1)[firsts]]


class LearntScores:
    def __init__(self, model: Model, wordnet: WordNet) -> None:
        arrays, database = model.arrays("scores.safetensors.gz"), wordnet.database
        vectors, classes = arrays["vectors"], arrays["classes"]
        if concepts := [database.base_of(it) for it in range(len(vectors), database.size)]:
            vectors, classes = (np.concatenate([it, it[concepts]]) for it in (vectors, classes))
        self._observe, self._index = Observer(vectors, classes), FeatureIndex(arrays["keys"])
        self._weights = arrays["weights"] * np.float32(model.manifest["scale"])
        self._views = arrays["views"] * np.float32(model.manifest["view_scale"])
        self._priors = arrays["priors"]

    def __call__(self, batch: Batch, items: Items) -> Array:
        candidates, owners, groups, context, priors, hashes = self._observe(batch, items)
        found = priors @ self._priors + self._weights[self._index(hashes)].sum(axis=1)
        vectors = self._observe.vectors
        wanted = np.empty((len(context), vectors.shape[1]), np.float32)
        for group, views in enumerate(self._views):
            wanted[groups == group] = context[groups == group] @ views
        for start, end in pairwise([*range(0, len(found), _ITEMS_AT_A_TIME), None]):
            own = vectors[items.synsets[candidates[start:end]]].astype(np.float32)
            found[start:end] += np.einsum("ij,ij->i", wanted[owners[start:end]], own)
        scores = np.zeros(len(items.synsets), np.float32)
        scores[candidates] = found
        return scores


def _neighbours(batch: Batch, items: Items, letters: Array, classes: str, step: int) -> Ints:
    """For each item, the one of these classes that is `step` such items away, or else -1."""
    is_counted = np.isin(letters, list(classes))
    up_to = np.cumsum(is_counted)
    numbers = up_to + step - 1 if step > 0 else up_to - is_counted + step
    counted = np.append(np.flatnonzero(is_counted), -1)
    places = counted[np.where((numbers >= 0) & (numbers < len(counted)), numbers, -1)]
    sentences = np.cumsum(batch.opens_sentence)[items.first]
    is_near = np.abs(items.first[places] - items.first) <= _FARTHEST
    return np.where(is_near & (sentences[places] == sentences), places, -1)


def _cues(
    batch: Batch,
    items: Items,
    names: Hashes,
    fields: Hashes,
    neighbours: Mapping[tuple[str, int], Ints],
) -> list[Hashes]:
    """For each item, what is paired with a sense, with its field and with its verb frames."""
    ids, tags = Tags.of(batch)
    sentences = np.cumsum(batch.opens_sentence)
    forms, capitals, participles = batch.types.lookup(_spelling, batch.words.type).T
    upos = np.array([crc32(tag.upos.encode()) for tag in tags], np.uint32)[ids]

    def word(column: Array, step: int) -> Hashes:
        places = (items.first if step <= 0 else items.last - 1) + step
        is_inside = sentences.take(places, mode="clip") == sentences[items.first]
        return np.where(
            is_inside & (places >= 0) & (places < len(ids)), column.take(places, mode="clip"), 0
        )

    def entry(column: Hashes, classes: str, step: int) -> Hashes:
        return np.append(column, np.uint32(0))[neighbours[classes, step]]

    before, after = word(forms, -1), word(forms, 1)
    next_tags = _mixed(word(upos, 1), word(upos, 2))
    voice = _mixed(word(participles, 0), word(upos, -1))
    next_word_and_tag = _mixed(after, word(upos, 2))
    for_field = [
        before,
        after,
        next_tags,
        _mixed(word(capitals, 0), word(upos, -1)),
        word(forms, 2),
        word(forms, -2),
        entry(names, "nvar", -1),
        entry(names, "nvar", 1),
        entry(fields, "n", 1),
        entry(fields, "n", -1),
    ]
    for_sense = [
        *for_field,
        word(forms, 0),
        word(upos, 1),
        _mixed(word(forms, -2), before),
        _mixed(before, after),
        _mixed(after, word(forms, 2)),
        next_word_and_tag,
        word(forms, 3),
        entry(names, "n", 1),
        entry(names, "v", -1),
    ]
    for_frames = [after, next_tags, _mixed(voice, word(upos, 1))]
    return [
        _mixed(np.column_stack(columns), np.arange(len(columns), dtype=np.uint32))
        for columns in (for_sense, for_field, for_frames)
    ]


def _spelling(types: WordTypes, ids: Ints) -> Array:
    cells = [
        (crc32(lower), norm[0].isupper(), lower.endswith((b"ed", b"en")))
        for norm in types.norms_of(ids)
        for lower in [norm.lower().encode(errors="replace")]
    ]
    return np.array(cells, np.uint32)


def _mixed(first: Hashes, second: Hashes) -> Hashes:
    mixed = first * _MIX + second
    return (mixed ^ mixed >> 15) * _MIX
