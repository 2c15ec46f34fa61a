"""A tagged sentence as a program gives it, and the names that tables give their columns."""

import re
import reprlib
from collections.abc import Iterable, Sequence
from typing import Any

from morphlex import arguments
from morphlex.documents.records import WordRecord
from morphlex.documents.tags import Tag
from morphlex.errors import ArgumentError

# Names of columns, in lower case and without spaces or signs.
WORD_NAMES = "(?:word|token|form|wordform)s?|text|surface"
SENTENCE_NAMES = "sent(?:ence)?(?:id|idx|no|num|number|index)?"
TAG_NAMES = "tags?|labels?|class|category|(?:iob|bio)2?(?:tag)?"
NAMES_OF_LAYER = {
    "tags": "[ux]?pos(?:tags?)?|partofspeech",
    "chunks": "chunk(?:tag)?s?",
    "entities": "entity|entities|ner?(?:tags?)?",
}
ANY_TAG_NAMES = "|".join([*NAMES_OF_LAYER.values(), TAG_NAMES])


def columns_named(names: Sequence[object], pattern: str) -> list[int]:
    plain = (re.sub(r"[\W_]", "", str(name).lower()) for name in names)
    return [column for column, name in enumerate(plain) if re.fullmatch(pattern, name)]


def tagged_words(sentence: Any) -> list[WordRecord]:
    """From pairs of a word and its tag, or from a table of those two columns."""
    if arguments.is_table(sentence):
        sentence = _pairs_in(sentence)
    return list(map(_word_of, arguments.items("a sentence", "a list of (word, tag)", sentence)))


def _pairs_in(table: Any) -> Iterable[tuple[Any, ...]]:
    names = arguments.column_names(table)
    if len(names) != 2:
        raise ArgumentError(f"the table has the columns {names}; give the words' and the tags'")
    if columns_named(names, WORD_NAMES) == [1] or columns_named(names, ANY_TAG_NAMES) == [0]:
        names.reverse()
    return zip(*(arguments.items("a column", "strings", table[it]) for it in names), strict=True)


def _word_of(pair: Any) -> WordRecord:
    is_sequence = isinstance(pair, Iterable) and not isinstance(pair, str | dict | set)
    cells = list(pair) if is_sequence else []
    if len(cells) != 2 or not all(isinstance(it, str) and it.strip() for it in cells):
        problem = "is not a word and its tag; give each sentence as a list of pairs"
        raise ArgumentError(f"{reprlib.repr(pair)} {problem}")
    word, tag = cells
    return WordRecord(word.strip(), Tag(xpos=tag.strip()))
