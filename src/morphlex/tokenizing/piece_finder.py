"""From text to pieces: the smallest units that the tokenizer may join or split."""

from typing import NamedTuple

import numpy as np
import regex

from morphlex.documents.word_types import Array, Flags, Ints, Numbering, WordTypes, grown
from morphlex.languages.language import Language
from morphlex.networks.features import INVISIBLE, kinds
from morphlex.pieces import LINE_END, without_names

_SPACE, _TEXT, _LINE_BREAK, _PARAGRAPH_BREAK = range(4)
_LAST_SPACE = 0x3000
_CLASSES = np.array([not chr(code).isspace() for code in range(_LAST_SPACE + 2)], np.uint8)
_CLASSES[list(map(ord, LINE_END))], _CLASSES[0x2029] = _LINE_BREAK, _PARAGRAPH_BREAK


class Pieces(NamedTuple):
    start: Ints
    end: Ints
    type: Ints
    opens_paragraph: Flags
    opens_line: Flags

    @property
    def touching(self) -> Flags:
        """Whether each piece follows the one before it with nothing between."""
        touching = np.zeros(len(self.type), np.bool_)
        touching[1:] = self.start[1:] == self.end[:-1]
        return touching

    def merged(self, joined: Flags, text: str, types: WordTypes) -> "Pieces":
        """With each `joined` piece made part of the one before it."""
        if not joined.any():
            return self
        firsts = np.flatnonzero(~joined)
        lasts = np.append(firsts[1:], len(joined)) - 1
        start, end, ids = self.start[firsts], self.end[lasts], self.type[firsts]
        longer = np.flatnonzero(lasts > firsts)
        spans = zip(start[longer].tolist(), end[longer].tolist(), strict=True)
        ids[longer] = types.ids([text[first:last] for first, last in spans])
        return Pieces(start, end, ids, self.opens_paragraph[firsts], self.opens_line[firsts])


class PieceCache:
    """The pieces of each string between spaces, so that the pattern reads each string once."""

    def __init__(self, pattern: "regex.Pattern[str]") -> None:
        self._find_pieces = pattern.findall
        self._numbering = Numbering()
        self.count = self.characters = 0
        self._bounds = np.zeros(1, np.int64)  # of each string's pieces in _types
        self._types = np.zeros(0, np.int64)

    def pieces(self, strings: list[str], types: WordTypes) -> Ints:
        with types.lock:
            ids = self._numbering(strings)
            if new := self._numbering.since(self.count):
                self._learn(new, types)
            firsts = self._bounds[ids]
            counts = self._bounds[ids + 1] - firsts
            shifts = (firsts + counts - counts.cumsum()).repeat(counts)
            return self._types[shifts + np.arange(len(shifts))]

    def _learn(self, strings: list[str], types: WordTypes) -> None:
        ids = types.ids(self._find_pieces(" ".join(strings) + " "))
        ends = np.fromiter(map(len, strings), np.int64, len(strings)).cumsum()
        used, count = int(self._bounds[self.count]), self.count + len(strings)
        self._types = grown(self._types, used + len(ids))
        self._types[used : used + len(ids)] = ids
        self._bounds = grown(self._bounds, count + 1)
        last_pieces = types.lengths_of(ids).cumsum().searchsorted(ends)
        self._bounds[self.count + 1 : count + 1] = used + last_pieces + 1
        self.count, self.characters = count, self.characters + int(ends[-1])


class PieceFinder:
    def __init__(self, language: Language, keep_names: bool = True) -> None:
        pattern = language.piece_pattern
        self._language, self._pattern = language, pattern if keep_names else without_names(pattern)

    def __call__(self, text: str, types: WordTypes) -> Pieces:
        ids = self.cache(types).pieces(text.split(), types)
        # Pieces cover all that is not white space, so their lengths give their offsets.
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        classes = _CLASSES.take(codes, mode="clip")
        positions = (classes == _TEXT).nonzero()[0]
        lengths = types.lengths_of(ids)
        start = positions[lengths.cumsum() - lengths]
        visible = types.lookup(kinds, ids) != INVISIBLE
        if not visible.all():
            ids, start, lengths = ids[visible], start[visible], lengths[visible]
        breaks = _line_breaks_before(start, codes, classes)
        pieces = Pieces(start, start + lengths, ids, breaks > 1, breaks > 0)
        if (join := self._language.joiner) and len(ids):
            spaced = ~(pieces.opens_paragraph | pieces.touching)
            joined = join(types, ids, spaced, pieces.opens_paragraph)
            # A line break inside a word moves to its end, so that lines keep their lengths.
            pieces.opens_line[1:] |= (joined & pieces.opens_line)[:-1]
            return pieces.merged(joined, text, types)
        return pieces

    def cache(self, types: WordTypes) -> PieceCache:
        return types.cache(self._new_cache)

    def _new_cache(self, types: WordTypes) -> PieceCache:
        return PieceCache(self._pattern)


def _line_breaks_before(start: Ints, codes: Array, classes: Array) -> Ints:
    """How many each piece has before it. The text's start and a paragraph mark count as two."""
    ends = (classes >= _LINE_BREAK).nonzero()[0]
    if len(ends):
        ends = ends[(codes[ends] != ord("\n")) | (codes[ends - 1] != ord("\r"))]
        ends = np.append(ends, ends[classes[ends] == _PARAGRAPH_BREAK])
    counts = np.bincount(start.searchsorted(ends), minlength=len(start) + 1)
    counts[0] = 2
    return counts[: len(start)]
