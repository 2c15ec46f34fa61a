"""What users pass to the library, as plain strings: from lists, NumPy, pandas, Polars or Arrow."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Any

from morphlex.errors import ArgumentError


def text(value: object, what: str = "a text") -> str:
    if type(value) is str:
        return value
    if not isinstance(value := _plain(value), str):
        raise ArgumentError(f"{what} must be a str, not {type(value).__name__}")
    return str(value)


def texts(values: object) -> Iterator[str]:
    """An empty cell is an empty text, so that results stay in step with the rows."""
    return map(_text_of_cell, _several(values, "texts"))


def sentences(values: object) -> Iterator[list[str]]:
    return map(_words_of_cell, _several(values, "sentences"))


def _text_of_cell(value: object) -> str:
    if type(value) is str:
        return value
    return "" if _is_missing(_plain(value)) else text(value)


def _words_of_cell(value: object) -> list[str]:
    words = _plain(value)
    if _is_missing(words):
        return []
    if isinstance(words, str | bytes | Mapping) or not isinstance(words, Iterable):
        kind = type(words).__name__
        raise ArgumentError(f"a ready-split sentence must be a list of words, not a {kind}")
    return [word if type(word) is str else text(word, "a ready-split word") for word in words]


def _several(values: object, what: str) -> Iterable[Any]:
    if isinstance(values, Mapping):
        raise ArgumentError(f"this takes {what}, not a mapping; give its values(), or one column")
    names = getattr(values, "column_names", getattr(values, "columns", None))
    if isinstance(names, Iterable):  # a table, whose iterator gives its columns or their names
        listed = ", ".join(map(repr, names))
        raise ArgumentError(f"this takes {what}, not a table; give one of its columns: {listed}")
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        kind = type(values).__name__
        raise ArgumentError(f"this takes several {what}, not a {kind}; put a single one in a list")
    return values


def _plain(value: Any) -> object:
    """Arrow wraps each of its values."""
    return value.as_py() if hasattr(value, "as_py") else value


def _is_missing(value: Any) -> bool:
    if value is None:
        return True
    pandas = sys.modules.get("pandas")
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return True
    return isinstance(value, Real) and value != value
