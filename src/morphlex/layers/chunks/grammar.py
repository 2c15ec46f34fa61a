"""Run a chunk grammar. Each tag becomes one character, and each rule one substitution."""

import re
import threading
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import regex

from morphlex.documents.batch import SENTENCE
from morphlex.documents.bracketing import Bracketing
from morphlex.documents.records import SentenceRecord, WordRecord
from morphlex.documents.tags import UPOS, Tag
from morphlex.documents.views import Home, Spans, TextView, home_of
from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.errors import ChoiceError, InputError
from morphlex.formats.sources import FilePath, TextFile
from morphlex.layers.chunks import syntax
from morphlex.layers.chunks.syntax import CHINK, CHUNK, SPLIT, Rule, TagPattern
from morphlex.layers.given import as_given
from morphlex.layers.tags import Tags

MOST_PASSES = 400  # stages times loops
_FIRST_CODE, _MOST_NAMES = 0x10000, 100_000
_OPEN, _CLOSE, _BREAK = b"{}\n"
_INSIDE, _NOT_INSIDE = r"(?=[^{}\n]*+\})", r"(?![^{}\n]*+\})"
# An ordinary rule takes under a microsecond a word.
_SECONDS, _SECONDS_A_WORD = 2.0, 2e-5


class ChunkGrammar:
    """A grammar as for NLTK's RegexpParser, whose stages run `loop` times.

    On a Doc it reads XPOS, or UPOS if the grammar names only those; `column` overrules that.
    """

    def __init__(
        self, grammar: str | TextFile, *, loop: int = 1, column: str | None = None
    ) -> None:
        self._file = TextFile("grammar", grammar) if isinstance(grammar, str) else grammar
        self._stages, self._loop = syntax.parse(self._file), loop
        if not 0 <= loop * len(self._stages) <= MOST_PASSES:
            raise InputError(f"stages times loop must be from 0 to {MOST_PASSES}; lower the loop")
        if column not in (None, "upos", "xpos"):
            raise ChoiceError.among("column", column, ["upos", "xpos"])
        self._patterns = {
            part.source: (part, rule)
            for stage in self._stages
            for rule in stage.rules
            for side in rule.sides
            for part in side
            if isinstance(part, TagPattern)
        }
        named = {name for source in self._patterns for name in re.findall(r"\w+", source)}
        named -= {stage.label for stage in self._stages}
        self.column = column or ("upos" if named - {"SYM"} and named <= set(UPOS) else "xpos")
        # Tags that no pattern tells apart share a character.
        self._codes: dict[str, int] = {}
        self._classes: dict[frozenset[str], int] = {}
        self._compiled: list[list[tuple[regex.Pattern[str], str, Rule]]] = []
        self._lock = threading.Lock()

    @classmethod
    def read(cls, path: FilePath, **options: Any) -> "ChunkGrammar":
        return cls(TextFile.read(path), **options)

    def parse(self, words: TextView | Iterable[tuple[str, str]]) -> Spans:
        """The outermost chunks of a Doc, or of one sentence of (word, tag)."""
        doc = words if isinstance(words, TextView) else _view_of(words)
        batch, extent, _ = home_of(doc)
        (ids, tags), own = Tags.of(batch), slice(extent.first, extent.last)
        ids, opens = ids[own], batch.words.opens[own] >= SENTENCE
        return Spans(doc, self.run(ids, self.names_of(tags), opens))

    def names_of(self, tags: Sequence[Tag]) -> list[str]:
        if self.column == "upos":
            return [tag.upos or tag.xpos for tag in tags]
        return [tag.xpos or tag.upos for tag in tags]

    def run(self, ids: Ints, names: Sequence[str], opens: Flags) -> Bracketing:
        """Each word's tag is `names[ids[word]]`, and sentences start at `opens`."""
        codes, stages = self._prepared([*(stage.label for stage in self._stages), *names])
        breaks = np.flatnonzero(opens)[1:]
        items = np.insert(codes[len(stages) :][ids], breaks, _BREAK)
        # Where each item starts among the words, and then where the last one ends.
        starts = np.insert(np.arange(len(ids) + 1), breaks, breaks)
        found: list[tuple[Array, ...]] = []
        for number in list(range(len(stages))) * self._loop:
            text = items.tobytes().decode("utf-32-le")
            for pattern, template, rule in stages[number]:
                try:
                    limit = _SECONDS + _SECONDS_A_WORD * len(text)
                    text = pattern.sub(template, text, timeout=limit).replace("{}", "")
                except TimeoutError:
                    raise self._too_slow(rule) from None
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
        labels = np.array([stage.label for stage in self._stages], object)[numbers]
        return Bracketing(first, last, labels).only(np.argsort(first, kind="stable"))

    def _prepared(self, names: list[str]) -> tuple[Array, list[Any]]:
        with self._lock:
            if len(self._codes) > _MOST_NAMES:
                self._codes = {}
            known = len(self._classes)
            for name in set(names).difference(self._codes):
                fitting = frozenset(it for it in self._patterns if self._matches(it, name))
                self._codes[name] = self._classes.setdefault(
                    fitting, _FIRST_CODE + len(self._classes)
                )
            if len(self._classes) > known or not self._compiled:
                self._compiled = [
                    [self._compile(rule, is_first=not n) for n, rule in enumerate(stage.rules)]
                    for stage in self._stages
                ]
            return np.array(list(map(self._codes.__getitem__, names)), np.uint32), self._compiled

    def _matches(self, source: str, name: str) -> bool:
        part, rule = self._patterns[source]
        try:
            return bool(part.pattern.fullmatch(f"<{name}>", timeout=_SECONDS))
        except TimeoutError:
            raise self._too_slow(rule) from None

    def _compile(self, rule: Rule, is_first: bool) -> tuple["regex.Pattern[str]", str, Rule]:
        left, middle, right = (f"(?:{''.join(map(self._spelt, side))})" for side in rule.sides)
        if rule.kind == CHUNK and any(rule.sides[::2]):
            pattern, template = f"({left})({middle})({right}){_NOT_INSIDE}", r"\1{\2}\3"
        elif rule.kind == CHUNK:
            pattern, template = middle + _NOT_INSIDE * (not is_first), r"{\g<0>}"
        elif rule.kind == CHINK:
            pattern, template = middle + _INSIDE, r"}\g<0>{"
        elif rule.kind == SPLIT:
            pattern, template = f"{left}(?={right}){_INSIDE}", r"\g<0>}{"
        else:
            pattern, template = rf"({left})\}}\{{(?={right})", r"\1"
        return regex.compile(pattern, regex.MULTILINE), template, rule

    def _spelt(self, part: str | TagPattern) -> str:
        if isinstance(part, str):
            return part
        codes = [code for fitting, code in self._classes.items() if part.source in fitting]
        return f"[{''.join(map(chr, codes or [_FIRST_CODE - 1]))}]"

    def _too_slow(self, rule: Rule) -> InputError:
        problem = "the rule takes too long; avoid a repeat of a repeat, such as (<NN>*)*"
        return InputError(f"{self._file.name}, line {rule.line}, column 1: {problem}")

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._file, self._loop, self.column)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ChunkGrammar) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.__reduce__())


def _view_of(pairs: Iterable[tuple[str, str]]) -> TextView:
    words = list(map(WordRecord.of_pair, pairs))
    batch = as_given([SentenceRecord.of_words(words)] if words else [])
    return TextView(batch.text, Home(batch, batch.extent))


def _restored(file: TextFile, loop: int, column: str) -> ChunkGrammar:
    return ChunkGrammar(file, loop=loop, column=column)
