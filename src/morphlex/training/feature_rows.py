"""Choose the features that a model has room for."""

import numpy as np

from morphlex import store
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.networks.features import FORM, FeatureHasher, Hashes
from morphlex.networks.network import FeatureIndex, slots

_FORM_DROPOUT = 0.15


class FeatureRows:
    """Each word type's rows in a table of embeddings for the features that are common in `ids`."""

    dropout = 0.05

    def __init__(self, hashes: Hashes, ids: Ints, most: int) -> None:
        counts = np.bincount(ids, minlength=len(hashes))
        self.index = commonest(hashes, counts, most)
        self.rows = self.index(hashes)
        # The rarer a form, the more often it is hidden, so that unseen words are learnt too.
        self._form_dropout = _FORM_DROPOUT + 0.5 / (1 + counts)

    def thinned(self, ids: Ints, random: np.random.Generator) -> Array:
        rows = self.rows[ids]
        rows[random.random(rows.shape) < self.dropout] = 0
        rows[random.random(len(rows)) < self._form_dropout[ids], FORM] = 0
        return rows

    def embeddings_file(self, vectors: Array) -> dict[str, bytes]:
        """`vectors` are already on the scale of signed bytes."""
        rounded = vectors.round().clip(-127, 127).astype(np.int8)
        return {
            "embeddings.safetensors": store.arrays_file(keys=self.index.keys, embeddings=rounded)
        }


def hashes_of(types: WordTypes, language: Language) -> Hashes:
    return types.lookup(FeatureHasher(language), np.arange(len(types.forms)))


def commonest(hashes: Hashes, counts: Ints, most: int) -> FeatureIndex:
    """The commonest features of word types with these `counts`, one for each slot."""
    keys, places = np.unique(hashes, return_inverse=True)
    totals = np.bincount(places.ravel(), np.repeat(counts, hashes.shape[1]))
    order = np.argsort(-totals, kind="stable")
    keys = keys[order[totals[order] >= 2]]
    _, firsts = np.unique(slots(keys), return_index=True)
    return FeatureIndex(np.insert(keys[np.sort(firsts)[:most]], 0, 0))
