"""Read Persian aloud: a stem from a table or a network, then its affixes, then the stress."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from morphlex.documents.batch import TOKEN, Batch
from morphlex.documents.morphemes import (
    CLITIC,
    INFLECTIONAL,
    PREFIX,
    Morpheme,
    Morphemes,
    Pronunciation,
)
from morphlex.languages.fa import numbers
from morphlex.languages.fa.cleaning import ZWNJ, clean_characters
from morphlex.languages.fa.sounds import CONSONANTS, VOWELS, marks_of, syllables, with_marks
from morphlex.networks.letters import LetterNetwork
from morphlex.store import MODELS

if TYPE_CHECKING:
    from morphlex.languages.fa import Persian

_NEAR = 4
_UNSTRESSED = {"و", "را", "که", "به", "از", "با", "در", "بر", "تا", "است"}
# The sounds of inflections and clitics, a letter at a time, after a consonant.
_ENDINGS = {
    text: sounds.split(".")
    for text, sounds in map(
        str.split,
        """م æm|ت æt|ش æʃ|د æd|ن æn|ه e|ی i|یم i.m|ید i.d|ند æn.d|ین i.n|ست æs.t|است æ.s.t
        |مان em.ɒ.n|تان et.ɒ.n|شان eʃ.ɒ.n|مون em.u.n|تون et.u.n|شون eʃ.u.n|نده æn.d.e
        |ام æ.m|ات ɒ.t|اش æ.ʃ|ای .i|ایم .i.m|اید .i.d|اند æ.n.d|این .i.n|یی .i|ئی ʔ.i
        |ها h.ɒ|ان ɒ.n|یان j.ɒ.n|گان eg.ɒ.n|جات ʤ.ɒ.t|تر tæ.r|ترین tæ.r.i.n""".split("|"),
    )
}
_PREFIXES = {"IPFV": ["m", "i"], "NEG": ["næ"], "SBJV": ["be"]}


class Word(NamedTuple):
    text: str
    upos: str
    morphemes: Morphemes
    reading: str = ""  # from readings.txt


class Speaker:
    def __init__(self, language: "Persian") -> None:
        model = MODELS.open(language.code, "pronunciation")
        self._network, self._learnt = LetterNetwork(model), model.table("stems")
        self._guessed: dict[str, list[str]] = {}
        self._listed: dict[str, list[tuple[str, set[str]]]] = {}
        for word, sounds, *conditions in language.rows("readings.txt"):
            self._listed.setdefault(word, []).append((sounds, set(language.clean(conditions))))
        self._token = lru_cache(maxsize=50_000)(self._pronounce)

    def __call__(
        self, batch: Batch, morphemes: list[Morphemes], linked: list[bool]
    ) -> Iterator[Pronunciation | None]:
        texts, norms, tags = map(batch.column, ("text", "norm", "upos"))
        words = list(map(Word, texts, tags, morphemes))
        sentences = np.cumsum(batch.opens_sentence).tolist()
        for place, word in enumerate(words):
            stem = norms[place] if norms[place] in self._listed else word.morphemes[0].base
            if stem in self._listed and (stem == norms[place] or word.upos not in ("VERB", "AUX")):
                near = range(max(place - _NEAR, 0), min(place + _NEAR + 1, len(words)))
                cues = {word.upos, *(norms[n] for n in near if sentences[n] == sentences[place])}
                cues |= {"EZ"} if place and linked[place - 1] else set()
                cues |= {
                    f"<{norms[n]}"
                    for n in near
                    if n == place - 1 and sentences[n] == sentences[place]
                }
                fitting = (it for it, when in self._listed[stem] if not when or when & cues)
                if reading := next(fitting, ""):
                    whole = (Morpheme(word.text, stem),) if stem == norms[place] else word.morphemes
                    words[place] = Word(word.text, word.upos, whole, reading)
        self._guess({letters_of(it) for word in set(words) for it in [split(word.morphemes)[1]]})
        for first, last in pairwise(batch.bounds(TOKEN)):
            yield self._token(tuple(words[first:last]), linked[last - 1])

    def _guess(self, stems: set[str]) -> None:
        """The network is far quicker on many words at once."""
        if len(self._guessed) > 100_000:
            self._guessed = {}
        new = [it for it in stems if it and it not in self._guessed and it not in self._learnt]
        self._guessed.update(zip(new, self._network(new, [False] * len(new)), strict=True))

    def _pronounce(self, words: tuple[Word, ...], has_ezafe: bool) -> Pronunciation | None:
        host = words[0]
        if said := numbers.said(clean_characters("".join(word.text for word in words))):
            parts = syllables("".join(sounds for _, sounds in said))
            spoken = " ".join(word for word, _ in said)
            return Pronunciation(parts, len(parts) - 1, spoken)
        sounds, stressed = self._read(host)
        for word in words[1:]:
            is_clitic = word.morphemes[0].kind == CLITIC
            sounds += (
                "".join(_ending(word.morphemes[0], sounds)) if is_clitic else self._read(word)[0]
            )
        is_written = host.morphemes[-1].gloss == "EZ" or host.text.endswith("\u0650")
        if has_ezafe and not is_written and sounds:
            sounds = (
                sounds + "e"
                if re.search("[او]ی$", host.text) and sounds[-1] == "j"
                else sounds + "j" * (sounds[-1] in VOWELS) + "e"
            )
        if not (parts := syllables(sounds)):
            return None
        is_weak = host.morphemes[0].kind == CLITIC or (
            host.upos != "NOUN" and host.morphemes[0].base in _UNSTRESSED
        )
        return Pronunciation(parts, None if is_weak else min(max(stressed - 1, 0), len(parts) - 1))

    def _read(self, word: Word) -> tuple[str, int]:
        """The sounds, and how many vowels there are up to the stressed one."""
        prefixes, stem, endings = split(word.morphemes)
        letters, is_verb = letters_of(stem), word.upos in ("VERB", "AUX")
        reading = self.stem(letters, is_verb, bool(prefixes)) if letters else []
        if word.reading and not any(marks_of(word.text.rstrip("\u0650"))):
            reading = [
                word.reading.replace("'", "").replace("ow", "ov"),
                *[""] * (len(letters) - 1),
            ]
        parts = [*(self._prefix(it, prefixes, "".join(reading)) for it in prefixes), reading]
        for each in endings:
            parts.append(_ending(each, "".join(map("".join, parts))))
        spelt, marks = letters_of(word.morphemes), marks_of(word.text)
        flat = [sound for part in parts for sound in part]
        if any(marks) and len(marks) == len(flat) == len(spelt):
            marked = iter(with_marks(flat, spelt, marks))
            parts = [[next(marked) for _ in part] for part in parts]
        texts = list(map("".join, parts))

        # A verb's first prefix takes the stress; otherwise the last part that can bear it does.
        glosses = [each.gloss for each in prefixes]
        if word.reading.startswith("'"):
            return "".join(texts), 1
        if prefixes:
            count = glosses.index("NEG") + 1 if "NEG" in glosses else 1
        else:
            is_past = any(each.gloss == "PST" for each in stem)
            weak = [
                it.kind == CLITIC or (it.gloss[:1].isdigit() and (is_past or it is not endings[0]))
                for it in endings
            ]
            count = 1 + [*weak, True].index(True)
        vowels = len(re.findall(f"[{VOWELS}]", "".join(texts[:count])))
        return "".join(texts), vowels - (
            word.text.endswith("\u0650") and count == len(texts) and not prefixes
        )

    def stem(self, letters: str, is_verb: bool, is_prefixed: bool = False) -> list[str]:
        if is_prefixed and letters.startswith("ی") and letters not in ("یافت", "یاب"):  # a glide
            if letters == "یست":
                return ["i", "s", "t"]
            plain = self.stem(
                "آ" + letters[2:] if letters[1:2] == "ا" else "ا" + letters[1:], is_verb, False
            )
            return ["j", *plain] if letters[1:2] == "ا" else ["j" + plain[0], *plain[1:]]
        listed = self._learnt.get(f"{letters} V" if is_verb else "") or self._learnt.get(letters)
        if listed:
            return listed.split(".")
        return self._guessed.get(letters) or self._network([letters], [False])[0]

    def _prefix(self, prefix: Morpheme, prefixes: Morphemes, stem: str) -> list[str]:
        if prefix.gloss not in _PREFIXES:
            return self.stem(letters_of((prefix,)), False, False)
        if prefix.gloss == "NEG" and (prefixes[-1].gloss == "IPFV" or stem.startswith("i")):
            return ["ne" if prefixes[-1].gloss == "IPFV" else "n"]
        return (
            ["bi"] if prefix.gloss == "SBJV" and stem.startswith("j") else _PREFIXES[prefix.gloss]
        )


def _ending(ending: Morpheme, before: str) -> list[str]:
    """The sound of each of its letters, after the sounds `before`."""
    text, after_vowel = letters_of((ending,)), before[-1:] in tuple(VOWELS)
    if ending.gloss == "EZ":
        sounds = ["j" * after_vowel + "e"]
    elif ending.kind == CLITIC and text == "ات":
        sounds = ["æ", "t"]
    elif text not in _ENDINGS and text[1:] in _ENDINGS:  # with a glide: کتاب‌هایم
        sounds = ["j" * (text[0] == "ی"), *_ENDINGS[text[1:]]]
    elif ending.kind == CLITIC and text == "یم" and ending.base == "م":
        sounds = ["j", "æm"]
    else:
        sounds = _ENDINGS.get(text) or [CONSONANTS.get(letter, "") for letter in text]
        if (
            after_vowel
            and sounds[0][:1] in ("æ", "e")
            and text[0] not in "اه"
            and before[-1] != "i"
        ):
            sounds = [sounds[0][1:], *sounds[1:]]
    return sounds


def split(morphemes: Morphemes) -> tuple[Morphemes, Morphemes, Morphemes]:
    """A verb's prefixes, the stem with what derives it, and the inflections and clitics."""
    is_verb = any(it.gloss in ("PST", "PRS") for it in morphemes[:4]) and all(
        it.role == INFLECTIONAL or it.gloss in ("PV", "PST", "PRS") or it.kind == CLITIC
        for it in morphemes
    )
    first = [it.kind == PREFIX and is_verb for it in (*morphemes, Morpheme("", ""))].index(False)
    is_ending = [it.role in (INFLECTIONAL, CLITIC) for it in morphemes[first:]]
    last = first + [*is_ending, True].index(True)
    return morphemes[:first], morphemes[first:last], morphemes[last:]


def letters_of(morphemes: Morphemes) -> str:
    text = clean_characters("".join(each.text for each in morphemes)).replace(ZWNJ, "")
    return re.sub("[^ء-يپچژکگی]", "", text)[:48]
