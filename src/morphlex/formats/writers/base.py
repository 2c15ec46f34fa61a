"""What the output formats share.

A writer works in two steps. `encode` turns a task's batches into bytes or tables, perhaps in
another process. `write` takes those in order, with the documents that they came from.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, groupby, pairwise
from operator import itemgetter
from typing import Any, BinaryIO, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.columns import Column, TagColumn
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Ints, once_each
from morphlex.formats.readers import InputDocument

E = TypeVar("E")
USUAL_COLUMNS = ("lemma", *Tag._fields)  # text formats have a place for these, even if it is empty
# Stands for a sentence's number, which only the process that puts the batches in order knows.
NUMBER = "\0"


class Plan(NamedTuple):
    """What a run writes."""

    columns: Sequence[Column[Any]]
    names_languages: bool = False  # as it does where it chose them
    has_treebanks: bool = False  # whose sentences may have ids of their own


class Sheet(NamedTuple):
    """A batch of some parts of a task. A part is a document, or one passage of a long one."""

    batch: Batch
    language: str
    parts: list[int]  # their places in the task
    firsts: Ints  # each part's first word, and then the end
    origins: Ints  # where each part's document starts in the batch's text, or would
    unfilled: frozenset[str] = frozenset()  # the parts of a tag that the model doesn't give

    def for_words(self, values: Sequence[int] | Ints) -> Ints:
        """From a value for each part, one for each of its words."""
        return np.repeat(values, np.diff(self.firsts))


class Owner(NamedTuple):
    """The document that a part belongs to."""

    number: int
    document: InputDocument


class Writer(ABC, Generic[E]):
    suffixes: ClassVar[Sequence[str]] = ()  # of files, besides the format's name
    media_type: ClassVar[str] = "text/plain"
    is_text: ClassVar[bool] = True

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    @classmethod
    def more_layers(cls, columns: Sequence[Column[Any]]) -> list[str]:
        """The layers that the format needs, given the columns that were asked for."""
        return []

    @abstractmethod
    def encode(self, sheets: Sequence[Sheet]) -> E: ...

    @abstractmethod
    def write(self, tasks: Iterable[tuple[list[Owner], E]], file: BinaryIO) -> None: ...


class TextWriter(Writer[list[list[bytes]]]):
    """It encodes the sentences of each part."""

    opening: ClassVar[bytes] = b""
    closing: ClassVar[bytes] = b""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._numbers = count(1)
        self._usual = {it.name: it for it in plan.columns if it.name in USUAL_COLUMNS}
        self._extras = [it for it in plan.columns if it.name not in USUAL_COLUMNS]

    @abstractmethod
    def sentences(self, sheet: Sheet) -> list[str]: ...

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        return iter(sentences)

    def encode(self, sheets: Sequence[Sheet]) -> list[list[bytes]]:
        encoded = {}
        for sheet in sheets:
            sentences = list(map(str.encode, self.sentences(sheet)))
            bounds = np.searchsorted(sheet.batch.bounds(SENTENCE), sheet.firsts).tolist()
            for part, (first, last) in zip(sheet.parts, pairwise(bounds), strict=True):
                encoded[part] = sentences[first:last]
        return [encoded[part] for part in range(len(encoded))]

    def write(self, tasks: Iterable[tuple[list[Owner], list[list[bytes]]]], file: BinaryIO) -> None:
        parts = (part for owners, encoded in tasks for part in zip(owners, encoded, strict=True))
        opening = self.opening  # held back, so that input that is refused at once leaves no output
        for owner, own_parts in groupby(parts, itemgetter(0)):
            file.write(opening)
            opening = b""
            sentences = (sentence for _, encoded in own_parts for sentence in encoded)
            file.writelines(self.document(owner.document, sentences))
        file.write(opening + self.closing)

    def _lemmas(self, batch: Batch) -> list[str]:
        return batch.column("lemma") if "lemma" in self._usual else [""] * len(batch)

    def _tags(self, batch: Batch, write: Callable[[Tag], str]) -> list[str]:
        """Each word's whole tag, which the column of features has."""
        features = self._usual.get("feats")
        if isinstance(features, TagColumn):
            return features.tagging(batch).described(write)
        return [write(Tag())] * len(batch)

    def _with_extras(
        self,
        cells: list[str],
        batch: Batch,
        writer_of: Callable[[Column[Any]], Callable[[Any], str]],
    ) -> list[str]:
        """Each word's cell, followed by its value in each of the later layers' columns."""
        for column in self._extras:
            more = once_each(writer_of(column), batch.column(column.name))
            cells = list(map(str.__add__, cells, more))
        return cells

    def _numbered(self, sentences: Iterable[bytes], before: bytes = b"") -> Iterator[bytes]:
        placeholder = NUMBER.encode()
        for sentence, number in zip(sentences, self._numbers, strict=False):
            yield sentence.replace(placeholder, b"%s%d" % (before, number))
