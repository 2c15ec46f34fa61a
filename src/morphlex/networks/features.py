"""The features of a word type, hashed, for all new types at once."""

import unicodedata
import zlib
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.pieces import VERBATIM

Hashes = NDArray[np.uint32]

ORDINARY, URL, EMOJI, INVISIBLE = range(4)
_KINDS = {"url": URL, "emoji": EMOJI, "invisible": INVISIBLE}
_START, _PREFIXES, _SUFFIXES = 16, 4, 5  # how many characters are read from each end
FORM, SUFFIX, SHAPE, HINT = 0, 5, 10, 12  # among the columns: the first of each kind
_TABULATED = 0x2200  # the characters that have a shape of their own: alphabets and punctuation
_SHAPES = {"Lu": 1, "Ll": 2, "Lo": 4, "Mn": 4, "Mc": 4, "Nd": 8, "Pd": 16, "Cf": 32, "Sc": 64}
_OTHER_SHAPE = 128
_MULTIPLIERS = np.array(
    [zlib.crc32(b"%d" % n * 3) ** 3 >> 29 & 0xFFFFFFFF | 1 for n in range(64)], np.uint32
)


class Lexicon(Protocol):
    """All that a network asks of a language."""

    def hints(self, norms: list[str]) -> list[list[str]]: ...


def kinds(types: WordTypes, ids: Ints) -> Array:
    matches = (None if form.isalpha() else VERBATIM.fullmatch(form) for form in types.forms_of(ids))
    return np.array(
        [_KINDS[str(match.lastgroup)] if match else ORDINARY for match in matches], np.uint8
    )


@dataclass(frozen=True)  # equal for one language, so that its networks share the cached results
class FeatureHasher:
    """Columns: the folded form, prefixes, suffixes, shape, length, and the language's hints."""

    language: Lexicon

    def __call__(self, types: WordTypes, ids: Ints) -> Hashes:
        norms = types.norms_of(ids)
        lengths = np.fromiter(map(len, norms), np.int64, len(norms))
        starts, start_shapes = _characters(norms, _START)
        ends, end_shapes = _characters([norm[: -_SUFFIXES - 1 : -1] for norm in norms], _SUFFIXES)
        prefixes = (starts * _MULTIPLIERS[:_START]).cumsum(axis=1, dtype=np.uint32)
        suffixes = (ends * _MULTIPLIERS[-_SUFFIXES:]).cumsum(axis=1, dtype=np.uint32)
        first_two, last = start_shapes[:, :2], end_shapes[:, 0]
        anywhere = np.bitwise_or.reduce(start_shapes, axis=1)
        shape = np.column_stack([first_two, last, anywhere]).view(np.uint32)
        form = prefixes[:, _START - 1] + suffixes[:, _SUFFIXES - 1]
        columns = [
            form,
            prefixes[:, :_PREFIXES],
            suffixes,
            shape,
            np.minimum(lengths, 12) + (types.lookup(kinds, ids).astype(np.int64) << 4),
            *(
                np.fromiter(map(_hash, hints), np.uint32, len(hints))
                for hints in self.language.hints(norms)
            ),
        ]
        hashes = np.column_stack(columns).astype(np.uint32)
        # Each column gets a mixing of its own, so that one table can hold them all.
        salts = _MULTIPLIERS[_START : _START + hashes.shape[1]]
        return (hashes + salts) * salts


def _characters(strings: list[str], width: int) -> tuple[Hashes, Array]:
    """The first characters of each string, folded, and their shapes. Zeros fill short rows."""
    folded, shapes = _character_tables()
    codes = np.array(strings, f"U{width}").view(np.uint32).reshape(-1, width)
    index = np.minimum(codes, _TABULATED).astype(np.intp)
    return codes + folded.take(index), shapes.take(index)


@cache
def _character_tables() -> tuple[Hashes, Array]:
    """What to add to a character to fold case, digits and curly quotes away, and its shape."""
    characters = list(map(chr, range(_TABULATED)))
    folded = [ord("0" if each.isdecimal() else each.lower()[0]) for each in characters]
    folded[ord("‘") : ord("‟") + 1] = b"''''" + b'""""'
    shapes = [
        _SHAPES.get(category, _OTHER_SHAPE) for category in map(unicodedata.category, characters)
    ]
    steps = np.append(np.array(folded) - np.arange(_TABULATED), 0).astype(np.uint32)
    return steps, np.array([0, *shapes[1:], _OTHER_SHAPE], np.uint8)


@cache  # bounded, since hints are classes of words
def _hash(hint: str) -> int:
    return zlib.crc32(hint.encode())
