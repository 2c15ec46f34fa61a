"""What the classic taggers share: they choose a label, and the vocabulary adds its features."""

from abc import abstractmethod
from functools import cached_property

import numpy as np

from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.store import Model
from morphlex.taggers.tagger import Sentences, Tagger, TaggerOptions
from morphlex.taggers.vocabulary import Vocabulary, read_counts


class ClassicTagger(Tagger):
    def __init__(self, model: Model, language: Language, options: TaggerOptions) -> None:
        super().__init__(model, language, options)
        self._model, self._language = model, language

    @abstractmethod
    def label(self, sentences: Sentences) -> Ints: ...

    def tag(self, sentences: Sentences) -> Ints:
        labels = self.label(sentences)
        if len(self.labels) == len(self.labels.tags):
            return labels
        tags: Array = sentences.types.table(self._best_tags, sentences.ids)[sentences.ids, labels]
        return tags.astype(np.int64)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(read_counts(self._model), self.labels, self._language)

    def _best_tags(self, types: WordTypes, ids: Ints) -> Array:
        return self.vocabulary.best_tags(types.lookup(self._rows, ids))

    def _rows(self, types: WordTypes, ids: Ints) -> Array:
        return self.vocabulary.rows(types.norms_of(ids)).astype(np.int32)

    def _out_of_context(self, types: WordTypes, ids: Ints) -> Array:
        return self.vocabulary.probabilities(types.lookup(self._rows, ids))

    def _seen_as(self, counts: Array) -> str:
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return ", ".join(f"{self.labels.names[label]} {counts[label]:.0f}" for label in order)
