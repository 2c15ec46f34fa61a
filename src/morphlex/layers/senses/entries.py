"""Find the words and phrases of a text that WordNet lists."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, compress, count, pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from morphlex.documents.batch import Batch
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Array, Ints
from morphlex.languages.language import Language
from morphlex.layers.readings import ByReading, Readings
from morphlex.store import Model
from morphlex.wordnet import ADJ, ADV, NOUN, VERB, WordNet

# Where to look for a word of each UPOS. Taggers and WordNet draw the lines differently.
CLASSES_OF = {
    "NOUN": (NOUN, ADJ),
    "PROPN": (NOUN, ADJ),
    "VERB": (VERB, ADJ),
    "ADJ": (ADJ, NOUN, VERB, ADV),
    "ADV": (ADV, ADJ),
}
_NOMINAL = ("NOUN", "PROPN")
_VERBAL, _PARTICLE = ("VERB", "AUX"), "RP"


class Entry(NamedTuple):
    name: str  # its key and part of speech: "hot_dog n"
    synsets: tuple[int, ...]
    uses: tuple[int, ...]  # of each, in SemCor


class _Word(NamedTuple):
    form: str  # as keys of WordNet
    lemma: str
    upos: str
    entry: Entry | None


class Items(NamedTuple):
    """Entries in a text, at the words `first:last`; and all their candidates, end to end."""

    first: Ints
    last: Ints
    entries: list[Entry]
    bounds: Ints
    synsets: Ints
    uses: Ints

    @classmethod
    def of(cls, first: Ints, last: Ints, entries: list[Entry]) -> "Items":
        synsets, uses = (list(map(attrgetter(name), entries)) for name in ("synsets", "uses"))
        flat = (np.fromiter(chain.from_iterable(each), np.int64) for each in (synsets, uses))
        return cls(first, last, entries, np.cumsum([0, *map(len, synsets)]), *flat)

    @property
    def owners(self) -> Ints:
        """For each candidate, its item."""
        return np.repeat(np.arange(len(self.first)), np.diff(self.bounds))

    def best(self, scores: Array) -> Ints:
        """Each item's best synset, and of equals the first."""
        is_best = scores == np.maximum.reduceat(scores, self.bounds[:-1])[self.owners]
        places = np.flatnonzero(is_best)
        return self.synsets[places[np.searchsorted(places, self.bounds[:-1])]]


class EntryFinder:
    def __init__(
        self, language: Language, wordnet: WordNet, model: Model, as_given: bool = False
    ) -> None:
        """`as_given` keeps to each word's lemma, for text whose phrases are single words."""
        self._language, self._as_given = language, as_given
        self._morphy, is_own = wordnet.morphy, language.is_wordnets_own
        self._index = wordnet.database if is_own else wordnet.translations(language.code)
        self._uses = model.table("uses") if is_own else {}
        # What SemCor's annotators took a word or phrase for, where the rules would differ.
        self._choices = model.table("choices") if is_own and not as_given else {}
        self._known: int = wordnet.database.model.manifest["size"]
        self.entry = lru_cache(maxsize=100_000)(self._entry)
        self.words = ByReading(self._read)

    def __call__(self, batch: Batch) -> Items:
        words = self.words(batch)
        entries = list(map(attrgetter("entry"), words))
        lasts = np.arange(1, len(words) + 1)
        for first, last, entry in () if self._as_given else self.phrases(batch, words):
            entries[first:last], lasts[first] = [entry, *[None] * (last - first - 1)], last
        firsts = np.fromiter(compress(count(), entries), np.int64)
        return Items.of(firsts, lasts[firsts], list(filter(None, entries)))

    def phrases(self, batch: Batch, words: list[_Word]) -> Iterator[tuple[int, int, Entry]]:
        """The longest from each word on. Any of a phrase's words may be inflected."""
        places = [place for place, word in enumerate(words) if word.form != "-"]
        sentences = np.cumsum(batch.opens_sentence).tolist()
        following, end = self._following, 0
        for start, (first, second) in enumerate(pairwise(places)):
            word, after = words[first], words[second]
            expected = following.get(word.form, ()), following.get(word.lemma, ())
            if first < end or not any(after.form in it or after.lemma in it for it in expected):
                continue
            keys, longest = list(dict.fromkeys(word[:2])), None
            for index in range(start + 1, len(places)):
                if sentences[place := places[index]] != sentences[first] or not keys:
                    break
                keys = [
                    f"{key}_{part}"
                    for key in keys
                    for part in dict.fromkeys(words[place][:2])
                    if part in following.get(key, ())
                ]
                for key in keys[::-1]:
                    if entry := self._phrase(key, words[first : place + 1]):
                        longest = first, place + 1, entry
            if longest:
                end = longest[1]
                yield longest

    def _phrase(self, key: str, words: list[_Word]) -> Entry | None:
        if key not in self._spellings:
            return None
        head = words[-1 if self._language.ends_in_verb else 0].upos
        is_plain = all(word.upos in CLASSES_OF or word.form == "-" for word in words)
        is_nominal = words[-1].upos in _NOMINAL and words[0].upos in (*_NOMINAL, "ADJ", "VERB")
        fits = {
            # A verb and a preposition are mostly no phrase, unless SemCor says that they are.
            VERB: any(word.upos in (_PARTICLE, *_NOMINAL, "ADJ") for word in words),
            NOUN: is_nominal or (is_plain and head not in _VERBAL),
            ADJ: len(words) > key.count("_") + 1,  # written with hyphens
        }
        chosen = self._choices.get(key)
        for spelling in self._spellings[key]:
            for pos in (VERB, NOUN, ADJ, ADV):
                is_chosen = fits.get(pos) if chosen is None else pos in chosen
                if (
                    is_chosen
                    and (pos != VERB or head in _VERBAL)
                    and (it := self.entry(spelling, pos))
                ):
                    return it
        return None

    def _read(self, batch: Batch, readings: Readings) -> Iterable[_Word]:
        return map(self._word, readings.norms, readings.tags, readings.pick(batch.column("lemma")))

    def _word(self, norm: str, tag: Tag, lemma: str) -> _Word:
        language, upos = self._language, tag.upos
        headword = language.morphology.citation(norm, tag, lemma or norm)
        form, key = ("_".join(language.fold(it).split()) for it in (norm, headword))
        options = [(it, pos) for pos in CLASSES_OF.get(upos, ()) for it in (key, form)]
        if chosen := self._choices.get(f"{form} {upos}"):
            options.insert(0, (chosen[:-2], chosen[-1]))
        entry = next(filter(None, (self.entry(*option) for option in options)), None)
        if not entry and "_" in form and language.is_wordnets_own:  # a phrase given as one word
            lemmas = (
                (self._morphy(form, pos), pos)
                for pos in (*CLASSES_OF.get(upos, ()), NOUN, VERB, ADV, ADJ)
            )
            entry = next((self.entry(it, pos) for it, pos in lemmas if it), None)
        if entry and upos == "PROPN" and entry.synsets[-1] >= self._known:  # the user's own name
            entry = Entry(entry.name, entry.synsets[-1:], (0,))
        return _Word(form, key, _PARTICLE if tag.xpos == _PARTICLE else upos, entry)

    def _entry(self, key: str, pos: str) -> Entry | None:
        if not (synsets := self._index.lookup(key, pos)):
            return None
        name = f"{key} {pos}"
        uses = [*map(int, self._uses.get(name, "").split()), *[0] * len(synsets)]
        # A user's concept starts level with the commonest sense.
        uses = [
            max(uses) + 1 if it >= self._known else n for it, n in zip(synsets, uses, strict=False)
        ]
        return Entry(name, tuple(synsets), tuple(uses))

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        """The multiword entries, by their words."""
        spellings: dict[str, list[str]] = {}
        for key, _ in self._index.entries():
            if "_" in key or "-" in key:
                spellings.setdefault(key.replace("-", "_"), []).append(key)
        return spellings

    @cached_property
    def _following(self) -> dict[str, set[str]]:
        """For each start of a multiword entry, the words that may come next."""
        following: dict[str, set[str]] = {}
        for key in self._spellings:
            while "_" in key:
                key, _, word = key.rpartition("_")
                following.setdefault(key, set()).add(word)
        return following
