"""The sounds of Persian, and what happens where they meet.

A word's sounds are a string with one character for each, and STRESS before the stressed vowel.
"""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from morphlex.documents.morphemes import Pronunciation

VOWELS = "æeoɒiu"
CONSONANTS = "bptdkgɢʔʧʤfvszʃʒxhmnlrjw"  # w only ends the diphthong ow
STRESS = "ˈ"

_ACCENTED = dict(zip("áéóấíú", (STRESS + vowel for vowel in VOWELS), strict=True))
_FROM_ROMAN = str.maketrans(dict(zip("aâčjšžq'y", "æɒʧʤʃʒɢʔj", strict=True)) | _ACCENTED)
_LAST_VOWEL = re.compile(f"[{VOWELS}][^{VOWELS}]*$")
_VOWEL = f"{STRESS}?[{VOWELS}]"
_SYLLABLE = re.compile(f".{_VOWEL}(?:[{CONSONANTS}](?!{_VOWEL}))*")
# What it takes to give every syllable one first consonant, and at most three last ones.
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (f"([{CONSONANTS}])\\1+(?!{_VOWEL})|([{CONSONANTS}])\\2+(?=\\2)", r"\1\2"),
        (f"(?<!o)w|w(?={_VOWEL})", "v"),
        ("^(?=s[ptkmnl]|ʃt)", "e"),
        (f"^([{CONSONANTS}])j", r"\1ij"),
        (f"^([{CONSONANTS}])(?!{_VOWEL})", r"\1e"),
        (f"([{CONSONANTS}]{{3}})(?=[{CONSONANTS}](?!{_VOWEL}))", r"\1e"),
        (f"i(?={_VOWEL})", "ij"),
        (f"(?<![{CONSONANTS}{STRESS}])(?={_VOWEL})", "ʔ"),
    ]
]
_NEEDS_REPAIR = re.compile(
    f"([{CONSONANTS}])\\1(?!{_VOWEL})|w|^[{CONSONANTS}](?!{_VOWEL})|[{CONSONANTS}]{{4}}"
    f"|[{VOWELS}]{_VOWEL}"
)


class Role(Enum):
    STEM = auto()  # starts a syllable of its own, and takes the stress
    SUFFIX = auto()  # takes the stress
    CLITIC = auto()  # leaves the stress where it is
    PREFIX = auto()  # a verb's, which keeps the stress from whatever follows


class Part(NamedTuple):
    """A stem or an affix."""

    key: str  # as the lexicon spells it
    sounds: str  # empty for a stem that the network has yet to guess
    role: Role = Role.STEM


Parts = tuple[Part, ...]


def from_roman(text: str) -> str:
    """From the romanisation of the data files. Persian letters and capitals stay as they are."""
    return text.translate(_FROM_ROMAN)


@lru_cache(maxsize=50_000)
def stressed(sounds: str) -> str:
    """With the stress on the last vowel, unless another has it."""
    if STRESS in sounds or not (last := _LAST_VOWEL.search(sounds)):
        return sounds
    return sounds[: last.start()] + STRESS + last[0]


def unstressed(sounds: str) -> str:
    return sounds.replace(STRESS, "")


def joined(parts: Parts) -> str:
    """The sounds of a word. A part whose sounds start with a hyphen is never stressed."""
    if len(parts) == 1 and parts[0].role is Role.STEM and parts[0].sounds[0] != "-":
        return stressed(parts[0].sounds)
    word, is_stress_fixed = "", False
    for _, sounds, role in parts:
        if sounds.startswith("-"):
            sounds, role = sounds[1:], Role.CLITIC
        elif word and role is Role.STEM and sounds.lstrip(STRESS)[:1] in VOWELS:
            word += "ʔ"
        if word.endswith("w") and role is not Role.STEM and sounds[:1] in "ijʔ":
            word = word[:-1]
        if role is Role.CLITIC or is_stress_fixed:
            word += unstressed(sounds)
        else:
            sounds = stressed(sounds)
            word = unstressed(word) + sounds if STRESS in sounds else word + sounds
            is_stress_fixed = role is Role.PREFIX
    return word


def with_ezafe(sounds: str) -> str:
    return sounds + ("je" if sounds[-1] in VOWELS else "e")


@lru_cache(maxsize=100_000)
def pronounced(sounds: str) -> Pronunciation:
    """Cut into syllables, each of one consonant, one vowel and up to three more consonants."""
    if _NEEDS_REPAIR.search(sounds):
        for pattern, replacement in _REPAIRS:
            sounds = pattern.sub(replacement, sounds)
    elif sounds[0] not in CONSONANTS:
        sounds = "ʔ" + sounds
    text = ".".join(_SYLLABLE.findall(sounds)).replace("ʧ", "tʃ").replace("ʤ", "dʒ")
    before, mark, after = text.partition(STRESS)
    return Pronunciation((before + after).split("."), before.count(".") if mark else None)
