"""Which spaces stand inside a Persian word.

A first-order morpheme, which is no word by itself, is attached by rule. A decision tree decides
on second-order ones, which have a homograph (می is also wine), and on the parts of compounds.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np

from morphlex.documents.word_types import PADDING, Array, Flags, Ints, WordTypes
from morphlex.languages.fa.cleaning import ZWNJ, attach
from morphlex.languages.fa.lemmas import PREVERBS, frequency, has_class
from morphlex.languages.fa.nominals import ALL_POSSESSORS
from morphlex.languages.tree import DecisionTree

if TYPE_CHECKING:
    from morphlex.languages.fa import Persian

PLURALS = ["ها", "های", "هایی", "هاست", *(f"های{it}" for it in ALL_POSSESSORS)]
_FIRST_ORDER = frozenset([*PLURALS, "ترین", "ترها", "تان", "شان", "اند", "ایم", "اید", "ی"])
_IMPERFECTIVES = frozenset(
    preverb + prefix for preverb in ("", *PREVERBS) for prefix in ("می", "نمی")
)
PREFIXES, SUFFIXES = ("می", "بی", "هم"), ("تر", "تری", "ای", "ام", "ات", "اش", "مان")
_TAGS = {
    "N": "a noun",
    "A": "an adjective",
    "D": "an adverb",
    "F": "a function word",
    "V": "a verb",
}
_TAKES_PART = "does {} take part in first-order joins"
_JOINS_NEXT = "is {} joined to the next word in over {{}}% of its uses"
_JOINS_PREVIOUS = "is {} joined to the word before in over {{}}% of its uses"
_PAIR_FREQUENCY = "is the frequency class of the two as one word above {}"
_ABOUT_A_WORD = [
    _TAKES_PART,
    _JOINS_NEXT,
    _JOINS_PREVIOUS,
    "is {} an adjective in over {{}}% of its uses",
    "is the frequency class of {} above {{}}",
    "is {} punctuation or a number",
    "does {} end in ه or ی",
    *(f"can {{}} be {name}" for name in _TAGS.values()),
    *(f"is {{}} {morpheme}" for morpheme in PREFIXES + SUFFIXES),
]
_BY_RULE = _ABOUT_A_WORD.index(_TAKES_PART)
_AS_FIRST = _ABOUT_A_WORD.index(_JOINS_NEXT)
_AS_SECOND = _ABOUT_A_WORD.index(_JOINS_PREVIOUS)
_NO_RULE, _PREFIX_RULE, _SUFFIX_RULE = range(3)  # the values of the column _BY_RULE
_RULE_OF = dict.fromkeys(_FIRST_ORDER, _SUFFIX_RULE) | dict.fromkeys(_IMPERFECTIVES, _PREFIX_RULE)
_PLACES = ("the word before the two", "the first", "the second", "the word after the two")
QUESTIONS = [
    *(question.format(place) for place in _PLACES for question in _ABOUT_A_WORD),
    _PAIR_FREQUENCY,
    "are the two a verb's form",
    "are the two a compound of the dictionary",
    "were the two joined in over {}% of their uses together",
]
_PAIR_FREQUENCY_COLUMN = QUESTIONS.index(_PAIR_FREQUENCY)
_VERB_COLUMN = QUESTIONS.index("can the second be a verb")
# Affixes that even careful typists set apart. هم is not one, since it is mostly a word by itself.
_MORPHEME_COLUMNS = [
    *(QUESTIONS.index(f"is the first {prefix}") for prefix in ("می", "بی")),
    *(QUESTIONS.index(f"is the second {suffix}") for suffix in SUFFIXES),
]
# The answers to "is it this morpheme", for each morpheme and for any other word.
_WHICH_MORPHEME = {it: [it == other for other in PREFIXES + SUFFIXES] for it in PREFIXES + SUFFIXES}
_NO_MORPHEME = [False for _ in PREFIXES + SUFFIXES]
UNSEEN = -1
_NEVER = -1  # how often what is no word is joined
_MIX = np.uint32(0x9E3779B1)
_LIKELY, _OFTEN = 0.5, 35
# Whoever types joiners elsewhere in the paragraph probably meant a space between whole words,
# unless they are surely a compound of the dictionary.
_CERTAIN = 0.85


class Joiner:
    def __init__(
        self, language: "Persian", habits: Mapping[str, str], tree: DecisionTree | None
    ) -> None:
        """`habits` has how often a word is joined to each side and is an adjective, and how
        often two words are joined to each other.
        """
        self._language, self._habits, self._tree = language, habits, tree

    def __call__(self, types: WordTypes, ids: Ints, spaced: Flags, opens: Flags) -> Flags:
        """Whether each piece goes on with the one before it. `spaced` marks those that may."""
        joined, places, features = self.evidence(types, ids, spaced)
        if len(places) and self._tree:
            paragraphs = np.cumsum(opens)
            is_careful = np.bincount(paragraphs, types.lookup(_has_joiner, ids)) > 0
            is_morpheme = features[:, _MORPHEME_COLUMNS].any(axis=1)
            is_listed = (features[:, _PAIR_FREQUENCY_COLUMN] > 0) & (features[:, _VERB_COLUMN] == 0)
            strict = np.where(is_listed, _CERTAIN, 1)
            least = np.where(is_careful[paragraphs[places]] & ~is_morpheme, strict, _LIKELY)
            joined[places] = self._tree.probabilities(features) > least
        return joined

    def evidence(self, types: WordTypes, ids: Ints, spaced: Flags) -> tuple[Flags, Ints, Array]:
        """The pieces joined by rule; those left to the tree; and its features for each of these."""
        facts = types.table(self._facts, ids)
        previous = np.roll(ids, 1)
        rules = facts[:, _BY_RULE]
        has_rule = (rules.take(previous) == _PREFIX_RULE) | (rules.take(ids) == _SUFFIX_RULE)
        ruled = np.flatnonzero(spaced & has_rule)
        joined = np.zeros(len(ids), np.bool_)
        sides = types.norms_of(ids[ruled - 1]), types.norms_of(ids[ruled])
        joined[ruled] = list(map(self._by_rule, *sides))

        first, second = facts[:, _AS_FIRST].take(previous), facts[:, _AS_SECOND].take(ids)
        starts, ends = types.lookup(_hashes_of_ends, ids).T
        keys, pairs = ends[:-1] * _MIX + starts[1:], self._known_pairs
        is_known = np.append(False, pairs.take(pairs.searchsorted(keys), mode="clip") == keys)
        is_likely = is_known | (np.maximum(first, second) >= _OFTEN)
        are_words = np.minimum(first, second) != _NEVER
        places = np.flatnonzero(is_likely & spaced & ~joined & are_words)
        if not len(places):
            return joined, places, np.zeros((0, len(QUESTIONS)), np.int8)
        sides = types.norms_of(ids[places - 1]), types.norms_of(ids[places])
        known = np.array(list(map(self._together, *sides)), np.int8)
        # The tree sees no word beyond the paragraph, so a text is joined alike in any batch.
        last = len(ids) - 1
        following = np.minimum(places + 1, last)
        word_before = np.where(spaced[places - 1], previous[places - 1], PADDING)
        word_after = np.where(spaced[following] & (places < last), ids[following], PADDING)
        around = [facts[it] for it in (word_before, previous[places], ids[places], word_after)]
        return joined, places, np.hstack([*around, known])

    def explain(self, types: WordTypes, ids: Ints, spaced: Flags) -> dict[int, str]:
        """For each piece that a rule or the tree decided on, how."""
        joined, places, features = self.evidence(types, ids, spaced)
        reasons = dict.fromkeys(np.flatnonzero(joined).tolist(), "a first-order morpheme, by rule")
        if not self._tree:
            return reasons
        chances = self._tree.probabilities(features)
        for place, row, chance in zip(places.tolist(), features, chances, strict=True):
            path = "; ".join(self._tree.path(row))
            reasons[place] = f"{path}; so one word with chance {chance:.2f}"
        return reasons

    @cached_property
    def _known_pairs(self) -> Array:
        """The compounds of the dictionary and the pairs seen joined, so that few are looked at."""
        pairs = [word.split(ZWNJ) for word in self._language.words if word.count(ZWNJ) == 1]
        pairs += [
            key.split(" ") for key, rate in self._habits.items() if " " in key and rate != "0"
        ]
        left, right = np.array([list(map(_hash, pair)) for pair in pairs], np.uint32).T
        return np.sort(left * _MIX + right)

    def _by_rule(self, left: str, right: str) -> bool:
        if left in _IMPERFECTIVES and left != "می":
            return self._is_verb(left, right)
        if not left[-1].isalpha() or self._language.words.get(left, "").startswith("F"):
            return right in PLURALS and left in ("آن", "این", "همان", "همین")
        return right in _FIRST_ORDER and (right != "ی" or left.endswith("ه"))

    def _is_verb(self, left: str, right: str) -> bool:
        prefix = left
        if left in _IMPERFECTIVES:  # without any preverb
            prefix = "نمی" if left.endswith("نمی") else "می"
        return prefix + ZWNJ + right in self._language.verbs

    def _together(self, left: str, right: str) -> tuple[int, int, int, int]:
        left, right = left.rpartition(ZWNJ)[2], right.partition(ZWNJ)[0]
        words, word = self._language.words, left + ZWNJ + right
        entry = words.get(word) or words.get(word.removesuffix("ی"))
        if not entry and (left in PREFIXES or right in SUFFIXES):
            entry = words.get(attach(left, right))
        seen = int(self._habits.get(f"{left} {right}", UNSEEN))
        if not entry:
            return 0, self._is_verb(left, right), 0, seen
        return frequency(entry) + 1, self._is_verb(left, right), has_class(entry), seen

    def _facts(self, types: WordTypes, ids: Ints) -> Array:
        return np.array(list(map(self._about, types.norms_of(ids))), np.int8)

    def _about(self, norm: str) -> list[int]:
        """The answers to `_ABOUT_A_WORD`."""
        entry = self._language.words.get(norm, "a")
        classes = entry + "V" if norm in self._language.verbs else entry
        is_word = norm[0].isalpha()
        habits, parts = self._habits.get, norm.split(ZWNJ)
        as_first, _, as_adjective = habits(parts[-1], "0 0 0").split()
        _, as_second, _ = habits(parts[0], "0 0 0").split()
        first, second = (int(as_first), int(as_second)) if is_word else (_NEVER, _NEVER)
        return [
            _RULE_OF.get(norm, _NO_RULE),
            max(first, _OFTEN) if norm in PREFIXES else first,
            max(second, _OFTEN) if norm in SUFFIXES else second,
            int(as_adjective),
            frequency(entry),
            not is_word,
            norm[-1] in "هی",
            *[letter in classes for letter in _TAGS],
            *_WHICH_MORPHEME.get(norm, _NO_MORPHEME),
        ]


def _hash(part: str) -> int:
    return crc32(part.removesuffix("ی").encode(errors="replace"))


def _hashes_of_ends(types: WordTypes, ids: Ints) -> Array:
    ends = ((it.partition(ZWNJ)[0], it.rpartition(ZWNJ)[2]) for it in types.norms_of(ids))
    return np.array([(_hash(first), _hash(last)) for first, last in ends], np.uint32)


def _has_joiner(types: WordTypes, ids: Ints) -> Array:
    return np.array([ZWNJ in form for form in types.forms_of(ids)])
