"""Say what each part of an English word is: its kind, its role and its gloss."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from morphlex.documents.morphemes import (
    DERIVATIONAL,
    INFLECTIONAL,
    LEXICAL,
    PREFIX,
    ROOT,
    SUFFIX,
    Morpheme,
)
from morphlex.languages.en.parts import Parts
from morphlex.languages.language import Language
from morphlex.languages.morphology import affix

# As the lexicon has them. It has no letter for numerals.
_LETTER_OF = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r", "NUM": "#"}
_NUMERALS = frozenset(
    """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    thousand million billion""".split()
)
_INFLECTIONS = ("s", "ed", "ing", "er", "est", "eth")
_GRADES = ("CMPR", "SUPL")


class _Reading(NamedTuple):
    gloss: str
    derives: str
    stem_class: str  # a letter of the lexicon; or "?", which no word has
    word_class: str


class Affixes:
    """The table in affixes.txt."""

    def __init__(self, language: Language, usual_tags: Mapping[str, str]) -> None:
        """Each of the `usual_tags` starts with the UPOS that the word has most often."""
        self._words, self._function_words = language.words, language.stop_words
        self._usual_tags = usual_tags
        readings: dict[str, dict[str, list[_Reading]]] = defaultdict(dict)
        self._pairs: dict[tuple[str, str], tuple[str, _Reading]] = {}
        for kind, gloss, classes, *bases in language.rows("affixes.txt"):
            stem, changes, word = classes.partition(">")
            letters = _LETTER_OF.get(stem, "?"), _LETTER_OF.get(word or stem, "?")
            reading = _Reading(gloss, classes if changes else "", *letters)
            for base in bases:
                first, plus, second = base.partition("+")
                if plus:
                    self._pairs[first, second] = kind, reading
                else:
                    readings[kind].setdefault(base, []).append(reading)
        self.prefixes, self.suffixes = readings[PREFIX], readings[SUFFIX]
        self.bound_roots = frozenset(readings[ROOT])

    def describe(self, parts: Parts, upos: str) -> list[Morpheme]:
        """The morphemes of a word or a stem. Without a `upos`, the last may be an inflection."""
        if len(parts) == 1:
            return [Morpheme(*parts[0])]
        bases = [base.lower() for _, base in parts]
        kinds, last = self._kinds(parts, bases), len(parts) - 1
        morphemes: list[Morpheme] = []
        head = stem = made = ""  # the parts so far: as written, as listed, and their classes
        for index, ((text, base), key, kind) in enumerate(zip(parts, bases, kinds, strict=True)):
            if kind == ROOT:
                is_known = key in self._words or key in self._function_words
                # What only an inflection follows is a word, known or not.
                is_free = is_known or (last == 1 and bases[last] in _INFLECTIONS and not upos)
                morphemes.append(Morpheme(text, base, ROOT, LEXICAL, is_free))
                made = self._classes(key)
            elif kind == PREFIX:
                reading = self._prefix_reading(parts[index:], bases[index:], upos)
                morphemes.append(_affix(text, key, PREFIX, reading))
            else:
                stem_classes, word_classes = self._classes(stem) or made, self._classes(head + key)
                if index == last and upos:
                    word_classes = _LETTER_OF.get(upos, word_classes)
                elif index == last and (gloss := _inflection(key, stem_classes, word_classes)):
                    morphemes.append(affix(text, SUFFIX, INFLECTIONAL, gloss, key))
                    break
                reading = self._settled(bases[index - 1], key, SUFFIX) or self._fitting(
                    self.suffixes[key], stem, stem_classes, word_classes
                )
                morphemes.append(_affix(text, key, SUFFIX, reading))
                made = reading.word_class.strip("?")
            head, stem = head + text.lower(), head + key
        return morphemes

    def joins(self, stem: str, suffix: str, word: str) -> bool:
        """Whether the suffix makes words of this one's class from stems of that one's."""
        stem_classes, word_classes = self._classes(stem) + "?", self._classes(word)
        return any(
            it.stem_class in stem_classes and it.word_class in word_classes
            for it in self.suffixes[suffix]
        )

    def _kinds(self, parts: Parts, bases: list[str]) -> list[str]:
        kinds: list[str] = []
        has_root = False
        for index, base in enumerate(bases):
            before = bases[index - 1] if index else ""
            after = bases[index + 1] if index + 1 < len(bases) else ""
            if has_root and self._is_suffix(base, before, parts[index - 1][0]):
                kinds.append(SUFFIX)
            elif after and self._is_prefix(base, after):
                kinds.append(PREFIX)
                has_root = False
            else:
                kinds.append(ROOT)
                has_root = True
        return kinds

    def _is_suffix(self, base: str, before: str, text_before: str) -> bool:
        if base not in self.suffixes or self._settled(before, base, ROOT):
            return False
        # Of the suffixes that are words too, few follow a hyphen: cat-like, but middle-age.
        return text_before[-1].isalpha() or base in ("like", "wise") or not self._is_word(base)

    def _is_prefix(self, base: str, after: str) -> bool:
        if base not in self.prefixes or self._settled(base, after, SUFFIX):
            return False
        return after not in self.suffixes or self._is_word(after)  # over + ly, but un + able

    def _is_word(self, base: str) -> bool:
        """Nearly any two letters are an abbreviation."""
        return len(base) > 2 and self._words.get(base, "N").islower()

    def _prefix_reading(self, parts: Parts, bases: list[str], upos: str) -> _Reading:
        """Of the first of these parts."""
        readings = self.prefixes[bases[0]]
        if settled := self._settled(bases[0], bases[1], PREFIX):
            return settled
        if len(readings) == 1:
            return readings[0]
        if len(parts) > 2 and bases[-1] in ("s", "ing") and not upos:
            parts, bases = parts[:-1], bases[:-1]
        stem = "".join([text for text, _ in parts[1:-1]]).lower() + bases[-1]
        word_classes = _LETTER_OF.get(upos) or self._classes(bases[0] + stem)
        return self._fitting(readings, stem, self._classes(stem), word_classes)

    def _settled(self, first: str, second: str, kind: str) -> _Reading | None:
        """The reading that the table gives a pair of parts, if it is of this kind."""
        pair = self._pairs.get((first, second))
        return pair[1] if pair and pair[0] == kind else None

    def _classes(self, word: str) -> str:
        return "#" if word in _NUMERALS else self._words.get(word, "").lower()

    def _fitting(
        self, readings: list[_Reading], stem: str, stem_classes: str, word_classes: str
    ) -> _Reading:
        if len(readings) == 1:
            return readings[0]
        usual = _LETTER_OF.get(self._usual_tags.get(stem, "").partition(" ")[0])
        return max(
            readings,
            key=lambda it: (
                it.word_class in word_classes,
                it.stem_class in stem_classes,
                it.stem_class in ("v", usual),  # a painter paints, though paint is mostly a noun
            ),
        )


def _inflection(ending: str, stem_classes: str, word_classes: str) -> str:
    """The gloss of an untagged word's last suffix, if it is an inflection."""
    is_verb = "v" in stem_classes
    match ending:
        case "s":
            return "3SG" if is_verb and "n" not in stem_classes else "PL"
        case "ed" | "ing" if is_verb or not word_classes:
            return "PST" if ending == "ed" else "PROG"
        case "er" if "a" in stem_classes and "n" not in word_classes:
            return "CMPR"
        case "en" if is_verb and not word_classes:
            return "PST.PTCP"
        case "est":
            return "2SG" if is_verb and "a" not in stem_classes else "SUPL"
        case "eth" if "#" not in stem_classes:
            return "3SG"
    return ""


def _affix(text: str, base: str, kind: str, reading: _Reading) -> Morpheme:
    role = INFLECTIONAL if reading.gloss in _GRADES else DERIVATIONAL
    return Morpheme(text, base, kind, role, False, reading.gloss, reading.derives)
