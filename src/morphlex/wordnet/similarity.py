"""One WordNet's similarities, by the numbers of its synsets."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from morphlex import arguments
from morphlex.documents.word_types import Array
from morphlex.wordnet import information, measures
from morphlex.wordnet.database import CLASSES, Database
from morphlex.wordnet.information import LCH, Counts

_CELLS_AT_A_TIME = 1 << 22
_NO_CONTENT = np.zeros(0)


class Similarity:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._nodes, self._ancestors = database.taxonomy
        self._last: tuple[Counts | None, Array] = None, _NO_CONTENT

    def pair(
        self, measure: int, one: int, other: int, root: bool, ic: Counts | None = None
    ) -> float | None:
        content = self._content(ic) if measure > LCH else _NO_CONTENT
        value = measures.of_pair(self._nodes, self._ancestors, content, measure, root, one, other)
        return None if math.isnan(value) else value

    def matrix(
        self,
        measure: int,
        rows: Sequence[Sequence[int]],
        columns: Sequence[Sequence[int]],
        root: bool,
        ic: Counts | None,
    ) -> Array:
        """The greatest similarity between any synset of each row and any of each column."""
        content = self._content(ic) if measure > LCH else _NO_CONTENT
        result = np.full((len(rows), len(columns)), np.nan)
        filled = [place for place, group in enumerate(columns) if group]
        across, starts = _flat([columns[place] for place in filled])
        places = [place for place, group in enumerate(rows) if group] if filled else []
        step = max(_CELLS_AT_A_TIME // (len(across) + 1) // 4, 1)
        for some in (places[first : first + step] for first in range(0, len(places), step)):
            down, firsts = _flat([rows[place] for place in some])
            tables = self._nodes, self._ancestors, content
            block = measures.of_all_pairs(*tables, measure, root, down, across)
            if block.size > len(firsts) * len(starts):
                block = np.fmax.reduceat(np.fmax.reduceat(block, firsts), starts, axis=1)
            result[np.ix_(some, filled)] = block
        return result

    def _content(self, ic: Counts | None) -> Array:
        if ic is None:
            return self._shipped
        counts, content = self._last
        if counts is not ic:  # a program keeps to one table for many calls
            if not isinstance(ic, Mapping) or not any(
                isinstance(ic.get(it), Mapping) for it in CLASSES
            ):
                raise arguments.wrong("ic", "what wordnet.ic or wordnet.read_ic gives", ic)
            content = self._from_counts(ic)
            self._last = ic, content
        return content

    @cached_property
    def _shipped(self) -> Array:
        uses = np.zeros(len(self._nodes))
        known = self._database.model.arrays("uses.safetensors.gz")["uses"]
        uses[: len(known)] = known
        return self._from_counts(information.propagated(self._nodes, self._ancestors, uses, 1))

    def _from_counts(self, counts: Counts) -> Array:
        """A user's concept is taken to be half as common as the synset that it is below."""
        content = information.content_of(self._nodes, counts)
        for number in range(self._database.model.manifest["size"], len(content)):
            content[number] = content[self._database.record(number).parents[0]] + math.log(2)
        return content


def _flat(groups: Sequence[Sequence[int]]) -> tuple[Array, Array]:
    sizes = np.array(list(map(len, groups)), np.int64)
    return np.array([n for group in groups for n in group], np.int64), np.cumsum(sizes) - sizes
