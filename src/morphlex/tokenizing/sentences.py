"""Where punctuation leaves no doubt that a sentence starts, or goes on, these rules decide.

They are patterns over a sketch of the text. roles.py gives the letter of each role, and `=` stands
between pieces that touch.
"""

import re
from enum import Enum, auto
from functools import cache
from itertools import product

import regex

from morphlex.documents.batch import PARAGRAPH, SENTENCE, TOKEN, WORD
from morphlex.documents.word_types import Array
from morphlex.tokenizing.roles import LOWER, PARAGRAPH_GAP, UPPER, WORDS, among
from morphlex.tokenizing.sketch import Sketch


class Verdict(Enum):
    STARTS = auto()
    GOES_ON = auto()
    LATER = auto()  # not here, but perhaps at the next piece
    ABBREVIATED = auto()  # it goes on, and the full stop before it is part of its word


STARTS, GOES_ON, LATER, ABBREVIATED = Verdict

_WORD, _LOWER, _UPPER = f"[{WORDS}]", f"[{LOWER}]", f"[{UPPER}]"
_CLOSERS, _OPENERS = r'(?:=[")_]){1,4}', r'(?:["(_]=){0,3}'
_LOWER_START, _UPPER_START = _OPENERS + _LOWER, _OPENERS + _UPPER
_SURE_START = rf"{_OPENERS}(?:O|[AI] )"
_STOPPED = r'[wvWO19x)"_Uk%NnSs]=\.'  # a full stop that belongs to no title or initial
_CITATION = r"(?:(?:=\((?:(?:[ =][19,D-]){1,15}|=[wl](?: [w1])?)=\)){1,6}|=1(?:=[,D-]=1){0,4})"
_SPEAKER = r"(?:(?:(?:[TWLE]|[ML]=\.|W=-=W) ){1,4}|I )"
# A sentence so far, if it has a capital: whoever wrote it would start the next with one too.
_CAPITALISED = rf"(?:\n(?:D[ =])?|[.!~](?:{_CLOSERS})? ){_UPPER_START}(?:[ =][^.\n]){{0,200}}"

# What stands before a piece, what stands from its gap on, and the verdict. The first match holds.
_RULES = [
    # Marks that start nothing, and marks that end nothing
    ("", rf'[ =][,:]|=[.!|)]|(?: [.!|)]|=["_])(?!={_WORD})', LATER),
    (r"[.!|]", rf'=["_]={_LOWER}', LATER),
    (rf'{_WORD}=\.(?:=")?', rf"{_CITATION}[ \n]", LATER),  # It faded.|[4] Then
    (rf'[ \n]{_OPENERS}["_]', "=", GOES_ON),
    (r"\(", "", GOES_ON),
    # Abbreviations and initials
    (r"[MLA]=\.", r" (?:[WMNSTE]|[LIA]=\.)|=W|=L=\.", ABBREVIATED),  # J.| Marsh
    (r"(?:[TW] |L=\. )I=\.", r" (?:W[ =]|L=\.)", ABBREVIATED),  # Harold I.| Finch
    (r"[NnSs]=\.", r"[ =][19]", ABBREVIATED),  # No.| 7
    (r"[MLNSs]=\.", rf" {_LOWER}|=,", ABBREVIATED),  # tbsp.| sugar
    (r"[wW] [LA]=\.", " O", STARTS),  # plan B.| Then
    ("t", "", GOES_ON),  # vs.| The
    ("T", r"[ =](?!O)", GOES_ON),  # Dr.| Lee
    ("[Ee]", rf"[ =](?:{_OPENERS}[{LOWER}19]|[D-])", GOES_ON),  # Ltd.| in
    (r"(?:\n|[.!] )O [19w] [Ee]", r" [ITW]", GOES_ON),  # At 9 a.m.| I
    (rf"[Ee](?:{_CLOSERS})?", rf" (?!I){_SURE_START}", STARTS),  # Ltd.| The
    # Dialogue
    (',="', " ", GOES_ON),  # "Go,"| Ann said
    (rf"[.!~D-]{_CLOSERS}", rf"(?:[ =][D-])?[ =]{_LOWER_START}", GOES_ON),  # "Go!"| she said
    (r'[!~D-]="', rf' {_SPEAKER}(?:w )?v(?![ =][,:] ")', GOES_ON),  # "Go!"| Ann said
    (rf'{_WORD}=[!~D]="', r' [OWT"]', STARTS),  # "Go!"| She left
    (_STOPPED + _CLOSERS, rf" {_UPPER_START}", STARTS),  # "Go."| Ann left
    (r'x=\.="', " x", STARTS),  # and so in a script with no capitals
    # Continuations in lower case
    ("", rf"[ =][D-][ =]{_LOWER_START}", GOES_ON),
    ("[D-]", rf"[ =]{_LOWER_START}", GOES_ON),
    (_CAPITALISED, rf" {_LOWER}", GOES_ON),  # Alas!| the
    (r"\. \.", rf" {_LOWER}", GOES_ON),
    (r"[wv] \. \. \.", " I", GOES_ON),
    # Ordinary ends
    (rf'[wvWO9)"]=\.(?:=")?{_CITATION}', rf" {_UPPER_START}", STARTS),  # It faded.[4]| Then
    (_STOPPED, rf' (?:{_OPENERS}[OIA]|"={_UPPER}|_=|[1l]=[.)](?:=\))? )', STARTS),
    (r"[wv] (?:-=)?[wv19]=\.", " W", STARTS),
    (r"[wv]=!", rf" {_SURE_START}", STARTS),
    # Names
    (_LOWER, r" (?:T|N=\.)", GOES_ON),  # costs| Rs. 500
    (_LOWER, r" W W(?:=,| [wv])", GOES_ON),  # author| Ann Lee said
    ("k", rf" {_LOWER}", GOES_ON),  # @ann| did
    (r"\n[-*_] @", "", GOES_ON),  # an item's emoji
    (rf"{_LOWER} k", " ", GOES_ON),  # needs .NET| 8
    (r"(?<![19] )W", rf"(?: W){{1,3}} {_LOWER}", GOES_ON),  # Mary| Baker will
    (rf"{_LOWER}(?: W){{1,3}}", " W", GOES_ON),  # met Mary| Baker
]
_VERDICTS = dict(enumerate((verdict for _, _, verdict in _RULES), 1))  # by the rule's group
# Most sentences end so, and no rule would overturn a break there.
_PLAIN_ENDS = frozenset(
    map(
        "".join,
        [*product("wvWx9)", " =", ".|", " ", "OWIAxTE"), *product("wv", "=", "!", " ", "OWIAT")],
    )
)
_ENDINGS = '.!|~Ee")_'
_INNER_END, _MAY_END = re.compile(f"[{_ENDINGS}]."), among(_ENDINGS)
_IS_LOWER, _IS_STOP = among(LOWER), among(".")
_MAY_BE_ABBREVIATED = among("MLANnSs")
_WORDLESS = re.compile(r'(?:[ =\n][.!|~,:D"_()#@-])+')
_IS_CONTENT = among(WORDS + "%*")


def settle_sentences(sketch: Sketch, opens: Array) -> None:
    """Overrule `opens` wherever a rule applies."""
    roles, string = sketch.roles, sketch.string
    in_doubt = opens == SENTENCE
    if _INNER_END.search(sketch.letters):
        may_start = ~(sketch.touching | _IS_LOWER(roles))
        in_doubt[1:] |= _MAY_END(roles)[:-1] & may_start[1:]
        in_doubt[2:] |= _MAY_BE_ABBREVIATED(roles)[:-2] & _IS_STOP(roles)[1:-1]
        in_doubt &= opens != PARAGRAPH
    places = in_doubt.nonzero()[0]
    for place, unit in zip(places.tolist(), opens[places].tolist(), strict=True):
        if unit != SENTENCE or string[2 * place - 3 : 2 * place + 2] not in _PLAIN_ENDS:
            _settle(place, sketch, opens)


def _settle(place: int, sketch: Sketch, opens: Array) -> None:
    while match := _rule().match(sketch.string, 2 * place):
        verdict, unit = _VERDICTS[match.lastindex or 0], int(opens[place])
        opens[place] = SENTENCE if verdict is STARTS else min(unit, TOKEN)
        if verdict is ABBREVIATED:
            opens[place - 1] = WORD
        place += 1
        if verdict is not LATER or unit != SENTENCE or sketch.gap(place) == PARAGRAPH_GAP:
            return
        opens[place] = SENTENCE


@cache  # on first use, since one plain sentence needs none
def _rule() -> "regex.Pattern[str]":
    return regex.compile("|".join(f"(?={after})(?<={before})()" for before, after, _ in _RULES))


def absorb_lone_marks(sketch: Sketch, opens: Array) -> None:
    """Marks or emoji alone are no sentence: they go with the one before, or else the next."""
    starts = (opens >= SENTENCE).nonzero()[0]
    if len(starts) < 2:
        return
    for number in (~_IS_CONTENT(sketch.roles)[starts]).nonzero()[0].tolist():
        first = starts[number]
        end = starts[number + 1] if number + 1 < len(starts) else len(opens)
        if _WORDLESS.fullmatch(sketch.string, 2 * first, 2 * end):
            if opens[first] == SENTENCE:
                opens[first] = TOKEN
            elif sketch.gap(end) != PARAGRAPH_GAP:
                opens[end] = TOKEN
