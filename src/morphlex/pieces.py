"""Patterns for the pieces that text in any language is cut into.

They run over strings without white space, joined by single spaces, and every repeat that can
fail is bounded or possessive, so that time stays linear.
"""

import re

import regex

LINE_END = "\n\r\x85\u2028"
BLANK_LINE = re.compile(
    f"[{LINE_END}\u2029](?:(?<=\u2029)|(?:(?<=\r)\n)?+[^\\S{LINE_END}]*+[{LINE_END}])"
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

# Every address and name has one, and looking for it first spares most strings the rest.
_HAS_INNER_MARK = r"(?=[A-Za-z0-9]{0,64}+(?:[-._/\\+&<~:*@%][^ \"”’)]|#))"
VERBATIM = regex.compile(
    f"{_HAS_INNER_MARK}(?P<url>{URL})|(?P<emoji>{EMOJI})|(?P<invisible>{INVISIBLE}+)", regex.V1
)

_DATE = r"\d{4}-\d\d-\d\d(?!\d)"
_NUMBER = r"\d++(?:[.,:/٫٬]\d++)*+"
_HANDLE = rf"(?<![^ (\"“«])[@#]\p{{L}}[{ALPHANUMERIC}_]*+"
_EMOTICON = rf"(?:[:;]-?[DPp]|[:;=]-?\)++|:-?\(++|<3|\^_++\^|-_++-){END}"
_RUN = r"[.?!؟]++|-++|_++|\*++|=++|~++|\+++|#++|`++|''|‘‘|’’|,++|\|++|>++|<++|\$++"
_INITIALS = rf"(?:[A-Za-z]\.){{2,}}+{END}"

# Names of files, code and products, which are one word for all their punctuation.
_EXTENSIONS = (
    "[ch]|[cm]?[jt]sx?|py[icx]?|rs|rb|sh|md|rst|[ch]pp|cs|css|java|jsonl?|ya?ml|toml|ini|cfg|conf"
    "|xml|html?|sql|[ct]sv|txt|log|lock|pdf|docx?|xlsx?|pptx?|zip|tar|t?gz|xz|exe|dll|png|jpe?g|gif"
    "|svg|mp[34]|wav"
)
_PART = r"[A-Za-z0-9_]{1,40}+"
_STEP = r"[A-Za-z0-9_~-]{1,60}+"
_FILE = (  # but not initials (b.c.), nor its underscores, if they are for emphasis
    rf"(?![a-z]\.[a-z]\.)(?!_[^_]{{1,60}}_(?!\w))(?=\.?\w)\.?(?:{_STEP}[./\\]){{1,9}}(?<=\.)"
    rf"(?:{_EXTENSIONS}|DOC|XLS|PDF|TXT|JPG|EXE|NET)"
)
AT_START = r"(?<![^ (\[\"“‘'`*])"
_PATH = rf"{AT_START}(?:(?:~|\.\.?|/{_STEP})/|[A-Z]:\\)(?:\.?{_STEP}[/\\]?){{1,12}}+"
# By a backtick before it, or by camel case, an underscore or a call in it.
_MARKED_AS_CODE = r"(?<=`)|(?=[\w.]{1,80}?(?:[a-z][A-Z][a-z]|[a-z]_[a-z]|\w\(\)))"
_DOTTED = rf"(?=[A-Za-z]|__)(?:{_MARKED_AS_CODE}){_PART}(?:\.(?=[A-Za-z_]){_PART}){{1,9}}+"
_SCOPED = rf"(?=[A-Za-z]){_PART}(?:::{_PART}){{1,9}}+"
_UNDERSCORED = r"(?:_{1,2}+(?!\w{1,80}_(?!\w)))?[A-Za-z0-9]{1,40}+(?:_{1,2}[A-Za-z0-9]++){1,9}+"
# Any other word between double underscores is more likely in bold.
_SPECIAL_METHOD = r"__(?:init|main|name|str|repr|len|call|file|dict|doc|all|future|pycache)__"
_VERSION = (
    r"[A-Za-z]{0,20}+\d{1,9}+(?:\.(?:\d{1,9}+|x)){1,5}+"
    r"(?:-?(?:alpha|beta|rc|dev)(?:\.?\d++)?|[ab]\d++)?(?![.,:/]\d)"
)
_CODE = (  # COVID-19, but no time or date
    r"(?<!\d)(?:[A-Z][A-Za-z0-9]{0,9}+(?:-[A-Z][a-z]?[A-Z])?|(?<!-)[a-z]{2,9}+)(?<!\b(?i:[ap]m))"
    r"(?!(?<=[a-z]{3})-(?:(?:1[5-9]|20)\d\d|\d++(?:s|st|nd|rd|th))(?!\d))"  # late-1990s
    r"(?:-\d[A-Za-z0-9]{0,9}+(?:\.\d++)*+){1,3}+(?![,:/]\d)"
)
_LANGUAGE = r"[A-Za-z]{1,9}+\+\+(?:\d\d)?(?!\+)|[A-GJcf]#"
_DOTTED_NAMES = "|".join([_PATH, _SCOPED, _DOTTED, _FILE])
_OTHER_NAMES = "|".join([_VERSION, _SPECIAL_METHOD, _UNDERSCORED, _CODE, _LANGUAGE])
_MARKUP = r"&(?:[A-Za-z]{2,8}+\d{0,2}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});|</?[a-z]{1,10}+\d?/?>"
_NO_ADDRESS = (
    r"(?![\w.+%-]{1,64}+@|www\.|[\w.-]{1,80}+(?:(?<=\.[a-z]{2,4})[/?]\w|(?<=\.(?:com|org|net)\.?)))"
)
# The commonest pieces, where nothing else could match, so that they can be tried first.
_PLAIN = (
    rf"\p{{L}}{LETTER}*+(?=[,;:!?)\"”»،؛؟।]*+ |[—“]|--)"
    r"|(?:[()\"“”«»—،।]|[,;:.!?](?=[\"”]?+ )|-(?=\p{L}))(?!\p{M})"
)
_NAMES_SWITCH = "(?#names)"  # a comment in the pattern, which `without_names` makes a failure


def compile_pieces(
    word: str, special: str = "(*FAIL)", names: str = "(*FAIL)", plain: str = "(*FAIL)"
) -> "regex.Pattern[str]":
    """A pattern whose one group tiles a string.

    Args:
        word: The pattern of the language's ordinary words.
        special: Its special cases, which are tried before words and numbers.
        names: Its names with punctuation inside, beyond those that every language has.
        plain: Common pieces that can't start a name or an address, and so are tried before those.
    """
    whole = (
        f"{_NAMES_SWITCH}(?:{_NO_ADDRESS}(?:{_DOTTED_NAMES}|{names}|{_OTHER_NAMES}){END}|{_MARKUP})"
    )
    choices = [_PLAIN, plain, f"{_HAS_INNER_MARK}(?:{whole}|{URL})", EMOJI, special, _INITIALS]
    choices += [_DATE, _NUMBER, word, _HANDLE, _EMOTICON, _RUN, f"{INVISIBLE}++", r"[^ ]\p{M}*+"]
    # Taking the space along spares the engine a search for the next piece, which is slow.
    return regex.compile(f" ?+({'|'.join(choices)})", regex.V1)


def without_names(pattern: "regex.Pattern[str]") -> "regex.Pattern[str]":
    """The pattern that cuts names too, so that a search for covid finds COVID-19."""
    return regex.compile(pattern.pattern.replace(_NAMES_SWITCH, "(?!)"), pattern.flags)
