"""The formats for speech tools."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple

from morphlex.documents.batch import SENTENCE, TOKEN, Batch
from morphlex.documents.columns import Column
from morphlex.documents.morphemes import Pronunciation
from morphlex.documents.word_types import once_each
from morphlex.formats import escaping
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers.base import Plan, Sheet, TextWriter
from morphlex.formats.writers.lines import Lines

_PHONE = re.compile("tʃ|dʒ|.")
_FESTIVAL_PHONES, _ESPEAK_PHONES, _PIPER_PHONES = (
    dict(pair.split(":") for pair in pairs.split())
    for pairs in (
        "æ:a ɒ:aa tʃ:ch dʒ:jh ʃ:sh ʒ:zh ɢ:q ʔ:gs j:y",
        "æ:a ɒ:A tʃ:tS dʒ:dZ ʃ:S ʒ:Z ɢ:q1 ʔ:?",
        "æ:a ɒ:ɑ ɢ:q1 g:ɡ",  # as eSpeak NG writes IPA, which is what the voices learnt from
    )
)
# The marks that a voice heeds, in ASCII. Any other that parts phrases is a comma.
_PAUSES = dict(zip(".!?؟,،;؛:…()[]—–-", ".!??,,;;:.,,,,,,,", strict=True))


class _Token(NamedTuple):
    """With those after it that its pronunciation reads too."""

    place: int
    start: int
    end: int
    sound: Pronunciation | None


def _tokens(batch: Batch) -> Iterator[_Token]:
    sounds, starts, ends = map(batch.column, ("pronunciation", "start", "end"))
    bounds, number = batch.bounds(TOKEN), 0
    while number < len(bounds) - 1:
        place = bounds[number]
        number = min(number + (sounds[place].tokens if sounds[place] else 1), len(bounds) - 1)
        yield _Token(place, starts[place], ends[bounds[number] - 1], sounds[place])


class _Speech(TextWriter):
    @classmethod
    def more_layers(cls, columns: Sequence[Column[Any]]) -> list[str]:
        return ["pronunciation"]


class _Sounds(_Speech, Lines):
    """Words as their sounds, and the marks of pauses and questions between them."""

    @abstractmethod
    def _word(self, sound: Pronunciation) -> str: ...

    def _words(self, sound: Pronunciation | None) -> str:
        return " ".join(map(self._word, sound.words or [sound])) if sound else ""

    def _cells(self, batch: Batch) -> list[str]:
        cells = once_each(self._words, batch.column("pronunciation"))
        opens_sentence, last = batch.opens_sentence.tolist(), None
        for place, start, end, sound in _tokens(batch):
            if sound or opens_sentence[place]:
                last = place if sound else None
            if sound or last is None:
                continue
            text = batch.text[start:end]
            is_inside_word = batch.text[start - 1].isalnum() and batch.text[end : end + 1].isalnum()
            if text[-1] in _PAUSES and not (text == "-" and is_inside_word):
                # Of several marks, the strongest is kept.
                marks = [*map(_PAUSES.get, text), cells[last][-1]]
                strongest = next(mark for mark in "?!.:;," if mark in marks)
                cells[last] = cells[last].rstrip("?!.:;,") + strongest
        return cells


class Phonemes(_Sounds):
    def _word(self, sound: Pronunciation) -> str:
        return str(sound)


class Piper(_Sounds):
    """Between [[ and ]], with the stress just before its vowel."""

    _phones: ClassVar[dict[str, str]] = _PIPER_PHONES
    _stress, _boundary = "ˈ", ""

    def sentences(self, sheet: Sheet) -> list[str]:
        return [self._bracketed(line[:-1]) + "\n" for line in super().sentences(sheet)]

    def _bracketed(self, line: str) -> str:
        return f"[[{line}]]" if line else ""

    def _word(self, sound: Pronunciation) -> str:
        syllables = []
        for number, syllable in enumerate(sound.syllables):
            first, *rest = (self._phones.get(it, it) for it in _PHONE.findall(syllable))
            stress = self._stress if number == sound.stress else ""
            # eSpeak NG writes no glottal stop at the start of a word.
            onset = "" if number == 0 and syllable[0] == "ʔ" else first
            syllables.append(onset + stress + "".join(rest))
        return self._boundary.join(syllables)


class Espeak(Piper):
    """The same in eSpeak NG's own names for phonemes. It reads punctuation only outside [[ ]]."""

    _phones = _ESPEAK_PHONES
    _stress, _boundary = "'", "|"  # so that t and S in two syllables aren't read as tS

    def _words(self, sound: Pronunciation | None) -> str:
        return f"[[{super()._words(sound)}]]" if sound else ""

    def _bracketed(self, line: str) -> str:
        return line.replace("]] [[", " ")


class Spoken(_Speech, Lines):
    """The text, with numbers, signs and abbreviations in words."""

    def _cells(self, batch: Batch) -> list[str]:
        cells, opens_sentence = [""] * len(batch), batch.opens_sentence.tolist()
        cell, last_end, before = 0, 0, None
        for place, start, end, sound in _tokens(batch):
            words_meet = sound and before and (sound.spoken or before.spoken)
            if opens_sentence[place] or start > last_end or words_meet:
                cell = place
            cells[cell] += (sound and sound.spoken) or escaping.line(batch.text[start:end])
            last_end, before = end, sound
        return cells


class Festival(_Speech):
    """A lexicon: each word once for each way that it is said, and without an unwritten ezafe."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._written: set[tuple[bytes, bytes]] = set()

    def sentences(self, sheet: Sheet) -> list[str]:
        batch = sheet.batch
        sounds, tags = once_each(_syllables, batch.column("pronunciation")), batch.column("upos")
        norms, entries = batch.types.norms_of(batch.words.token_type), [""] * len(batch)
        for place, start, end, sound in _tokens(batch):
            if sound:
                text = norms[place] if sound.tokens == 1 else batch.text[start:end]
                word = re.sub(r'["\\]', r"\\\g<0>", escaping.line(text))
                entries[place] = f'("{word}" {tags[place].lower() or "nil"} {sounds[place]})\n'
        return ["".join(entries[first:last]) for first, last in pairwise(batch.bounds(SENTENCE))]

    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]:
        for entry in (line for each in sentences for line in each.splitlines(keepends=True)):
            word, _, rest = entry.rpartition(b'" ')
            _, _, syllables = rest.partition(b" ")
            if (word, syllables) not in self._written:
                self._written.add((word, syllables))
                yield entry


def _syllables(sound: Pronunciation | None) -> str:
    if not sound:
        return ""
    word = sound.citation or sound
    phones = (
        " ".join(_FESTIVAL_PHONES.get(it, it) for it in _PHONE.findall(each))
        for each in word.syllables
    )
    return "(" + " ".join(f"(({it}) {int(n == word.stress)})" for n, it in enumerate(phones)) + ")"
