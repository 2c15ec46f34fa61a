"""Views of a batch: one of its texts, and that text's spans, tokens and words."""

from collections.abc import Iterator
from itertools import chain, pairwise, repeat
from typing import Any, NamedTuple

from morphlex.documents.batch import SENTENCE, TOKEN, Batch, Extent
from morphlex.documents.bracketing import Bracketing
from morphlex.documents.columns import COLUMNS, Column, SpanColumn
from morphlex.documents.morphemes import Morpheme, Pronunciation
from morphlex.errors import ArgumentError, require_extra


class Home(NamedTuple):
    """Where a text lies. It is one value, so that a text can move while a thread reads it."""

    batch: Batch
    extent: Extent
    keeper: object = None  # must live as long as any text of the batch


class TextView:
    """One text of a batch. `morphlex.Doc` adds reading and writing."""

    __slots__ = ("__weakref__", "_home", "text")
    # Declared by their layers.
    chunks: "Spans"
    entities: "Spans"

    def __init__(self, text: str, home: Home) -> None:
        self.text, self._home = text, home

    @property
    def words(self) -> list["Word"]:
        """The syntactic words."""
        return _Group(self, 0, len(self)).words

    @property
    def tokens(self) -> list["Token"]:
        """The words as they are written."""
        return Span(self, 0, len(self)).tokens

    @property
    def sentences(self) -> list["Span"]:
        """The sentences, whose `label` is empty."""
        return [Span(self, *words) for words in pairwise(self._bounds(SENTENCE, 0, len(self)))]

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
        """One attribute of every word, much faster than by building `Word` objects.

        Args:
            name: An attribute of `Word`, such as "lemma", or "pronunciation".
        """
        batch, extent, _ = self._home
        if not isinstance(name, str):
            raise ArgumentError(f"column takes one name, not {name!r}; call it for each")
        values = batch.column(name)[extent.first : extent.last]
        if extent.start and name in ("start", "end"):
            return [value - extent.start for value in values]
        return values

    def _bounds(self, unit: int, first: int, last: int) -> list[int]:
        batch, extent, _ = self._home
        bounds = batch.bounds(unit, extent.first + first, extent.first + last)
        return [bound - extent.first for bound in bounds]

    def __len__(self) -> int:
        extent = self._home.extent
        return extent.last - extent.first

    def __iter__(self) -> Iterator["Word"]:
        return iter(self.words)


def home_of(view: TextView) -> Home:
    return view._home


def move(view: TextView, home: Home) -> None:
    view._home = home


def batch_of(view: TextView) -> Batch:
    """A batch of this text alone, with the results that it has so far."""
    batch, extent, _ = view._home
    return batch if extent == batch.extent else batch.excerpt([extent])


class _Stretch:
    """Some consecutive words, counted from the start of their text."""

    __slots__ = ("_first", "_last", "doc")

    def __init__(self, doc: TextView, first: int, last: int) -> None:
        self.doc, self._first, self._last = doc, first, last

    @property
    def start(self) -> int:
        """The offset of the first character in the document's text."""
        batch, extent, _ = self.doc._home
        return batch.words.start.item(extent.first + self._first) - extent.start

    @property
    def end(self) -> int:
        """The offset after the last character."""
        batch, extent, _ = self.doc._home
        return batch.words.end.item(extent.first + self._last - 1) - extent.start

    @property
    def text(self) -> str:
        """Exactly as it stands in the document."""
        return self.doc.text[self.start : self.end]

    def _identity(self) -> tuple[object, ...]:
        return type(self), self.doc, self._first, self._last

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Stretch) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r}, {self.start}, {self.end})"


class Word(_Stretch):
    """A syntactic word: were and n't, or किताब and हरू.

    Attributes:
        norm: The cleaned spelling.
        upos: The universal part of speech.
        xpos: The tag of the model's own corpus.
        feats: The features, as in CoNLL-U.
        lemma: By the conventions of the language's treebank.
        morphemes: Its roots, affixes and clitics, in order.
        ezafe: In Persian, whether the unwritten -e links it to the next word.
        chunk: Its IOB tag among the outermost chunks.
        entity: Its IOB tag among the entities.
        sense: A `wordnet.Synset`, or None.
        confidence: The probability of its tag, or None from a tagger that has none.
        probabilities: Those of the likely tags, the likeliest first.
        explanation: Why it got its tag.
    """

    __slots__ = ()
    # For type checkers. The attributes themselves come from the declarations in `layers`.
    norm: str
    upos: str
    xpos: str
    feats: str
    lemma: str
    morphemes: list[Morpheme]
    ezafe: bool
    chunk: str
    entity: str
    sense: Any
    confidence: float | None
    probabilities: dict[str, float]
    explanation: str


class _Group(_Stretch):
    __slots__ = ()

    @property
    def words(self) -> list[Word]:
        """The syntactic words in it."""
        return [Word(self.doc, index, index + 1) for index in range(self._first, self._last)]


class Token(_Group):
    """A word as it is written, which may hold several syntactic words: weren't.

    Attributes:
        pronunciation: In Persian, its syllables and stress. None for punctuation.
    """

    __slots__ = ()
    pronunciation: Pronunciation | None

    @property
    def norm(self) -> str:
        """The cleaned spelling."""
        batch, extent, _ = self.doc._home
        return batch.types.norms[batch.words.token_type[extent.first + self._first]]

    @property
    def morphemes(self) -> list[Morpheme]:
        """Those of all its words."""
        return [morpheme for word in self.words for morpheme in word.morphemes]


class Span(_Group):
    """A sentence, a chunk or an entity.

    Attributes:
        label: The type of a chunk or an entity. A sentence's is empty.
    """

    __slots__ = ()
    label = ""

    @property
    def children(self) -> list["Span"]:
        """The spans directly inside this one."""
        return []

    @property
    def tokens(self) -> list[Token]:
        """The words in it as they are written."""
        bounds = self.doc._bounds(TOKEN, self._first, self._last)
        return [Token(self.doc, *words) for words in pairwise(bounds)]


class _Bracket(Span):
    __slots__ = ("_among", "_index", "label")

    def __init__(
        self, doc: TextView, first: int, last: int, label: str, among: Bracketing, index: int
    ) -> None:
        self.doc, self._first, self._last = doc, first, last
        self.label, self._among, self._index = label, among, index

    @property
    def children(self) -> list[Span]:
        return Spans(self.doc, self._among.inside(self._index))

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), self.label

    def __repr__(self) -> str:
        return f"Span({self.text!r}, {self.start}, {self.end}, {self.label!r})"


class Spans(list[Span]):
    """A document's outermost chunks or entities, as a list in their order."""

    def __init__(self, doc: TextView, bracketing: Bracketing) -> None:
        self._doc, self._bracketing = doc, bracketing
        indices = bracketing.outermost
        top = bracketing.only(indices)
        cells = top.first.tolist(), top.last.tolist(), top.labels
        super().__init__(map(_Bracket, repeat(doc), *cells, repeat(bracketing), indices.tolist()))

    def iob(self) -> list[str]:
        """A tag for each word of the document."""
        return self._bracketing.iob(len(self._doc))

    def brackets(self) -> str:
        """The document's words: [NP The quick brown fox] [VP jumped]."""
        return " ".join(self._bracketing.bracketed(self._doc.column("text")))

    def tree(self, root_label: str = "S") -> Any:
        """An `nltk.Tree` whose leaves are (word, tag). It needs the extra `nltk`.

        Args:
            root_label: The label of the node that holds all the others.
        """
        require_extra("nltk", "nltk")
        from nltk import Tree

        words = zip(*map(self._doc.column, ("text", "xpos", "upos")), strict=True)
        nodes: list[list[Any]] = [[(text, xpos or upos)] for text, xpos, upos in words]
        for first, last, label in reversed(self._bracketing.spans()):
            tree = Tree(label, chain.from_iterable(nodes[first:last]))
            nodes[first:last] = [[tree], *[[]] * (last - first - 1)]
        return Tree(root_label, chain.from_iterable(nodes))

    def __reduce__(self) -> tuple[Any, ...]:
        return Spans, (self._doc, self._bracketing)


def add_attribute(column: Column[Any]) -> None:
    """Let words, or tokens, show a column. A text shows spans under their layer's name."""

    def value(stretch: _Stretch) -> Any:
        batch, extent, _ = stretch.doc._home
        return column.value(batch, extent.first + stretch._first)

    setattr(Token if column.unit == "token" else Word, column.name, property(value))
    if isinstance(column, SpanColumn):

        def spans(view: TextView) -> Spans:
            batch, extent, _ = view._home
            return Spans(view, column.spans(batch).among(extent.first, extent.last))

        setattr(
            TextView, column.layer.name, property(spans, doc=f"A list of its {column.layer.name}.")
        )


add_attribute(COLUMNS["norm"])


def _white_space(gap: str) -> str:
    return gap if gap.isspace() else "".join(filter(str.isspace, gap))
