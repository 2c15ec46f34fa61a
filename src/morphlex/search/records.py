"""Documents as callers give them, and as they are stored."""

import datetime
import json
import re
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from morphlex.arguments import plain
from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.errors import ArgumentError, InputError

Id = str | int
_ID_NAMES = ("id", "_id")
_MOST_FIELDS = 100  # a larger mapping with the keys "id" and "text" is a glossary, not a record
_SHAPES = 'add takes {"id": "text"}, pairs of an id and a text, records, a table or a column'
_PLAIN, _COMPRESSED, _SHORTEST_COMPRESSED = b"\0", b"\1", 250
_MARK = re.compile(b"([\0\1])")  # JSON holds neither
# JSON has no NaN and no infinity, though Python writes them.
_from_json = json.JSONDecoder(parse_constant=lambda _: None).decode


class Record(NamedTuple):
    """One document's text, and its other fields."""

    text: str
    fields: dict[str, Any]

    @property
    def title(self) -> str:
        title = self.fields.get(field_named("title", self.fields) or "title")
        return str(title) if isinstance(title, str | int | float) else ""

    def encoded(self, id: Id) -> bytes:
        """The fields as JSON, and then a mark and the text, which is compressed if it is long."""
        try:
            fields = json.dumps(self.fields, default=_as_json) if self.fields else ""
        except (TypeError, ValueError) as error:
            raise InputError(f"the fields of document {id!r} must be JSON: {error}") from None
        text = self.text.encode(errors="surrogatepass")
        if len(text) < _SHORTEST_COMPRESSED:
            return fields.encode() + _PLAIN + text
        return fields.encode() + _COMPRESSED + zlib.compress(text, 1, wbits=-zlib.MAX_WBITS)

    @classmethod
    def decoded(cls, data: bytes) -> "Record":
        fields, mark, text = _MARK.split(data, maxsplit=1)
        if mark == _COMPRESSED:
            text = zlib.decompress(text, wbits=-zlib.MAX_WBITS)
        return cls(text.decode(errors="surrogatepass"), _fields(fields))


class Records(NamedTuple):
    """Encoded records, end to end."""

    data: Array
    ends: Ints

    def record(self, number: int) -> Record:
        return Record.decoded(self._bytes(number))

    def fields(self, number: int) -> dict[str, Any]:
        """Without decoding the text."""
        return _fields(_MARK.split(self._bytes(number), maxsplit=1)[0])

    def _bytes(self, number: int) -> bytes:
        start = self.ends[number - 1] if number else 0
        return self.data[start : self.ends[number]].tobytes()

    @classmethod
    def joined(cls, parts: Sequence["Records"], kept: Flags) -> "Records":
        """Those of all the parts that are `kept`."""
        parts = [part for part in parts if len(part.ends)]
        if len(parts) == 1 and kept.all():
            return parts[0]
        runs, sizes, first = [np.zeros(0, np.uint8)], [np.zeros(0, np.int64)], 0
        for data, ends in parts:
            is_kept, bounds = kept[first : first + len(ends)], np.append(0, ends)
            edges = np.flatnonzero(np.diff(is_kept, prepend=False, append=False))
            runs += [data[start:end] for start, end in bounds[edges].reshape(-1, 2)]
            sizes.append(np.diff(bounds)[is_kept])
            first += len(ends)
        return cls(np.concatenate(runs), np.concatenate(sizes).cumsum())


def _fields(data: bytes) -> dict[str, Any]:
    return _from_json(data.decode()) if data else {}


def field_named(name: str, fields: Iterable[Any]) -> str | None:
    """The field that has this name, in any case."""
    names = [it for it in fields if isinstance(it, str) and it.strip().lower() == name.lower()]
    return name if name in names else next(iter(names), None)


def id_field(fields: Mapping[str, Any]) -> str | None:
    return next(filter(None, (field_named(name, fields) for name in _ID_NAMES)), None)


def checked_id(id: Any) -> Id:
    value = plain(id)
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(f"an id must be a str or an int, not {id!r:.80}")
    return value


def records_of(documents: Any, taken: Iterable[Id]) -> Iterator[tuple[Id, Record]]:
    """From any of the shapes that `Index.add` takes. Bare texts are numbered after `taken`."""
    if isinstance(documents, str | bytes) or not (
        isinstance(documents, Iterable) or hasattr(documents, "to_pylist")
    ):
        raise ArgumentError(f"{_SHAPES}, not a {type(documents).__name__}")
    if isinstance(documents, Mapping) and not _is_one_record(documents):
        for id, document in documents.items():
            yield checked_id(id), _record(id, document, allows_empty=False)
        return
    numbers, seen = _numbers_after(taken), set[Id]()
    for label, row in _labelled_rows(documents, taken):
        if isinstance(row, tuple | list | np.ndarray):
            if len(row) != 2:
                raise ArgumentError(f"{_SHAPES}, not rows of {len(row)} values with no names")
            id, document = row
            yield checked_id(id), _record(id, document)
            continue
        if isinstance(row, Mapping) and (name := id_field(row)):
            label = checked_id(row[name])
        id = next(numbers) if label is None else checked_id(label)
        if id in seen:
            raise InputError(f"two documents have the id {id!r}; give each its own")
        seen.add(id)
        yield id, _record(id, row)


def _is_one_record(mapping: Mapping[Any, Any]) -> bool:
    if len(mapping) > _MOST_FIELDS or not field_named("text", mapping):
        return False
    if field_named("title", mapping) and not id_field(mapping):
        raise ArgumentError(
            "this may be one record, or texts with the ids 'text' and 'title'; "
            "put a record in a list, or give the texts as items()"
        )
    return bool(id_field(mapping))


def _numbers_after(taken: Iterable[Id]) -> Iterator[int]:
    yield from count(max((id for id in taken if isinstance(id, int)), default=-1) + 1)


def _labelled_rows(documents: Any, taken: Iterable[Id]) -> Iterable[tuple[Any, Any]]:
    """Only pandas labels its rows. Labels that merely count them must not replace documents."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(documents, pandas.DataFrame | pandas.Series):
        labels = documents.index
        rows = documents.to_dict("records") if documents.ndim == 2 else documents.tolist()
        merely_count = labels.name is None and labels.equals(pandas.RangeIndex(len(labels)))
        if not merely_count or set(taken).isdisjoint(labels):
            return zip(labels, rows, strict=True)
    elif isinstance(documents, Mapping):
        rows = [documents]
    elif hasattr(documents, "to_pylist"):  # Arrow
        rows = documents.to_pylist()
    elif hasattr(documents, "to_dicts"):  # Polars
        rows = documents.to_dicts()
    else:
        rows = documents
    return ((None, row._asdict() if _is_named_row(row) else row) for row in rows)


def _is_named_row(row: Any) -> bool:
    return isinstance(row, tuple) and bool(field_named("text", getattr(row, "_fields", ())))


def _record(id: Any, document: Any, allows_empty: bool = True) -> Record:
    fields = dict(document) if isinstance(document, Mapping) else {"text": document}
    if not (name := field_named("text", fields)):
        raise InputError(f'document {id!r} needs a field named "text", and has {list(fields)}')
    text = plain(fields.pop(name))
    if text is None and (allows_empty or isinstance(document, Mapping)):
        text = ""
    if not isinstance(text, str):
        raise InputError(f"document {id!r} needs a text that is a str, not {text!r:.80}")
    return Record(text, fields)


def _as_json(cell: Any) -> Any:
    value = plain(cell)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if value is cell:
        raise TypeError(f"convert the {type(cell).__name__} to a str, a number or a list")
    return value
