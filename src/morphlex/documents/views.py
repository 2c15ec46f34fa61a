"""Doc, Span, Token and Word: views of a batch's columns."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, pairwise, repeat
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

import numpy as np

from morphlex.documents import records
from morphlex.documents.batch import SENTENCE, TOKEN, Batch, Layers, Tagging
from morphlex.documents.bracketing import Bracketing
from morphlex.documents.morphemes import Morpheme, Pronunciation
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Flags, WordTypes
from morphlex.errors import MissingLayerError, require_extra
from morphlex.formats import conllu

if TYPE_CHECKING:
    from morphlex.wordnet import Synset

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
        return cls.of_records(sentences)

    @classmethod
    def from_tagged(cls, words: Iterable[tuple[str, str]]) -> "Doc":
        """One sentence of (word, tag), whose tags are read as XPOS."""
        words = list(map(records.WordRecord.of_pair, words))
        return cls.of_records([records.SentenceRecord.of_words(words)] if words else [])

    @classmethod
    def of_records(cls, sentences: records.Treebank) -> "Doc":
        batch = Batch.of_records(sentences, WordTypes(), None)
        words = [word for sentence in sentences for word in sentence.words]
        # Later layers work once for each word and tag, so each lemma gets a tag of its own.
        readings: dict[tuple[Tag, str], int] = {}
        ids = np.array(
            [readings.setdefault((word.tag, word.lemma), len(readings)) for word in words], np.int64
        )
        tagging = Tagging(ids, [tag for tag, _ in readings])
        lemmas = [word.lemma for word in words]
        batch.results |= {"tags": tagging, "features": tagging, "lemmas": lemmas}
        return cls.of_batch(batch)

    @property
    def batch(self) -> Batch:
        """This document's columns alone, for work on all its words at once."""
        end = self._offset + len(self.text)
        is_alone = len(self) == len(self._batch) and len(self.text) == len(self._batch.text)
        return (
            self._batch
            if is_alone
            else self._batch.extract(self._first, self._last, self._offset, end)
        )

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
    def chunks(self) -> "Spans":
        return Spans(self, self._batch.layer("chunks")[self._first : self._last])

    @property
    def entities(self) -> "Spans":
        return Spans(self, self._batch.layer("entities")[self._first : self._last])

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

    def tagging(self) -> tuple[Tagging, Flags]:
        """The words' tags as numbers, and whether each word opens a sentence."""
        tagging, words = self._batch.tagging, slice(self._first, self._last)
        return tagging._replace(ids=tagging.ids[words]), self._batch.words.opens[words] >= SENTENCE

    def with_layers(self, layers: Layers, clean: Callable[[list[str]], list[str]]) -> "Doc":
        """The same words, tags and lemmas, with norms from `clean` and the rest from `layers`."""
        given = self._extract("lemmas")
        types = WordTypes(clean)
        types.ids(given.types.forms)
        batch = Batch(given.text, given.words, types, layers)
        batch.comments = given.comments
        batch.results = {name: given.results[name] for name in ("tags", "features")}
        if any(lemmas := given.results.get("lemmas", ())):
            batch.results["lemmas"] = lemmas
        return Doc.of_batch(batch)

    def to_conllu(self) -> str:
        batch = self._extract("lemmas")
        batch.results.setdefault("lemmas", [""] * len(batch))
        from morphlex.formats.writers import conllu as conllu_writer

        sentences = conllu_writer.sentences(batch)
        return "".join(
            sentence.replace(conllu_writer.LABEL, str(number))
            for number, sentence in enumerate(sentences, 1)
        )

    def _tokens(self, first: int, last: int) -> list["Token"]:
        return [Token(self, *span) for span in pairwise(self._batch.bounds(TOKEN, first, last))]

    def _extract(self, *layers: str) -> Batch:
        """This document alone, with its tags and those of `layers` that the model can give."""
        self._batch.layer("features")
        for name in layers:
            with suppress(MissingLayerError):
                self._batch.layer(name)
        end = self._offset + len(self.text)
        batch = self._batch.extract(self._first, self._last, self._offset, end)
        batch.results |= {name: batch.results[name].compacted() for name in ("tags", "features")}
        return batch

    def __reduce__(self) -> tuple[Any, ...]:
        return Doc.of_batch, (self._extract("lemmas"),)

    def _repr_html_(self) -> str:
        from morphlex.formats.writers.interlinear import notebook_view

        return notebook_view(self)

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

    def __get__(self, word: _Stretch | None, owner: type) -> T:
        return cast(T, self if word is None else word.doc._batch.column(self._name)[word._first])


class Word(_Stretch):
    """A syntactic word: were and n't, or किताब and हरू."""

    __slots__ = ()
    norm = _Column[str]()
    upos = _Column[str]()
    xpos = _Column[str]()
    feats = _Column[str]()
    lemma = _Column[str]()
    ezafe = _Column[bool]()
    chunk = _Column[str]()  # an IOB tag
    entity = _Column[str]()
    sense: "_Column[Synset | None]" = _Column()
    confidence = _Column[float | None]()  # None from a tagger without probabilities
    probabilities = _Column[dict[str, float]]()  # of the likely tags, the likeliest first
    explanation = _Column[str]()

    @property
    def morphemes(self) -> list[Morpheme]:
        return list(self.doc._batch.layer("morphemes")[self._first])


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

    @property
    def morphemes(self) -> list[Morpheme]:
        return [morpheme for word in self.words for morpheme in word.morphemes]

    pronunciation = _Column[Pronunciation | None]()  # None for punctuation


class Span(_Group):
    """A run of tokens. A sentence's label is empty."""

    __slots__ = ()
    label = ""

    @property
    def children(self) -> list["Span"]:
        """The spans directly inside this one."""
        return []

    @property
    def tokens(self) -> list[Token]:
        return self.doc._tokens(self._first, self._last)


class _Bracket(Span):
    __slots__ = ("_among", "_index", "label")

    def __init__(
        self, doc: Doc, first: int, last: int, label: str, among: Bracketing, index: int
    ) -> None:
        self.doc, self._first, self._last = doc, first, last
        self.label, self._among, self._index = label, among, index

    @property
    def children(self) -> list[Span]:
        return Spans(self.doc, self._among.inside(self._index))

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), self.label

    def __reduce__(self) -> tuple[Any, ...]:
        return _Bracket, (*super().__reduce__()[1], self.label, self._among, self._index)

    def __repr__(self) -> str:
        return f"Span({self.text!r}, {self.start}, {self.end}, {self.label!r})"


class Spans(list[Span]):
    """A document's outermost chunks or entities, in order."""

    def __init__(self, doc: Doc, bracketing: Bracketing) -> None:
        self._doc, self._bracketing = doc, bracketing
        top = bracketing.only(indices := bracketing.outermost)
        cells = (top.first + doc._first).tolist(), (top.last + doc._first).tolist(), top.labels
        super().__init__(map(_Bracket, repeat(doc), *cells, repeat(bracketing), indices.tolist()))

    def iob(self) -> list[str]:
        """A tag for each word of the document."""
        return self._bracketing.iob(len(self._doc))

    def brackets(self) -> str:
        """The document's words: [NP The quick brown fox] [VP jumped]."""
        return " ".join(self._bracketing.bracketed(self._doc.column("text")))

    def tree(self, root_label: str = "S") -> Any:
        """An `nltk.Tree` whose leaves are (word, tag)."""
        require_extra("nltk", "nltk")
        from nltk import Tree

        tags = self._doc.tagging()[0].spelt(attrgetter("short"))
        nodes: list[list[Any]] = [[it] for it in zip(self._doc.column("text"), tags, strict=True)]
        for first, last, label in reversed(self._bracketing.spans()):
            tree = Tree(label, chain.from_iterable(nodes[first:last]))
            nodes[first:last] = [[tree], *[[]] * (last - first - 1)]
        return Tree(root_label, chain.from_iterable(nodes))

    def __reduce__(self) -> tuple[Any, ...]:
        return Spans, (self._doc, self._bracketing)


def _white_space(gap: str) -> str:
    return gap if gap.isspace() else "".join(filter(str.isspace, gap))
