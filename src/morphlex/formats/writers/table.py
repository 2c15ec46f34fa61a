"""An aligned table, for a terminal."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import Any

from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.cells import as_text, field_names, spelt
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Ints, once_each
from morphlex.formats import escaping
from morphlex.formats.escaping import one_line
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers.base import Writer

_WIDEST_COLUMN = 80
_NOTES = ("probabilities", "explanation")  # which go below their word
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


class Table(Writer):
    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        from rich.cells import cell_len

        columns = {"WORD": batch.column("text"), "LEMMA": batch.column("lemma")}
        columns |= {name.upper(): batch.by_tag(attrgetter(name)) for name in Tag._fields[:2]}
        for name in (each for each in self._extras if each not in _NOTES):
            texts = once_each(partial(as_text, name), batch.column(name))
            columns |= {field.upper(): [it[field] for it in texts] for field in field_names(name)}
        columns["FEATURES"] = batch.column("feats")
        columns = {title: one_line(column) for title, column in columns.items()}
        # A left-to-right mark after Persian keeps a terminal from swapping the columns.
        marked = {
            cell: cell + "\u200e" * bool(_RIGHT_TO_LEFT.search(cell))
            for cell in set(columns).union(*columns.values())
        }
        sizes = {cell: cell_len(cell) for cell in marked}
        notes = self._tags(batch, lambda tag: "", _in_notes)
        tables = []
        for first, last in pairwise(batch.bounds(SENTENCE)):
            padded = []
            for title, column in columns.items():
                cells = [title, *column[first:last]]
                width = min(max(map(sizes.__getitem__, cells)), _WIDEST_COLUMN)
                padded.append([marked[cell] + " " * (width - sizes[cell]) for cell in cells])
            rows = zip(zip(*padded, strict=True), ["", *notes[first:last]], strict=True)
            tables.append(
                "".join(f"{'  '.join(row).rstrip()}\n{note}" for row, note in rows) + "\n"
            )
        return tables

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        fields = (f"  {name}={spelt(value)}" for name, value in document.fields.items())
        yield f"# {escaping.line(document.name + ''.join(fields))}\n".encode()
        yield from sentences


def _in_notes(name: str, value: Any) -> str:
    if name not in _NOTES:
        return ""
    text = value if name == "explanation" else f"{name}: {spelt(value)}"
    return "".join(f"    {escaping.line(line)}\n" for line in text.split("\n") if line)
