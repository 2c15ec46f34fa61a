"""The rule-based tagger: a lexicon, then morphemes, then context."""

from collections.abc import Iterable

import numpy as np

from morphlex.documents.word_types import PADDING, Array, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.store import Model
from morphlex.taggers.classic import ClassicTagger
from morphlex.taggers.labels import Labels
from morphlex.taggers.rules import syntax
from morphlex.taggers.rules.engine import (
    FACTS_OF_PADDING,
    NOWHERE,
    Compiled,
    PaddedSentences,
    RuleBook,
    with_new_labels,
)
from morphlex.taggers.tagger import Sentences, TaggerOptions

_SHOWN = 8  # candidates for each word


class RuleTagger(ClassicTagger):
    soft = False

    def __init__(self, model: Model, language: Language, options: TaggerOptions) -> None:
        super().__init__(model, language, options)
        files = [list(syntax.parse(file)) for file in (model.rules, options.rules) if file]
        self.labels = Labels(with_new_labels(model.tags, [rule for f in files for rule in f]))
        self.book = RuleBook(files, self.labels, language)

    def label(self, sentences: Sentences) -> Ints:
        text, places = self.before_context(sentences)
        for _ in self.book.settle(text, places, self.vocabulary):
            pass
        return text.labels[places]

    def before_context(self, sentences: Sentences, reach: int = 1) -> tuple[PaddedSentences, Ints]:
        """The text as the context rules first see it, and the places of its words."""
        padded, places = sentences.padded(max(self.book.reach, reach))
        facts = sentences.types.table(self._facts, sentences.ids)
        return PaddedSentences.of(facts, padded, places), places

    def reasons(self, sentences: Sentences) -> list[list[str]]:
        text, places = self.before_context(sentences)
        reasons = {place: self._origin(text.facts[text.rows[place]]) for place in places.tolist()}
        for rule, found in self.book.settle(text, places, self.vocabulary):
            for place in found.tolist():
                reasons[place].append(_cited(rule))
        return list(reasons.values())

    def _origin(self, facts: Array) -> list[str]:
        if facts["found"] == NOWHERE:
            return ["candidates: any tag, since neither the lexicon nor a morpheme rule knows it"]
        ranks = facts["ranks"]
        best: Iterable[int] = np.argsort(-ranks, kind="stable")[: np.count_nonzero(ranks)][:_SHOWN]
        line = f"candidates: {' '.join(self.labels.names[label] for label in best)}"
        if facts["rule"] < 0:
            return [f"{line}, from the lexicon"]
        return [line, _cited(self.book.lexical[facts["rule"]])]

    def _facts(self, types: WordTypes, ids: Ints) -> Array:
        rows = types.lookup(self._rows, ids)
        facts = self.book.look_up(types.norms_of(ids), rows, self.vocabulary, self.soft)
        facts[ids == PADDING] = FACTS_OF_PADDING
        return facts


def _cited(compiled: Compiled) -> str:
    rule = compiled.rule
    return f"[{rule.section}], line {rule.line}: {rule}"
