"""Files, folders and standard input as checked text."""

import codecs
import csv
import io
import os
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from morphlex.errors import InputError, NotTextError

FilePath = str | os.PathLike[str]
STANDARD_INPUT = "stdin"  # its name as a source
_BLOCK = 1 << 17  # bytes
COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_DOCUMENTS_IN_ASCII = ("%PDF-", "%!PS", "{\\rtf")  # they may decode, yet are no text
_AS_TEXT, _AS_CSV = "save its text as a .txt file", "save it as CSV"
_BINARY_KINDS = {
    "pdf": ("a PDF document", _AS_TEXT),
    "rtf": ("an RTF document", _AS_TEXT),
    "odt": ("an OpenDocument text", _AS_TEXT),
    "ods": ("an OpenDocument spreadsheet", _AS_CSV),
    "zip": ("a ZIP archive", "unpack it"),
    **dict.fromkeys(["doc", "docx"], ("a Word document", _AS_TEXT)),
    **dict.fromkeys(["xls", "xlsx"], ("an Excel workbook", _AS_CSV)),
    **dict.fromkeys(["ppt", "pptx"], ("a PowerPoint presentation", _AS_TEXT)),
    **{
        suffix[1:]: (f"compressed ({suffix})", f"unpack it, or end its name with {suffix}")
        for suffix in COMPRESSORS
    },
}
_NOT_TEXT = re.compile("[\0-\x08\udc80-\udcff]")  # control characters, and bytes that didn't decode
QUOTED = re.compile(r'"(?:[^"]|"")*+"')


@dataclass(frozen=True)
class Source:
    name: str
    open: Callable[[], AbstractContextManager[BinaryIO]]  # gives the bytes, decompressed
    size: int | None = None  # in bytes, where it is known
    encoding: str = "utf-8"  # unless a byte-order mark says otherwise
    on_read: Callable[[int], object] = int  # told of each number of bytes read
    path: Path | None = None
    is_in_folder: bool = False  # found in a folder, and not named itself

    @classmethod
    def of_path(cls, path: Path, encoding: str = "utf-8") -> "Source":
        """A file, which may be compressed, or, for `-`, standard input."""
        if str(path) == "-":
            return cls(STANDARD_INPUT, lambda: nullcontext(sys.stdin.buffer), None, encoding)
        if not path.exists():
            raise InputError(f"{path}: no such file or folder; check the path")
        name = os.fsencode(path).decode(errors="replace")
        if path.suffix.lower() in COMPRESSORS:
            return cls(name, partial(_decompressed, path, name), None, encoding, path=path)
        size = path.stat().st_size if path.is_file() else None
        return cls(name, lambda: path.open("rb"), size, encoding, path=path)

    @classmethod
    def of_text(cls, text: str) -> "Source":
        data = text.encode(errors="surrogateescape")
        return cls("text", lambda: io.BytesIO(data), len(data))

    @property
    def suffix(self) -> str:
        return suffix_of(Path(self.name))

    def blocks(self) -> Iterator[str]:
        """The text after any byte-order mark, with its line ends as they are."""
        line = 1
        with self.open() as file:
            head = file.read(_BLOCK)
            chunks = map(self._counted, chain([head], iter(lambda: file.read(_BLOCK), b"")))
            try:
                for number, block in enumerate(_decoded(chunks, self.encoding)):
                    if number == 0 and ("\0" in block or block.startswith(_DOCUMENTS_IN_ASCII)):
                        self._refuse_binary(head, block)
                    if "\0" in block:
                        line += block.count("\n", 0, block.index("\0"))
                        problem = "there is a NUL character in the text; remove it"
                        raise InputError.at(self.name, line, problem)
                    block.encode()  # fails where a bad byte was let through
                    yield block
                    line += block.count("\n")
            except UnicodeEncodeError as error:
                raise self._undecodable(line + error.object.count("\n", 0, error.start)) from None
            except UnicodeError:
                raise self._undecodable(line) from None

    def lines(self) -> Iterator[str]:
        """Each with its line end."""
        unended: list[str] = []
        for block in self.blocks():
            # A carriage return at the very end may have its line feed in the next block.
            end = max(block.rfind("\n"), block.rfind("\r", 0, -1)) + 1
            if end:
                yield from io.StringIO("".join([*unended, block[:end]]), newline="")
                unended.clear()
            unended.append(block[end:])
        yield from io.StringIO("".join(unended), newline="")

    def _counted(self, chunk: bytes) -> bytes:
        self.on_read(len(chunk))
        return chunk

    def _undecodable(self, line: int) -> InputError:
        problem = (
            f"this is not {self.encoding.upper()} text; save it as UTF-8, "
            "or name its encoding with --encoding (such as utf-16, cp1252 or cp1256)"
        )
        return InputError.at(self.name, line, problem)

    def _refuse_binary(self, head: bytes, text: str) -> None:
        """Unless the file's start is text, but for a stray NUL."""
        import filetype

        kind = filetype.guess(head)
        if kind:
            unlisted = f"a binary file ({kind.mime})", "give a text file"
            what, remedy = _BINARY_KINDS.get(kind.extension, unlisted)
            raise NotTextError(f"{self.name}: this is {what}, not plain text; {remedy}")
        if len(_NOT_TEXT.findall(text)) > len(text) / 10:
            raise NotTextError(
                f"{self.name}: this is binary data, not {self.encoding.upper()} text; "
                "if it is text, name its encoding with --encoding (such as utf-16-le)"
            )


def _decoded(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """Bad bytes are let through as surrogates, so that the error can name their line."""
    import webencodings

    try:
        "text".encode(encoding)
    except (LookupError, UnicodeError):
        raise InputError(f"unknown encoding {encoding!r}; try utf-16 or cp1256") from None
    codec = codecs.lookup(encoding)
    if codec.name == "utf-32":  # whose mark starts as UTF-16's does
        return codecs.iterdecode(chunks, encoding)
    unless_marked = webencodings.Encoding(codec.name, codec)
    return webencodings.iter_decode(chunks, unless_marked, "surrogateescape")[0]


@contextmanager
def _decompressed(path: Path, name: str) -> Iterator[BinaryIO]:
    import lzma
    import zlib

    with import_module(COMPRESSORS[path.suffix.lower()]).open(path) as file:
        try:
            yield file
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            raise InputError(
                f"{name}: this can't be unpacked ({error}); "
                f"get a whole copy or, if it isn't compressed, take {path.suffix} off its name"
            ) from None


def suffix_of(path: Path) -> str:
    """The suffix that names a file's format, in lower case: `.csv` for `a.CSV.gz`."""
    return Path(path.stem if path.suffix.lower() in COMPRESSORS else path).suffix.lower()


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
        rows = ((number, split(line)) for number, line in lines.items())
        return [(number, cells) for number, cells in rows if cells]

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
            if '"' in line:
                cells = _unquoted(cells)
        elif usual and usual[0] in line and len(line) < csv.field_size_limit():
            cells = next(csv.reader([line], delimiter=usual[0], skipinitialspace=True))
        else:
            cells = line.split()
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        return cells

    return split


def _unquoted(cells: list[str]) -> list[str]:
    """Programs quote all text, or the cells with a quote or a comma. Other quotes are text."""
    quoted = [bool(QUOTED.fullmatch(cell)) for cell in cells]
    is_all = all(is_quoted or cell.isdigit() for cell, is_quoted in zip(cells, quoted, strict=True))
    return [
        cell[1:-1].replace('""', '"')
        if is_quoted and (is_all or any(sign in cell[1:-1] for sign in '",;'))
        else cell
        for cell, is_quoted in zip(cells, quoted, strict=True)
    ]


class Listing(NamedTuple):
    """What is below a folder, hidden files and folders aside."""

    wanted: list[Path]
    others: list[Path]  # files with another suffix
    unreadable: dict[Path, str]  # files and folders, each with the reason


def files_in(folder: Path, suffixes: Collection[str]) -> Listing:
    """Compressed files count by the suffix before their last."""
    listing = Listing([], [], {})

    def visit(path: Path) -> None:
        try:
            if path == folder or (path.is_dir() and not path.is_symlink()):
                for entry in sorted(path.iterdir()):
                    if not entry.name.startswith("."):
                        visit(entry)
            elif path.is_dir():
                listing.unreadable[path] = "a link to a folder is read only when it is named"
            elif suffix_of(path) not in suffixes or (path.exists() and not path.is_file()):
                listing.others.append(path)
            else:
                path.open("rb").close()
                listing.wanted.append(path)
        except OSError as error:
            listing.unreadable[path] = f"it can't be read ({error.strerror})"

    visit(folder)
    return listing
