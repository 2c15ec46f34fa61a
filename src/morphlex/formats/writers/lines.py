"""The formats that have a line for each sentence, and Festival's, which has one for each word."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from morphlex.documents.batch import SENTENCE, TOKEN, Batch
from morphlex.documents.cells import as_text
from morphlex.documents.morphemes import Pronunciation
from morphlex.documents.word_types import Ints, once_each
from morphlex.errors import InputError
from morphlex.formats import escaping
from morphlex.formats.escaping import one_line
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers.base import Writer
from morphlex.languages import transliteration

_SPAN_LAYERS = {"chunk": "chunks", "entity": "entities"}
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


class _Lines(Writer):
    """Documents have a blank line between them."""

    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        cells, bounds = self._cells(batch), pairwise(batch.bounds(SENTENCE))
        return [" ".join(filter(None, cells[first:last])) + "\n" for first, last in bounds]

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        if next(self._numbers) > 1 and isinstance(document.content, str | Iterator):
            yield b"\n"
        yield from sentences

    @abstractmethod
    def _cells(self, batch: Batch) -> list[str]: ...


class Brackets(_Lines):
    """[NP The quick brown fox] [VP jumped]; or entities, if those are the only spans asked for."""

    _default_spans: Sequence[str] = ("chunk",)

    def _cells(self, batch: Batch) -> list[str]:
        spans = [name for name in self._extras if name in _SPAN_LAYERS] or self._default_spans
        if others := [name for name in self._extras if name not in ("morphemes", *spans[:1])]:
            raise InputError(f"this format has no place for the {others[0]}; use another format")
        forms = batch.column("text")
        if "morphemes" in self._extras:
            forms = once_each(
                lambda it: as_text("morphemes", it)["morphemes"], batch.layer("morphemes")
            )
        cells = self._words(batch, [form.replace(" ", "_") for form in one_line(forms)])
        return batch.layer(_SPAN_LAYERS[spans[0]]).bracketed(cells) if spans else cells

    def _words(self, batch: Batch, forms: list[str]) -> list[str]:
        return forms


class Tagged(Brackets):
    """word/TAG, with the UPOS where the model has one."""

    _default_spans = ()

    def _words(self, batch: Batch, forms: list[str]) -> list[str]:
        tags = batch.by_tag(lambda tag: f"/{tag.upos or tag.xpos}".rstrip("/"))
        return list(map(str.__add__, forms, tags))


class Phonemes(_Lines):
    def _cells(self, batch: Batch) -> list[str]:
        return once_each(lambda sound: str(sound or ""), batch.column("pronunciation"))


class Latin(Writer):
    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        starts, ends, convert = (
            batch.column("start"),
            batch.column("end"),
            transliteration().to_latin,
        )
        return [
            convert(escaping.line(batch.text[starts[first] : ends[last - 1]])) + "\n"
            for first, last in pairwise(batch.bounds(SENTENCE))
        ]

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        return iter(sentences)


class Festival(Writer):
    """A lexicon: each word with each of its tags and sounds, once."""

    def __init__(self, layers: Sequence[str]) -> None:
        super().__init__(layers)
        self._written: set[bytes] = set()

    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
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
