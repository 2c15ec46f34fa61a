"""JSON, XML and CSV, which have every layer of each word, and the documents' other fields."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar

from morphlex.documents.batch import SENTENCE
from morphlex.documents.columns import Column
from morphlex.formats import escaping
from morphlex.formats.escaping import to_json
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers.base import NUMBER, USUAL_COLUMNS, Plan, Sheet, TextWriter
from morphlex.formats.writers.cells import as_data, as_text, cells_of


class _Records(TextWriter):
    def _words(
        self, sheet: Sheet, escape: Callable[[list[str]], list[str]], tags: list[str]
    ) -> Iterator[tuple[str, str, str, int, int, str]]:
        """Each word's text, norm and lemma, escaped, then its start, end and tag."""
        batch = sheet.batch
        words = batch.words.shifted(-sheet.for_words(sheet.origins))
        texts = map(escape, (batch.column("text"), batch.column("norm"), self._lemmas(batch)))
        return zip(*texts, words.start.tolist(), words.end.tolist(), tags, strict=True)


class JsonLines(_Records):
    suffixes: ClassVar[Sequence[str]] = ("ndjson",)
    media_type = "application/json"
    _AFTER_A_DOCUMENT = b"\n"

    def sentences(self, sheet: Sheet) -> list[str]:
        tags = self._tags(sheet.batch, lambda tag: to_json(tag._asdict()).strip("{}"))
        tags = self._with_extras(tags, sheet.batch, _as_member)
        words = [
            f'{{"text":"{text}","start":{start},"end":{end},'
            f'"norm":"{norm}","lemma":"{lemma}",{tag}}}'
            for text, norm, lemma, start, end, tag in self._words(sheet, escaping.json, tags)
        ]
        language = f'"lang":"{sheet.language}",' if self._plan.names_languages else ""
        return [
            f'{{"text":{to_json(text)},"start":{start},"end":{end},{language}'
            f'"words":[{",".join(words[span])}]}}'
            for span, text, start, end in _sentences(sheet)
        ]

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        fields = dict(document.fields)
        if isinstance(document.content, str):
            fields[document.text_field] = document.content
        record = {"document": document.name, **_apart_from(["document", "sentences"], fields)}
        yield f'{to_json(record).removesuffix("}")},"sentences":['.encode()
        for index, sentence in enumerate(sentences):
            yield b"," + sentence if index else sentence
        yield b"]}" + self._AFTER_A_DOCUMENT


class Json(JsonLines):
    """The same documents, in one array."""

    suffixes = ()
    opening, closing = b"[", b"\n]\n"
    _AFTER_A_DOCUMENT = b""

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        yield b"\n" if next(self._numbers) == 1 else b",\n"
        yield from super().document(document, sentences)


class Xml(_Records):
    media_type = "application/xml"
    opening, closing = b'<?xml version="1.0" encoding="UTF-8"?>\n<corpus>\n', b"</corpus>\n"

    def sentences(self, sheet: Sheet) -> list[str]:
        tags = self._tags(sheet.batch, lambda tag: _attributes(tag._asdict()))
        tags = self._with_extras(tags, sheet.batch, _as_attributes)
        words = [
            f'      <word start="{start}" end="{end}" norm="{norm}" lemma="{lemma}"'
            f"{tag}>{text}</word>\n"
            for text, norm, lemma, start, end, tag in self._words(sheet, escaping.xml, tags)
        ]
        language = f' lang="{sheet.language}"' if self._plan.names_languages else ""
        return [
            f'    <sentence id="{NUMBER}" start="{start}" end="{end}"{language}>\n'
            f"{''.join(words[span])}    </sentence>\n"
            for span, _, start, end in _sentences(sheet)
        ]

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        yield f"  <document{_attributes({'id': document.name})}>\n".encode()
        for name, value in document.fields.items():
            [text] = escaping.xml([as_text(value)])
            yield f"    <field{_attributes({'name': name})}>{text}</field>\n".encode()
        yield from self._numbered(sentences)
        yield b"  </document>\n"


class Csv(_Records):
    """The first record's fields get a column each, and other records' fields share one."""

    media_type = "text/csv"
    _SEPARATOR = ","
    _DOCUMENT, _OTHERS = "document", "other_fields"

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._of_words = ["sentence", "text", "start", "end", "norm", *USUAL_COLUMNS]
        self._of_words += [name for column in self._extras for name in cells_of(column)]
        if plan.names_languages:
            self._of_words.append("lang")
        self._carried: list[str] | None = None

    def sentences(self, sheet: Sheet) -> list[str]:
        batch, gap = sheet.batch, self._SEPARATOR
        tags = self._with_extras(self._tags(batch, self._row), batch, self._as_cells)
        after = f"{gap}{sheet.language}\n" if self._plan.names_languages else "\n"
        rows = [
            f"{NUMBER}{gap}{text}{gap}{start}{gap}{end}{gap}{norm}{gap}{lemma}{gap}{tag}{after}"
            for text, norm, lemma, start, end, tag in self._words(sheet, escaping.csv, tags)
        ]
        return ["".join(rows[first:last]) for first, last in pairwise(batch.bounds(SENTENCE))]

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        fields = _apart_from([self._DOCUMENT, self._OTHERS, *self._of_words], document.fields)
        if self._carried is None:
            self._carried = list(fields)
            header = [self._DOCUMENT, *fields, self._OTHERS, *self._of_words]
            yield f"{self._row(header)}\n".encode()
        cells = [document.name, *(as_text(fields.pop(name, "")) for name in self._carried)]
        cells.append(to_json(fields) if fields else "")
        is_empty = True
        for sentence in self._numbered(sentences, self._row([*cells, ""]).encode()):
            is_empty = False
            yield sentence
        if is_empty and document.fields:  # a record with no words keeps its fields
            yield f"{self._row(cells + [''] * len(self._of_words))}\n".encode()

    def _row(self, cells: Iterable[str]) -> str:
        return self._SEPARATOR.join(escaping.csv(list(cells)))

    def _as_cells(self, column: Column[Any]) -> Callable[[Any], str]:
        writers = cells_of(column).values()
        return lambda value: self._SEPARATOR + self._row(write(value) for write in writers)


class Tsv(Csv):
    media_type = "text/tab-separated-values"
    _SEPARATOR = "\t"


def _sentences(sheet: Sheet) -> Iterator[tuple[slice, str, int, int]]:
    """Each sentence's words and text, and its start and end in its document."""
    batch, origins = sheet.batch, sheet.for_words(sheet.origins)
    for first, last in pairwise(batch.bounds(SENTENCE)):
        start, end = batch.words.start.item(first), batch.words.end.item(last - 1)
        origin = origins.item(first)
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


def _as_member(column: Column[Any]) -> Callable[[Any], str]:
    return lambda value: f',"{column.name}":{to_json(as_data(column, value))}'


def _as_attributes(column: Column[Any]) -> Callable[[Any], str]:
    writers = cells_of(column).items()
    return lambda value: _attributes({name: write(value) for name, write in writers})


def _attributes(texts: Mapping[str, str]) -> str:
    return "".join(map(' {}="{}"'.format, texts, escaping.xml(list(texts.values()))))
