"""How letters and sounds line up, and the vowels that a writer may mark on the letters."""

import re
from functools import lru_cache

from morphlex.languages.fa.cleaning import ZWNJ
from morphlex.languages.fa.speech.sounds import STRESS, VOWELS, unstressed

KASRA, SHADDA, SUKUN, TANWIN, HAMZA_ABOVE = "\u0650", "\u0651", "\u0652", "\u064b", "\u0654"
LETTERS = "ء-غف-يپچژکگی"  # as the inside of a character class

_SHORT_VOWELS = {"\u064e": "æ", KASRA: "e", "\u064f": "o"}
_CONSONANT_OF = dict(
    zip("بپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیءئ", "bptsʤʧhxdzrzʒsʃsztzʔɢfɢkglmnvhjʔʔ", strict=True)
)
# What a letter may stand for, besides its consonant, single or double, and a short vowel.
_OTHER_SOUNDS = {
    "ا": "ɒ æ e o - æn ʔ ʔæ ʔe ʔo ʔɒ ɒʔ",
    "آ": "ɒ ʔɒ",
    "و": "u o ow w - uv ov uvæ ovæ ove ʔ ʔæ ʔo ʔe uʔ oʔ ʔu",
    "ی": "i ij ijj ijæ ije ijo ijjæ ijje ijjo ɒ ej ejj ʔ ʔi e iʔ",
    "ه": "e æ - t to tæ eʔ hɒ",
    "ع": "- æ e o",
    "ل": "- lɒ llɒ",
    "ط": "tɒ",
    "م": "mɒ",
    "ن": "m",
    "ء": "-",
    "ئ": "j i ʔi - e",
}
_PLAIN_LETTERS = [*zip("أإؤة", "ااوه", strict=True), (HAMZA_ABOVE, ""), ("ئی", "یی"), ("اء", "ا")]
_MARKED_LETTER = re.compile(f"[{LETTERS}ۀىكەھ]([\u064b-\u0655]*)")
_VOWEL = re.compile(f"[{VOWELS}]")


def plain(norm: str) -> str:
    """One spelling for the hamza's many."""
    for written, usual in _PLAIN_LETTERS:
        norm = norm.replace(written, usual)
    return norm


def key_of(norm: str) -> str:
    return plain(norm).replace(ZWNJ, "")


@lru_cache
def _sounds_of(letter: str) -> list[str]:
    own = _CONSONANT_OF.get(letter, "")
    regular = [it + vowel for it in (own, own * 2) for vowel in ("", *"æeo") if own]
    return regular + [it.strip("-") for it in _OTHER_SOUNDS.get(letter, "").split()]


@lru_cache(maxsize=4096)
def aligned(letters: str, sounds: str) -> tuple[str, ...] | None:
    """The sounds of each letter, or None if these letters can't be read so."""
    if not letters:
        return None if sounds else ()
    for first in _sounds_of(letters[0]):
        if sounds.startswith(first):
            rest = aligned(letters[1:], sounds[len(first) :])
            if rest is not None:
                return first, *rest
    return None


def with_marks(sounds: str, form: str) -> str:
    """The vowels that the writer marked in `form` win. A last kasra is the ezafe, and is left."""
    marks = _MARKED_LETTER.findall(form.rstrip(KASRA))
    letters = key_of(re.sub(f"[^{LETTERS}]", "", form.replace("ي", "ی").replace("ك", "ک")))
    reading = aligned(letters, unstressed(sounds))
    if not reading or len(marks) != len(letters):
        return sounds
    marked = list(reading)
    for place, mark in enumerate(marks):
        if mark.strip("\u0654\u0655"):
            _apply(mark, place, letters, marked)
    if STRESS not in sounds:
        return "".join(marked)
    # The stress stays as many vowels from the end as it was.
    text = "".join(marked)
    vowels = [vowel.start() for vowel in _VOWEL.finditer(text)]
    from_end = len(_VOWEL.findall(sounds.partition(STRESS)[2]))
    at = vowels[-min(from_end, len(vowels))] if vowels else len(text)
    return text[:at] + STRESS + text[at:] if vowels else sounds


def _apply(mark: str, place: int, letters: str, reading: list[str]) -> None:
    letter, own = letters[place], reading[place].rstrip(VOWELS)
    vowel = next((_SHORT_VOWELS[it] for it in mark if it in _SHORT_VOWELS), "")
    next_letter, next_sound = letters[place + 1 : place + 2], "".join(reading[place + 1 :][:1])
    is_glide = letter in "وی" and own[:1] in tuple(VOWELS)  # the iy of siyâsat
    consonant = own if is_glide else (own or _CONSONANT_OF.get(letter, ""))[:1]
    if SHADDA in mark or (own[-2:] == consonant[-1:] * 2 and SUKUN not in mark):
        consonant = consonant.rstrip(consonant[-1:]) + consonant[-1:] * 2
    if TANWIN in mark:
        reading[place] = "æn" if letter == "ا" else consonant + "æn"
    elif vowel and next_letter == "ه" and next_sound == "e":  # کِه is ke
        reading[place] = consonant
    elif vowel and next_letter in ("و", "ی") and next_sound[:1] in tuple(VOWELS):
        if vowel + next_sound not in ("oo", "oow"):
            reading[place + 1] = {"و": "w" if vowel == "æ" else "", "ی": "j"}[next_letter]
            reading[place] = consonant + ("o" if next_letter == "و" else "e")
    elif vowel:
        reading[place] = consonant + vowel
    elif SUKUN in mark:
        reading[place] = own or reading[place]
    elif SHADDA in mark:
        reading[place] = consonant + reading[place][len(own) :]
