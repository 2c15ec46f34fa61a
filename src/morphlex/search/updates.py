"""Bring an index up to date with the files that its documents came from."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from morphlex.errors import InputError
from morphlex.search.records import Id, Record, id_field
from morphlex.search.storage import Storage

if TYPE_CHECKING:  # the index loads Numba, which the other commands must not wait for
    from morphlex.search.index import Index

# A stored field: the document's file. Beside the index's folder, it is relative to that folder, so
# that the two can be moved or copied together.
SOURCE = "morphlex:source"


class Update:
    """A document is dropped only if its file was read whole without it, or is certainly gone."""

    def __init__(self, index: "Index", folder: Path) -> None:
        self._index, self._folder = index, folder.resolve()
        self._location = cache(lambda source: Path(os.path.abspath(self._folder / source)))
        self._source, self._real = cache(self._source_of), cache(_real)
        # Where each document's file was, until the document is seen again.
        self._unseen: dict[Id, Path] = {
            id: self._location(source) for id in index if (source := index[id].get(SOURCE))
        }
        self._seen: set[Id] = set()
        self._moves: set[Path] = set()  # folders that the working folder used to be
        self.changed = 0

    def add(self, documents: Iterable[tuple[Path, str, Record]]) -> None:
        """Each has its file, and a name that is its id unless it has a field for that."""
        self._index.add(self._changes(documents))

    def drop_missing(self, roots: Iterable[Path], read_whole: Iterable[Path]) -> int:
        """Of the documents from below `roots`. Returns how many."""
        folders = {it for root in roots for it in (Path(os.path.abspath(root)), _real(root))}
        whole = set(map(_real, read_whole))

        @cache
        def has_lost_it(old: Path) -> bool:
            path = self._moved(old)
            if _real(path) in whole:
                return True
            return _is_gone(path) and not folders.isdisjoint([*path.parents, *_real(path).parents])

        dropped = [id for id, it in self._unseen.items() if id in self._index and has_lost_it(it)]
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

    def _changes(
        self, documents: Iterable[tuple[Path, str, Record]]
    ) -> Iterator[tuple[Id, Mapping[str, Any]]]:
        for path, name, (text, fields) in documents:
            own = fields.get(id_field(fields) or "id")
            id = name if own in (None, "") else str(own)
            old = self._unseen.pop(id, None)
            if id in self._seen or (old and not self._gives_way(old, path)):
                raise InputError(f"{path}: another document has the id {id!r}; give each its own")
            self._seen.add(id)
            stored = Record.decoded(
                Record(text, {**fields, SOURCE: self._source(path)}).encoded(id)
            )
            document = {**stored.fields, "text": text}
            if id not in self._index or self._index[id] != document:
                self.changed += 1
                yield id, document

    def _gives_way(self, old: Path, path: Path) -> bool:
        """Whether the document from `old` may be replaced by the one with its id in `path`."""
        if self._real(old) == self._real(path):
            return True
        if not path.is_absolute() and old.parts[-len(path.parts) :] == path.parts:
            before = old.parents[len(path.parts) - 1]
            if _is_gone(old) or self._was_copied_from(before):
                self._moves.add(before)
                return True
        return _is_gone(old)

    def _was_copied_from(self, before: Path) -> bool:
        here = Path.cwd()
        if not self._folder.is_relative_to(here):
            return False
        return Storage("index").head(before / self._folder.relative_to(here)).exists()

    def _moved(self, path: Path) -> Path:
        for before in self._moves:
            # A project that has moved down into one of its own folders leaves the rest in place.
            if path.is_relative_to(before) and (_is_gone(path) or self._was_copied_from(before)):
                return Path.cwd() / path.relative_to(before)
        return path

    def _source_of(self, path: Path) -> str:
        """Links are not followed, so that a file stays in the folder where it was found."""
        location = Path(os.path.abspath(path))
        if location.is_relative_to(self._folder.parent):
            return Path(os.path.relpath(location, self._folder)).as_posix()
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
