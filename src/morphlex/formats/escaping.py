"""Keep users' text as text in each format. Whole columns are escaped at once, for speed."""

import math
import re
from collections.abc import Callable
from json import JSONEncoder
from json.encoder import encode_basestring
from typing import Any

_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_IN_JSON = re.compile(r'["\\\x00-\x1f]')
_IN_XML = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')
_ENTITIES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
    "\t": "&#9;",
    "\n": "&#10;",
    "\r": "&#13;",
}
# A spreadsheet would run these. A sign alone, or before a plain number, is harmless.
_FORMULA = re.compile(r"\s*+(?![+-][0-9.]*\Z)[=+@-].|[\t\r]", re.DOTALL)
_QUOTED = re.compile('[",;\t\r\n]')
_IN_CSV = re.compile(r'[",;\t\r\n\x00=+@-]')


_encode_json = JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode


def to_json(data: Any) -> str:
    """NaN and the infinities, which Python reads but JSON lacks, become null."""
    try:
        return _encode_json(data)
    except ValueError:
        return _encode_json(_finite(data))


def _finite(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _finite(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_finite, data))
    return None if isinstance(data, float) and not math.isfinite(data) else data


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def line(text: str) -> str:
    return printable(text).strip()


def json(column: list[str]) -> list[str]:
    """Without the quotes around each string."""
    return _escaped(column, _IN_JSON, lambda cell: encode_basestring(cell)[1:-1])


def xml(column: list[str]) -> list[str]:
    """For content or attributes. The characters that XML forbids become U+FFFD."""
    return _escaped(
        column, _IN_XML, lambda cell: _IN_XML.sub(lambda it: _ENTITIES.get(it[0], "\ufffd"), cell)
    )


def csv(column: list[str]) -> list[str]:
    return _escaped(column, _IN_CSV, _csv_cell)


def _csv_cell(text: str) -> str:
    text = text.replace("\0", "\ufffd")
    if _FORMULA.match(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if _QUOTED.search(text) else text


def one_line(column: list[str]) -> list[str]:
    """Each run of white space in a word as one space: Persian می روم may span two lines."""
    return _escaped(column, _UNPRINTABLE, lambda cell: _UNPRINTABLE.sub(" ", cell).strip() or "_")


def _escaped(
    column: list[str], trouble: re.Pattern[str], escape: Callable[[str], str]
) -> list[str]:
    """The column with `escape` applied to the few cells in which `trouble` is found."""
    changed = {cell: escape(cell) for cell in filter(trouble.search, set(column))}
    return list(map(changed.get, column, column)) if changed else column
