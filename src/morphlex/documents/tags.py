"""What a tagger says about a word."""

from typing import NamedTuple


class Tag(NamedTuple):
    """A word's universal tag, its corpus's own tag, and its features as in CoNLL-U.

    A part that the model doesn't give is the empty string.
    """

    upos: str = ""
    xpos: str = ""
    feats: str = ""


UPOS = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
)  # fmt: skip
