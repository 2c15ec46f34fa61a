"""From a language's code or a model's folder, and the user's options, to a pipeline."""

import os
from collections.abc import Hashable
from typing import Any

from morphlex.batching import Batcher
from morphlex.documents.layer import Option
from morphlex.errors import ArgumentError, ChoiceError
from morphlex.formats.sources import FilePath
from morphlex.layers import registry
from morphlex.layers.setup import ModelName, Setup, find_model
from morphlex.layers.tags import Tags
from morphlex.pipeline import Pipeline
from morphlex.store import MODELS
from morphlex.taggers import TAGGERS


def load(name: FilePath, *, tagger: str | None = None, **options: Any) -> Pipeline:
    """The pipeline for a language or a trained model.

    Args:
        name: "en", "fa" or "ne", or the folder of a model from `train`.
        tagger: The kind of tagger; by default "compact".
        options: Those that the layers declare. The user's own files win over the models.
    """
    if not isinstance(name, str | os.PathLike):
        raise ArgumentError(f"load takes a language's code or a folder, not {name!r}")
    if tagger is not None and tagger not in list(TAGGERS):
        raise ChoiceError.among("tagger", tagger, TAGGERS)
    model = find_model(name, tagger)
    if layer := model.manifest.get("layer"):  # it takes that layer's place in the usual pipeline
        options[layer] = model.folder
        if MODELS.has(model.manifest["language"], "compact"):
            model = find_model(model.manifest["language"], tagger)
    known = registry.all_options()
    if unknown := [key for key in options if key not in known]:
        raise ArgumentError(f"load has no option {unknown[0]!r}; choose from {', '.join(known)}")
    values = {key: _read(known[key], it) for key, it in sorted(options.items()) if it is not None}
    setup = Setup(ModelName.of(model), values)
    # A fault in the user's files is reported now, not when a layer is first read.
    for kind in registry.all_layers():
        if kind is Tags or setup.has_options_for(kind):
            setup.layer(kind)
    return Pipeline(Batcher(setup))


def _read(option: Option[Any], value: object) -> Hashable:
    try:
        return option.read(value)
    except TypeError:
        wanted, given = option.type.__name__.lower(), type(value).__name__
        raise ArgumentError(f"{option.name} must be a {wanted}, not a {given}") from None
