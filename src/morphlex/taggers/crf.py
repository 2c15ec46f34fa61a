"""Linear-chain CRFs, over log-linear scores or over a BiLSTM's."""

import numpy as np

from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.languages.language import Language
from morphlex.networks.network import ZERO, Embeddings, open_session
from morphlex.store import Model
from morphlex.taggers.decoder import Decoding, LabelAutomaton
from morphlex.taggers.maxent import LinearScores
from morphlex.taggers.sequence import SequenceTagger
from morphlex.taggers.tagger import Sentences, TaggerOptions


class CrfTagger(SequenceTagger):
    def __init__(self, model: Model, language: Language, options: TaggerOptions) -> None:
        super().__init__(model, language, options)
        self._automaton = LabelAutomaton.of_pairs(model.arrays("pairs.safetensors")["pairs"])
        self._open(model)

    def decoding(self, sentences: Sentences) -> Decoding:
        rows = np.arange(len(sentences.ids))
        return Decoding(self._automaton, self._scores(sentences), rows, sentences.opens)

    def _open(self, model: Model) -> None:
        self._linear = LinearScores(model, self._language)

    def _scores(self, sentences: Sentences) -> Array:
        return self._linear(sentences) * self._linear.scale


class BilstmCrfTagger(CrfTagger):
    def _open(self, model: Model) -> None:
        self._embeddings, self._session = Embeddings(model, self._language), open_session(model)

    def _scores(self, sentences: Sentences) -> Array:
        vectors = sentences.types.table(self._embeddings, sentences.ids)
        scores = np.empty((len(sentences.ids), len(self.labels)), np.float32)
        for words in of_equal_length(sentences.opens):
            inputs = vectors[sentences.ids[words]].astype(np.float32) - ZERO
            [scores[words]] = self._session.run(None, {"vectors": inputs})
        return scores


def of_equal_length(opens: Flags) -> list[Ints]:
    """For each length of sentence, the places of the words: a column for each sentence."""
    firsts = np.flatnonzero(opens)
    lengths = np.diff(firsts, append=len(opens))
    return [np.arange(size)[:, None] + firsts[lengths == size] for size in np.unique(lengths)]
