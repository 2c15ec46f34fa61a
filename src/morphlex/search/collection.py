"""Documents as sequences of terms, and the matrices that are made from those."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from morphlex.documents.word_types import Array, Ints
from morphlex.errors import ChoiceError
from morphlex.search import weighting
from morphlex.search.analysis import STOP
from morphlex.search.settings import Settings
from morphlex.search.weighting import BM25, BY_COSINE, WEIGHTINGS, Counts

_LEAST_WEIGHT = 1e-12  # so that a term that is in every document still finds them


class Matrix(NamedTuple):
    bounds: Ints
    columns: Array
    values: Array

    def row(self, number: int) -> tuple[Array, Array]:
        span = slice(self.bounds[number], self.bounds[number + 1])
        return self.columns[span], self.values[span]


class Weights(NamedTuple):
    by_document: Matrix
    by_term: Matrix


class Collection:
    """It never changes: adding documents makes another."""

    def __init__(
        self,
        terms: list[str],
        words: Array,
        bounds: Ints,
        settings: Settings,
        weights: Mapping[str, Weights] = {},
    ) -> None:
        """Document `n` is the terms `words[bounds[n]:bounds[n + 1]]`."""
        self.terms, self.words, self.bounds = terms, words, bounds
        self.size, self._settings, self._weights = len(bounds) - 1, settings, dict(weights)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.terms, range(len(self.terms)), strict=True))

    @cached_property
    def documents_with(self) -> Ints:
        return np.diff(next(iter(self._weights.values() or [self.weights(BM25)])).by_term.bounds)

    @cached_property
    def rarities(self) -> Array:
        return weighting.rarity(self.documents_with, self.size)

    def weights(self, name: str) -> Weights:
        """Those that are compared by cosine are scaled to length 1."""
        if name not in self._weights:
            matrix = self.matrix(name)
            if name in BY_COSINE:
                lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1)).clip(1e-30)
                matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
            matrix.data = matrix.data.clip(_LEAST_WEIGHT).astype(np.float32)
            self._weights[name] = Weights(*map(_plain, (matrix, matrix.tocsc())))
        return self._weights[name]

    def matrix(self, name: str) -> Any:
        """A SciPy array of documents by terms, in which the stop words' columns are empty."""
        import scipy.sparse

        if name not in WEIGHTINGS:
            raise ChoiceError.among("weighting", name, WEIGHTINGS)
        is_kept = np.array([not term.startswith(STOP) for term in self.terms], np.bool_)[self.words]
        bounds = np.append(0, np.cumsum(is_kept))[self.bounds]
        columns, shape = self.words[is_kept], (self.size, len(self.terms))
        # Turning the matrix round twice sorts its rows in linear time.
        matrix = scipy.sparse.csr_array(
            (np.ones(len(columns), np.int32), columns, bounds), shape
        ).tocsc()
        matrix.sum_duplicates()
        documents_with, totals, matrix = np.diff(matrix.indptr), matrix.sum(axis=0), matrix.tocsr()
        counts = Counts(
            matrix.data.astype(float),
            np.repeat(np.diff(bounds), np.diff(matrix.indptr)).astype(float),
            documents_with[matrix.indices],
            totals[matrix.indices].astype(float),
            self.size,
            max(float(len(columns)), 1),
        )
        settings = self._settings
        matrix.data = (
            BY_COSINE[name](counts)
            if name != BM25
            else weighting.bm25(counts, settings.k1, settings.b)
        )
        return matrix

    def changed(self, kept: Array, added: Iterable[tuple[list[str], Ints, Ints]]) -> "Collection":
        """With more documents (their terms, each word's term, bounds); then only the `kept`."""
        numbers, words, sizes = dict(self.numbers), [self.words], [np.diff(self.bounds)]
        for terms, places, bounds in added:
            own = [numbers.setdefault(term, len(numbers)) for term in terms]
            words.append(np.array(own, np.int32)[places])
            sizes.append(np.diff(bounds))
        terms, flat, lengths = list(numbers), np.concatenate(words), np.concatenate(sizes)
        if not kept.all():  # a removed document leaves none of its words behind
            flat, lengths = flat[np.repeat(kept, lengths)], lengths[kept]
            is_used = np.bincount(flat, minlength=len(terms)) > 0
            terms = [term for term, used in zip(terms, is_used.tolist(), strict=True) if used]
            flat = (np.cumsum(is_used, dtype=np.int32) - 1)[flat]
        return Collection(terms, flat, np.append(0, np.cumsum(lengths)), self._settings)


def _plain(matrix: Any) -> Matrix:
    return Matrix(
        matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False), matrix.data
    )
