"""Patterns for the pieces that text in any language is cut into.

They run over strings without white space, joined by single spaces, and every repeat that can
fail is bounded or possessive, so that time stays linear.
"""

import re

import regex

_LINE_END = "\n\r\x85\u2028"
BLANK_LINE = re.compile(
    f"[{_LINE_END}\u2029](?:(?<=\u2029)|(?:(?<=\r)\n)?+[^\\S{_LINE_END}]*+[{_LINE_END}])"
)

INVISIBLE = r"[\p{Cc}[\p{Cf}&&\p{Default_Ignorable_Code_Point}]]"
# Joiners, soft hyphens and direction marks belong to the word that they stand in.
LETTER = r"[\p{L}\p{M}\u200c-\u200f\u00ad\u2060\ufeff]"
ALPHANUMERIC = rf"[{LETTER}\p{{Nd}}]"
END = r"(?![\p{L}\p{M}\p{Nd}])"

_IN_URL = r"[^ <>\"“”«»()،؛؟।\p{Cc}\p{Extended_Pictographic}]"
_URL_TAIL = rf"(?:{_IN_URL}|\({_IN_URL}{{0,200}}+\))*(?<![.,;:!?'’\]}}|*])"
_HOST = r"(?:[A-Za-z0-9-]{1,63}+\.){1,5}"
_ENDINGS = (
    "com|org|net|edu|gov|info|io|ir|np|uk|de|html?|php|pdf|docx?|xlsx?|pptx?|txt|csv|jpe?g|png|gif"
)
URL = (
    rf"(?i:(?:https?|ftps?|file)://|www\.|mailto:)(?=[\p{{L}}\p{{Nd}}/\[]){_URL_TAIL}"
    r"|[A-Za-z0-9][A-Za-z0-9_.+%-]{0,63}+@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)*+"
    rf"|{_HOST}(?:{_ENDINGS})(?![A-Za-z0-9])(?:/{_URL_TAIL})?"
)
_PICTURE = r"\p{Extended_Pictographic}[\ufe0e\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f]*+"
EMOJI = rf"{_PICTURE}(?:\u200d{_PICTURE})*+|\p{{Regional_Indicator}}{{2}}|[0-9#*]\ufe0f?\u20e3"

VERBATIM = regex.compile(f"(?P<url>{URL})|(?P<emoji>{EMOJI})|(?P<invisible>{INVISIBLE}+)", regex.V1)

_DATE = r"\d{4}-\d\d-\d\d(?!\d)"
_NUMBER = r"\d++(?:[.,:/٫٬]\d++)*+"
_HANDLE = rf"(?<![^ (\"“«])[@#]\p{{L}}[{ALPHANUMERIC}_]*+"
_EMOTICON = rf"(?:[:;]-?[DPp]|[:;=]-?\)++|:-?\(++|<3){END}"
_RUN = r"[.?!؟]++|-++|_++|\*++|=++|~++|\+++|#++|`++|''|‘‘|’’|,++|\|++|>++|<++|\$++"
_INITIALS = rf"(?:[A-Za-z]\.){{2,}}+{END}"


def compile_pieces(word: str, special: str = "(*FAIL)") -> "regex.Pattern[str]":
    """A pattern whose one group tiles a string, from a language's words and special cases."""
    plain = rf"\p{{L}}{LETTER}*+(?=[,;)،।]?+ )|[,)(،।](?= )"  # the commonest, so tried first
    choices = [plain, URL, EMOJI, special, _INITIALS, _DATE, _NUMBER, word]
    choices += [_HANDLE, _EMOTICON, _RUN, rf"{INVISIBLE}++", r"[^ ]\p{M}*+"]
    # Taking the space along spares the engine a search for the next piece, which is slow.
    return regex.compile(f" ?+({'|'.join(choices)})", regex.V1)
