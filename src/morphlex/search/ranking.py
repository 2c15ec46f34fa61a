"""Rank documents for a query.

Documents with the query's own terms come first. The best of them are then put in order again with
the help of WordNet, proximity and feedback. Documents that only an expansion finds come after.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from morphlex.documents.word_types import Array, Ints
from morphlex.search import kernels
from morphlex.search.analysis import STOP
from morphlex.search.collection import Collection
from morphlex.search.queries import Query
from morphlex.search.settings import Settings
from morphlex.search.weighting import BM25

FEEDBACK = "common in the best hits"
_REORDERED, _FEEDBACK_DOCUMENTS, _FEEDBACK_TERMS = 100, 10, 30
_FEEDBACK_SHARPNESS = 4.0
# With few documents, the best hits' other words say nothing about the topic.
_LEAST_FOR_FEEDBACK = 50
TermShare = tuple[tuple[str, ...], str, float]  # a term or a phrase, its origin and its share


class Part(NamedTuple):
    """Some terms of the query as it was run, their weights, and where each came from."""

    terms: Ints
    weights: Array
    origins: list[str] | str


class Ranking(NamedTuple):
    documents: list[int]
    scores: list[float]
    parts: list[Part]
    phrases: dict[int, list[TermShare]]  # from WordNet, by document
    exact: int  # how many documents have a term of the query itself
    scale: float  # of the scores of the others


class Ranker:
    def __init__(self, collection: Collection, weighting: str, settings: Settings) -> None:
        self._collection, self._weighting, self._settings = collection, weighting, settings
        self._by_document, self._by_term = collection.weights(weighting)

    def __call__(self, query: Query, k: int, expand: bool) -> Ranking:
        collection, numbers = self._collection, self._collection.numbers
        counts = Counter([numbers[term] for term in query.terms if term in numbers])
        terms = np.fromiter(counts, np.int64, len(counts))
        own = Part(
            terms,
            self._query_weights(terms, np.fromiter(counts.values(), float, len(counts))),
            "query",
        )
        scores = kernels.summed(*self._by_term, own.terms, own.weights, collection.size)
        allowed = self._with_phrases(query.phrases) if query.phrases else None
        if allowed is not None:
            scores = (scores + np.float32(1e-12)) * allowed
        if not expand:
            top = kernels.best(scores, k)
            return Ranking(top.tolist(), scores[top].tolist(), [own], {}, len(top), 1)

        top = kernels.best(scores, max(k, _REORDERED))
        parts = [own, self._expanded(query, own)]
        found = scores[top] + self._products(top, parts[1])
        if self._weighting == BM25:
            sequences = collection.bounds, collection.words
            near = kernels.placement(
                *sequences, top[:_REORDERED], terms, collection.rarities, len(numbers)
            )
            found[: len(near)] += near @ (self._settings.proximity, self._settings.lead)
        if self._settings.feedback and collection.size >= _LEAST_FOR_FEEDBACK and len(top) > 1:
            parts.append(self._feedback(top, found, own))
            found += self._products(top, parts[-1])
        order = np.argsort(-found, kind="stable")[:k]
        ranking = Ranking(top[order].tolist(), found[order].tolist(), parts, {}, len(order), 1)
        return self._filled(ranking, query, k) if len(order) < k and allowed is None else ranking

    def like(self, document: int, k: int) -> Ranking:
        terms, weights = self._by_document.row(document)
        own = Part(terms.astype(np.int64), weights.astype(float), "the document")
        scores = kernels.summed(*self._by_term, own.terms, own.weights, self._collection.size)
        scores[document] = 0
        top = kernels.best(scores, k)
        return Ranking(top.tolist(), scores[top].tolist(), [own], {}, len(top), 1)

    def shares(self, ranking: Ranking, rank: int) -> list[TermShare]:
        """What each term adds to a hit's score, and where it came from."""
        document, is_exact = ranking.documents[rank], rank < ranking.exact
        values = dict(
            zip(*(each.tolist() for each in self._by_document.row(document)), strict=True)
        )
        shares: list[TermShare] = [
            (
                (self._collection.terms[term],),
                origins if isinstance(origins, str) else origins[n],
                weight * values[term],
            )
            for terms, weights, origins in (ranking.parts if is_exact else ranking.parts[:2])
            for n, (term, weight) in enumerate(zip(terms.tolist(), weights.tolist(), strict=True))
            if term in values
        ]
        if not is_exact:
            shares += ranking.phrases.get(document, [])
            return [(terms, origin, share * ranking.scale) for terms, origin, share in shares]
        rest = ranking.scores[rank] - sum(share for *_, share in shares)
        return shares + [((), "the query's terms stand early or close together", rest)] * (
            rest > 1e-4
        )

    def _query_weights(self, terms: Ints, counts: Array) -> Array:
        if self._weighting == BM25:
            return counts
        weights = counts.clip(max=1) if self._weighting == "binary" else counts
        if self._weighting == "tfidf":
            shares = self._collection.documents_with[terms].clip(1) / self._collection.size
            weights = (weights * -np.log(shares)).clip(1e-12)
        return weights / np.linalg.norm(weights).clip(1e-30)

    def _products(self, documents: Ints, part: Part) -> Array:
        width = len(self._collection.terms)
        return kernels.products(*self._by_document, documents, part.terms, part.weights, width)

    def _expanded(self, query: Query, own: Part) -> Part:
        """A rare synonym must not count for more than the word that it stands for."""
        numbers, rarities = self._collection.numbers, self._collection.rarities
        taken = dict(zip(own.terms.tolist(), own.weights.tolist(), strict=True))
        weights: dict[int, tuple[float, float, str]] = {}
        for source, expansions in query.expansions:
            number = numbers.get(source)
            scale, limit = (1.0, np.inf) if number is None else (taken[number], rarities[number])
            for terms, weight, origin in expansions:
                if (
                    len(terms) == 1
                    and (term := numbers.get(terms[0])) is not None
                    and term not in taken
                ):
                    weights.setdefault(term, (scale * weight, limit, origin))
        found = np.fromiter(weights, np.int64, len(weights))
        scaled, limits, origins = [*zip(*weights.values(), strict=True)] or [(), (), ()]
        return Part(found, scaled * (np.array(limits) / rarities[found]).clip(max=1), list(origins))

    def _feedback(self, top: Ints, scores: Array, own: Part) -> Part:
        """The terms that weigh most in the best hits, the very best counting for most."""
        best = np.argsort(-scores, kind="stable")[:_FEEDBACK_DOCUMENTS]
        trust = (scores[best] / scores[best[0]]) ** _FEEDBACK_SHARPNESS
        sums = kernels.summed(*self._by_document, top[best], trust, len(self._collection.terms))
        terms = kernels.best(sums, _FEEDBACK_TERMS)
        weights = sums[terms] * (
            self._settings.feedback * own.weights.sum() / sums[terms].sum().clip(1e-30)
        )
        return Part(terms, weights.astype(float), FEEDBACK)

    def _filled(self, ranking: Ranking, query: Query, k: int) -> Ranking:
        """With the documents that only an expansion finds, scored below all the others."""
        terms, weights, _ = ranking.parts[1]
        scores = kernels.summed(*self._by_term, terms, weights, self._collection.size)
        for phrase, weight, origin in (
            it for _, each in query.expansions for it in each if len(it.terms) > 1
        ):
            for document in self._having(phrase).tolist():
                scores[document] += weight / 2
                ranking.phrases.setdefault(document, []).append((phrase, origin, weight / 2))
        scores[ranking.documents] = 0
        top = kernels.best(scores, k - len(ranking.documents))
        scale = (
            min(0.9 * ranking.scores[-1] / scores[top[0]], 1) if len(top) and ranking.scores else 1
        )
        more = (scores[top] * float(scale)).tolist()
        return ranking._replace(
            documents=ranking.documents + top.tolist(),
            scores=ranking.scores + more,
            scale=float(scale),
        )

    def _with_phrases(self, phrases: list[list[str]]) -> Array:
        found = np.concatenate(list(map(self._having, phrases)))
        return np.bincount(found, minlength=self._collection.size) == len(phrases)

    def _having(self, phrase: list[str] | tuple[str, ...]) -> Array:
        collection = self._collection
        if not all(term in collection.numbers for term in phrase):
            return np.zeros(0, np.int32)
        terms = np.array([collection.numbers[term] for term in phrase])
        lists = [
            self._by_term.row(n)[0] for n, it in zip(terms, phrase, strict=True) if it[0] != STOP
        ]
        documents = min(lists, key=len) if lists else np.arange(collection.size, dtype=np.int32)
        return documents[
            kernels.phrase_counts(collection.bounds, collection.words, documents, terms) > 0
        ]
