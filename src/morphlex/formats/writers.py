"""The output formats.

A writer works in two steps. `sentences` spells a batch, perhaps in another process, and leaves
a `LABEL` wherever the sentence's place in the output belongs. `document` fills those in.
"""

import json
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import Any, ClassVar

from morphlex.documents import conllu_writer
from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.conllu_writer import LABEL, one_line
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Ints
from morphlex.errors import InputError
from morphlex.formats import escaping
from morphlex.formats.readers import Document

_LABEL = LABEL.encode()
_WIDEST_COLUMN = 80
_EXTRAS = ("confidence", "probabilities", "explanation")
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Writer(ABC):
    opening: ClassVar[bytes] = b""
    closing: ClassVar[bytes] = b""

    def __init__(self, layers: Sequence[str]) -> None:
        self._numbers = count(1)
        self._extras = [name for name in _EXTRAS if name in layers]

    @abstractmethod
    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        """`origins` has, for each word, where its document starts in the batch's text."""

    @abstractmethod
    def document(self, document: Document, sentences: Iterable[bytes]) -> Iterator[bytes]: ...

    def _tags(
        self, batch: Batch, spell: Callable[[Tag], str], spell_extra: Callable[[str, Any], str]
    ) -> list[str]:
        """Each word's tag, followed by its value in each extra column."""
        cells = batch.by_tag(spell)
        for name in self._extras:
            pairs = zip(cells, batch.column(name), strict=True)
            cells = [cell + spell_extra(name, value) for cell, value in pairs]
        return cells

    def _numbered(self, sentences: Iterable[bytes], before: bytes = b"") -> Iterator[bytes]:
        for sentence, number in zip(sentences, self._numbers, strict=False):
            yield sentence.replace(_LABEL, b"%s%d" % (before, number))


class Conllu(Writer):
    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        if not self._extras:
            return conllu_writer.sentences(batch)
        return conllu_writer.sentences(batch, self._tags(batch, lambda tag: "", _in_misc))

    def document(self, document: Document, sentences: Iterable[bytes]) -> Iterator[bytes]:
        comments = ""
        if isinstance(document.content, str | Iterator):  # not just one sentence
            comments = f"# newdoc id = {escaping.line(document.name)}\n"
        for name, value in document.fields.items():
            comments += f"# meta::{escaping.line(name)} = {escaping.line(_spelt(value))}\n"
        heading = unicodedata.normalize("NFC", comments).encode()
        for sentence in self._numbered(sentences):
            yield heading + sentence
            heading = b""


class JsonLines(Writer):
    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        tags = self._tags(
            batch,
            lambda tag: _to_json(tag._asdict())[1:-1],
            lambda name, value: f',"{name}":{_to_json(value)}',
        )
        words = [
            f'{{"text":"{text}","start":{start},"end":{end},'
            f'"norm":"{norm}","lemma":"{lemma}",{tag}}}'
            for text, norm, lemma, start, end, tag in _words(batch, origins, escaping.json, tags)
        ]
        return [
            f'{{"text":{_to_json(text)},"start":{start},"end":{end},'
            f'"words":[{",".join(words[span])}]}}'
            for span, text, start, end in _spans(batch, origins)
        ]

    def document(self, document: Document, sentences: Iterable[bytes]) -> Iterator[bytes]:
        fields = dict(document.fields)
        if isinstance(document.content, str):
            fields[document.text_field] = document.content
        record = {"document": document.name, **_apart_from(["document", "sentences"], fields)}
        yield f'{_to_json(record)[:-1]},"sentences":['.encode()
        for index, sentence in enumerate(sentences):
            yield b"," + sentence if index else sentence
        yield b"]}\n"


class Xml(Writer):
    opening, closing = b'<?xml version="1.0" encoding="UTF-8"?>\n<corpus>\n', b"</corpus>\n"

    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        tags = self._tags(
            batch,
            lambda tag: 'upos="{}" xpos="{}" feats="{}"'.format(*escaping.xml(list(tag))),
            lambda name, value: f' {name}="{escaping.xml([_cell(value)])[0]}"',
        )
        words = [
            f'      <word start="{start}" end="{end}" norm="{norm}" lemma="{lemma}" '
            f"{tag}>{text}</word>\n"
            for text, norm, lemma, start, end, tag in _words(batch, origins, escaping.xml, tags)
        ]
        return [
            f'    <sentence id="{LABEL}" start="{start}" end="{end}">\n'
            f"{''.join(words[span])}    </sentence>\n"
            for span, _, start, end in _spans(batch, origins)
        ]

    def document(self, document: Document, sentences: Iterable[bytes]) -> Iterator[bytes]:
        yield '  <document id="{}">\n'.format(*escaping.xml([document.name])).encode()
        for name, value in document.fields.items():
            yield '    <field name="{}">{}</field>\n'.format(
                *escaping.xml([name, _spelt(value)])
            ).encode()
        yield from self._numbered(sentences)
        yield b"  </document>\n"


class Csv(Writer):
    """The first record's fields get a column each, and other records' fields share one."""

    _OWN = ("document", "sentence", "text", "start", "end", "norm", "lemma", *Tag._fields)
    _OTHERS = "other_fields"

    def __init__(self, layers: Sequence[str]) -> None:
        super().__init__(layers)
        self._own = [*self._OWN, *self._extras]
        self._carried: list[str] | None = None

    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        tags = self._tags(
            batch,
            lambda tag: ",".join(escaping.csv(list(tag))),
            lambda name, value: f",{escaping.csv([_cell(value)])[0]}",
        )
        rows = [
            f"{LABEL},{text},{start},{end},{norm},{lemma},{tag}\n"
            for text, norm, lemma, start, end, tag in _words(batch, origins, escaping.csv, tags)
        ]
        return ["".join(rows[first:last]) for first, last in pairwise(batch.bounds(SENTENCE))]

    def document(self, document: Document, sentences: Iterable[bytes]) -> Iterator[bytes]:
        fields = _apart_from([*self._own, self._OTHERS], document.fields)
        if self._carried is None:
            self._carried = list(fields)
            header = [self._own[0], *fields, self._OTHERS, *self._own[1:]]
            yield f"{','.join(escaping.csv(header))}\n".encode()
        cells = [document.name, *(_spelt(fields.pop(name, "")) for name in self._carried)]
        before = f"{','.join(escaping.csv([*cells, _to_json(fields) if fields else '']))},".encode()
        is_empty = True
        for sentence in self._numbered(sentences, before):
            is_empty = False
            yield sentence
        if is_empty and document.fields:  # a record with no words keeps its fields
            yield before + b"," * (len(self._own) - 2) + b"\n"


class Tagged(Writer):
    """word/TAG, with the UPOS where the model has one."""

    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        if self._extras:
            raise InputError(f"word/TAG has no place for the {self._extras[0]}; use another format")
        tags = batch.by_tag(lambda tag: f"/{tag.upos or tag.xpos}".rstrip("/"))
        forms = one_line(batch.column("text"))
        words = [form.replace(" ", "_") + tag for form, tag in zip(forms, tags, strict=True)]
        return [
            " ".join(words[first:last]) + "\n" for first, last in pairwise(batch.bounds(SENTENCE))
        ]

    def document(self, document: Document, sentences: Iterable[bytes]) -> Iterator[bytes]:
        if next(self._numbers) > 1 and isinstance(document.content, str | Iterator):
            yield b"\n"
        yield from sentences


class Table(Writer):
    _HEADER = ("WORD", "LEMMA", "UPOS", "XPOS", "FEATURES")
    _RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        from rich.cells import cell_len

        columns = [one_line(batch.column(name)) for name in ("text", "lemma", *Tag._fields)]
        # A left-to-right mark after Persian keeps a terminal from swapping the columns.
        spelt = {
            cell: cell + "\u200e" * bool(self._RIGHT_TO_LEFT.search(cell))
            for cell in set().union(self._HEADER, *columns)
        }
        sizes = {cell: cell_len(cell) for cell in spelt}
        notes = self._tags(batch, lambda tag: "", _in_notes)
        tables = []
        for first, last in pairwise(batch.bounds(SENTENCE)):
            padded = []
            for title, column in zip(self._HEADER, columns, strict=True):
                cells = [title, *column[first:last]]
                width = min(max(map(sizes.__getitem__, cells)), _WIDEST_COLUMN)
                padded.append([spelt[cell] + " " * (width - sizes[cell]) for cell in cells])
            rows = zip(zip(*padded, strict=True), ["", *notes[first:last]], strict=True)
            tables.append(
                "".join(f"{'  '.join(row).rstrip()}\n{note}" for row, note in rows) + "\n"
            )
        return tables

    def document(self, document: Document, sentences: Iterable[bytes]) -> Iterator[bytes]:
        fields = (f"  {name}={_spelt(value)}" for name, value in document.fields.items())
        yield f"# {escaping.line(document.name + ''.join(fields))}\n".encode()
        yield from sentences


def _words(
    batch: Batch, origins: Ints, escape: Callable[[list[str]], list[str]], tags: list[str]
) -> Iterator[tuple[str, str, str, int, int, str]]:
    """Each word's text, norm and lemma, escaped, then its start, end and tag."""
    text, norm, lemma = (escape(batch.column(name)) for name in ("text", "norm", "lemma"))
    start, end = ((column - origins).tolist() for column in (batch.words.start, batch.words.end))
    return zip(text, norm, lemma, start, end, tags, strict=True)


def _spans(batch: Batch, origins: Ints) -> Iterator[tuple[slice, str, int, int]]:
    """Each sentence's words, text, start and end."""
    for first, last in pairwise(batch.bounds(SENTENCE)):
        start, end, origin = (
            batch.words.start.item(first),
            batch.words.end.item(last - 1),
            origins.item(first),
        )
        yield slice(first, last), batch.text[start:end], start - origin, end - origin


def _apart_from(taken: list[str], fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields, with `input_` before each name that the format uses itself."""
    renamed = {}
    for name, value in fields.items():
        new_name = name
        while new_name in taken or (new_name != name and new_name in fields):
            new_name = f"input_{new_name}"
        renamed[new_name] = value
    return renamed


def _cell(value: Any) -> str:
    return "" if value is None else _spelt(value)


def _in_misc(name: str, value: Any) -> str:
    text = "; ".join(map(escaping.line, _cell(value).split("\n"))).replace("|", "\\p")
    return f"{name.capitalize()}={text}|" * bool(text)


def _in_notes(name: str, value: Any) -> str:
    text = _cell(value) if name == "explanation" or value is None else f"{name}: {_cell(value)}"
    return "".join(f"    {escaping.line(line)}\n" for line in text.split("\n") if line)


def _spelt(value: Any) -> str:
    return value if isinstance(value, str) else _to_json(value)


WRITERS: dict[str, type[Writer]] = {
    "table": Table,
    "conllu": Conllu,
    "jsonl": JsonLines,
    "xml": Xml,
    "tagged": Tagged,
    "csv": Csv,
}
