"""Numbers and dates as the words that are said for them."""

from typing import NamedTuple

from morphlex.languages.fa.cleaning import ZWNJ
from morphlex.languages.fa.speech.sounds import STRESS, from_roman, stressed, unstressed, with_ezafe
from morphlex.languages.fa.speech.spelling import HAMZA_ABOVE
from morphlex.languages.language import read_rows

_LONGEST_NUMBER, _FIRST_WESTERN_YEAR = 18, 1700


class SaidWord(NamedTuple):
    text: str
    sounds: str


def _words(texts: str, readings: str) -> list[SaidWord]:
    pairs = zip(texts.split("_"), from_roman(readings).split("_"), strict=True)
    return [SaidWord(text, it[1:] if it[0] == "-" else stressed(it)) for text, it in pairs]


SAID = {key: _words(texts, sounds) for key, texts, sounds in read_rows(__file__, "numbers.txt")}


def integer(digits: str) -> list[SaidWord]:
    """A number that starts with a zero, or is very long, is a code."""
    if len(digits) > _LONGEST_NUMBER or (digits[0] == "0" and len(digits) > 1):
        return one_by_one(digits)
    return cardinal(int(digits))


def one_by_one(digits: str) -> list[SaidWord]:
    return [SAID[digit][0] for digit in digits]


def cardinal(number: int) -> list[SaidWord]:
    if number <= 1000 and str(number) in SAID:
        return SAID[str(number)]
    unit = 1000 ** ((len(str(number)) - 1) // 3)
    if unit == 1:
        rest = number % (100 if number > 100 else 10)
        start = SAID[str(number - rest)]
    else:
        count, rest = divmod(number, unit)
        start = SAID["1000"] if count * unit == 1000 else cardinal(count) + SAID[str(unit)]
    return joined_by_and(start, cardinal(rest)) if rest else start


def joined_by_and(first: list[SaidWord], second: list[SaidWord]) -> list[SaidWord]:
    """Within a number, و is an -o on the word before it."""
    *others, last = first
    return [
        *others,
        SaidWord(f"{last.text} و", last.sounds + ("vo" if last.text == "دو" else "o")),
        *second,
    ]


def ordinal(number: int) -> list[SaidWord]:
    *others, last = cardinal(number)
    if number == 1:
        return SAID["FIRST"]
    if last.text in ("دو", "سه"):
        return others + SAID["SECOND" if last.text == "دو" else "THIRD"]
    if last.text == "سی":
        return [*others, SaidWord(f"سی{ZWNJ}ام", "siʔˈom")]
    return [*others, suffixed(last, "م", "om")]


def suffixed(word: SaidWord, letters: str, sounds: str) -> SaidWord:
    return SaidWord(word.text + letters, stressed(unstressed(word.sounds) + sounds))


def linked(words: list[SaidWord]) -> list[SaidWord]:
    """With an ezafe on the last."""
    *others, last = words
    if last.text.endswith(HAMZA_ABOVE) or STRESS not in last.sounds:
        return words
    return [*others, last._replace(sounds=with_ezafe(last.sounds))]


def fraction(numerator: int, denominator: int) -> list[SaidWord]:
    return cardinal(numerator) + ordinal(denominator)


def date(year: int, month: int, day: int) -> list[SaidWord]:
    calendar = "WESTERN" if year >= _FIRST_WESTERN_YEAR else "MONTH"
    return linked(ordinal(day)) + linked(SAID[f"{calendar}{month}"]) + cardinal(year)


def time(hours: int, minutes: int, seconds: int) -> list[SaidWord]:
    words = cardinal(hours)
    for count, unit in (minutes, "MINUTES"), (seconds, "SECONDS"):
        if count:
            words = joined_by_and(words, cardinal(count) + SAID[unit])
    return words
