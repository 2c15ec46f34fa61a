"""A tagged corpus as columns, and the settings of a training run."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from morphlex import store
from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.records import Treebank
from morphlex.documents.word_types import Flags, Ints, WordTypes
from morphlex.formats.sources import TextFile
from morphlex.languages.language import Language
from morphlex.taggers import vocabulary
from morphlex.taggers.labels import Labels
from morphlex.taggers.tagger import Sentences


class TrainingSettings(NamedTuple):
    seed: int = 0
    epochs: int | None = None  # None for the tagger's usual number
    order: int = 3
    rules: TextFile | None = None


class Examples(NamedTuple):
    language: Language
    labels: Labels
    sentences: Sentences
    tags: Ints

    @classmethod
    def of(
        cls, treebank: Treebank, language: Language, types: WordTypes | None = None
    ) -> "Examples":
        types = types or WordTypes(language.clean)
        words = Batch.of_records(treebank, types, None).words
        tags = [word.tag for sentence in treebank for word in sentence.words]
        # The commonest first, so that it wins ties.
        numbers = {tag: index for index, (tag, _) in enumerate(Counter(tags).most_common())}
        sentences = Sentences(types, words.type, words.opens >= SENTENCE)
        return cls(language, Labels(list(numbers)), sentences, np.array([numbers[t] for t in tags]))

    @property
    def answers(self) -> Ints:
        """Each word's label."""
        return self.labels.of_tag[self.tags]

    def only(self, wanted: Flags) -> "Examples":
        types, ids, opens = self.sentences
        sentences = Sentences(types, ids[wanted], opens[wanted])
        return self._replace(sentences=sentences, tags=self.tags[wanted])

    def draft(self, kind: str) -> store.Draft:
        """A model with just the tags and the vocabulary."""
        norms = [" ".join(norm.split()) for norm in self.sentences.types.norms]
        words = map(norms.__getitem__, self.sentences.ids.tolist())
        files = vocabulary.counts_file(Counter(zip(words, self.tags.tolist(), strict=True)))
        return store.Draft(files, kind=kind, language=self.language.code, tags=self.labels.tags)
