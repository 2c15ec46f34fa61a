"""What a tagger says about a word."""

from typing import NamedTuple


class Tag(NamedTuple):
    """A word's universal tag, its corpus's own tag, and its features as in CoNLL-U.

    A part that the model doesn't give is the empty string.
    """

    upos: str = ""
    xpos: str = ""
    feats: str = ""

    @property
    def short(self) -> str:
        """The corpus's own tag or, if it has none, the universal one."""
        return self.xpos or self.upos


UPOS = {
    "ADJ": "adjective",
    "ADP": "adposition",
    "ADV": "adverb",
    "AUX": "auxiliary",
    "CCONJ": "coordinating conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NOUN": "noun",
    "NUM": "numeral",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "proper noun",
    "PUNCT": "punctuation",
    "SCONJ": "subordinating conjunction",
    "SYM": "symbol",
    "VERB": "verb",
    "X": "other",
}
