"""Files, folders and standard input as checked text."""

import csv
import io
import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from morphlex.errors import InputError

FilePath = str | os.PathLike[str]
_BLOCK = 1 << 17  # characters


@dataclass(frozen=True)
class Source:
    name: str
    open: Callable[[], AbstractContextManager[BinaryIO]]
    size: int | None = None  # in bytes, where it is known
    encoding: str = "utf-8"
    on_read: Callable[[int], object] = int  # told of each number of bytes read

    @classmethod
    def of_path(cls, path: Path, encoding: str = "utf-8") -> "Source":
        """A file or, for `-`, standard input."""
        if str(path) == "-":
            return cls("stdin", lambda: nullcontext(sys.stdin.buffer), None, encoding)
        if not path.exists():
            raise InputError(f"{path}: no such file or folder; check the path")
        size = path.stat().st_size if path.is_file() else None
        return cls(
            os.fsencode(path).decode(errors="replace"), lambda: path.open("rb"), size, encoding
        )

    @classmethod
    def of_text(cls, text: str) -> "Source":
        data = text.encode(errors="surrogateescape")
        return cls("text", lambda: io.BytesIO(data), len(data))

    def blocks(self) -> Iterator[str]:
        """The text after any byte-order mark, with its line ends as they are."""
        return self._read(lambda file: iter(lambda: file.read(_BLOCK), ""))

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(
            io.StringIO(block, newline="")
            for block in self._read(lambda file: iter(lambda: "".join(file.readlines(_BLOCK)), ""))
        )

    def _read(self, cut: Callable[[io.TextIOWrapper], Iterable[str]]) -> Iterator[str]:
        line = 1
        with self.open() as binary:
            try:
                # Bad bytes are let through as surrogates, so that the error can name their line.
                file = io.TextIOWrapper(binary, self.encoding, "surrogateescape", newline="")
            except LookupError:
                raise InputError(
                    f"unknown encoding {self.encoding!r}; try utf-16 or cp1256"
                ) from None
            try:
                for number, block in enumerate(cut(file)):
                    self.on_read(len(block.encode()))
                    if "\0" in block:
                        raise self._not_text(line + block.count("\n", 0, block.index("\0")))
                    yield block if number else block.removeprefix("\ufeff")
                    line += block.count("\n")
            except UnicodeEncodeError as error:
                raise self._not_text(line + error.object.count("\n", 0, error.start)) from None
            except UnicodeError:
                raise self._not_text(line) from None

    def _not_text(self, line: int) -> InputError:
        problem = (
            f"this is not {self.encoding.upper()} text; save it as UTF-8, "
            "or name its encoding with --encoding (such as utf-16, cp1252 or cp1256)"
        )
        return InputError.at(self.name, line, problem)


class TextFile(NamedTuple):
    """A small file read whole, such as a user's rules, which travels with its pipeline."""

    name: str
    text: str

    @classmethod
    def read(cls, path: FilePath, encoding: str = "utf-8") -> "TextFile":
        source = Source.of_path(Path(path), encoding)
        return cls(source.name, "".join(source.blocks()))

    @property
    def lines(self) -> list[str]:
        return [line.rstrip("\n") for line in io.StringIO(self.text, newline=None)]

    @property
    def rows(self) -> list[tuple[int, list[str]]]:
        """The number and the cells of each line that is neither empty nor a comment."""
        lines = {n: line for n, line in enumerate(self.lines, 1) if not line.startswith("# ")}
        split = cell_splitter([line for line in lines.values() if line.strip()])
        return [(number, cells) for number, line in lines.items() if (cells := split(line))]

    def columns(self, headers: Mapping[str, int]) -> Iterator[tuple[int, list[str]]]:
        """The rows, with their cells in the order that `headers` gives, and empty where missing."""
        rows, width = self.rows, max(headers.values()) + 1
        order = list(range(width))
        for index, (_, cells) in enumerate(rows[:5]):  # a header may stand below a title
            places = [headers.get(cell.lower(), -1) for cell in cells]
            # A column of another name is passed over only if it can't be one of ours misspelt.
            if len(cells) > 1 and (-1 not in places or set(places) > set(order)):
                rows, order = rows[index + 1 :], places
                break
        for number, cells in rows:
            named = dict(zip(order, cells, strict=False))
            if not 1 < len(cells) <= len(order) or not named.get(0):
                names = [next(it for it in headers if headers[it] == n) for n in range(width)]
                problem = f"give the columns {', '.join(names)}, with tabs between them"
                raise InputError.at(self.name, number, problem)
            yield number, [named.get(column, "") for column in range(width)]


def cell_splitter(sample: Sequence[str]) -> Callable[[str], list[str]]:
    """Splits at the tab, semicolon or comma that most sample lines have, or else at spaces."""
    usual = [each for each in "\t;," if 2 * sum(each in line for line in sample) > len(sample)]

    def split(line: str) -> list[str]:
        if "\t" in line:
            cells = line.rstrip().split("\t")
            if all((len(it) > 2 and it[0] == it[-1] == '"') or it == '""' for it in cells):
                cells = [it[1:-1].replace('""', '"') for it in cells]  # as a spreadsheet quotes
        elif usual and usual[0] in line and len(line) < csv.field_size_limit():
            cells = next(csv.reader([line], delimiter=usual[0], skipinitialspace=True))
        else:
            cells = line.split()
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        return cells

    return split


def files_in(folder: Path, suffixes: Collection[str]) -> tuple[list[Path], list[Path]]:
    """The files below a folder that have one of `suffixes`, and the others. Hidden ones aside."""
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    wanted = [path for path in paths if path.suffix.lower() in suffixes]
    return wanted, [path for path in paths if path.suffix.lower() not in suffixes]
