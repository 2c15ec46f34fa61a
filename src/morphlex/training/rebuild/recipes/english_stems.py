"""Decide how dictionary words are cut: as far as a speaker of today can see, and no further.

The corpora follow history, so they have wit + ness. A cut is kept if WordNet ties the word to its
stem, or if the affix is freely put on such stems. english_stems.txt has the last word.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from morphlex import wordnet
from morphlex.languages import get_language
from morphlex.languages.en.affixes import Affixes
from morphlex.languages.en.parts import Parts, as_written, read_parts
from morphlex.languages.language import read_items

# The affixes that are freely added, and the classes of the stems that take them.
_FREE_SUFFIXES = {
    **dict.fromkeys(["ly", "ally", "ness", "ity", "est"], "a"),
    **dict.fromkeys(["able", "ing", "ed", "ation"], "v"),
    **dict.fromkeys(["less", "ful", "s"], "nv"),
    **dict.fromkeys(["ship", "hood", "like", "ism", "ist", "ize", "ise", "ish", "wise"], "na"),
}
_FREE_PREFIXES = frozenset(
    """un non anti over under out mis semi multi micro macro mega mini ultra pseudo hyper post
    counter super mid fore""".split()
)
_LIVING_PREFIXES = _FREE_PREFIXES | set("in im il ir dis re en sub inter pre co".split())
_DEAD_SUFFIXES = ("le", "ock", "o")  # only history, in pickle and paddock
_SHORTEST_STEM = 3
_VERY_COMMON = 300  # uses; rarer words of three letters turn up inside others by chance


class _Step(NamedTuple):
    """One way to take a word apart: its stems are still to be cut."""

    parts: Parts
    stems: tuple[str, ...]


class StemJudge:
    def __init__(
        self, proposals: Mapping[str, list[Parts]], counts: Mapping[str, int], common: set[str]
    ) -> None:
        """
        Args:
            proposals: For each word, the analyses of the corpora and of the network.
            counts: Each word's uses in raw text.
            common: The words that need evidence to be cut. Others need only be well formed.
        """
        language = get_language("en")
        self._proposals, self._common, self._words = proposals, common, language.words
        self._affixes = Affixes(language, {})
        self._function_words = language.stop_words
        self._counts = counts
        self._settled: dict[str, Parts] = {}

    def __call__(self, word: str) -> Parts:
        if word not in self._settled:
            self._settled[word] = ((word, word),)  # lest two words come from one another
            if step := self._best_step(word):
                self._settled[word] = tuple(
                    part
                    for text, base in step.parts
                    for part in (self._within(text, base) if base in step.stems else [(text, base)])
                )
        return self._settled[word]

    def _within(self, text: str, stem: str) -> Parts:
        """A stem's parts in a longer word, less a suffix that the next one has replaced."""
        parts = self(stem)
        while len(parts) > 1 and not _is_spelled_out(*as_written(parts, text)[-1]):
            parts = parts[:-1] if parts[-1][1] in self._affixes.suffixes else ((stem, stem),)
        return as_written(parts, text)

    def _best_step(self, word: str) -> _Step | None:
        if parts := labelled().get(word):
            stems = tuple(base for _, base in parts if base != word and not self._is_affix(base))
            return _Step(parts, stems)
        if word in self._function_words or self._is_opening(word):
            return None
        proposed = [
            step
            for parts in self._proposals.get(word, ())
            for step in self._steps(parts)
            if all(len(stem) <= len(word) and stem != word for stem in step.stems)
            and all(_adds_only_a_link(*part) for part in step.parts)
            and step.parts[-1][1] not in _DEAD_SUFFIXES
        ]
        for step in proposed:
            if self._is_attested(word, step) or self._is_free(step) or self._is_compound(step):
                return step
        for step in self._steps_by_rule(word):
            if word not in step.stems and (self._is_attested(word, step) or self._is_free(step)):
                return step
        return None if word in self._common else next(iter(proposed), None)

    def _steps(self, parts: Parts) -> Iterator[_Step]:
        """Into two known words, or one and its affixes. Suffixes come off first."""
        affixes = self._affixes
        for cut in range(len(parts) - 1, 0, -1):
            left, right = _merged(parts[:cut]), _merged(parts[cut:])
            is_opening = self._is_opening(left[1])
            if all(base in affixes.suffixes for _, base in parts[cut:]):
                has_stray_letter = any(len(text) == 1 for text, _ in parts[cut:-1])
                if has_stray_letter or not all(_is_spelled_out(*part) for part in parts[cut:]):
                    continue
                if self._is_word(left[1]):
                    yield _Step((left, *parts[cut:]), (left[1],))
                elif is_opening and len(right[1]) > 3 and not self._is_word(right[1]):
                    yield _Step((left, *parts[cut:]), ())  # bio + logy
                elif is_opening and self._is_word(right[1]):
                    yield _Step((left, right), (right[1],))  # un + able
            elif self._is_word(right[1]) and (is_opening or self._is_word(left[1])):
                yield _Step((left, right), (right[1],) if is_opening else (left[1], right[1]))
            elif is_opening and right[1] in affixes.bound_roots:
                yield _Step((left, right), ())
        if (
            len(parts) > 2
            and parts[0][1] in affixes.prefixes
            and self._is_word(parts[1][1])
            and all(base in affixes.suffixes for _, base in parts[2:])
        ):
            yield _Step(parts, (parts[1][1],))  # un + harm + ed

    def _steps_by_rule(self, word: str) -> Iterator[_Step]:
        """What the proposals may have missed: a known word, and an affix that fits its class."""
        for cut in range(len(word) - 1, _SHORTEST_STEM - 1, -1):
            text, suffix = word[:cut], word[cut:]
            for stem in _restorations(text, suffix) if suffix in self._affixes.suffixes else ():
                if (
                    suffix not in _DEAD_SUFFIXES
                    and self._is_word(stem)
                    and self._affixes.joins(stem, suffix, word)
                ):
                    yield _Step(((text, stem), (suffix, suffix)), (stem,))
        for cut in range(2, len(word) - _SHORTEST_STEM + 1):
            left, right = word[:cut], word[cut:]
            if self._is_word(right) and left in _LIVING_PREFIXES:
                yield _Step(((left, left), (right, right)), (right,))
            elif self._is_word(right) and self._is_word(left) and {left, right} <= self._common:
                yield _Step(((left, left), (right, right)), (left, right))

    def _is_attested(self, word: str, step: _Step) -> bool:
        stem_of = get_language("en").morphology.stem
        return not step.stems or any(stem_of(stem) in _neighbours(word) for stem in step.stems)

    def _is_free(self, step: _Step) -> bool:
        (_, first), (_, second), *_ = step.parts
        if step.stems == (second,):
            return len(second) > 3 and (
                first in _FREE_PREFIXES or first in self._affixes.bound_roots
            )
        classes = self._words.get(first, "").lower()
        if second == "er":  # as a comparative
            return "a" in classes and step.parts[0][0] + "est" in self._counts
        is_distinct = len(first) > 3 or second == "s" or self._counts.get(first, 0) >= _VERY_COMMON
        return is_distinct and any(it in classes for it in _FREE_SUFFIXES.get(second, ""))

    def _is_compound(self, step: _Step) -> bool:
        return (
            len(step.stems) == 2
            and len("".join(step.stems)) > 2 * _SHORTEST_STEM
            and all(stem in self._common and not self._is_affix(stem) for stem in step.stems)
        )

    def _is_word(self, text: str) -> bool:
        if len(text) < _SHORTEST_STEM:
            return text in ("go", "do", "be", "up")
        return text in self._words or text in self._function_words

    def _is_opening(self, text: str) -> bool:
        return text in self._affixes.prefixes or text in self._affixes.bound_roots

    def _is_affix(self, text: str) -> bool:
        return text in self._affixes.prefixes or text in self._affixes.suffixes


@cache
def labelled() -> dict[str, Parts]:
    analyses = [
        read_parts(it.replace("+", " ")) for it in read_items(__file__, "english_stems.txt")
    ]
    return {"".join(text for text, _ in parts): parts for parts in analyses}


def _merged(parts: Parts) -> tuple[str, str]:
    *leading, (text, base) = parts
    head = "".join(each for each, _ in leading)
    return head + text, head + base


def _is_spelled_out(text: str, base: str) -> bool:
    """Whether enough of a part is left to know it by: the ab of probably, not the at of ation."""
    if (text, base) in (("es", "s"), ("i", "y"), ("ab", "able"), ("ib", "ible")):
        return True
    return text[0] == base[0] and len(text) >= min(len(base) - 1, 4)


def _adds_only_a_link(text: str, base: str) -> bool:
    """A part may gain a letter that joins it to the next, but lifeline is not lifel + ine."""
    return not text.startswith(base) or text[len(base) :].strip(base[-1] + "aeiouknst") == ""


def _restorations(text: str, suffix: str) -> list[str]:
    """The words that are written as `text` before the suffix."""
    if (text.endswith("bil") and suffix == "ity") or (text.endswith("b") and suffix == "ly"):
        return [text.removesuffix("il") + "le"]
    if text.endswith("i"):
        return [text[:-1] + "y", text]
    if suffix[0] not in "aeiouy":
        return [text]
    if text[-1] == text[-2]:
        return [text, text[:-1]]
    is_short = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", text)  # which would have been doubled
    return [text + "e"] if is_short else [text + "e", text, text + "y"]


@cache
def _neighbours(word: str) -> frozenset[str]:
    """The stems of the words that WordNet links to the word's main senses, or defines them by."""
    lemmas = [it for it in wordnet.lemmas(word) if it.name().lower() == word]
    most = max((it.count() for it in lemmas), default=0)
    names = []
    for lemma in (it for it in lemmas if 5 * it.count() >= most):
        synset = lemma.synset()
        linked = lemma.derivationally_related_forms() + lemma.pertainyms() + lemma.antonyms()
        names += [synset.definition(), *(it.name() for it in linked), *synset.lemma_names()]
        names += [name for above in synset.hypernyms() for name in above.lemma_names()]
    stem_of = get_language("en").morphology.stem
    words = set(re.findall("[a-z]+", " ".join(names).lower()))
    return frozenset(stem_of(each) for each in words if not each.startswith(word))
