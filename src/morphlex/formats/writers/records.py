"""The formats that have every layer of each word."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.cells import as_data, as_text, field_names, spelt, to_json
from morphlex.documents.composition import composed
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Ints
from morphlex.formats import escaping
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers import conllu as conllu_writer
from morphlex.formats.writers.base import Writer
from morphlex.formats.writers.conllu import LABEL

_MISC_NAMES = {"morphemes": "MSeg", "gloss": "MGloss"}  # as in UD's treebanks


class Conllu(Writer):
    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        if not self._extras:
            return conllu_writer.sentences(batch)
        return conllu_writer.sentences(batch, self._tags(batch, lambda tag: "", _in_misc))

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        comments = ""
        if isinstance(document.content, str | Iterator):  # not just one sentence
            comments = f"# newdoc id = {escaping.line(document.name)}\n"
        for name, value in document.fields.items():
            comments += f"# meta::{escaping.line(name)} = {escaping.line(spelt(value))}\n"
        heading = composed(comments).encode()
        for sentence in self._numbered(sentences):
            yield heading + sentence
            heading = b""


class JsonLines(Writer):
    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        tags = self._tags(
            batch,
            lambda tag: to_json(tag._asdict())[1:-1],
            lambda name, value: f',"{name}":{to_json(as_data(name, value))}',
        )
        words = [
            f'{{"text":"{text}","start":{start},"end":{end},'
            f'"norm":"{norm}","lemma":"{lemma}",{tag}}}'
            for text, norm, lemma, start, end, tag in _words(batch, origins, escaping.json, tags)
        ]
        return [
            f'{{"text":{to_json(text)},"start":{start},"end":{end},'
            f'"words":[{",".join(words[span])}]}}'
            for span, text, start, end in _spans(batch, origins)
        ]

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        fields = dict(document.fields)
        if isinstance(document.content, str):
            fields[document.text_field] = document.content
        record = {"document": document.name, **_apart_from(["document", "sentences"], fields)}
        yield f'{to_json(record)[:-1]},"sentences":['.encode()
        for index, sentence in enumerate(sentences):
            yield b"," + sentence if index else sentence
        yield b"]}\n"


class Xml(Writer):
    opening, closing = b'<?xml version="1.0" encoding="UTF-8"?>\n<corpus>\n', b"</corpus>\n"

    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        tags = self._tags(
            batch,
            lambda tag: 'upos="{}" xpos="{}" feats="{}"'.format(*escaping.xml(list(tag))),
            _in_attributes,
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

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        yield '  <document id="{}">\n'.format(*escaping.xml([document.name])).encode()
        for name, value in document.fields.items():
            yield '    <field name="{}">{}</field>\n'.format(
                *escaping.xml([name, spelt(value)])
            ).encode()
        yield from self._numbered(sentences)
        yield b"  </document>\n"


class Csv(Writer):
    """The first record's fields get a column each, and other records' fields share one."""

    _OWN = ("document", "sentence", "text", "start", "end", "norm", "lemma", *Tag._fields)
    _OTHERS = "other_fields"

    def __init__(self, layers: Sequence[str]) -> None:
        super().__init__(layers)
        self._own = [*self._OWN, *(field for it in self._extras for field in field_names(it))]
        self._carried: list[str] | None = None

    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        tags = self._tags(
            batch,
            lambda tag: ",".join(escaping.csv(list(tag))),
            lambda name, value: f",{','.join(escaping.csv([*as_text(name, value).values()]))}",
        )
        rows = [
            f"{LABEL},{text},{start},{end},{norm},{lemma},{tag}\n"
            for text, norm, lemma, start, end, tag in _words(batch, origins, escaping.csv, tags)
        ]
        return ["".join(rows[first:last]) for first, last in pairwise(batch.bounds(SENTENCE))]

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        fields = _apart_from([*self._own, self._OTHERS], document.fields)
        if self._carried is None:
            self._carried = list(fields)
            header = [self._own[0], *fields, self._OTHERS, *self._own[1:]]
            yield f"{','.join(escaping.csv(header))}\n".encode()
        cells = [document.name, *(spelt(fields.pop(name, "")) for name in self._carried)]
        before = f"{','.join(escaping.csv([*cells, to_json(fields) if fields else '']))},".encode()
        is_empty = True
        for sentence in self._numbered(sentences, before):
            is_empty = False
            yield sentence
        if is_empty and document.fields:  # a record with no words keeps its fields
            yield before + b"," * (len(self._own) - 2) + b"\n"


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


def _in_misc(column: str, value: Any) -> str:
    items = (
        (_MISC_NAMES.get(name, name.capitalize()), "; ".join(map(escaping.line, text.split("\n"))))
        for name, text in as_text(column, "Yes" * value if column == "ezafe" else value).items()
    )
    return "".join(f"{name}={text}".replace("|", "\\p") + "|" for name, text in items if text)


def _in_attributes(column: str, value: Any) -> str:
    fields = as_text(column, value)
    return "".join(map(' {}="{}"'.format, fields, escaping.xml(list(fields.values()))))
