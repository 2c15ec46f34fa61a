"""Tokens and sentences by rule, for a language that has no trained tokenizer."""

import numpy as np

from morphlex.documents.batch import SENTENCE, TOKEN
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.tokenizing.roles import CAPITAL, CLOSING, LOWER, QUOTE, among
from morphlex.tokenizing.sketch import Sketch
from morphlex.tokenizing.tokenizer import BaseTokenizer

_TERMINALS = ".?!…؟۔।॥։።。"
_IS_CAPITAL, _IS_CLOSING, _IS_LOWER = among(CAPITAL), among(CLOSING + QUOTE), among(LOWER)


class RuleTokenizer(BaseTokenizer):
    """A sentence ends at a full stop and its quotes, before a space and no lower-case letter."""

    def _guess(self, sketch: Sketch, types: WordTypes) -> tuple[Array, Array]:
        pieces, touching, roles = sketch.pieces, sketch.touching, sketch.roles
        ends = types.lookup(_are_terminals, pieces.type)
        ends[1:] &= ~(touching[1:] & _IS_CAPITAL(roles)[:-1])
        ends[1:] |= ends[:-1] & touching[1:] & _IS_CLOSING(roles)[1:]
        opens = np.full(len(roles), TOKEN, np.int8)
        opens[1:][ends[:-1] & ~touching[1:] & ~_IS_LOWER(roles)[1:]] = SENTENCE
        return opens, np.zeros(len(roles), np.int8)


def _are_terminals(types: WordTypes, ids: Ints) -> Array:
    return np.array([norm[0] in _TERMINALS for norm in types.norms_of(ids)])
