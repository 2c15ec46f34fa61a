"""Where punctuation leaves no doubt that a sentence starts, or goes on, these rules decide.

They are patterns over a [sketch](sketch.py) of the text, in which `=` means "touching".
"""

import re
from enum import Enum, auto

import regex

from morphlex.documents.batch import SENTENCE, TOKEN, WORD
from morphlex.documents.word_types import Array
from morphlex.tokenizing.sketch import LOWER, UPPER, WORDS, one_of


class Verdict(Enum):
    STARTS = auto()
    GOES_ON = auto()
    LATER = auto()  # not here, but perhaps at the next piece
    ABBREVIATED = auto()  # it goes on, and the full stop before it is part of its word


_WORD, _LOWER, _UPPER = f"[{WORDS}]", f"[{LOWER}]", f"[{UPPER}]"
_END = r"[.!|]"
_CLOSERS = r'(?:=[")_]){1,4}'
_OPENERS = r'(?:["(_]=){0,3}'
_CITATION = r"(?:(?:=\((?:[ =][19,D-]){1,15}=\)){1,4}|=1(?:=[,D-]=1){0,4})"
_ORDINARY = r"[wvWO19x)\"_Uk%NnSs]"  # no abbreviation, so that a full stop after it ends a sentence
_NAME = r"(?:[TM](?:=\.)? )?(?:[WLE](?:=\.)? ){1,3}"
_NEW_START = rf"{_OPENERS}(?:O|[AI] )"
# A sentence so far, if it has a capital: whoever wrote it would start the next with one too.
_CAPITALISED = rf"(?:\n|[.!~,](?:{_CLOSERS})? ){_OPENERS}{_UPPER}(?:[ =][^.!~\n]){{0,60}}"

# What stands before a piece, what stands from its gap on, and the verdict. The first match holds.
_RULES = [
    # Punctuation that starts nothing
    ("", rf"[ =][,:]|=[.!|)]|[ =][.!|)](?!={_WORD})", Verdict.LATER),
    ("", rf'=["_](?!={_WORD})', Verdict.LATER),
    (rf"{_END}", rf'=["_]=[{LOWER}]', Verdict.LATER),
    (rf'{_WORD}=\.(?:=")?', rf"{_CITATION}[ \n]", Verdict.LATER),
    (r'[ \n](?:["(_]=)*["(_]', "=", Verdict.GOES_ON),
    (r"\(", "", Verdict.GOES_ON),
    (rf"{_LOWER} k", " ", Verdict.GOES_ON),
    # Abbreviations and initials
    (r"[MLA]=\.", r" (?:[WMNSTE]|[LIA]=\.)|=W|=L=\.", Verdict.ABBREVIATED),
    (r"(?:[TW] |L=\. )I=\.", r" (?:W[ =]|L=\.)", Verdict.ABBREVIATED),
    (r"[NnSs]=\.", r"[ =][19]", Verdict.ABBREVIATED),
    (r"[MLNSs]=\.", rf" {_LOWER}|=,", Verdict.ABBREVIATED),
    (r"[Tt]", r"[ =](?!O)|(?<=t)", Verdict.GOES_ON),
    (r"[Ee]", rf"[ =](?:{_OPENERS}[{LOWER}19]|[D-])", Verdict.GOES_ON),
    (rf"[ =][Ee](?:{_CLOSERS})?", rf" {_NEW_START}(?! [WO]\b)", Verdict.STARTS),
    # Dialogue
    (rf"[.!~D-]{_CLOSERS}", rf"(?:[ =][D-])?[ =]{_OPENERS}{_LOWER}", Verdict.GOES_ON),
    (r'[!~D-]="', rf" (?:{_NAME}|I )(?:w )?v(?![ =]?[,:] \")", Verdict.GOES_ON),
    (rf'{_WORD}=[!~D]="', r' (?:O|")', Verdict.STARTS),
    (rf"{_ORDINARY}=\.{_CLOSERS}", rf" {_OPENERS}{_UPPER}", Verdict.STARTS),
    # Continuations
    ("", rf"[ =][D-][ =]{_OPENERS}{_LOWER}", Verdict.GOES_ON),
    (r"[D-]", rf"[ =]{_OPENERS}{_LOWER}", Verdict.GOES_ON),
    (rf"{_CAPITALISED}[ =][!~]", rf" {_LOWER}", Verdict.GOES_ON),
    (r"\. \.", rf" {_LOWER}", Verdict.GOES_ON),
    # Ordinary ends
    (rf'[wvWO9)"]=\.(?:=")?{_CITATION}', rf" {_OPENERS}{_UPPER}", Verdict.STARTS),
    (
        rf"{_ORDINARY}=\.",
        rf" (?:{_OPENERS}[OIA]|[\"_]={_UPPER}|[1l]=[.)](?:=\))? )",
        Verdict.STARTS,
    ),
    (rf"{_ORDINARY}=\.", " _=", Verdict.STARTS),
    (r"[wv] (?:-=)?[wv19]=\.", " W", Verdict.STARTS),
    (r"[wv]=!", rf" {_NEW_START}", Verdict.STARTS),
    (r"W", rf"(?: W){{1,3}} {_LOWER}", Verdict.GOES_ON),
    (rf"{_LOWER}(?: W){{1,3}}", " W", Verdict.GOES_ON),
]
_RULE = regex.compile("|".join(f"(?<={before})(?={after})()" for before, after, _ in _RULES))
_VERDICTS = [None, *(verdict for _, _, verdict in _RULES)]  # by the number of the rule's group
_MAY_END = one_of('.!|~Ee")_')
_WORDLESS = re.compile(r'(?:[ =\n][.!|~,:D"_()#-])+')
_HAS_WORD = one_of(WORDS + "@%*")


def settle_sentences(sketch: str, roles: Array, opens: Array) -> None:
    """Overrule `opens` wherever a rule applies."""
    in_doubt = opens == SENTENCE
    in_doubt[1:] |= _MAY_END.take(roles[:-1])
    for place in in_doubt.nonzero()[0].tolist():
        while sketch[2 * place] != "\n" and (match := _RULE.match(sketch, 2 * place)):
            verdict, started = _VERDICTS[match.lastindex or 0], opens[place] == SENTENCE
            opens[place] = SENTENCE if verdict is Verdict.STARTS else min(opens[place], TOKEN)
            if verdict is Verdict.ABBREVIATED:
                opens[place - 1], opens[place] = WORD, TOKEN
            if verdict is not Verdict.LATER or not started or sketch[2 * place + 2] == "\n":
                break
            place += 1
            opens[place] = SENTENCE


def absorb_lone_marks(sketch: str, roles: Array, opens: Array) -> None:
    """Quotes and dashes alone are no sentence: they go with the one before, or else the next."""
    starts = (opens >= SENTENCE).nonzero()[0]
    for number in (~_HAS_WORD.take(roles[starts])).nonzero()[0].tolist():
        first, end = starts[number], starts[number + 1] if number + 1 < len(starts) else len(opens)
        if _WORDLESS.fullmatch(sketch, 2 * first, 2 * end):
            if opens[first] == SENTENCE:
                opens[first] = TOKEN
            elif sketch[2 * end] != "\n":
                opens[end] = TOKEN
