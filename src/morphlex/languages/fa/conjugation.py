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
_PERSONS = [
    (f"{p}{gloss}", f"Number={n}|Person={p}")
    for gloss, n in (("SG", "Sing"), ("PL", "Plur"))
    for p in "123"
]
_ENDINGS = {(name, style): cells for name, style, *cells in read_rows(__file__, "endings.txt")}
_TEMPLATES = read_rows(__file__, "conjugation.txt")
_FIXED = {
    "می": (PREFIX, "IPFV"),
    "ن": (SUFFIX, "INF"),
    "ه": (SUFFIX, "PTCP"),
    "نده": (SUFFIX, "AGT"),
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


class _Plan(NamedTuple):
    """A cell, for any verb."""

    slots: list[tuple[str, list[str]]]  # for each word: its verb if an auxiliary, and its morphemes
    main: int
    person: int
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
                _word(verb or lemma, self._helper(verb, stems), names, person, is_negative)
                for verb, names in slots
            ]
            if all(words):
                yield Cell(words, main, feats)

    def _helper(self, verb: str, stems: Stems) -> Stems:
        if not verb:
            return stems
        options = self.stems_of(verb)
        return next(
            (it for it in options if it.style == stems.style),
            options[0]._replace(style=stems.style),
        )

    def _readings(self, lemma: str) -> dict[str, list[Cell]]:
        """Each form of one word, and what it can be."""
        readings: dict[str, list[Cell]] = {}
        for stems in self.stems_of(lemma):
            for cell in self.cells(lemma, stems, simple=True):
                readings.setdefault(spelt(cell.words[0]), []).append(cell)
        return readings


def spelt(morphemes: Morphemes) -> str:
    texts = [it.text + ZWNJ if it.gloss in ("IPFV", "PTCP") else it.text for it in morphemes]
    return "".join(texts).removesuffix(ZWNJ)


def with_preverb(cell: Cell, preverb: str, nouns: str) -> str:
    """The preverb goes before any prefix, and before the future's auxiliary: برخواهم گشت."""
    words = list(map(spelt, cell.words))
    words = [re.sub(f"(?<=ه){ZWNJ}(?=است$)", " ", word) for word in words]
    place = 0 if "Tense=Fut" in cell.feats else cell.main
    words[place] = attach(preverb, words[place]) if preverb else words[place]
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
        more = f"Polarity={'Neg' if is_negative else 'Pos'}|Voice=Act" + "|Style=Coll" * (
            style != "formal"
        )
        persons = [it for _, it in _PERSONS] if re.search("PERSON|COMMAND", template) else [""]
        plans += [
            _Plan(slots, main, n, is_negative, merged(feats, it, more))
            for n, it in enumerate(persons)
        ]
    return plans


def _templates(lemma: str) -> Iterator[list[str]]:
    """To be and to have make their present without می, and have makes its subjunctive with be."""
    present, subjunctive = _TEMPLATES[1][1], _TEMPLATES[4][1]
    if lemma == EXIST:
        yield ["NEG+PAST+PAST-PERSON", present]
        return
    if lemma == BE:
        yield ["(هست)NEG+PAST+PAST-PERSON", present]
    if lemma == HAVE:
        yield from (
            ["NEG+PRESENT+PERSON", present],
            ["NEG+PAST+ه_(بود)PRESENT+PERSON", subjunctive],
        )
    for template, feats in _TEMPLATES:
        if not (lemma == BE and template.startswith("BE")):
            yield [template, feats]


def _word(lemma: str, stems: Stems, names: list[str], person: int, is_negative: bool) -> Morphemes:
    """Empty if the verb has no such form."""
    parts: list[Morpheme] = []
    for name in names:
        if name in ("NEG", "BE"):
            if is_negative or name == "BE":
                parts.append(
                    affix(
                        *("ن", PREFIX) if is_negative else ("ب", PREFIX),
                        INFLECTIONAL,
                        "NEG" if is_negative else "SBJV",
                    )
                )
        elif name in _FIXED:
            parts.append(affix(name, _FIXED[name][0], INFLECTIONAL, _FIXED[name][1]))
        elif (name, stems.style) in _ENDINGS:
            if (ending := _ENDINGS[name, stems.style][person]) == "-":
                return ()
            if name == "COMMAND" and ending != "0":
                parts[-1] = parts[-1]._replace(
                    text=parts[-1].text + "ی" * _has_glide(stems.present)
                )
            if ending == "ه" and stems.present.endswith(("ا", "آ")):  # می‌خواد
                ending = "د"
            parts += [affix(ending, SUFFIX, INFLECTIONAL, _PERSONS[person][0])] * (ending != "0")
        else:
            text = stems.past if name == "PAST" else stems.present
            text = text[:-1] if name == "BARE" and _has_glide(text) else text
            if len(text) < 2 and not parts:  # ر and ش are verbs only after a prefix
                return ()
            if parts and (
                parts[-1].gloss != "IPFV" or (stems.style != "formal" and text[0] == "آ")
            ):
                text = _glided(text, parts[-1].gloss)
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
