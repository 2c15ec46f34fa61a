"""Scores from what a sense shares with its context: the words of glosses, or links in the graph."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from functools import lru_cache

import numpy as np

from morphlex.documents.batch import Batch
from morphlex.documents.word_types import Array
from morphlex.languages import get_language
from morphlex.layers.senses.entries import Entry, Items
from morphlex.wordnet import WordNet

Signature = Mapping[Hashable, float]
_REACH = 12  # entries to each side, within the sentence
_MOST_LINKS = 40


class _Overlap(ABC):
    _prior: float  # the weight of WordNet's order of senses

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet, self._record = wordnet, lru_cache(50_000)(wordnet.database.record)
        self._of_synset = lru_cache(20_000)(self._synset_signature)
        self._of_entry = lru_cache(10_000)(self._entry_signature)

    def __call__(self, batch: Batch, items: Items) -> Array:
        sentences = np.cumsum(batch.opens_sentence)[items.first].tolist()
        scores = np.zeros(len(items.synsets))
        for item in np.flatnonzero(np.diff(items.bounds) > 1).tolist():
            entry = items.entries[item]
            near = range(max(item - _REACH, 0), min(item + _REACH + 1, len(sentences)))
            others = dict.fromkeys(
                items.entries[n] for n in near if sentences[n] == sentences[item]
            )
            context = [self._of_entry(other) for other in others if other.name != entry.name]
            for rank, own in enumerate(map(self._of_synset, entry.synsets)):
                shared = math.fsum(own[k] * it[k] for it in context for k in own.keys() & it.keys())
                scores[items.bounds[item] + rank] = shared - self._prior * math.log1p(rank)
        return scores

    @abstractmethod
    def _synset_signature(self, number: int) -> Signature: ...

    @abstractmethod
    def _entry_signature(self, entry: Entry) -> Signature: ...

    def _neighbours(self, number: int) -> list[int]:
        return [pointer.target for pointer in self._record(number).pointers][:_MOST_LINKS]


class GlossOverlap(_Overlap):
    """Extended Lesk: the context's words in a sense's gloss, and in the glosses linked to it."""

    _prior = 1.2

    def _synset_signature(self, number: int) -> Signature:
        linked = {word: 0.5 for other in self._neighbours(number) for word in self._words(other)}
        return linked | dict.fromkeys(self._words(number), 1.0)

    def _entry_signature(self, entry: Entry) -> Signature:
        """A common word says little."""
        weight = 1 / math.log10(10 + sum(entry.uses))
        return dict.fromkeys(self._stems(entry.name[:-2]), weight)

    def _words(self, number: int) -> list[str]:
        record = self._record(number)
        return self._stems(" ".join([record.gloss, *(sense.name for sense in record.senses)]))

    def _stems(self, text: str) -> list[str]:
        language = get_language("en")
        words = [it for it in re.findall("[a-z]+", text.lower()) if it not in language.stop_words]
        return list(map(language.morphology.stem, words))


class GraphOverlap(_Overlap):
    """The synsets within a step of a sense that are also within a step of the context's senses."""

    _prior = 0.15

    def _synset_signature(self, number: int) -> Signature:
        near = self._neighbours(number) + self._wordnet.topical_links(number)[:_MOST_LINKS]
        return {**dict.fromkeys(near, 0.4), number: 1.0}

    def _entry_signature(self, entry: Entry) -> Signature:
        signature: dict[Hashable, float] = {}
        for number in entry.synsets:
            for key, weight in self._of_synset(number).items():
                signature[key] = signature.get(key, 0) + weight / math.sqrt(len(entry.synsets))
        return signature
