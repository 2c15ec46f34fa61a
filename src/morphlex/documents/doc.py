"""Doc, Span, Token and Word: views of a batch's columns."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, Generic, TypeVar, cast

import numpy as np

from morphlex.documents import conllu, conllu_writer
from morphlex.documents.batch import SENTENCE, TOKEN, Batch, Tagging
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import WordTypes
from morphlex.errors import MissingLayerError

T = TypeVar("T")


class Doc:
    """An analysed text. Offsets count code points from its start."""

    __slots__ = ("_batch", "_first", "_last", "_offset", "text")

    def __init__(self, text: str, batch: Batch, offset: int, first: int, last: int) -> None:
        self.text = text
        self._batch, self._offset, self._first, self._last = batch, offset, first, last

    @classmethod
    def of_batch(cls, batch: Batch) -> "Doc":
        return cls(batch.text, batch, 0, 0, len(batch))

    @classmethod
    def from_conllu(cls, text: str) -> "Doc":
        """Read words, tags and lemmas as they are given. Norms are the forms themselves."""
        sentences = list(conllu.parse(text.removeprefix("\ufeff").split("\n")))
        batch = Batch.of_records(sentences, WordTypes(), {})
        words = [word for sentence in sentences for word in sentence.words]
        tags: dict[Tag, int] = {}
        ids = np.array([tags.setdefault(word.tag, len(tags)) for word in words], np.int64)
        batch.results["tags"] = Tagging(ids, list(tags))
        batch.results["lemmas"] = [word.lemma for word in words]
        return cls.of_batch(batch)

    @property
    def words(self) -> list["Word"]:
        return _Group(self, self._first, self._last).words

    @property
    def tokens(self) -> list["Token"]:
        return self._tokens(self._first, self._last)

    @property
    def sentences(self) -> list["Span"]:
        bounds = self._batch.bounds(SENTENCE, self._first, self._last)
        return [Span(self, first, last) for first, last in pairwise(bounds)]

    @property
    def normalized(self) -> str:
        """The text with each token as its norm, and only white space between them."""
        parts: list[str] = []
        position = 0
        for token in self.tokens:
            parts += _white_space(self.text[position : token.start]), token.norm
            position = token.end
        return "".join(parts) + _white_space(self.text[position:])

    def column(self, name: str) -> list[Any]:
        """One attribute of every word, such as "lemma", without building Word objects."""
        values = self._batch.column(name)[self._first : self._last]
        if self._offset and name in ("start", "end"):
            return [value - self._offset for value in values]
        return values

    def to_conllu(self) -> str:
        batch = self._extract("lemmas")
        batch.results.setdefault("lemmas", [""] * len(batch))
        sentences = conllu_writer.sentences(batch)
        return "".join(
            sentence.replace(conllu_writer.LABEL, str(number))
            for number, sentence in enumerate(sentences, 1)
        )

    def _tokens(self, first: int, last: int) -> list["Token"]:
        return [Token(self, *span) for span in pairwise(self._batch.bounds(TOKEN, first, last))]

    def _extract(self, *layers: str) -> Batch:
        """This document alone, with its tags and those of `layers` that the model can give."""
        self._batch.layer("tags")
        for name in layers:
            with suppress(MissingLayerError):
                self._batch.layer(name)
        end = self._offset + len(self.text)
        batch = self._batch.extract(self._first, self._last, self._offset, end)
        used, ids = np.unique(batch.tagging.ids, return_inverse=True)
        batch.results["tags"] = Tagging(ids, [batch.tagging.tags[tag] for tag in used])
        return batch

    def __reduce__(self) -> tuple[Any, ...]:
        return Doc.of_batch, (self._extract("lemmas", "confidence"),)

    def __len__(self) -> int:
        return self._last - self._first

    def __iter__(self) -> Iterator["Word"]:
        return iter(self.words)

    def __repr__(self) -> str:
        return f"Doc({self.text if len(self.text) < 60 else self.text[:57] + '...'!r})"


class _Stretch:
    """Some consecutive words of a document."""

    __slots__ = ("_first", "_last", "doc")

    def __init__(self, doc: Doc, first: int, last: int) -> None:
        self.doc, self._first, self._last = doc, first, last

    @property
    def start(self) -> int:
        return cast(int, self.doc._batch.column("start")[self._first]) - self.doc._offset

    @property
    def end(self) -> int:
        return cast(int, self.doc._batch.column("end")[self._last - 1]) - self.doc._offset

    @property
    def text(self) -> str:
        return self.doc.text[self.start : self.end]

    def _identity(self) -> tuple[object, ...]:
        return type(self), self.doc, self._first, self._last

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Stretch) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickled Doc is the only one in its batch, so its words count from zero.
        return type(self), (self.doc, self._first - self.doc._first, self._last - self.doc._first)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r}, {self.start}, {self.end})"


class _Column(Generic[T]):
    """A word's attribute, read from the batch's column of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, word: "Word | None", owner: type) -> T:
        return cast(T, self if word is None else word.doc._batch.column(self._name)[word._first])


class Word(_Stretch):
    """A syntactic word: were and n't, or किताब and हरू."""

    __slots__ = ()
    norm = _Column[str]()
    upos = _Column[str]()
    xpos = _Column[str]()
    feats = _Column[str]()
    lemma = _Column[str]()
    confidence = _Column[float | None]()  # None from a tagger without probabilities
    probabilities = _Column[dict[str, float]]()  # of the likely tags, the likeliest first
    explanation = _Column[str]()


class _Group(_Stretch):
    __slots__ = ()

    @property
    def words(self) -> list[Word]:
        return [Word(self.doc, index, index + 1) for index in range(self._first, self._last)]


class Token(_Group):
    """A word as it is written, which may hold several syntactic words: weren't."""

    __slots__ = ()

    @property
    def norm(self) -> str:
        batch = self.doc._batch
        return cast(str, batch.types.norms[batch.words.token_type[self._first]])


class Span(_Group):
    """A run of tokens. A sentence's label is empty."""

    __slots__ = ()
    label = ""

    @property
    def tokens(self) -> list[Token]:
        return self.doc._tokens(self._first, self._last)


def _white_space(gap: str) -> str:
    return gap if gap.isspace() else "".join(filter(str.isspace, gap))
