"""The hybrid tagger: rules narrow each word's candidates, and the HMM chooses among them."""

import numpy as np

from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.store import Model
from morphlex.taggers.decoder import Decoding
from morphlex.taggers.hmm import HmmTagger
from morphlex.taggers.rule_based import RuleTagger
from morphlex.taggers.rules.engine import PaddedSentences
from morphlex.taggers.sequence import SequenceTagger
from morphlex.taggers.tagger import Sentences, TaggerOptions


class HybridTagger(HmmTagger, RuleTagger):
    """Context rules need their neighbours' tags, so the HMM runs before them and again after."""

    soft = True

    def __init__(self, model: Model, language: Language, options: TaggerOptions) -> None:
        super().__init__(model, language, options)
        # A label that only rules give moves like the commonest label with its XPOS.
        for label in np.flatnonzero(self.vocabulary.label_counts == 0).tolist():
            for table in (self._automaton.weights, self._automaton.following):
                table[:, label] = table[:, self.labels.alike(label)[0]]

    def before_context(self, sentences: Sentences, reach: int = 1) -> tuple[PaddedSentences, Ints]:
        text, places = super().before_context(sentences, reach)
        text.labels[places] = super().decoding(sentences).best_path()
        return text, places

    def decoding(self, sentences: Sentences) -> Decoding:
        text, places = self.before_context(sentences)
        scores = sentences.types.lookup(self._scores, sentences.ids)
        for rule, found in self.book.settle(text, places, self.vocabulary):
            words = np.searchsorted(places, found)
            kept = scores[words[:, None], rule.targets]
            scores[words] = -np.inf
            scores[words[:, None], rule.targets] = kept
            emptied = np.isinf(kept).all(axis=1)
            scores[words[emptied], text.labels[found[emptied]]] = 0
        return Decoding(self._automaton, scores, np.arange(len(places)), sentences.opens)

    def reasons(self, sentences: Sentences) -> list[list[str]]:
        parts = RuleTagger.reasons(self, sentences), SequenceTagger.reasons(self, sentences)
        return [rules + trellis for rules, trellis in zip(*parts, strict=True)]

    def _facts(self, types: WordTypes, ids: Ints) -> Array:
        facts = super()._facts(types, ids)
        is_kept = np.isfinite(self._emission_scores(facts["ranks"])) | (facts["rule"] >= 0)[:, None]
        facts["ranks"] *= is_kept
        return facts

    def _scores(self, types: WordTypes, ids: Ints) -> Array:
        return self._emission_scores(types.table(self._facts, ids)["ranks"][ids])
