"""What a search finds."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from morphlex.search.analysis import STOP, Analyser
from morphlex.search.ranking import FEEDBACK, TermShare

_SNIPPET_WORDS, _LEAD = 30, 6


class Share(NamedTuple):
    """What one term adds to a score."""

    term: str
    origin: str
    score: float


class Source(NamedTuple):
    """What the hits of one search need in order to show themselves, when asked."""

    analyser: Analyser
    stored: Callable[[int], tuple[str, Mapping[str, Any]]]
    shares: Callable[[int], list[TermShare]]
    phrases: list[list[str]]


class Hit:
    """A document that a search found: its `id`, its `score`, and what is worked out when read."""

    def __init__(self, id: Any, score: float, rank: int, source: Source) -> None:
        self.id, self.score, self._rank, self._source = id, score, rank, source

    @property
    def text(self) -> str:
        """The document's whole text, as it was given."""
        return self._source.stored(self._rank)[0]

    @property
    def fields(self) -> Mapping[str, Any]:
        """The document's other fields."""
        return self._source.stored(self._rank)[1]

    @property
    def explanation(self) -> list[Share]:
        """The largest share first. The shares add up to the score."""
        found = self._source.shares(self._rank)
        shares = (Share(" ".join(it).replace(STOP, ""), origin, part) for it, origin, part in found)
        return sorted(shares, key=lambda share: -share.score)

    @property
    def snippet(self) -> str:
        """The best passage, with **stars** around what matched."""
        return "".join(f"**{text}**" if is_match else text for text, is_match in self.highlights)

    @cached_property
    def highlights(self) -> list[tuple[str, bool]]:
        """The snippet in pieces, each with whether it matched."""
        text, shares = self.text, self._source.shares(self._rank)
        words = self._source.analyser([text])
        matched = {it for terms, origin, _ in shares if origin != FEEDBACK for it in terms}
        matched |= {term for phrase in self._source.phrases for term in phrase if term[0] != STOP}
        is_match = np.array([it in matched for it in words.terms], np.bool_)[words.places]
        if not len(is_match):
            return []
        places = np.flatnonzero(is_match)
        counts = np.searchsorted(places, places + _SNIPPET_WORDS - _LEAD) - np.arange(len(places))
        first = max(places[counts.argmax()] - _LEAD, 0) if len(places) else 0
        last = min(first + _SNIPPET_WORDS, len(is_match))
        pieces, position = [("… ", False)] * bool(first), words.start[first] if first else 0
        for place in places[(first <= places) & (places < last)]:
            pieces += (
                (text[position : words.start[place]], False),
                (text[words.start[place] : (position := words.end[place])], True),
            )
        rest = (
            text[position : words.end[last - 1]] + " …"
            if last < len(is_match)
            else text[position:][:200]
        )
        return [piece for piece in [*pieces, (rest, False)] if piece[0]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hit) and (self.id, self.score) == (other.id, other.score)

    def __hash__(self) -> int:
        return hash((self.id, self.score))

    def __repr__(self) -> str:
        return f"Hit({self.id!r}, {self.score:.4g})"
