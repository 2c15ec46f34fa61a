"""What a search finds."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import repeat
from typing import Any

from morphlex.search.likeness import Likeness
from morphlex.search.ranking import Ranking
from morphlex.search.records import Id
from morphlex.search.reordering import Share
from morphlex.search.snapshot import Snapshot
from morphlex.search.snippets import QUERY, WORDNET, Excerpt, Piece, excerpt

_SIGNS = {None: "", QUERY: "**", WORDNET: "_"}


class Hit:
    """A document that a search found: its `id`, its `score`, and what is worked out when read."""

    def __init__(
        self, document: int, score: float, snapshot: Snapshot, ranking: Ranking | Likeness
    ) -> None:
        self.id: Id = snapshot.ids[document]
        self.score = score
        self._document, self._snapshot, self._ranking = document, snapshot, ranking

    @property
    def text(self) -> str:
        """The document's whole text, as it was given."""
        return self._snapshot.records.record(self._document).text

    @property
    def fields(self) -> Mapping[str, Any]:
        """The document's other fields."""
        return self._snapshot.records.fields(self._document)

    @property
    def explanation(self) -> list[Share]:
        """Each `term`, its `origin` and its `score`, the largest first. They make up the score."""
        shares: dict[tuple[str, str], float] = {}
        for term, origin, score in self._ranking.shares(self._document, self.score):
            shares[term, origin] = shares.get((term, origin), 0) + score
        return sorted((Share(*key, it) for key, it in shares.items()), key=lambda it: -it.score)

    @property
    def snippet(self) -> str:
        """The best passage, with **stars** around what matched, and _lines_ if WordNet gave it."""
        return marked_up(self.pieces)

    @property
    def pieces(self) -> list[Piece]:
        """The snippet in pieces, each a `text` and its `mark`: "query", "wordnet" or None."""
        return self._excerpt.passage

    @property
    def highlights(self) -> list[tuple[str, bool]]:
        """The snippet in pieces, each with whether it matched."""
        return [(text, mark is not None) for text, mark in self.pieces]

    @property
    def title(self) -> str:
        """The document's field of that name, or else the title in its markup; it may be empty."""
        return "".join(it.text for it in self.title_pieces)

    @property
    def title_pieces(self) -> list[Piece]:
        """The title, marked as `pieces` are."""
        return self._excerpt.title

    @property
    def section(self) -> str:
        """The heading above the snippet, in a document with markup; it may be empty."""
        return self._excerpt.section

    @property
    def line(self) -> int:
        """The line of `text`, from 1, that has the snippet's first match."""
        return self._excerpt.line

    @cached_property
    def _excerpt(self) -> Excerpt:
        searched, words = self._snapshot.searched(self._document)
        return excerpt(searched, words, self._ranking.marked(self._document))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hit) and (self.id, self.score) == (other.id, other.score)

    def __hash__(self) -> int:
        return hash((self.id, self.score))

    def __repr__(self) -> str:
        return f"Hit({self.id!r}, {self.score:.4g})"


class Hits(list[Hit]):
    """A page of hits: a list that also knows about the whole search."""

    def __init__(
        self, snapshot: Snapshot, ranking: Ranking | Likeness, offset: int, k: int
    ) -> None:
        documents, scores = ranking.top(min(offset + k, len(snapshot.ids)))
        page = documents[offset:], scores[offset:]
        super().__init__(map(Hit, *page, repeat(snapshot), repeat(ranking)))
        self._snapshot, self._ranking = snapshot, ranking

    @cached_property
    def total(self) -> int:
        """How many hits there are on all pages."""
        return self._ranking.total()

    @cached_property
    def suggestion(self) -> str | None:
        """The query with each word that the index lacks replaced by a near one, if there is any."""
        if not isinstance(self._ranking, Ranking):
            return None
        text = self._ranking.query.text
        for token, match in reversed(self._ranking.matches):
            word = token.asked.word
            if len(match.documents) or word.is_stop or token.asked.is_prefix:
                continue
            # A word of the dictionary is doubted only when nothing at all was found.
            if word.is_in_dictionary and self.total:
                continue
            if near := self._snapshot.nearest(word):
                near = near.lower() if near.istitle() and token.asked.written.islower() else near
                text = text[: token.start] + near + text[token.end :]
        return None if text == self._ranking.query.text else text


def marked_up(pieces: Iterable[Piece]) -> str:
    return "".join(f"{_SIGNS[mark]}{text}{_SIGNS[mark]}" for text, mark in pieces)
