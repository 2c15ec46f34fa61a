"""Run a chunk grammar. Each tag becomes one character, and each rule one substitution."""

import logging
import re
import threading
from collections.abc import Sequence

import numpy as np

from morphlex.documents.bracketing import Bracketing
from morphlex.documents.tags import UPOS, Tag
from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.errors import ChoiceError, InputError
from morphlex.formats.sources import TextFile
from morphlex.layers.chunks import syntax
from morphlex.layers.chunks.expressions import TagPattern, may_match
from morphlex.layers.chunks.rewriting import Rewriter
from morphlex.layers.effort import bounded
from morphlex.taggers.labels import TagSet

log = logging.getLogger(__name__)
MOST_PASSES = 400  # stages times loops
_FIRST_CODE, _MOST_NAMES = 0x10000, 100_000
_OPEN, _CLOSE, _BREAK = b"{}\n"
_ONLY_UNIVERSAL = set(UPOS) - {"SYM"}  # which is a Penn tag too
# What the patterns are tried on: a name, or a word's tag whose UPOS and XPOS both count.
Name = str | Tag


class Cascade:
    """A grammar's stages, each of which reads the chunks of those before it."""

    def __init__(self, file: TextFile, loop: int = 1, column: str | None = None) -> None:
        self._file = file
        self._stages, self._loop = syntax.parse(self._file), loop
        if self._loop * len(self._stages) > MOST_PASSES:
            raise InputError(f"stages times loop must be from 0 to {MOST_PASSES}; lower the loop")
        if column not in (None, "upos", "xpos"):
            raise ChoiceError.among("column", column, ["upos", "xpos"])
        self._labels = [stage.label for stage in self._stages]
        self._rules = [rule for stage in self._stages for rule in stage.rules]
        self._lines = {it: rule.line for rule in reversed(self._rules) for it in rule.tag_patterns}
        self._named = {
            it: set(re.findall(r"\w+", it.source)).difference(self._labels) for it in self._lines
        }
        named = set[str]().union(*self._named.values())
        self._given_column = column
        self.column = column or ("upos" if _are_universal(named) else "xpos")
        self._is_mixed = not column and self.column == "xpos" and bool(named & _ONLY_UNIVERSAL)
        # Tags that no pattern tells apart share a character.
        self._codes: dict[Name, int] = {}
        self._classes: dict[frozenset[TagPattern], int] = {}
        self._rewriters: list[list[Rewriter]] = []
        self._checked: Sequence[Tag] = ()
        self._lock = threading.Lock()

    def names_of(self, tags: Sequence[Tag]) -> Sequence[Name]:
        """What `run` is to read of each tag."""
        names: Sequence[Name] = tags
        if self.column == "upos":
            names = [tag.upos or tag.xpos for tag in tags]
        elif not self._is_mixed:
            names = [tag.short for tag in tags]
        if isinstance(tags, TagSet) and tags is not self._checked:
            self._check(tags, names)
            self._checked = tags
        return names

    def run(self, ids: Ints, names: Sequence[Name], opens: Flags) -> Bracketing:
        """Each word's tag is `names[ids[word]]`, and sentences start at `opens`."""
        codes, stages = self._prepared([*self._labels, *names])
        breaks = np.flatnonzero(opens)[1:]
        items = np.insert(codes[len(stages) :][ids], breaks, _BREAK)
        # Where each item starts among the words, and then where the last one ends.
        starts = np.insert(np.arange(len(ids) + 1), breaks, breaks)
        found: list[tuple[Array, ...]] = []
        for number in list(range(len(stages))) * self._loop:
            text = items.tobytes().decode("utf-32-le")
            for rewrite in stages[number]:
                text = rewrite(text)
            marked = np.frombuffer(text.encode("utf-32-le"), np.uint32)
            braces = np.flatnonzero((marked == _OPEN) | (marked == _CLOSE))
            first, last = (braces - np.arange(len(braces))).reshape(-1, 2).T
            found.append((starts[first], starts[last], np.full(len(first), number)))
            # Each chunk becomes one item, for the later stages.
            items[first] = codes[number]
            depth = np.zeros(len(starts), np.int8)
            depth[first + 1] += 1
            depth[last] -= 1
            kept = depth.cumsum() == 0
            items, starts = items[kept[:-1]], starts[kept]
        if not found:
            return Bracketing.of([])
        first, last, numbers = map(np.concatenate, zip(*reversed(found), strict=True))
        labels = np.array(self._labels, object)[numbers]
        return Bracketing(first, last, labels).only(np.argsort(first, kind="stable"))

    def _check(self, tags: TagSet, names: Sequence[Name]) -> None:
        """A model's tags are all known, so a grammar for another tag set can be told."""
        of_words = {it for name in set(names) for it in self._fitting(name)}
        known = of_words.union(*map(self._fitting, self._labels))
        unknown = [it for it in self._lines if it not in known]
        chunking = [rule for rule in self._rules if rule.kind is syntax.Kind.CHUNK]
        if not unknown:
            return
        first = min(unknown, key=self._lines.__getitem__)
        columns = [self._given_column] if self._given_column else ["upos", "xpos"]
        choices = [it for name in columns for it in sorted({getattr(tag, name) for tag in tags})]
        problem = (
            f"<{first.source}> matches no tag of this model; "
            f"choose from {' '.join(filter(None, dict.fromkeys(choices)))}"
        )
        if not any(
            may_match(rule.whole, of_words.__contains__) and of_words & {*rule.tag_patterns}
            for rule in chunking
        ):
            raise self._fault(first, problem)
        # The other rules work, as they do in NLTK.
        if not all(may_match(rule.whole, known.__contains__) for rule in self._rules):
            log.warning("%s", self._fault(first, problem))

    def _prepared(self, names: list[Name]) -> tuple[Array, list[list[Rewriter]]]:
        with self._lock:
            if len(self._codes) > _MOST_NAMES:
                self._codes = {}
            known = len(self._classes)
            for name in set(names).difference(self._codes):
                unused = _FIRST_CODE + len(self._classes)
                self._codes[name] = self._classes.setdefault(self._fitting(name), unused)
            if len(self._classes) > known or not self._rewriters:
                self._rewriters = self._compiled()
            return np.array(list(map(self._codes.__getitem__, names)), np.uint32), self._rewriters

    def _compiled(self) -> list[list[Rewriter]]:
        classes = {chr(code): fitting for fitting, code in self._classes.items()}
        characters = {
            pattern.source: "".join(it for it in classes if pattern in classes[it])
            for pattern in self._lines
        }
        return [
            [Rewriter(rule, characters, "".join(classes)) for rule in stage.rules]
            for stage in self._stages
        ]

    def _fitting(self, name: Name) -> frozenset[TagPattern]:
        return frozenset(it for it in self._lines if self._fits(it, name))

    def _fits(self, pattern: TagPattern, name: Name) -> bool:
        if isinstance(name, Tag):
            named = self._named[pattern]
            reads_upos = _are_universal(named) or name.upos in named & _ONLY_UNIVERSAL
            if reads_upos and self._fits(pattern, name.upos or name.xpos):
                return True
            return not _are_universal(named) and self._fits(pattern, name.short)
        try:
            return bool(
                bounded(lambda limit: pattern.pattern.fullmatch(f"<{name}>", timeout=limit))
            )
        except TimeoutError:
            problem = f"<{pattern.source}> takes too long; avoid a repeat of a repeat"
            raise self._fault(pattern, problem) from None

    def _fault(self, pattern: TagPattern, problem: str) -> InputError:
        return InputError.at(self._file.name, self._lines[pattern], problem)


def _are_universal(names: set[str]) -> bool:
    return names <= set(UPOS) and bool(names & _ONLY_UNIVERSAL)
