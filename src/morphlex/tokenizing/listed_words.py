"""The words of a user's lexicon, each of which is always one word."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from morphlex.documents.batch import TOKEN, WORD
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.tokenizing.piece_finder import Pieces


class ListedWords:
    """As in the lexicon, a word in lower case stands for any case."""

    def __init__(self, words: Iterable[str], language: Language) -> None:
        self._language = language
        self._norms = frozenset(language.clean(list(words)))
        self._beginnings: set[str] = set()  # of the words that have several pieces
        for norm in self._norms:
            *pieces, _ = language.piece_pattern.findall(" ".join(norm.split()) + " ") or [""]
            self._beginnings.update(accumulate(map(self._key, pieces)))

    def __contains__(self, norm: str) -> bool:
        return norm in self._norms or norm.lower() in self._norms

    def join(self, text: str, pieces: Pieces, types: WordTypes, opens: Array) -> None:
        """Make one token of each listed word that has several pieces, the longest first."""
        if not self._beginnings:
            return
        done = 0
        for first in np.flatnonzero(types.lookup(self._may_begin, pieces.type)).tolist():
            if first >= done and (end := self._end(text, pieces, types, first)):
                opens[first] = max(opens[first], TOKEN)
                opens[first + 1 : end] = WORD
                if end < len(opens):
                    initial = types.norms[pieces.type[end]][0]
                    goes_on = initial.islower() or initial.isdigit()
                    # Its full stop ends no sentence before these: "2 tbsp. sugar".
                    is_abbreviation = goes_on and text[pieces.end[end - 1] - 1] in ".!?"
                    opens[end] = TOKEN if is_abbreviation else max(opens[end], TOKEN)
                done = end

    def _end(self, text: str, pieces: Pieces, types: WordTypes, first: int) -> int | None:
        """The piece after the longest listed word, with any clitics, that starts at `first`."""
        key, end = self._key(types.norms[pieces.type[first]]), None
        for last in range(first + 1, len(pieces.type)):
            if key not in self._beginnings or pieces.opens_paragraph[last]:
                break
            written = text[pieces.start[first] : pieces.end[last]]
            [norm] = self._language.clean([" ".join(written.split())])
            if norm in self or any(norm[:cut] in self for cut in self._language.cuts(norm)):
                end = last + 1
            key += self._key(types.norms[pieces.type[last]])
        return end

    def _key(self, norm: str) -> str:
        return self._language.fold(norm).replace("\u200c", "")

    def _may_begin(self, types: WordTypes, ids: Ints) -> Array:
        return np.array([self._key(norm) in self._beginnings for norm in types.norms_of(ids)])
