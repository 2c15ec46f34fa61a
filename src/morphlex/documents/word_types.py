"""The table of word types: each distinct string once, and whatever has been worked out for it."""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from itertools import count, islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Array = NDArray[Any]
T = TypeVar("T")

_FEW = 16  # so few types are sooner worked out twice than sorted
PADDING = 0  # the type that stands between two contexts


class Numbering:
    """Gives distinct strings the numbers 0, 1, 2 and so on, with no Python call per string."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)

    def __call__(self, strings: Collection[str]) -> Ints:
        return np.fromiter(map(self._numbers.__getitem__, strings), np.int64, len(strings))

    def since(self, number: int) -> list[str]:
        return list(islice(reversed(self._numbers), len(self._numbers) - number))[::-1]


class WordTypes:
    """It only grows, so an id stays good for as long as a batch holds the table."""

    def __init__(self, clean: Callable[[list[str]], list[str]] = list) -> None:
        self.forms: list[str] = []
        self.norms = ["\0"]
        self.lock = threading.RLock()
        self._clean = clean
        self._numbering = Numbering()
        self._tables: dict[Hashable, tuple[Array, Flags]] = {}
        self._caches: dict[Hashable, Any] = {}
        self.ids(["\n"])  # the padding, which no word can be

    def ids(self, forms: Collection[str]) -> Ints:
        with self.lock:
            ids = self._numbering(forms)
            self.forms += self._numbering.since(len(self.forms))
            if new := self.forms[len(self.norms) :]:
                self.norms += self._clean(new)
        return ids

    def table(self, compute: Callable[["WordTypes", Ints], Array], ids: Ints) -> Array:
        """An array whose rows at `ids` hold what `compute` gives for them, once for each."""
        with self.lock:
            if compute not in self._tables:
                self._tables[compute] = compute(self, np.array([PADDING])), np.ones(1, np.bool_)
            rows, done = self._tables[compute]
            if len(done) < len(self.forms):
                rows, done = self._tables[compute] = (
                    grown(rows, len(self.forms)),
                    grown(done, len(self.forms)),
                )
            missing = ids[~done.take(ids)]
            if len(missing):
                missing = distinct(missing) if len(missing) > _FEW else missing
                rows[missing] = compute(self, missing)
                done[missing] = True
        return rows

    def lookup(self, compute: Callable[["WordTypes", Ints], Array], ids: Ints) -> Array:
        return self.table(compute, ids).take(ids, axis=0)

    def cache(self, create: Callable[["WordTypes"], T]) -> T:
        """What `create` made for this table: a cache that lives and dies with it."""
        with self.lock:
            if create not in self._caches:
                self._caches[create] = create(self)
            cache: T = self._caches[create]
        return cache

    def forms_of(self, ids: Ints) -> list[str]:
        return list(map(self.forms.__getitem__, ids.tolist()))

    def norms_of(self, ids: Ints) -> list[str]:
        return list(map(self.norms.__getitem__, ids.tolist()))

    def lengths_of(self, ids: Ints) -> Ints:
        return self.lookup(WordTypes._measure, ids)

    def _measure(self, ids: Ints) -> Ints:
        return np.fromiter(map(len, self.forms_of(ids)), np.int64, len(ids))

    def __reduce__(self) -> tuple[Any, ...]:
        return WordTypes.restore, (self.forms, self.norms)

    @classmethod
    def restore(cls, forms: list[str], norms: list[str]) -> "WordTypes":
        """A table of just these types, the padding first."""
        types = cls()
        types.ids(forms)
        types.norms = norms
        return types


def grown(array: Array, length: int) -> Array:
    """`array` with room for `length` rows. Growing by half again keeps the copying linear."""
    if length <= len(array):
        return array
    larger = np.zeros((length + length // 2, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def distinct(ids: Ints) -> Ints:
    """As `np.unique`, which is several times slower on these small arrays."""
    ids = np.sort(ids)
    is_first = np.ones(len(ids), np.bool_)
    is_first[1:] = ids[1:] != ids[:-1]
    return ids[is_first]


def once_each(convert: Callable[[Any], T], values: Sequence[Any]) -> list[T]:
    """`map`, with one call for each distinct object."""
    ids = list(map(id, values))
    converted = {key: convert(value) for key, value in dict(zip(ids, values, strict=True)).items()}
    return list(map(converted.__getitem__, ids))
