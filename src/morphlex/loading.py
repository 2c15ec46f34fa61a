"""From a language's code or a model's folder, and the user's files, to a pipeline."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from morphlex.errors import ChoiceError, InputError
from morphlex.formats.sources import FilePath, TextFile
from morphlex.layers.stack import Choices
from morphlex.pipeline import Pipeline, find_model
from morphlex.store import MODELS
from morphlex.taggers import TAGGERS
from morphlex.taggers.tagger import TaggerOptions

if TYPE_CHECKING:
    from morphlex.layers.chunks.grammar import ChunkGrammar


def load(
    name: FilePath,
    *,
    tagger: str | None = None,
    order: int | None = None,
    rules: FilePath | None = None,
    lexicon: FilePath | None = None,
    base_model: FilePath | None = None,
    grammar: "FilePath | ChunkGrammar | None" = None,
    names: FilePath | None = None,
    chunks: FilePath | None = None,
    entities: FilePath | None = None,
    senses: str | None = None,
    concepts: FilePath | None = None,
) -> Pipeline:
    """The pipeline for "en", "fa" or "ne", or for the folder of a trained model.

    `tagger` is one of `TAGGERS`, by default "compact", and `order` is for the n-gram tagger and
    the HMM. `base_model` is a folder with the transformer's pretrained model, which otherwise
    comes from Hugging Face. `senses` is the method that chooses them.

    The user's own files win over the models: `rules` and `lexicon` for tags, `grammar` for chunks,
    `names` for entities, and `concepts` for senses. `chunks` and `entities` are trained models.
    """
    if tagger is not None and tagger not in TAGGERS:
        raise ChoiceError.among("tagger", tagger, TAGGERS)
    if isinstance(grammar, str | os.PathLike):
        from morphlex.layers.chunks.grammar import ChunkGrammar

        grammar = ChunkGrammar.read(grammar)
    folders = (None if it is None else str(Path(it).resolve()) for it in (chunks, entities))
    choices = Choices(senses, _read(concepts), grammar, _read(names), *folders)
    model = find_model(name, tagger)
    if layer := model.manifest.get("layer"):  # it takes that layer's place in the usual pipeline
        replaced: dict[str, Any] = {layer: str(model.folder)}
        choices = choices._replace(**replaced)
        if (MODELS.root / (code := model.manifest["language"])).is_dir():
            model = find_model(code, tagger)
    if choices.grammar and choices.chunks:
        raise InputError("both a grammar and a model were given for chunks; give one or the other")
    base = None if base_model is None else os.fspath(base_model)
    return Pipeline(model, TaggerOptions(order, _read(rules), _read(lexicon), base), choices)


def _read(path: FilePath | None) -> TextFile | None:
    return None if path is None else TextFile.read(path)
