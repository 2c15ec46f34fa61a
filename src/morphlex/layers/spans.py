"""Spans from a tagger of IOB tags: the package's, or one that a user has trained."""

from collections.abc import Callable
from pathlib import Path

from morphlex.documents.batch import Batch
from morphlex.documents.bracketing import Bracketing
from morphlex.documents.layer import Option
from morphlex.formats.sources import FilePath
from morphlex.layers.setup import ModelName, Setup
from morphlex.layers.tags import run_tagger
from morphlex.store import MODELS, Model
from morphlex.taggers import open_tagger
from morphlex.taggers.tagger import TaggerOptions

SpanFinder = Callable[[Batch], Bracketing]


def model_option(layer: str) -> Option[ModelName]:
    """The option, named as its layer is, for a user's own model."""

    def read(folder: FilePath) -> ModelName:
        model = Model.for_layer(Path(folder).resolve(), layer)
        return ModelName.of(model)._replace(name=str(model.folder))

    return Option(layer, Path, read, f"The folder of a model from `train --layer {layer}`.")


def has_model(setup: Setup, option: Option[ModelName]) -> bool:
    return bool(setup.option(option)) or MODELS.has(setup.language.code, option.name)


def span_finder(setup: Setup, option: Option[ModelName]) -> SpanFinder:
    own = setup.option(option)
    model = Model.open(Path(own.name)) if own else MODELS.open(setup.language.code, option.name)
    tagger = open_tagger(model, setup.language, TaggerOptions())
    tags = [tag.short for tag in tagger.labels.tags]
    return lambda batch: Bracketing.of_iob(run_tagger(tagger, batch), tags, batch.opens_sentence)
