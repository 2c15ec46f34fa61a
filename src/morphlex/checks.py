"""Paths, numbers and lists among a public call's arguments: as the code needs them, or an error."""

import operator
import os
import reprlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from morphlex.errors import ArgumentError, InputError


def wrong(name: str, wanted: str, value: object) -> ArgumentError:
    return ArgumentError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise wrong(name, "a path", value)
    return Path(value)


def whole_number(name: str, value: Any, least: int = 0) -> int:
    """NumPy's integers become Python's."""
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong(name, "a whole number", value) from None
    if number < least:
        raise InputError(f"{name} must be {least} or more, not {number}")
    return number


def items(name: str, wanted: str, value: Any) -> list[Any]:
    """A table would give its columns' names, and a string its letters."""
    if isinstance(value, str | bytes) or is_table(value) or not isinstance(value, Iterable):
        raise wrong(name, wanted, value)
    return list(value.to_pylist() if hasattr(value, "to_pylist") else value)


def is_table(value: object) -> bool:
    """Of pandas, Polars or Arrow."""
    return hasattr(type(value), "columns")


def tagged_words(sentence: Any) -> list[tuple[str, str]]:
    """From pairs, or from a table of two columns."""
    if is_table(sentence):
        names = list(getattr(sentence, "column_names", sentence.columns))
        if len(names) != 2:
            raise ArgumentError(f"the table has the columns {names}; give the words' and the tags'")
        sentence = zip(*(items("a column", "strings", sentence[it]) for it in names), strict=True)
    pairs = items("a sentence", "a list of (word, tag)", sentence)
    for pair in pairs:
        is_pair = not isinstance(pair, str | dict | set) and isinstance(pair, Iterable)
        if not is_pair or [isinstance(it, str) for it in pair] != [True, True]:
            problem = "is not a word and its tag; give each sentence as a list of pairs"
            raise ArgumentError(f"{reprlib.repr(pair)} {problem}")
    return [(str(word), str(tag)) for word, tag in pairs]
