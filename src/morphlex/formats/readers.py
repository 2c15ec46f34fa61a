"""The input formats: each turns a source into documents."""

import csv
import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from morphlex import arguments, parallel
from morphlex.documents.records import SentenceRecord
from morphlex.errors import InputError
from morphlex.formats import conllu
from morphlex.formats.latin import from_latin
from morphlex.formats.sources import QUOTED, Source

_SEPARATORS = ",;\t|"
_LINES_ABOVE_A_HEADER = 20
_LINES_OF_A_CELL = 100  # that are looked at, to tell a quoted cell from a stray quote
_LONGEST_CELL = 2**31 - 1


class InputDocument(NamedTuple):
    name: str
    # Running text in one string or in blocks, a sentence's words, or a sentence from CoNLL-U.
    content: str | Iterator[str] | list[str] | SentenceRecord
    fields: Mapping[str, Any] = {}  # the record's other fields
    text_field: str = "text"

    def text(self) -> str:
        """All of it. Text that comes in blocks can be read only once."""
        if isinstance(self.content, SentenceRecord):
            return self.content.text
        return " ".join(self.content) if isinstance(self.content, list) else "".join(self.content)


def _text(source: Source, field: str) -> Iterator[InputDocument]:
    yield InputDocument(source.name, source.blocks())


def _html(source: Source, field: str) -> Iterator[InputDocument]:
    """Offsets count the page's text, not its markup."""
    from morphlex.formats import html

    yield InputDocument(source.name, html.text_of(source.blocks()))


def _latin(source: Source, field: str) -> Iterator[InputDocument]:
    """Running text in the Latin letters of `--format latin`. Offsets count the restored text."""

    def restored() -> Iterator[str]:
        for number, line in enumerate(source.lines(), 1):
            try:
                yield from_latin(line)
            except ValueError as error:
                raise InputError.at(source.name, number, str(error)) from None

    yield InputDocument(source.name, map("".join, parallel.groups(restored(), len, 1 << 16)))


def _lines(source: Source, field: str) -> Iterator[InputDocument]:
    for number, line in enumerate(source.lines(), 1):
        yield InputDocument(f"{source.name}:{number}", line.rstrip("\r\n"))


def _tokens(source: Source, field: str) -> Iterator[InputDocument]:
    for number, line in enumerate(source.lines(), 1):
        if words := line.split():
            yield InputDocument(f"{source.name}:{number}", words)


def _conllu(source: Source, field: str) -> Iterator[InputDocument]:
    for number, sentence in enumerate(conllu.parse(source.lines(), source.name), 1):
        yield InputDocument(f"{source.name}#{number}", sentence)


def _json_lines(source: Source, field: str) -> Iterator[InputDocument]:
    is_field_right = False
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        if line.lstrip().startswith("["):
            problem = "this is an array; put each of its objects on a line, as `jq -c .[]` does"
            raise InputError.at(source.name, number, problem)
        try:
            record = json.loads(line)
            if "\\ud" in line or "\\uD" in line:
                json.dumps(record, ensure_ascii=False).encode()
        except UnicodeError:
            problem = "an escape is half of a surrogate pair; complete it or remove it"
            raise InputError.at(source.name, number, problem) from None
        except (ValueError, RecursionError) as error:
            problem = (
                f"this is not JSON ({getattr(error, 'msg', error)}); put one object on each line"
            )
            raise InputError.at(source.name, number, problem) from None
        if not isinstance(record, dict):
            raise InputError.at(source.name, number, "this is not an object; put one on each line")
        if is_field_right and field not in record and not _matching(record, field):
            problem = f"this object has no {field!r}, unlike those before; add it, even as null"
            raise InputError.at(source.name, number, problem)
        yield _record(source, number, record, field)
        is_field_right = True


def _csv(source: Source, field: str) -> Iterator[InputDocument]:
    csv.field_size_limit(_LONGEST_CELL)
    lines = source.lines()
    top = list(islice(lines, _LINES_ABOVE_A_HEADER))
    if not "".join(top).strip():
        return
    skipped, separator, header = _header(source, top, field)
    text_column = header.index(_matching(header, field)[0])
    body = _Lines(chain(top[skipped:], lines), skipped)
    is_spaced = separator != "\t" and f"{separator} " in top[skipped - 1]  # as people type it
    for number, cells in _rows(source, body, separator, is_spaced, len(header)):
        if not "".join(cells).strip():
            continue
        if "".join(cells[len(header) :]).strip():
            problem = f"the row has more cells than the header; quote text that holds {separator!r}"
            raise InputError.at(source.name, number, problem)
        if len(cells) <= text_column:
            problem = (
                f"the row has only {len(cells)} of the header's {len(header)} cells, so no "
                f"{header[text_column]!r}; complete the row, or quote text that holds a line break"
            )
            raise InputError.at(source.name, number, problem)
        columns = enumerate(zip(header, cells, strict=False), 1)
        record = {name or f"column{n}": cell for n, (name, cell) in columns if name or cell}
        yield _record(source, number, record, field)


class _Lines(Iterator[str]):
    """Lines that are counted, and can be looked at before they are taken."""

    def __init__(self, lines: Iterator[str], taken: int) -> None:
        self._lines, self._ahead, self.taken = lines, deque[str](), taken

    def __next__(self) -> str:
        line = self._ahead.popleft() if self._ahead else next(self._lines)
        self.taken += 1
        return line

    def ahead(self) -> Iterator[str]:
        yield from self._ahead
        for line in self._lines:
            self._ahead.append(line)
            yield line


def _rows(
    source: Source, lines: _Lines, separator: str, is_spaced: bool, width: int
) -> Iterator[tuple[int, list[str]]]:
    """The first line and the cells of each row."""
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=is_spaced, strict=True)
    while True:
        number = lines.taken + 1
        if separator == "\t" and _has_stray_quote(lines.ahead(), width):
            yield number, next(lines).rstrip("\r\n").split("\t")
            continue
        try:
            cells = next(rows, None)
        except csv.Error as error:
            problem = f"this is not CSV ({error}); quote the whole cell, and double its quotes"
            raise InputError.at(source.name, number, problem) from None
        if cells is None:
            return
        yield number, cells


def _has_stray_quote(lines: Iterator[str], width: int) -> bool:
    """Whether the next line of a TSV is a whole row, whose quotes don't enclose its cells.

    Most programs write TSV with no quoting, but spreadsheets quote it as they do CSV.
    """
    line = next(lines, "")
    cells = line.rstrip("\r\n").split("\t")
    if '"' not in line or len(cells) != width:
        return False
    if all(QUOTED.fullmatch(cell) for cell in cells if cell.startswith('"')):
        return False
    if not (cells[-1].startswith('"') and QUOTED.fullmatch(cells[-1] + '"')):
        return True
    # The last cell is left open. It goes on if a line up to its closing quote is no whole row.
    for line in islice(lines, _LINES_OF_A_CELL):
        if line.strip() and line.count("\t") != width - 1:
            return False
        if '"' in line:
            break
    return True


def _header(source: Source, lines: list[str], field: str) -> tuple[int, str, list[str]]:
    """The first line that names the field, which may stand below a title, and its separator."""
    # The first is taken for a header of one column.
    separators = "\t" + _SEPARATORS if source.suffix == ".tsv" else _SEPARATORS
    for number, line in enumerate(lines, 1):
        readings = [(separator, _names(line, separator)) for separator in separators]
        if fitting := [reading for reading in readings if _matching(reading[1], field)]:
            separator, names = max(fitting, key=lambda reading: len(reading[1]))
            if any(_fills(above, separator, len(names)) for above in lines[: number - 1]):
                break  # this is a row that happens to hold the word, and the header is above
            if twice := [name for name in names if name and names.count(name) > 1]:
                raise InputError.at(
                    source.name, number, f"two columns are named {twice[0]!r}; rename one"
                )
            return number, separator, names
    problem = (
        f"no column is named {field!r} in {lines[0].strip()[:80]!r}; name the text's with --field"
    )
    raise InputError.at(source.name, 1, problem)


def _fills(line: str, separator: str, width: int) -> bool:
    """Whether a line has a name for each column, as a header does and a title doesn't."""
    names = _names(line, separator)
    return len(names) == width > 1 and all(re.fullmatch(r"\S+(?: \S+)?", it) for it in names)


def _names(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _matching(names: Iterable[str], field: str) -> list[str]:
    return [name for name in names if name.strip().casefold() == field.casefold()]


def _record(source: Source, line: int, record: dict[str, Any], field: str) -> InputDocument:
    names = [field] if field in record else _matching(record, field)
    if len(names) != 1:
        problem = f"there is no field {field!r}, only {list(record)}; name the text's with --field"
        raise InputError.at(source.name, line, problem)
    text = arguments.plain(record.pop(names[0]))  # Python writes NaN for an empty cell
    if not isinstance(text, str | None):
        problem = f"the field {field!r} is not a string; name the text's with --field"
        raise InputError.at(source.name, line, problem)
    return InputDocument(f"{source.name}:{line}", text or "", record, field)


READERS: dict[str, Callable[[Source, str], Iterator[InputDocument]]] = {
    "text": _text,
    "lines": _lines,
    "tokens": _tokens,
    "conllu": _conllu,
    "jsonl": _json_lines,
    "csv": _csv,
    "html": _html,
    "latin": _latin,
}
INPUT_OF_SUFFIX = {
    **dict.fromkeys(["", ".txt", ".text", ".md", ".markdown", ".rst"], "text"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".conllu", ".conll"], "conllu"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    ".csv": "csv",
    ".tsv": "csv",
}
# As running text, these would be analysed with their markup. In a folder they are seldom texts.
_OTHER_INPUT_OF_SUFFIX = {".json": "jsonl", ".xml": None, ".tei": None}


def input_format_of(source: Source, name: str | None) -> str:
    """The one that is named, or else that of the suffix."""
    usual = {**INPUT_OF_SUFFIX, **_OTHER_INPUT_OF_SUFFIX}.get(source.suffix, "text")
    if not (name := name or usual):
        raise InputError(
            f"{source.name}: this is XML; give --input html to read the text in its elements, "
            "or --input text to read its markup too"
        )
    return name
