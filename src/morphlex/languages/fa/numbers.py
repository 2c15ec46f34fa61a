"""Numbers, dates, signs and abbreviations as the words that are said for them."""

import re

from morphlex.languages.fa.cleaning import fold
from morphlex.languages.language import read_rows

# Each word, and its sounds.
Said = list[tuple[str, str]]
_SAID = {
    key: (words.replace("_", " "), sounds)
    for key, words, sounds in read_rows(__file__, "numbers.txt")
}
_AND = _SAID["and"]
_DATE = re.compile(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)")
_TIME = re.compile(r"(\d\d?):(\d\d)")
_DECIMAL = re.compile(r"(\d+|\d{1,3}(?:[,٬]\d{3})+)(?:[./٫](\d+))?")
_LONGEST_NUMBER, _FIRST_WESTERN_YEAR = 15, 1700


def said(norm: str) -> Said:
    """Empty for an ordinary word, and for punctuation. Latin words are spelt out."""
    text = fold(norm)
    if (date := _DATE.fullmatch(text)) and 0 < int(date[2]) < 13 and 0 < int(date[3]) < 32:
        year, month, day = map(int, date.groups())
        *days, last = _ordinal(day)
        calendar = "western" if year >= _FIRST_WESTERN_YEAR else "month"
        linked = [
            (it, sounds + "j" * (sounds[-1] == "e") + "e")
            for it, sounds in (last, _SAID[f"{calendar}{month}"])
        ]
        return [*days, *linked, *_cardinal(year)]
    if time := _TIME.fullmatch(text):
        hours, minutes = map(int, time.groups())
        return _cardinal(hours) + [_AND, *_cardinal(minutes), _SAID["minutes"]] * bool(minutes)
    if number := _DECIMAL.fullmatch(text):
        fraction = [_SAID["point"], *_digits(number[2])] if number[2] else []
        return _digits(re.sub(r"\D", "", number[1])) + fraction
    if text in _SAID and not (text.isascii() and text[0].isalpha() and len(text) > 2):
        return [_SAID[text]]
    if not re.search("[a-z0-9]", text):
        return []
    parts = re.findall("[0-9]+|[a-z]", text)
    return [word for it in parts for word in (_digits(it) if it.isdigit() else [_SAID[it]])]


def _digits(digits: str) -> Said:
    """A telephone number or a code is read digit by digit."""
    if len(digits) > _LONGEST_NUMBER or (int(digits[0]) == 0 and len(digits) > 1):
        return [_SAID[str(int(digit))] for digit in digits]
    return _cardinal(int(digits))


def _cardinal(number: int) -> Said:
    if number <= 1000 and str(number) in _SAID:
        return [_SAID[str(number)]]
    unit = 1000 ** ((len(str(number)) - 1) // 3)
    if unit == 1:
        rest = number % (100 if number > 100 else 10)
        start = [_SAID[str(number - rest)]]
    else:
        count, rest = divmod(number, unit)
        start = [*_cardinal(count) * (count > 1 or unit > 1000), _SAID[str(unit)]]
    return start + ([_AND, *_cardinal(rest)] if rest else [])


def _ordinal(number: int) -> Said:
    *words, (last, sounds) = _cardinal(number)
    if irregular := {"سه": "third", "دو": "second", "یک": "first" * (not words)}.get(last):
        return [*words, _SAID[irregular]]
    return [*words, (last + "\u200cا" * last.endswith("ی") + "م", sounds + _SAID["ordinal"][1])]
