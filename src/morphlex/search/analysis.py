"""From texts to entries. An entry is a word's form, and then the terms that find it.

The first term is the stem of its lemma. The tagger reads only what surrounds the words whose lemma
is in doubt, since it is several times slower than all the rest.
"""

import gc
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from importlib import metadata
from itertools import count, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from morphlex import languages, parallel, store
from morphlex.batching import BATCH_CHARACTERS
from morphlex.documents.batch import SEPARATOR, text_starts
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Ints, Numbering
from morphlex.formats.sources import TextFile
from morphlex.languages import SHIPPED, get_language
from morphlex.languages.language import Language
from morphlex.loading import load
from morphlex.pipeline import Pipeline
from morphlex.search.splitting import Split, TermSplitter, stretches
from morphlex.search.words import SENSE, IndexedWord, TermReader
from morphlex.store import MODELS
from morphlex.wordnet.reader import has_words_of

BETWEEN = "\t"  # the parts of an entry
_MOST_TAGGED = 3_000_000
_CONTEXT = 5  # words to each side
_LIBRARIES = ("morphlex", "pystemmer", "markdown-it-py", "docutils")


class WordReading(NamedTuple):
    """What the pipeline made of a word."""

    norm: str = ""
    lemma: str = ""
    upos: str = ""
    sense: str = ""


_UNREAD = WordReading()


class Analyser:
    def __init__(self, code: str, senses: bool, concepts: TextFile | None) -> None:
        self.senses, self.concepts = senses, concepts
        self.reader = TermReader(code)
        self.split, self.language = TermSplitter(self.reader), self.reader.language
        self.pipeline = cache(self._pipeline)
        self._tagged = 0  # characters, since the pipelines were loaded
        self._lemma_stem = lru_cache(maxsize=30_000)(_lemma_stem)
        self._stem = lru_cache(maxsize=30_000)(_stem)
        self.lemma_alone = lru_cache(maxsize=10_000)(self._lemma_alone)

    def __call__(self, texts: Sequence[str], numbering: Numbering) -> tuple[Ints, Ints]:
        """The number of each word's entry, and how many words each text has."""
        if self._tagged > _MOST_TAGGED:
            self.forget()
        owners: list[int] = []
        parts: list[str] = []
        by_language: dict[Language, list[int]] = defaultdict(list)
        for number, text in enumerate(texts):
            for _, stretch in stretches(text):
                by_language[self.reader.language_of(stretch)].append(len(parts))
                owners.append(number)
                parts.append(stretch)
        found: dict[int, Ints] = {}
        for language, numbers in by_language.items():
            for group in parallel.groups(numbers, lambda n: len(parts[n]), 5 * BATCH_CHARACTERS):
                some = [parts[n] for n in group]
                split = self.split.split(some, language)
                entries = self._entries(split, some, numbering)
                spans = pairwise(split.bounds.tolist())
                found.update(
                    zip(group, (entries[first:last] for first, last in spans), strict=True)
                )
        in_order = [found[number] for number in range(len(parts))]
        sizes = np.bincount(owners, list(map(len, in_order))).astype(np.int64)
        return np.concatenate(in_order), sizes

    def forget(self) -> None:
        """Frees the memory of the largest caches."""
        self.pipeline.cache_clear()
        self.split, self._tagged = TermSplitter(self.reader), 0
        gc.collect()  # they hold cycles

    def readings(self, split: Split, texts: Sequence[str]) -> tuple[Ints, list[WordReading]]:
        """The number of each word's reading, and the readings. The first is that of the unread."""
        codes = [it.code if self._is_in_doubt(it) else "" for it in split.words]
        numbers = np.zeros(len(split.places), np.int64)
        numbering: dict[tuple[str, ...], int] = defaultdict(count(1).__next__)
        for code in set(codes) - {""}:
            places = np.flatnonzero((np.array(codes) == code)[split.places])
            reach = len(split.places) if self.senses else _CONTEXT
            passages = _surroundings(split, texts, places, reach)
            for group in parallel.groups(passages, lambda it: len(it.text), BATCH_CHARACTERS):
                read, readings = self._read(group, split, places, self.pipeline(code))
                numbers[read] = np.fromiter(map(numbering.__getitem__, readings), np.int64)
        return numbers, [_UNREAD, *map(WordReading._make, numbering)]

    @cached_property
    def fingerprint(self) -> int:
        """It changes when anything does that the entries depend on."""
        codes = sorted({*SHIPPED, self.language.code})
        models = ("lexicon", "joiner", "tokenizer", "compact", "lemmas")
        paths = [MODELS.folder(code, it) / store.MANIFEST for code in codes for it in models]
        if self.senses:
            paths.append(MODELS.folder("wordnet", "senses") / store.MANIFEST)
        for code in codes:
            files = Path(languages.__file__).with_name(code).glob("*")
            paths += sorted(it for it in files if it.suffix in (".py", ".txt"))
        modules = ("analysis.py", "markup.py", "splitting.py", "words.py")
        paths += map(Path(__file__).with_name, modules)
        versions = " ".join(map(metadata.version, _LIBRARIES)).encode()
        return zlib.crc32(versions + b"".join(it.read_bytes() for it in paths if it.exists()))

    def _is_in_doubt(self, word: IndexedWord) -> bool:
        return word.needs_context or (self.senses and not word.is_stop and has_words_of(word.code))

    def _entries(self, split: Split, texts: Sequence[str], numbering: Numbering) -> Ints:
        """An entry is made once for each word type with each reading and each second half."""
        numbers, readings = self.readings(split, texts)
        halves: list[IndexedWord | None] = [None, *split.words]
        seconds = np.where(split.is_hyphenated, np.roll(split.places, -1) + 1, 0)
        is_special = (numbers > 0) | split.is_hyphenated
        shape = len(halves), len(readings), len(halves)
        keys = np.ravel_multi_index(
            [it[is_special] for it in (split.places, numbers, seconds)], shape
        )
        special, places = np.unique(keys, return_inverse=True)
        columns = (it.tolist() for it in np.unravel_index(special, shape))
        entries = [self._entry(word, _UNREAD, None) for word in split.words]
        entries += [
            self._entry(split.words[word], readings[reading], halves[second])
            for word, reading, second in zip(*columns, strict=True)
        ]
        own = split.places.copy()
        own[is_special] = len(split.words) + places
        return numbering(entries)[own]

    def _entry(
        self, word: IndexedWord, reading: WordReading, second_half: IndexedWord | None
    ) -> str:
        if not (word.lemma or word.parts or word.name or second_half or reading.norm):
            return word.form + BETWEEN + word.stem
        terms = [word.lemma, word.stem]
        if word.needs_context and reading.lemma and not word.is_stop:
            terms[0] = self._lemma_stem(word.code, reading.norm, reading.lemma, reading.upos)
        if reading.sense:
            terms = [term + reading.sense for term in terms if term]
        if not word.needs_context or reading.upos in ("PROPN", "NOUN"):
            terms.append(word.name)
        if second_half and not word.form[0].isdigit():  # the first half stands for the whole
            terms.append(self._stem(word.code, word.form + second_half.form))
        return BETWEEN.join([word.form, *filter(None, dict.fromkeys([*terms, *word.parts]))])

    def _read(
        self, passages: list["_Passage"], split: Split, places: Ints, nlp: Pipeline
    ) -> tuple[Ints, Iterator[tuple[str, ...]]]:
        """Places, and their readings. A word with clitics on it is read as its host."""
        doc = nlp(SEPARATOR.join(it.text for it in passages))
        self._tagged += len(doc.text)
        shifts = text_starts(len(it.text) for it in passages)[:-1] - [it.start for it in passages]
        shifts = shifts.repeat([it.last - it.first for it in passages])
        own = places[passages[0].first : passages[-1].last]
        start, end = split.start[own] + shifts, split.end[own] + shifts
        starts, ends = np.array(doc.column("start")), np.array(doc.column("end"))
        found = starts.searchsorted(start).clip(max=len(starts) - 1)
        fits = (starts[found] == start) & (ends[found] <= end)
        picked = found[fits].tolist()
        norms, lemmas, tags = (
            map(doc.column(name).__getitem__, picked) for name in ("norm", "lemma", "upos")
        )
        senses = [""] * len(picked)
        if self.senses:
            # Finer senses, or verbs', are too often mistaken.
            synsets = map(doc.column("sense").__getitem__, picked)
            senses = [SENSE + it.lexname() if it and it.pos() == "n" else "" for it in synsets]
        return own[fits], zip(norms, lemmas, tags, senses, strict=True)

    def _lemma_alone(self, code: str, written: str) -> str:
        """The stem of a word's likeliest lemma."""
        words = self.pipeline(code)(written).words
        return self._lemma_stem(code, words[0].norm, words[0].lemma, words[0].upos) if words else ""

    def _pipeline(self, code: str) -> Pipeline:
        return load(code, concepts=self.concepts)


class _Passage(NamedTuple):
    text: str
    start: int  # in its own text
    first: int  # it holds the words `places[first:last]`
    last: int


def _surroundings(split: Split, texts: Sequence[str], places: Ints, reach: int) -> list[_Passage]:
    """The passages that hold the words at `places`, with `reach` words to each side."""
    owners = split.bounds.searchsorted(places, side="right") - 1
    lows = np.maximum(places - reach, split.bounds[owners])
    highs = np.minimum(places + reach + 1, split.bounds[owners + 1])
    firsts = np.flatnonzero(np.append(True, lows[1:] >= highs[:-1]))
    lasts = np.append(firsts[1:], len(places))
    owners, lows, highs = owners[firsts], lows[firsts], highs[lasts - 1]
    starts = np.where(lows == split.bounds[owners], 0, split.start[lows])
    # Up to the next word, for the sake of the punctuation before it.
    is_last = highs == split.bounds[owners + 1]
    ends = np.where(is_last, np.iinfo(np.int64).max, split.start.take(highs, mode="clip"))
    columns = (it.tolist() for it in (owners, starts, ends, firsts, lasts))
    return [
        _Passage(texts[owner][start:end], start, first, last)
        for owner, start, end, first, last in zip(*columns, strict=True)
    ]


def _lemma_stem(code: str, norm: str, lemma: str, upos: str) -> str:
    morphology = get_language(code).morphology
    return _stem(code, morphology.citation(norm, Tag(upos), lemma or norm))


def _stem(code: str, norm: str) -> str:
    return "".join(get_language(code).morphology.stem(norm).split())
