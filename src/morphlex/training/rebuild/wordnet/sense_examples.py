"""Turn sense-tagged text into what the scores of senses learn from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from morphlex.documents.batch import PARAGRAPH, SENTENCE
from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.layers.senses.entries import CLASS_OF, Entry, EntryFinder, Items
from morphlex.layers.senses.learnt import Observer
from morphlex.networks.features import Hashes
from morphlex.pipeline import Pipeline, batcher_of
from morphlex.training.rebuild.wordnet.semcor import Document

SEMCOR, GLOSSES, EXAMPLES = range(3)  # the sources


class SenseExamples(NamedTuple):
    """Annotated words that have several candidates; and those candidates, end to end."""

    sources: Ints
    groups: Ints
    sizes: Ints
    context: Array
    synsets: Ints
    priors: Array
    hashes: Hashes
    is_right: Flags

    @classmethod
    def joined(cls, parts: Sequence["SenseExamples"]) -> "SenseExamples":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def uses_in(document: Document) -> Iterator[tuple[str, int]]:
    for word in chain.from_iterable(document):
        for number in word.synsets:
            yield f"{word.lemma} {CLASS_OF[word.upos]}", number


class ExampleMaker:
    def __init__(self, nlp: Pipeline, finder: EntryFinder, observe: Observer) -> None:
        self._nlp, self._finder, self._observe = nlp, finder, observe
        self._random = np.random.default_rng(0)

    def __call__(
        self, document: Document, source: int, as_one_paragraph: bool = False
    ) -> SenseExamples:
        """The words keep the tagger's tags, as in use."""
        batch = batcher_of(self._nlp).of_words([[word.text for word in each] for each in document])
        if as_one_paragraph:
            batch.words.opens[batch.words.opens == PARAGRAPH] = SENTENCE
        words, entries = list(chain.from_iterable(document)), {}
        for place, (word, found) in enumerate(zip(words, self._finder.words(batch), strict=True)):
            is_given = word.synsets and found.upos != "AUX"
            entry = self._finder.entry(word.lemma, CLASS_OF[word.upos]) if is_given else found.entry
            if entry:
                entries[place] = entry
        own = Counter(uses_in(document) if source == SEMCOR else ())
        unseen = {it: self._without(it, own) for it in dict.fromkeys(entries.values())}
        firsts = np.array(list(entries))
        items = Items.of(firsts, firsts + 1, [unseen[it] for it in entries.values()])
        evidence = self._observe(batch, items)
        synsets, places = items.synsets[evidence.candidates], firsts[items.owners]
        pairs = zip(synsets.tolist(), places[evidence.candidates].tolist(), strict=True)
        is_right = np.array([synset in words[place].synsets for synset, place in pairs])
        wanted = np.bincount(evidence.owners, is_right) > 0
        kept = wanted[evidence.owners]
        return SenseExamples(
            np.full(wanted.sum(), source),
            evidence.groups[wanted],
            np.bincount(evidence.owners)[wanted],
            evidence.context[wanted].astype(np.float16),
            synsets[kept],
            evidence.priors[kept],
            evidence.hashes[kept],
            is_right[kept],
        )

    def _without(self, entry: Entry, own: Counter[tuple[str, int]]) -> Entry:
        """New text has not been counted, so neither is this document.

        WordNet's order comes from the same counts, and is likewise hidden.
        """
        uses = [n - own[entry.name, it] for it, n in zip(entry.synsets, entry.uses, strict=True)]
        if uses == list(entry.uses):
            return entry
        order = np.lexsort((self._random.random(len(uses)), np.negative(uses))).tolist()
        return Entry(
            entry.name, tuple(entry.synsets[n] for n in order), tuple(uses[n] for n in order)
        )
