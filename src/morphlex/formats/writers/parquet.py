"""Write Parquet as the documents come: a row for each word."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from morphlex import streaming
from morphlex.documents.cells import to_json
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers import arrow
from morphlex.pipeline import Pipeline

_ROWS_A_GROUP = 250_000


def write(
    documents: Iterable[tuple[InputDocument, Pipeline]],
    layers: Sequence[str],
    jobs: int,
    file: BinaryIO,
) -> None:
    """A record's other fields are one column of JSON, since a later record may bring new ones."""
    schema = pa.schema([("document", pa.string()), ("fields", pa.string()), *arrow.schema(layers)])
    waiting: list[pa.Table] = []
    sentences = 0
    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        for parts, (owners, opens, table) in streaming.in_tasks(
            documents, partial(_table, layers), jobs
        ):
            names = pa.array([part.document.name for part in parts], pa.string())
            fields = [to_json(it) if (it := part.document.fields) else None for part in parts]
            numbers, sentences = np.cumsum(opens) + sentences, sentences + opens.sum()
            columns = [names.take(owners), pa.array(fields, pa.string()).take(owners), numbers]
            waiting.append(pa.table([*columns, *table.columns[1:]], schema=schema))
            if sum(map(len, waiting)) >= _ROWS_A_GROUP:
                writer.write_table(pa.concat_tables(waiting))
                waiting = []
        writer.write_table(pa.concat_tables([schema.empty_table(), *waiting]))


def _table(layers: Sequence[str], task: streaming.Task) -> tuple[np.ndarray, np.ndarray, pa.Table]:
    """Each word's part, whether it opens a sentence, and its row."""
    tables, owners, opens = [], [], []
    for indices, batch, firsts, origins in streaming.batches(task):
        tables.append(arrow.table(batch, firsts[:-1], origins, layers))
        owners.append(np.repeat(indices, np.diff(firsts)))
        opens.append(batch.opens_sentence)
    order = np.argsort(np.concatenate(owners), kind="stable")
    table = pa.Table.from_batches(tables)
    return (
        np.concatenate(owners)[order],
        np.concatenate(opens)[order],
        table.take(order) if len(tables) > 1 else table,
    )
