"""What puts the best documents in order again: more terms, and where the query's words stand."""

from typing import NamedTuple

import numpy as np

from morphlex.documents.word_types import Array, Ints
from morphlex.search import kernels, weighting
from morphlex.search.collection import Collection
from morphlex.search.matching import Match, Matcher

FEEDBACK = "common in the best hits"
_FEEDBACK_DOCUMENTS, _FEEDBACK_TERMS, _FEEDBACK_SHARPNESS = 10, 30, 4.0
_MOST_PLACED = np.iinfo(np.uint8).max


class Share(NamedTuple):
    """What one term adds to a score."""

    term: str
    origin: str
    score: float


class ScorePart(NamedTuple):
    """Main terms that add to the scores of some documents."""

    collection: Collection
    weighting: str
    terms: Array
    weights: Array
    origins: list[str]

    def scores(self, documents: Ints) -> Array:
        owners, _, products = self._products(documents)
        return np.bincount(owners, products, len(documents))

    def shares(self, document: int) -> list[Share]:
        _, places, products = self._products(np.array([document]))
        names = self.collection.vocabulary.terms
        return [
            Share(names[self.terms[place]], self.origins[place], product)
            for place, product in zip(places.tolist(), products.tolist(), strict=True)
        ]

    def _products(self, documents: Ints) -> tuple[Ints, Ints, Array]:
        """For each of the terms in each document: the places of the two, and what it adds."""
        wanted = np.zeros(len(self.collection.is_content), np.bool_)
        wanted[self.terms] = True
        owners, terms, weights = self.collection.weighed(self.weighting, documents, wanted)
        order = self.terms.argsort()
        places = order[self.terms.searchsorted(terms, sorter=order)]
        return owners, places, weights * self.weights[places]


def feedback(
    collection: Collection, name: str, top: Ints, scores: Array, weight: float
) -> ScorePart:
    """The terms that weigh most in the best hits, the very best counting for most."""
    best = (-scores).argsort(kind="stable")[:_FEEDBACK_DOCUMENTS]
    trust = (scores[best] / scores[best[0]]) ** _FEEDBACK_SHARPNESS
    owners, terms, weights = collection.weighed(name, top[best], collection.is_content)
    terms, sums = kernels.heaviest(terms, weights * trust[owners], _FEEDBACK_TERMS)
    weights = sums * (weight / max(sums.sum(), 1e-30))
    return ScorePart(collection, name, terms, weights, [FEEDBACK] * len(terms))


def placement(matcher: Matcher, matches: list[Match], documents: Ints) -> Array:
    """What each document gains if the words stand close together, or early."""
    collection, settings = matcher.collection, matcher.collection.settings
    distinct = list({it.label: it for it in matches if len(it.documents)}.values())[:_MOST_PLACED]
    numbers = np.zeros(len(collection.vocabulary.entries), np.uint8)
    for number, match in enumerate(distinct, 1):
        for entries in matcher.entries(match):
            numbers[entries] = number
    sizes = np.array([len(it.documents) for it in distinct], float)
    rarities = weighting.rarity(sizes, collection.size)
    words, bounds = collection.words, collection.bounds
    return kernels.placement(words, bounds, documents, numbers, rarities) @ (
        settings.proximity,
        settings.lead,
    )
