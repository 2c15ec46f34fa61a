"""Any other language that is written with spaces."""

import regex

from morphlex import pieces
from morphlex.documents.tags import Tag
from morphlex.languages.language import Language


class Generic(Language):
    code, name = "generic", "a generic language"
    piece_pattern = pieces.compile_pieces(
        word=rf"\p{{L}}{pieces.ALPHANUMERIC}*+(?:[-'’]{pieces.ALPHANUMERIC}++)*+"
    )
    clitic_pattern = regex.compile("(*FAIL)")

    def lemma(self, norm: str, tag: Tag) -> str:
        return norm if tag.upos == "PROPN" else norm.lower()


LANGUAGE = Generic()
