"""What a language's shipped models are made from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from morphlex.documents.batch import WORD
from morphlex.documents.conllu import Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.sources import TextFile
from morphlex.training.noise import Respelling


class Shape(NamedTuple):
    width: int
    dilations: tuple[int, ...]
    steps: int
    most_features: int
    dropout: float = 0.1

    @property
    def reach(self) -> int:
        return sum(self.dilations)


class Corpus(NamedTuple):
    sentences: Treebank
    share: float  # of the training steps
    smallest_unit: int = WORD  # that it marks: or only SENTENCE, or only PARAGRAPH


class Recipe(ABC):
    code: str
    base: str  # the teacher's pretrained model
    teacher_epochs = 1
    words_to_label: int
    tagger: Shape
    segmenter: Shape
    respellings: Sequence[Respelling]
    emoji: Tag
    url: Tag
    unshipped: Sequence[str] = ("bilstm-crf",)

    @property
    def rules(self) -> TextFile:
        """The written rules of the rule-based and hybrid taggers."""
        return TextFile.read(Path(__file__).with_name(f"{self.code}_rules.txt"))

    @abstractmethod
    def gold(self) -> Treebank:
        """The training sentences that have the model's own tags."""

    @abstractmethod
    def lexicon(self) -> Mapping[str, Mapping[str, str]]:
        """The tables that the language's code reads."""

    def lemma_sources(self) -> tuple[Treebank, Iterable[WordRecord]]:
        """The treebank whose lemmas are followed, and words from others for what it lacks."""
        return [], []

    @abstractmethod
    def teacher_corpora(self) -> list[Treebank]:
        """Each gets a head. The first has the model's tags."""

    @abstractmethod
    def tagger_corpora(self) -> list[Corpus]:
        """As for the teacher. Its labels get whatever share is left."""

    @abstractmethod
    def segmenter_corpora(self) -> list[Corpus]: ...

    @abstractmethod
    def raw_paragraphs(self) -> list[str]:
        """Text for the teacher to label, the most useful first."""
