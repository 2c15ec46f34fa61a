"""Write Parquet as the documents come: a row for each word."""

from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from morphlex.documents.word_types import Flags, Ints
from morphlex.errors import require_extra
from morphlex.formats.escaping import to_json
from morphlex.formats.writers.base import Owner, Plan, Sheet, Writer

_ROWS_A_GROUP = 250_000


class Rows(NamedTuple):
    parts: Ints  # each word's, in the task
    opens_sentence: Flags
    table: Any  # Arrow's


class Parquet(Writer[Rows]):
    """A record's other fields are one column of JSON, since a later record may bring new ones."""

    suffixes, media_type, is_text = ("pq",), "application/vnd.apache.parquet", False

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        require_extra("arrow", "pyarrow")

    def encode(self, sheets: Sequence[Sheet]) -> Rows:
        import pyarrow as pa

        from morphlex.formats.writers import arrow

        tables = []
        for sheet in sheets:
            table = arrow.table(sheet.batch, sheet.firsts, sheet.origins, self._plan.columns)
            if self._plan.names_languages:
                table = table.append_column("lang", pa.repeat(sheet.language, len(table)))
            tables.append(table.drop_columns("sentence"))
        parts = np.concatenate([sheet.for_words(sheet.parts) for sheet in sheets])
        opens = np.concatenate([sheet.batch.opens_sentence for sheet in sheets])
        order, whole = np.argsort(parts, kind="stable"), pa.Table.from_batches(tables)
        return Rows(parts[order], opens[order], whole.take(order) if len(sheets) > 1 else whole)

    def write(self, tasks: Iterable[tuple[list[Owner], Rows]], file: BinaryIO) -> None:
        import pyarrow as pa
        import pyarrow.parquet

        from morphlex.formats.writers import arrow

        text = pa.string()
        schema = pa.schema(
            [("document", text), ("fields", text), *arrow.schema(self._plan.columns)]
        )
        if self._plan.names_languages:
            schema = schema.append(pa.field("lang", text))
        waiting: list[pa.Table] = []
        sentences = 0
        with pyarrow.parquet.ParquetWriter(file, schema) as writer:
            for owners, (parts, opens, table) in tasks:
                documents = [owner.document for owner in owners]
                names = pa.array([it.name for it in documents], text)
                fields = pa.array(
                    [to_json(it.fields) if it.fields else None for it in documents], text
                )
                arrays = [names.take(parts), fields.take(parts), sentences + opens.cumsum()]
                waiting.append(pa.table([*arrays, *table.columns], schema=schema))
                sentences += opens.sum()
                if sum(map(len, waiting)) >= _ROWS_A_GROUP:
                    writer.write_table(pa.concat_tables(waiting))
                    waiting = []
            writer.write_table(pa.concat_tables([schema.empty_table(), *waiting]))
