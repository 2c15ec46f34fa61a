"""What every tagger reads and gives."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from morphlex.documents.word_types import PADDING, Array, Flags, Ints, WordTypes
from morphlex.formats.sources import TextFile
from morphlex.languages.language import Language
from morphlex.networks.network import lay_out
from morphlex.store import Model
from morphlex.taggers.labels import Labels


class TaggerOptions(NamedTuple):
    order: int | None = None
    rules: TextFile | None = None
    lexicon: TextFile | None = None
    base_model: str | None = None


class Sentences(NamedTuple):
    """One or more sentences, end to end."""

    types: WordTypes
    ids: Ints
    opens: Flags

    @property
    def norms(self) -> list[str]:
        return self.types.norms_of(self.ids)

    @property
    def bounds(self) -> list[int]:
        return [*np.flatnonzero(self.opens).tolist(), len(self.opens)]

    def padded(self, reach: int) -> tuple[Ints, Ints]:
        """The ids with `reach` of padding around each sentence, and each word's place there."""
        places, length = lay_out(self.opens, reach)
        padded = np.full(length, PADDING)
        padded[places] = self.ids
        return padded, places

    def parts(self, size: int) -> Iterator[tuple[slice, "Sentences"]]:
        """Runs of whole sentences, of about `size` words each."""
        cuts = [0, len(self.ids)] if len(self.ids) else []
        if len(self.ids) > size:
            firsts = np.flatnonzero(self.opens)
            cuts[:1] = firsts[np.diff(firsts // size, prepend=-1) > 0].tolist()
        for span in (slice(*pair) for pair in pairwise(cuts)):
            yield span, Sentences(self.types, self.ids[span], self.opens[span])


class Tagger(ABC):
    """Tags each word from the words of its own sentence alone."""

    def __init__(self, model: Model, language: Language, options: TaggerOptions) -> None:
        self.labels = Labels(model.tags)

    @abstractmethod
    def tag(self, sentences: Sentences) -> Ints:
        """For each word, an index into `labels.tags`."""

    def probabilities(self, sentences: Sentences) -> Array | None:
        """For each word, the probability of each label; None if the tagger has no such thing."""
        return None

    def reasons(self, sentences: Sentences) -> list[list[str]]:
        """For each word, what led to its tag, besides the probabilities."""
        return [[] for _ in sentences.ids]
