"""Nepali verb forms as morphemes: conjugation.txt, and the sandhi between a root and an ending.

Roots that end alike conjugate alike, so a table is made once for each such end.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from morphlex.documents.morphemes import INFLECTIONAL, SUFFIX, Morphemes
from morphlex.languages.language import read_rows
from morphlex.languages.morphology import affix, merged

VIRAMA = "्"
_SIGNS = dict(zip("अइईउऊएओऔ", ["", *"िीुूेोौ"], strict=True))
# Roots that change before a vowel or य. To go and to be have another root in the past.
_BEFORE_VOWEL = {"जा": "ग", "हु": "भ", "रु": "रो", "धु": "धो", "छु": "छो", "थि": "थि"}
_IMPERATIVE_STEMS = {"जा": "जा", "हु": "हो", "दि": "दे", "लि": "ले"}
# The glosses of the endings that another ending follows.
_LINKS = {"नु": "INF", "ने": "PROSP", "द": "IPFV", "ए": "PRF", "एन": "NEG.PRF"}
_FOLDED = str.maketrans("ँीूईऊत", "ंिुइउद", "\u200d")
_ROWS = read_rows(__file__, "conjugation.txt")
TAILS = (*_BEFORE_VOWEL, "दि", "लि", VIRAMA, "उ", "ा", "ि", "इ", "ु", "")


class Cell(NamedTuple):
    tail: str  # what the root's end has become
    endings: Morphemes
    feats: str
    is_prefixed: bool  # with न

    @property
    def text(self) -> str:
        return self.tail + "".join(each.text for each in self.endings)


@lru_cache(maxsize=4096)
def split_root(root: str) -> tuple[str, str]:
    """The part of a root that never changes, and the end that decides its conjugation."""
    tail = next(it for it in TAILS if root == it or (len(it) < 2 and root.endswith(it)))
    return root.removesuffix(tail), tail


def loosely(text: str) -> str:
    """Without the differences that writers make freely: गर्छौँ and गर्छौं, सक्दै and सक्तै."""
    return text.translate(_FOLDED)


@cache
def cells(tail: str) -> list[Cell]:
    found = []
    for is_negative in (False, True):
        for gloss, ending, negative, feats in _ROWS:
            is_prefixed = is_negative and negative == "न-"
            has_negative_ending = is_negative and not is_prefixed
            bases = (negative if has_negative_ending else ending).split("+")
            if bases == ["-"] or (tail == "थि" and (is_prefixed or not gloss.startswith("PST."))):
                continue
            stem, first = _joined(tail, bases[0], gloss)
            texts = [first, *bases[1:]]
            glosses = [_LINKS.get(base, "") for base in bases[:-1]]
            glosses.append(f"NEG.{gloss}" if has_negative_ending else gloss)
            endings = tuple(
                affix(text, SUFFIX, INFLECTIONAL, each, base)
                for text, base, each in zip(texts, bases, glosses, strict=True)
                if text
            )
            more = f"Polarity={'Neg' if is_negative else 'Pos'}|VerbForm=Fin"
            found.append(Cell(stem, endings, merged(feats, more), is_prefixed))
    return found


@cache
def readings(tail: str) -> dict[str, list[Cell]]:
    """The cells by their loose spelling."""
    found: dict[str, list[Cell]] = {}
    for cell in cells(tail):
        found.setdefault(loosely(cell.text), []).append(cell)
    # A last virama or nasal is often left out.
    return {text.rstrip("्ं") or text: each for text, each in found.items()} | found


def _joined(tail: str, ending: str, gloss: str) -> tuple[str, str]:
    """The root's end and the ending, as each is written next to the other."""
    ends_in_consonant, start = tail in (VIRAMA, ""), ending[0]
    before_vowel = _BEFORE_VOWEL.get(tail, tail.replace("उ", ""))
    if ending == "0":
        return _IMPERATIVE_STEMS.get(tail, tail.replace("उ", "")), ""
    if ending == "अ":
        if ends_in_consonant:
            return "", ""
        return _IMPERATIVE_STEMS.get(tail, before_vowel), "ऊ"
    if start in _SIGNS or start == "य":
        if ends_in_consonant:
            return (VIRAMA, ending) if start == "य" else ("", _SIGNS[start] + ending[1:])
        is_past = not gloss.startswith(("OPT", "POT"))
        if not is_past and tail in ("जा", "हु"):
            return tail.replace("हु", "हो"), ending
        return before_vowel, ending
    if start == "ल":
        return _IMPERATIVE_STEMS.get(tail, tail), ending
    if tail != VIRAMA and start in "छथद":  # a vowel is nasal before these: खान्छ, आउँछ, खाँदै
        return tail + ("ँ" if start == "द" or tail == "उ" else "न्"), ending
    return tail, ending
