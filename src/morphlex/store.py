"""Model folders: a manifest, `model.json`, beside arrays and ONNX graphs. Never a pickle."""

import gzip
import json
import os
import zlib
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import safetensors.numpy

from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Array
from morphlex.errors import ModelError
from morphlex.formats.destinations import remove_partials, whole_or_nothing
from morphlex.formats.sources import FilePath, TextFile

FORMAT = 1
MANIFEST = "model.json"
RULES = "rules.txt"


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

    @classmethod
    def for_layer(cls, folder: FilePath, layer: str) -> "Model":
        model = cls.open(Path(folder))
        if model.manifest.get("layer") != layer:
            raise ModelError(f"{folder} is not a model of {layer}; train it with --layer {layer}")
        return model

    @property
    def tags(self) -> list[Tag]:
        return [Tag(*parts) for parts in self.manifest["tags"]]

    @property
    def rules(self) -> TextFile | None:
        """The rule file as it is now: users may edit it in place."""
        return TextFile.read(self.folder / RULES) if RULES in self.manifest["files"] else None

    def read(self, name: str) -> bytes:
        """One of the model's files, checked against the manifest."""
        path = self.folder / name
        if not path.is_file():
            raise _damaged(path)
        data, checksum = path.read_bytes(), self.manifest["files"][name]
        if zlib.crc32(data) != checksum:
            data = data.replace(b"\r\n", b"\n")  # as it was before Git on Windows checked it out
            if zlib.crc32(data) != checksum:
                raise _damaged(path)
        return gzip.decompress(data) if name.endswith(".gz") else data

    def text(self, name: str) -> str:
        return self.read(name).decode()

    def arrays(self, name: str) -> dict[str, Array]:
        return safetensors.numpy.load(self.read(name))

    def table(self, name: str) -> dict[str, str]:
        """A two-column table, which may be compressed."""
        file = f"{name}.tsv" if f"{name}.tsv" in self.manifest["files"] else f"{name}.tsv.gz"
        cells = iter(self.text(file).replace("\n", "\t").split("\t"))
        return dict(zip(cells, cells, strict=False))


class Draft(Model):
    """A model that is still in memory."""

    def __init__(self, files: Mapping[str, bytes], **facts: object) -> None:
        super().__init__(Path(), {**facts, "files": files})

    def plus(self, files: Mapping[str, bytes] = {}, **facts: object) -> "Draft":
        return Draft(**{**self.manifest, **facts, "files": {**self.manifest["files"], **files}})

    @property
    def rules(self) -> TextFile | None:
        return TextFile(RULES, self.text(RULES)) if RULES in self.manifest["files"] else None

    def read(self, name: str) -> bytes:
        return bytes(self.manifest["files"][name])

    def save(self, folder: Path) -> None:
        """A failed write leaves an older model as it was."""
        files = {
            name: gzip.compress(data, 6, mtime=0) if name.endswith(".gz") else data
            for name, data in self.manifest["files"].items()
        }
        checksums = {name: zlib.crc32(data) for name, data in files.items()}
        manifest = {"format": FORMAT, **self.manifest, "files": checksums}
        manifest["checksum"] = _checksum(manifest)
        outdated = []
        with suppress(ModelError):
            outdated = [name for name in Model.open(folder).manifest["files"] if name not in files]
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as all_written:
            for name, data in {MANIFEST: f"{json.dumps(manifest)}\n".encode(), **files}.items():
                file = all_written.enter_context(whole_or_nothing(folder / name))
                file.write(data)
                file.flush()
        for name in outdated:
            (folder / Path(name).name).unlink(missing_ok=True)
        for name in (MANIFEST, *files, *outdated):
            remove_partials(folder / Path(name).name)


class Catalog:
    """Finds the models of the package, by their group (a language, or "wordnet") and name."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def folder(self, group: str, name: str) -> Path:
        return self.root / group / name

    def has(self, group: str, name: str) -> bool:
        return self.folder(group, name).is_dir()

    def open(self, group: str, name: str) -> Model:
        return Model.open(self.folder(group, name))

    def find(self, group: str, name: str) -> Model | None:
        return self.open(group, name) if self.has(group, name) else None

    def holds(self, model: Model) -> bool:
        return model.folder.is_relative_to(self.root)


MODELS = Catalog(Path(os.environ.get("MORPHLEX_MODELS") or Path(__file__).parent / "models"))


def arrays_file(**arrays: Array) -> bytes:
    return safetensors.numpy.save({name: array.copy() for name, array in arrays.items()})


def table_file(table: Mapping[str, str]) -> bytes:
    return "\n".join(f"{key}\t{value}" for key, value in sorted(table.items())).encode()


def _checksum(manifest: Mapping[str, object]) -> int:
    return zlib.crc32(json.dumps(manifest, sort_keys=True).encode())


def _damaged(path: Path) -> ModelError:
    return ModelError(f"{path} is damaged or missing; reinstall or retrain the model")
