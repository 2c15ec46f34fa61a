"""A user's own names and patterns, which win over the entities that are found."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate, pairwise

import numpy as np
import regex

from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.composition import composed
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.errors import InputError
from morphlex.formats.sources import TextFile
from morphlex.languages.language import Language
from morphlex.layers import effort

_HEADERS = {"name": 0, "pattern": 0, "text": 0, "label": 1, "type": 1}


class OwnNames:
    """Names match whole words in any spacing; one in lower case matches in any case."""

    def __init__(self, file: TextFile, language: Language) -> None:
        self._file, self._language = file, language
        self._names: dict[str, list[tuple[str, str]]] = {}
        self._patterns: list[tuple[regex.Pattern[str], str, int]] = []
        for line, (name, label) in file.columns(_HEADERS):
            if not regex.fullmatch(r"[\w-]+", label):
                raise InputError.at(file.name, line, "give a label of one word, such as ORG")
            label = "" if label == "O" else label
            if len(name) > 2 and name[0] == name[-1] == "/":
                self._patterns.append((self._compiled(name[1:-1], line), label, line))
            else:
                norms = language.clean(name.split())
                key = "".join(map(language.fold, norms))
                self._names.setdefault(key, []).append((_capitals(norms), label))
        self._starts = {key[:end] for key in self._names for end in range(1, len(key) + 1)}

    def __call__(self, batch: Batch) -> list[tuple[int, int, str]]:
        """The longer first."""
        found = [*self._by_name(batch), *self._by_pattern(batch)]
        return sorted(found, key=lambda span: span[0] - span[1])

    def _by_name(self, batch: Batch) -> Iterator[tuple[int, int, str]]:
        norms, opens, fold = batch.column("norm"), batch.opens_sentence, self._language.fold
        for first in np.flatnonzero(batch.types.lookup(self._may_start, batch.words.type)).tolist():
            keys = accumulate(fold(norms[place]) for place in range(first, len(norms)))
            for last, key in enumerate(keys, first + 1):
                if key not in self._starts or (last > first + 1 and opens[last - 1]):
                    break
                for capitals, label in self._names.get(key, ()):
                    if capitals in ("", _capitals(norms[first:last])):
                        yield first, last, label

    def _may_start(self, types: WordTypes, ids: Ints) -> Array:
        return np.array([self._language.fold(it) in self._starts for it in types.norms_of(ids)])

    def _by_pattern(self, batch: Batch) -> Iterator[tuple[int, int, str]]:
        """A match counts if it starts and ends where words do."""
        if not self._patterns:
            return
        starts, ends = batch.column("start"), batch.column("end")
        firsts, lasts = ({it: n for n, it in enumerate(column)} for column in (starts, ends))
        for first, last in pairwise(batch.bounds(SENTENCE)):
            origin, text = starts[first], batch.text[starts[first] : ends[last - 1]]
            for pattern, label, line in self._patterns:
                try:
                    spans = effort.bounded(partial(_spans, pattern, text))
                except TimeoutError:
                    problem = "the pattern takes too long; avoid a repeat of a repeat"
                    raise InputError.at(self._file.name, line, problem) from None
                for start, end in spans:
                    if start < end and origin + start in firsts and origin + end in lasts:
                        yield firsts[origin + start], lasts[origin + end] + 1, label

    def _compiled(self, pattern: str, line: int) -> "regex.Pattern[str]":
        try:
            return effort.compiled(composed(pattern))
        except (regex.error, RecursionError) as error:
            raise InputError.at(self._file.name, line, f"mend the pattern: {error}") from None


def _spans(pattern: "regex.Pattern[str]", text: str, timeout: float) -> list[tuple[int, int]]:
    return [match.span() for match in pattern.finditer(text, timeout=timeout)]


def _capitals(norms: list[str]) -> str:
    return "".join(filter(str.isupper, "".join(norms)))
