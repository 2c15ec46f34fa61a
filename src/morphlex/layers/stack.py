"""One pipeline's layers by name. Each is set up when it is first run."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from morphlex import store
from morphlex.documents.batch import Batch
from morphlex.documents.bracketing import OUTSIDE, Bracketing
from morphlex.errors import MissingLayerError
from morphlex.formats.sources import TextFile
from morphlex.languages.language import Language
from morphlex.layers.lemmatizer import Lemmatizer
from morphlex.layers.morphology import MorphologyLayers
from morphlex.layers.overrides import Overrides
from morphlex.layers.tagging import TagLayers, run_tagger
from morphlex.store import MODELS
from morphlex.taggers import open_tagger
from morphlex.taggers.tagger import Tagger, TaggerOptions

if TYPE_CHECKING:
    from morphlex.layers.chunks.grammar import ChunkGrammar

USUAL_LAYERS = ("tags", "lemmas")
LAYERS = (
    *USUAL_LAYERS,
    *("morphemes", "ezafe", "pronunciation", "chunks", "entities", "senses"),
    *("confidence", "probabilities", "explanation"),
)
Layer = Callable[[Batch], Any]


class Choices(NamedTuple):
    """The user's choices for the layers after tags. A model is named by its folder."""

    senses: str | None = None
    concepts: TextFile | None = None
    grammar: "ChunkGrammar | None" = None
    names: TextFile | None = None
    chunks: str | None = None
    entities: str | None = None


class Stack:
    def __init__(
        self, model: store.Model, language: Language, options: TaggerOptions, choices: Choices
    ) -> None:
        self._model, self._language, self._choices = model, language, choices
        self.tagger = open_tagger(model, language, options)
        self.has_upos = any(tag.upos for tag in self.tagger.labels.tags)
        lexicon = options.lexicon
        self._overrides = lexicon and Overrides(lexicon, self.tagger.labels, language)
        tagging = TagLayers(self.tagger, language, self._overrides)
        morphology = MorphologyLayers(language)
        self._builders: dict[str, Callable[[], Layer]] = {
            "tags": lambda: tagging.tags,
            "lemmas": lambda: self.lemmatizer,
            "features": lambda: morphology.features,
            "morphemes": lambda: morphology.morphemes,
            "pronunciation": morphology.pronouncer,
            "ezafe": self._ezafe,
            "chunks": self._chunker,
            "entities": self._entity_finder,
            "senses": self._senses,
            "confidence": lambda: tagging.confidence,
            "probabilities": lambda: tagging.probabilities,
            "explanation": lambda: tagging.explanation,
        }
        self._layers: dict[str, Layer] = {}
        # A fault in the user's files is reported now, not when a layer is first read.
        chosen = (
            choices.names or choices.entities,
            choices.chunks,
            choices.senses or choices.concepts,
        )
        for name, is_chosen in zip(("entities", "chunks", "senses"), chosen, strict=True):
            if is_chosen:
                self.layer(name)

    def layer(self, name: str) -> Layer:
        return self._layers.get(name) or self._layers.setdefault(name, self._builders[name]())

    @cached_property
    def lemmatizer(self) -> Lemmatizer:
        self._need_upos("lemmas")
        source = self._shipped("lemmas") or self._model
        has_table = "exceptions.tsv" in source.manifest["files"]
        exceptions = source.table("exceptions") if has_table else {}
        return Lemmatizer(self._language, exceptions, self._overrides)

    def _ezafe(self) -> Layer:
        if not (tagger := self._span_tagger("ezafe")):
            return lambda batch: [False] * len(batch)
        is_marked = np.array([tag.short != OUTSIDE for tag in tagger.labels.tags])
        return lambda batch: is_marked[run_tagger(tagger, batch)].tolist()

    def _chunker(self) -> Layer:
        from morphlex.layers.chunks import chunkers
        from morphlex.layers.chunks.grammar import ChunkGrammar

        if self._choices.grammar:
            return partial(chunkers.by_grammar, self._choices.grammar)
        if find := self._span_finder("chunks", self._choices.chunks):
            return find
        if not (path := self._language.folder / "chunks.grammar").exists():
            raise MissingLayerError(f"{self._language.name} has no chunker; give a --grammar")
        self._need_upos("chunks")
        return partial(chunkers.by_own_grammar, ChunkGrammar.read(path))

    def _entity_finder(self) -> Layer:
        from morphlex.layers.entities import Entities
        from morphlex.layers.own_names import OwnNames

        choices, language = self._choices, self._language
        find = self._span_finder("entities", choices.entities)
        if not find and not choices.names:
            raise MissingLayerError(
                f"{language.name} has no entity model; train one with --layer entities"
            )
        own = OwnNames(choices.names, language) if choices.names else None
        return Entities(language, find, own, by_rule=bool(find) and not choices.entities)

    def _senses(self) -> Layer:
        from morphlex.layers.senses import Senses
        from morphlex.wordnet.reader import has_words_of, shared

        if not has_words_of(self._language.code):
            raise MissingLayerError(f"WordNet has no words of {self._language.name}, so no senses")
        self._need_upos("senses")
        return Senses(self._language, shared(self._choices.concepts), self._choices.senses)

    def _span_finder(self, layer: str, folder: str | None) -> Callable[[Batch], Bracketing] | None:
        from morphlex.layers.chunks import chunkers

        tagger = self._span_tagger(layer, folder)
        return partial(chunkers.by_tagger, tagger) if tagger else None

    def _span_tagger(self, layer: str, folder: str | None = None) -> Tagger | None:
        model = store.Model.for_layer(folder, layer) if folder else self._shipped(layer)
        return open_tagger(model, self._language, TaggerOptions()) if model else None

    def _shipped(self, part: str) -> store.Model | None:
        folder = MODELS.folder(self._language.code, part)
        return store.Model.open(folder) if folder.is_dir() else None

    def _need_upos(self, layer: str) -> None:
        if not self.has_upos:
            raise MissingLayerError(
                f"{layer} need UPOS, which {self._model.folder} lacks; train it with --upos-map"
            )
