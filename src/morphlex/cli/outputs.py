"""Keep a command from writing over what it reads."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from morphlex.errors import InputError
from morphlex.formats.sources import STANDARD_INPUT, Source


def check_apart(output: Path | None, sources: Iterable[Source], options: Iterable[object]) -> None:
    """Refuse an output, or a redirected standard output, that is one of the files to be read.

    Those are the sources, any of `options` that is a file, and the files in any that is a folder.
    """
    written = _status(output or sys.stdout)
    if not written or not stat.S_ISREG(written.st_mode):
        return
    for read in map(_status, _inputs(sources, options)):
        if read and os.path.samestat(read, written):
            name = output or "the file on standard output"
            raise InputError(f"{name} is also an input, and would be lost; write elsewhere")


def _inputs(sources: Iterable[Source], options: Iterable[object]) -> Iterator[Path | IO[Any]]:
    for source in sources:
        if source.path:
            yield source.path
        elif source.name == STANDARD_INPUT:
            yield sys.stdin
    for path in (Path(it) for it in options if isinstance(it, str | Path)):
        if os.path.isdir(path):
            yield from path.iterdir()
        else:
            yield sys.stdin if str(path) == "-" else path


def _status(file: Path | IO[Any]) -> os.stat_result | None:
    with suppress(OSError, ValueError):  # it doesn't exist yet, or is a stream in memory
        return file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    return None
