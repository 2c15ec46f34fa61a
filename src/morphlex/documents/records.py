"""Sentences as a treebank gives them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from morphlex.documents.tags import Tag


class WordRecord(NamedTuple):
    form: str
    tag: Tag = Tag()
    lemma: str = ""
    head: str = ""
    deprel: str = ""


class TokenRecord(NamedTuple):
    form: str
    words: list[WordRecord]
    space_after: bool = True

    @property
    def is_concatenation(self) -> bool:
        """Whether the words spell the token, as do + n't do and de + le (du) don't."""
        return self.form == "".join(word.form for word in self.words)

    @property
    def gap(self) -> str:
        return " " if self.space_after else ""


@dataclass
class SentenceRecord:
    tokens: list[TokenRecord] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    # From CoNLL-U: every line but the comments, so that what isn't worked out anew can be kept.
    lines: list[str] = field(default_factory=list, compare=False, repr=False)

    @classmethod
    def of_words(cls, words: Iterable[WordRecord]) -> "SentenceRecord":
        return cls([TokenRecord(word.form, [word]) for word in words])

    @property
    def words(self) -> list[WordRecord]:
        return [word for token in self.tokens for word in token.words]

    @property
    def text(self) -> str:
        return "".join(token.form + token.gap for token in self.tokens).rstrip(" ")

    @property
    def starts_paragraph(self) -> bool:
        return any(line.startswith(("# newpar", "# newdoc")) for line in self.comments)


Treebank = list[SentenceRecord]


def retag(sentences: Iterable[SentenceRecord], change: Callable[[Tag], Tag]) -> None:
    for sentence in sentences:
        for token in sentence.tokens:
            token.words[:] = [word._replace(tag=change(word.tag)) for word in token.words]
