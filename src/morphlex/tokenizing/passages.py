"""Cut a long text into passages that can be analysed apart.

The cuts depend on the text alone, not on how it was read, so a streamed file and the same text
in one string get the same result.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from morphlex.pieces import BLANK_LINE

LONGEST = 100_000  # characters; a sentence or a token longer than this is cut
_NEAR_END = 4_000
_MARGIN = 300  # from a window's edges, where the tokenizer lacks context


class Passage(NamedTuple):
    text: str
    offset: int = 0

    @property
    def continues_paragraph(self) -> bool:
        return self.offset > 0 and not BLANK_LINE.match(self.text)


def passages(
    blocks: Iterable[str], sentence_starts: Callable[[str], list[int]]
) -> Iterator[Passage]:
    """At least one passage; together they are the text that `blocks` make up."""
    rest, offset = "", 0
    for block in blocks:
        text, start = rest + block, 0
        while len(text) - start > LONGEST:
            length = _cut(text[start : start + LONGEST], sentence_starts)
            yield Passage(text[start : start + length], offset)
            start, offset = start + length, offset + length
        rest = text[start:]
    yield Passage(rest, offset)


def _cut(window: str, sentence_starts: Callable[[str], list[int]]) -> int:
    """Before the last blank line or, failing that, the last sentence, or the last space."""
    for start in (LONGEST - _NEAR_END, 1):
        if breaks := [match.start() for match in BLANK_LINE.finditer(window, start)]:
            return breaks[-1]
    for start in (LONGEST - _NEAR_END, 0):
        found = sentence_starts(window[start:])
        if inner := [start + at for at in found if _MARGIN < at < LONGEST - start - _MARGIN]:
            return inner[-1]
    *before, _ = window.rsplit(None, 1) or [""]
    return len(before[0]) if before else LONGEST
