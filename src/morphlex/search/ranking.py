"""Rank documents for a query.

Documents with the query's own words come first, and for a single word, those with the form that was
typed. The best of them are put in order again with the help of synonyms, proximity and feedback.
Documents that only WordNet finds come last, and are sought only when they are needed.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.search import kernels, weighting
from morphlex.search.collection import LEAST_WEIGHT
from morphlex.search.matching import Match, Matcher, Pattern
from morphlex.search.queries import Asked, Phrase, Query, QueryToken
from morphlex.search.reordering import ScorePart, Share, feedback, placement
from morphlex.search.snippets import QUERY, WORDNET, Marked
from morphlex.search.thesaurus import Relative, Thesaurus
from morphlex.search.weighting import BM25

_PLACEMENT = "the query's terms stand early or close together"
_REORDERED = 100
# With few documents, the best hits' other words say nothing about the topic.
_LEAST_FOR_FEEDBACK = 50
# In a longer query, one word's synonyms hardly change the order, and take most of the time.
_MOST_FOR_SYNONYMS = 3
_STEP_DOWN = 0.9  # from the last score of one tier to the first of the next, at most


class Ranked(NamedTuple):
    """The documents that have a relative of a query's word."""

    relative: Relative
    documents: Array
    scores: Array


class Ranking:
    """One query's. Later pages, the total and the reasons are worked out when asked for."""

    def __init__(
        self,
        matcher: Matcher,
        query: Query,
        weighting: str,
        thesaurus: Thesaurus | None,
        allowed: Flags | None,
    ) -> None:
        """Without a `thesaurus`, only the query's own words count."""
        self.query, self._matcher, self._collection = query, matcher, matcher.collection
        self._weighting, self._thesaurus = weighting, thesaurus
        self._allowed = self._restricted(allowed)
        # With nothing but a filter or a phrase to go by, all that it allows is found.
        self._finds_all_allowed = bool(query.required) or (
            allowed is not None and not query.text.strip()
        )
        self.matches = self._matched()
        self._weights = self._query_weights()
        self._reordered: Ints | None = None
        self._parts: list[ScorePart] = []

    def top(self, count: int) -> tuple[list[int], list[float]]:
        """The first documents and their scores. A higher `count` changes neither."""
        documents: list[int] = []
        scores: list[float] = []

        def append(top: Ints, values: Array) -> None:
            if scores and len(top):
                values = values * min(_STEP_DOWN * scores[-1] / values.item(0), 1)
            documents.extend(top.tolist())
            scores.extend(values.tolist())

        for tier in self._tiers():
            is_reordered = self._thesaurus and not documents
            append(*(self._reorder if is_reordered else _best)(tier, count - len(documents)))
            if len(documents) == count:
                return documents, scores
        if (related := self._related()) is not None:
            append(*_best(related, count - len(documents)))
        return documents, scores

    def total(self) -> int:
        related = self._related()
        count = np.count_nonzero(self._scores())
        return int(count if related is None else count + np.count_nonzero(related))

    def shares(self, document: int, score: float) -> list[Share]:
        shares = []
        for (_, match), weight in zip(self.matches, self._weights, strict=True):
            if (place := _place(match.documents, document)) is not None:
                factor = 1 if match.found.is_exact[place] else self._collection.settings.other_form
                shares.append(
                    Share(match.label, QUERY, factor * weight * match.weights.item(place))
                )
        if self._reordered is not None and document in self._reordered:
            shares += [it for part in self._parts for it in part.shares(document)]
            rest = score - sum(it.score for it in shares)
            return [*shares, Share("", _PLACEMENT, rest)] if rest > 1e-4 else shares
        for relative, documents, scores in () if shares else self._relatives:
            if (place := _place(documents, document)) is not None:
                name = " ".join(it.word.form for it in relative.phrase)
                shares.append(Share(name, relative.origin, scores.item(place)))
        whole = sum(it.score for it in shares) or 1
        return [it._replace(score=it.score * score / whole) for it in shares]

    def marked(self, document: int) -> list[Marked]:
        matcher, collection = self._matcher, self._collection
        first, words = collection.bounds[document], collection.words_of(document)

        def places(pattern: Pattern) -> Ints:
            _, starts = matcher.places(pattern, np.array([document], np.int32))
            return (starts[:, None] - first + np.arange(len(pattern))).ravel()

        marked = []
        for _, match in self.matches:
            single = np.flatnonzero(np.isin(words, np.concatenate(matcher.entries(match))))
            found = np.concatenate([single, *map(places, match.patterns)])
            inner = single[~np.isin(collection.vocabulary.main_terms[words[single]], match.terms)]
            marked.append(Marked(found, QUERY, self._rarity(match), inner))
        weight = sum(it.weight for it in marked) or 1
        phrases = [it for it in self.query.required if len(it) > 1]
        marked += [Marked(places(matcher.pattern(it)), QUERY, weight) for it in phrases]
        relatives = [it for _, it in self._synonyms]
        if not any(len(it.places) for it in marked):
            relatives = [it.relative for it in self._relatives]
        return marked + [
            Marked(places(matcher.pattern(it.phrase)), WORDNET, it.weight) for it in relatives
        ]

    def _restricted(self, allowed: Flags | None) -> Flags | None:
        required, excluded = self.query.required, self.query.excluded
        if not (required or excluded):
            return allowed
        size = self._collection.size
        allowed = np.ones(size, np.bool_) if allowed is None else allowed.copy()
        for phrase in required:
            has_it = np.zeros(size, np.bool_)
            has_it[self._matcher.having(phrase)] = True
            allowed &= has_it
        for phrase in excluded:
            allowed[self._matcher.having(phrase)] = False
        return allowed

    def _matched(self) -> list[tuple[QueryToken, Match]]:
        """Stop words count only in a query that has nothing else."""
        matcher, tokens = self._matcher, self.query.tokens
        joined: dict[int, tuple[Asked, ...]] = {}
        for first, second in pairwise(tokens):
            one, other = first.asked.word, second.asked.word
            is_pair = first.is_hyphenated or not (one.is_stop or other.is_stop)
            if is_pair and (both := matcher.joined(one.form, other.form)):
                for token in first, second:
                    joined[token.start] = (*joined.get(token.start, ()), both)
        matches = []
        for token in tokens:
            asked, compounds = token.asked, joined.get(token.start, ())
            if not asked.word.is_stop or asked.is_prefix or asked.is_name:
                match = matcher.match(asked, compounds, self._weighting)
                # May is a stop word after all, where no document has it as a name.
                if len(match.documents) or not (asked.is_name and asked.word.needs_context):
                    matches.append((token, match))
            elif compounds:  # check-in
                matches.append((token, matcher.match(compounds[0], (), self._weighting)))
        if matches or self.query.required:
            return matches
        plain = (it._replace(asked=it.asked._replace(is_name=False)) for it in tokens)
        return [(it, matcher.match(it.asked, (), self._weighting)) for it in plain]

    def _query_weights(self) -> list[float]:
        if self._weighting == BM25:
            return [1.0] * len(self.matches)
        # A repeated word is one side of the query's vector, and each repeat has its part of that.
        repeats = Counter(match.label for _, match in self.matches)
        counts = np.array([repeats[match.label] for _, match in self.matches], float)
        sizes = np.array([len(match.documents) for _, match in self.matches])
        weights = np.ones(len(counts)) if self._weighting == "binary" else counts
        if self._weighting == "tfidf":
            rarities = np.log(max(self._collection.size, 1) / sizes.clip(1))
            weights = (weights * rarities).clip(1e-12)
        length = np.sqrt((weights**2 / counts)[sizes > 0].sum()) or 1
        return list((weights / counts / length).tolist())

    def _scores(self) -> Array:
        scores = np.zeros(self._collection.size, np.float32)
        other_form = self._collection.settings.other_form
        for (_, match), weight in zip(self.matches, self._weights, strict=True):
            documents, _, masks, mask = match.found
            kernels.add_to(
                scores, documents, match.weights, masks, mask, weight, weight * other_form
            )
        if self._finds_all_allowed:
            scores += LEAST_WEIGHT
        return scores if self._allowed is None else scores * self._allowed

    def _tiers(self) -> Iterator[Array]:
        """The scores of the documents that have the query's own words."""
        scores = self._scores()
        if len(self.matches) != 1:
            yield scores
            return
        [(_, match)] = self.matches
        others = match.documents[~match.found.is_exact]
        values, scores[others] = scores[others], 0
        yield scores
        scores = np.zeros_like(scores)
        scores[others] = values
        yield scores

    def _related(self) -> Array | None:
        if not self._relatives:
            return None
        scores = np.zeros(self._collection.size, np.float32)
        for _, documents, values in self._relatives:
            scores[documents] += values
        scores[self._scores() > 0] = 0
        return scores if self._allowed is None else scores * self._allowed

    @cached_property
    def _relatives(self) -> list[Ranked]:
        if not self._thesaurus or self.query.required:
            return []
        matcher, matches = self._matcher, dict(self._expandable)
        found: dict[Phrase, Ranked] = {}
        for token, relative in self._thesaurus.relatives(self.query, list(matches)):
            occurrences = matcher.occurrences(relative.phrase)
            documents = occurrences.documents
            if size := len(documents):
                scores = matcher.weights(occurrences, self._weighting)
                scores *= self._relative_weight(relative, matches[token], size)
                found.setdefault(relative.phrase, Ranked(relative, documents, scores))
        return list(found.values())

    @cached_property
    def _synonyms(self) -> list[tuple[Match, Relative]]:
        if not self._thesaurus or len(self.matches) > _MOST_FOR_SYNONYMS:
            return []
        return [
            (match, relative)
            for token, match in self._expandable
            for relative in self._thesaurus.synonyms(token.asked.word.code, token.asked.written)
            if len(relative.phrase) == 1
        ]

    @property
    def _expandable(self) -> list[tuple[QueryToken, Match]]:
        """Not a word that is required, nor a prefix, nor a stop word."""
        fixed = {it for phrase in self.query.required for it in phrase}
        return [
            (token, match)
            for token, match in self.matches
            if not (token.asked.is_prefix or token.asked.word.is_stop or token.asked in fixed)
        ]

    def _relative_weight(self, relative: Relative, match: Match, documents_with: float) -> float:
        """A rare synonym must not count for more than the word that it stands for."""
        rarity = weighting.rarity(documents_with, self._collection.size)
        return relative.weight * min(self._rarity(match) / float(rarity), 1)

    def _rarity(self, match: Match) -> float:
        return float(weighting.rarity(len(match.documents), self._collection.size))

    def _reorder(self, scores: Array, count: int) -> tuple[Ints, Array]:
        """Scores only rise, so the documents that are not among the best stay below them."""
        collection, ranked = self._collection, kernels.best(scores, max(count, _REORDERED))
        values = scores[ranked].astype(float)
        top, best = ranked[:_REORDERED], values[:_REORDERED]
        if not (len(top) and self.matches):
            return ranked[:count], values[:count]
        self._reordered, self._parts = top, []
        if self._synonyms:
            self._parts.append(self._synonym_part())
            best += self._parts[-1].scores(top)
        if self._weighting == BM25:
            best += placement(self._matcher, [it for _, it in self.matches], top)
        if collection.settings.feedback and collection.size >= _LEAST_FOR_FEEDBACK and len(top) > 1:
            pairs = zip(self.matches, self._weights, strict=True)
            own = sum(weight for (_, match), weight in pairs if len(match.documents))
            weight = collection.settings.feedback * own
            self._parts.append(feedback(collection, self._weighting, top, best, weight))
            best += self._parts[-1].scores(top)
        order = (-values).argsort(kind="stable")[:count]
        return ranked[order], values[order]

    def _synonym_part(self) -> ScorePart:
        collection = self._collection
        taken = {term for _, match in self.matches for term in match.terms}
        scale = 1.0 if self._weighting == BM25 else len(self.matches) ** -0.5
        terms, weights, origins = [], [], []
        for match, relative in self._synonyms:
            word = relative.phrase[0].word
            term = collection.vocabulary.numbers.get(word.stem + word.sense)
            if term is not None and term not in taken:
                taken.add(term)
                terms.append(term)
                size = collection.documents_with[term]
                weights.append(scale * self._relative_weight(relative, match, size))
                origins.append(relative.origin)
        return ScorePart(
            collection, self._weighting, np.array(terms, np.int32), np.array(weights), origins
        )


def _best(scores: Array, count: int) -> tuple[Ints, Array]:
    top = kernels.best(scores, count)
    return top, scores[top]


def _place(documents: Array, document: int) -> int | None:
    place = int(documents.searchsorted(document))
    return place if place < len(documents) and documents[place] == document else None
