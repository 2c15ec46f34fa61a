"""An index on disk: one file of arrays, which a save replaces whole."""

import json
import mmap
import os
import uuid
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from morphlex.documents.word_types import Array
from morphlex.errors import InputError, ModelError
from morphlex.formats.destinations import whole_or_nothing

FORMAT = 1
FILE, _LOCK = "morphlex.index", ".morphlex.lock"
_MAGIC = b"morphlex index\n\0"
_ALIGNMENT, _SECONDS_TO_WAIT = 64, 60
_TYPES = ("|u1", "<i4", "<i8", "<f4")


class Saved(NamedTuple):
    facts: dict[str, Any]
    arrays: dict[str, Array]
    revision: str


def save(
    folder: Path, facts: Mapping[str, Any], arrays: Mapping[str, Array], based_on: str | None
) -> str:
    """Returns the new revision. If the index was read from here, no other may have come between."""
    from filelock import FileLock, Timeout

    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; an index is saved in a folder")
    folder.mkdir(parents=True, exist_ok=True)
    path, revision = folder / FILE, uuid.uuid4().hex
    blocks = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    layout = [(name, it.dtype.str, len(it), zlib.crc32(it.data)) for name, it in blocks.items()]
    header = json.dumps(
        {"format": FORMAT, "revision": revision, "facts": facts, "arrays": layout}
    ).encode()
    try:
        with FileLock(folder / _LOCK, timeout=_SECONDS_TO_WAIT):
            if based_on and path.exists() and _header(path)[0]["revision"] != based_on:
                raise InputError(
                    f"another writer has changed {folder}; open it again and redo the changes"
                )
            for leftover in folder.glob(f".{FILE}.*.partial"):  # of a writer that was killed
                leftover.unlink()
            with whole_or_nothing(path) as file:
                file.write(
                    _MAGIC + np.array([len(header), zlib.crc32(header)], "<u8").tobytes() + header
                )
                for block in blocks.values():
                    file.write(bytes(-file.tell() % _ALIGNMENT))
                    file.write(block.data)
                file.flush()
                os.fsync(file.fileno())
    except Timeout:
        raise InputError(f"another writer is saving {folder}; try again when it is done") from None
    return revision


def load(folder: Path) -> Saved:
    """The arrays are mapped into memory, and checked."""
    if not (path := folder / FILE).is_file():
        raise InputError(f"{folder} holds no index; make one with morphlex index")
    header, data, position = _header(path)
    arrays = {}
    for name, dtype, length, checksum in header["arrays"]:
        position += -position % _ALIGNMENT
        if dtype not in _TYPES or position + length * np.dtype(dtype).itemsize > len(data):
            raise damaged(path)
        arrays[name] = np.frombuffer(data, dtype, length, position)
        if zlib.crc32(arrays[name].data) != checksum:
            raise damaged(path)
        position += arrays[name].nbytes
    return Saved(header["facts"], arrays, header["revision"])


def damaged(path: Path) -> ModelError:
    return ModelError(f"{path} is damaged; delete it and index the documents again")


def _header(path: Path) -> tuple[dict[str, Any], mmap.mmap, int]:
    start = len(_MAGIC) + 16
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size < start:
            raise damaged(path)
        # Copy-on-write, since compiled code wants arrays that could be written to.
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    length, checksum = np.frombuffer(data[len(_MAGIC) : start], "<u8").tolist()
    if (
        data[: len(_MAGIC)] != _MAGIC
        or zlib.crc32(text := data[start : start + min(length, len(data))]) != checksum
    ):
        raise damaged(path)
    header = json.loads(text)
    if header["format"] > FORMAT:
        raise ModelError(f"{path} has index format {header['format']}; upgrade morphlex to open it")
    return header, data, start + length
