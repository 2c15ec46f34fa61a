"""English lemmas: undo the inflection that the tag names, and let WordNet choose the spelling."""

from collections.abc import Mapping

import regex

from morphlex.documents.tags import Tag

_CLASS_OF = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "a"}
_INFLECTED = frozenset({"NNS", "NNPS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS", "RBR", "RBS"})
_ENDINGS = {"n": ("s",), "v": ("s", "ed", "ing", "in'", "in"), "a": ("er", "est")}
# Stems that would lack their silent e: hop(e)d has one short syllable, and no word ends in v.
_WANTS_E = regex.compile(
    r"^[^aeiouy]*[aeiouy][^aeiouwxy]$|(?:[cvu]|[^z]z|[^s]s|[^aeo]at|[bcdfgkptz]l|[dr]g|ag"
    r"|[^aeiou](?:ur|ir|ar|ut|in|id|ud|od|ad|ak|ok|ib|um|ap))$"
)
_DRAWN_OUT = regex.compile(r"([a-z])\1\1+")  # soooo
_THOUSANDS = regex.compile(r",(?=\d\d\d|\d\d,)")
_SIBILANTS = ("ses", "xes", "zes", "ches", "shes")
_KEEPS_CASE = frozenset({"PROPN", "X", "SYM", "PUNCT"})


class Lemmas:
    def __init__(self, words: Mapping[str, str], irregular: Mapping[str, str]) -> None:
        """`words` holds class letters (A: a capitalised adjective); `irregular` is by "geese n"."""
        self._words, self._irregular = words, irregular

    def __call__(self, norm: str, tag: Tag) -> str:
        upos, xpos, feats = tag
        word = norm if upos in _KEEPS_CASE else norm.lower()
        kind = _CLASS_OF.get(upos)
        if upos not in _KEEPS_CASE and word not in self._words and _DRAWN_OUT.search(word):
            spellings = (_DRAWN_OUT.sub(r"\1" * count, word) for count in (2, 1))
            word = next((each for each in spellings if each in self._words), word)
        if xpos == "NNP" and upos == "ADJ":  # in a name: the Rocky Mountains
            return norm.capitalize() if norm.isupper() else norm
        if kind is None:
            return _THOUSANDS.sub("", norm) if upos == "NUM" and norm[0].isdigit() else word
        is_inflected = xpos in _INFLECTED if xpos else self._looks_inflected(word, kind)
        if is_inflected and "Number=Ptan" not in feats and (xpos or upos != "PROPN"):
            word = self._irregular.get(f"{word} {kind}") or self._uninflect(word, kind)
        elif (
            upos in ("NOUN", "VERB")
            and not is_inflected
            and not norm.isupper()
            and kind not in self._words.get(word, kind)
        ):
            word = self._irregular.get(f"{word} {kind}", word)  # geese, though tagged singular
        if upos == "PROPN":
            is_ordinary = len(word) > 3 and word.lower() in self._words
            recased = word.islower() or (word.isupper() and is_ordinary)
            return word.capitalize() if recased and word.isalpha() else word
        if upos == "ADJ" and "A" in self._words.get(word, ""):
            return word.capitalize()
        is_acronym = kind == "n" and len(word) > 1 and norm[: len(word)].isupper()
        return word.upper() if is_acronym and (len(word) < 3 or word not in self._words) else word

    def _looks_inflected(self, word: str, kind: str) -> bool:
        return f"{word} {kind}" in self._irregular or kind not in self._words.get(word, "")

    def _uninflect(self, word: str, kind: str) -> str:
        for ending in _ENDINGS[kind]:
            if word.lower().endswith(ending) and len(word) > len(ending) + 1:
                stems = (
                    _without_s(word) if ending == "s" else _respelt(word[: -len(ending)], ending)
                )
                known = (stem for stem in stems if kind in self._words.get(stem.lower(), ""))
                return next(known, stems[0])
        if kind == "n" and word.endswith("men"):
            return word[:-3] + "man"
        return word


def _without_s(word: str) -> list[str]:
    """The stems of a word in -s, the likeliest first."""
    if word.endswith("ss"):
        return [word]
    if word.endswith("'s"):
        return [word[:-2]]
    if word.endswith("ies"):
        return [word[:-3] + "y", word[:-1]] if len(word) > 4 else [word[:-1]]
    if word.endswith(_SIBILANTS):
        keeps_e = word.endswith(("ses", "zes")) and not word.endswith(("sses", "zzes"))
        return [word[:-1], word[:-2]] if keeps_e else [word[:-2], word[:-1]]
    return [word[:-1], word[:-2]] if word.endswith("oes") else [word[:-1]]


def _respelt(stem: str, ending: str) -> list[str]:
    """The spellings that `stem` may have had before an ending in a vowel, the likeliest first."""
    if stem.endswith("i") and ending[0] == "e":
        return [stem[:-1] + "y", stem + "e", stem]
    if len(stem) > 2 and stem[-1] == stem[-2] and stem[-1] not in "aeiou":
        return (
            [stem, stem[:-1], stem + "e"]
            if stem[-1] in "lsfz" or len(stem) == 3
            else [stem[:-1], stem]
        )
    if stem.endswith("ick") and len(stem) > 5:
        return [stem, stem[:-1]]
    if stem.endswith("e") and ending[0] == "e":
        return [stem + "e"]
    return [stem + "e", stem] if _WANTS_E.search(stem) else [stem, stem + "e"]
