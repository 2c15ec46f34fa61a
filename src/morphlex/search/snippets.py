"""A document as it was searched, and the passage of it that best shows why it was found."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from morphlex.documents.batch import SEPARATOR
from morphlex.documents.word_types import Ints
from morphlex.search.markup import MARKUP, PlainPage, page_of
from morphlex.search.records import Record
from morphlex.search.splitting import Split

QUERY, WORDNET = "query", "wordnet"
_WORDS, _LEAD, _LONGEST_LEAD, _LONGEST_TAIL = 30, 6, 12, 200
_REPEAT = 0.05  # what a word is worth again, beside the first time
_SENTENCE_END = re.compile(r"[.!?؟।][\"'”’»)]*\s|\n\s*\n")


class Piece(NamedTuple):
    """Some text, and its `mark`: "query" or "wordnet" for a word that matched, or else None."""

    text: str
    mark: str | None = None


class Marked(NamedTuple):
    """The words of a document that one part of a query matched."""

    places: Ints
    mark: str
    weight: float
    # Those that matched by another term than their own, as Wi in Wi-Fi does for the whole.
    indirect: Ints = np.zeros(0, np.int64)


class Searched(NamedTuple):
    """A title and a page as one text. The title is not repeated if the page starts with it."""

    text: str
    title: str
    page: PlainPage
    page_start: int
    body_start: int  # past the title

    @classmethod
    def of(cls, record: Record) -> "Searched":
        page = page_of(record.text, record.fields.get(MARKUP))
        title = record.title or page.title
        if not title:
            return cls(page.text, "", page, 0, 0)
        if page.anchors and (page.text + SEPARATOR).startswith(title + SEPARATOR):
            return cls(page.text, title, page, 0, len(title + SEPARATOR))
        start = len(title + SEPARATOR)
        return cls(title + SEPARATOR + page.text, title, page, start, start)


class Excerpt(NamedTuple):
    title: list[Piece]
    passage: list[Piece]
    section: str
    line: int


def excerpt(searched: Searched, words: Split, marked: Sequence[Marked]) -> Excerpt:
    text, size = searched.text, len(words.start)
    marks = {place: it.mark for it in reversed(marked) for place in it.places.tolist()}
    for _, mark, _, indirect in marked:
        marks |= dict.fromkeys((indirect[words.is_hyphenated[indirect]] + 1).tolist(), mark)
    body = int(words.start.searchsorted(searched.body_start))
    title = _pieces(searched.title, words, marks, range(body), 0, len(searched.title))
    in_body = [it._replace(places=np.sort(it.places[it.places >= body])) for it in marked]
    best = _best_place(in_body)
    first = body if best is None else _opening(text, words, best, body)
    last = min(first + _WORDS, size)
    if first == last:
        return Excerpt(title, [], "", 1)
    start = max(_start_of_string(text, words, first), searched.body_start)
    end = words.end[last - 1] if last < size else words.end[last - 1] + _LONGEST_TAIL
    passage = _pieces(text[:end].rstrip(), words, marks, range(first, last), start, end)
    before = [Piece("… ")] if first > body else []
    after = [Piece(" …")] if last < size else []
    shown = int(words.start[first if best is None else best])
    _, line, section = searched.page.anchor(shown - searched.page_start)
    if best is None and marks:  # only the title matched
        _, line, section = searched.page.anchor(0)
    return Excerpt(title, [*before, *passage, *after], section, line)


def _best_place(marked: Sequence[Marked]) -> int | None:
    """The first match of the passage whose different matches weigh most."""
    starts = np.unique(np.concatenate([np.zeros(0, np.int64), *(it.places for it in marked)]))
    if not len(starts):
        return None
    worth = np.zeros(len(starts))
    for places, _, weight, _ in marked:
        counts = places.searchsorted(starts + _WORDS - _LONGEST_LEAD) - places.searchsorted(starts)
        worth += weight * ((counts > 0) + _REPEAT * np.log1p(counts))
    return int(starts[worth.argmax()])


def _opening(text: str, words: Split, place: int, body: int) -> int:
    """The first word of the sentence, if that is near."""
    for first in range(place, max(place - _LONGEST_LEAD, body) - 1, -1):
        if first == body or _SENTENCE_END.search(text, words.end[first - 1], words.start[first]):
            return first
    return place - _LEAD


def _start_of_string(text: str, words: Split, place: int) -> int:
    """With the quote or the bracket before a word."""
    gap = text[words.end[place - 1] if place else 0 : words.start[place]]
    attached = "" if not gap or gap[-1].isspace() else gap.split()[-1]
    return int(words.start[place]) - len(attached[-_LEAD:])


def _pieces(
    text: str, words: Split, marks: dict[int, str], places: range, start: int, end: int
) -> list[Piece]:
    pieces = []
    for place in filter(marks.__contains__, places):
        pieces += [Piece(text[start : words.start[place]])]
        start = words.end[place]
        pieces += [Piece(text[words.start[place] : start], marks[place])]
    return [it for it in [*pieces, Piece(text[start:end])] if it.text]
