"""From texts to the words that search knows them by. Punctuation is left out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from morphlex.documents.batch import SEPARATOR, text_starts
from morphlex.documents.word_types import Array, Flags, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.search.words import IndexedWord, TermReader
from morphlex.tokenizing.piece_finder import PieceFinder, Pieces

_MOST_TYPES, _MOST_STRINGS = 80_000, 150_000
_FEW = 100
_LONGEST_STRETCH = 200_000  # characters
_OTHER, _HYPHEN, _SIGN, _NUMBER, _LATIN_WORD, _WORD = range(6)
_HYPHENS = "-\u2010\u2011."  # and the dot of node.js


class Split(NamedTuple):
    """The words of some texts, end to end. Stop words are there too, for the sake of phrases."""

    words: list[IndexedWord]
    places: Ints  # in `words`
    start: Ints  # in its own text
    end: Ints
    is_hyphenated: Flags  # whether a hyphen joins it to the next word
    bounds: Ints  # each text's first word, and then the end


class TermSplitter:
    def __init__(self, reader: TermReader) -> None:
        self._reader = reader
        self._caches: dict[Language, tuple[PieceFinder, WordTypes]] = {}

    def __call__(self, text: str) -> Split:
        """One text of any length, in the stretches in which it is indexed."""
        offsets, splits = [], []
        for offset, stretch in stretches(text):
            offsets.append(offset)
            splits.append(self.split([stretch], self._reader.language_of(stretch)))
        if len(splits) == 1:
            return splits[0]
        sizes = [len(it.places) for it in splits]
        firsts = np.cumsum([0, *(len(it.words) for it in splits[:-1])])
        return Split(
            [word for it in splits for word in it.words],
            np.concatenate([it.places for it in splits]) + np.repeat(firsts, sizes),
            np.concatenate([it.start for it in splits]) + np.repeat(offsets, sizes),
            np.concatenate([it.end for it in splits]) + np.repeat(offsets, sizes),
            np.concatenate([it.is_hyphenated for it in splits]),
            np.array([0, sum(sizes)]),
        )

    def split(self, texts: Sequence[str], language: Language) -> Split:
        """Texts that are mostly in one language."""
        finder, types = self._cache(language)
        joined, offsets = SEPARATOR.join(texts), text_starts(map(len, texts))
        pieces = finder(joined, types)
        kinds = types.lookup(_kinds, pieces.type)
        if (kinds == _SIGN).any():
            pieces = pieces.merged(_ends_a_name(pieces, kinds), joined, types)
            kinds = types.lookup(_kinds, pieces.type)
        is_word, is_hyphenated = kinds >= _NUMBER, np.zeros(len(kinds), np.bool_)
        if (is_hyphen := kinds[1:-1] == _HYPHEN).any():
            touching = pieces.touching
            is_hyphenated[:-2] = is_hyphen & touching[1:-1] & touching[2:] & is_word[2:]
        start, end = pieces.start[is_word], pieces.end[is_word]
        bounds = start.searchsorted(offsets)
        shifts = offsets[:-1].repeat(bounds[1:] - bounds[:-1])
        used, places = _renumbered(pieces.type[is_word])
        forms, norms = types.forms, types.norms
        known, read = self._reader.known.get, self._reader.read
        words = [known(forms[it]) or read(forms[it], norms[it], language) for it in used.tolist()]
        return Split(words, places, start - shifts, end - shifts, is_hyphenated[is_word], bounds)

    def _cache(self, language: Language) -> tuple[PieceFinder, WordTypes]:
        finder, types = self._caches.get(language) or (
            PieceFinder(language, keep_names=False),
            None,
        )
        if not types or len(types.forms) > _MOST_TYPES or finder.cache(types).count > _MOST_STRINGS:
            types = WordTypes(language.clean)
            self._caches[language] = finder, types
        return finder, types


def stretches(text: str) -> Iterator[tuple[int, str]]:
    """A long text in parts, with their offsets, so that memory stays bounded."""
    start = 0
    while len(text) - start > _LONGEST_STRETCH:
        limit = start + _LONGEST_STRETCH
        cuts = (text.rfind(gap, start + 1, limit) for gap in (SEPARATOR, "\n", " "))
        end = next((cut for cut in cuts if cut > 0), limit)
        yield start, text[start:end]
        start = end
    yield start, text[start:]


def _kinds(types: WordTypes, ids: Ints) -> Array:
    return np.fromiter(map(_kind, types.norms_of(ids)), np.int8, len(ids))


def _kind(norm: str) -> int:
    if norm.isalpha():
        return _LATIN_WORD if norm.isascii() else _WORD
    if any(map(str.isalnum, norm)):
        return _NUMBER if norm[0].isdigit() else _WORD
    if norm in ("++", "#"):
        return _SIGN
    return _HYPHEN if len(norm) == 1 and norm in _HYPHENS else _OTHER


def _ends_a_name(pieces: Pieces, kinds: Array) -> Flags:
    """The signs of C++ and F#, but not of page#top."""
    touching = pieces.touching
    ends = (kinds == _SIGN) & touching
    ends[1:] &= kinds[:-1] == _LATIN_WORD
    ends[:-1] &= ~(touching[1:] & (kinds[1:] > _NUMBER))
    return ends


def _renumbered(ids: Ints) -> tuple[Ints, Ints]:
    """The types that are used, and each word's place among them. A few are left as they are."""
    if len(ids) < _FEW:
        return ids, np.arange(len(ids))
    is_used = np.zeros(ids.max() + 1, np.bool_)
    is_used[ids] = True
    return np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[ids]
