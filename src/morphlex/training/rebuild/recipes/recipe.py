"""What a language's shipped models are made from."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from morphlex.documents.batch import WORD
from morphlex.documents.records import Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.formats.sources import TextFile
from morphlex.store import Draft
from morphlex.training.noise import Respelling, with_symbols
from morphlex.training.shape import Shape


class Corpus(NamedTuple):
    sentences: Treebank
    share: float  # of the training steps
    smallest_unit: int = WORD  # that it marks: or only SENTENCE, or only PARAGRAPH


class Lesson(NamedTuple):
    """What a transformer learns, and how it hands that on to a compact network.

    In both lists of corpora each gets a head, and the first has the model's tags.
    """

    teacher_corpora: list[Treebank]
    teacher_epochs: int
    corpora: list[Corpus]  # the teacher's labels get whatever share is left
    shape: Shape
    raw_paragraphs: list[str]  # for the teacher to label, the most useful first
    words_to_label: int
    variants: Corpus | None = None  # more sentences for the first corpus's head


class TreebankTeaching(NamedTuple):
    """How a fully tuned teacher learns sentences, tags and trees from the gold corpus."""

    epochs: int
    respellings: Sequence[Respelling]


class Recipe(ABC):
    code: str
    base: str  # the teachers' pretrained model
    tokenizer: Shape
    respellings: Sequence[Respelling]
    emoji: Tag
    url: Tag
    unshipped: Sequence[str] = ("bilstm-crf",)
    # Without it, the shipped transformer teaches the default tagger.
    treebank_teaching: TreebankTeaching | None = None
    # The lessons of the layers after tags, by the name of the model.
    lessons: Mapping[str, Callable[[], Lesson]] = {}
    # The models that only this language has, and what makes each.
    own_models: Mapping[str, Callable[[], Draft]] = {}
    # The models that a stage reads, where they aren't the usual ones, which stages.py gives.
    needs: Mapping[str, tuple[str, ...]] = {}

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
    def tokenizer_corpora(self) -> list[Corpus]: ...

    @abstractmethod
    def tags(self) -> Lesson: ...

    def _with_symbols(self, sentences: Treebank) -> Corpus:
        chance = random.Random(0)
        return Corpus([with_symbols(it, chance, self.emoji, self.url) for it in sentences], 0.01)
