"""Where a collection has a query's words: by their form, their lemma, or spaced another way."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.search import kernels
from morphlex.search.analysis import Analyser
from morphlex.search.collection import Collection
from morphlex.search.queries import Asked, Phrase
from morphlex.search.weighting import BM25
from morphlex.search.words import IndexedWord

_LEAST_SHARE = 0.3  # of a form's occurrences, for a lemma to be taken as meant by it
_SHORTEST_LATIN_HALF, _SHORTEST_HALF = 3, 2  # of a compound that is written with a space
_SURE_START = 4  # letters of a word that its endings leave as they are
_MOST_CACHED = 4096
Pattern = list[Array]  # for each word of a phrase, the entries that it may be, in order


class Occurrences(NamedTuple):
    documents: Array  # in order
    counts: Array
    masks: Array
    mask: int = 0  # a document with one of these bits has the form that was typed

    @property
    def is_exact(self) -> Flags:
        return (self.masks & self.mask).astype(np.bool_)


_NOWHERE = Occurrences(np.zeros(0, np.int32), np.zeros(0, np.float32), np.zeros(0, np.uint16))
_ALL_BITS = np.iinfo(np.uint16).max


class Match(NamedTuple):
    """A word of a query, in a collection."""

    label: str
    documents: Array
    weights: Array  # as if every document had the form that was typed
    found: Occurrences
    terms: list[int]
    entries: Sequence[int]  # that match besides those of its terms
    patterns: list[Pattern]  # for the ways in which it is written as two words


class Matcher:
    def __init__(self, collection: Collection, analyser: Analyser) -> None:
        self.collection, self._analyser = collection, analyser
        self._vocabulary = collection.vocabulary
        # No lru_cache: its cycle would keep a replaced collection in memory, and its file mapped.
        self._matches: dict[tuple[Asked, tuple[Asked, ...], str], Match] = {}

    def match(self, asked: Asked, joined: tuple[Asked, ...], weighting: str) -> Match:
        """`joined` has the compounds that the word makes with its neighbours in the query."""
        key = asked, joined, weighting
        if (match := self._matches.get(key)) is None:
            if len(self._matches) >= _MOST_CACHED:
                self._matches.clear()
            match = self._matches[key] = self._match(*key)
        return match

    def entries(self, match: Match) -> list[Array]:
        """Those that match as one word."""
        return [np.asarray(match.entries, np.int32), *map(self._vocabulary.with_term, match.terms)]

    def having(self, phrase: Phrase) -> Array:
        """The documents, in order. Two words may also be written as one."""
        if len(phrase) == 1:
            return self.match(phrase[0], (), BM25).documents
        found = [self.occurrences(phrase)]
        if len(phrase) == 2 and (joined := self.joined(phrase[0].word.form, phrase[1].word.form)):
            found += map(self._row, self._terms(joined))
        return _united(found).documents

    def pattern(self, phrase: Phrase) -> Pattern:
        """A stop word must be there as it is."""
        pattern = []
        for asked in phrase:
            entries = self._entries_of(self._terms(asked._replace(is_name=False)))
            if asked.is_prefix:
                entries = np.union1d(entries, self._vocabulary.with_prefix(asked.word.form))
            pattern.append(entries.astype(np.int32))
        return pattern

    def occurrences(self, phrase: Phrase) -> Occurrences:
        rows = [
            _united(map(self._row, self._terms(it)))
            for it in phrase
            if not (it.word.is_stop or it.is_prefix)
        ]
        if len(phrase) == len(rows) == 1:
            return rows[0]
        return self._scanned(self.pattern(phrase), [it.documents for it in rows])

    def places(self, pattern: Pattern, documents: Array) -> tuple[Array, Ints]:
        """How often each document has the pattern, and where among all words it starts."""
        if not all(map(len, pattern)):
            return np.zeros(len(documents), np.float32), np.zeros(0, np.int64)
        ends = np.cumsum([0, *map(len, pattern)])
        words, bounds = self.collection.words, self.collection.bounds
        return kernels.phrase_places(words, bounds, documents, np.concatenate(pattern), ends)

    def _match(self, asked: Asked, joined: tuple[Asked, ...], weighting: str) -> Match:
        word, vocabulary = asked.word, self._vocabulary
        terms, patterns, entries = self._terms(asked), [], range(0)
        if word.is_stop:
            found = [] if asked.is_prefix else self._stop_word(asked, terms)
        else:
            masks = vocabulary.masks(vocabulary.with_form(word.form))
            found = [self._row(term, masks.get(term, 0)) for term in terms]
            for pattern, occurrences in self._spaced(word):
                patterns.append(pattern)
                found.append(occurrences)
        for compound in joined:
            more = self._terms(compound)
            terms += more
            found += map(self._row, more)
        label = word.form if word.is_stop else word.stem + word.sense
        if asked.is_prefix:
            label, entries = word.form + "*", vocabulary.with_prefix(word.form)
            found += self._with_entries(entries)
        united = found[0] if len(found) == 1 else _united(found)
        weights = self.weights(united, weighting)
        return Match(label, united.documents, weights, united, terms, entries, patterns)

    def weights(self, found: Occurrences, weighting: str) -> Array:
        documents, counts, _, _ = found
        if not len(documents):
            return counts
        total = None if weighting == BM25 else float(counts.sum())
        return self.collection.weights(weighting, documents, counts, len(documents), total)

    def _terms(self, asked: Asked) -> list[int]:
        """A word's stem and its lemmas', as far as the collection has them."""
        word, numbers = asked.word, self._vocabulary.numbers
        own = numbers.get(word.name if asked.is_name else word.stem + word.sense)
        terms = [] if own is None else [own]
        # Spellings that fold to one form may still be stemmed apart, as गाउँ and गाउं are.
        if word.is_stop or (word.form.isascii() and not (word.lemma or word.needs_context)):
            return terms
        entries, lemma = self._vocabulary.with_form(word.form), word.lemma
        if entries and not word.sense:
            lemmas = self._usual_lemmas(entries)
        else:
            if word.needs_context:
                lemma = self._analyser.lemma_alone(word.code, asked.written)
            lemmas = [numbers[lemma + word.sense]] if lemma + word.sense in numbers else []
        return terms + [it for it in lemmas if it != own]

    def _usual_lemmas(self, entries: range) -> list[int]:
        """How the collection mostly uses a form is the best guess at what a query means by it."""
        span = slice(entries.start, entries.stop)
        terms = self._vocabulary.main_terms[span].tolist()
        counts = dict.fromkeys(terms, 0)
        for term, count in zip(terms, self.collection.frequencies[span].tolist(), strict=True):
            counts[term] += count
        least = _LEAST_SHARE * sum(counts.values())
        return [term for term, count in counts.items() if count >= least]

    def _stop_word(self, asked: Asked, terms: list[int]) -> list[Occurrences]:
        """Stop words are too common to be listed by document, so every document is read."""
        if asked.is_name:
            return [self._row(term, _ALL_BITS) for term in terms]
        form, numbers = asked.word.form, self._vocabulary.numbers
        typed = np.array(self._vocabulary.with_form(form), np.int32)
        found = [self._scanned([typed], [])._replace(mask=_ALL_BITS)]
        terms += [numbers[it] for it in (asked.word.lemma, form) if it in numbers]
        others = np.setdiff1d(self._entries_of(terms), typed)
        if len(others):
            found.append(self._scanned([others], []))
        return found

    def _spaced(self, word: IndexedWord) -> Iterator[tuple[Pattern, Occurrences]]:
        """The word as two: data base. Neither may be a stop word, or "not able" would be one."""
        vocabulary, form = self._vocabulary, word.form
        forms, main_terms = vocabulary.first_entries, vocabulary.main_terms
        shortest = _SHORTEST_LATIN_HALF if form.isascii() else _SHORTEST_HALF
        if word.parts:
            form = "".join(it for it in form if it.isalnum() or not it.isascii())
        # The second half is more than an ending.
        for cut in range(shortest, min(len(form) - shortest + 1, len(word.stem))):
            if (first := forms.get(form[:cut])) is None:
                continue
            # The collection may have the second half only with another ending.
            second = forms.get(form[cut:])
            if second is None and form[cut:-1].startswith(word.stem[cut:]):
                second = forms.get(form[cut:-1])
            after = (
                vocabulary.numbers.get(word.stem[cut:])
                if second is None
                else main_terms.item(second)
            )
            if after is None:
                continue
            halves = main_terms.item(first), after
            documents = kernels.shared(*(self._row(it).documents for it in halves))
            if len(documents):
                pattern = list(map(vocabulary.with_term, halves))
                found = self._scanned(pattern, [documents])
                if len(found.documents):
                    yield pattern, found

    def joined(self, first: str, second: str) -> Asked | None:
        """The two forms as one word, if the collection has it."""
        if not self._vocabulary.with_prefix(first + second[:_SURE_START]):
            return None
        read = self._analyser.reader.read
        word = read(first + second)._replace(needs_context=False)
        joined = Asked(word, first + second)
        is_new = word.stem != read(first).stem and not word.is_stop
        return joined if is_new and self._terms(joined) else None

    def _with_entries(self, entries: range) -> Iterator[Occurrences]:
        """The documents that have these very entries."""
        vocabulary = self._vocabulary
        masks = vocabulary.masks(entries)
        for term in set(vocabulary.main_terms[entries.start : entries.stop].tolist()):
            row = self._row(term, masks[term])
            has_it = row.is_exact
            yield Occurrences(
                row.documents[has_it], row.counts[has_it], row.masks[has_it], row.mask
            )

    def _row(self, term: int, mask: int = 0) -> Occurrences:
        bounds, documents, counts, masks = self.collection.postings
        span = slice(bounds.item(term), bounds.item(term + 1))
        return Occurrences(documents[span], counts[span], masks[span], mask)

    def _entries_of(self, terms: list[int]) -> Array:
        rows = list(map(self._vocabulary.with_term, terms))
        return rows[0] if len(rows) == 1 else np.unique(np.concatenate([_NOWHERE.documents, *rows]))

    def _scanned(self, pattern: Pattern, rows: list[Array]) -> Occurrences:
        """In the documents that are in all of `rows`."""
        rows = rows or [np.arange(self.collection.size, dtype=np.int32)]
        documents = reduce(kernels.shared, sorted(rows, key=len))
        counts, _ = self.places(pattern, documents)
        places = counts.nonzero()
        return Occurrences(documents[places], counts[places], np.ones(len(places[0]), np.uint16))


def _united(each: Iterable[Occurrences]) -> Occurrences:
    """One word may be in several of them, so a document's count is its highest."""
    found = [it for it in each if len(it.documents)]
    if len(found) < 2:
        return found[0] if found else _NOWHERE
    documents = np.concatenate([it.documents for it in found])
    counts = np.concatenate([it.counts for it in found])
    masks = np.concatenate([it.masks & it.mask for it in found])
    order = documents.argsort(kind="stable")
    return Occurrences(*kernels.merged(order, documents, counts, masks), _ALL_BITS)
