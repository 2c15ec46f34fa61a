"""What a pipeline's layers are made from, and the layers once they are made."""

import os
from collections.abc import Hashable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from zlib import crc32

from morphlex.documents.layer import Layer, Option
from morphlex.errors import ChoiceError, MissingLayerError, ModelError
from morphlex.formats.sources import FilePath, TextFile
from morphlex.languages import SHIPPED, get_language
from morphlex.languages.language import Language
from morphlex.store import MODELS, Model
from morphlex.taggers import TAGGERS

L = TypeVar("L", bound=Layer[Any])
V = TypeVar("V", bound=Hashable)


class ModelName(NamedTuple):
    """Enough for another process to open the same model."""

    name: str  # a language's code, or a folder
    kind: str
    fingerprint: int  # tells a retrained or edited model from the one that a worker has loaded

    @classmethod
    def of(cls, model: Model) -> "ModelName":
        name = model.manifest["language"] if MODELS.holds(model) else str(model.folder)
        fingerprint = crc32(repr([model.manifest["files"], model.rules]).encode())
        return cls(name, model.manifest["kind"], fingerprint)


def find_model(name: FilePath, tagger: str | None) -> Model:
    """A tagger of the package, by its language, or the model in a user's folder."""
    if isinstance(name, str) and name in SHIPPED:
        if not (shipped := MODELS.find(name, tagger or "compact")):
            raise ModelError(f"no {tagger} model ships for {name}; make one with morphlex train")
        return shipped
    if not Path(name).is_dir():
        raise ChoiceError.among("language", os.fspath(name), [*SHIPPED, "or a model's folder"])
    model = Model.open(Path(name).resolve())
    kinds = [tagger] if tagger and "layer" not in model.manifest else TAGGERS
    if (kind := model.manifest.get("kind")) not in kinds:
        raise ModelError(f"{name} holds a {kind} model, not a {tagger or 'tagger'} one")
    return model


def read_file(given: FilePath | TextFile) -> TextFile:
    """For an option that is a small file of the user's."""
    return given if isinstance(given, TextFile) else TextFile.read(given)


class Setup:
    """It pickles as its model's name and its options, and loads nothing until it has to."""

    def __init__(self, model_name: ModelName, options: Mapping[str, Hashable]) -> None:
        self._model_name, self._options = model_name, options
        self._layers: dict[type[Layer[Any]], Layer[Any]] = {}

    @cached_property
    def model(self) -> Model:
        """The tagger's."""
        return find_model(self._model_name.name, self._model_name.kind)

    @cached_property
    def language(self) -> Language:
        return get_language(self.model.manifest["language"])

    @cached_property
    def tag_parts(self) -> frozenset[str]:
        """Which of upos, xpos and feats the model gives."""
        tags = self.model.tags
        return frozenset(name for tag in tags for name, part in tag._asdict().items() if part)

    def option(self, option: Option[V]) -> V | None:
        return cast(V | None, self._options.get(option.name))

    def has_options_for(self, kind: type[Layer[Any]]) -> bool:
        return any(option.name in self._options for option in kind.options)

    def has(self, kind: type[Layer[Any]]) -> bool:
        return kind in self._layers or not self._why_missing(kind)

    def require(self, kind: type[Layer[Any]]) -> None:
        if not self.has(kind):
            is_shipped = MODELS.holds(self.model)
            owner = self.language.name if is_shipped else f"the model in {self.model.folder}"
            raise MissingLayerError.of(kind.name, owner, self._why_missing(kind))

    def layer(self, kind: type[L]) -> L:
        if kind not in self._layers:
            self.require(kind)
            self._layers.setdefault(kind, kind(self))
        return cast(L, self._layers[kind])

    def _why_missing(self, kind: type[Layer[Any]]) -> str:
        reasons = [kind.why_missing(self), *map(self._why_missing, kind.needs)]
        return next(filter(None, reasons), "")

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (self._model_name, tuple(self._options.items()))


@lru_cache(maxsize=8)
def _shared(model_name: ModelName, options: tuple[tuple[str, Hashable], ...]) -> Setup:
    """A worker loads each model once."""
    return Setup(model_name, dict(options))
