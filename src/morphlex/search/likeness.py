"""The documents that are like one, by the cosine of their TF-IDF vectors."""

import numpy as np

from morphlex.documents.word_types import Array, Flags
from morphlex.search import kernels
from morphlex.search.collection import Collection
from morphlex.search.reordering import ScorePart, Share
from morphlex.search.snippets import QUERY, Marked


class Likeness:
    """It answers as a `Ranking` does."""

    def __init__(self, collection: Collection, document: int, allowed: Flags | None) -> None:
        self._collection, self._document, self._allowed = collection, document, allowed
        _, terms, weights = collection.weighed("tfidf", np.array([document]), collection.is_content)
        self._part = ScorePart(collection, "tfidf", terms, weights, ["the document"] * len(terms))

    def top(self, count: int) -> tuple[list[int], list[float]]:
        scores = self._scores()
        top = kernels.best(scores, count)
        return top.tolist(), scores[top].tolist()

    def total(self) -> int:
        return int(np.count_nonzero(self._scores()))

    def shares(self, document: int, score: float) -> list[Share]:
        return self._part.shares(document)

    def marked(self, document: int) -> list[Marked]:
        terms = self._collection.vocabulary.main_terms[self._collection.words_of(document)]
        return [Marked(np.flatnonzero(np.isin(terms, self._part.terms)), QUERY, 1)]

    def _scores(self) -> Array:
        scores = self._collection.tf_idf_by_term[:, self._part.terms] @ self._part.weights
        scores[self._document] = 0
        return (scores if self._allowed is None else scores * self._allowed).astype(np.float32)
