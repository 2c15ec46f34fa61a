"""The endings of nouns and adjectives: which a word may have, and which fit their stem."""

from collections.abc import Iterator
from typing import NamedTuple

from morphlex.languages.fa.cleaning import ZWNJ
from morphlex.languages.fa.speech.lexicon import read_entries
from morphlex.languages.fa.speech.sounds import VOWELS, Part, Parts, Role

_PLACES = ["DERIVED", "ADVERB", "DEGREE", "PLURAL", "INDEFINITE", "EZAFE", "POSSESSOR", "COPULA"]
DERIVED, ADVERB, DEGREE, PLURAL, INDEFINITE, EZAFE, POSSESSOR, COPULA = range(len(_PLACES))
_MOST_ENDINGS = 4
# Foreign words often end in these letters, so they are no endings of names or of short stems.
_DOUBTFUL = {"و", "ا", "ین", "ون", "رو", "تون", "مون", "شون", "ید", "یست", "ت"}
# These hold shorter endings, and are likelier than those: سال + ها, not ساله + ا.
_WHOLE = ("ها", "یت")
# With no joiner before them, their first letter is more likely that of ها: سالهاست.
_AFTER_JOINER = {"ای", "است", "ام", "اش", "ایم", "اند"}
_SOUND_OF_LAST_LETTER = {"ا": "ɒ", "و": "u", "ه": "e", "ی": "i"}


class Context(NamedTuple):
    """What a word's tag and marks say about it."""

    upos: str = "NOUN"
    is_past: bool = False
    has_tanwin: bool = False


class Ending(NamedTuple):
    part: Part
    after: str  # the letters of endings.txt
    place: int


class Cut(NamedTuple):
    stem: str
    endings: tuple[Ending, ...] = ()


def _read_endings() -> dict[str, list[Ending]]:
    endings: dict[str, list[Ending]] = {}
    for letters, sounds, after, name in read_entries("endings.txt"):
        place = _PLACES.index(name)
        part = Part(letters, sounds, Role.SUFFIX if place <= PLURAL else Role.CLITIC)
        endings.setdefault(letters, []).append(Ending(part, after, place))
    return endings


ENDINGS = _read_endings()
_BY_LAST_LETTER = {
    last: sorted(
        (it for it in ENDINGS if it[-1] == last), key=lambda it: (it not in _WHOLE, len(it))
    )
    for last in {it[-1] for it in ENDINGS}
}


def cuts_of(word: str, context: Context) -> Iterator[Cut]:
    """Each way to take one ending off a word, then each way to take two, and so on."""
    cuts = [Cut(word)]
    for _ in range(_MOST_ENDINGS):
        longer, cuts = cuts, []
        for cut in longer:
            for shorter in _shortened(cut, context):
                cuts.append(shorter)
                yield shorter


def _shortened(cut: Cut, context: Context) -> Iterator[Cut]:
    text, endings = cut
    limit = max(endings[0].place, ADVERB) if endings else len(_PLACES)
    for letters in _BY_LAST_LETTER.get(text[-1], ()):
        if not text.endswith(letters):
            continue
        stem = text.removesuffix(letters).removesuffix(ZWNJ)
        is_apart = len(stem) + len(letters) < len(text)
        if len(stem) < 2:
            continue
        if letters in _AFTER_JOINER and not is_apart and (endings or stem[-1] == "ه"):
            continue
        if letters in _DOUBTFUL and (context.upos == "PROPN" or len(stem) < 3):
            continue
        for ending in ENDINGS[letters]:
            is_adverb = context.has_tanwin or context.upos == "ADV"
            if ending.place >= limit or (ending.place == ADVERB and not is_adverb):
                continue
            yield Cut(stem, (ending, *endings))
            if "D" in ending.after:
                yield Cut(stem + "ه", (ending._replace(after="D"), *endings))


def inflected(stem: Parts, endings: tuple[Ending, ...]) -> Parts | None:
    """The stem with its endings, if each can come after what is before it."""
    parts = list(stem)
    for ending in endings:
        last = parts[-1]
        kind = _kind_of_end(last)
        if ending.after == "D" and kind == "E":
            if ending.part.sounds[0] in VOWELS:
                parts[-1] = Part("", last.sounds[:-1], last.role)
        elif kind not in ending.after:
            return None
        parts.append(ending.part)
    return tuple(parts)


def _kind_of_end(part: Part) -> str:
    """As endings.txt names them. An unknown stem is told by its last letter."""
    letter = part.key.rstrip("-")[-1:]
    sound = part.sounds[-1:] or _SOUND_OF_LAST_LETTER.get(letter, "b")
    if sound == "i":
        return "I"
    if sound in "eæ" and letter:
        return "E" if letter == "ه" else "an ezafe, which nothing follows"
    return "V" if sound in VOWELS or sound == "w" else "C"


def is_sure(cut: Cut, word: str, context: Context) -> bool:
    """Whether these are endings, whatever the stem is."""
    if not cut.endings or word.startswith(cut.stem + ZWNJ):
        return True
    first = cut.endings[0]
    if first.after == "D" or len(cut.stem) < 3:
        return False
    if first.place == ADVERB:
        return context.has_tanwin
    return first.part.key in ("ها", "ترین") or first.place == EZAFE
