"""CoNLL-U as plain records, and its parser."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from morphlex.documents.tags import Tag
from morphlex.errors import InputError

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


class WordRecord(NamedTuple):
    form: str
    tag: Tag = Tag()
    lemma: str = ""

    @classmethod
    def of_pair(cls, pair: tuple[str, str]) -> "WordRecord":
        if isinstance(pair, str) or len(pair) != 2 or not all(map(str.strip, pair)):
            problem = "is not a word and its tag; give each sentence as a list of pairs"
            raise InputError(f"{pair!r} {problem}")
        return cls(pair[0].strip(), Tag(xpos=pair[1].strip()))


class TokenRecord(NamedTuple):
    form: str
    words: list[WordRecord]
    space_after: bool = True

    @property
    def is_concatenation(self) -> bool:
        """Whether the words spell the token, as do + n't do and de + le (du) don't."""
        return self.form == "".join(word.form for word in self.words)


@dataclass
class SentenceRecord:
    tokens: list[TokenRecord] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)

    @classmethod
    def of_words(cls, words: Iterable[WordRecord]) -> "SentenceRecord":
        return cls([TokenRecord(word.form, [word]) for word in words])

    @property
    def words(self) -> list[WordRecord]:
        return [word for token in self.tokens for word in token.words]

    @property
    def text(self) -> str:
        return "".join(token.form + " " * token.space_after for token in self.tokens).rstrip(" ")

    @property
    def starts_paragraph(self) -> bool:
        return any(line.startswith(("# newpar", "# newdoc")) for line in self.comments)


Treebank = list[SentenceRecord]


def retag(sentences: Iterable[SentenceRecord], change: Callable[[Tag], Tag]) -> None:
    for sentence in sentences:
        for token in sentence.tokens:
            token.words[:] = [word._replace(tag=change(word.tag)) for word in token.words]


def parse(lines: Iterable[str], source: str = "CoNLL-U text") -> Iterator[SentenceRecord]:
    """Read sentences lazily. Trees and empty nodes are skipped."""
    block: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if line := line.strip():
            block.append((number, line))
        elif any(not text.startswith("#") for _, text in block):
            yield _sentence(block, source)
            block = []
    if any(not text.startswith("#") for _, text in block):
        yield _sentence(block, source)


def _sentence(block: list[tuple[int, str]], source: str) -> SentenceRecord:
    sentence = SentenceRecord()
    words_read = token_ends_at = 0
    for number, line in block:
        if line.startswith("#"):
            sentence.comments.append(line)
            continue
        cells = [cell.strip(" ") for cell in line.split("\t")]
        if len(cells) != 10:
            problem = f"CoNLL-U needs 10 columns separated by tabs, and this has {len(cells)}"
            raise InputError.at(source, number, problem)
        index, form = _ID.fullmatch(cells[0]), cells[1].strip()
        if index and index[2] == ".":
            continue
        if not index or int(index[1]) != words_read + 1:
            problem = (
                f"expected the ID {words_read + 1}, found {cells[0]!r}; "
                "number the words from 1, with a blank line between sentences"
            )
            raise InputError.at(source, number, problem)
        if not form:
            raise InputError.at(source, number, "the FORM column is empty; fill it in")
        if words_read >= token_ends_at:
            space_after = "SpaceAfter=No" not in cells[9].split("|")
            sentence.tokens.append(TokenRecord(form, [], space_after))
            token_ends_at = int(index[3] or index[1])
        if not index[2]:
            lemma, upos, xpos, feats = ("" if cell == "_" else cell for cell in cells[2:6])
            sentence.tokens[-1].words.append(WordRecord(form, Tag(upos, xpos, feats), lemma))
            words_read += 1
    if words_read < token_ends_at or not words_read or not all(t.words for t in sentence.tokens):
        problem = "the sentence ends before all of its words; add them or mend the ID range"
        raise InputError.at(source, block[-1][0], problem)
    return sentence
