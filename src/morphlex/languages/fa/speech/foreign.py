"""Words in Latin letters, as Persians say them."""

import re
from functools import cached_property

from morphlex.languages.fa.speech.numbers import SAID, SaidWord
from morphlex.languages.fa.speech.sounds import VOWELS, stressed
from morphlex.store import Model

_LONGEST_ACRONYM, _SHORTEST_IN_COMPOUND = 5, 3
_BY_CASE = re.compile("[A-Z]{2,}(?![a-z]{2})|[A-Z]?[a-z]+(?:'[a-z]+)?|[A-Z]")
# For a word that the dictionary lacks. At each letter, the first pattern that fits is taken.
_LETTER_RULES = [
    rule.split(">")
    for rule in (
        "tion>ʃen sch>ʃ tch>ʧ sh>ʃ ch>ʧ zh>ʒ kh>x gh>ɢ ph>f th>t ck>k qu>ku wh>v c(?=[eiy])>s c>k"
        " q>k ^x>z x>ks j>ʤ w>v ee>i ea>i oo>u ou>u oa>o aa>ɒ ai>ɒj ay>ej ei>ej ey>ej oi>oj oy>oj"
        " (?<=..[^aeiou])e$> y(?=[aeiou])>j y>i a(?=[^aeiou]{2})>æ a>ɒ '>"
    ).split()
]
_LETTERS = re.compile("|".join(f"({pattern})" for pattern, _ in _LETTER_RULES))


class LatinReader:
    def __init__(self, model: Model, own: dict[str, str]) -> None:
        self._model, self._own = model, own

    @cached_property
    def _dictionary(self) -> dict[str, str]:
        return self._model.table("english")

    def __call__(self, text: str) -> list[SaidWord]:
        text = text.replace("’", "'")
        if text.lower() in self._own:
            return [SaidWord(text, self._own[text.lower()])]
        sounds = self._dictionary.get(text.lower().replace("-", ""))
        if sounds and len(text) > 1 and not text.isupper() and re.search("[aeiouy]", text.lower()):
            return [SaidWord(text, stressed(sounds))]
        return [word for part in _BY_CASE.findall(text) for word in self._read(part)]

    def _read(self, text: str) -> list[SaidWord]:
        key = text.lower()
        is_short = len(key) < (4 if key in self._dictionary else _LONGEST_ACRONYM + 1)
        sounds = self._sounds(key)
        has_vowels = re.search("[aeiouy]", key) and re.search(f"[{VOWELS}]", sounds)
        if (text.isupper() and is_short) or len(key) == 1 or not has_vowels:
            return [SAID[letter][0] for letter in key if letter != "'"]
        return [SaidWord(text, stressed(sounds))]

    def _sounds(self, key: str) -> str:
        known = self._dictionary
        if key in known:
            return known[key]
        for size in range(len(key) - _SHORTEST_IN_COMPOUND, _SHORTEST_IN_COMPOUND - 1, -1):
            if key[:size] in known and key[size:] in known:
                return known[key[:size]] + known[key[size:]]
        return by_rule(key)


def by_rule(word: str) -> str:
    sounds = _LETTERS.sub(lambda it: _LETTER_RULES[(it.lastindex or 1) - 1][1], word)
    return re.sub(r"(.)\1+", r"\1", sounds)
