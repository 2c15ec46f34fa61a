"""The formats that have a line for each sentence."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.columns import Column, SpanColumn
from morphlex.documents.word_types import once_each
from morphlex.errors import InputError
from morphlex.formats import escaping, latin
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers.base import Plan, Sheet, TextWriter


class Lines(TextWriter):
    """Documents have a blank line between them."""

    def sentences(self, sheet: Sheet) -> list[str]:
        cells, bounds = self._cells(sheet.batch), pairwise(sheet.batch.bounds(SENTENCE))
        return [" ".join(filter(None, cells[first:last])) + "\n" for first, last in bounds]

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        if next(self._numbers) > 1 and isinstance(document.content, str | Iterator):
            yield b"\n"
        yield from sentences

    @abstractmethod
    def _cells(self, batch: Batch) -> list[str]: ...


class _Words(Lines):
    """There is room for one column that stands for the words, and one of spans."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._spans = next((it for it in self._extras if isinstance(it, SpanColumn)), None)
        self._forms = next((it for it in self._extras if it.in_line), None)
        if others := [it.name for it in self._extras if it not in (self._spans, self._forms)]:
            raise InputError(f"this format has no place for the {others[0]}; use another format")

    def _cells(self, batch: Batch) -> list[str]:
        forms = batch.column("text")
        if self._forms and self._forms.in_line:
            forms = once_each(self._forms.in_line, batch.column(self._forms.name))
        cells = self._words(batch, [form.replace(" ", "_") for form in escaping.one_line(forms)])
        return self._spans.spans(batch).bracketed(cells) if self._spans else cells

    def _words(self, batch: Batch, forms: list[str]) -> list[str]:
        return forms


class Brackets(_Words):
    """[NP The quick brown fox] [VP jumped]: chunks, unless other spans are asked for."""

    @classmethod
    def more_layers(cls, columns: Sequence[Column[Any]]) -> list[str]:
        return [] if any(column.unit == "span" for column in columns) else ["chunks"]


class Tagged(_Words):
    """word/TAG, with the UPOS where the model has one."""

    def _words(self, batch: Batch, forms: list[str]) -> list[str]:
        tags = self._tags(batch, lambda tag: f"/{tag.upos or tag.xpos}".rstrip("/"))
        return list(map(str.__add__, forms, tags))


class Latin(TextWriter):
    def sentences(self, sheet: Sheet) -> list[str]:
        text, starts, ends = (
            sheet.batch.text,
            sheet.batch.column("start"),
            sheet.batch.column("end"),
        )
        return [
            latin.to_latin(escaping.line(text[starts[first] : ends[last - 1]])) + "\n"
            for first, last in pairwise(sheet.batch.bounds(SENTENCE))
        ]
