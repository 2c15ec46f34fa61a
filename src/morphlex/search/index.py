"""The index: documents, their terms, and what can be asked of them."""

import json
import operator
import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, compress, count, repeat
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import numpy as np

from morphlex import parallel
from morphlex.documents.word_types import Array
from morphlex.errors import ChoiceError, InputError
from morphlex.formats.sources import FilePath, TextFile
from morphlex.search.analysis import STOP, Analyser
from morphlex.search.collection import Collection, Matrix, Weights
from morphlex.search.hits import Hit, Source
from morphlex.search.queries import QueryReader
from morphlex.search.ranking import Ranker, Ranking
from morphlex.search.records import Id, Record, Records, checked_id, records_of, texts_of
from morphlex.search.settings import Settings
from morphlex.search.storage import FORMAT, Storage
from morphlex.search.weighting import BM25, WEIGHTINGS
from morphlex.wordnet.reader import has_words_of, shared

_CHARACTERS_AT_A_TIME = 1_000_000


class _State(NamedTuple):
    """A search keeps to one of these, whatever is added meanwhile."""

    ids: list[Id]
    records: Records
    collection: Collection


class _Addition(NamedTuple):
    first: int  # the number of its first document
    ids: list[Id]
    records: Records
    analysed: list[tuple[Any, ...]]


class DocumentTermMatrix(NamedTuple):
    """A SciPy sparse array, the id of each of its rows, and the term of each of its columns."""

    matrix: Any
    ids: list[Id]
    terms: list[str]


class Index:
    """Documents that can be searched. It is safe to share between threads.

    `len(index)`, `id in index` and a loop over the ids work as for a dict.

    Args:
        lang: The documents' language: "en", "fa" or "ne".
        weighting: How much a term counts in a document, unless a search names another way.
        senses: Whether a noun matches only in the same broad sense.
        concepts: A file of your own concepts, to add to WordNet.
    """

    def __init__(
        self,
        lang: str,
        *,
        weighting: str = BM25,
        senses: bool = False,
        concepts: FilePath | TextFile | None = None,
    ) -> None:
        if not isinstance(lang, str):
            raise TypeError('Index takes a language, as in Index("en"); give the documents to add')
        if weighting not in WEIGHTINGS:
            raise ChoiceError.among("weighting", weighting, WEIGHTINGS)
        if not (concepts is None or isinstance(concepts, TextFile)):
            concepts = TextFile.read(concepts)
        self.lang, self.weighting = lang, weighting
        self._analyser = Analyser(lang, bool(senses), concepts)
        if (concepts or senses) and not has_words_of(lang):
            raise InputError(f"WordNet has no words of {lang!r}, so no senses and no concepts")
        shared(concepts)  # a fault in the file is reported now
        self.settings = Settings.of(self._analyser.language)
        self._read = QueryReader(self._analyser, self.settings)
        empty = Collection([], np.zeros(0, np.int32), np.zeros(1, np.int64), self.settings)
        self._lock, self._storage = threading.RLock(), Storage("index")
        self._settle(_State([], Records.joined([], np.zeros(0, np.bool_)), empty))

    def add(self, documents: Mapping[Any, Any] | Iterable[Any]) -> None:
        """Add documents, or replace those with the same ids. If one is refused, none is added.

        A document is a text, or fields with the text in "text". A "title" is searched too.

        Args:
            documents: A dict from ids to documents, or pairs of the two; records with an "id";
                or a table or a column of pandas, Arrow or Polars, whose empty cells are empty
                texts. Without ids, documents get their pandas labels, or else the numbers after
                the highest id so far, from 0.
        """
        self._add(records_of(documents, self))

    def remove(self, *ids: Id) -> None:
        """Remove documents. If one is unknown, none is removed.

        Args:
            *ids: Their ids, each as an argument of its own.
        """
        with self._lock:
            for each in ids:
                self._number(each)
            for each in ids:
                self._numbers.pop(checked_id(each), None)

    def search(
        self, query: str, k: int = 10, *, expand: bool = True, weighting: str | None = None
    ) -> list[Hit]:
        """The best hits, the very best first.

        Args:
            query: Words. Those in double quotes must stand together.
            k: The most hits to return.
            expand: Whether to go beyond the query's own terms, with WordNet and feedback.
            weighting: Another than the index's own.
        """
        if not isinstance(query, str):
            raise TypeError(f"a query must be a str, not {query!r:.80}; search_all takes several")
        return self.search_all([query], k, expand=expand, weighting=weighting)[0]

    def search_all(
        self,
        queries: Iterable[str],
        k: int = 10,
        *,
        expand: bool = True,
        weighting: str | None = None,
    ) -> list[list[Hit]]:
        """The hits of each query, in order.

        Args:
            queries: Any iterable or column of queries. An empty cell finds nothing.
            k: As for `search`.
            expand: As for `search`.
            weighting: As for `search`.
        """
        texts, state = texts_of(queries), self._state
        rank, k = self._ranker(state, weighting), _limited(k, state)
        return [
            self._hits(state, rank, rank(query, k, expand), query.phrases)
            for query in self._read(texts, expand and has_words_of(self.lang))
        ]

    def similar(self, id: Id, k: int = 10) -> list[Hit]:
        """The other documents, by the cosine of their TF-IDF vectors with this one's.

        Args:
            id: The document to compare with.
            k: The most hits to return.
        """
        with self._lock:
            state, number = self._state, self._number(id)
        rank = self._ranker(state, "tfidf")
        return self._hits(state, rank, rank.like(number, _limited(k, state)), [])

    def keywords(
        self, id: Id, k: int = 10, weighting: str = "loglikelihood"
    ) -> list[tuple[str, float]]:
        """The words that most set a document apart, as it first writes them, and their weights.

        Args:
            id: The document.
            k: The most words to return.
            weighting: How the words are weighed.
        """
        with self._lock:
            state, number = self._state, self._number(id)
        terms, weights = state.collection.weights(weighting).by_document.row(number)
        text = _searched(state.records.record(number))
        words = self._analyser([text])
        spans = zip(words.places.tolist(), words.start.tolist(), words.end.tolist(), strict=True)
        written = {
            words.terms[place]: text[start:end] for place, start, end in reversed(list(spans))
        }
        best = np.argsort(-weights, kind="stable")[: _count("k", k)]
        return [(written[state.collection.terms[terms[n]]], float(weights[n])) for n in best]

    def matrix(self, weighting: str | None = None) -> DocumentTermMatrix:
        """The weight of each term in each document, before any scaling to length 1.

        Args:
            weighting: Another than the index's own.
        """
        state = self._state
        columns = [n for n, term in enumerate(state.collection.terms) if term[0] != STOP]
        matrix = state.collection.matrix(weighting or self.weighting)[:, columns]
        return DocumentTermMatrix(
            matrix, list(state.ids), [state.collection.terms[n] for n in columns]
        )

    def save(self, path: FilePath, *, overwrite: bool | None = None) -> None:
        """Save the index. Whatever happens, the folder holds the old index or the new.

        Args:
            path: A folder, which is made if need be.
            overwrite: Whether to replace an index in the folder that this one was not opened
                from. By default, only if it was there before this one was made: what another
                writer has saved in the meantime is never lost.
        """
        with self._lock:
            ids, records, collection = self._state
            matrices = chain(*collection.weights(self.weighting))
            arrays: dict[str, Array] = {
                "names": np.frombuffer(json.dumps([ids, collection.terms]).encode(), np.uint8),
                "records": records.data,
                "ends": records.ends,
                "words": collection.words,
                "bounds": collection.bounds,
                **{f"weights{number}": array for number, array in enumerate(matrices)},
            }
            analyser = self._analyser
            options = {
                "weighting": self.weighting,
                "senses": analyser.senses,
                "concepts": analyser.concepts,
            }
            facts = {"lang": self.lang, "options": options, "fingerprint": analyser.fingerprint}
            self._storage.save(Path(path), facts, arrays, overwrite)

    @classmethod
    def open(cls, path: FilePath) -> "Index":
        """A saved index. If the package's analysis has changed, its texts are analysed again.

        Args:
            path: The folder that it was saved in.
        """
        storage = Storage("index")
        facts, arrays, version = storage.load(Path(path))
        concepts = facts["options"].pop("concepts")
        index = cls(facts["lang"], **facts["options"], concepts=concepts and TextFile(*concepts))
        index._storage = storage
        ids, terms = json.loads(arrays["names"].tobytes())
        records = Records(arrays["records"], arrays["ends"])
        if version < FORMAT or facts["fingerprint"] != index._analyser.fingerprint:
            index._add(zip(ids, map(records.record, count()), strict=False))
            del records, arrays  # so that their file can be deleted
            with suppress(OSError, InputError):  # a reader may have no right to write
                index.save(path)
            return index
        weights = Weights(
            *(Matrix(*(arrays[f"weights{n + start}"] for n in range(3))) for start in (0, 3))
        )
        if not _is_sound(arrays, weights, len(ids), len(terms)):
            raise storage.damaged(Path(path))
        collection = Collection(
            terms, arrays["words"], arrays["bounds"], index.settings, {index.weighting: weights}
        )
        index._settle(_State(ids, records, collection))
        return index

    def __len__(self) -> int:
        return len(self._numbers)

    def __contains__(self, id: object) -> bool:
        return id in self._numbers

    def __iter__(self) -> Iterator[Id]:
        with self._lock:
            return iter(sorted(self._numbers, key=self._numbers.__getitem__))

    def __getitem__(self, id: Id) -> dict[str, Any]:
        """A document's fields, with its "text".

        Args:
            id: The document.
        """
        with self._lock:
            number = self._number(id)
            place = bisect_right(self._added, number, key=operator.attrgetter("first"))
            if place:
                addition = self._added[place - 1]
                text, fields = addition.records.record(number - addition.first)
            else:
                text, fields = self._settled.records.record(number)
        return {**fields, "text": text}

    def __repr__(self) -> str:
        return f"<Index {self.lang!r} of {len(self)} documents>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("an Index can't be pickled or copied; save it, and call Index.open")

    def _add(self, records: Iterable[tuple[Id, Record]]) -> None:
        ids: list[Id] = []
        data, ends, analysed = bytearray(), [], []
        for group in parallel.groups(records, lambda it: len(it[1].text), _CHARACTERS_AT_A_TIME):
            for id, record in group:
                data += record.encoded(id)
                ids.append(id)
                ends.append(len(data))
            terms, places, _, _, bounds = self._analyser([_searched(it) for _, it in group])
            analysed.append((terms, places.astype(np.int32), bounds))
        if not ids:
            return
        stored = Records(np.frombuffer(data, np.uint8), np.array(ends, np.int64))
        with self._lock:
            self._numbers.update(zip(ids, count(self._size)))
            self._added.append(_Addition(self._size, ids, stored, analysed))
            self._size += len(ids)

    def _settle(self, state: _State) -> None:
        self._settled = state
        # Changes wait until they are needed, so that many of them cost as one.
        self._numbers: dict[Id, int] = dict(zip(state.ids, count()))
        self._added: list[_Addition] = []
        self._size = len(state.ids)

    @property
    def _state(self) -> _State:
        with self._lock:
            old, added = self._settled, self._added
            if added or len(self._numbers) < len(old.ids):
                kept = np.zeros(self._size, np.bool_)
                kept[list(self._numbers.values())] = True
                ids = list(compress(chain(old.ids, *(it.ids for it in added)), kept.tolist()))
                records = Records.joined([old.records, *(it.records for it in added)], kept)
                analysed = chain.from_iterable(it.analysed for it in added)
                self._settle(_State(ids, records, old.collection.changed(kept, analysed)))
            return self._settled

    def _number(self, id: Id) -> int:
        if (number := self._numbers.get(checked_id(id))) is None:
            raise InputError(f"the index has no document {id!r}; check the id")
        return number

    def _ranker(self, state: _State, weighting: str | None) -> Ranker:
        return Ranker(state.collection, weighting or self.weighting, self.settings)

    def _hits(
        self, state: _State, ranker: Ranker, ranking: Ranking, phrases: list[list[str]]
    ) -> list[Hit]:
        source = Source(
            self._analyser,
            lambda rank: state.records.record(ranking.documents[rank]),
            partial(ranker.shares, ranking),
            phrases,
        )
        ids = map(state.ids.__getitem__, ranking.documents)
        return list(map(Hit, ids, ranking.scores, count(), repeat(source)))


def _searched(record: Record) -> str:
    return f"{record.title}\n\n{record.text}" if record.title else record.text


def _count(name: str, value: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r:.80}") from None
    if number < 0:
        raise InputError(f"{name} must be 0 or more, not {number}")
    return number


def _limited(k: int, state: _State) -> int:
    return min(_count("k", k), len(state.ids))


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
