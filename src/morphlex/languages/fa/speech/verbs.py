"""Verbs as prefixes, a stem of verbs.txt and an ending; and the nouns that are made of them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from morphlex.languages.fa import lemmas
from morphlex.languages.fa.speech.lexicon import read_entries
from morphlex.languages.fa.speech.sounds import Part, Parts, Role, from_roman

# The keys, in homographs.txt, of a last د that may end a past stem or be the present's -ad.
EITHER_TENSE, EITHER_TENSE_AFTER_MI = "-د", "می-د"


def _table(text: str) -> dict[str, str]:
    cells = from_roman(text).split()
    return dict(zip(cells[::2], cells[1::2], strict=True))


_SOUNDS_OF_PREVERBS = _table("بر bar در dar باز bâz فرا farâ فرو foru وا vâ ور var")
PREVERBS = {preverb: _SOUNDS_OF_PREVERBS[preverb] for preverb in lemmas.PREVERBS}
PERSONS = _table("م am ی i یم im ید id ند and ین in ن an")
_PRESENT = PERSONS | _table("د ad ه e")
_AFTER_VOWEL = _table("م m ی y د d یم ym ید yd ین yn ن n")
_PERFECT = _table("ام am ای i است ast ست st ایم im اید id اند and این in")
_OBJECTS = _table("ش eš ت et م am شان ešân تان etân شون ešun تون etun مون emun")
_PREFIXES = [
    (preverb + prefix, preverb, prefix)
    for preverb in ("", *PREVERBS)
    for prefix in ("نمی", "می", "", "ب", "ن", "م")
    if not (preverb and prefix == "م")
]
_LONGEST_ENDING, _COMMON_VERBS = 6, 40
# The stems that round the prefix be-, and those that do so only with no ending: bokonad, boro.
_ROUNDING, _ROUNDING_COMMANDS = {"کن", "خور"}, {"رو", "دو"}


class _Stem(NamedTuple):
    key: str  # as it is listed, whatever a prefix does to its first letter
    sounds: str
    is_past: bool = False
    is_spoken: bool = False  # colloquial, and never without a prefix
    rarity: float = 0  # from 0 to 1, by its place among those of its kind


class _Reading(NamedTuple):
    cost: float
    is_past: bool
    parts: Parts


class SpokenVerbs:
    def __init__(self) -> None:
        self._stems: dict[str, list[_Stem]] = {}
        self._glided: dict[str, list[_Stem]] = {}  # as they are written after ب and ن
        for stem in _listed_stems():
            self._stems.setdefault(stem.key, []).append(stem)
            for spelling, sounds in _after_prefix(stem):
                self._glided.setdefault(spelling, []).append(stem._replace(sounds=sounds))
        self._prefixes: dict[str, list[tuple[str, str, str]]] = {}
        for letter in {text[0] for text, _, _ in _PREFIXES if text} | {""}:
            self._prefixes[letter] = [it for it in _PREFIXES if it[0][:1] in (letter, "")]

    def finite(self, key: str, is_past: bool) -> Parts | None:
        """The likeliest reading of a verb form. `is_past` is what its tag says."""
        readings = list(self._readings(key))
        if not readings:
            return None
        return min(readings, key=lambda it: it.cost + 0.3 * (it.is_past != is_past)).parts

    def nouns(self) -> dict[str, Parts]:
        """Infinitives, participles and agents."""
        nouns: dict[str, Parts] = {}
        infinitive, participle = Part("ن", "æn", Role.SUFFIX), Part("ه", "e", Role.SUFFIX)
        agent = Part("نده", "ænde", Role.SUFFIX)
        negation = Part("ن", "næ", Role.PREFIX)
        for spelling, stems in self._glided.items():
            for stem in (it for it in stems if it.is_past):
                for ending in infinitive, participle:
                    parts = negation, Part(f"{stem.key}-", stem.sounds, Role.SUFFIX), ending
                    nouns.setdefault(f"ن{spelling}{ending.key}", parts)
        for key, stems in self._stems.items():
            for stem in (it for it in stems if not it.is_spoken and len(key) > 1):
                endings = (infinitive, participle) if stem.is_past else (agent,)
                for ending in endings:
                    nouns[key + ending.key] = Part(f"{key}-", stem.sounds), ending
        return nouns

    def compound_heads(self) -> dict[str, str]:
        """The stems that may end a compound, as the guy of soxan-gu does."""
        heads: dict[str, str] = {}
        for key, (stem, *_) in self._stems.items():
            if stem.rarity == 1 and key.endswith(("ان", "ون")) and key != "رسان":
                continue  # more often a plural than a causative
            if key.endswith(("ای", "وی")) and not stem.is_past:
                heads[key[:-1]] = stem.sounds[:-1]
            elif not stem.is_spoken:
                heads.setdefault(key, _bare(stem.sounds))
        return heads

    def _readings(self, key: str) -> Iterator[_Reading]:
        for text, preverb, prefix in self._prefixes.get(key[0], self._prefixes[""]):
            if not key.startswith(text):
                continue
            rest = key[len(text) :]
            table = self._glided if len(prefix) == 1 else self._stems
            for size in range(len(rest), max(len(rest) - _LONGEST_ENDING, 1) - 1, -1):
                for stem in table.get(rest[:size], ()):
                    if parts := self._form(preverb, prefix, stem, rest[size:]):
                        yield _Reading(_cost(preverb, prefix, stem, parts), stem.is_past, parts)
            if len(prefix) < 2 and not (preverb == prefix == ""):
                yield from self._glideless(preverb, prefix, rest)

    def _glideless(self, preverb: str, prefix: str, rest: str) -> Iterator[_Reading]:
        """The imperatives of stems that end in a glide: بگو, بیا."""
        for stem in (self._glided if prefix else self._stems).get(rest + "ی", ()):
            if stem.sounds.endswith("j") and rest[-1:] in ("ا", "و", "آ"):
                start = _prefixed(preverb, prefix, stem, is_command=True)
                parts = *start, Part(f"{stem.key}-", stem.sounds[:-1], Role.SUFFIX)
                yield _Reading(_cost(preverb, prefix, stem, parts), False, parts)

    def _form(self, preverb: str, prefix: str, stem: _Stem, ending: str) -> Parts | None:
        if stem.is_spoken and not prefix:
            return None
        if prefix.endswith("می") and not (ending or stem.is_past or stem.key == "توان"):
            return None
        if prefix == "م" and (stem.is_past or stem.is_spoken or ending not in ("", "ید")):
            return None
        endings = _past_endings(ending) if stem.is_past else _present_endings(stem, ending)
        if endings is None:
            return None
        start = _prefixed(preverb, prefix, stem, is_command=not ending and not stem.is_past)
        if stem.is_past:
            present = self._stems.get(stem.key[:-1], ())
            is_either = any(it.sounds + "d" == stem.sounds and not it.is_past for it in present)
            if is_either and not ending and prefix != "ب":
                return None  # the present's reading stands for both
            return *start, Part(f"{stem.key}-", stem.sounds, Role.SUFFIX), *endings
        if ending == "د" and prefix != "ب":
            pasts = self._stems.get(stem.key + "د", ())
            if any(it.is_past and stem.sounds.endswith(it.sounds[:-1]) for it in pasts):
                key = EITHER_TENSE_AFTER_MI if prefix.endswith("می") else EITHER_TENSE
                endings = (Part(key, "æd", Role.SUFFIX),)
        sounds = stem.sounds if ending else _bare(stem.sounds)
        if not ending and prefix and stem.key == "ده":
            sounds = "de"
        return *start, Part(f"{stem.key}-", sounds, Role.SUFFIX), *endings


def _listed_stems() -> Iterator[_Stem]:
    ranks: Counter[str] = Counter()
    for kind, key, sounds in read_entries("verbs.txt"):
        ranks[kind] += 1
        rarity = min(ranks[kind] / _COMMON_VERBS, 1) / 2 + (0.3 if kind == "REGULAR" else 0)
        yield _Stem(key, sounds, kind == "PAST", kind == "SPOKEN", rarity)
        if kind == "REGULAR":
            yield _Stem(key + "ید", sounds + "id", is_past=True, rarity=rarity)
        if kind in ("REGULAR", "CAUSED"):
            for letters, causative in ("ان", "ɒn"), ("ون", "un"):
                yield _Stem(key + letters, sounds + causative, rarity=1)
                yield _Stem(key + letters + "د", sounds + causative + "d", True, rarity=1)
            yield _Stem(key + "انید", sounds + "ɒnid", is_past=True, rarity=1)


def _after_prefix(stem: _Stem) -> Iterator[tuple[str, str]]:
    """After ب or ن, a first vowel takes a glide: بیا, نیفتاد."""
    first, rest = stem.key[0], stem.key[1:]
    if first == "آ":
        yield "یا" + rest, "j" + stem.sounds
    elif first == "ا" and not stem.key.startswith(("ای", "ارز")):
        if not stem.is_spoken:
            yield "ی" + rest, "j" + stem.sounds
            yield "یا" + rest, "j" + stem.sounds
    else:
        yield stem.key, stem.sounds


def _prefixed(preverb: str, prefix: str, stem: _Stem, is_command: bool) -> Parts:
    """The negation takes the stress, or else the first prefix."""
    is_negative = prefix in ("ن", "نمی", "م")
    parts = []
    if preverb:
        parts.append(Part("", PREVERBS[preverb], Role.STEM if is_negative else Role.PREFIX))
    if prefix == "ب" and stem.sounds.startswith("j"):
        parts.append(Part(prefix, "bi", Role.PREFIX))
    elif prefix == "ب":
        is_rounded = stem.key in _ROUNDING or (is_command and stem.key in _ROUNDING_COMMANDS)
        parts.append(Part(prefix, "bo" if is_rounded else "be", Role.PREFIX))
    elif prefix:
        sounds = {"ن": "næ", "م": "mæ", "می": "mi", "نمی": "nˈemi"}[prefix]
        parts.append(Part(prefix, sounds, Role.PREFIX))
    return tuple(parts)


def _bare(sounds: str) -> str:
    """With no ending, rav is ro."""
    return sounds[:-2] + "o" if sounds.endswith("æv") else sounds


def _past_endings(letters: str) -> Parts | None:
    if letters.startswith("ه"):
        participle = Part("ه", "e", Role.SUFFIX)
        rest = _clitics(letters[1:], _PERFECT)
        return None if rest is None else (participle, *rest)
    return _clitics(letters, PERSONS)


def _clitics(letters: str, persons: dict[str, str]) -> Parts | None:
    """A person, an object, both or neither."""
    if not letters:
        return ()
    for size in range(len(letters), -1, -1):
        person, rest = letters[:size], letters[size:]
        if (not person or person in persons) and (not rest or rest in _OBJECTS):
            found = (person, persons.get(person)), (rest, _OBJECTS.get(rest))
            return tuple(Part(key, sounds, Role.CLITIC) for key, sounds in found if sounds)
    return None


def _present_endings(stem: _Stem, letters: str) -> Parts | None:
    persons = _AFTER_VOWEL if stem.sounds.endswith("ɒ") else _PRESENT
    if stem.is_spoken and len(stem.key) == 1 and (not letters or letters in _OBJECTS.keys() - "م"):
        return None
    if stem.is_spoken and letters == "د" and persons is _PRESENT:
        return None
    endings = _clitics(letters, persons)
    if endings and endings[0].key in persons:
        return endings[0]._replace(role=Role.SUFFIX), *endings[1:]
    return endings


def _cost(preverb: str, prefix: str, stem: _Stem, parts: Parts) -> float:
    """Fewer parts are likelier; so is a past with no prefix, and a present after ب."""
    cost = 0.6 * len(parts) + 0.6 * stem.rarity
    has_object = parts[-1].key in _OBJECTS and parts[-1].key != "م"
    for is_so, penalty in (stem.is_spoken, 0.3), (bool(preverb), 0.6), (has_object, 0.7):
        cost += penalty if is_so else 0
    if prefix == "ب":
        return cost + (1.5 if stem.is_past else -0.7)
    if prefix == "م":
        return cost + 1
    if stem.is_past:
        return cost
    # The present always has an ending, which is no sign against it.
    return cost - (0.5 if prefix else 0) if len(parts) > 2 else cost + 0.3
