"""A batch's columns as an Arrow table with a row for each word."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np
import pyarrow as pa

from morphlex.documents.batch import Batch, Layout
from morphlex.documents.columns import COLUMNS, Column, ListColumn, TagColumn
from morphlex.documents.word_types import Ints
from morphlex.formats.writers.cells import as_data

_BEFORE_THE_LAYERS = ("text", "start", "end", "norm")


def schema(columns: Sequence[Column[Any]]) -> pa.Schema:
    every = [*map(COLUMNS.__getitem__, _BEFORE_THE_LAYERS), *columns]
    return pa.schema([("sentence", pa.int64()), *((it.name, _type_of_column(it)) for it in every)])


def table(
    batch: Batch, firsts: Ints, origins: Ints, columns: Sequence[Column[Any]]
) -> pa.RecordBatch:
    """A document's words start at `firsts`, and its text at `origins`. Sentences count from 0."""
    sizes, sentences = np.diff(firsts), np.cumsum(batch.opens_sentence)
    words = batch.words.shifted(-origins.repeat(sizes))
    arrays = [
        sentences - sentences[firsts[:-1].repeat(sizes)],
        _array(batch, COLUMNS["text"]),
        words.start,
        words.end,
        _array(batch, COLUMNS["norm"]),
        *(_array(batch, column) for column in columns),
    ]
    return pa.record_batch(arrays, schema=schema(columns))


def table_of_texts(
    batches: Iterable[tuple[Batch, Layout]], columns: Sequence[Column[Any]]
) -> pa.Table:
    """With a first column that numbers the texts from 0."""
    document, tables, done = pa.field("document", pa.int64()), [], 0
    for batch, layout in batches:
        origins = layout.starts[:-1]
        numbers = layout.for_words(done + np.arange(len(origins)))
        tables.append(
            table(batch, layout.firsts, origins, columns).add_column(0, document, numbers)
        )
        done += len(origins)
    return pa.Table.from_batches(tables, schema(columns).insert(0, document))


def _array(batch: Batch, column: Column[Any]) -> pa.Array:
    kind = _type_of_column(column)
    if isinstance(column, TagColumn):
        ids, tags = column.tagging(batch)
        return pa.array([getattr(tag, column.name) for tag in tags], kind).take(ids)
    values = batch.column(column.name)
    if column.as_data:  # once for each object, since words share them
        ids = np.fromiter(map(id, values), np.int64, len(values))
        _, places, rows = np.unique(ids, return_index=True, return_inverse=True)
        return pa.array([as_data(column, values[place]) for place in places], kind).take(rows)
    try:
        return pa.array(values, kind)
    except UnicodeEncodeError:  # half of a surrogate pair, which UTF-8 can't hold
        return pa.array([each.encode(errors="replace") for each in values], kind)


def _type_of_column(column: Column[Any]) -> pa.DataType:
    kind = _type_of(column.type)
    return pa.list_(kind) if isinstance(column, ListColumn) else kind


def _type_of(hint: Any) -> pa.DataType:
    """A record is a NamedTuple, or a mapping from names to types."""
    if hint is str:
        return pa.string()
    if get_origin(hint) is list:
        return pa.list_(*map(_type_of, get_args(hint)))
    if get_origin(hint) is dict:
        return pa.map_(*map(_type_of, get_args(hint)))
    if isinstance(hint, Mapping):
        return pa.struct({name: _type_of(each) for name, each in hint.items()})
    if issubclass(hint, tuple):
        return _type_of(get_type_hints(hint))
    return pa.from_numpy_dtype(hint)
