"""Files that are written whole or not at all."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import BinaryIO

from morphlex.formats.sources import COMPRESSORS


@contextmanager
def whole_or_nothing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    # Not the process's id, which threads share, as do containers that write to one volume.
    partial = target.with_name(_partial_name(target, os.urandom(4).hex()))
    try:
        with partial.open("wb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            yield file
        partial.replace(target)
    except OSError as error:
        if error.filename in (None, str(partial)):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """Whole or not at all, and compressed if its suffix says so."""
    with whole_or_nothing(path) as file:
        if module := COMPRESSORS.get(path.suffix.lower()):
            # gzip would record the temporary file's name.
            nameless = SimpleNamespace(write=file.write, flush=file.flush)
            with import_module(module).open(nameless, "wb") as compressing:
                yield compressing
        else:
            yield file


def remove_partials(path: Path) -> None:
    """Remove what killed writers of `path` have left."""
    for partial in path.parent.glob(_partial_name(Path(glob.escape(path.name)), "*")):
        partial.unlink(missing_ok=True)


def _partial_name(path: Path, writer: str) -> str:
    # Fifty characters of any script leave room in a name of 255 bytes.
    return f".{path.name[:50]}.{writer}.partial"
