"""The default tagger: a small network, distilled from the transformer."""

import numpy as np

from morphlex.documents.word_types import Array, Ints
from morphlex.languages.language import Language
from morphlex.networks.network import Network
from morphlex.store import Model
from morphlex.taggers.labels import softmax
from morphlex.taggers.tagger import Sentences, Tagger, TaggerOptions


class CompactTagger(Tagger):
    def __init__(self, model: Model, language: Language, options: TaggerOptions) -> None:
        super().__init__(model, language, options)
        self._network = Network(model, language)
        # The logit of each byte. Zero stands for all the scores that are too low to matter.
        self._logits = np.arange(256, dtype=np.float32) * model.manifest["scale"]
        self._logits[0] = -8

    def tag(self, sentences: Sentences) -> Ints:
        return self._network.classify(*sentences, marked=sentences.opens)

    def probabilities(self, sentences: Sentences) -> Array:
        scores = self._network.scores(*sentences, marked=sentences.opens)
        return self.labels.summed(softmax(self._logits[scores]))
