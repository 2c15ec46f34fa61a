"""What users pass to a public call, as the code needs it, or else a clear error.

Texts and cells may come from lists, NumPy, pandas, Polars or Arrow.
"""

import math
import operator
import os
import reprlib
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from morphlex.errors import ArgumentError, InputError


def text(value: object, what: str = "a text") -> str:
    given = plain(value)
    if not isinstance(given, str):
        raise ArgumentError(f"{what} must be a str, not {type(value).__name__}")
    return str(given)


def texts(values: object) -> Iterator[str]:
    """An empty cell is an empty text, so that results stay in step with the rows."""
    return map(_text_of_cell, _several(values, "texts"))


def sentences(values: object) -> Iterator[list[str]]:
    return map(_words_of_cell, _several(values, "sentences"))


def plain(value: Any) -> Any:
    """A cell as Python's own value, and an empty one as None."""
    if type(value) is str or type(value) is int:
        return value
    if hasattr(value, "as_py"):
        value = value.as_py()
    elif isinstance(value, np.datetime64):
        value = value.astype("datetime64[us]").item()
    elif isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    pandas = sys.modules.get("pandas")
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return None
    return None if isinstance(value, float) and math.isnan(value) else value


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


def column_names(table: Any) -> list[Any]:
    return list(getattr(table, "column_names", table.columns))


def _text_of_cell(value: object) -> str:
    if type(value) is str:
        return value
    return "" if plain(value) is None else text(value)


def _words_of_cell(value: object) -> list[str]:
    if (words := plain(value)) is None:
        return []
    if (
        isinstance(words, str | bytes | Mapping)
        or is_table(words)
        or not isinstance(words, Iterable)
    ):
        raise wrong("a ready-split sentence", "a list of words", words)
    return [word if type(word) is str else text(word, "a ready-split word") for word in words]


def _several(values: object, what: str) -> Iterable[Any]:
    if isinstance(values, Mapping):
        raise ArgumentError(f"this takes {what}, not a mapping; give its values(), or one column")
    if is_table(values):  # whose iterator gives its columns, or their names
        listed = ", ".join(map(repr, column_names(values)))
        raise ArgumentError(f"this takes {what}, not a table; give one of its columns: {listed}")
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        kind = type(values).__name__
        raise ArgumentError(f"this takes several {what}, not a {kind}; put a single one in a list")
    return values
