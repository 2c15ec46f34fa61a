"""Batches whose tags and lemmas come from a treebank, not from a model."""

import numpy as np

from morphlex.documents.batch import Batch
from morphlex.documents.records import Treebank
from morphlex.documents.tags import Tag, Tagging
from morphlex.documents.word_types import WordTypes
from morphlex.layers.features import Features
from morphlex.layers.lemmas import Lemmas
from morphlex.layers.setup import Setup
from morphlex.layers.tags import Tags


def as_given(sentences: Treebank) -> Batch:
    """Norms are the forms themselves, and there are no later layers."""
    batch = Batch.of_records(sentences, WordTypes(), None)
    words = [word for sentence in sentences for word in sentence.words]
    # Later layers work once for each word and tag, so each lemma gets a tag of its own.
    readings: dict[tuple[Tag, str], int] = {}
    ids = [readings.setdefault((word.tag, word.lemma), len(readings)) for word in words]
    tagging = Tagging(np.array(ids, np.int64), [tag for tag, _ in readings])
    batch.results = {Tags: tagging, Features: tagging, Lemmas: [word.lemma for word in words]}
    return batch


def with_layers(given: Batch, setup: Setup) -> Batch:
    """The same words, tags and any lemmas, with the norms and the other layers of `setup`."""
    types = WordTypes(setup.language.clean)
    ids = types.ids(given.types.forms)
    words = given.words._replace(type=ids[given.words.type], token_type=ids[given.words.token_type])
    batch = Batch(given.text, words, types, setup)
    batch.records = given.records
    batch.results = {kind: given.results[kind] for kind in (Tags, Features)}
    if any(given.results.get(Lemmas, ())):
        batch.results[Lemmas] = given.results[Lemmas]
    return batch
