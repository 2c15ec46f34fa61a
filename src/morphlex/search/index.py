"""The index: documents, their terms, and what can be asked of them."""

import json
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, compress, count, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from morphlex import parallel
from morphlex.documents.word_types import Array
from morphlex.errors import ChoiceError, InputError
from morphlex.formats.sources import FilePath, TextFile
from morphlex.search import storage
from morphlex.search.analysis import STOP, Analyser
from morphlex.search.collection import Collection, Matrix, Weights
from morphlex.search.hits import Hit, Source
from morphlex.search.queries import QueryReader
from morphlex.search.ranking import Ranker, Ranking
from morphlex.search.settings import Settings
from morphlex.search.weighting import BM25, WEIGHTINGS
from morphlex.wordnet.reader import has_words_of, shared

Id = str | int
Document = str | Mapping[str, Any]
_CHARACTERS_AT_A_TIME = 1_000_000


class _State(NamedTuple):
    """A search keeps to one of these, whatever is added meanwhile."""

    ids: list[Id]
    records: list[Any]  # the bytes of each document's fields as JSON, a zero, and its text
    collection: Collection

    def stored(self, number: int) -> tuple[str, dict[str, Any]]:
        fields, _, text = bytes(self.records[number]).partition(b"\0")
        return text.decode(errors="surrogatepass"), json.loads(fields or "{}")


class DocumentTermMatrix(NamedTuple):
    matrix: Any  # a SciPy sparse array
    ids: list[Id]
    terms: list[str]


class Index:
    """Documents in one language. With `senses`, a noun matches only in the same broad sense."""

    def __init__(
        self,
        lang: str,
        *,
        weighting: str = BM25,
        senses: bool = False,
        concepts: FilePath | TextFile | None = None,
    ) -> None:
        if weighting not in WEIGHTINGS:
            raise ChoiceError.among("weighting", weighting, WEIGHTINGS)
        file = (
            concepts
            if concepts is None or isinstance(concepts, TextFile)
            else TextFile.read(concepts)
        )
        self.lang, self.weighting, self._analyser = lang, weighting, Analyser(lang, senses, file)
        if (file or senses) and not has_words_of(lang):
            raise InputError(f"WordNet has no words of {lang!r}, so no senses and no concepts")
        shared(file)  # a fault in the file is reported now
        self.settings = Settings.of(self._analyser.language)
        self._read = QueryReader(self._analyser, self.settings)
        empty = Collection([], np.zeros(0, np.int32), np.zeros(1, np.int64), self.settings)
        self._settled = _State([], [], empty)
        # Changes wait until they are needed, so that many of them cost as one.
        self._numbers: dict[Id, int] = {}
        self._added: list[tuple[list[Id], list[bytes], tuple[Any, ...]]] = []
        self._size, self._lock = 0, threading.RLock()
        self._revisions: dict[Path, str] = {}

    def add(self, documents: Mapping[Id, Document] | Iterable[tuple[Id, Document]]) -> None:
        """Add or replace documents by id: each a text, or fields with the text in "text".

        A "title" is searched too. If one document is refused, none is added.
        """
        if isinstance(documents, str):
            raise TypeError('add takes ids and their texts, as in add({"id": "text"})')
        pairs = documents.items() if isinstance(documents, Mapping) else documents
        added = []
        for group in parallel.groups(
            map(_parsed, pairs), lambda it: len(it[1]), _CHARACTERS_AT_A_TIME
        ):
            ids, texts, records = map(list, zip(*group, strict=True))
            terms, places, _, _, bounds = self._analyser(texts)
            added.append((ids, records, (terms, places.astype(np.int32), bounds)))
        with self._lock:
            for ids, _, _ in added:
                self._numbers.update(zip(ids, count(self._size)))
                self._size += len(ids)
            self._added += added

    def remove(self, *ids: Id) -> None:
        with self._lock:
            for each in ids:
                self._number(each)
            for each in ids:
                self._numbers.pop(each, None)

    def search(
        self, query: str, k: int = 10, *, expand: bool = True, weighting: str | None = None
    ) -> list[Hit]:
        """The best `k` hits. Words in quotes must stand together. Without `expand`, only the
        query's own terms count.
        """
        return self.search_all([query], k, expand=expand, weighting=weighting)[0]

    def search_all(
        self,
        queries: Sequence[str],
        k: int = 10,
        *,
        expand: bool = True,
        weighting: str | None = None,
    ) -> list[list[Hit]]:
        """Faster than a search for each."""
        if isinstance(queries, str) or not all(isinstance(each, str) for each in queries):
            raise TypeError("a query must be a str, and search_all takes a list of them")
        state = self._state
        rank, k = self._ranker(state, weighting), _limited(k, state)
        return [
            self._hits(state, rank, rank(query, k, expand), query.phrases)
            for query in self._read(queries, expand and has_words_of(self.lang))
        ]

    def similar(self, id: Id, k: int = 10) -> list[Hit]:
        """The other documents, by the cosine of their TF-IDF vectors with this one's."""
        with self._lock:
            state, number = self._state, self._number(id)
        rank = self._ranker(state, "tfidf")
        return self._hits(state, rank, rank.like(number, _limited(k, state)), [])

    def keywords(
        self, id: Id, k: int = 10, weighting: str = "loglikelihood"
    ) -> list[tuple[str, float]]:
        """The words that most set a document apart, as it first writes them."""
        with self._lock:
            state, number = self._state, self._number(id)
        terms, weights = state.collection.weights(weighting).by_document.row(number)
        text = _searched(*state.stored(number))
        words = self._analyser([text])
        spans = zip(words.places.tolist(), words.start.tolist(), words.end.tolist(), strict=True)
        written = {
            words.terms[place]: text[start:end] for place, start, end in reversed(list(spans))
        }
        best = np.argsort(-weights, kind="stable")[: max(k, 0)]
        return [(written[state.collection.terms[terms[n]]], float(weights[n])) for n in best]

    def matrix(self, weighting: str | None = None) -> DocumentTermMatrix:
        """The weights, before any scaling to length 1."""
        state = self._state
        columns = [n for n, term in enumerate(state.collection.terms) if term[0] != STOP]
        matrix = state.collection.matrix(weighting or self.weighting)[:, columns]
        return DocumentTermMatrix(
            matrix, list(state.ids), [state.collection.terms[n] for n in columns]
        )

    def save(self, path: FilePath) -> None:
        """Into the folder `path`. Whatever happens, the folder holds the old index or the new."""
        with self._lock:
            (ids, records, collection), analyser, folder = (
                self._state,
                self._analyser,
                Path(path).resolve(),
            )
            matrices = chain(*collection.weights(self.weighting))
            arrays: dict[str, Array] = {
                "names": np.frombuffer(json.dumps([ids, collection.terms]).encode(), np.uint8),
                "records": np.frombuffer(b"".join(records), np.uint8),
                "ends": np.cumsum(list(map(len, records)), dtype=np.int64),
                "words": collection.words,
                "bounds": collection.bounds,
                **{f"weights{number}": array for number, array in enumerate(matrices)},
            }
            options = {
                "weighting": self.weighting,
                "senses": analyser.senses,
                "concepts": analyser.concepts,
            }
            facts = {"lang": self.lang, "options": options, "fingerprint": analyser.fingerprint}
            self._revisions[folder] = storage.save(
                folder, facts, arrays, self._revisions.get(folder)
            )

    @classmethod
    def open(cls, path: FilePath) -> "Index":
        """If the package's analysis has changed since, the stored texts are analysed again."""
        facts, arrays, revision = storage.load(Path(path))
        concepts = facts["options"].pop("concepts")
        index = cls(facts["lang"], **facts["options"], concepts=concepts and TextFile(*concepts))
        index._revisions[Path(path).resolve()] = revision
        (ids, terms), ends = json.loads(arrays["names"].tobytes()), arrays["ends"].tolist()
        records = list(map(arrays["records"].data.__getitem__, map(slice, [0, *ends], ends)))
        weights = Weights(
            *(Matrix(*(arrays[f"weights{n + start}"] for n in range(3))) for start in (0, 3))
        )
        if not _is_sound(arrays, weights, len(ids), len(terms)):
            raise storage.damaged(Path(path, storage.FILE))
        collection = Collection(
            terms, arrays["words"], arrays["bounds"], index.settings, {index.weighting: weights}
        )
        state = _State(ids, records, collection)
        if facts["fingerprint"] == index._analyser.fingerprint:
            index._settled, index._numbers, index._size = state, dict(zip(ids, count())), len(ids)
            return index
        index.add(
            (each, {**fields, "text": text})
            for n, each in enumerate(ids)
            for text, fields in [state.stored(n)]
        )
        with suppress(OSError, InputError):  # a reader may have no right to write
            index.save(path)
        return index

    def __len__(self) -> int:
        return len(self._numbers)

    def __contains__(self, id: object) -> bool:
        return id in self._numbers

    def __iter__(self) -> Iterator[Id]:
        return iter(self._state.ids)

    def __getitem__(self, id: Id) -> dict[str, Any]:
        """A document's fields, with its "text"."""
        with self._lock:
            text, fields = self._state.stored(self._number(id))
        return {**fields, "text": text}

    @property
    def _state(self) -> _State:
        with self._lock:
            ids, records, collection = self._settled
            if self._added or len(self._numbers) < len(ids):
                kept = np.zeros(self._size, np.bool_)
                kept[list(self._numbers.values())] = True
                new_ids, new_records, analysed = [*zip(*self._added, strict=True)] or [(), (), ()]
                ids, records = (
                    list(compress(chain(old, *new), kept.tolist()))
                    for old, new in ((ids, new_ids), (records, new_records))
                )
                self._settled = _State(ids, records, collection.changed(kept, analysed))
                self._numbers, self._size, self._added = dict(zip(ids, count())), len(ids), []
            return self._settled

    def _number(self, id: Id) -> int:
        if id not in self._numbers:
            raise InputError(f"the index has no document {id!r}; check the id")
        return self._numbers[id]

    def _ranker(self, state: _State, weighting: str | None) -> Ranker:
        return Ranker(state.collection, weighting or self.weighting, self.settings)

    def _hits(
        self, state: _State, ranker: Ranker, ranking: Ranking, phrases: list[list[str]]
    ) -> list[Hit]:
        source = Source(
            self._analyser,
            lambda rank: state.stored(ranking.documents[rank]),
            partial(ranker.shares, ranking),
            phrases,
        )
        return list(
            map(
                Hit,
                map(state.ids.__getitem__, ranking.documents),
                ranking.scores,
                count(),
                repeat(source),
            )
        )


def _parsed(pair: tuple[Id, Document]) -> tuple[Id, str, bytes]:
    """The id, what is searched, and what is stored."""
    id, document = pair
    fields = dict(document) if isinstance(document, Mapping) else {"text": document}
    if not isinstance(id, str | int) or not isinstance(text := fields.pop("text", None), str):
        raise InputError(
            f"document {id!r} needs an id that is a str or an int, and a text that is a str"
        )
    try:
        stored = json.dumps(fields).encode() if fields else b""
    except (TypeError, ValueError) as error:
        raise InputError(f"the fields of document {id!r} must be JSON: {error}") from None
    return id, _searched(text, fields), stored + b"\0" + text.encode(errors="surrogatepass")


def _searched(text: str, fields: Mapping[str, Any]) -> str:
    return f"{title}\n\n{text}" if isinstance(title := fields.get("title"), str) else text


def _limited(k: int, state: _State) -> int:
    if k < 0:
        raise InputError(f"k must be 0 or more, not {k}")
    return min(k, len(state.ids))


def _is_sound(arrays: Mapping[str, Array], weights: Weights, documents: int, terms: int) -> bool:
    """Compiled code checks no index, so a file that was made up must not reach it."""
    matrices = [(arrays["bounds"], arrays["words"], arrays["words"]), *weights]
    shapes = [(documents, terms), (documents, terms), (terms, documents)]
    return all(
        len(bounds) == rows + 1
        and bounds[0] == 0
        and bounds[-1] == len(columns) == len(values)
        and (np.diff(bounds) >= 0).all()
        and (not len(columns) or 0 <= columns.min() <= columns.max() < width)
        for (bounds, columns, values), (rows, width) in zip(matrices, shapes, strict=True)
    )
