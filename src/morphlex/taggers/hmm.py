"""The hidden Markov model."""

from collections.abc import Sequence

import numpy as np

from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.errors import ChoiceError
from morphlex.languages.language import Language
from morphlex.store import Model
from morphlex.taggers.decoder import Decoding, LabelAutomaton
from morphlex.taggers.sequence import SequenceTagger
from morphlex.taggers.tagger import Sentences, TaggerOptions

EDGE = "<edge>"  # in the tables, the start or the end of a sentence
_BACKOFF = 4  # Witten-Bell: the weight of the shorter history, for each label seen after a longer
_LEAST = 0.002  # a word can't have a label that is less likely than this, beside its likeliest


class HmmTagger(SequenceTagger):
    def __init__(self, model: Model, language: Language, options: TaggerOptions) -> None:
        super().__init__(model, language, options)
        self.order: int = options.order or model.manifest["order"]
        self._trigrams = model.arrays("trigrams.safetensors.gz")["trigrams"]
        self._automaton = self._smoothed()

    def decoding(self, sentences: Sentences) -> Decoding:
        scores = sentences.types.table(self._scores, sentences.ids)
        return Decoding(self._automaton, scores, sentences.ids, sentences.opens)

    def transitions(self, *history: str) -> dict[str, float]:
        """P(tag | the tags before it), as far back as the order goes."""
        numbers = {name: label for label, name in enumerate([*self.labels.names, EDGE])}
        state = 0
        for name in history:
            if not (labels := [numbers[name]] if name in numbers else self.labels.matching(name)):
                raise ChoiceError.among("tag", name, numbers)
            state = self._automaton.following[state, labels[0]]
        return _table(list(numbers), np.exp(self._automaton.weights[state]))

    def emissions(self, word: str) -> dict[str, float]:
        """P(word | tag), for the word's possible tags. An unknown word counts as seen once."""
        rows = self.vocabulary.rows(self._language.clean([word]))
        odds = np.exp(self._emission_scores(self.vocabulary.probabilities(rows))[0])
        return _table(self.labels.names, odds * max(self.vocabulary.counts(rows).sum(), 1))

    def _scores(self, types: WordTypes, ids: Ints) -> Array:
        return self._emission_scores(self._out_of_context(types, ids))

    def _emission_scores(self, weights: Array) -> Array:
        """By Bayes' rule, less the count of the word, which is the same on every path."""
        possible = weights > _LEAST * weights.max(axis=1, keepdims=True)
        ratios = weights / (self.vocabulary.label_counts + 1)
        return np.log(ratios, out=np.full_like(ratios, -np.inf), where=possible)

    def _smoothed(self) -> LabelAutomaton:
        """States: the start, then one for each label, then one for each pair that was seen."""
        size = len(self.labels) + 1
        second, previous, label, count = self._trigrams.T.astype(np.int64)
        # The edge is stored as -1, and so lands last.
        second, previous, label = second % size, previous % size, label % size
        bigrams = np.zeros((size, size))
        np.add.at(bigrams, (previous, label), count)
        table = (bigrams.sum(axis=0, keepdims=True) + 1) / (bigrams.sum() + size)
        following = np.zeros((1, size), np.int32)
        if self.order > 1:
            table, following, _ = LabelAutomaton.of_pairs(_backed_off(bigrams, table))
        if self.order > 2:
            inner = previous < size - 1
            pairs, rows = np.unique((second * size + previous)[inner], return_inverse=True)
            trigrams = np.zeros((len(pairs), size))
            trigrams[rows, label[inner]] = count[inner]
            firsts, lasts = np.divmod(pairs, size)
            following[(firsts + 1) % size, lasts] = size + np.arange(len(pairs))
            table = np.vstack([table, _backed_off(trigrams, table[lasts + 1])])
            following = np.vstack([following, following[lasts + 1]])
        no_limit = np.full((size - 1, size - 1), np.inf, np.float32)
        return LabelAutomaton(np.log(table).astype(np.float32), following, no_limit)


def _backed_off(counts: Array, shorter: Array) -> Array:
    weights = counts + shorter * _BACKOFF * np.count_nonzero(counts, axis=1)[:, None].clip(1)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _table(names: Sequence[str], values: Array) -> dict[str, float]:
    return {names[n]: float(values[n]) for n in np.argsort(-values, kind="stable") if values[n]}
