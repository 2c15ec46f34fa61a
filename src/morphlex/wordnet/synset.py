"""Synsets and their lemmas, with NLTK's method names."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, total_ordering
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

from morphlex import arguments
from morphlex.errors import WordNetError
from morphlex.wordnet.database import Sense, SynsetRecord
from morphlex.wordnet.information import JCN, LCH, LIN, PATH, RES, WUP, Counts
from morphlex.wordnet.relations import Related

if TYPE_CHECKING:
    from morphlex.wordnet.reader import WordNet

ENGLISH = ("eng", "en")
Relation = Callable[["Synset"], Iterable["Synset"]]
_EXAMPLE = re.compile('"([^"]*)"')


@total_ordering
class Synset(Related):
    """A concept, and the words for it. `wordnet.synsets` and `wordnet.synset` give them."""

    def __init__(self, wordnet: "WordNet", number: int) -> None:
        self.wordnet, self.number = wordnet, number

    @cached_property
    def _record(self) -> SynsetRecord:
        return self.wordnet.database.record(self.number)

    def name(self) -> str:
        """Such as dog.n.01."""
        return self._record.name

    def pos(self) -> str:
        """The part of speech: "n", "v", "a", "s" or "r"."""
        return self._record.pos

    def offset(self) -> int:
        """Its place in WordNet 3.0's data file."""
        return self._record.offset

    def lexname(self) -> str:
        """The coarse sense: one of the lexicographers' 45 classes, such as noun.animal."""
        return self._record.lexname

    def definition(self) -> str:
        """The gloss, without its examples."""
        return _EXAMPLE.sub("", self._record.gloss).strip().strip("; ")

    def examples(self) -> list[str]:
        """The sentences that the gloss quotes."""
        return _EXAMPLE.findall(self._record.gloss)

    def frame_ids(self) -> list[int]:
        """The numbers of the sentence frames that fit all of a verb's lemmas."""
        return [frame for frame, sense in self._record.frames if not sense]

    def lemmas(self, lang: str = "eng") -> list["Lemma"]:
        """Its words, each in this sense.

        Args:
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
        """
        if lang in ENGLISH:
            return [Lemma(self, sense, n) for n, sense in enumerate(self._record.senses, 1)]
        translations = self.wordnet.translations(lang)
        names = translations.names.get(self.number, ())
        return [Lemma(self, Sense(name, ""), -1, translations.lang) for name in names]

    def lemma_names(self, lang: str = "eng") -> list[str]:
        """Its words, with underscores for spaces.

        Args:
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
        """
        return [lemma.name() for lemma in self.lemmas(lang)]

    def related(self, limit: int | None = 20) -> list["Synset"]:
        """Topical links, the closest first: synsets that this one defines or is defined with.

        Args:
            limit: How many to give at most.
        """
        limit = None if limit is None else arguments.whole_number("limit", limit)
        return list(map(self.wordnet.at, self.wordnet.topical_links(self.number)[:limit]))

    def closure(self, rel: Relation, depth: int = -1) -> Iterator["Synset"]:
        """All that `rel` leads to in up to `depth` steps, the nearest first.

        Args:
            rel: Gives the synsets that a synset leads to, as `Synset.hypernyms` does.
            depth: How many steps to follow, or -1 for all.
        """
        _check_relation(rel, depth)
        seen, level = {self}, [self]
        while level and depth:
            level = [
                it for it in dict.fromkeys(it for s in level for it in rel(s)) if it not in seen
            ]
            seen.update(level)
            yield from level
            depth -= 1

    def tree(self, rel: Relation, depth: int = -1, cut_mark: Any = None) -> list[Any]:
        """This synset, then the tree of each that `rel` leads to. No branch goes round a cycle.

        Args:
            rel: Gives the synsets that a synset leads to, as `Synset.hypernyms` does.
            depth: How many steps to follow, or -1 for all.
            cut_mark: Stands where `depth` cuts a branch off.
        """

        def grow(synset: Synset, depth: int, path: frozenset[Synset]) -> list[Any]:
            if not depth:
                return [synset, cut_mark] if cut_mark else [synset]
            return [
                synset,
                *(grow(it, depth - 1, path | {it}) for it in rel(synset) if it not in path),
            ]

        _check_relation(rel, depth)
        return grow(self, depth, frozenset([self]))

    def hypernym_paths(self) -> list[list["Synset"]]:
        """Each path from the top down to this synset."""
        return [[*path, self] for it in self._parents() for path in it.hypernym_paths()] or [[self]]

    def hypernym_distances(self) -> set[tuple["Synset", int]]:
        """This synset and each above it, with the steps to it."""
        return {
            (it, steps) for path in self.hypernym_paths() for steps, it in enumerate(path[::-1])
        }

    def root_hypernyms(self) -> list["Synset"]:
        """The tops of its hierarchies."""
        return sorted({path[0] for path in self.hypernym_paths()})

    def min_depth(self) -> int:
        """The steps on the shortest path from the top."""
        return min(map(len, self.hypernym_paths())) - 1

    def max_depth(self) -> int:
        """The steps on the longest path from the top."""
        return max(map(len, self.hypernym_paths())) - 1

    def common_hypernyms(self, other: "Synset") -> list["Synset"]:
        """The synsets that both are, or are below.

        Args:
            other: The synset to compare with.
        """
        mine, theirs = ({each, *each.closure(Synset._parents)} for each in (self, _checked(other)))
        return sorted(mine & theirs)

    def lowest_common_hypernyms(
        self, other: "Synset", *, use_min_depth: bool = False
    ) -> list["Synset"]:
        """The deepest of the common hypernyms.

        Args:
            other: The synset to compare with.
            use_min_depth: Whether a synset's depth is that of its shortest path, or its longest.
        """
        depth = Synset.min_depth if use_min_depth else Synset.max_depth
        common = self.common_hypernyms(other)
        lowest = max(map(depth, common), default=0)
        return [each for each in common if depth(each) == lowest]

    def shortest_path_distance(self, other: "Synset", simulate_root: bool = False) -> int | None:
        """The steps between the two, or None if nothing joins them.

        Args:
            other: The synset to compare with.
            simulate_root: Whether one root joins the hierarchies that have several.
        """
        similarity = _similarity(PATH, self, other, simulate_root)
        return None if similarity is None else round(1 / similarity) - 1

    def path_similarity(
        self, other: "Synset", verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """1 / (1 + the steps between the two).

        Args:
            other: The synset to compare with.
            verbose: Not used; NLTK takes it.
            simulate_root: Whether one root joins the hierarchies that have several.
        """
        return _similarity(PATH, self, other, simulate_root)

    def wup_similarity(
        self, other: "Synset", verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """Wu and Palmer: the depth of the lowest shared hypernym, over the two's mean depth.

        Args:
            other: The synset to compare with.
            verbose: Not used; NLTK takes it.
            simulate_root: Whether one root joins the hierarchies that have several.
        """
        return _similarity(WUP, self, other, simulate_root)

    def lch_similarity(
        self, other: "Synset", verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """Leacock and Chodorow: -log((1 + steps) / twice the depth of the hierarchy).

        Args:
            other: The synset to compare with.
            verbose: Not used; NLTK takes it.
            simulate_root: Whether one root joins the hierarchies that have several.
        """
        return _similarity(LCH, self, other, simulate_root)

    def res_similarity(self, other: "Synset", ic: Counts | None = None) -> float | None:
        """Resnik: the most information content that a shared hypernym has.

        Args:
            other: The synset to compare with.
            ic: Information content, from `ic` or `read_ic`; by default the shipped one.
        """
        return _similarity(RES, self, other, True, ic)

    def lin_similarity(self, other: "Synset", ic: Counts | None = None) -> float | None:
        """Lin: Resnik's measure, over the two's mean information content.

        Args:
            other: The synset to compare with.
            ic: Information content, from `ic` or `read_ic`; by default the shipped one.
        """
        return _similarity(LIN, self, other, True, ic)

    def jcn_similarity(self, other: "Synset", ic: Counts | None = None) -> float | None:
        """Jiang and Conrath: 1 / the information content that the two don't share.

        Args:
            other: The synset to compare with.
            ic: Information content, from `ic` or `read_ic`; by default the shipped one.
        """
        return _similarity(JCN, self, other, True, ic)

    def _parents(self) -> list["Synset"]:
        return self.hypernyms() + self.instance_hypernyms()

    def _related(self, symbol: str) -> list[Self]:
        pointers = self._record.pointers
        targets = {it.target for it in pointers if it.symbol == symbol and not it.source_sense}
        return sorted(map(self.wordnet.at, targets))  # type: ignore[arg-type]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Synset)
            and self.number == other.number
            and (self.wordnet is other.wordnet or self.name() == other.name())
        )

    def __hash__(self) -> int:
        return self.number

    def __lt__(self, other: "Synset") -> bool:
        return self.name() < other.name() if isinstance(other, Synset) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return self.wordnet.at, (self.number,)

    def __repr__(self) -> str:
        return f"Synset('{self.name()}')"


@total_ordering
class Lemma(Related):
    """One word in one sense."""

    def __init__(self, synset: Synset, sense: Sense, number: int, lang: str = "eng") -> None:
        self._synset, self._sense, self._number, self._lang = synset, sense, number, lang

    def name(self) -> str:
        """The word, with underscores for spaces."""
        return self._sense.name

    def synset(self) -> Synset:
        """The sense."""
        return self._synset

    def lang(self) -> str:
        """The code of the word's language."""
        return self._lang

    def key(self) -> str | None:
        """The sense key, which only English lemmas have."""
        return f"{self.name().lower()}%{self._sense.key}" if self._sense.key else None

    def count(self) -> int:
        """How often WordNet's makers met the word in this sense."""
        return self._sense.uses

    def syntactic_marker(self) -> str | None:
        """Where an adjective may stand, such as (p) for a predicate."""
        return self._sense.marker

    def frame_ids(self) -> list[int]:
        """The numbers of the sentence frames that fit a verb."""
        return [frame for frame, sense in self._synset._record.frames if sense in (0, self._number)]

    def antonyms(self) -> list["Lemma"]:
        """The lemmas that mean the opposite."""
        return self._related("!")

    def derivationally_related_forms(self) -> list["Lemma"]:
        """The lemmas that it is derived from, or that are derived from it."""
        return self._related("+")

    def pertainyms(self) -> list["Lemma"]:
        """The lemmas that an adjective or an adverb pertains to."""
        return self._related("\\")

    def _related(self, symbol: str) -> list[Self]:
        return [
            self._synset.wordnet.at(pointer.target).lemmas()[pointer.target_sense - 1]  # type: ignore[misc]
            for pointer in self._synset._record.pointers
            if pointer.symbol == symbol and pointer.source_sense == self._number
        ]

    # As in NLTK, lemmas compare by their word alone.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lemma) and self.name() == other.name()

    def __hash__(self) -> int:
        return hash(self.name())

    def __lt__(self, other: "Lemma") -> bool:
        return self.name() < other.name() if isinstance(other, Lemma) else NotImplemented

    def __repr__(self) -> str:
        return f"Lemma('{self._synset.name()}.{self.name()}')"


def _similarity(
    measure: int, one: Synset, other: Synset, root: bool, ic: Counts | None = None
) -> float | None:
    wordnet = _checked(one).wordnet
    if _checked(other).wordnet is not wordnet:
        wordnet = wordnet.holding([other])
    return wordnet.similarity.pair(measure, one.number, other.number, bool(root), ic)


def _checked(synset: object) -> Synset:
    if not isinstance(synset, Synset):
        raise WordNetError(f"{synset!r} is not a synset; for words, use word_similarity")
    return synset


def _check_relation(rel: object, depth: object) -> None:
    if not callable(rel):
        raise arguments.wrong("rel", "a function such as Synset.hypernyms", rel)
    if not isinstance(depth, Real):
        raise arguments.wrong("depth", "a number of steps, or -1 for all", depth)
