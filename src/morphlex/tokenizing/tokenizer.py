"""From text to tokens, words and sentences. A small network settles what no rule can."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from itertools import product

import numpy as np

from morphlex.documents.batch import PARAGRAPH, SENTENCE, TOKEN, WORD, Words
from morphlex.documents.word_types import Array, Flags, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.networks.network import Network
from morphlex.store import Model
from morphlex.tokenizing import roles as role
from morphlex.tokenizing.clitics import Cutter, certain_clitics
from morphlex.tokenizing.lines import settle_lines
from morphlex.tokenizing.listed_words import ListedWords
from morphlex.tokenizing.lists import settle_lists
from morphlex.tokenizing.piece_finder import PieceFinder, Pieces
from morphlex.tokenizing.roles import Roles, among
from morphlex.tokenizing.sentences import absorb_lone_marks, settle_sentences
from morphlex.tokenizing.sketch import Sketch

JOINED = WORD  # a piece that opens nothing goes on with the token before it
_ALONE = role.ADDRESS + role.PICTURE + role.CODE + role.EMPHASIS + role.BULLET
_ANY = (
    role.WORDS + role.PUNCTUATION + role.HYPHEN + role.SLASH + role.FULL_STOP + role.SYMBOL + _ALONE
)
# The roles of two pieces that are never one token. A quote may be an apostrophe: 'em, dogs'.
_NEVER_JOINED = frozenset(
    (first + second).encode()
    for firsts, seconds in [
        (_ALONE, _ANY),
        (_ANY, _ALONE),
        (role.QUOTE, role.UPPER + role.STOP + role.COMMA + role.EXCLAMATION),
        (role.STOP + role.COMMA + role.EXCLAMATION + role.DASH, role.QUOTE),
    ]
    for first, second in product(firsts, seconds)
)
_ORDINARY_WORDS = role.LOWER_CASE + role.CAPITALISED + role.NUMBER + role.COUNT
_IS_VERBATIM = among(role.ADDRESS + role.PICTURE)
_IS_LINK = among(role.HYPHEN + role.SLASH)
_IS_PLAIN, _IS_FULL_STOP = among(role.PLAIN_WORDS), among(role.FULL_STOP)
_IS_MARK = among(role.PUNCTUATION + role.SYMBOL + role.TITLE)


class BaseTokenizer(ABC):
    """A guess at what each piece opens, and then the rules that overrule it."""

    def __init__(self, language: Language, whole_words: Collection[str] = ()) -> None:
        """Each of `whole_words`, as from a user's lexicon, is always one word."""
        self._language = language
        self.piece_finder = PieceFinder(language)
        self._roles = Roles(language)
        self._listed = ListedWords(whole_words, language) if whole_words else None
        self._cutters = [
            Cutter(language, count + 1, self._listed) for count in range(language.most_clitics)
        ]

    def __call__(self, text: str, types: WordTypes) -> Words:
        pieces = self.piece_finder(text, types)
        roles = types.lookup(self._roles, pieces.type).tobytes()
        sketch = Sketch(self._language, text, pieces, types, roles)
        opens, clitics = self._guess(sketch, types)
        opens[pieces.opens_paragraph] = PARAGRAPH
        for overrule in (settle_sentences, settle_lines, settle_lists, absorb_lone_marks):
            overrule(sketch, opens)
        _free_last_stops(sketch, opens)
        if self._listed:
            self._listed.join(text, pieces, types, opens)
        joined = opens == JOINED
        if joined.any():
            pieces = pieces.merged(joined, text, types)
            opens, clitics = opens[~joined], clitics[np.append(~joined[1:], True)]
        return self._words(pieces, opens, clitics, types)

    @abstractmethod
    def _guess(self, sketch: Sketch, types: WordTypes) -> tuple[Array, Array]:
        """What each piece opens, and how many clitics end the token that it ends."""

    def _words(self, tokens: Pieces, opens: Array, clitics: Array, types: WordTypes) -> Words:
        cut = np.flatnonzero(clitics)
        if not len(cut):
            return Words(tokens.start, tokens.end, tokens.type, tokens.type, opens)
        parts = np.zeros((len(cut), len(self._cutters) + 1, 2), np.int32)
        for count, cutter in enumerate(self._cutters, 1):
            rows = np.flatnonzero(clitics[cut] == count)
            if len(rows):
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


class Tokenizer(BaseTokenizer):
    """The guess is a trained network's, kept to what is possible."""

    def __init__(self, language: Language, model: Model, whole_words: Collection[str] = ()) -> None:
        super().__init__(language, whole_words)
        self._network = Network(model, language)
        self._opens, self._clitics = np.array(model.manifest["classes"], np.int8).T

    def _guess(self, sketch: Sketch, types: WordTypes) -> tuple[Array, Array]:
        pieces, touching, roles = sketch.pieces, sketch.touching, sketch.roles
        classes = self._network.classify(types, pieces.type, pieces.opens_paragraph, touching)
        opens, clitics = self._opens.take(classes), self._clitics.take(classes)
        clitics[_IS_VERBATIM(roles)] = 0
        np.maximum(clitics, types.lookup(self._certain_clitics, pieces.type), out=clitics)
        _limit_joins(opens, roles, touching)
        if not self._language.has_open_sentences:
            opens[1:][(opens[1:] == SENTENCE) & _IS_PLAIN(roles)[:-1]] = TOKEN
        if self._language.full_stops:
            _end_at_full_stops(opens, roles, pieces.opens_paragraph)
        return opens, clitics

    def _certain_clitics(self, types: WordTypes, ids: Ints) -> Array:
        norms = types.norms_of(ids)
        counts = [certain_clitics(self._language, it) if "'" in it else 0 for it in norms]
        return np.array(counts, np.int8)


def _limit_joins(opens: Array, roles: bytes, touching: Flags) -> None:
    places = (opens == JOINED).nonzero()[0]
    if not len(places):
        return
    pairs = (roles[place - 1 : place + 1] for place in places.tolist())
    never = np.fromiter(map(_NEVER_JOINED.__contains__, pairs), np.bool_, len(places))
    opens[places[never | ~touching[places]]] = TOKEN
    # A hyphen or slash between two pieces is joined to both (e-mail) or to neither.
    links = (_IS_LINK(roles)[:-1] & touching[:-1] & touching[1:]).nonzero()[0]
    halves = links[(opens[links] == JOINED) != (opens[links + 1] == JOINED)]
    opens[halves] = opens[halves + 1] = TOKEN


def _free_last_stops(sketch: Sketch, opens: Array) -> None:
    """A sentence's own full stop is no part of an ordinary word before it."""
    for place in (opens == JOINED).nonzero()[0].tolist():
        is_stop = (
            sketch.letters[place] == role.STOP and sketch.letters[place - 1] in _ORDINARY_WORDS
        )
        if is_stop and (place + 1 == len(opens) or opens[place + 1] >= SENTENCE):
            opens[place] = TOKEN


def _end_at_full_stops(opens: Array, roles: bytes, opens_paragraph: Flags) -> None:
    after_stop = np.zeros(len(roles), np.bool_)
    after_stop[1:] = _IS_FULL_STOP(roles)[:-1] & ~opens_paragraph[1:]
    is_plain = _IS_PLAIN(roles)
    opens[after_stop & is_plain] = SENTENCE
    # A quote between the two goes with either sentence, as the network chose.
    marks = (after_stop[:-1] & _IS_MARK(roles)[:-1] & is_plain[1:]).nonzero()[0]
    opens[marks + 1] = np.where(opens[marks] == SENTENCE, TOKEN, SENTENCE)
