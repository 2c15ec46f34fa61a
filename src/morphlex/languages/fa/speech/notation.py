"""Read what is not a Persian word: numbers with their signs and units, addresses, Latin text."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from morphlex.languages.fa.cleaning import ZWNJ
from morphlex.languages.fa.speech import numbers
from morphlex.languages.fa.speech.numbers import SAID, SaidWord
from morphlex.languages.fa.speech.spelling import LETTERS
from morphlex.pieces import VERBATIM

ORDINAL_ENDINGS = ("امین", "مین", "ام", "م")
# What may follow a decimal, and hardly follows a fraction.
MEASURES = frozenset(
    "درصد % ٪ میلیون میلیارد هزار برابر متر کیلومتر کیلو کیلوگرم گرم تن لیتر درجه ریشتر دلار یورو"
    " تومان ریال سال ماه ساعت ثانیه سانتیمتر میلیمتر واحد امتیاز اینچ"
    " درصدی میلیونی میلیاردی".split()
)
_CURRENCIES = "%٪$€£¥﷼"
_FRACTIONS = "¼-¾⅐-⅞"
_ABBREVIATIONS = sorted(
    (key for key in SAID if not re.fullmatch(r"[\w&]+|WEB.", key)), key=len, reverse=True
)
# Of a token that may be part of something to be read here.
NOTATION = re.compile(
    rf"(?s).*[\dA-Za-zÀ-ÖØ-öø-ž{_FRACTIONS}{_CURRENCIES}‰+±=×÷°℃&²³]"
    r"|(?:[هقمشصعسرنپجبکاظ]|عج|ره|.\..)$"
)
_AMOUNT = r"\d+(?:[.,/٫٬]\d+|،\d{3}(?!\d))*"
_RULES = {
    "date": r"(?:\d{4}(?:[/.-]\d\d?){2}|(?:\d\d?[/.-]){2}\d{4}|\d\d/\d\d?/\d\d?)(?![/.]?\d)",
    "time": r"(?:[01]?\d|2[0-4])(?::[0-5]\d){1,2}(?!\d)",
    "telephone": r"(?:\+(?=[\d-]{9})|(?=0\d\d?\d?-?\d{4}))\d+(?:-\d+)*|\d{8,}(?<!00)(?![\d.,/٫٬])",
    "ordinal": rf"[1-9]\d{{0,2}}(?:{'|'.join(ORDINAL_ENDINGS)})\b|[1-9]\d{{3,8}}(?:امین|مین|ام)\b",
    "price": rf"[{_CURRENCIES}]{_AMOUNT}",
    "vulgar": rf"\d{{0,9}}[{_FRACTIONS}]",
    "amount": _AMOUNT,
    "sign": r"(?<![\w%٪)])[-−–+](?=[\d$€£])",
    "between": r"(?<=[\d%٪])[-−–:*x](?=\d)",
    "abbreviation": f"(?ai:{'|'.join(map(re.escape, _ABBREVIATIONS))})(?!(?<=[A-Za-z])[A-Za-z])",
    "power": "[²³]",
    "hash": r"#(?=\w)",
    "latin": r"[A-Za-z]+(?:['’][a-z]+|-[A-Za-z]+)?",
    "persian": rf"(?<=[A-Za-z]){ZWNJ}?[{LETTERS}]+|[{LETTERS}]+(?={ZWNJ}?[A-Za-z])",
    "other": "[هقمشص&]",
}
_ITEM = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _RULES.items()))
_GROUPED = re.compile(r"([1-9]\d{0,2}([,٬،./])\d{3}(?:\2\d{3})*)(?:(?!\2)[./٫](\d+))?")
_SIMPLE_FRACTIONS = {"1/2", "1/3", "2/3", "1/4", "3/4"}
_SCHEME = re.compile("^[a-z]+://|^mailto:|[?#].*|/$")


WordsOf = Callable[[str], list[SaidWord]]


class Stretch(NamedTuple):
    """Tokens that are written with no space between them."""

    text: str
    follows_number: bool = False
    precedes_number: bool = False
    precedes_measure: bool = False


class Item(NamedTuple):
    start: int
    end: int
    words: list[SaidWord]


class NotationReader:
    def __init__(self, read_latin: WordsOf, read_persian: WordsOf) -> None:
        self._read_latin, self._read_persian = read_latin, read_persian

    def __call__(self, stretch: Stretch) -> Iterator[Item]:
        """What is said for each part of the text. The rest, such as punctuation, is silent."""
        text = "".join(map(_plain_character, stretch.text))
        position = 0
        for address in (it for it in VERBATIM.finditer(text) if it.lastgroup == "url"):
            yield from self._items(text[: address.start()], position, stretch)
            yield Item(*address.span(), self._address(address[0]))
            position = address.end()
        yield from self._items(text, position, stretch)

    def _items(self, text: str, start: int, stretch: Stretch) -> Iterator[Item]:
        for match in _ITEM.finditer(text, start):
            if words := self._read(match, stretch):
                yield Item(*match.span(), words)

    def _read(self, match: re.Match[str], stretch: Stretch) -> list[SaidWord]:
        text, before, after = match[0], match.string[: match.start()], match.string[match.end() :]
        follows_number = before[-1].isdigit() if before else stretch.follows_number
        match match.lastgroup:
            case "abbreviation":
                return SAID[text.lower()]
            case "date":
                return _date(text)
            case "time":
                hours, minutes, seconds, *_ = *map(int, text.split(":")), 0
                return numbers.time(hours, minutes, seconds)
            case "telephone":
                digits = numbers.one_by_one(re.sub(r"\D", "", text))
                return SAID["PLUS"] + digits if text[0] == "+" else digits
            case "ordinal":
                return _ordinal(text)
            case "price":
                return _amount(text[1:], is_measure=True) + SAID[text[0]]
            case "vulgar":
                return _mixed_number(text[:-1], text[-1])
            case "amount":
                return _amount(text, stretch.precedes_measure or after[:1] in tuple(_CURRENCIES))
            case "sign":
                return SAID["PLUS" if text == "+" else "MINUS"]
            case "between":
                return _between(before, text, after)
            case "power":
                names = ("SQUARE", "CUBIC") if before[-1:] == "m" else ("SQUARED", "CUBED")
                return SAID[names["²³".index(text)]]
            case "hash":
                return SAID["NUMBER" if after[0].isdigit() else "HASHTAG"]
            case "persian":
                return self._read_persian(text.strip(ZWNJ))
            case "latin":
                is_name = re.search("[A-Za-z]", before[-4:]) or (len(text) == 1 and text.isupper())
                is_unit = (follows_number and not is_name) or after[:1] in ("²", "³")
                unit = SAID.get(f"{text.lower()}_") if is_unit else None
                return unit or (text.islower() and SAID.get(text)) or self._read_latin(text)
        if text == "ص" and (stretch.precedes_number or after[:1].isdigit()):
            return SAID["PAGE"]
        return SAID.get(f"{text}_" if follows_number else text, [])

    def _address(self, address: str) -> list[SaidWord]:
        words = []
        for part in re.findall(r"[A-Za-z]+|[0-9]+|[.@/_-]", _SCHEME.sub("", address)):
            if part.isalpha():
                words += self._read_latin(part.upper() if len(part) == 2 else part)
            else:
                words += numbers.integer(part) if part.isdigit() else SAID[f"WEB{part}"]
        return words


def _plain_character(character: str) -> str:
    """Digits of any script in ASCII, and Latin letters without their accents."""
    if character.isdecimal():
        return str(int(character))
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() else character


def _date(text: str) -> list[SaidWord]:
    first, month, last = map(int, re.findall(r"\d+", text))
    year, day = (last, first) if last > 31 else (first, last)
    if 0 < month < 13 and 0 < day < 32:
        return numbers.date(year, month, day)
    return [word for it in re.findall(r"\d+", text) for word in numbers.integer(it)]


def _ordinal(text: str) -> list[SaidWord]:
    number = int(re.sub(r"\D", "", text))
    *others, last = numbers.ordinal(number)
    return [*others, numbers.suffixed(last, "ین", "in") if text.endswith("ین") else last]


def _amount(text: str, is_measure: bool) -> list[SaidWord]:
    """A lone point or slash groups thousands only if a zero ends them, as no decimal does."""
    grouped = _GROUPED.fullmatch(text)
    parts = re.findall(r"\d+", text)
    if grouped and (grouped[2] not in "./" or len(parts) > 2 or text.endswith("0")):
        whole, decimals = re.sub(r"\D", "", grouped[1]), grouped[3]
    elif text in _SIMPLE_FRACTIONS and not is_measure:
        return numbers.fraction(int(parts[0]), int(parts[1]))
    elif len(parts) == 2 and re.search("[./٫]", text):
        whole, decimals = parts
    else:  # a version, a network address or a list
        dot = SAID["DOT"] if "." in text else []
        return [word for it in parts for word in dot + numbers.integer(it)][len(dot) :]
    words = numbers.integer(whole)
    return words + SAID["POINT"] + numbers.integer(decimals) if decimals else words


def _mixed_number(whole: str, sign: str) -> list[SaidWord]:
    numerator, denominator = map(int, unicodedata.normalize("NFKC", sign).split("⁄"))
    if not whole:
        return numbers.fraction(numerator, denominator)
    part = SAID["HALF"] if sign == "½" else numbers.fraction(numerator, denominator)
    return numbers.joined_by_and(numbers.integer(whole), part)


def _between(before: str, sign: str, after: str) -> list[SaidWord]:
    """A product, a ratio, a score or a range."""
    if sign in "*x":
        return SAID["×"]
    if sign == ":":
        return SAID["RATIO"]
    is_score = re.fullmatch(r"\D*(\d)\D(\d)\D*", before + sign + after)
    if is_score and (is_score[1] >= is_score[2] or is_score[1] == "0"):
        return SAID["AGAINST"]
    return SAID["TO"]
