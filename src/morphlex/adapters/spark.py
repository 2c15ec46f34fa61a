"""Add the analysis to a Spark DataFrame."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from morphlex.errors import ChoiceError, InputError, require_extra
from morphlex.layers.registry import columns_of
from morphlex.pipeline import Pipeline, batcher_of, required_layers, usual_layers

if TYPE_CHECKING:
    import pyarrow
    from pyspark.sql import DataFrame


def analyze(
    frame: "DataFrame",
    nlp: Pipeline,
    column: str = "text",
    *,
    output: str = "words",
    layers: Iterable[str] = (),
) -> "DataFrame":
    """With one more column, an array of each row's words. A null text gets null.

    Args:
        frame: Any DataFrame.
        nlp: The pipeline, which each worker loads once.
        column: That of the texts.
        output: The new column's name.
        layers: Those wanted besides tags and lemmas.
    """
    require_extra("spark", "pyspark", "pyarrow")
    from pyspark.sql.pandas.types import from_arrow_schema
    from pyspark.sql.types import ArrayType, StringType, StructField, StructType

    from morphlex.formats.writers import arrow

    if column not in frame.columns:
        raise ChoiceError.among("column", column, frame.columns)
    if not isinstance(frame.schema[column].dataType, StringType):
        raise InputError(f"the column {column!r} is not of strings; cast it, or name another")
    if output.lower() in map(str.lower, frame.columns):
        raise InputError(f"the frame already has a column {output!r}; name another with output=")
    setup = batcher_of(nlp).setup
    kinds = [*usual_layers(setup), *required_layers(setup, layers)]
    words = ArrayType(from_arrow_schema(arrow.schema(columns_of(kinds))))
    names = [kind.name for kind in kinds]
    schema = StructType([*frame.schema.fields, StructField(output, words)])
    # The pipeline travels as its name, and each worker loads it once.
    return frame.mapInArrow(partial(_with_words, nlp, column, output, names), schema)


def _with_words(
    nlp: Pipeline,
    column: str,
    output: str,
    layers: list[str],
    batches: Iterable["pyarrow.RecordBatch"],
) -> Iterator["pyarrow.RecordBatch"]:
    import pyarrow

    for batch in batches:
        texts = batch.column(column)
        table = nlp.to_arrow(texts.to_pylist(), layers)
        bounds = np.searchsorted(table["document"].to_numpy(), np.arange(len(texts) + 1))
        fields = table.schema.remove(0)
        words = pyarrow.StructArray.from_arrays(
            [it.combine_chunks() for it in table.columns[1:]], fields=fields
        )
        lists = pyarrow.ListArray.from_arrays(bounds.astype(np.int32), words, mask=texts.is_null())
        yield batch.append_column(output, lists)
