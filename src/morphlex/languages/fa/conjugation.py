"""Persian verb forms as morphemes, from conjugation.txt. Analysis looks a form up among them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from morphlex.documents.morphemes import INFLECTIONAL, PREFIX, SUFFIX, Morpheme, Morphemes
from morphlex.languages.fa.cleaning import ZWNJ, attach
from morphlex.languages.language import read_rows
from morphlex.languages.morphology import affix, merged

BE, HAVE, EXIST = "بود", "داشت", "هست"
# Each person's gloss and features, in the order of the columns of endings.txt.
_PERSONS = {
    f"{person}{gloss}": f"Number={number}|Person={person}"
    for gloss, number in (("SG", "Sing"), ("PL", "Plur"))
    for person in "123"
}
_ENDINGS = {
    (name, style): dict(zip(_PERSONS, endings, strict=True))
    for name, style, *endings in read_rows(__file__, "endings.txt")
}
_NO_ENDING, _NO_FORM = "0", "-"
_FEATS_OF_TEMPLATE = dict(read_rows(__file__, "conjugation.txt"))
_NEGATIVE = affix("ن", PREFIX, INFLECTIONAL, "NEG")
_SUBJUNCTIVE = affix("ب", PREFIX, INFLECTIONAL, "SBJV")
_FIXED = {
    "می": affix("می", PREFIX, INFLECTIONAL, "IPFV"),
    "ن": affix("ن", SUFFIX, INFLECTIONAL, "INF"),
    "ه": affix("ه", SUFFIX, INFLECTIONAL, "PTCP"),
    "نده": affix("نده", SUFFIX, INFLECTIONAL, "AGT"),
}
_WORD = re.compile(r"(?:\((.+)\))?(.+)")


class Stems(NamedTuple):
    past: str
    present: str  # with its glide: گوی, آی
    style: str = "formal"


class Cell(NamedTuple):
    words: list[Morphemes]
    main: int  # the word that holds the verb itself, among its auxiliaries
    feats: str

    @property
    def has_subjunctive_prefix(self) -> bool:
        first_word = self.words[0]
        return first_word[0] == _SUBJUNCTIVE


class _Plan(NamedTuple):
    """A cell, for any verb."""

    slots: list[tuple[str, list[str]]]  # for each word: its verb if an auxiliary, and its morphemes
    main: int
    person: str  # its gloss; empty in a form that has no person
    is_negative: bool
    feats: str


class Conjugator:
    def __init__(self, stems: Mapping[str, str]) -> None:
        """`stems` has, for each past stem, its "past,present,style" with the usual one first."""
        self.stems = stems
        self.readings = lru_cache(maxsize=2048)(self._readings)

    def stems_of(self, lemma: str) -> list[Stems]:
        if listed := self.stems.get(lemma):
            return [Stems(*each.split(",")) for each in listed.split()]
        return [Stems(lemma, re.sub("(?<=..)(?:ید|اد|ست|[تد])$", "", lemma))]

    def cells(self, lemma: str, stems: Stems, simple: bool = False) -> Iterator[Cell]:
        """With `simple`, only the forms of one word."""
        special = lemma if lemma in (BE, HAVE, EXIST) else ""
        for slots, main, person, is_negative, feats in _plans(special, stems.style, simple):
            words = [
                _word(verb or lemma, self._stems_for(verb, stems), names, person, is_negative)
                for verb, names in slots
            ]
            if all(words):
                yield Cell(words, main, feats)

    def _stems_for(self, auxiliary: str, stems: Stems) -> Stems:
        """The auxiliary's stems in the style of the verb's or, without one, the verb's own."""
        if not auxiliary:
            return stems
        options = self.stems_of(auxiliary)
        for option in options:
            if option.style == stems.style:
                return option
        return options[0]._replace(style=stems.style)

    def _readings(self, lemma: str) -> dict[str, list[Cell]]:
        """Each form of one word, and what it can be."""
        readings: dict[str, list[Cell]] = {}
        for stems in self.stems_of(lemma):
            for cell in self.cells(lemma, stems, simple=True):
                readings.setdefault(_written(cell.words[0]), []).append(cell)
        return readings


def _written(morphemes: Morphemes) -> str:
    texts = [it.text + ZWNJ if it.gloss in ("IPFV", "PTCP") else it.text for it in morphemes]
    return "".join(texts).removesuffix(ZWNJ)


def with_preverb(cell: Cell, preverb: str, nouns: str) -> str:
    """The preverb goes before any prefix, and before the future's auxiliary: برخواهم گشت."""
    words = list(map(_written, cell.words))
    words = [re.sub(f"(?<=ه){ZWNJ}(?=است$)", " ", word) for word in words]
    place = 0 if "Tense=Fut" in cell.feats else cell.main
    if preverb:
        words[place] = attach(preverb, words[place])
    return " ".join([*words[:place], *nouns.split(), *words[place:]])


@cache
def _plans(lemma: str, style: str, simple: bool) -> list[_Plan]:
    plans = []
    for is_negative, (template, feats) in product((False, True), _templates(lemma)):
        if ("_" in template and simple) or (is_negative and not re.search("NEG|BE", template)):
            continue
        words = (_WORD.findall(word)[0] for word in template.split("_"))
        slots = [(verb, names.split("+")) for verb, names in words]
        main = next((n for n, (verb, _) in enumerate(slots) if not verb), 0)
        polarity = "Polarity=Neg" if is_negative else "Polarity=Pos"
        register = "" if style == "formal" else "Style=Coll"
        persons = _PERSONS if re.search("PERSON|COMMAND", template) else {"": ""}
        for person, agreement in persons.items():
            all_feats = merged(feats, agreement, polarity, register, "Voice=Act")
            plans.append(_Plan(slots, main, person, is_negative, all_feats))
    return plans


def _templates(lemma: str) -> Iterator[tuple[str, str]]:
    """To be and to have make their present without می, and have makes its subjunctive with be."""
    present = _FEATS_OF_TEMPLATE["NEG+می+PRESENT+PERSON"]
    subjunctive = _FEATS_OF_TEMPLATE["BE+PRESENT+PERSON"]
    if lemma == EXIST:
        yield "NEG+PAST+PAST-PERSON", present
        return
    if lemma == BE:
        yield "(هست)NEG+PAST+PAST-PERSON", present
    if lemma == HAVE:
        yield "NEG+PRESENT+PERSON", present
        yield "NEG+PAST+ه_(بود)PRESENT+PERSON", subjunctive
    for template, feats in _FEATS_OF_TEMPLATE.items():
        if not (lemma == BE and template.startswith("BE")):
            yield template, feats


def _word(lemma: str, stems: Stems, names: list[str], person: str, is_negative: bool) -> Morphemes:
    """Empty if the verb has no such form."""
    parts: list[Morpheme] = []
    for name in names:
        if name in ("NEG", "BE"):
            if is_negative:
                parts.append(_NEGATIVE)
            elif name == "BE":
                parts.append(_SUBJUNCTIVE)
        elif name in _FIXED:
            parts.append(_FIXED[name])
        elif (name, stems.style) in _ENDINGS:
            ending = _ENDINGS[name, stems.style][person]
            if ending == _NO_FORM:
                return ()
            if ending == _NO_ENDING:
                continue
            if name == "COMMAND" and _has_glide(stems.present):  # بگو, but بگویید
                root = parts.pop()
                parts.append(root._replace(text=root.text + "ی"))
            if ending == "ه" and stems.present.endswith(("ا", "آ")):  # می‌خواد
                ending = "د"
            parts.append(affix(ending, SUFFIX, INFLECTIONAL, person))
        else:
            text = stems.past if name == "PAST" else stems.present
            if name == "BARE" and _has_glide(text):
                text = text[:-1]
            if parts:
                prefix = parts[-1].gloss
                if prefix != "IPFV" or (stems.style != "formal" and text[0] == "آ"):
                    text = _glided(text, prefix)
            elif len(text) < 2:  # ر and ش are verbs only after a prefix
                return ()
            gloss = "PRS" if name != "PAST" or lemma == EXIST else "PST"
            parts.append(_root(text, lemma, gloss))
    return tuple(parts)


@lru_cache(maxsize=64)
def _root(text: str, lemma: str, gloss: str) -> Morpheme:
    return Morpheme(text, lemma, free=gloss == "PST" or lemma == EXIST, gloss=gloss)


def _has_glide(stem: str) -> bool:
    return stem.endswith(("ای", "آی", "وی"))


def _glided(stem: str, prefix: str) -> str:
    """After a prefix, a first vowel takes a glide: بیا, نیفتاد. And نیست is ن + هست."""
    if prefix == "IPFV":
        return "ا" + stem[1:]
    if stem[0] == "آ":
        return "یا" + stem[1:]
    is_plain = stem.startswith(("ای", "ارز")) or (stem[0] != "ا" and stem != EXIST)
    return stem if is_plain else "ی" + stem[1:]
