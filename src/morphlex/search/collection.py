"""Documents as sequences of entries, and each term's documents."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress, count
from typing import Any, NamedTuple

import numpy as np

from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.search import kernels, weighting
from morphlex.search.settings import Settings
from morphlex.search.vocabulary import Links, TermVocabulary
from morphlex.search.weighting import BM25, BY_COSINE, Counts

LEAST_WEIGHT = np.float32(1e-12)  # so that a term that is in every document still finds them


class Analysed(NamedTuple):
    """Document `n` is the entries whose numbers are `words[bounds[n]:bounds[n + 1]]`."""

    entries: list[str]
    words: Array
    bounds: Ints

    @classmethod
    def joined(cls, parts: Sequence["Analysed"], kept: Flags) -> "Analysed":
        """The documents that are `kept`, with sorted entries. The others leave no word behind."""
        ends = np.cumsum([len(part.bounds) - 1 for part in parts], dtype=int)
        keeps = np.split(kept, ends)[:-1]
        used, sizes = set[str](), [np.zeros(1, np.int64)]
        for (entries, words, bounds), keep in zip(parts, keeps, strict=True):
            used.update(
                compress(entries, kernels.tally(words, bounds, keep, len(entries)).tolist())
            )
            sizes.append(np.diff(bounds)[keep])
        numbers = dict(zip(sorted(used), count()))
        new_bounds = np.concatenate(sizes).cumsum()
        new_words, size = np.empty(new_bounds[-1], np.int32), 0
        for (entries, words, bounds), keep in zip(parts, keeps, strict=True):
            new = np.fromiter((numbers.get(it, 0) for it in entries), np.int32, len(entries))
            size += kernels.renumber(words, bounds, keep, new, new_words[size:])
        return cls(list(numbers), new_words, new_bounds)


class Postings(NamedTuple):
    """Term `n` has the places `bounds[n]:bounds[n + 1]` of the others. A stop word has none."""

    bounds: Ints
    documents: Array
    counts: Array
    masks: Array  # the bits of the term's entries that the document has


class Weighed(NamedTuple):
    """The terms of some documents, end to end."""

    owners: Ints  # the place of each term's document
    terms: Array
    weights: Array


class Collection:
    """It never changes: adding documents makes another. Weights are worked out when needed."""

    def __init__(
        self, entries: list[str], terms: list[str], arrays: Mapping[str, Array], settings: Settings
    ) -> None:
        self.arrays, self.settings = dict(arrays), settings
        self.words, self.bounds = arrays["words"], arrays["bounds"]
        self.lengths, self.frequencies = arrays["lengths"], arrays["frequencies"]  # of the entries
        links = Links(*(arrays[f"links.{name}"] for name in Links._fields))
        self.postings = Postings(*(arrays[f"postings.{name}"] for name in Postings._fields))
        self.vocabulary, self.size = TermVocabulary(entries, terms, links), len(self.lengths)
        self._unit_scales: dict[str, Array] = {}

    @classmethod
    def of(cls, analysed: Analysed, settings: Settings) -> "Collection":
        """Of what `Analysed.joined` gives."""
        entries, words, bounds = analysed
        frequencies = kernels.tally(words, bounds, np.ones(len(bounds) - 1, np.bool_), len(entries))
        vocabulary = TermVocabulary.of(entries)
        links = vocabulary.links
        *postings, lengths = kernels.invert(
            words, bounds, links.bounds, links.terms, links.bits, vocabulary.is_stop
        )
        arrays = {"words": words, "bounds": bounds, "lengths": lengths, "frequencies": frequencies}
        arrays |= {f"links.{name}": it for name, it in links._asdict().items()}
        arrays |= {f"postings.{name}": it for name, it in Postings(*postings)._asdict().items()}
        return cls(entries, vocabulary.terms, arrays, settings)

    @property
    def analysed(self) -> Analysed:
        return Analysed(self.vocabulary.entries, self.words, self.bounds)

    def words_of(self, document: int) -> Array:
        return self.words[self.bounds[document] : self.bounds[document + 1]]

    @cached_property
    def documents_with(self) -> Array:
        """How many, for each term."""
        return np.diff(self.postings.bounds).astype(np.float32)

    @cached_property
    def is_content(self) -> Flags:
        return ~self.vocabulary.is_stop

    def weights(
        self, name: str, documents: Array, counts: Array, documents_with: Any, totals: Any
    ) -> Array:
        """Of a term that `documents` have `counts` times. For cosines, each has length 1."""
        weights = self._raw_weights(name, documents, counts, documents_with, totals)
        if name == BM25:
            return weights
        return (
            (weights * self._unit_scale(name)[documents]).clip(LEAST_WEIGHT, 1).astype(np.float32)
        )

    def weighed(self, name: str, documents: Ints, wanted: Flags, *, raw: bool = False) -> Weighed:
        """The main terms of the documents that are `wanted`; if `raw`, at their own length."""
        main_terms = self.vocabulary.main_terms
        owners, terms, counts = kernels.counted(
            self.words, self.bounds, documents, main_terms, wanted
        )
        totals = None if name == BM25 else self._totals[terms]
        weigh = self._raw_weights if raw else self.weights
        own = documents.astype(np.int32)[owners]
        return Weighed(owners, terms, weigh(name, own, counts, self.documents_with[terms], totals))

    def matrix(self, name: str, *, raw: bool = False) -> Any:
        """A SciPy array of documents by terms."""
        import scipy.sparse

        owners, terms, weights = self.weighed(name, np.arange(self.size), self.is_content, raw=raw)
        return scipy.sparse.csr_array((weights, (owners, terms)), (self.size, len(self.is_content)))

    @cached_property
    def tf_idf_by_term(self) -> Any:
        return self.matrix("tfidf").tocsc()

    def is_sound(self) -> bool:
        """Compiled code checks no index, so a file that was made up must not reach it."""
        links, postings = self.vocabulary.links, self.postings
        entries, terms = len(self.vocabulary.entries), len(self.vocabulary.terms)
        return (
            _is_table(self.bounds, self.words, self.size, entries)
            and _is_table(links.bounds, links.terms, entries, terms)
            and _is_table(links.term_bounds, links.entries, terms, entries)
            and _is_table(postings.bounds, postings.documents, terms, self.size)
            and len(postings.documents) == len(postings.counts) == len(postings.masks)
        )

    def _raw_weights(
        self, name: str, documents: Array, counts: Array, documents_with: Any, totals: Any
    ) -> Array:
        if name == BM25:
            weights = kernels.saturated(counts, documents, self._damping)
            weights *= np.float32(weighting.rarity(documents_with, self.size))
            return weights
        lengths = self.lengths[documents].clip(1).astype(float)
        return BY_COSINE[name](
            Counts(counts.astype(float), lengths, documents_with, totals, self.size, self._length)
        )

    @cached_property
    def _length(self) -> float:
        return max(float(self.lengths.sum(dtype=float)), 1)

    @cached_property
    def _damping(self) -> Array:
        relative = self.lengths * np.float32(self.size / self._length)
        return weighting.damping(relative, self.settings.k1, self.settings.b)

    @cached_property
    def _totals(self) -> Array:
        """The occurrences of each term."""
        links = self.vocabulary.links
        return np.bincount(links.terms, self.frequencies.repeat(np.diff(links.bounds)))

    def _unit_scale(self, name: str) -> Array:
        if name not in self._unit_scales:
            matrix = self.matrix(name, raw=True)
            lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
            self._unit_scales[name] = 1 / np.where(lengths > 0, lengths, 1)
        return self._unit_scales[name]


def _is_table(bounds: Ints, columns: Array, rows: int, width: int) -> bool:
    return bool(
        len(bounds) == rows + 1
        and bounds[0] == 0
        and bounds[-1] == len(columns)
        and (np.diff(bounds) >= 0).all()
        and (not len(columns) or 0 <= columns.min() <= columns.max() < width)
    )
