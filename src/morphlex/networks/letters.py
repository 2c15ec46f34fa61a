"""The compact network over the letters of words, for morphemes and for sounds."""

from collections.abc import Sequence

import numpy as np

from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.networks.features import Hashes
from morphlex.networks.network import Convolutions, FeatureIndex, summed
from morphlex.store import Model

_LONGEST_GRAM, _SHORTEST_WORD, _LONGEST_WORD = 6, 3, 14
_GAP = _LONGEST_WORD + 1
_BASE, _MIX = np.uint32(0x01000193), np.uint32(0x9E3779B1)
_WORDS_AT_A_TIME = 1024


class WordList:
    """Known words and a class above 0 for each, to be found inside other words."""

    def __init__(self, keys: Hashes, classes: Array, endings: Sequence[tuple[int, str]]) -> None:
        """`endings` are ways to restore a word's end: how many letters to drop, and one to add."""
        self.index, self.classes, self.endings = FeatureIndex(keys), classes, endings

    def find(self, grams: Hashes) -> Array:
        return self.classes[self.index(grams * _MIX)].astype(np.uint32)

    @staticmethod
    def keys_of(words: Sequence[str]) -> Hashes:
        codes = np.array([word.rjust(_GAP, "\0") for word in words], f"U{_GAP}").view(np.uint32)
        powers = _BASE ** np.arange(_GAP, dtype=np.uint32)[::-1]
        return (codes.reshape(-1, _GAP) * powers).sum(axis=1, dtype=np.uint32) * _MIX


def features(words: Sequence[str], known: WordList) -> tuple[Hashes, Flags]:
    """For each letter, the runs of letters and the known words that end at it or start after it."""
    sizes = np.fromiter(map(len, words), np.int64, len(words))
    gap = "#" * _GAP
    codes = np.frombuffer(f"{gap}{gap.join(words)}{gap}".encode("utf-32-le", "replace"), np.uint32)
    before = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    after = np.repeat(sizes, sizes) - before - 1
    places = np.arange(len(before)) + np.repeat(np.arange(1, len(words) + 1) * _GAP, sizes)
    # The hashes of the first n letters after each letter, and of the last n up to it.
    right, left, power = [np.zeros(len(places), np.uint32)], [np.zeros(len(places), np.uint32)], 1
    for size in range(1, _LONGEST_WORD + 1):
        right.append(right[-1] * _BASE + codes[places + size])
        left.append(left[-1] + codes[places + 1 - size] * np.uint32(power))
        power = power * int(_BASE) % 2**32

    def longest(grams: Array, room: Ints) -> list[Array]:
        """Its hash; and its class, its length and how far it is from the word's edge."""
        classes = known.find(grams[_SHORTEST_WORD:])
        size = _LONGEST_WORD - (classes[::-1] > 0).argmax(axis=0)
        kind, each = classes[size - _SHORTEST_WORD, np.arange(len(size))], np.arange(len(size))
        place = size.clip(max=7) << 8 | (room - size).clip(0, 4) << 12
        return [np.where(kind > 0, column, 0) for column in (grams[size, each], kind + place)]

    lefts = np.array(left)
    columns = [*longest(lefts, before + 1), *longest(np.array(right), after)]
    for dropped, added in known.endings:
        kept = np.roll(lefts, dropped, axis=1) * (before >= dropped)
        restored = np.roll(kept * _BASE + np.uint32(ord(added)), 1, axis=0) if added else kept
        _, description = longest(restored, before + 1 - dropped + len(added))
        columns.append(description)
    entire = np.repeat(known.classes[known.index(known.keys_of(words))], sizes)
    columns += [
        *left[1 : _LONGEST_GRAM + 1],
        *right[1 : _LONGEST_GRAM + 1],
        left[2] * _MIX + right[2],
        left[3] * _MIX + right[3],
        before.clip(max=7) << 4 | after.clip(max=7),
        entire,
    ]
    hashes = np.column_stack(columns).astype(np.uint32)
    salts = np.arange(1, 2 * len(columns), 2, dtype=np.uint32) * _MIX
    return (hashes + salts) * salts, before == 0


class LetterNetwork:
    def __init__(self, model: Model) -> None:
        arrays, listed = model.arrays("embeddings.safetensors"), model.arrays("words.safetensors")
        self._index, self._vectors = FeatureIndex(arrays["keys"]), arrays["embeddings"]
        self._known = WordList(listed["keys"], listed["classes"], model.manifest["endings"])
        self._convolutions = Convolutions(model)
        self._classes = np.array(model.manifest["classes"], object)

    def __call__(self, words: Sequence[str], marked: Sequence[bool]) -> list[list[str]]:
        """The class of each letter of each word. `marked` is one more input for each word."""
        result = []
        for start in range(0, len(words), _WORDS_AT_A_TIME):
            some = words[start : start + _WORDS_AT_A_TIME]
            hashes, opens = features(some, self._known)
            # Row 0 is the padding, which has no features.
            vectors = summed(self._vectors, np.pad(self._index(hashes), [(1, 0), (0, 0)]))
            marks = np.array(marked[start : start + len(some)], np.bool_)[np.cumsum(opens) - 1]
            ids = self._convolutions.best(vectors, np.arange(1, len(vectors)), opens, marks)
            classes, firsts = self._classes[ids].tolist(), np.flatnonzero(opens).tolist()
            result += [classes[at : at + len(word)] for at, word in zip(firsts, some, strict=True)]
        return result
