"""Taggers that give a word the tag that it had most often: anywhere, or after the same tags."""

import numpy as np

from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.store import Model
from morphlex.taggers.classic import ClassicTagger
from morphlex.taggers.tagger import Sentences, TaggerOptions


class FrequencyTagger(ClassicTagger):
    def label(self, sentences: Sentences) -> Ints:
        return sentences.types.lookup(self._likeliest, sentences.ids)

    def probabilities(self, sentences: Sentences) -> Array:
        return self._out_of_context(sentences.types, sentences.ids)

    def reasons(self, sentences: Sentences) -> list[list[str]]:
        rows = sentences.types.lookup(self._rows, sentences.ids)
        return [
            [f"seen as: {self._seen_as(counts)}" if counts.any() else "unknown: tagged by suffix"]
            for counts in self.vocabulary.counts(rows)
        ]

    def _likeliest(self, types: WordTypes, ids: Ints) -> Array:
        return np.asarray(self._out_of_context(types, ids).argmax(axis=1))


def context_keys(words: Ints, second: Ints | int, previous: Ints, labels: int) -> Ints:
    """A number for a word after two labels. A `second` of `labels + 1` stands for any."""
    return (words * (labels + 2) + second) * (labels + 2) + previous


class NgramTagger(FrequencyTagger):
    """The longest context that was seen decides, from left to right."""

    def __init__(self, model: Model, language: Language, options: TaggerOptions) -> None:
        super().__init__(model, language, options)
        self.order: int = options.order or model.manifest["order"]
        self._words = {word: n for n, word in enumerate(model.text("words.txt.gz").split("\n"), 1)}
        arrays = model.arrays("contexts.safetensors.gz")
        # The first and the last key match nothing, so that every search ends on some key.
        self._keys = np.array([-1, *arrays["keys"], 1 << 62])
        self._counts = np.pad(arrays["counts"], [(1, 1), (0, 0)])
        self._best = self._counts.argmax(axis=1)

    def label(self, sentences: Sentences) -> Ints:
        labels, _ = self._decide(sentences)
        return labels

    def probabilities(self, sentences: Sentences) -> Array:
        _, contexts = self._decide(sentences)
        weights = self._counts[contexts] + super().probabilities(sentences)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def reasons(self, sentences: Sentences) -> list[list[str]]:
        reasons, names = super().reasons(sentences), [*self.labels.names, "the start", ""]
        _, contexts = self._decide(sentences)
        for lines, context in zip(reasons, contexts, strict=True):
            if context:
                rest, previous = divmod(self._keys[context], len(names))
                second = names[rest % len(names)] if previous < len(self.labels) else ""
                after = f"{second} {names[previous]}".strip()
                lines.append(f"after {after}: {self._seen_as(self._counts[context])}")
        return reasons

    def _decide(self, sentences: Sentences) -> tuple[Ints, Ints]:
        """Each word's label, and the context that gave it or 0.

        All words are decided at once, and then again those whose predecessors changed. That
        ends in the same labels as going word by word.
        """
        edge, opens = len(self.labels), sentences.opens
        alone = super().label(sentences)
        words = sentences.types.lookup(self._numbers, sentences.ids)
        labels, contexts = alone.copy(), np.zeros(len(words), np.int64)
        if self.order == 1:
            return labels, contexts
        places = np.flatnonzero(words)
        while len(places):
            previous = np.where(opens[places], edge, labels[places - 1])
            is_near_start = opens[places] | opens[places - 1]
            second = np.where(is_near_start, edge, labels.take(places - 2, mode="clip"))
            found = np.zeros(len(places), np.int64)
            for earlier in (edge + 1, second)[: self.order - 1]:
                keys = context_keys(words[places], earlier, previous, edge)
                rows = np.searchsorted(self._keys, keys)
                found = np.where(self._keys[rows] == keys, rows, found)
            chosen = np.where(found, self._best[found], alone[places])
            changed = places[chosen != labels[places]]
            labels[places], contexts[places] = chosen, found
            places = np.union1d(changed + 1, changed + 2)
            places = places[places < len(words)]
            places = places[words[places] > 0]
        return labels, contexts

    def _numbers(self, types: WordTypes, ids: Ints) -> Array:
        return np.array([self._words.get(norm, 0) for norm in types.norms_of(ids)])
