"""Arrays and some facts about them, saved in a folder: whole, checked, and opened memory-mapped.

A small head file names the safetensors file that holds the arrays. A save writes new arrays under a
new name and then replaces the head, since Windows neither replaces nor deletes a mapped file.
"""

import json
import mmap
import os
import shutil
import struct
import time
import uuid
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import safetensors.numpy

from morphlex.documents.word_types import Array
from morphlex.errors import InputError, ModelError
from morphlex.formats.destinations import whole_or_nothing

FORMAT = 2
_LOCK, _SECONDS_TO_WAIT = ".morphlex.lock", 60
_LENGTH_AND_CHECKSUM, _LENGTH = struct.Struct("<QQ"), struct.Struct("<Q")
_BLOCK = 1 << 20
_FORMAT_1_ALIGNMENT = 64
_DTYPES = {
    "BOOL": "?",
    **{f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "IU" for size in (1, 2, 4, 8)},
    **{f"F{8 * size}": f"<f{size}" for size in (2, 4, 8)},
}


class Saved(NamedTuple):
    facts: dict[str, Any]
    arrays: dict[str, Array]
    format: int


class Storage:
    """Saves and loads one object, and keeps it from undoing what another writer has saved."""

    def __init__(self, kind: str) -> None:
        """`kind`, such as "index", names the files, and the object in messages."""
        self._kind, self._magic = kind, f"morphlex {kind}\n\0".encode()
        self._created = time.time_ns()
        self._revisions: dict[Path, str] = {}  # what this object last read or wrote in a folder

    def head(self, folder: Path) -> Path:
        return folder / f"morphlex.{self._kind}"

    def save(
        self,
        folder: Path,
        facts: Mapping[str, Any],
        arrays: Mapping[str, Array],
        overwrite: bool | None = None,
    ) -> None:
        """By default, it replaces this object's own revision, or what is older than the object."""
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file; name a folder to save the {self._kind} in")
        folder.mkdir(parents=True, exist_ok=True)
        revision = uuid.uuid4().hex
        with self._locked(folder):
            if not overwrite and self.head(folder).exists():
                self._check_replaceable(folder, replaces_older=overwrite is None)
            for leftover in folder.glob(f".{self.head(folder).name}.*.partial"):
                leftover.unlink()  # of a writer that was killed
            path = self._arrays_file(folder, revision)
            try:
                with whole_or_nothing(self.head(folder)) as head:
                    header = {
                        "format": FORMAT,
                        "revision": revision,
                        "checksum": self._write_arrays(path, arrays),
                        "saved": time.time_ns(),
                        "facts": facts,
                    }
                    path.chmod(os.fstat(head.fileno()).st_mode)
                    text = json.dumps(header).encode()
                    head.write(self._magic + _LENGTH_AND_CHECKSUM.pack(len(text), zlib.crc32(text)))
                    head.write(text)
                    head.flush()
                    os.fsync(head.fileno())
                self._revisions[folder.resolve()] = revision
            finally:
                self._sweep(folder)

    def load(self, folder: Path) -> Saved:
        if not self.head(folder).is_file():
            raise InputError(
                f"{folder} holds no {self._kind}; name the folder that it was saved in"
            )
        while True:
            with self.head(folder).open("rb") as head:
                header = self._header(head, folder)
                if header["format"] == 1:
                    arrays = self._format_1_arrays(head, header, folder)
                    break
            path = self._arrays_file(folder, header["revision"])
            try:
                arrays = self._mapped_arrays(path, header["checksum"])
                break
            except FileNotFoundError:
                # A writer may have replaced both files since the head was read.
                if self._current(folder)["revision"] == header["revision"]:
                    raise self.damaged(path) from None
        self._revisions[folder.resolve()] = header["revision"]
        return Saved(header["facts"], arrays, header["format"])

    def damaged(self, path: Path) -> ModelError:
        return ModelError(
            f"{path} is damaged or missing; delete the {self._kind} and make it again"
        )

    def _arrays_file(self, folder: Path, revision: str) -> Path:
        return folder / f"{self.head(folder).name}.{revision}.safetensors"

    @contextmanager
    def _locked(self, folder: Path) -> Iterator[None]:
        from filelock import FileLock, Timeout

        try:
            with FileLock(folder / _LOCK, timeout=_SECONDS_TO_WAIT):
                yield
        except Timeout:
            problem = f"another writer is saving {folder}; try again when it is done"
            raise InputError(problem) from None

    def _check_replaceable(self, folder: Path, replaces_older: bool) -> None:
        own = self._revisions.get(folder.resolve())
        try:
            there = self._current(folder)
        except ModelError:
            if own is None and replaces_older:  # nobody could open it
                return
            raise
        if own is None:
            if not replaces_older or there.get("saved", 0) > self._created:
                raise InputError(
                    f"another writer has saved its own {self._kind} in {folder}; "
                    "open that one and redo the changes, or choose another folder"
                )
        elif own != there["revision"]:
            raise InputError(
                f"another writer has changed {folder}; open it again and redo the changes"
            )

    def _write_arrays(self, path: Path, arrays: Mapping[str, Array]) -> int:
        """Returns the file's checksum."""
        # The library may write under a name of its own, which a killed writer would leave behind.
        scratch = path.with_name(f".morphlex.{self._kind}.scratch")
        scratch.mkdir(exist_ok=True)
        try:
            dense = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
            safetensors.numpy.save_file(dense, scratch / path.name)
            (scratch / path.name).replace(path)
        except safetensors.SafetensorError as error:
            raise OSError(None, str(error), str(path.parent)) from None
        finally:
            shutil.rmtree(scratch)
        with path.open("r+b") as file:
            os.fsync(file.fileno())
            return _checksum(file)

    def _sweep(self, folder: Path) -> None:
        """Deletes the arrays that the head doesn't name. One that is mapped may have to wait."""
        kept = None
        with suppress(OSError, ModelError):
            if self.head(folder).exists():
                kept = self._arrays_file(folder, self._current(folder)["revision"])
            for path in folder.glob(self._arrays_file(folder, "*").name):
                if path != kept:
                    with suppress(PermissionError):
                        path.unlink()

    def _current(self, folder: Path) -> dict[str, Any]:
        with self.head(folder).open("rb") as head:
            return self._header(head, folder)

    def _header(self, head: BinaryIO, folder: Path) -> dict[str, Any]:
        magic, sizes = head.read(len(self._magic)), head.read(_LENGTH_AND_CHECKSUM.size)
        if magic != self._magic or len(sizes) < _LENGTH_AND_CHECKSUM.size:
            raise self.damaged(self.head(folder))
        length, checksum = _LENGTH_AND_CHECKSUM.unpack(sizes)
        text = head.read(min(length, os.fstat(head.fileno()).st_size))
        if len(text) != length or zlib.crc32(text) != checksum:
            raise self.damaged(self.head(folder))
        header: dict[str, Any] = json.loads(text)
        if header["format"] > FORMAT:
            raise ModelError(
                f"{folder} has {self._kind} format {header['format']}; upgrade morphlex to open it"
            )
        return header

    def _mapped_arrays(self, path: Path, checksum: int) -> dict[str, Array]:
        """The library's own loader for NumPy copies every array."""
        with path.open("rb") as file:
            if _checksum(file) != checksum:
                raise self.damaged(path)
            # Copy-on-write, since compiled code wants arrays that could be written to.
            data = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY), np.uint8)
        [length] = _LENGTH.unpack_from(data.data)
        layout, body = np.split(data[_LENGTH.size :], [length])
        return {
            name: body[slice(*it["data_offsets"])].view(_DTYPES[it["dtype"]]).reshape(it["shape"])
            for name, it in json.loads(layout.tobytes()).items()
        }

    def _format_1_arrays(
        self, head: BinaryIO, header: Mapping[str, Any], folder: Path
    ) -> dict[str, Array]:
        """They follow the header. They are read, not mapped, so that the file can be replaced."""
        arrays = {}
        for name, dtype, length, checksum in header["arrays"]:
            head.seek(-head.tell() % _FORMAT_1_ALIGNMENT, os.SEEK_CUR)
            arrays[name] = np.fromfile(head, dtype, length)
            if len(arrays[name]) != length or zlib.crc32(arrays[name].data) != checksum:
                raise self.damaged(self.head(folder))
        return arrays


def _checksum(file: BinaryIO) -> int:
    checksum = 0
    while block := file.read(_BLOCK):
        checksum = zlib.crc32(block, checksum)
    return checksum
