"""Labelled runs of words, which may nest: chunks and entities."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from morphlex.documents.word_types import Array, Flags, Ints

OUTSIDE = "O"
_OPENERS, _CLOSERS = ("B", "S", "U"), ("E", "L", "S", "U")


@dataclass(frozen=True)
class Bracketing:
    """The words `first:last` of each span. A span comes before those that it holds."""

    first: Ints
    last: Ints
    labels: Array

    @classmethod
    def of(cls, spans: Iterable[tuple[int, int, str]]) -> "Bracketing":
        first, last, labels = [*zip(*sorted(spans), strict=True)] or [(), (), ()]
        return cls(np.array(first, np.int64), np.array(last, np.int64), np.array(labels, object))

    @classmethod
    def of_iob(cls, ids: Ints, tags: Sequence[str], opens: Flags) -> "Bracketing":
        """From each word's place in `tags`, in IOB1, IOB2 or BIOES. No span crosses `opens`."""
        names, kinds = np.unique(np.array([tag[2:] for tag in tags], object), return_inverse=True)
        kind = kinds[ids]
        inside = np.array([tag != OUTSIDE for tag in tags], np.bool_)[ids]
        starts = np.array([tag.startswith(_OPENERS) for tag in tags], np.bool_)[ids] | opens
        closes = np.array([tag.startswith(_CLOSERS) for tag in tags], np.bool_)[ids]
        starts[1:] |= (kind[1:] != kind[:-1]) | closes[:-1]
        bounds = np.flatnonzero(np.append(starts, True))
        first, last = (each[inside[bounds[:-1]]] for each in (bounds[:-1], bounds[1:]))
        return cls(first, last, names[kind[first]])

    def among(self, first: int, last: int) -> "Bracketing":
        """The spans among the words `first:last`, counted from the first of those."""
        some = self.only(slice(*self.first.searchsorted([first, last])))
        return Bracketing(some.first - first, some.last - first, some.labels.copy())

    def sliced(self, words: Ints) -> "Bracketing":
        """The spans that start at any of these words, counted among those."""
        some = self.only(np.isin(self.first, words))
        return Bracketing(
            words.searchsorted(some.first), words.searchsorted(some.last), some.labels
        )

    def only(self, wanted: slice | Array) -> "Bracketing":
        return Bracketing(self.first[wanted], self.last[wanted], self.labels[wanted])

    def spans(self) -> list[tuple[int, int, str]]:
        return list(zip(self.first.tolist(), self.last.tolist(), self.labels.tolist(), strict=True))

    @property
    def outermost(self) -> Ints:
        reached = np.maximum.accumulate(np.append(0, self.last))[:-1]
        return np.flatnonzero(self.first >= reached)

    def inside(self, index: int) -> "Bracketing":
        return self.only(slice(index + 1, np.searchsorted(self.first, self.last[index])))

    def iob(self, length: int) -> list[str]:
        """The outermost spans, as a tag for each word."""
        tags = [OUTSIDE] * length
        for first, last, label in self.only(self.outermost).spans():
            tags[first:last] = [f"I-{label}"] * (last - first)
            tags[first] = f"B-{label}"
        return tags

    def bracketed(self, words: Sequence[str]) -> list[str]:
        """Each word with the brackets that open before it and close after it."""
        cells = list(words)
        for first, last, label in reversed(self.spans()):
            cells[first] = f"[{label} {cells[first]}"
            cells[last - 1] += "]"
        return cells
