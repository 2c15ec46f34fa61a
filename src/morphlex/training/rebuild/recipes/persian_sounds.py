"""Learn how Persian words sound, from vowelled text and from Wiktionary's transcriptions."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from morphlex import store
from morphlex.languages.fa import LANGUAGE
from morphlex.languages.fa.cleaning import ZWNJ, clean_characters
from morphlex.languages.fa.lemmas import frequency
from morphlex.languages.fa.sounds import CONSONANTS, SHADDA, SHORT_VOWELS, SUKUN, TANWIN, marks_of
from morphlex.languages.fa.speaker import letters_of, split
from morphlex.loading import load
from morphlex.networks.letters import LetterNetwork
from morphlex.training.rebuild.corpora import read_lines
from morphlex.training.shape import Shape

Reading = tuple[str, ...]
_SHAPE = Shape(width=64, dilations=(1, 2, 1), steps=1_200, most_features=16_000, dropout=0.25)
_CONSONANTS_OF_IPA = {
    "t͡ʃ": "ʧ",
    "d͡ʒ": "ʤ",
    "ɹ": "r",
    "ɾ": "r",
    "ɡ": "g",
    "ɟ": "g",
    "c": "k",
    "q": "ɢ",
    "ɣ": "ɢ",
    "ʁ": "ɢ",
    "χ": "x",
    "ɦ": "h",
    "ʱ": "h",
    "ɱ": "m",
    "ŋ": "n",
    "ɲ": "n",
    "ð": "d",
    "β": "b",
    "w": "v",
}
_CLASSICAL = {
    "aː": "ɒ",
    "ɑː": "ɒ",
    "iː": "i",
    "eː": "i",
    "uː": "u",
    "oː": "u",
    "a": "æ",
    "i": "e",
    "u": "o",
}
_AS_VOWEL = {
    "ا": ["ɒ", "æ", "e", "o", "", "æn"],
    "آ": ["ɒ", "ʔɒ"],
    "و": ["u", "o", ""],
    "ی": ["i", "ij", "ɒ"],
    "ه": ["e"],
}


def train_pronunciation() -> store.Draft:
    from morphlex.training.rebuild.letters import Spelt, train_letters

    readings: dict[str, Counter[Reading]] = defaultdict(Counter)
    for key, reading in vowelled("train"):
        readings[key][reading] += 1
    for word, (reading, _) in transcribed().items():
        readings[word][reading] += 1.5  # type: ignore[assignment]
    best = {key: counts.most_common(1)[0][0] for key, counts in readings.items()}
    examples = [Spelt(key.removesuffix(" V"), reading) for key, reading in best.items()]
    words = sorted(LANGUAGE.words.items(), key=lambda item: (-frequency(item[1]), item[0]))
    known = {word: 1 + entry[0].isupper() for word, entry in words[:30_000] if 2 < len(word) < 15}
    draft = train_letters(examples, known, (), _SHAPE)
    plain = [key for key in best if " " not in key]
    guessed = dict(zip(plain, LetterNetwork(draft)(plain, [False] * len(plain)), strict=True))
    stems = {
        key: ".".join(it) for key, it in best.items() if list(it) != guessed.get(key) and any(it)
    }
    return draft.plus({"stems.tsv": store.table_file(stems)}, kind="pronunciation", language="fa")


def vowelled(split_name: str) -> Iterator[tuple[str, Reading]]:
    """The stem of each fully vowelled word, with " V" for a verb's, and its reading."""
    for doc in load("fa").pipe(read_lines(f"fa/updt_diacritics/{split_name}.txt")):
        for text, upos, morphemes in zip(
            *map(doc.column, ("text", "upos", "morphemes")), strict=True
        ):
            prefixes, stem, _ = split(tuple(morphemes))
            letters, start, own = (
                letters_of(tuple(morphemes)),
                len(letters_of(prefixes)),
                letters_of(stem),
            )
            if own and (reading := _read(letters, tuple(marks_of(text)))):
                *part, last = reading[start : start + len(own)]
                # A vowel after the stem's last consonant is the ending's, or the ezafe.
                last = (
                    last[:-1]
                    if len(last) > 1 and last[-1] in "æe" and own[-1] not in "اآ"
                    else last
                )
                yield own + " V" * (upos in ("VERB", "AUX")), (*part, last)


def transcribed() -> dict[str, tuple[Reading, int | None]]:
    """Each word's Iranian reading, or else one converted from the classical; and its stress."""
    found: dict[str, tuple[int, Reading, int | None]] = {}
    for word, ipa in (
        line.split("\t") for line in read_lines("fa/pron_wikipron/fas_arab_narrow.tsv")
    ):
        word, phones = (
            clean_characters(word).replace(ZWNJ, ""),
            unicodedata.normalize("NFD", ipa).split(),
        )
        is_eastern = re.search("[ɔɵɪʊ\u0308]", "".join(phones))
        is_classical = not re.search("[\u0301æɒ]|[eo](?!ː)", "".join(phones))
        is_iranian = not is_classical and not re.search(
            "ɑ|[eo]\u0301?ː|[iu](?!\u0301?ː)", "".join(phones)
        )
        if is_eastern or not (is_classical or is_iranian):
            continue
        phones = [phone for phone in phones if phone[0].isalpha() and phone[0] not in "ʰʲʷ"]
        plain = [re.sub("[\u0300-\u0360ʰʲʷ]", "", phone) for phone in phones]
        vowels = _CLASSICAL if is_classical else {}
        sounds = "".join(
            vowels.get(it)
            or _CONSONANTS_OF_IPA.get(it, it).replace("ː", "" if it[0] in "æeoɒiu" else it[0])
            for it in plain
        )
        sounds = sounds.replace("ʱ", "h").removeprefix("ʔ" * word.startswith(("ا", "آ")))
        if is_classical:
            sounds = re.sub("æ$", "e", sounds).replace("æj", "ej") if word.endswith("ه") else sounds
        accents = [
            "\u0301" in it for it, bare in zip(phones, plain, strict=True) if bare[0] in "æeoɒiu"
        ]
        if (reading := _aligned(word, sounds)) and is_iranian >= found.get(word, (0,))[0] + (
            word in found and found[word][0]
        ):
            found[word] = is_iranian, reading, accents.index(True) if True in accents else None
    return {word: (reading, stress) for word, (_, reading, stress) in found.items()}


@cache
def _aligned(letters: str, sounds: str) -> Reading | None:
    if not letters:
        return None if sounds else ()
    own = CONSONANTS.get(letters[0], "")
    options = [own * count + vowel for count in (1, 2) if own for vowel in ("", "æ", "e", "o")]
    for option in [*options, *_AS_VOWEL.get(letters[0], ())]:
        if (
            sounds.startswith(option)
            and (rest := _aligned(letters[1:], sounds[len(option) :])) is not None
        ):
            return option, *rest
    return None


@cache
def _read(letters: str, marks: tuple[str, ...]) -> Reading | None:
    """None if the marks leave a vowel open."""
    if len(letters) != len(marks):
        return None
    reading: list[str] = []
    for place, (letter, mark) in enumerate(zip(letters, marks, strict=True)):
        vowel = "".join(SHORT_VOWELS.get(each, "") for each in mark)[:1]
        before, after = "".join(reading)[-1:], letters[place + 1 : place + 2]
        is_open = bool(before) and before not in "æeoɒiu" and SUKUN not in marks[place - 1]
        is_last = not after
        is_needed = place > 0 and (
            not before or (is_last and letter == "ی" and before not in "æeoɒiu")
        )
        if letter in "اآ":
            sound = (
                "æn" if TANWIN in mark else vowel or ("" if not place and letter == "ا" else "ɒ")
            )
            if not sound and after not in ("ی", "و"):
                return None
        elif (
            letter == "و"
            and not vowel
            and (before == "o" or (before == "x" and after in "ای" and not is_last))
            and SUKUN not in mark
        ):
            sound = ""
        elif letter in "وی" and not vowel and (is_open or is_needed) and after != "ا":
            sound = "u" if letter == "و" else "i"
        elif letter == "ی" and not vowel and is_open:
            sound = "ij"
        elif (
            letter == "ه" and is_last and place and (is_open or before == "e") and SUKUN not in mark
        ):
            reading[-1], sound = reading[-1].removesuffix("e"), "e"
        else:
            if not (
                mark or is_last or after in "اوی" or (after == "ه" and place + 2 == len(letters))
            ):
                return None
            sound = CONSONANTS.get(letter, "") * (1 + (SHADDA in mark)) + vowel
        reading.append(sound)
    return tuple(reading)
