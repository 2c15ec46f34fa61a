"""Taggers that choose the best sequence of labels for a whole sentence."""

from abc import abstractmethod

from morphlex.documents.word_types import Array, Ints
from morphlex.taggers.classic import ClassicTagger
from morphlex.taggers.decoder import Decoding
from morphlex.taggers.tagger import Sentences

_SHOWN = 4  # cells of the trellis for each word


class SequenceTagger(ClassicTagger):
    @abstractmethod
    def decoding(self, sentences: Sentences) -> Decoding: ...

    def label(self, sentences: Sentences) -> Ints:
        return self.decoding(sentences).best_path()

    def probabilities(self, sentences: Sentences) -> Array:
        return self.decoding(sentences).marginals()[0]

    def reasons(self, sentences: Sentences) -> list[list[str]]:
        names = [*self.labels.names, "the start"]
        columns = (
            (
                f"{names[label]} {score:.1f} after {names[before]}"
                for label, score, before in column[:_SHOWN]
            )
            for column in self.decoding(sentences).trellis()
        )
        return [[f"trellis: {', '.join(cells)}"] for cells in columns]
