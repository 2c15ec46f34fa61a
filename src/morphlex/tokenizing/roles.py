"""The role of each piece, as one letter: all that the rules for sentences know of it."""

import re
from collections.abc import Callable

import numpy as np

from morphlex.documents.word_types import Array, Flags, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.networks.features import EMOJI, ORDINARY, kinds

# The gaps between pieces
PARAGRAPH_GAP, SPACE, TOUCHING = "\n", " ", "="

# The roles of words
LOWER_CASE, CAPITALISED, CASELESS, NUMBER = "w", "W", "x", "9"
OPENER = "O"  # a capitalised word that hardly starts a name: The, They, However
SPEECH = "v"  # said, asked
PRONOUN, ARTICLE = "I", "A"  # English words that may also be initials
CAPITAL, SMALL_LETTER = "L", "l"  # any other letter by itself
COUNT = "1"  # what may count a list's items: 12, 2.1, iv
# Abbreviations with their full stop: before a name (Mr., vs.), or anywhere (Inc., etc.)
TITLE, SMALL_TITLE, ABBREVIATION, SMALL_ABBREVIATION = "T", "t", "E", "e"
# Words that are abbreviations if a full stop and the right kind of word follow
BEFORE_NAME, BEFORE_NUMBER, SMALL_BEFORE_NUMBER = "M", "N", "n"
SHORTENED, SMALL_SHORTENED = "S", "s"
ADDRESS, CODE = "U", "k"

# The roles of marks
STOP, EXCLAMATION, ELLIPSIS, FULL_STOP = ".", "!", "~", "|"  # the last always ends a sentence
COMMA, COLON, HYPHEN, SLASH, DASH = ",", ":", "-", "/", "D"
QUOTE, EMPHASIS, OPENING, CLOSING, BULLET = '"', "_", "(", ")", "*"
HASHES, PICTURE, SYMBOL = "#", "@", "%"

LOWER = "wvltens"
UPPER = "WOIALTEMNS"
WORDS = LOWER + UPPER + "x91Uk"
PLAIN_WORDS = "wvlnsWOIALMNSx91"  # with no full stop of their own
PUNCTUATION = '.!~,:D"_()*#'
ENDS = STOP + EXCLAMATION + FULL_STOP
UNFINISHED = COMMA + HYPHEN + SLASH + DASH + OPENING + TITLE + SMALL_TITLE

BULLETS = "•‣⁃◦▪▫●○■□►▸➢➤"
NUMBERING = r"\d{1,3}(?:\.\d\d?){0,4}"
_ROLE_OF_CHARACTERS = {
    EXCLAMATION: "!?؟‼⁇⁈⁉‽",
    ELLIPSIS: "…",
    COMMA: ",;،؛",
    DASH: "-–—―",
    QUOTE: "\"'“”‘’«»„‹›",
    EMPHASIS: "_*`",
    HASHES: "#",
    OPENING: "([{",
    CLOSING: ")]}",
    BULLET: BULLETS,
}
_ROLE_OF_START = {it: role for role, each in _ROLE_OF_CHARACTERS.items() for it in each}
_ROLE_OF_MARK = {".": STOP, ":": COLON, "-": HYPHEN, "/": SLASH, "&quot;": QUOTE}
ROMAN_NUMERALS = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split()
_ROMAN = [each for numeral in ROMAN_NUMERALS if numeral[1:] for each in (numeral, numeral.upper())]
_COUNT = re.compile(NUMBERING)
# For each kind of row in a language's files, the role of a capitalised and a lower-case word.
_ROLES_OF_KIND = {
    "opener": (OPENER, LOWER_CASE),
    "pronoun": (PRONOUN, SMALL_LETTER),
    "article": (ARTICLE, SMALL_LETTER),
    "speech": (CAPITALISED, SPEECH),
    "before": (TITLE, SMALL_TITLE),
    "inner": (SMALL_TITLE, SMALL_TITLE),
    "either": (ABBREVIATION, SMALL_ABBREVIATION),
    "name": (BEFORE_NAME, LOWER_CASE),
    "number": (BEFORE_NUMBER, SMALL_BEFORE_NUMBER),
    "short": (SHORTENED, SMALL_SHORTENED),
}


class Roles:
    """The role of each word type, as a byte."""

    def __init__(self, language: Language) -> None:
        self._known = _ROLE_OF_MARK | dict.fromkeys(_ROMAN, COUNT)
        self._known |= dict.fromkeys(language.full_stops, FULL_STOP)
        for norm, kind in language.sentence_cues.items():
            capitalised, lower_case = _ROLES_OF_KIND[kind]
            self._known[norm] = capitalised if norm[0].isupper() else lower_case

    def __call__(self, types: WordTypes, ids: Ints) -> Array:
        known = self._known.get
        letters = "".join([known(norm) or self._role(norm) for norm in types.norms_of(ids)])
        roles, kind = np.frombuffer(letters.encode(), np.uint8), types.lookup(kinds, ids)
        verbatim = np.where(kind == EMOJI, ord(PICTURE), ord(ADDRESS))
        return np.where(kind == ORDINARY, roles, verbatim).astype(np.uint8)

    def _role(self, norm: str) -> str:
        first = norm[0]
        if first.islower():
            if norm[-1] == ".":
                return SMALL_ABBREVIATION
            return LOWER_CASE if len(norm) > 1 else SMALL_LETTER
        if first.isupper():
            if norm[-1] == ".":
                return ABBREVIATION
            if "'" in norm:  # It's, I'm
                host = self._known.get(norm.partition("'")[0])
                return host if host in (OPENER, PRONOUN) else CAPITALISED
            return CAPITALISED if len(norm) > 1 else CAPITAL
        if first.isalpha():
            return TITLE if norm[-1] == "." else CASELESS
        if first.isdecimal():
            return COUNT if _COUNT.fullmatch(norm) else NUMBER
        if any(map(str.isalpha, norm[1:3])) and first in "._@#-/~":  # .NET, __init__, @ann
            return CODE
        if first == "<" and norm[-1] == ">" and len(norm) > 2:  # a tag
            return CLOSING if "/" in norm else OPENING
        if first == ".":
            return EXCLAMATION if norm.strip(".") else ELLIPSIS
        if norm[-1].isalnum() or (len(norm) > 3 and first in "-_*"):  # 's, or a ruled line
            return SYMBOL
        return _ROLE_OF_START.get(first, SYMBOL)


def among(wanted: str) -> Callable[[bytes], Flags]:
    """A function that says, for each of some roles, whether it is one of these."""
    table = bytes(chr(code) in wanted for code in range(256))
    return lambda roles: np.frombuffer(roles.translate(table), np.bool_)
