"""The compact network over the letters of words, for morphemes and for sounds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.networks.features import Hashes
from morphlex.networks.network import Convolutions, FeatureIndex, summed
from morphlex.store import Model

SHORTEST_WORD, LONGEST_WORD = 3, 14  # of a word list
# A class is below this, plus a multiple of it for what a dictionary of analyses says of the word.
# That counts only inside a longer word, so that no word is learnt from its own analysis.
ANALYSIS_UNIT = 64
UNANALYSED, SIMPLE, COMPLEX = 1, 2, 3
_LONGEST_GRAM = 6
_GAP = LONGEST_WORD + 1
_BASE, _MIX = np.uint32(0x01000193), np.uint32(0x9E3779B1)
_SIEVE_BITS = 22
_WORDS_AT_A_TIME = 1024
_LETTERS_AT_A_TIME = 128  # whose features' vectors stay in the processor's cache


class WordList:
    """Known words, to be found inside other words."""

    def __init__(
        self, keys: Hashes, classes: Array, endings: Sequence[str], cuts: Array | None = None
    ) -> None:
        """
        Args:
            keys: From `keys_of`.
            classes: One for each word, above 0.
            endings: What a word may lose before a suffix: the e of hoping.
            cuts: For each word, a bit for each of its letters that another part follows.
        """
        order = keys.argsort(kind="stable")
        self.keys, self.classes, self.endings = keys[order], classes[order], endings
        self.cuts = None if cuts is None else cuts[order]
        # What each ending, and then none, does to the key of the letters before it.
        lengths = np.array([*map(len, endings), 0], np.uint32)
        self.shifts, self.ending_keys = _BASE**lengths * _MIX, self.keys_of([*endings, ""])
        self._sieve = np.zeros(1 << _SIEVE_BITS, np.bool_)  # spares most of the searches
        self._sieve[self.keys >> 32 - _SIEVE_BITS] = True

    def find(self, keys: Hashes) -> tuple[Ints, Ints]:
        """The places of the keys that are in the list, and their rows."""
        places = np.flatnonzero(self._sieve.take(keys >> 32 - _SIEVE_BITS))
        wanted = keys[places]
        order, rows = wanted.argsort(), np.empty(len(wanted), np.int64)
        rows[order] = self.keys.searchsorted(wanted[order])  # which is far faster in order
        is_found = self.keys.take(rows, mode="clip") == wanted
        return places[is_found], rows[is_found]

    @staticmethod
    def keys_of(words: Sequence[str]) -> Hashes:
        codes = np.array([word.rjust(_GAP, "\0") for word in words], f"U{_GAP}").view(np.uint32)
        powers = _BASE ** np.arange(_GAP, dtype=np.uint32)[::-1]
        return (codes.reshape(-1, _GAP) * powers).sum(axis=1, dtype=np.uint32) * _MIX


class _Matches(NamedTuple):
    """Known words among the letters of a batch."""

    lasts: Ints  # the place of the last letter
    sizes: Ints
    hashes: Hashes
    classes: Ints
    rows: Ints  # in the word list
    endings: Ints  # which one was restored; their number, if none was


class _Letters:
    """The letters of some words, end to end."""

    def __init__(self, words: Sequence[str], known: WordList) -> None:
        self._known = known
        sizes = np.fromiter(map(len, words), np.int64, len(words))
        self.before = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        self.after = np.repeat(sizes, sizes) - self.before - 1
        self._word_keys = np.repeat(known.keys_of(words), sizes)

        gap = "#" * _GAP
        text = f"{gap}{gap.join(words)}{gap}"
        codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
        places = np.arange(len(self)) + np.repeat(np.arange(1, len(words) + 1) * _GAP, sizes)
        # By n, the hashes of the last n letters up to each letter, and of the first n after it.
        self.left = np.zeros((LONGEST_WORD + 1, len(self)), np.uint32)
        self.right = np.zeros((_LONGEST_GRAM + 1, len(self)), np.uint32)
        for size, power in enumerate(_BASE ** np.arange(LONGEST_WORD, dtype=np.uint32), 1):
            self.left[size] = self.left[size - 1] + codes[places + 1 - size] * power
        for size in range(1, _LONGEST_GRAM + 1):
            self.right[size] = self.right[size - 1] * _BASE + codes[places + size]

        # Every run of letters that may be a known word, the shortest first.
        fits = np.arange(SHORTEST_WORD, LONGEST_WORD + 1)[:, None] <= self.before + 1
        extra, self._lasts = np.nonzero(fits)
        self._sizes, self._hashes = extra + SHORTEST_WORD, self.left[SHORTEST_WORD:][fits]

    def __len__(self) -> int:
        return len(self.before)

    def matches(self) -> _Matches:
        """The runs of letters that make a known word with each ending, then with none."""
        keys = self._hashes * self._known.shifts[:, None] + self._known.ending_keys[:, None]
        places, rows = self._known.find(keys.ravel())
        endings, runs = np.divmod(places, max(len(self._hashes), 1))
        lasts, classes = self._lasts[runs], self._known.classes[rows].astype(np.int64)
        classes[self._known.keys[rows] == self._word_keys[lasts]] %= ANALYSIS_UNIT
        found = _Matches(lasts, self._sizes[runs], self._hashes[runs], classes, rows, endings)
        return _picked(found, classes > 0)

    def ending_here(self, found: _Matches) -> list[Array]:
        """The hash of the longest word that ends at each letter, and a description of it.

        Then a description of the longest that would end there with each of the endings.
        """
        margins = self.before[found.lasts] + 1 - found.sizes
        places, count = found.endings * len(self) + found.lasts, len(self._known.shifts)
        described = _last_given(places, _described(found, margins), count * len(self))
        *restored, exact = described.reshape(count, -1)
        is_exact = found.endings == len(restored)
        return [self._column(found.lasts[is_exact], found.hashes[is_exact]), exact, *restored]

    def starting_next(self, found: _Matches) -> list[Array]:
        """The hash of the longest word that starts after each letter, and a description of it."""
        is_exact = found.endings == len(self._known.endings)
        found = _picked(found, is_exact & (found.sizes <= self.before[found.lasts]))
        places, described = found.lasts - found.sizes, _described(found, self.after[found.lasts])
        return [self._column(places, found.hashes), self._column(places, described)]

    def whole_word(self) -> Array:
        places, rows = self._known.find(self._word_keys)
        return self._column(places, self._known.classes[rows] % ANALYSIS_UNIT)

    def crossing(self, found: _Matches, cuts: Array) -> list[Array]:
        """Of the longest word that goes on past each letter, and of the longest analysed one."""
        found = _picked(found, found.sizes.argsort(kind="stable"))
        inner = found.sizes - 1
        owners = np.repeat(np.arange(len(inner)), inner)
        offsets = np.arange(len(owners)) - (inner.cumsum() - inner)[owners]
        places = (found.lasts - inner)[owners] + offsets
        analyses = found.classes // ANALYSIS_UNIT
        # The whole word's own analysis is hidden, and so are its cuts.
        is_cut = np.where(analyses == COMPLEX, cuts[found.rows], 0)[owners] >> offsets & 1
        any_word = found.classes | np.minimum(found.sizes // 2, 4) << 8
        lead = np.minimum(self.before[found.lasts] - inner, 2)
        tail = np.minimum(self.after[found.lasts], 4)
        analysed = analyses | np.minimum(found.sizes, 11) << 2 | lead << 6 | tail << 8
        kept = (analyses > UNANALYSED)[owners]
        return [
            self._column(places, any_word[owners] << 1 | is_cut),
            self._column(places[kept], (analysed[owners] << 1 | is_cut)[kept]),
        ]

    def _column(self, places: Ints, values: Array) -> Array:
        return _last_given(places, values, len(self))


def _last_given(places: Ints, values: Array, size: int) -> Array:
    """For each place, the last value that is given for it, or 0."""
    last = np.zeros(size, np.int64)
    np.maximum.at(last, places, np.arange(1, len(places) + 1))
    return np.concatenate([np.zeros(1, values.dtype), values]).take(last)


def _described(found: _Matches, margins: Ints) -> Array:
    """The class and the length of each word, and how far it is from the edge."""
    described: Array = (
        found.classes | np.minimum(found.sizes, 7) << 8 | np.minimum(margins, 4) << 12
    )
    return described


def _picked(found: _Matches, which: Array) -> _Matches:
    return _Matches._make(column[which] for column in found)


def features(words: Sequence[str], known: WordList) -> tuple[Hashes, Flags]:
    """For each letter, the runs of letters and the known words around it; and if it is a first."""
    letters = _Letters(words, known)
    left, right = letters.left, letters.right
    found = letters.matches()
    own_hash, own_description, *restored = letters.ending_here(found)
    columns = [
        own_hash,
        own_description,
        *letters.starting_next(found),
        *restored,
        *left[1 : _LONGEST_GRAM + 1],
        *right[1:],
        left[2] * _MIX + right[2],
        left[3] * _MIX + right[3],
        np.minimum(letters.before, 7) << 4 | np.minimum(letters.after, 7),
        letters.whole_word(),
    ]
    if known.cuts is not None:
        columns += letters.crossing(found, known.cuts)
    hashes = np.stack(columns, dtype=np.uint32, casting="unsafe").T
    salts = np.arange(1, 2 * len(columns), 2, dtype=np.uint32) * _MIX
    return (hashes + salts) * salts, letters.before == 0


class LetterNetwork:
    def __init__(self, model: Model) -> None:
        arrays, listed = model.arrays("embeddings.safetensors"), model.arrays("words.safetensors")
        self._index, self._vectors = FeatureIndex(arrays["keys"]), arrays["embeddings"]
        self._known = WordList(**listed, endings=model.manifest["endings"])
        self._convolutions = Convolutions(model)
        self._classes = np.array(model.manifest["classes"], object)

    def __call__(self, words: Sequence[str], marked: Sequence[bool]) -> list[list[str]]:
        """The class of each letter of each word. `marked` is one more input for each word."""
        result = []
        for start in range(0, len(words), _WORDS_AT_A_TIME):
            some = words[start : start + _WORDS_AT_A_TIME]
            hashes, opens = features(some, self._known)
            vectors = self._embedded(hashes)
            marks = np.array(marked[start : start + len(some)], np.bool_)[np.cumsum(opens) - 1]
            ids = self._convolutions.best(vectors, np.arange(1, len(vectors)), opens, marks)
            classes, firsts = self._classes[ids].tolist(), np.flatnonzero(opens).tolist()
            result += [classes[at : at + len(word)] for at, word in zip(firsts, some, strict=True)]
        return result

    def _embedded(self, hashes: Hashes) -> Array:
        """The padding's vector, which has no features, and then each letter's."""
        rows = np.zeros((len(hashes) + 1, hashes.shape[1]), np.int32)
        rows[1:] = self._index(hashes)
        starts, size = range(0, len(rows), _LETTERS_AT_A_TIME), _LETTERS_AT_A_TIME
        return np.concatenate([summed(self._vectors, rows[at : at + size]) for at in starts])
