"""Read CoNLL-U."""

import re
from collections.abc import Iterable, Iterator

from morphlex.documents.records import SentenceRecord, TokenRecord, WordRecord
from morphlex.documents.tags import Tag
from morphlex.errors import InputError

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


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
            lemma, upos, xpos, feats, head, deprel = ("" if it == "_" else it for it in cells[2:8])
            word = WordRecord(form, Tag(upos, xpos, feats), lemma, head, deprel)
            sentence.tokens[-1].words.append(word)
            words_read += 1
    if words_read < token_ends_at or not words_read or not all(t.words for t in sentence.tokens):
        problem = "the sentence ends before all of its words; add them or mend the ID range"
        raise InputError.at(source, block[-1][0], problem)
    return sentence
