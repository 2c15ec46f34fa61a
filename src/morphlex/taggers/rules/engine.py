"""Run rules: the lexicon and morphemes once for each word type, then the context rules."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from morphlex.documents.tags import UPOS, Tag
from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.languages.language import Language
from morphlex.taggers.labels import Labels
from morphlex.taggers.rules.syntax import FOUND, LONGEST_AFFIX, NO_WORD, Rule, Test
from morphlex.taggers.vocabulary import SHAPES, Vocabulary, shape

NOWHERE, MORPHEMES, LEXICON = range(len(FOUND))
FACTS_OF_PADDING = NO_WORD, 0, 0, -1, len(SHAPES), len(FOUND)
_COMPARISONS: dict[str, Callable[[Array, Array], Array]] = {
    "word": np.equal,
    "prefix": np.strings.startswith,
    "suffix": np.strings.endswith,
}


class PaddedSentences(NamedTuple):
    """Sentences with padding between them, as the rules see them."""

    facts: Array  # a record for each word type, from `RuleBook.look_up`
    rows: Ints  # each place's record
    labels: Ints  # each place's label so far; one past the last in the padding

    @classmethod
    def of(cls, facts: Array, rows: Ints, places: Ints) -> "PaddedSentences":
        """With the words, which are at `places`, given their first candidates."""
        labels = np.full(len(rows), facts["ranks"].shape[1])
        labels[places] = facts["first"][rows[places]]
        return cls(facts, rows, labels)


class Compiled:
    """A rule whose tags and words have been looked up."""

    def __init__(self, rule: Rule, labels: Labels, language: Language) -> None:
        self.rule, self._labels, self._language = rule, labels, language
        self.targets = np.array(list(dict.fromkeys(self._named(rule.tags))))
        # A word that can be VBNE can be VBNE/ADJ, though no corpus has ever called it that.
        self.needs = tuple(sorted({n for label in self.targets for n in labels.alike(label)}))
        self.insists = rule.section == "context" and any(
            test.key in ("word", "root") and test.offsets == range(1) and not test.negated
            for test in rule.tests
        )
        # Tags are the quickest to test, so they thin the places out first.
        tests = sorted(rule.tests, key=lambda test: test.key != "tag")
        self._tests = [(test, self._predicate(test)) for test in tests if test.key != "root"]
        self._roots = [(self._root_labels(t), t) for t in tests if t.key == "root"]
        self._affixes = {
            key: [
                (self._folded(affix), mend)
                for test in tests
                if test.key == key and not test.negated
                for affix, mend in self._spellings(test)
            ]
            or [("", "")]
            for key in ("prefix", "suffix")
        }

    def matches(self, text: PaddedSentences, places: Ints) -> Ints:
        for test, predicate in self._tests:
            if not len(places):
                break
            holds = predicate(text, places + test.offsets[0])
            for offset in test.offsets[1:]:
                holds |= predicate(text, places + offset)
            places = places[holds != test.negated]
        return places

    def choose(self, text: PaddedSentences, places: Ints) -> Ints:
        """The rule's tag that each word ranks highest."""
        if len(self.targets) == 1:
            return self.targets.repeat(len(places))
        ranks = text.facts["ranks"][text.rows[places, None], self.targets]
        is_current = text.labels[places, None] == self.targets
        return np.asarray(self.targets[np.where(is_current, np.inf, ranks).argmax(axis=1)])

    def has_root(self, word: str, vocabulary: Vocabulary) -> bool:
        """Whether the word without the rule's affixes passes the rule's tests of the root."""
        roots = [
            head + word[len(prefix) : len(word) - len(suffix)] + tail
            for suffix, tail in self._affixes["suffix"]
            if word.endswith(suffix)
            for prefix, head in self._affixes["prefix"]
            if word.startswith(prefix) and len(prefix) + len(suffix) < len(word)
        ]
        return all(
            test.negated
            != any(
                not labels.isdisjoint(vocabulary.labels_of(root))
                or any(upos in test.values for upos in self._language.classes(root))
                for root in roots
            )
            for labels, test in self._roots
        )

    @property
    def tests_root(self) -> bool:
        return bool(self._roots)

    def _predicate(self, test: Test) -> Callable[[PaddedSentences, Ints], Any]:
        if test.key == "tag":
            wanted = np.isin(np.arange(len(self._labels) + 1), self._named(test.values, NO_WORD))
            return lambda text, places: wanted[text.labels[places]]
        if test.key == "can":
            labels = self._named(test.values)
            return lambda text, places: can_be(text, places, labels)
        if test.key in ("shape", "found"):
            names = SHAPES if test.key == "shape" else FOUND
            listed = np.isin([*names, NO_WORD], test.values)
            return lambda text, places: listed[text.facts[test.key][text.rows[places]]]
        compare = _COMPARISONS[test.key]
        values = np.array([self._folded(value) for value, _ in self._spellings(test)])[:, None]
        return lambda text, places: compare(text.facts["form"][text.rows[places]], values).any(0)

    def _spellings(self, test: Test) -> list[tuple[str, str]]:
        """Each value, and what the root has in its place: ies>y."""
        if test.key == "word" or self.rule.section != "morphemes":
            return [(value, "") for value in test.values]
        parts = (value.partition(">") for value in test.values)
        return [(affix, in_root) for affix, _, in_root in parts]

    def _folded(self, value: str) -> str:
        """Cleaning would take a joiner at the edge of an affix for a stray one."""
        has_joiner = "\u200c" in value or "\u200d" in value
        return folded(value if has_joiner or not value else self._language.clean([value])[0])

    def _root_labels(self, test: Test) -> set[int]:
        """A UPOS that the tag set lacks may still be in the language's dictionary."""
        names = [name for name in test.values if name not in UPOS or self._labels.matching(name)]
        return set(self._named(names))

    def _named(self, names: Sequence[str], edge: str | None = None) -> list[int]:
        labels = []
        for name in names:
            if not (found := [len(self._labels)] if name == edge else self._labels.matching(name)):
                known = " ".join(sorted({pair.short for pair in self._labels.pairs}))
                raise self.rule.error(f"unknown tag {name!r}; use a UPOS or one of {known}")
            labels += found
        return labels


class RuleBook:
    def __init__(self, files: Sequence[Sequence[Rule]], labels: Labels, language: Language) -> None:
        """Written rules win over learnt ones, and a later file's over an earlier file's."""
        self._labels = labels

        def compiled(section: str, order: Sequence[Sequence[Rule]]) -> list[Compiled]:
            rules = (rule for file in order for rule in file if rule.section == section)
            return [Compiled(rule, labels, language) for rule in rules]

        entries = compiled("words", files)
        morphemes = compiled("morphemes", files[::-1]) + compiled("learnt morphemes", files[::-1])
        self.context = compiled("learnt context", files) + compiled("context", files)
        self.lexical = entries + morphemes
        self._first_morpheme = len(entries)
        self._listed = {
            norm: number
            for number, entry in enumerate(entries)
            for norm in language.clean(list(entry.rule.tests[0].values))
        }
        tests = (test for each in self.context for test in each.rule.tests)
        self.reach = max((abs(offset) for test in tests for offset in test.offsets), default=0)

    def look_up(self, norms: list[str], rows: Array, vocabulary: Vocabulary, soft: bool) -> Array:
        """Stages 1 and 2: a record for each word, with a rank above 0 for each of its candidates.

        If `soft`, ranks are probabilities, and the corpus's words have more candidates.
        """
        facts = np.zeros(
            len(norms),
            [
                ("form", f"U{2 * LONGEST_AFFIX}"),
                ("ranks", np.float32, len(self._labels)),
                *((name, np.int32) for name in ("first", "rule")),
                *((name, np.int16) for name in ("shape", "found")),
            ],
        )
        facts["form"], is_known = list(map(folded, norms)), vocabulary.is_known(rows)
        facts["shape"] = list(map(SHAPES.index, map(shape, norms)))
        rules, listed = facts["rule"], self._listed.get
        rules[:] = [listed(n, listed(n.lower(), -1)) for n in norms] if self._listed else -1
        facts["found"] = np.where(is_known | (rules >= 0), LEXICON, NOWHERE)

        everything = PaddedSentences(facts, np.arange(len(norms)), facts["first"])
        unknown = np.flatnonzero(facts["found"] == NOWHERE)
        for number in range(self._first_morpheme, len(self.lexical)):
            if not len(unknown):
                break
            rule = self.lexical[number]
            found = rule.matches(everything, unknown)
            if rule.tests_root and len(found):
                found = found[[rule.has_root(norms[n].lower(), vocabulary) for n in found.tolist()]]
            if len(found):
                rules[found], facts["found"][found] = number, MORPHEMES
                unknown = unknown[rules[unknown] < 0]

        ranks = vocabulary.probabilities(rows)
        if not soft:
            ranks[is_known] *= vocabulary.counts(rows[is_known]) > 0
        for number in np.unique(rules[rules >= 0]):
            words, targets = np.flatnonzero(rules == number), self.lexical[number].targets
            kept = ranks[words[:, None], targets] + 1e-6 if soft else np.arange(len(targets), 0, -1)
            ranks[words] = 0
            ranks[words[:, None], targets] = kept
        facts["ranks"], facts["first"] = ranks, ranks.argmax(axis=1)
        return facts

    def settle(
        self, text: PaddedSentences, places: Ints, vocabulary: Vocabulary
    ) -> Iterator[tuple[Compiled, Ints]]:
        """Stage 3: apply each context rule in turn, and yield those that fire, with the places."""
        rows = text.rows[places]
        candidates = text.facts["ranks"][rows] > 0
        rules = text.facts["rule"][rows]
        is_unlisted = (rules < 0) | (rules >= self._first_morpheme)
        open_to: dict[tuple[int, ...], Ints] = {}
        for rule in self.context:
            if rule.needs not in open_to:
                open_to[rule.needs] = places[candidates[:, rule.needs].any(axis=1)]
            found = open_to[rule.needs]
            if rule.insists:
                found = places[is_unlisted | candidates[:, rule.needs].any(axis=1)]
            found = rule.matches(text, found)
            if rule.tests_root and len(found):
                forms = text.facts["form"][text.rows[found]].tolist()
                found = found[[rule.has_root(form, vocabulary) for form in forms]]
            if len(found):
                text.labels[found] = rule.choose(text, found)
                yield rule, found


def can_be(text: PaddedSentences, places: Ints, labels: Sequence[int]) -> Flags:
    return np.asarray(text.facts["ranks"][text.rows[places, None], labels].any(axis=1))


def folded(norm: str) -> str:
    """In lower case, and cut to a fixed width, but with both ends."""
    word = norm.lower()
    return word[:LONGEST_AFFIX] + word[-LONGEST_AFFIX:] if len(word) > 2 * LONGEST_AFFIX else word


def with_new_labels(tags: Sequence[Tag], rules: Sequence[Rule]) -> list[Tag]:
    """The tags, and any known XPOS that the rules give a UPOS that the corpus never gave it."""
    known = {tag.xpos for tag in tags if tag.upos and tag.xpos}
    labels = {Tag(tag.upos, tag.xpos) for tag in tags}
    parts = (name.rpartition("/") for rule in rules for name in rule.tags)
    named = dict.fromkeys(Tag(upos, xpos) for xpos, _, upos in parts)
    new = (tag for tag in named if tag.upos in UPOS and tag.xpos in known and tag not in labels)
    return [*tags, *new]
