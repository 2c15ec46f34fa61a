"""The index: documents, their terms, and what can be asked of them."""

import json
import threading
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, compress, count
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import numpy as np

from morphlex import arguments, parallel
from morphlex.arguments import whole_number
from morphlex.documents.word_types import Array, Numbering
from morphlex.errors import ArgumentError, ChoiceError, InputError
from morphlex.formats.sources import FilePath, TextFile
from morphlex.languages import DEFAULT
from morphlex.search.analysis import Analyser
from morphlex.search.collection import Analysed, Collection
from morphlex.search.filters import Where
from morphlex.search.hits import Hits
from morphlex.search.likeness import Likeness
from morphlex.search.markup import MARKUP, page_of
from morphlex.search.queries import QueryReader
from morphlex.search.ranking import Ranking
from morphlex.search.records import Id, Record, Records, checked_id, records_of
from morphlex.search.settings import Settings
from morphlex.search.snapshot import Snapshot
from morphlex.search.snippets import Searched
from morphlex.search.storage import FORMAT, Storage
from morphlex.search.thesaurus import Thesaurus
from morphlex.search.weighting import BM25, WEIGHTINGS
from morphlex.wordnet.reader import has_words_of

_CHARACTERS_AT_A_TIME = 250_000
_MANY_WORDS = 3_000_000


class _Part(NamedTuple):
    """Documents that were added together."""

    first: int  # the number of its first document
    ids: list[Id]
    records: Records
    analysed: Analysed


class DocumentTermMatrix(NamedTuple):
    """A SciPy sparse array, the id of each of its rows, and the term of each of its columns."""

    matrix: Any
    ids: list[Id]
    terms: list[str]


class Index:
    """Documents that can be searched. It is safe to share between threads.

    `len(index)`, `id in index` and a loop over the ids work as for a dict.

    Args:
        lang: The main language: "en", "fa" or "ne". Words in another's script are read as that one.
        weighting: How much a term counts in a document, unless a search names another way.
        senses: Whether a noun matches only in the same broad sense.
        concepts: A file of your own concepts, to add to WordNet.
    """

    def __init__(
        self,
        lang: str = DEFAULT,
        *,
        weighting: str = BM25,
        senses: bool = False,
        concepts: FilePath | TextFile | None = None,
    ) -> None:
        if not isinstance(lang, str):
            raise ArgumentError(
                'Index takes a language, as in Index("en"); give the documents to add'
            )
        if not (concepts is None or isinstance(concepts, TextFile)):
            concepts = TextFile.read(concepts)
        self.lang, self.weighting = lang, _checked(weighting)
        self._analyser = Analyser(lang, bool(senses), concepts)
        if (concepts or senses) and not has_words_of(lang):
            raise InputError(f"WordNet has no words of {lang!r}, so no senses and no concepts")
        self.settings = Settings.of(self._analyser.language)
        self._read = QueryReader(self._analyser)
        self._thesaurus = Thesaurus(self._analyser, self.settings)
        self._lock, self._storage = threading.RLock(), Storage("index")
        # Changes wait until they are needed, so that many of them cost as one.
        self._parts: list[_Part] = []
        self._numbers: dict[Id, int] = {}  # of the parts' documents that are in the index
        self._settled: Snapshot | None = None

    def add(
        self, documents: Mapping[Any, Any] | Iterable[Any], *, markup: str | None = None
    ) -> None:
        """Add documents, or replace those with the same ids. If one is refused, none is added.

        A document is a text, or fields with the text in "text". A "title" is searched too.

        Args:
            documents: A dict from ids to documents, or pairs of the two; records with an "id";
                or a table or a column of pandas, Arrow or Polars, whose empty cells are empty
                texts. Without ids, documents get their pandas labels, or else the numbers after
                the highest id so far, from 0. So do rows labelled 0, 1, 2… if any is taken.
            markup: "markdown", "rst" or "html", if the texts have markup to be left out.
        """
        records = records_of(documents, self)
        if markup is not None:
            page_of("", markup)  # an unknown name is reported now
            records = (
                (id, Record(text, {**fields, MARKUP: markup})) for id, (text, fields) in records
            )
        self._add(records)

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
                self._settled = None

    def search(
        self,
        query: str,
        k: int = 10,
        *,
        offset: int = 0,
        where: Where | None = None,
        expand: bool = True,
        weighting: str | None = None,
    ) -> Hits:
        """A list of the best hits, which also has their `total` and perhaps a `suggestion`.

        Args:
            query: Words, with "a phrase", +required, -excluded and prefix*. An empty one finds
                all that `where` allows.
            k: The most hits to return.
            offset: How many better ones to leave out, for a later page.
            where: Fields, each with a value, a list of values to choose from, or comparisons,
                as in `{"year": {">=": 2020, "<": 2025}}`.
            expand: Whether to go beyond the query's own words, with WordNet and feedback.
            weighting: Another than the index's own.
        """
        text = arguments.text(query, "a query")
        return self._search([text], k, offset, where, expand, weighting)[0]

    def search_all(
        self,
        queries: Iterable[str],
        k: int = 10,
        *,
        offset: int = 0,
        where: Where | None = None,
        expand: bool = True,
        weighting: str | None = None,
    ) -> list[Hits]:
        """The hits of each query, in order.

        Args:
            queries: Any iterable or column of queries. An empty cell is an empty query.
            k: As for `search`.
            offset: As for `search`.
            where: As for `search`.
            expand: As for `search`.
            weighting: As for `search`.
        """
        return self._search(list(arguments.texts(queries)), k, offset, where, expand, weighting)

    def similar(self, id: Id, k: int = 10, *, offset: int = 0, where: Where | None = None) -> Hits:
        """The other documents, by the cosine of their TF-IDF vectors with this one's.

        Args:
            id: The document to compare with.
            k: The most hits to return.
            offset: As for `search`.
            where: As for `search`.
        """
        with self._lock:
            snapshot, number = self._snapshot, self._number(id)
        likeness = Likeness(snapshot.collection, number, snapshot.allowed(where))
        return Hits(snapshot, likeness, whole_number("offset", offset), whole_number("k", k))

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
            snapshot, number = self._snapshot, self._number(id)
        return snapshot.keywords(number, whole_number("k", k), _checked(weighting))

    def matrix(self, weighting: str | None = None) -> DocumentTermMatrix:
        """The weight of each term in each document, before any scaling to length 1.

        Args:
            weighting: Another than the index's own.
        """
        snapshot = self._snapshot
        collection, vocabulary = snapshot.collection, snapshot.collection.vocabulary
        matrix = collection.matrix(_checked(weighting or self.weighting), raw=True)
        columns = np.unique(matrix.indices)
        terms = [vocabulary.terms[it] for it in columns.tolist()]
        return DocumentTermMatrix(
            matrix[:, columns].sorted_indices().astype(float), list(snapshot.ids), terms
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
            snapshot = self._snapshot
            records, vocabulary = snapshot.records, snapshot.collection.vocabulary
            arrays = {
                "ids": _as_array(snapshot.ids),
                "entries": _as_array(vocabulary.entries),
                "terms": _as_array(vocabulary.terms),
                "records": records.data,
                "ends": records.ends,
                **snapshot.collection.arrays,
            }
            analyser = self._analyser
            options = {
                "weighting": self.weighting,
                "senses": analyser.senses,
                "concepts": analyser.concepts,
            }
            facts = {"lang": self.lang, "options": options, "fingerprint": analyser.fingerprint}
            self._storage.save(arguments.path("path", path), facts, arrays, overwrite)

    @classmethod
    def open(cls, path: FilePath) -> "Index":
        """A saved index. If the package's analysis has changed, its texts are analysed again.

        Args:
            path: The folder that it was saved in.
        """
        storage = Storage("index")
        facts, arrays, version = storage.load(arguments.path("path", path))
        concepts = facts["options"].pop("concepts")
        index = cls(facts["lang"], **facts["options"], concepts=concepts and TextFile(*concepts))
        index._storage = storage
        records = Records(arrays.pop("records"), arrays.pop("ends"))
        ids = _as_list(arrays.pop("ids")) if "ids" in arrays else _as_list(arrays["names"])[0]
        if version < FORMAT or facts["fingerprint"] != index._analyser.fingerprint:
            index._add(zip(ids, map(records.record, count()), strict=False))
            del records, arrays  # so that their file can be deleted
            with suppress(OSError, InputError):  # a reader may have no right to write
                index.save(path)
            return index
        entries, terms = _as_list(arrays.pop("entries")), _as_list(arrays.pop("terms"))
        collection = Collection(entries, terms, arrays, index.settings)
        if not (collection.is_sound() and collection.size == len(ids) == len(records.ends)):
            raise storage.damaged(Path(path))
        index._append(ids, records, collection.analysed)
        index._settled = Snapshot(ids, records, collection, index._analyser)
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
            part = self._parts[bisect_right(self._parts, number, key=attrgetter("first")) - 1]
        text, fields = part.records.record(number - part.first)
        return {**fields, "text": text}

    def __repr__(self) -> str:
        return f"<Index {self.lang!r} of {len(self)} documents>"

    def __reduce__(self) -> NoReturn:
        raise ArgumentError("an Index can't be pickled or copied; save it, and call Index.open")

    def _search(
        self,
        texts: list[str],
        k: int,
        offset: int,
        where: Where | None,
        expand: bool,
        weighting: str | None,
    ) -> list[Hits]:
        snapshot, weighting = self._snapshot, _checked(weighting or self.weighting)
        k, offset, allowed = (
            whole_number("k", k),
            whole_number("offset", offset),
            snapshot.allowed(where),
        )
        thesaurus = self._thesaurus if expand else None
        if thesaurus:
            thesaurus.load()
        return [
            Hits(snapshot, Ranking(snapshot.matcher, it, weighting, thesaurus, allowed), offset, k)
            for it in self._read(texts)
        ]

    def _add(self, records: Iterable[tuple[Id, Record]]) -> None:
        ids: list[Id] = []
        # These grow in place, where joining their parts would take as much memory again.
        data, ends, words, sizes = bytearray(), array("q"), array("i"), array("q", [0])
        numbering = Numbering()
        for group in parallel.groups(
            records, lambda it: len(it[1].text) + 20, _CHARACTERS_AT_A_TIME
        ):
            for id, record in group:
                data += record.encoded(id)
                ids.append(id)
                ends.append(len(data))
            entries, counts = self._analyser([Searched.of(it).text for _, it in group], numbering)
            words.frombytes(entries.astype(np.int32).tobytes())
            sizes.extend(counts.tolist())
        if not ids:
            return
        stored = Records(np.frombuffer(data, np.uint8), np.array(ends, np.int64))
        analysed = Analysed(numbering.since(0), np.frombuffer(words, np.int32), np.cumsum(sizes))
        if len(words) > _MANY_WORDS:
            self._analyser.forget()
        with self._lock:
            self._append(ids, stored, analysed)

    def _append(self, ids: list[Id], records: Records, analysed: Analysed) -> None:
        first = self._parts[-1].first + len(self._parts[-1].ids) if self._parts else 0
        self._parts.append(_Part(first, ids, records, analysed))
        self._numbers.update(zip(ids, count(first)))
        self._settled = None

    @property
    def _snapshot(self) -> Snapshot:
        with self._lock:
            if self._settled is None:
                self._join_parts()  # first, so that their memory is free for the collection
                [(_, ids, records, analysed)] = self._parts
                collection = Collection.of(analysed, self.settings)
                self._settled = Snapshot(ids, records, collection, self._analyser)
            return self._settled

    def _join_parts(self) -> None:
        parts = self._parts
        kept = np.zeros(sum(len(it.ids) for it in parts), np.bool_)
        kept[list(self._numbers.values())] = True
        ids = list(compress(chain.from_iterable(it.ids for it in parts), kept.tolist()))
        records = Records.joined([it.records for it in parts], kept)
        analysed = Analysed.joined([it.analysed for it in parts], kept)
        self._parts, self._numbers = [_Part(0, ids, records, analysed)], dict(zip(ids, count()))

    def _number(self, id: Id) -> int:
        if (number := self._numbers.get(checked_id(id))) is None:
            raise InputError(f"the index has no document {id!r}; check the id")
        return number


def _checked(weighting: str) -> str:
    if weighting not in WEIGHTINGS:
        raise ChoiceError.among("weighting", weighting, WEIGHTINGS)
    return weighting


def _as_array(names: list[Any]) -> Array:
    return np.frombuffer(
        json.dumps(names, ensure_ascii=False).encode(errors="surrogatepass"), np.uint8
    )


def _as_list(data: Array) -> list[Any]:
    return list(json.loads(data.tobytes()))
