"""How much a term counts in a document. Each function weighs all the postings at once."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from morphlex.documents.word_types import Array


class Counts(NamedTuple):
    """For each posting, which is one term in one document."""

    occurrences: Array
    length: Array  # of the document, in terms
    documents_with: Any  # the term: one number, or one for each posting
    total: Any  # occurrences of the term
    documents: int
    terms: float  # the length of all the documents


def binary(counts: Counts) -> Array:
    return np.ones(len(counts.occurrences))


def term_frequency(counts: Counts) -> Array:
    return counts.occurrences


def tf_idf(counts: Counts) -> Array:
    return counts.occurrences / counts.length * np.log(counts.documents / counts.documents_with)


def chi_squared(counts: Counts) -> Array:
    return _association(counts, lambda seen, expected: (seen - expected) ** 2 / expected)


def log_likelihood(counts: Counts) -> Array:
    return _association(counts, lambda seen, expected: 2 * seen * np.log(seen.clip(1) / expected))


def damping(relative_lengths: Array, k1: float, b: float) -> Array:
    """For BM25: the occurrences that give a term half its greatest weight in each document."""
    return k1 * (1 - b + b * relative_lengths)


def rarity(documents_with: Any, documents: int) -> Any:
    """Lucene's variant, which is never negative."""
    return np.log1p((documents - documents_with + 0.5) / (documents_with + 0.5))


def _association(counts: Counts, cell: Callable[[Array, Array], Array]) -> Array:
    """Over the table of this term or another, here or elsewhere; 0 if it is no commoner here."""
    here, length, total, whole = counts.occurrences, counts.length, counts.total, counts.terms
    cells = [
        (here, length, total),
        (length - here, length, whole - total),
        (total - here, whole - length, total),
        (whole - length - total + here, whole - length, whole - total),
    ]
    statistic = sum(cell(seen, (row * column / whole).clip(1e-30)) for seen, row, column in cells)
    return np.where(here * whole > length * total, statistic, 0)


BM25 = "bm25"
# These are compared with the query by cosine.
BY_COSINE = {
    "binary": binary,
    "tf": term_frequency,
    "tfidf": tf_idf,
    "chi2": chi_squared,
    "loglikelihood": log_likelihood,
}
WEIGHTINGS = (BM25, *BY_COSINE)
