"""A text in outline, so that rules can be patterns."""

import numpy as np

from morphlex.documents.word_types import Flags, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.tokenizing.piece_finder import Pieces
from morphlex.tokenizing.roles import PARAGRAPH_GAP, SPACE, TOUCHING, UNFINISHED

_GAPS = bytes.maketrans(b"\0\1\2", (SPACE + TOUCHING + PARAGRAPH_GAP).encode())
_NO_LINES = np.zeros(0, np.int64)


class Sketch:
    r"""Its `string` has two characters for each piece: the gap before it, and its role.

    `"Go!" she said.` is `\n"=W=!=" w v=.\n`. A paragraph's gap stands at both ends, and no rule
    matches across one, so none sees beyond a paragraph or a document.
    """

    def __init__(
        self, language: Language, text: str, pieces: Pieces, types: WordTypes, roles: bytes
    ) -> None:
        self.language, self.text, self.pieces, self._types = language, text, pieces, types
        self.roles, self.letters = roles, roles.decode()
        self.touching = pieces.touching
        self.string = _string(roles, self.touching, pieces.opens_paragraph)
        self.lines = _lines(pieces)

    def gap(self, place: int) -> str:
        return self.string[2 * place]

    def norm(self, place: int) -> str:
        return self._types.norms[self.pieces.type[place]]

    def length(self, first: int, end: int) -> int:
        """Of some pieces, in characters."""
        return int(self.pieces.end[end - 1] - self.pieces.start[first])

    def is_unfinished(self, end: int) -> bool:
        """Whether the piece before `end` calls for more, as a comma or "and" does."""
        last = end - 1
        return self.letters[last] in UNFINISHED or self.norm(last) in self.language.unfinished_words


def _string(roles: bytes, touching: Flags, opens_paragraph: Flags) -> str:
    characters = bytearray(PARAGRAPH_GAP.encode() * (2 * len(roles) + 1))
    gaps = touching.view(np.uint8) + 2 * opens_paragraph.view(np.uint8)
    characters[:-1:2], characters[1::2] = gaps.tobytes().translate(_GAPS), roles
    return characters.decode()


def _lines(pieces: Pieces) -> Ints:
    """The first piece of each line, in the paragraphs that have several."""
    if np.count_nonzero(pieces.opens_line) == np.count_nonzero(pieces.opens_paragraph):
        return _NO_LINES
    firsts = pieces.opens_line.nonzero()[0]
    is_inner = ~pieces.opens_paragraph[firsts]
    return firsts[is_inner | np.append(is_inner[1:], False)]
