"""From text to tokens, words and sentences. A small network settles what a pattern can't."""

import numpy as np

from morphlex.documents.batch import PARAGRAPH, SENTENCE, TOKEN, WORD, Words
from morphlex.documents.word_types import Array, Flags, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.networks.features import ORDINARY, kinds
from morphlex.networks.network import Network
from morphlex.store import Model
from morphlex.tokenizing.clitics import Cutter
from morphlex.tokenizing.piece_finder import PieceFinder, Pieces

JOINED = WORD  # a piece that opens nothing goes on with the token before it
_PLAIN, _MARK, _LINK, _FULL_STOP, _VERBATIM = range(5)


class Tokenizer:
    """A piece's class says what it opens, and how many clitics end the token that it ends."""

    def __init__(self, language: Language, model: Model) -> None:
        self._language = language
        self.piece_finder = PieceFinder(language)
        self._network = Network(model, language)
        self._opens, self._clitics = np.array(model.manifest["classes"], np.int8).T
        self._cutters = [Cutter(language, count + 1) for count in range(language.most_clitics)]

    def __call__(self, text: str, types: WordTypes) -> Words:
        pieces = self.piece_finder(text, types)
        touching = pieces.touching
        classes = self._network.classify(types, pieces.type, pieces.opens_paragraph, touching)
        roles = types.lookup(self._roles, pieces.type)
        opens, clitics = self._opens[classes], self._clitics[classes] * (roles != _VERBATIM)
        self._overrule(opens, roles, touching, pieces.opens_paragraph)
        opens[pieces.opens_paragraph] = PARAGRAPH
        joined = opens == JOINED
        if joined.any():
            pieces = pieces.merged(joined, text, types)
            opens, clitics = opens[~joined], clitics[np.append(~joined[1:], True)]
        return self._words(pieces, opens, clitics, types)

    def _overrule(
        self, opens: Array, roles: Array, touching: Flags, opens_paragraph: Flags
    ) -> None:
        """Keep the network to what is possible."""
        before = np.where(opens_paragraph[1:], _MARK, roles[:-1])
        after, rest = roles[1:], opens[1:]
        may_join = touching[1:] & (before != _VERBATIM) & (after != _VERBATIM)
        rest[(rest == JOINED) & ~may_join] = TOKEN
        # A hyphen or slash between two pieces is joined to both (e-mail) or to neither.
        links = np.flatnonzero((after[:-1] == _LINK) & may_join[:-1] & may_join[1:])
        if len(links):
            halves = links[(rest[links] == JOINED) != (rest[links + 1] == JOINED)]
            rest[halves] = rest[halves + 1] = TOKEN
        if not self._language.has_open_sentences:
            rest[(rest == SENTENCE) & (before == _PLAIN)] = TOKEN
        if self._language.full_stops:
            rest[(before == _FULL_STOP) & (after == _PLAIN)] = SENTENCE
            # A quote between the two goes with either sentence, as the network chose.
            marks = np.flatnonzero(
                (before[:-1] == _FULL_STOP) & (after[:-1] == _MARK) & (after[1:] == _PLAIN)
            )
            rest[marks + 1] = np.where(rest[marks] == SENTENCE, TOKEN, SENTENCE)

    def _roles(self, types: WordTypes, ids: Ints) -> Array:
        known = {"-": _LINK, "/": _LINK, **dict.fromkeys(self._language.full_stops, _FULL_STOP)}
        roles = [
            _PLAIN if n[0].isalnum() and n[-1] != "." else known.get(n, _MARK)
            for n in types.norms_of(ids)
        ]
        return np.where(types.lookup(kinds, ids) == ORDINARY, roles, _VERBATIM).astype(np.uint8)

    def _words(self, tokens: Pieces, opens: Array, clitics: Array, types: WordTypes) -> Words:
        cut = np.flatnonzero(clitics)
        if not len(cut):
            return Words(tokens.start, tokens.end, tokens.type, tokens.type, opens)
        parts = np.zeros((len(cut), len(self._cutters) + 1, 2), np.int32)
        for count, cutter in enumerate(self._cutters, 1):
            if len(rows := np.flatnonzero(clitics[cut] == count)):
                parts[rows] = types.lookup(cutter, tokens.type[cut[rows]])
        rows, columns = np.nonzero(parts[:, :, 0])
        sizes = np.ones(len(opens), np.int64)
        sizes[cut] = np.bincount(rows)
        firsts = np.cumsum(sizes) - sizes
        places = firsts[cut][rows] + columns
        token_type, start = np.repeat(tokens.type, sizes), np.repeat(tokens.start, sizes)
        ids = token_type.copy()
        ids[places] = parts[rows, columns, 0]
        start[places] += parts[rows, columns, 1]
        word_opens = np.full(len(ids), WORD, np.int8)
        word_opens[firsts] = opens
        return Words(start, start + types.lengths_of(ids), ids, token_type, word_opens)
