"""From a Nepali verb form to its root and its morphemes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from morphlex.documents.morphemes import (
    DERIVATIONAL,
    INFLECTIONAL,
    PREFIX,
    SUFFIX,
    Morpheme,
    Morphemes,
)
from morphlex.languages.morphology import affix, merged
from morphlex.languages.ne.cleaning import clean_lines
from morphlex.languages.ne.conjugation import TAILS, VIRAMA, Cell, loosely, readings, split_root

# What follows a root in a compound: गरिरहेको, गरिसक्यो; and what follows a whole form: गर्नुपर्छ.
_SECOND_VERB = regex.compile(
    "(?P<link>[िइीईै])(?=रह|सक|दि|दे[ऊउ]|हाल|राख|पुग|आ|बस|बक्स|सके)"
    "|(?<=न[ुू])(?=भ|हु|हो|पर|थि|छ)|(?<=..न)(?=सक|थाल|लाग|पुग)|(?<=[दत][ैो]|[ेए]क[ोाी]|ने)(?=छ|थि|रहे|हो)"
)
_SHAPE_OF_ROOT = regex.compile("(?:[क-ह]्|उ|ि)$")
_CARELESS = str.maketrans("ीूईऊवशष", "िुइउबसस", "ँं\u200d")
_ALIKE = str.maketrans("ीूईऊवशषँ", "िुइउबससं")
_LONGEST_ENDING = 14
_NEGATIVE = affix("न", PREFIX, INFLECTIONAL, "NEG")
_NO_READINGS = ("",)  # of a form whose ending only Hunspell knows
_IRREGULAR_ROOTS = frozenset(tail for tail in TAILS if len(tail) > 1)


class Verb(NamedTuple):
    root: str
    morphemes: Morphemes
    readings: tuple[str, ...]  # the features of each thing that the form can be
    is_known: bool = True

    @property
    def infinitive(self) -> str:
        return clean_lines(self.root + "नु") if "र्य" in self.root else self.root + "नु"


class Verbs:
    def __init__(self, roots: Iterable[str], endings: Iterable[tuple[str, str]]) -> None:
        """`endings` are Hunspell's, each with what the root loses before it."""
        self.roots = frozenset(roots) | _IRREGULAR_ROOTS
        self._spellings = {
            root.translate(_CARELESS): root for root in sorted(self.roots, reverse=True)
        }
        starts: set[str] = set()
        for root in self.roots:
            unchanging, _ = split_root(root)
            starts |= {root, root[:-1], unchanging}
        self._starts = {it.translate(table) for it in starts for table in (_ALIKE, _CARELESS)}
        self._tails: dict[str, list[str]] = defaultdict(list)
        for tail in TAILS:
            for ending in readings(tail):
                self._tails[ending].append(tail)
        self._lost_before: dict[str, list[str]] = defaultdict(list)
        for ending, lost in sorted(set(endings)):
            self._lost_before[loosely(ending)].append(lost)
        self.known = lru_cache(maxsize=20_000)(self._known)

    def analyse(self, form: str) -> Verb | None:
        """With a guess at the root if it is not known."""
        if verb := self.known(form):
            return verb
        guesses = self._simple(form, guess=True)
        return min(guesses, key=lambda it: (len(it.root), it.root[-1] == "ि"), default=None)

    def _known(self, form: str) -> Verb | None:
        form = form.replace("\u200d", "")
        # Hunspell lists some negative stems as roots, so the affirmative is tried first.
        if form.startswith("न") and len(form) > 2 and (verb := self._affirmative(form[1:])):
            feats = tuple(merged("Polarity=Neg", each) for each in verb.readings)
            return Verb(verb.root, (_NEGATIVE, *verb.morphemes), feats)
        return self._affirmative(form)

    def _affirmative(self, form: str) -> Verb | None:
        simple = next(self._simple(form), None)
        is_in_tables = simple and simple.readings != _NO_READINGS
        if simple and is_in_tables and not _SECOND_VERB.search(simple.morphemes[0].text, 1):
            return simple
        for match in _SECOND_VERB.finditer(form, 1):
            link, start = match["link"], form[: match.start()]
            rest = form[match.end() :]
            second = self._affirmative(rest) or _copula(rest)
            if link:  # the first verb is looked up as its conjunctive participle
                is_open = start[-1] in "ािु" or link in ("इ", "ई", "ै")
                start += "ई" if is_open else "ी"
            first = self._affirmative(start)
            if first and second and (not link or len(first.morphemes) > 1):
                morphemes = first.morphemes
                if link:
                    morphemes = (*morphemes[:-1], affix(link, SUFFIX, INFLECTIONAL, "LNK", "इ"))
                return Verb(first.root, morphemes + second.morphemes, second.readings)
        return simple

    def _simple(self, form: str, guess: bool = False) -> Iterator[Verb]:
        """One root with its endings: those of the tables first, and of those the longest."""
        loose = loosely(form)
        key, starts = form.translate(_ALIKE), self._starts
        first = max(len(form) - _LONGEST_ENDING, 0)
        cuts = [cut for cut in range(first, len(form) + 1) if guess or key[:cut] in starts]
        for cut in cuts:
            for tail in self._tails.get(loose[cut:], ()):
                is_whole_root = len(tail) > 1
                if is_whole_root == (cut == 0) and (root := self._root(form[:cut] + tail, guess)):
                    cells = [it for it in readings(tail)[loose[cut:]] if not it.is_prefixed]
                    _, tail_of_root = split_root(root)
                    if cells and tail_of_root == tail:
                        stem, endings = _as_typed(form, cut, cells[0])
                        yield self._verb(root, stem, endings, [it.feats for it in cells], guess)
        for cut in cuts:  # a virama left out: पढने
            if not guess and 1 < cut < len(form):
                cells = readings(VIRAMA).get(VIRAMA + loose[cut:], [])
                if cells and (root := self._root(form[:cut] + VIRAMA, guess)):
                    ending = cells[0].endings[-1]._replace(text=form[cut:])
                    yield self._verb(root, form[:cut], (ending,), [cells[0].feats], guess)
        for cut in filter(None, cuts):
            for lost in self._lost_before.get(loose[cut:], ()):
                if root := self._root(form[:cut] + lost, guess):
                    stem, rest = form[:cut], form[cut:]
                    endings = (affix(rest, SUFFIX, INFLECTIONAL, ""),) if rest else ()
                    yield self._verb(root, stem, endings, _NO_READINGS, guess)

    def _root(self, root: str, guess: bool) -> str | None:
        if guess:
            return root if len(root) > 2 and _SHAPE_OF_ROOT.search(root) else None
        if root in self.roots:
            return root if len(root) > 1 else None
        if root.endswith(("ि", "इ")) and self._active(root):  # a passive
            return root
        key = root.translate(_CARELESS)
        return self._spellings.get(key) if len(key) > 2 else None

    def _verb(
        self, root: str, text: str, endings: Morphemes, feats: Sequence[str], guess: bool
    ) -> Verb:
        """The root may itself be a passive (गर् + इ) or a causative (गर् + आउ)."""
        suffixes: list[Morpheme] = []
        if root.endswith(("ि", "इ")) and (active := self._active(root)):
            suffixes = [affix(text[len(root) - 1 :], SUFFIX, INFLECTIONAL, "PASS", "इ")]
            root, text = active, text[: len(root) - 1]
            feats = [merged(each, "Voice=Pass") for each in feats]
        base, start = root, root[:-2]
        plain = next((it for it in (start + VIRAMA, start) if it in self.roots), "")
        if root.endswith("ाउ") and len(start) > 1 and plain and len(text) > len(start):
            suffixes.insert(0, affix(text[len(start) :], SUFFIX, DERIVATIONAL, "CAUS", "आउ"))
            base, text = plain, text[: len(start)]
            feats = [merged(each, "Voice=Cau") for each in feats]
        root = "हु" if root == "थि" else root
        morphemes = (Morpheme(text, base, free=False), *suffixes, *endings)
        return Verb(root, morphemes, tuple(feats), not guess)

    def _active(self, root: str) -> str | None:
        """Hunspell lists passive stems (गरि, बताइ) as roots of their own."""
        start = root[:-1]
        options = (start + VIRAMA, start) if root[-1] == "ि" else (start + "उ", start)
        found = next((it for it in options if it in self.roots and len(root) > 2), None)
        return {"भइ": "हु", "गइ": "जा", "आइ": "आउ"}.get(root, found)


def _as_typed(form: str, cut: int, cell: Cell) -> tuple[str, Morphemes]:
    """The stem and the endings in the letters of `form`, which loosely is the cell from `cut`."""
    position = cut + len(cell.tail)
    stem, endings = form[:position], []
    for ending in cell.endings:
        text = form[position : position + len(ending.text)]
        endings.append(ending if text == ending.text else ending._replace(text=text))
        position += len(ending.text)
    return stem, tuple(endings)


def _copula(form: str) -> Verb | None:
    """छ and its forms are the endings of the present, standing alone."""
    cells = readings(VIRAMA).get(VIRAMA + loosely(form.replace("छैन", "दैन", 1)))
    if not cells or not form.startswith("छ"):
        return None
    gloss = cells[0].endings[-1].gloss
    return Verb("हु", (affix(form, SUFFIX, INFLECTIONAL, gloss),), (cells[0].feats,))
