"""Bring an index up to date with the files that its documents came from."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from morphlex.errors import InputError
from morphlex.search.index import Index
from morphlex.search.records import Id, Record, id_field
from morphlex.search.storage import Storage

# A stored field: the document's file. Beside the index's folder, it is relative to that folder, so
# that the two can be moved or copied together.
SOURCE = "morphlex:source"


class Arrival(NamedTuple):
    """A document as it was read."""

    path: Path | None  # of its file
    name: str
    record: Record

    @property
    def id(self) -> str:
        """Its field of that name, or else its file and line."""
        fields = self.record.fields
        own = fields.get(id_field(fields) or "id")
        return self.name if own in (None, "") else str(own)


class Update:
    """A document is dropped only if its file was read whole without it, or is certainly gone."""

    def __init__(self, index: Index, folder: Path) -> None:
        self._index, self._folder = index, folder.resolve()
        self._location = cache(lambda source: Path(os.path.abspath(self._folder / source)))
        self._source, self._real = cache(partial(_source_of, self._folder)), cache(_real)
        # Where each document's file was, until the document is seen again.
        self._unseen: dict[Id, Path] = {
            id: self._location(source) for id in index if (source := index[id].get(SOURCE))
        }
        self._seen: set[Id] = set()
        self._moves: dict[Path, Path] = {}  # where each folder that has moved is now
        self._found_again: Counter[tuple[Path, Path]] = Counter()  # documents, by such a move
        self.changed = 0

    def add(self, arrivals: Iterable[Arrival]) -> None:
        self._index.add(self._changes(arrivals))

    def drop_missing(
        self, roots: Iterable[Path], read: Mapping[Path, Callable[[], Iterable[Arrival]]]
    ) -> int:
        """Of the documents from below `roots`. Returns how many.

        `read` gives all that is in each file that was read, since a record may have been left out.
        """
        folders = {it for root in roots for it in (Path(os.path.abspath(root)), _real(root))}
        for (before, after), count in self._found_again.items():
            # One file in common, such as a licence, doesn't make another folder the same.
            if 2 * count >= sum(path.is_relative_to(before) for path in self._lost.values()):
                self._moves.setdefault(before, after)
        readers = {_real(path): reader for path, reader in read.items()}

        @cache
        def ids_in(old: Path) -> set[str] | None:
            """None if nothing is known of the file."""
            path = self._moved(old)
            if reader := readers.get(_real(path)):
                return {it.id for it in reader()}
            is_below = not folders.isdisjoint([*path.parents, *_real(path).parents])
            return set() if is_below and _is_gone(path) else None

        known = ((id, ids_in(path)) for id, path in self._unseen.items() if id in self._index)
        dropped = [id for id, ids in known if ids is not None and str(id) not in ids]
        self._index.remove(*dropped)
        # Once the others' paths are new, nothing would show that these had moved as well.
        self._index.add(
            {
                id: {**self._index[id], SOURCE: self._source(self._moved(path))}
                for id, path in self._unseen.items()
                if id in self._index and self._moved(path) != path
            }
        )
        return len(dropped)

    def _changes(self, arrivals: Iterable[Arrival]) -> Iterator[tuple[Id, Mapping[str, Any]]]:
        for arrival in arrivals:
            id, (path, name, (text, fields)) = id_in(self._index, arrival.id), arrival
            if path and (lost := self._lost.get((path.name, hash(text)))):
                self._found_again[_where_they_part(lost, Path(os.path.abspath(path)))] += 1
            old = self._unseen.pop(id, None)
            if id in self._seen or (old and not self._gives_way(old, path)):
                raise InputError(f"{name}: another document has the id {id!r}; give each its own")
            self._seen.add(id)
            if path:
                fields = {**fields, SOURCE: self._source(path)}
            stored = Record.decoded(Record("", fields).encoded(id))  # as it would be read back
            document = {**stored.fields, "text": text}
            if id not in self._index or self._index[id] != document:
                self.changed += 1
                yield id, document

    @cached_property
    def _lost(self) -> dict[tuple[str, int], Path]:
        """The files that are gone, by their name and the hash of each of their texts."""
        is_gone = cache(_is_gone)
        return {
            (path.name, hash(self._index[id]["text"])): path
            for id, path in self._unseen.items()
            if is_gone(path)
        }

    def _gives_way(self, old: Path, path: Path | None) -> bool:
        """Whether the document from `old` may be replaced by the one with its id in `path`."""
        if path is None:
            return _is_gone(old)
        if self._real(old) == self._real(path):
            return True
        if not path.is_absolute() and old.parts[-len(path.parts) :] == path.parts:
            before = old.parents[len(path.parts) - 1]
            if _is_gone(old) or self._was_copied_from(before):
                self._moves[before] = Path.cwd()
                return True
        return _is_gone(old)

    def _was_copied_from(self, before: Path) -> bool:
        here = Path.cwd()
        if not self._folder.is_relative_to(here):
            return False
        return Storage("index").head(before / self._folder.relative_to(here)).exists()

    def _moved(self, path: Path) -> Path:
        for before, after in self._moves.items():
            # A project that has moved down into one of its own folders leaves the rest in place.
            if path.is_relative_to(before) and (_is_gone(path) or self._was_copied_from(before)):
                return after / path.relative_to(before)
        return path


def id_in(index: Index, name: str) -> Id:
    """The command line has only strings, while an index made in Python may have numbers."""
    is_number = name.removeprefix("-").isdecimal()
    return int(name) if is_number and name not in index and int(name) in index else name


def _where_they_part(old: Path, new: Path) -> tuple[Path, Path]:
    """Both paths without the end that they share."""
    while old.name and old.name == new.name:
        old, new = old.parent, new.parent
    return old, new


def _source_of(folder: Path, path: Path) -> str:
    """Links are not followed, so that a file stays in the folder where it was found."""
    location = Path(os.path.abspath(path))
    if location.is_relative_to(folder.parent):
        return Path(os.path.relpath(location, folder)).as_posix()
    return str(location)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_gone(path: Path) -> bool:
    """A file in a folder that can't be read may still be there."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
