"""An aligned table, for a terminal."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from operator import attrgetter
from typing import Any

from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.columns import Column
from morphlex.documents.word_types import once_each
from morphlex.formats import escaping
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers.base import Sheet, TextWriter
from morphlex.formats.writers.cells import as_text, cells_of

_WIDEST_COLUMN = 80
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


class Table(TextWriter):
    def sentences(self, sheet: Sheet) -> list[str]:
        """Each starts with a line for `document` alone: what to add to the heading."""
        from rich.cells import cell_len

        batch = sheet.batch
        columns = {title: escaping.one_line(cells) for title, cells in self._columns(batch)}
        # A left-to-right mark after Persian keeps a terminal from swapping the columns.
        marked = {
            cell: f"{cell}\u200e" if _RIGHT_TO_LEFT.search(cell) else cell
            for cell in set(columns).union(*columns.values())
        }
        sizes = {cell: cell_len(cell) for cell in marked}
        notes = self._with_extras([""] * len(batch), batch, _as_notes)
        language = f"  lang={sheet.language}" if self._plan.names_languages else ""
        tables = []
        for first, last in pairwise(batch.bounds(SENTENCE)):
            padded = []
            for title, column in columns.items():
                cells = [title, *column[first:last]]
                width = min(max(map(sizes.__getitem__, cells)), _WIDEST_COLUMN)
                padded.append([marked[cell] + " " * (width - sizes[cell]) for cell in cells])
            rows = zip(zip(*padded, strict=True), ["", *notes[first:last]], strict=True)
            lines = "".join(f"{'  '.join(row).rstrip()}\n{note}" for row, note in rows)
            tables.append(f"{language}\n{lines}\n")
        return tables

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        """The heading comes again wherever the language changes."""
        fields = (f"  {name}={as_text(value)}" for name, value in document.fields.items())
        heading = f"# {escaping.line(document.name + ''.join(fields))}".encode()
        previous = None
        for sentence in sentences:
            language, _, table = sentence.partition(b"\n")
            yield table if language == previous else b"%s%s\n%s" % (heading, language, table)
            previous = language
        if previous is None:
            yield heading + b"\n"

    def _columns(self, batch: Batch) -> Iterator[tuple[str, list[str]]]:
        yield "WORD", batch.column("text")
        yield "LEMMA", self._lemmas(batch)
        yield "UPOS", self._tags(batch, attrgetter("upos"))
        yield "XPOS", self._tags(batch, attrgetter("xpos"))
        for column in (each for each in self._extras if not each.note):
            for name, write in cells_of(column).items():
                yield name.upper(), once_each(write, batch.column(column.name))
        yield "FEATURES", self._tags(batch, attrgetter("feats"))


def _as_notes(column: Column[Any]) -> Callable[[Any], str]:
    def write(value: Any) -> str:
        text = column.note(value) if column.note and value is not None else ""
        return "".join(f"    {escaping.line(line)}\n" for line in text.split("\n") if line)

    return write
