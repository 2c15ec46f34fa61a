"""Texts share a batch for speed, but one that is kept must not keep the others' words alive."""

import sys
import weakref
from collections import deque
from collections.abc import Iterable, Iterator
from typing import TypeVar

from morphlex.documents.batch import SEPARATOR, Batch, Extent, Layout
from morphlex.documents.views import Home, TextView, home_of, move

V = TypeVar("V", bound=TextView)
_LEAST_IN_USE = 1 / 4  # of a batch; below that, the texts that are left move to a smaller one


def views_of(batches: Iterable[tuple[Batch, list[int]]], view: type[V]) -> Iterator[V]:
    """A view of each text, from batches and the lengths of their texts."""
    # A loop still holds its last text when it asks for the next batch, so each waits a turn.
    waiting: deque[_Keeper] = deque()
    try:
        for batch, lengths in batches:
            keeper = _Keeper(batch)
            waiting.append(keeper)
            for extent in Layout.of(lengths, batch.words.start).extents():
                text = batch.text[extent.start : extent.end]
                yield keeper.watch(view(text, Home(batch, extent, keeper)), extent)
            if len(waiting) > 1:
                waiting.popleft().start()
    finally:
        for keeper in waiting:
            keeper.start()


class _Keeper:
    """Counts the characters of a batch that are still in use, and moves them when they are few."""

    def __init__(self, batch: Batch) -> None:
        self._sizes: dict[weakref.ref[TextView], int] = {}
        self._in_use, self._least = 0, _LEAST_IN_USE * len(batch.text)
        self._has_started = False

    def watch(self, view: V, extent: Extent) -> V:
        size = extent.end - extent.start + len(SEPARATOR)
        self._sizes[weakref.ref(view, self._release)] = size
        self._in_use += size
        return view

    def start(self) -> None:
        self._has_started = True
        self._move_if_few()

    def _release(self, reference: "weakref.ref[TextView]") -> None:
        self._in_use -= self._sizes.pop(reference, 0)
        if self._has_started:
            self._move_if_few()

    def _move_if_few(self) -> None:
        if self._in_use >= self._least or sys.is_finalizing():
            return
        references, self._sizes = self._sizes, {}
        views = [view for reference in list(references) if (view := reference()) is not None]
        if not views:
            return
        homes = list(map(home_of, views))
        batch = homes[0].batch.excerpt([home.extent for home in homes])
        keeper = _Keeper(batch)
        layout = Layout.of((len(view.text) for view in views), batch.words.start)
        for view, extent in zip(views, layout.extents(), strict=True):
            move(keeper.watch(view, extent), Home(batch, extent, keeper))
        keeper._has_started = True
