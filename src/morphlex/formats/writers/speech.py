"""The formats for speech tools."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from morphlex.documents.batch import SENTENCE, TOKEN, Batch
from morphlex.documents.columns import Column
from morphlex.documents.morphemes import Pronunciation
from morphlex.documents.word_types import once_each
from morphlex.formats import escaping
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers.base import Plan, Sheet, TextWriter
from morphlex.formats.writers.lines import Lines

_PHONES = {
    "æ": "a",
    "ɒ": "aa",
    "tʃ": "ch",
    "dʒ": "jh",
    "ʃ": "sh",
    "ʒ": "zh",
    "ɢ": "q",
    "ʔ": "gs",
    "j": "y",
}


class _Speech(TextWriter):
    @classmethod
    def more_layers(cls, columns: Sequence[Column[Any]]) -> list[str]:
        return ["pronunciation"]


class Phonemes(_Speech, Lines):
    def _cells(self, batch: Batch) -> list[str]:
        return once_each(lambda sound: str(sound or ""), batch.column("pronunciation"))


class Festival(_Speech):
    """A lexicon: each word with each of its tags and sounds, once."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._written: set[bytes] = set()

    def sentences(self, sheet: Sheet) -> list[str]:
        batch = sheet.batch
        sounds, tags = once_each(_syllables, batch.column("pronunciation")), batch.column("upos")
        norms, entries = batch.types.norms_of(batch.words.token_type), [""] * len(batch)
        for place in batch.bounds(TOKEN)[:-1]:
            if sounds[place]:
                word = re.sub(r'["\\]', r"\\\g<0>", escaping.line(norms[place]))
                entries[place] = f'("{word}" {tags[place].lower() or "nil"} {sounds[place]})\n'
        return ["".join(entries[first:last]) for first, last in pairwise(batch.bounds(SENTENCE))]

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        for entry in (line for each in sentences for line in each.splitlines(keepends=True)):
            if entry not in self._written:
                self._written.add(entry)
                yield entry


def _syllables(sound: Pronunciation | None) -> str:
    if not sound:
        return ""
    phones = (
        " ".join(_PHONES.get(it, it) for it in re.findall("tʃ|dʒ|.", each))
        for each in sound.syllables
    )
    return "(" + " ".join(f"(({it}) {int(n == sound.stress)})" for n, it in enumerate(phones)) + ")"
