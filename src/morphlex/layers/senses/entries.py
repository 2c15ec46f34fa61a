"""Find the words and phrases of a text that WordNet lists."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, compress, count, groupby, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from morphlex.documents.batch import Batch
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.languages.language import Language
from morphlex.layers.readings import ByReading, Readings
from morphlex.store import Model
from morphlex.wordnet import ADJ, ADV, NOUN, VERB, WordNet

CLASS_OF = {"NOUN": NOUN, "PROPN": NOUN, "VERB": VERB, "ADJ": ADJ, "ADV": ADV}
# The kinds of synset: Parisian is a name, Mozart an individual and Paris a place.
COMMON, NAME, INDIVIDUAL, PLACE = range(4)
_NOMINAL = ("NOUN", "PROPN")
_PARTICLE = "RP"
_FAMOUS = 3  # uses in SemCor


class Entry(NamedTuple):
    name: str  # its key and part of speech: "hot_dog n"
    synsets: tuple[int, ...]
    uses: tuple[int, ...]  # of each, in SemCor

    def only(self, kept: list[bool]) -> "Entry | None":
        synsets, uses = tuple(compress(self.synsets, kept)), tuple(compress(self.uses, kept))
        return Entry(self.name, synsets, uses) if synsets else None


class ContentWord(NamedTuple):
    form: str  # as keys of WordNet
    lemma: str
    upos: str
    is_name: bool  # or part of one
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
        self._kinds = model.read("kinds.bin.gz")  # a byte for each of WordNet's own synsets
        self._personal_names = set(model.text("personal_names.txt.gz").split() if is_own else ())
        self.entry = lru_cache(maxsize=100_000)(self._entry)
        self.words = ByReading(self._read)

    def __call__(self, batch: Batch) -> Items:
        words = self.words(batch)
        entries = list(map(attrgetter("entry"), words))
        lasts = np.arange(1, len(words) + 1)
        if not self._as_given:
            for first, last, entry in self._phrases(batch, words):
                entries[first:last], lasts[first] = [entry, *[None] * (last - first - 1)], last
            # Cook is nobody's trade in Tim Cook. A user's own concept counts wherever it stands.
            goes_on = continues_name(batch, words)
            for place in np.flatnonzero(goes_on[:-1] | goes_on[lasts]).tolist():
                if (part := entries[place]) and not self._is_users(part.synsets[-1]):
                    entries[place] = None
        firsts = np.fromiter(compress(count(), entries), np.int64)
        return Items.of(firsts, lasts[firsts], list(filter(None, entries)))

    def matches(self, batch: Batch, words: list[ContentWord]) -> Iterator[tuple[int, int, str]]:
        """Where the words of a multiword entry stand in a row, any of them perhaps inflected."""
        places = [place for place, word in enumerate(words) if word.form != "-"]
        sentences, following = np.cumsum(batch.opens_sentence).tolist(), self._following
        for start, (first, second) in enumerate(pairwise(places)):
            word, after = words[first], words[second]
            expected = following.get(word.form, ()), following.get(word.lemma, ())
            if not any(after.form in it or after.lemma in it for it in expected):
                continue
            keys = list(dict.fromkeys([word.form, word.lemma]))
            for index in range(start + 1, len(places)):
                place = places[index]
                if sentences[place] != sentences[first] or not keys:
                    break
                keys = [
                    f"{key}_{part}"
                    for key in keys
                    for part in dict.fromkeys([words[place].form, words[place].lemma])
                    if part in following.get(key, ())
                ]
                yield from ((first, place + 1, key) for key in keys if key in self._spellings)

    def phrase(self, key: str, words: list[ContentWord]) -> Entry | None:
        """The entry that these words are, if their tags fit it."""
        tags = [word.upos for word in words if word.form != "-"]
        if "AUX" in tags:
            return None
        head = tags[-1 if self._language.ends_in_verb else 0]
        is_nominal = tags[-1] in _NOMINAL and tags[0] in (*_NOMINAL, "ADJ", "VERB")
        fits = {
            # A verb and a preposition are mostly no phrase, unless SemCor says that they are.
            VERB: any(tag in (_PARTICLE, *_NOMINAL, "ADJ") for tag in tags),
            NOUN: is_nominal or (head != "VERB" and all(tag in CLASS_OF for tag in tags)),
            ADJ: len(words) > len(tags) or set(tags) == {"ADJ"},  # hyphened, or South Korean
        }
        has_noun = any(tag in (*_NOMINAL, "NUM") for tag in tags)
        is_possible = {VERB: head == "VERB", NOUN: has_noun, ADJ: True, ADV: True}
        chosen = self._choices.get(choice_key(key, words), self._choices.get(key))
        for spelling in self._spellings[key]:
            for pos in (VERB, NOUN, ADJ, ADV):
                is_chosen = fits.get(pos) if chosen is None else pos == chosen
                entry = self.entry(spelling, pos) if is_chosen and is_possible[pos] else None
                if entry := self._for_phrase(entry, words):
                    return entry
        return None

    def _phrases(self, batch: Batch, words: list[ContentWord]) -> Iterator[tuple[int, int, Entry]]:
        """The longest from each word on."""
        end = 0
        for first, found in groupby(self.matches(batch, words), key=itemgetter(0)):
            for _, last, key in sorted(found, key=itemgetter(1), reverse=True):
                if first >= end and (entry := self.phrase(key, words[first:last])):
                    yield first, last, entry
                    end = last

    def _read(self, batch: Batch, readings: Readings) -> Iterable[ContentWord]:
        return map(self._word, readings.norms, readings.tags, readings.pick(batch.column("lemma")))

    def _word(self, norm: str, tag: Tag, lemma: str) -> ContentWord:
        language, upos = self._language, tag.upos
        headword = language.morphology.citation(norm, tag, lemma or norm)
        form, key = ("_".join(language.fold(it).split()) for it in (norm, headword))
        is_name = upos == "PROPN" or tag.xpos == "NNP"
        chosen = self._choices.get(f"{form} {upos}")
        if chosen:
            entry = self.entry(*chosen.split())
        elif "_" in form and language.is_wordnets_own and not self._as_given:
            entry = self._given_phrase(form, upos)
        elif pos := CLASS_OF.get(upos):
            spellings = (key, form, key.replace("-", "_"), key.replace("-", ""))
            entry = next(filter(None, (self.entry(it, pos) for it in spellings)), None)
            if not entry and language.is_wordnets_own and not is_name:  # media, of medium
                entry = self.entry(self._morphy(form, pos) or form, pos)
        else:
            entry = None
        if entry and entry.name.endswith(NOUN) and not self._as_given:
            if upos == "PROPN" and not chosen and "_" not in form:
                entry = self._as_name(entry)
            elif upos != "PROPN" or chosen:
                entry = self._as_common(entry)
        return ContentWord(form, key, _PARTICLE if tag.xpos == _PARTICLE else upos, is_name, entry)

    def _given_phrase(self, form: str, upos: str) -> Entry | None:
        """Taggers never learnt words with spaces in them, so the tag is only a hint."""
        spellings = (form, form.replace("_", "-"), form.replace("_", ""))
        options = [
            entry
            for pos in (NOUN, VERB, ADV, ADJ)
            for lemma in filter(None, (self._morphy(it, pos) for it in spellings))
            if (entry := self.entry(lemma, pos))
        ]

        def likelihood(entry: Entry) -> float:
            return (sum(entry.uses) + 1) * (2 if entry.name[-1] == CLASS_OF.get(upos) else 1)

        return max(options, key=likelihood, default=None)

    def _for_phrase(self, entry: Entry | None, words: list[ContentWord]) -> Entry | None:
        if not entry or not entry.name.endswith(NOUN):
            return entry
        if not any(word.is_name for word in words):
            return self._as_common(entry)
        return entry.only([self._kind(it) != COMMON for it in entry.synsets]) or entry

    def _as_common(self, entry: Entry) -> Entry | None:
        """A wolf is not Hugo Wolf."""
        return entry.only([self._kind(it) != INDIVIDUAL for it in entry.synsets])

    def _as_name(self, entry: Entry) -> Entry | None:
        """Apple is no fruit, and of the many who are called Helen, few are of Troy."""
        if self._is_users(entry.synsets[-1]):
            return Entry(entry.name, entry.synsets[-1:], (0,))
        kinds = list(map(self._kind, entry.synsets))
        if entry.name.partition(" ")[0] in self._personal_names:
            likely = [PLACE]
        elif kinds.count(INDIVIDUAL) == 1 and COMMON not in kinds:
            likely = [PLACE, NAME, INDIVIDUAL]
        else:
            likely = [PLACE, NAME]
        return entry.only(
            [
                kind in likely or (kind != COMMON and uses >= _FAMOUS)
                for kind, uses in zip(kinds, entry.uses, strict=True)
            ]
        )

    def _is_users(self, synset: int) -> bool:
        return synset >= len(self._kinds)

    def _kind(self, synset: int) -> int:
        return NAME if self._is_users(synset) else self._kinds[synset]

    def _entry(self, key: str, pos: str) -> Entry | None:
        if not (synsets := self._index.lookup(key, pos)):
            return None
        name = f"{key} {pos}"
        uses = [*map(int, self._uses.get(name, "").split()), *[0] * len(synsets)]
        # A user's concept starts level with the commonest sense.
        uses = [
            max(uses) + 1 if self._is_users(it) else n for it, n in zip(synsets, uses, strict=False)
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


def choice_key(key: str, words: list[ContentWord]) -> str:
    """For a phrase with these tags: kind of is an adverb, but not in "a kind of bird"."""
    return " ".join([key, *(word.upos for word in words if word.form != "-")])


def continues_name(batch: Batch, words: list[ContentWord]) -> Flags:
    """Whether each word, and the place after the last, is within the name of the word before."""
    is_name = np.fromiter(map(attrgetter("is_name"), words), np.bool_, len(words))
    is_hyphen = np.fromiter((word.form == "-" for word in words), np.bool_, len(words))
    is_inside = ~batch.opens_sentence
    is_name[1:-1] |= is_hyphen[1:-1] & is_name[:-2] & is_name[2:] & is_inside[1:-1] & is_inside[2:]
    goes_on = np.zeros(len(words) + 1, np.bool_)
    goes_on[1:-1] = is_name[:-1] & is_name[1:] & is_inside[1:]
    return goes_on
