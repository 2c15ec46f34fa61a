"""Choose a language by its script."""

from functools import cache

import regex

from morphlex.errors import InputError
from morphlex.languages import SCRIPTS
from morphlex.pieces import URL

# Text in any script borrows Latin names and terms, so Latin letters count for less,
# and a few of them don't change the language that went before.
_BORROWED, _BORROWED_WEIGHT, _FEW_LETTERS = "Latin", 0.5, 20
_OTHER = "".join(rf"\p{{{script}}}" for script in SCRIPTS.values())


def language_of(text: str, place: str, previous: str | None = None) -> str | None:
    """The language whose script prevails in `text`; where that is unclear, `previous`."""
    if previous and not _letters_outside(SCRIPTS[previous]).search(text):
        return previous
    if "." in text:
        text = _pattern(URL).sub("", text)
    counts: dict[str | None, float] = {
        code: _count(rf"[\p{{{script}}}&&[\p{{L}}\p{{M}}\p{{Nd}}]]+", text)
        * (_BORROWED_WEIGHT if script == _BORROWED else 1)
        for code, script in SCRIPTS.items()
    }
    counts[None] = _count(rf"[\p{{L}}--[{_OTHER}\p{{Common}}]]+", text)
    code = max(counts, key=counts.__getitem__)
    if code is None and previous is None:
        raise InputError(
            f"{place}: the text is not in {', '.join(SCRIPTS.values())} script; "
            f"to analyse it anyway, give --lang ({', '.join(SCRIPTS)})"
        )
    if code is None or not counts[code]:
        return previous
    is_faint = SCRIPTS[code] == _BORROWED and counts[code] < _FEW_LETTERS * _BORROWED_WEIGHT
    return previous if previous and is_faint else code


def _count(pattern: str, text: str) -> int:
    return sum(map(len, _pattern(pattern).findall(text)))


def _letters_outside(script: str) -> "regex.Pattern[str]":
    return _pattern(rf"[\p{{L}}--\p{{{script}}}]")


@cache
def _pattern(pattern: str) -> "regex.Pattern[str]":
    return regex.compile(pattern, regex.V1)
