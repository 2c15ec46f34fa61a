"""Write CoNLL-U. A sentence that was read from it keeps all that isn't worked out anew."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from morphlex.documents.batch import PARAGRAPH, SENTENCE, TOKEN, Batch
from morphlex.documents.columns import Column
from morphlex.documents.composition import composed
from morphlex.documents.records import SentenceRecord
from morphlex.documents.tags import Tag
from morphlex.formats import conllu, escaping
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers.base import NUMBER, Plan, Sheet, TextWriter
from morphlex.formats.writers.cells import as_text, misc_of

_HAS_ID, _HAS_TEXT = re.compile(r"#\s*sent_id\s*="), re.compile(r"#\s*text\s*=")


_ID_LINE = re.compile(rb"^#\s*sent_id\s*=\s*(.*)", re.MULTILINE)


class Conllu(TextWriter):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._ids: set[bytes] = set()  # of treebanks' sentences

    def sentences(self, sheet: Sheet) -> list[str]:
        batch = sheet.batch
        misc = self._with_extras([""] * len(batch), batch, _in_misc)
        blocks = self._updated(sheet, misc) if batch.records else self._fresh(sheet, misc)
        return list(map(composed, blocks))  # as the format demands

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        comments = ""
        if isinstance(document.content, str | Iterator):  # not just one sentence
            comments = f"# newdoc id = {escaping.line(document.name)}\n"
        for name, value in document.fields.items():
            comments += f"# meta::{escaping.line(name)} = {escaping.line(as_text(value))}\n"
        heading = composed(comments).encode()
        for sentence in self._numbered(sentences):
            if isinstance(document.content, SentenceRecord):
                sentence = _ID_LINE.sub(self._with_unused_id, sentence, count=1)
            yield heading + sentence
            heading = b""

    def _with_unused_id(self, line: re.Match[bytes]) -> bytes:
        """Two files may each count from 1, as those that are written here do."""
        suffix = b""
        while line[1] + suffix in self._ids:
            suffix += b"-%d" % (len(self._ids) + 1)
        self._ids.add(line[1] + suffix)
        return line[0] + suffix

    def _fresh(self, sheet: Sheet, misc: list[str]) -> Iterator[str]:
        batch = sheet.batch
        words, forms = batch.words, escaping.one_line(batch.column("text"))
        bounds = batch.bounds(SENTENCE)
        numbers = (np.arange(len(batch)) - np.repeat(bounds[:-1], np.diff(bounds)) + 1).tolist()
        touches = np.append(words.start[1:] == words.end[:-1], False)[: len(batch)].view(np.uint8)
        spaces = np.array([" ", ""], object)[touches].tolist()
        ends = np.array(["_", "SpaceAfter=No"], object)[touches].tolist()

        ranges = {}
        tokens = np.array(batch.bounds(TOKEN))
        several = np.flatnonzero(np.diff(tokens) > 1)
        for first, last in zip(tokens[several].tolist(), tokens[several + 1].tolist(), strict=True):
            form = "".join(forms[first:last])
            # UD allows no space in a multiword token, so such a token's words stand by themselves.
            if " " not in form and " " not in spaces[first : last - 1]:
                span = f"{numbers[first]}-{numbers[last - 1]}"
                ranges[first] = f"{span}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{ends[last - 1]}\n"
                ends[first:last] = ["_"] * (last - first)
        if self._extras:
            ends = [(more + end).removesuffix("|_") for more, end in zip(misc, ends, strict=True)]

        lemmas, tags = escaping.one_line(self._lemmas(batch)), self._tags(batch, _tag_and_no_tree)
        lines = [
            f"{number}\t{form}\t{lemma or '_'}\t{tag}{end}\n"
            for number, form, lemma, tag, end in zip(
                numbers, forms, lemmas, tags, ends, strict=True
            )
        ]
        for first, line in ranges.items():
            lines[first] = line + lines[first]
        spaced = list(map(str.__add__, forms, spaces))
        language = f"# lang = {sheet.language}\n" if self._plan.names_languages else ""
        for first, last in pairwise(bounds):
            text = "".join(spaced[first:last]).rstrip()
            paragraph = "# newpar\n" if words.opens[first] == PARAGRAPH else ""
            comments = f"{paragraph}{self._id(text)}\n{language}# text = {text}\n"
            yield f"{comments}{''.join(lines[first:last])}\n"

    def _updated(self, sheet: Sheet, misc: list[str]) -> Iterator[str]:
        batch = sheet.batch
        anew = {
            conllu.FIELDS.index(name): escaping.one_line(batch.column(name))
            for name in self._usual
            if name not in sheet.unfilled
        }
        replaced = {name for column in self._extras for name in misc_of(column)}
        for first, record in batch.records.items():
            lines, word = self._comments(record), first
            for line in record.lines:
                cells = conllu.cells_of(line)
                if cells[conllu.ID].isdecimal():  # not a range, nor an empty node
                    for field, values in anew.items():
                        cells[field] = values[word]
                    items = f"{misc[word]}{_without(replaced, cells[conllu.MISC])}"
                    cells[conllu.MISC] = items.removesuffix("|")
                    word += 1
                lines.append("\t".join(cell or "_" for cell in cells))
            yield "\n".join(lines) + "\n\n"

    def _comments(self, record: SentenceRecord) -> list[str]:
        lines = list(record.comments)
        if not any(map(_HAS_ID.match, lines)):
            lines.append(self._id(record.text))
        if not any(map(_HAS_TEXT.match, lines)):
            lines.append(f"# text = {escaping.line(record.text)}")
        return lines

    def _id(self, text: str) -> str:
        """Plain numbers could be those of a treebank's sentences, even of ones still to come."""
        if self._plan.has_treebanks:
            return f"# sent_id = {NUMBER}-{zlib.crc32(text.encode(errors='replace')):08x}"
        return f"# sent_id = {NUMBER}"


def as_conllu(batch: Batch, columns: Sequence[Column[Any]]) -> str:
    """A batch of one text."""
    comments = (line for record in batch.records.values() for line in record.comments)
    writer = Conllu(Plan(columns, has_treebanks=any(map(_HAS_ID.match, comments))))
    sheet = Sheet(batch, "", [0], np.array([0, len(batch)]), np.array([0]))
    sentences = enumerate(writer.sentences(sheet), 1)
    return "".join(sentence.replace(NUMBER, str(number)) for number, sentence in sentences)


def _tag_and_no_tree(tag: Tag) -> str:
    return f"{tag.upos or '_'}\t{tag.xpos or '_'}\t{tag.feats or '_'}\t_\t_\t_\t"


def _in_misc(column: Column[Any]) -> Callable[[Any], str]:
    """Items, each with a bar after it."""
    items = misc_of(column).items()

    def write(value: Any) -> str:
        texts = ((name, write_item(value)) for name, write_item in items)
        return "".join(f"{name}={_escaped(text)}|" for name, text in texts if text)

    return write


def _escaped(text: str) -> str:
    return "; ".join(map(escaping.line, text.split("\n"))).replace("|", "\\p")


def _without(names: set[str], misc: str) -> str:
    items = misc.split("|") if misc != "_" else []
    return "|".join(item for item in items if item.partition("=")[0] not in names)
