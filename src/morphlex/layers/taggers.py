"""The taggers, behind one interface."""

from collections.abc import Sequence
from typing import Protocol

from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Ints
from morphlex.errors import require_extra
from morphlex.layers.features import Features
from morphlex.layers.network import Network
from morphlex.store import Model

TAGGERS = ("compact", "transformer")


class Tagger(Protocol):
    """Gives each word an index into `tags`, from the words of its own sentence alone."""

    tags: Sequence[Tag]

    def __call__(self, batch: Batch) -> Ints: ...


class CompactTagger:
    def __init__(self, model: Model, features: Features) -> None:
        self.tags: Sequence[Tag] = model.tags
        self._network = Network(model, features)

    def __call__(self, batch: Batch) -> Ints:
        opens = batch.words.opens >= SENTENCE
        return self._network.classify(batch.types, batch.words.type, opens, opens)


def open_tagger(model: Model, features: Features, base_model: str | None) -> Tagger:
    if model.manifest["kind"] == "transformer":
        require_extra("transformer", "torch", "transformers", "peft")
        from morphlex.layers.transformer import TransformerTagger

        return TransformerTagger(model, base_model)
    return CompactTagger(model, features)
