"""Persian nouns and adjectives as morphemes. Word frequencies settle where a word is cut."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import regex

from morphlex.documents.morphemes import (
    DERIVATIONAL,
    GRAMMATICAL,
    INFLECTIONAL,
    LEXICAL,
    PREFIX,
    ROOT,
    SUFFIX,
    Form,
    Morpheme,
    Morphemes,
)
from morphlex.languages.fa.cleaning import ZWNJ, attach
from morphlex.languages.fa.lemmas import frequency, has_class
from morphlex.languages.language import read_rows
from morphlex.languages.morphology import affix, clitic, merged

POSSESSORS = {"م": "1SG", "ت": "2SG", "ش": "3SG", "مان": "1PL", "تان": "2PL", "شان": "3PL"}
ALL_POSSESSORS = {**POSSESSORS, "مون": "1PL", "تون": "2PL", "شون": "3PL"}  # the colloquial ones too
CLITICS = {
    **ALL_POSSESSORS,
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
_PARTICIPLES = {"ه": "PTCP", "ن": "INF", "نده": "AGT"}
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


def _read_affixes(section: str, kind: str) -> dict[str, Morpheme]:
    return {
        text: Morpheme(text, text, kind, DERIVATIONAL, False, gloss, change.strip("-"))
        for row_section, gloss, change, *texts in read_rows(__file__, "affixes.txt")
        if row_section == section
        for text in texts
    }


_PREFIXES = _read_affixes("prefix", PREFIX)
_SUFFIXES = _read_affixes("suffix", SUFFIX)
_VERBAL_SUFFIXES = _read_affixes("verbal", SUFFIX)
_LINKS = {"ال": _PREFIXES["ال"], "و": Morpheme("و", "و", ROOT, GRAMMATICAL)}  # دارالفنون, گفتوگو


class VerbStem(NamedTuple):
    lemma: str
    tense: str  # as a gloss: PRS or PST


class Nominals:
    def __init__(self, words: Mapping[str, str], verb_stems: Mapping[str, VerbStem]) -> None:
        """`verb_stems` has the stems of the common verbs."""
        self._words, self._verb_stems = words, verb_stems
        self.derived = lru_cache(maxsize=50_000)(self._derived)

    def cut(self, norm: str) -> tuple[str, Morphemes]:
        """Out of context: the likeliest stem, and the inflections and clitics after it."""
        entry = self._words.get(norm, "a")
        is_listed = has_class(entry) and "L" not in entry
        own_score = frequency(entry) - 1.5 + (9 if is_listed else 0)
        best: tuple[float, str, Morphemes] = own_score, norm, ()
        for end in range(max(len(norm) - _LONGEST_ENDINGS, 2), len(norm)):
            if norm[end - 1] != ZWNJ and (endings := inflections(norm, end)):
                stem, first = norm[:end], endings[0].text
                known = self._words.get(stem + "ه" if first == "گان" else stem, "")
                is_apart = norm[end] == ZWNJ or (first == "ها" and end > 2)
                if is_apart or (known and (first not in _DEGREES or "A" in known)):
                    score = frequency(known or "a") - len(endings) / 2
                    if known and has_class(known):
                        score += 1
                    if is_apart and (known or not is_listed):
                        score += 12
                    if end < 3:
                        score -= 3
                    best = max(best, (score, stem, endings))
        _, stem, endings = best
        return stem, endings

    def with_endings(self, stem: str, endings: Morphemes) -> Morphemes:
        if not endings or endings[0].text != "گان":
            return self.derived(stem) + endings
        *others, last = self.derived(stem + "ه")  # whose ه is lost before this plural
        if len(last.text) > 1:
            others.append(last._replace(text=last.text[:-1]))
        return *others, *endings

    def _derived(self, stem: str) -> Morphemes:
        if ZWNJ in stem:
            first, *others = filter(None, stem.split(ZWNJ))
            start = (_PREFIXES[first],) if first in _PREFIXES else self.derived(first)
            return start + tuple(it for part in others for it in self._later(part))
        own = self._frequency(stem)
        options = [(own - 0.25, (self._root(stem),)), *self._splits(stem, own)]
        _, morphemes = max(options, key=itemgetter(0))
        return morphemes

    def _later(self, part: str) -> Morphemes:
        """A part of a compound after the first."""
        if part in _SUFFIXES and part not in self._verb_stems:
            return (_SUFFIXES[part],)
        if part.startswith("ال") and part[2:] in self._words:
            return _PREFIXES["ال"], *self.derived(part[2:])
        return self._deverbal(part) or self.derived(part)

    def _deverbal(self, part: str) -> Morphemes:
        """A verb's stem, with the ending of a participle or with a suffix."""
        for ending in ("", "ی", "یی", *_PARTICIPLES, "گی", "ندگی"):
            stem = part.removesuffix(ending)
            if part.endswith(ending) and stem in self._verb_stems:
                lemma, tense = self._verb_stems[stem]
                root = Morpheme(stem, lemma, free=tense == "PST", gloss=tense)
                needed_tense = "PRS" if ending == "نده" else "PST"
                if ending in _PARTICIPLES and tense == needed_tense:
                    return root, affix(ending, SUFFIX, DERIVATIONAL, _PARTICIPLES[ending])
                if ending == "ندگی":
                    return root, affix("ند", SUFFIX, DERIVATIONAL, "AGT", "نده"), _SUFFIXES["گی"]
                if ending not in ("ن", "نده"):
                    return (root, _SUFFIXES[ending]) if ending else (root,)
        return ()

    def _splits(self, stem: str, own: float) -> Iterator[tuple[float, Morphemes]]:
        """A word comes from a commoner one. Each split has the frequency of its weakest part."""
        # The ه after a present stem makes nouns, so an adjective such as تازه doesn't have it.
        unfitting = ("ADJZ", "NMLZ") if "A" in self._words.get(stem, "") else ("ADJZ",)
        verbal = self._deverbal(stem)
        if len(verbal) > 1:
            root, ending, *_ = verbal
            if ending.gloss not in unfitting:
                is_convincing = len(root.text) > 2 or ending.gloss == "AGT"
                yield own + (0.5 if is_convincing else -0.5), verbal
        for cut in range(2, len(stem)):
            left, right = stem[:cut], stem[cut:]
            host = self._frequency(left + "ه" if right.startswith("گی") else left)
            if cut < 3:
                host -= 4.5
            if suffix := _SUFFIXES.get(right):
                is_fitting = right not in ("م", "مین", "ای") and (right != "یی" or left[-1] in "او")
                if is_fitting and host >= 0:
                    yield host + _SUFFIX_BONUS.get(right, 2), (*self.derived(left), suffix)
            verb = self._verb_stems.get(left)
            if verb and verb.tense == "PRS" and cut > 2 and right in _VERBAL_SUFFIXES:
                root = Morpheme(left, verb.lemma, free=False, gloss=verb.tense)
                score = own if right == "ش" else own - 2
                yield score, (root, _VERBAL_SUFFIXES[right])
            if len(right) < 3:
                continue
            for link, joint in _LINKS.items():
                if host >= 0 and right.startswith(link) and len(right) > len(link) + 2:
                    rest = right[len(link) :]
                    score = min(host, self._frequency(rest)) - 1
                    yield score, (*self.derived(left), joint, *self.derived(rest))
            tail = self._frequency(right)
            if (prefix := _PREFIXES.get(left)) and tail >= 0:
                yield tail - 1.5, (prefix, *self.derived(right))
            elif host >= 0 and (verbal := self._deverbal(right)):
                yield host - 0.5, (*self.derived(left), *verbal)
            elif host >= 0 and tail >= 0:
                yield min(host, tail) - 2.5, (*self.derived(left), *self.derived(right))

    def _frequency(self, word: str) -> float:
        """Words that the dictionary gives a class count for more than those merely seen."""
        entry = self._words.get(word)
        if not entry:
            return -1
        return frequency(entry) if has_class(entry) else frequency(entry) - 2

    def _root(self, stem: str) -> Morpheme:
        if stem not in self._words and stem + "ه" in self._words:  # زند + گی
            return Morpheme(stem, stem + "ه")
        role = GRAMMATICAL if self._words.get(stem, "").startswith("F") else LEXICAL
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
        hosts = [(lemma, "Sing"), (attach(lemma, "ها"), "Plur")]
        in_an = _plural_in_an(lemma)
        if in_an in self._words:
            _, endings = self.cut(in_an)
            if endings:  # it is no word of its own that only looks like the plural
                hosts.append((in_an, "Plur"))
        return [
            Form(text, upos, "", merged(f"Number={number}", feats))
            for host, number in hosts
            for text, feats in _with_endings(host)
        ]


def inflections(norm: str, start: int) -> Morphemes:
    """What follows the stem, if it is nothing but inflections and a clitic."""
    if start >= len(norm) or not (match := _INFLECTIONS.fullmatch(norm, start)):
        return ()
    degree, plural, ezafe, indefinite, attached = (
        (match[name] or "").strip(ZWNJ)
        for name in ("degree", "plural", "ezafe", "indefinite", "clitic")
    )
    found = []
    if degree:
        found.append(affix(degree, SUFFIX, INFLECTIONAL, _DEGREES[degree]))
    if plural:
        found.append(affix(plural, SUFFIX, INFLECTIONAL, "PL", "ان" if "ان" in plural else plural))
    if ezafe:
        found.append(clitic(ezafe, "EZ", "ی"))
    if indefinite:
        found.append(clitic(indefinite, "INDF", "ی"))
    if attached:
        found.append(clitic(attached, CLITICS[match["base"]], match["base"]))
    return tuple(found)


def _plural_in_an(noun: str) -> str:
    if noun.endswith("ه"):
        return noun[:-1] + "گان"
    return noun + ("یان" if noun.endswith(("ا", "و")) else "ان")


def _suffixed(stem: str, ending: str) -> str:
    return stem + ending if stem in ("به", "بیش", "کم") else attach(stem, ending)


def _with_endings(host: str) -> Iterable[tuple[str, str]]:
    """The host alone, as an indefinite, with the ezafe, and with each possessor."""
    ends_in_silent_he = host.endswith("ه") and host[-2:-1] not in "او"
    # A possessor of one letter may be linked otherwise than a longer one: خانه‌ام, خانه‌مان.
    if host.endswith(("ا", "و")):
        indefinite, ezafe, short_link, long_link = "یی", "ی", "ی", "ی"
    elif ends_in_silent_he or host.endswith("ی"):
        ezafe = "\u0654" if ends_in_silent_he else ""
        indefinite, short_link, long_link = f"{ZWNJ}ای", f"{ZWNJ}ا", ZWNJ
    else:
        indefinite, ezafe, short_link, long_link = "ی", "", "", ""
    yield host, ""
    yield host + indefinite, "Definite=Ind"
    yield host + ezafe, "Definite=Cons"
    for ending, gloss in POSSESSORS.items():
        link = short_link if len(ending) == 1 else long_link
        number = "Sing" if gloss.endswith("SG") else "Plur"
        yield host + link + ending, f"Number[psor]={number}|Person[psor]={gloss[0]}"
