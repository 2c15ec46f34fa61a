"""Work that is done once for each word type with each of its tags."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count, repeat
from operator import is_
from typing import Any, Generic, NamedTuple, TypeVar

from morphlex.documents.batch import Batch
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import WordTypes
from morphlex.layers.tags import Tags

T = TypeVar("T")


class Readings(NamedTuple):
    """Distinct pairs of a word type and a tag, and a place in the batch that has each."""

    norms: list[str]
    tags: list[Tag]
    places: list[int]

    def pick(self, column: Sequence[T]) -> list[T]:
        return list(map(column.__getitem__, self.places))


class ByReading(Generic[T]):
    """A layer whose value for a word depends on its reading alone."""

    def __init__(self, compute: Callable[[Batch, Readings], Iterable[T]]) -> None:
        self._compute = compute

    def __call__(self, batch: Batch) -> list[T]:
        ids, tags = Tags.of(batch)
        keys = (batch.words.type * len(tags) + ids).tolist()
        known, norms, size = batch.types.cache(self._new_cache), batch.types.norms, len(tags)
        values: list[Any] = list(map(known.get, keys))
        if missing := list(compress(count(), map(is_, values, repeat(None)))):
            new = {keys[place]: place for place in missing}
            readings = Readings(
                [norms[key // size] for key in new],
                [tags[key % size] for key in new],
                [*new.values()],
            )
            known.update(zip(new, self._compute(batch, readings), strict=True))
            for place in missing:
                values[place] = known[keys[place]]
        return values

    def _new_cache(self, types: WordTypes) -> dict[int, T]:
        return {}
