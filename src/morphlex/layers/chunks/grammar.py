"""`ChunkGrammar`: a grammar as users hold it."""

import os
from collections.abc import Iterable
from typing import Any

from morphlex import arguments
from morphlex.documents.batch import SENTENCE
from morphlex.documents.records import SentenceRecord
from morphlex.documents.views import Home, Spans, TextView, home_of
from morphlex.formats.sources import FilePath, TextFile
from morphlex.formats.tagged_words import tagged_words
from morphlex.layers.chunks.cascade import Cascade
from morphlex.layers.given import as_given
from morphlex.layers.tags import Tags


class ChunkGrammar:
    """A grammar as for NLTK's RegexpParser. Any grammar runs in time linear in the text.

    Args:
        grammar: The rules themselves, or a Path to a file of them.
        loop: How often the stages run.
        column: "upos" or "xpos", to read only that tag of a Doc's words. By default a universal
            tag's name stands for UPOS, and anything else for XPOS.
    """

    def __init__(
        self, grammar: FilePath | TextFile, *, loop: int = 1, column: str | None = None
    ) -> None:
        self._arguments = _file_of(grammar), arguments.whole_number("loop", loop), column
        self._cascade = Cascade(*self._arguments)
        self.column = self._cascade.column

    @classmethod
    def read(cls, path: FilePath, **options: Any) -> "ChunkGrammar":
        """The grammar in a file.

        Args:
            path: The file, in UTF-8.
            **options: `loop` and `column`, as for the class.
        """
        return cls(TextFile.read(arguments.path("the grammar's file", path)), **options)

    def parse(self, words: TextView | Iterable[tuple[str, str]]) -> Spans:
        """The outermost chunks.

        Args:
            words: A Doc, or one sentence: pairs of a word and its tag, or a table of those two
                columns.
        """
        doc = words if isinstance(words, TextView) else _view_of(words)
        batch, extent, _ = home_of(doc)
        (ids, tags), own = Tags.of(batch), slice(extent.first, extent.last)
        ids, opens = ids[own], batch.words.opens[own] >= SENTENCE
        return Spans(doc, self._cascade.run(ids, self._cascade.names_of(tags), opens))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, self._arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ChunkGrammar) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.__reduce__())


def cascade_of(grammar: ChunkGrammar) -> Cascade:
    return grammar._cascade


def _view_of(pairs: Iterable[tuple[str, str]]) -> TextView:
    words = tagged_words(pairs)
    batch = as_given([SentenceRecord.of_words(words)] if words else [])
    return TextView(batch.text, Home(batch, batch.extent))


def _restored(file: TextFile, loop: int, column: str | None) -> ChunkGrammar:
    return ChunkGrammar(file, loop=loop, column=column)


def _file_of(grammar: object) -> TextFile:
    if isinstance(grammar, TextFile):
        return grammar
    if isinstance(grammar, os.PathLike):
        return TextFile.read(grammar)
    return TextFile("grammar", arguments.text(grammar, "a grammar").removeprefix("\ufeff"))
