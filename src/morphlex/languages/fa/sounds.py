"""The sounds of Persian letters. A word's reading is kept as one string for each of its letters."""

import re

VOWELS = "æeoɒiu"
# ʧ and ʤ are written tʃ and dʒ in the end; here each sound is one character.
CONSONANTS = dict(
    zip(
        "بپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیءأإؤئة",
        "bptsʤʧhxdzrzʒsʃsztzʔɢfɢkglmnvhjʔʔʔʔʔt",
        strict=True,
    )
)
SHORT_VOWELS = {"\u064e": "æ", "\u0650": "e", "\u064f": "o"}
SHADDA, SUKUN, TANWIN = "\u0651", "\u0652", "\u064b"
_MARKED_LETTER = re.compile("([^\u064b-\u0655\u0640\u200c\u200d\\s])([\u064b-\u0655]*)")
_SYLLABLE = re.compile(f"[^{VOWELS}]*?[{VOWELS}](?:[^{VOWELS}]*$|[^{VOWELS}]*(?=[^{VOWELS}]))")


def marks_of(form: str) -> list[str]:
    """The vowel marks on each letter."""
    return [marks for _, marks in _MARKED_LETTER.findall(form)]


def with_marks(reading: list[str], letters: str, marks: list[str]) -> list[str]:
    """The vowels that the writer marked win over those of the reading."""
    result = list(reading)
    for place, (letter, mark) in enumerate(zip(letters, marks, strict=True)):
        if not mark or mark in "\u0654\u0655":
            continue
        own, vowel = (
            reading[place].rstrip(VOWELS),
            "".join(map(SHORT_VOWELS.get, mark, [""] * len(mark)))[:1],
        )
        consonant = (own or CONSONANTS.get(letter, "ʔ" * bool(vowel)))[:1] * (1 + (SHADDA in mark))
        following = letters[place + 1 : place + 2]
        if TANWIN in mark:
            result[place] = "æn" if letter == "ا" else consonant + "æn"
        elif vowel and following == "ه" and reading[place + 1] == "e":  # که is marked as کِه
            result[place] = consonant
        elif vowel:
            result[place] = consonant + vowel
            if following in ("و", "ی") and reading[place + 1] in tuple(VOWELS):
                result[place + 1] = {"وæ": "v", "وe": "v", "وo": ""}.get(following + vowel, "j")
        elif SUKUN in mark:
            result[place] = consonant if own else reading[place]
        else:
            result[place] = consonant + reading[place][len(own) :]
    return result


def syllables(sounds: str) -> list[str]:
    """Each starts with one consonant: a glide or a glottal stop, if none is written."""
    sounds = re.sub(f"(?<=i)(?=[{VOWELS}])", "j", sounds)
    sounds = re.sub(f"(?<![^{VOWELS}])(?=[{VOWELS}])", "ʔ", sounds)
    sounds = re.sub(f"^([^{VOWELS}])(?=[^{VOWELS}]|$)", r"\1e", sounds)
    return [each.replace("ʧ", "tʃ").replace("ʤ", "dʒ") for each in _SYLLABLE.findall(sounds)]
