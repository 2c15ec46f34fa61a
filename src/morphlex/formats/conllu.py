"""Read CoNLL-U."""

import re
from collections.abc import Iterable, Iterator

from morphlex.documents.records import SentenceRecord, TokenRecord, WordRecord
from morphlex.documents.tags import Tag
from morphlex.errors import InputError

FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
ID, MISC = FIELDS.index("id"), FIELDS.index("misc")
_ID = re.compile(r"(?P<first>[0-9]{1,9})(?:-(?P<last>[0-9]{1,9})|(?P<empty_node>\.[0-9]{1,9}))?")


def parse(lines: Iterable[str], source: str = "CoNLL-U text") -> Iterator[SentenceRecord]:
    """Read sentences lazily. Empty nodes are no words, and stay among a sentence's `lines`."""
    block: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if line := line.strip():
            block.append((number, line))
        elif any(not text.startswith("#") for _, text in block):
            yield _sentence(block, source)
            block = []
    if any(not text.startswith("#") for _, text in block):
        yield _sentence(block, source)


def cells_of(line: str) -> list[str]:
    return [cell.strip(" ") for cell in line.split("\t")]


def _sentence(block: list[tuple[int, str]], source: str) -> SentenceRecord:
    sentence = SentenceRecord()
    words_read = token_ends_at = 0
    for number, line in block:
        if line.startswith("#"):
            sentence.comments.append(line)
            continue
        sentence.lines.append(line)
        cells = cells_of(line)
        if len(cells) != len(FIELDS):
            problem = f"CoNLL-U needs 10 columns separated by tabs, and this has {len(cells)}"
            raise InputError.at(source, number, problem)
        identifier, form, *analysis, _, misc = cells
        index, form = _ID.fullmatch(identifier), form.strip()
        if index and index["empty_node"]:
            continue
        if not index or int(index["first"]) != words_read + 1:
            problem = (
                f"expected the ID {words_read + 1}, found {identifier!r}; "
                "number the words from 1, with a blank line between sentences"
            )
            raise InputError.at(source, number, problem)
        if not form:
            raise InputError.at(source, number, "the FORM column is empty; fill it in")
        if words_read >= token_ends_at:
            sentence.tokens.append(TokenRecord(form, [], "SpaceAfter=No" not in misc.split("|")))
            token_ends_at = int(index["last"] or index["first"])
        if not index["last"]:
            lemma, upos, xpos, feats, head, deprel = ("" if it == "_" else it for it in analysis)
            word = WordRecord(form, Tag(upos, xpos, feats), lemma, head, deprel)
            sentence.tokens[-1].words.append(word)
            words_read += 1
    if words_read < token_ends_at or not words_read or not all(t.words for t in sentence.tokens):
        problem = "the sentence ends before all of its words; add them or mend the ID range"
        raise InputError.at(source, block[-1][0], problem)
    return sentence
