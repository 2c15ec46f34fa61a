"""Tokens and sentences by rule, for a language that has no trained tokenizer."""

import numpy as np

from morphlex.documents.batch import PARAGRAPH, SENTENCE, TOKEN, Words
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.tokenizing.piece_finder import PieceFinder

_OTHER, _TERMINAL, _CLOSING, _INITIAL, _LOWER_CASE = range(5)
_TERMINALS, _CLOSERS = ".?!…؟۔।॥։።。", ")]\"'»«”“’"


class RuleTokenizer:
    """A sentence ends at a full stop and its quotes, before a space and no lower-case letter."""

    def __init__(self, language: Language) -> None:
        self.piece_finder = PieceFinder(language)

    def __call__(self, text: str, types: WordTypes) -> Words:
        pieces = self.piece_finder(text, types)
        roles, touching = types.lookup(_roles, pieces.type), pieces.touching
        ends = roles == _TERMINAL
        ends[1:] &= ~(touching[1:] & (roles[:-1] == _INITIAL))
        ends[1:] |= ends[:-1] & touching[1:] & (roles[1:] == _CLOSING)
        opens = np.full(len(roles), TOKEN, np.int8)
        opens[1:][ends[:-1] & ~touching[1:] & (roles[1:] != _LOWER_CASE)] = SENTENCE
        opens[pieces.opens_paragraph] = PARAGRAPH
        return Words(pieces.start, pieces.end, pieces.type, pieces.type, opens)


def _roles(types: WordTypes, ids: Ints) -> Array:
    return np.array(list(map(_role, types.norms_of(ids))), np.uint8)


def _role(norm: str) -> int:
    if norm[0] in _TERMINALS:
        return _TERMINAL
    if norm[0] in _CLOSERS:
        return _CLOSING
    if norm[0].islower():
        return _LOWER_CASE
    return _INITIAL if len(norm) == 1 and norm.isupper() else _OTHER
