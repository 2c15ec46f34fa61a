"""An index at one moment. A search and its hits keep to one, whatever is added meanwhile."""

import numpy as np

from morphlex.documents.word_types import Flags
from morphlex.search.analysis import Analyser
from morphlex.search.collection import Collection
from morphlex.search.filters import Filter, Where
from morphlex.search.matching import Matcher
from morphlex.search.records import Id, Records
from morphlex.search.snippets import Searched
from morphlex.search.splitting import Split
from morphlex.search.words import IndexedWord

_SHORTEST_TO_MEND, _SHORTEST_FOR_TWO_SLIPS = 3, 7


class Snapshot:
    def __init__(
        self, ids: list[Id], records: Records, collection: Collection, analyser: Analyser
    ) -> None:
        self.ids, self.records, self.collection, self._analyser = ids, records, collection, analyser
        self.matcher, self._filter = Matcher(collection, analyser), Filter(records)

    def allowed(self, where: Where | None) -> Flags | None:
        return None if where is None or where == {} else self._filter(where)

    def searched(self, document: int) -> tuple[Searched, Split]:
        """Its words are those that the collection has the entries of."""
        searched = Searched.of(self.records.record(document))
        return searched, self._analyser.split(searched.text)

    def keywords(self, document: int, k: int, weighting: str) -> list[tuple[str, float]]:
        collection = self.collection
        _, terms, weights = collection.weighed(
            weighting, np.array([document]), collection.is_content
        )
        entries = collection.words_of(document)
        used, firsts = np.unique(collection.vocabulary.main_terms[entries], return_index=True)
        searched, words = self.searched(document)
        best = np.argsort(-weights, kind="stable")[:k]
        places = firsts[used.searchsorted(terms[best])]
        written = (searched.text[words.start[it] : words.end[it]] for it in places)
        return list(zip(written, weights[best].tolist(), strict=True))

    def nearest(self, word: IndexedWord) -> str | None:
        """The word that is the fewest slips away, and of equals the commonest, as it is written."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA  # a swap of two letters is one slip

        form, collection, vocabulary = word.form, self.collection, self.collection.vocabulary
        if len(form) < _SHORTEST_TO_MEND or any(map(str.isdigit, form)):
            return None
        most = 1 if len(form) < _SHORTEST_FOR_TWO_SLIPS else 2
        near = process.extract(
            form, vocabulary.forms, scorer=OSA.distance, score_cutoff=most, limit=None
        )
        ranks = {
            entry: (slips, -collection.frequencies[entry])
            for _, slips, entry in near
            if slips and collection.is_content[vocabulary.main_terms[entry]]
        }
        if not ranks:
            return None
        # A form is folded, which in Persian and Nepali is no spelling to show.
        place = int(np.argmax(collection.words == min(ranks, key=ranks.__getitem__)))
        document = int(collection.bounds.searchsorted(place, side="right")) - 1
        searched, words = self.searched(document)
        place -= collection.bounds[document]
        return searched.text[words.start[place] : words.end[place]]
