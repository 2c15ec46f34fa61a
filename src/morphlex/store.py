"""Model folders: a manifest, `model.json`, beside arrays and ONNX graphs. Never a pickle."""

import json
import os
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from morphlex.documents.tags import Tag
from morphlex.errors import ModelError

FORMAT = 1
MANIFEST = "model.json"
SHIPPED = Path(__file__).parent / "models"


@dataclass(frozen=True)
class Model:
    """A model folder whose manifest has been read."""

    folder: Path
    manifest: Mapping[str, Any]

    @classmethod
    def open(cls, folder: Path) -> "Model":
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            version = int(manifest["format"])
        except OSError as error:
            raise ModelError(
                f"{folder} is not a model folder: {MANIFEST}: {error.strerror}"
            ) from None
        except (ValueError, LookupError, TypeError):
            raise _damaged(folder / MANIFEST) from None
        if version > FORMAT:
            raise ModelError(f"{folder} has model format {version}; upgrade morphlex to open it")
        if manifest.pop("checksum", None) != _checksum(manifest):
            raise _damaged(folder / MANIFEST)
        return cls(folder, manifest)

    @property
    def tags(self) -> list[Tag]:
        return [Tag(*parts) for parts in self.manifest["tags"]]

    def read(self, name: str) -> bytes:
        """One of the model's files, checked against the manifest."""
        path = self.folder / name
        if (
            not path.is_file()
            or zlib.crc32(data := path.read_bytes()) != self.manifest["files"][name]
        ):
            raise _damaged(path)
        return data

    def table(self, name: str) -> dict[str, str]:
        """A two-column table."""
        cells = iter(self.read(f"{name}.tsv").decode().replace("\n", "\t").split("\t"))
        return dict(zip(cells, cells, strict=False))


def save(folder: Path, files: Mapping[str, bytes], **facts: object) -> None:
    """Write a model, with `facts` in its manifest. A failed write leaves an older one as it was."""
    checksums = {name: zlib.crc32(data) for name, data in files.items()}
    manifest = {"format": FORMAT, "files": checksums, **facts}
    manifest["checksum"] = _checksum(manifest)
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as all_written:
        for name, data in {MANIFEST: f"{json.dumps(manifest)}\n".encode(), **files}.items():
            file = all_written.enter_context(whole_or_nothing(folder / name))
            file.write(data)
            file.flush()


@contextmanager
def whole_or_nothing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    partial = target.with_name(f".{target.name[:100]}.{os.getpid()}.partial")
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


def _checksum(manifest: Mapping[str, object]) -> int:
    return zlib.crc32(json.dumps(manifest, sort_keys=True).encode())


def _damaged(path: Path) -> ModelError:
    return ModelError(f"{path} is damaged or missing; reinstall or retrain the model")
