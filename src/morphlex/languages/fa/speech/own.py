"""A user's file of pronunciations: a word, a tab, and its sounds in IPA."""

import re
from collections.abc import Iterator

from morphlex.errors import InputError
from morphlex.formats.sources import TextFile
from morphlex.languages.fa.speech.sounds import CONSONANTS, STRESS, VOWELS

_HEADERS = {"word": 0, "form": 0, "pronunciation": 1, "ipa": 1, "phonemes": 1, "sounds": 1}
# Other ways to write the same sounds, as dictionaries and eSpeak have them.
_VARIANTS = [
    pair.split(">")
    for pair in (
        "\u0361> tʃ>ʧ dʒ>ʤ aː>ɒ ɑ>ɒ â>ɒ ā>ɒ a>æ ɡ>g ɟ>g q>ɢ ɣ>ɢ ʁ>ɢ χ>x ɾ>r ɹ>r ɛ>e ə>e ɪ>i ʊ>u ɔ>o"
        " š>ʃ ž>ʒ č>ʧ y>j ː> ˌ> ʰ> .> /> [> ]>"
    ).split()
]
_STRESSED_SYLLABLE = re.compile(f"{STRESS}([{CONSONANTS}]*)")


def read_pronunciations(file: TextFile) -> dict[str, str]:
    return dict(_entries(file))


def _entries(file: TextFile) -> Iterator[tuple[str, str]]:
    for line, (text, ipa) in file.columns(_HEADERS):
        for variant, usual in _VARIANTS:
            ipa = ipa.replace(variant, usual)
        if unknown := re.search(f"[^{VOWELS}{CONSONANTS}{STRESS} ]", ipa):
            choices = " ".join(VOWELS + CONSONANTS).replace("ʧ", "tʃ").replace("ʤ", "dʒ")
            problem = f"{unknown[0]!r} is not a sound of Persian; use {choices} and {STRESS}"
            raise InputError.at(file.name, line, problem)
        words, readings = text.split(), _STRESSED_SYLLABLE.sub(rf"\1{STRESS}", ipa).split()
        if not readings or not all(re.search(f"[{VOWELS}]", it) for it in readings):
            raise InputError.at(file.name, line, f"give {text} its sounds, with a vowel")
        if len(words) not in (1, len(readings)):
            problem = f"{text} is {len(words)} words; put spaces between their sounds too"
            raise InputError.at(file.name, line, problem)
        whole = _with_last_stress("".join(readings))
        yield text, whole
        if len(words) > 1:
            yield from zip(words, map(_with_last_stress, readings), strict=True)


def _with_last_stress(sounds: str) -> str:
    """A word has one stress, and it must stand before a vowel."""
    before, mark, after = sounds.rstrip(STRESS).rpartition(STRESS)
    return before.replace(STRESS, "") + mark + after
