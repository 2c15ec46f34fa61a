"""The log-linear tagger, whose scores the CRF shares."""

import numpy as np

from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.networks.features import FORM, HINT, SHAPE, SUFFIX, FeatureHasher, Hashes
from morphlex.networks.network import FeatureIndex
from morphlex.store import Model
from morphlex.taggers.classic import ClassicTagger
from morphlex.taggers.labels import softmax
from morphlex.taggers.tagger import Sentences, TaggerOptions

REACH = 2
# The columns of features that count, for the word at each distance from the one being tagged.
_NEAR, _FAR = [FORM, SUFFIX + 1, SUFFIX + 2, SHAPE, HINT], [FORM, SHAPE, HINT]
_SEEN = {-2: _FAR, -1: _NEAR, 0: None, 1: _NEAR, 2: _FAR}


def by_distance(hashes: Hashes) -> dict[int, Hashes]:
    """Word types' features as their neighbours see them, hashed apart for each distance."""
    width = hashes.shape[1]
    return {
        distance: hashes[:, [n for n in columns or range(width) if n < width]]
        * np.uint32(0x9E3779B1 + 0x1234568 * distance)
        for distance, columns in _SEEN.items()
    }


class LinearScores:
    """The sum of the weights of a word's features and its neighbours', for each label."""

    def __init__(self, model: Model, language: Language) -> None:
        arrays = model.arrays("weights.safetensors.gz")
        self._features, self._index = FeatureHasher(language), FeatureIndex(arrays["keys"])
        self._weights = arrays["weights"]
        self.scale = np.float32(model.manifest["scale"])

    def __call__(self, sentences: Sentences) -> Array:
        """In whole multiples of `scale`."""
        padded, places = sentences.padded(REACH)
        sums = sentences.types.table(self._sums, sentences.ids)
        flat = sums.reshape(-1, sums.shape[2])
        scores = np.zeros((len(places), sums.shape[2]), np.int16)
        for number, distance in enumerate(_SEEN):
            scores += flat.take(padded[places + distance] * len(_SEEN) + number, axis=0)
        return scores

    def _sums(self, types: WordTypes, ids: Ints) -> Array:
        """What each word type adds at each distance."""
        sums = [
            self._weights.take(self._index(hashes).T, axis=0).sum(axis=0, dtype=np.int16)
            for hashes in by_distance(types.lookup(self._features, ids)).values()
        ]
        return np.stack(sums, axis=1)


class MaxentTagger(ClassicTagger):
    def __init__(self, model: Model, language: Language, options: TaggerOptions) -> None:
        super().__init__(model, language, options)
        self._scores = LinearScores(model, language)

    def label(self, sentences: Sentences) -> Ints:
        return np.asarray(self._scores(sentences).argmax(axis=1))

    def probabilities(self, sentences: Sentences) -> Array:
        return softmax(self._scores(sentences) * self._scores.scale)
