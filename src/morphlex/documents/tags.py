"""What a tagger says about a word."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from morphlex.documents.word_types import Ints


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


class Tagging(NamedTuple):
    """Each word's tag, as its place in `tags`."""

    ids: Ints
    tags: Sequence[Tag]

    def described(self, describe: Callable[[Tag], str]) -> list[str]:
        """`describe(tag)` for each word, called for each word or each tag, whichever are fewer."""
        ids, tags = self
        if len(ids) < len(tags):
            return [describe(tags[index]) for index in ids.tolist()]
        return np.array([describe(tag) for tag in tags], object)[ids].tolist()

    def sliced(self, words: Ints) -> "Tagging":
        """For some words, with only the tags that they have."""
        used, ids = np.unique(self.ids[words], return_inverse=True)
        return Tagging(ids, [self.tags[tag] for tag in used])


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
