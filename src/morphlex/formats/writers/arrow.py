"""A batch's columns as an Arrow table with a row for each word."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa

from morphlex.documents.batch import Batch
from morphlex.documents.cells import as_data, columns_of
from morphlex.documents.morphemes import Morpheme
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Ints

_TEXT = pa.string()
_MORPHEME = pa.struct([(it, pa.bool_() if it == "free" else _TEXT) for it in Morpheme._fields])
_SOUND = {"ipa": _TEXT, "syllables": pa.list_(_TEXT), "stress": pa.int32(), "spoken": _TEXT}
_TYPES = {
    **dict.fromkeys(["sentence", "start", "end"], pa.int64()),
    "morphemes": pa.list_(_MORPHEME),
    "ezafe": pa.bool_(),
    "pronunciation": pa.struct(_SOUND),
    "confidence": pa.float64(),
    "probabilities": pa.map_(_TEXT, pa.float64()),
}


def schema(layers: Iterable[str]) -> pa.Schema:
    layers = list(layers)
    usual = ["lemma"] * ("lemmas" in layers) + [*Tag._fields] * bool(layers)
    names = ["sentence", "text", "start", "end", "norm", *usual, *columns_of(layers)]
    return pa.schema([(name, _TYPES.get(name, _TEXT)) for name in names])


def table(batch: Batch, firsts: Ints, origins: Ints, layers: Iterable[str]) -> pa.RecordBatch:
    """A document's words start at `firsts`, and its text at `origins`. Sentences count from 0."""
    sizes, sentences = np.diff(firsts, append=len(batch)), np.cumsum(batch.opens_sentence)
    shifts = np.repeat(origins, sizes)
    known: dict[str, Any] = {
        "sentence": sentences - sentences[np.repeat(firsts, sizes)],
        "start": batch.words.start - shifts,
        "end": batch.words.end - shifts,
    }

    def column(field: pa.Field) -> Any:
        if field.name in Tag._fields:
            ids, tags = batch.layer("features")
            return pa.array([getattr(tag, field.name) for tag in tags], _TEXT).take(ids)
        if field.name in known:
            return known[field.name]
        values = batch.column(field.name)
        if field.name in ("morphemes", "pronunciation", "sense"):
            ids = np.fromiter(map(id, values), np.uint64, len(values))
            _, places, rows = np.unique(ids, return_index=True, return_inverse=True)
            return pa.array([as_data(field.name, values[n]) for n in places], field.type).take(rows)
        try:
            return pa.array(values, field.type)
        except UnicodeEncodeError:  # half of a surrogate pair, which UTF-8 can't hold
            return pa.array([each.encode(errors="replace") for each in values], field.type)

    fields = schema(layers)
    return pa.record_batch(list(map(column, fields)), schema=fields)
