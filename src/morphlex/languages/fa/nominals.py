"""Persian nouns and adjectives as morphemes. Word frequencies settle where a word is cut."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import regex

from morphlex.documents.morphemes import (
    DERIVATIONAL,
    GRAMMATICAL,
    INFLECTIONAL,
    PREFIX,
    ROOT,
    SUFFIX,
    Form,
    Morpheme,
    Morphemes,
)
from morphlex.languages.fa.cleaning import ZWNJ, attach
from morphlex.languages.fa.lemmas import frequency
from morphlex.languages.language import read_rows
from morphlex.languages.morphology import affix, clitic, merged

POSSESSORS = {"م": "1SG", "ت": "2SG", "ش": "3SG", "مان": "1PL", "تان": "2PL", "شان": "3PL"}
CLITICS = {
    **POSSESSORS,
    "مون": "1PL",
    "تون": "2PL",
    "شون": "3PL",
    "یم": "COP.1PL",
    "ید": "COP.2PL",
    "ند": "COP.3PL",
    "ست": "COP.3SG",
}
_DEGREES = {"تر": "CMPR", "ترین": "SUPL"}
_INFLECTIONS = regex.compile(
    f"(?:{ZWNJ}?(?P<degree>ترین|تر))?"
    f"(?:{ZWNJ}?(?P<plural>ها|ان|(?<=[او])یان|جات|ات|گان))?"
    f"(?:(?P<ezafe>\u0654|(?<=[او])ی|{ZWNJ}ی)|(?P<indefinite>(?<=[او])[یئ]ی|{ZWNJ}ای|ی)"
    f"|(?P<clitic>(?:{ZWNJ}ا?|(?<=[او])ی)?(?P<base>{'|'.join(CLITICS)})))?"
)
_LONGEST_ENDINGS = 12
_AFFIXES = {
    kind: {
        text: Morpheme(
            text, text, PREFIX if kind == PREFIX else SUFFIX, DERIVATIONAL, False, *facts
        )
        for row_kind, gloss, change, *texts in read_rows(__file__, "affixes.txt")
        for facts in [(gloss, change.strip("-"))]
        for text in texts
        if row_kind == kind
    }
    for kind in (PREFIX, SUFFIX, "verbal")
}
_PARTICIPLES = {"ه": "PTCP", "ن": "INF", "نده": "AGT"}


class Nominals:
    def __init__(self, words: Mapping[str, str], verb_stems: Mapping[str, tuple[str, str]]) -> None:
        """`verb_stems` has the lemma and the gloss of each stem of the common verbs."""
        self._words, self._verb_stems = words, verb_stems
        self.derived = lru_cache(maxsize=50_000)(self._derived)

    def cut(self, norm: str) -> tuple[str, Morphemes]:
        """Out of context: the likeliest stem, and the inflections and clitics after it."""
        entry = self._words.get(norm, "a")
        is_listed = entry[0].isupper() and "L" not in entry
        best: tuple[float, str, Morphemes] = frequency(entry) - 1.5 + 9 * is_listed, norm, ()
        for end in range(max(len(norm) - _LONGEST_ENDINGS, 2), len(norm)):
            if norm[end - 1] != ZWNJ and (endings := inflections(norm, end)):
                stem, first = norm[:end], endings[0].text
                known = self._words.get(stem + "ه" * (first == "گان"), "")
                is_apart = norm[end] == ZWNJ or (first == "ها" and end > 2)
                if (known or is_apart) and (first not in _DEGREES or "A" in known or is_apart):
                    score = frequency(known or "a") + known[:1].isupper() - len(endings) / 2
                    score += 12 * (is_apart and (bool(known) or not is_listed)) - 3 * (end < 3)
                    best = max(best, (score, stem, endings))
        return best[1:]

    def with_endings(self, stem: str, endings: Morphemes) -> Morphemes:
        if not endings or endings[0].text != "گان":
            return self.derived(stem) + endings
        *others, last = self.derived(stem + "ه")  # whose ه is lost before this plural
        return *others, *[last._replace(text=last.text[:-1])] * (len(last.text) > 1), *endings

    def _derived(self, stem: str) -> Morphemes:
        if ZWNJ in stem:
            first, *others = filter(None, stem.split(ZWNJ))
            start = (_AFFIXES[PREFIX][first],) if first in _AFFIXES[PREFIX] else self.derived(first)
            return start + tuple(it for part in others for it in self._later(part))
        own = self._frequency(stem)
        options = [(own - 0.25, (self._root(stem),)), *self._splits(stem, own)]
        return max(options, key=lambda option: option[0])[1]

    def _later(self, part: str) -> Morphemes:
        """A part of a compound after the first."""
        if part in _AFFIXES[SUFFIX] and part not in self._verb_stems:
            return (_AFFIXES[SUFFIX][part],)
        if part.startswith("ال") and part[2:] in self._words:
            return _AFFIXES[PREFIX]["ال"], *self.derived(part[2:])
        return self._deverbal(part) or self.derived(part)

    def _deverbal(self, part: str) -> Morphemes:
        """A verb's stem, with the ending of a participle or with a suffix."""
        for ending in ("", "ی", "یی", *_PARTICIPLES, "گی", "ندگی"):
            stem = part.removesuffix(ending)
            if part.endswith(ending) and (known := self._verb_stems.get(stem)):
                root = Morpheme(stem, known[0], free=known[1] == "PST", gloss=known[1])
                if ending in _PARTICIPLES and (ending == "نده") == (known[1] == "PRS"):
                    return root, affix(ending, SUFFIX, DERIVATIONAL, _PARTICIPLES[ending])
                if ending == "ندگی":
                    return (
                        root,
                        affix("ند", SUFFIX, DERIVATIONAL, "AGT", "نده"),
                        _AFFIXES[SUFFIX]["گی"],
                    )
                if ending != "ن" and ending != "نده":
                    return (root, _AFFIXES[SUFFIX][ending]) if ending else (root,)
        return ()

    def _splits(self, stem: str, own: float) -> Iterator[tuple[float, Morphemes]]:
        """A word comes from a commoner one. Each split has the frequency of its weakest part."""
        # The ه after a present stem makes nouns, so an adjective such as تازه doesn't have it.
        unfitting = ("ADJZ", "NMLZ") if "A" in self._words.get(stem, "") else ("ADJZ",)
        if len(verbal := self._deverbal(stem)) > 1 and verbal[1].gloss not in unfitting:
            yield own + (len(verbal[0].text) > 2 or verbal[1].gloss == "AGT") - 0.5, verbal
        for cut in range(2, len(stem)):
            left, right = stem[:cut], stem[cut:]
            host = self._frequency(left + "ه" * right.startswith("گی")) - 4.5 * (cut < 3)
            if suffix := _AFFIXES[SUFFIX].get(right):
                is_fitting = right not in ("م", "مین", "ای") and (right != "یی" or left[-1] in "او")
                if is_fitting and host >= 0:
                    yield host + _SUFFIX_BONUS.get(right, 2), (*self.derived(left), suffix)
            verb, tense = self._verb_stems.get(left, ("", ""))
            if tense == "PRS" and cut > 2 and (suffix := _AFFIXES["verbal"].get(right)):
                yield (
                    own - 2 * (right != "ش"),
                    (Morpheme(left, verb, free=False, gloss=tense), suffix),
                )
            if len(right) < 3:
                continue
            for link in ("ال", "و") if host >= 0 else ():  # دارالفنون, گفتوگو
                if right.startswith(link) and len(right) > len(link) + 2:
                    rest, joint = right[len(link) :], Morpheme(link, link, ROOT, GRAMMATICAL)
                    joint = _AFFIXES[PREFIX].get(link, joint)
                    yield (
                        min(host, self._frequency(rest)) - 1,
                        (*self.derived(left), joint, *self.derived(rest)),
                    )
            tail = self._frequency(right)
            if (prefix := _AFFIXES[PREFIX].get(left)) and tail >= 0:
                yield tail - 1.5, (prefix, *self.derived(right))
            elif host >= 0 and (verbal := self._deverbal(right)):
                yield host - 0.5, (*self.derived(left), *verbal)
            elif host >= 0 and tail >= 0:
                yield min(host, tail) - 2.5, (*self.derived(left), *self.derived(right))

    def _frequency(self, word: str) -> float:
        """Words that the dictionary gives a class count for more than those merely seen."""
        entry = self._words.get(word)
        return frequency(entry) - 2.0 * (not entry[0].isupper()) if entry else -1

    def _root(self, stem: str) -> Morpheme:
        if stem not in self._words and stem + "ه" in self._words:  # زند + گی
            return Morpheme(stem, stem + "ه")
        role = GRAMMATICAL if self._words.get(stem, "").startswith("F") else "lexical"
        return Morpheme(stem, stem, ROOT, role)

    def paradigm(self, lemma: str, upos: str) -> list[Form]:
        if upos == "ADJ":
            degrees = {
                "ADJ_AJP": ("", "Pos"),
                "ADJ_AJCM": ("تر", "Cmp"),
                "ADJ_AJSUP": ("ترین", "Sup"),
            }
            stem = {"خوب": "به", "زیاد": "بیش"}.get(lemma, lemma)
            return [
                Form(_suffixed(stem, end) if end else lemma, upos, xpos, f"Degree={degree}")
                for xpos, (end, degree) in degrees.items()
            ]
        in_an = lemma[:-1] + "گان" if lemma[-1] == "ه" else lemma + "ی" * (lemma[-1] in "او") + "ان"
        hosts = [(lemma, "Sing"), (attach(lemma, "ها"), "Plur")]
        hosts += [(in_an, "Plur")] * (in_an in self._words and self.cut(in_an)[0] != in_an)
        return [
            Form(text, upos, "", merged(f"Number={number}", feats))
            for host, number in hosts
            for text, feats in _with_endings(host)
        ]


# Short suffixes end many simple words, so they need a far commoner stem.
_SUFFIX_BONUS = {
    "ی": 1,
    "یی": 1,
    "ه": -0.5,
    "ک": -3,
    "یک": -2,
    "ین": -1.5,
    "یت": 0,
    "یه": 0,
    "ور": -1,
}


def inflections(norm: str, start: int) -> Morphemes:
    """What follows the stem, if it is nothing but inflections and a clitic."""
    if start >= len(norm) or not (match := _INFLECTIONS.fullmatch(norm, start)):
        return ()
    degree, plural, ezafe, indefinite, attached = (
        (match[name] or "").strip(ZWNJ)
        for name in ("degree", "plural", "ezafe", "indefinite", "clitic")
    )
    found = [
        degree and affix(degree, SUFFIX, INFLECTIONAL, _DEGREES[degree]),
        plural and affix(plural, SUFFIX, INFLECTIONAL, "PL", "ان" if "ان" in plural else plural),
        ezafe and clitic(ezafe, "EZ", "ی"),
        indefinite and clitic(indefinite, "INDF", "ی"),
        attached and clitic(attached, CLITICS[match["base"]], match["base"]),
    ]
    return tuple(each for each in found if isinstance(each, Morpheme))


def _suffixed(stem: str, ending: str) -> str:
    return stem + ending if stem in ("به", "بیش", "کم") else attach(stem, ending)


def _with_endings(host: str) -> Iterable[tuple[str, str]]:
    ends_in_vowel = host[-1] in "او"
    is_silent = host[-1] == "ی" or (host[-1] == "ه" and host[-2:-1] not in "او")
    yield host, ""
    yield host + ("یی" if ends_in_vowel else f"{ZWNJ}ای" if is_silent else "ی"), "Definite=Ind"
    yield (
        host + ("ی" if ends_in_vowel else "\u0654" * (is_silent and host[-1] == "ه")),
        "Definite=Cons",
    )
    for ending, gloss in POSSESSORS.items():
        link = "ی" if ends_in_vowel else ZWNJ + "ا" * (len(ending) == 1) if is_silent else ""
        number = "Sing" if gloss.endswith("SG") else "Plur"
        yield host + link + ending, f"Number[psor]={number}|Person[psor]={gloss[0]}"
