"""Find the language of one text: first its script, and then a language that is written in it."""

from functools import cache
from typing import NamedTuple

import regex

from morphlex.errors import ForeignTextError
from morphlex.languages import SHIPPED
from morphlex.languages.identity import Identity, identity_of
from morphlex.pieces import URL

# Text in any script borrows Latin names and terms, so Latin letters count for less,
# and a few of them don't change the language that went before.
_BORROWED, _BORROWED_WEIGHT, _FEW_BORROWED = "Latin", 0.5, 20
_FEW_LETTERS = 6  # of a script that no language here has: a symbol, a formula or an emoticon
_MOST_BORROWED = 0.15  # of the characters
_UNKNOWN = ""


class Finding(NamedTuple):
    """What a text shows of its language."""

    code: str | None  # None if it shows none, or is foreign
    is_evident: bool = False  # by its words, and not by its script alone
    objection: str | None = None  # why it is plainly foreign


def language_of(text: str, place: str, previous: str | None = None) -> str | None:
    """The code of the language that prevails in a text; where that is unclear, `previous`.

    Args:
        text: The text. Its script is counted throughout, and its words are read at its start.
        place: What to call the text in a message.
        previous: The language of the text before, such as the last record of the same file.

    Raises:
        ForeignTextError: If the text is plainly in none of the shipped languages.
    """
    code, _, objection = identify(text, previous)
    if objection:
        raise refusal(place, objection)
    return code or previous


def refusal(place: str, objection: str) -> ForeignTextError:
    return ForeignTextError(
        f"{place}: the text {objection}; to analyse it anyway, give --lang ({', '.join(SHIPPED)})"
    )


def identify(text: str, previous: str | None, only_script: str | None = None) -> Finding:
    """Give `only_script` where the text is known to have no letter of another."""
    script = before = identity_of(previous).script if previous else None
    if before is None or (only_script != before and not _is_mostly_in(before, text)):
        script = _prevailing(text, before)
    if script is None:
        return Finding(None)
    if script == _UNKNOWN:
        return Finding(None, objection=f"is not in {', '.join(written_in())} script")
    best, *others = candidates = written_in()[script]
    if others:
        best = max(candidates, key=lambda it: (it.score(text), it.code == previous))
    if best.is_evident(text):
        return _evident(best.code)
    objection = best.objection(text)
    return Finding(None, objection=objection) if objection else Finding(best.code)


@cache
def _evident(code: str) -> Finding:
    return Finding(code, is_evident=True)


@cache
def written_in() -> dict[str, list[Identity]]:
    """The shipped languages of each script."""
    languages: dict[str, list[Identity]] = {}
    for identity in map(identity_of, SHIPPED):
        languages.setdefault(identity.script, []).append(identity)
    return languages


def is_all_in(script: str, text: str) -> bool:
    """Whether no letter of the text is of another script."""
    return (script == _BORROWED and text.isascii()) or not _letters_outside(script).search(text)


def _is_mostly_in(script: str, text: str) -> bool:
    """A quick answer for text that borrows no more than a name or two."""
    if script == _BORROWED and text.isascii():
        return True
    return sum(map(len, _letters_outside(script).findall(text))) <= _MOST_BORROWED * len(text)


def _prevailing(text: str, before: str | None) -> str | None:
    """The script with most letters, or None if there are too few to leave the one before."""
    if "." in text:
        text = _pattern(URL).sub("", text)
    counts: dict[str, float] = {
        script: _count(rf"[\p{{{script}}}&&[\p{{L}}\p{{M}}\p{{Nd}}]]+", text)
        for script in written_in()
    }
    known = "".join(rf"\p{{{script}}}" for script in counts)
    counts[_UNKNOWN] = _count(rf"[\p{{L}}--[{known}\p{{Common}}]]+", text)
    borrowed = counts[_BORROWED]
    counts[_BORROWED] *= _BORROWED_WEIGHT
    script = max(counts, key=counts.__getitem__)
    if not counts[script]:
        return None
    if before and script == _UNKNOWN and counts[script] < _FEW_LETTERS:
        return None
    if before and script == _BORROWED and borrowed < _FEW_BORROWED:
        return script if any(it.score(text) for it in written_in()[script]) else None
    return script


def _count(pattern: str, text: str) -> int:
    return sum(map(len, _pattern(pattern).findall(text)))


@cache
def _letters_outside(script: str) -> "regex.Pattern[str]":
    return _pattern(rf"[^\p{{{script}}}\p{{Common}}\p{{Inherited}}]+")


@cache
def _pattern(pattern: str) -> "regex.Pattern[str]":
    return regex.compile(pattern, regex.V1)
