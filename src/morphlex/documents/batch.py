"""A batch: the words of some texts as arrays, and what the layers have made of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from morphlex.documents.columns import column_named
from morphlex.documents.records import SentenceRecord, TokenRecord
from morphlex.documents.word_types import PADDING, Array, Flags, Ints, WordTypes, distinct
from morphlex.errors import InputError

if TYPE_CHECKING:
    from morphlex.documents.layer import Layer, Layers

# The largest unit that a word opens.
WORD, TOKEN, SENTENCE, PARAGRAPH = range(4)
SEPARATOR = "\n\n"  # between the texts of a batch, so that no context crosses them


class Words(NamedTuple):
    """One entry a word in each array."""

    start: Ints
    end: Ints
    type: Ints
    token_type: Ints  # of the whole token that the word is in
    opens: Array

    def shifted(self, characters: int | Ints) -> "Words":
        return self._replace(start=self.start + characters, end=self.end + characters)


class Extent(NamedTuple):
    """The characters `start:end` of a batch, which are its words `first:last`."""

    start: int
    end: int
    first: int
    last: int


class Layout(NamedTuple):
    """Where texts lie once `SEPARATOR` has joined them. A last entry closes each array."""

    starts: Ints  # each text's first character
    firsts: Ints  # and its first word

    @classmethod
    def of(cls, lengths: Iterable[int], word_starts: Ints) -> "Layout":
        starts = text_starts(lengths)
        return cls(starts, word_starts.searchsorted(starts))

    def for_words(self, values: Array) -> Array:
        """From a value for each text, one for each of its words."""
        return values.repeat(np.diff(self.firsts))

    def extents(self) -> Iterator[Extent]:
        starts, firsts = self.starts.tolist(), self.firsts.tolist()
        ends = (self.starts[1:] - len(SEPARATOR)).tolist()
        return map(Extent, starts, ends, firsts, firsts[1:])


def text_starts(lengths: Iterable[int]) -> Ints:
    """Where each text starts once `SEPARATOR` has joined them, and where one more would."""
    steps = np.array([-len(SEPARATOR), *lengths], np.int64) + len(SEPARATOR)
    return steps.cumsum()


class Batch:
    def __init__(self, text: str, words: Words, types: WordTypes, layers: "Layers | None") -> None:
        self.text, self.layers = text, layers
        self.words: Words = words
        self.types: WordTypes = types
        self.results: dict[type[Layer[Any]], Any] = {}  # of the layers that have run
        self.records: dict[int, SentenceRecord] = {}  # a treebank's sentences, by their first word
        self._columns: dict[str, list[Any]] = {}

    def __len__(self) -> int:
        return len(self.words.type)

    @property
    def opens_sentence(self) -> Flags:
        return self.words.opens >= SENTENCE

    @property
    def extent(self) -> Extent:
        return Extent(0, len(self.text), 0, len(self))

    def column(self, name: str) -> list[Any]:
        """A value for each word, worked out when first asked for."""
        if name not in self._columns:
            self._columns[name] = column_named(name).values(self)
        return self._columns[name]

    def bounds(self, unit: int, first: int = 0, last: int | None = None) -> list[int]:
        """The first word of each token, sentence or paragraph among some words, then their end."""
        opens = self.words.opens[first:last]
        return [*(np.flatnonzero(opens >= unit) + first).tolist(), first + len(opens)]

    def excerpt(self, extents: Sequence[Extent]) -> "Batch":
        """Some stretches, in their order, as the texts of a batch that shares nothing with this."""
        start, end, first, last = np.array(extents).T
        layout = Layout(text_starts(end - start), np.append(0, (last - first).cumsum()))
        places = np.arange(layout.firsts[-1]) + layout.for_words(first - layout.firsts[:-1])
        words = Words(*(array[places] for array in self.words))
        words = words.shifted(layout.for_words(layout.starts[:-1] - start))

        used = distinct(np.concatenate([[PADDING], words.type, words.token_type]))
        renumbered = np.zeros(used[-1] + 1, np.int64)
        renumbered[used] = np.arange(len(used))
        words = words._replace(type=renumbered[words.type], token_type=renumbered[words.token_type])
        types = WordTypes.restore(self.types.forms_of(used), self.types.norms_of(used))

        text = SEPARATOR.join(self.text[extent.start : extent.end] for extent in extents)
        batch = Batch(text, words, types, self.layers)
        for layer, result in list(self.results.items()):
            batch.results[layer] = layer.sliced(result, places)
        if self.records:
            moves = enumerate(places.tolist())
            batch.records = {new: self.records[old] for new, old in moves if old in self.records}
        return batch

    @classmethod
    def of_words(
        cls, sentences: Sequence[Sequence[str]], types: WordTypes, layers: "Layers | None"
    ) -> "Batch":
        """Ready-split sentences, each a text of its words joined by spaces."""
        texts, forms = list(map(" ".join, sentences)), list(chain.from_iterable(sentences))
        if not all(map(str.strip, forms)):
            raise InputError("a ready-split word is empty or only white space; leave it out")
        ids = types.ids(forms)
        lengths = types.lengths_of(ids)
        layout = Layout(text_starts(map(len, texts)), np.cumsum([0, *map(len, sentences)]))
        in_one_line = np.append(0, (lengths + len(" ")).cumsum())
        shifts = layout.starts - in_one_line[layout.firsts]
        start = in_one_line[:-1] + layout.for_words(shifts[:-1])
        opens = np.full(len(ids) + 1, TOKEN, np.int8)
        opens[layout.firsts] = PARAGRAPH
        words = Words(start, start + lengths, ids, ids, opens[:-1])
        return cls(SEPARATOR.join(texts), words, types, layers)

    @classmethod
    def of_records(
        cls, sentences: Iterable[SentenceRecord], types: WordTypes, layers: "Layers | None"
    ) -> "Batch":
        """A treebank's sentences as one text, with their own tokens and words."""
        parts: list[str] = []
        rows: list[tuple[int, str, str, int]] = []
        records = {}
        position, gap = 0, ""
        for sentence in sentences:
            records[len(rows)] = sentence
            opens = PARAGRAPH if sentence.starts_paragraph or not rows else SENTENCE
            gap = SEPARATOR if opens == PARAGRAPH and rows else gap
            for token in _without_contractions(sentence.tokens):
                parts += gap, token.form
                position += len(gap)
                for word in token.words:
                    rows.append((position, word.form, token.form, opens))
                    position += len(word.form)
                    opens = WORD
                opens, gap = TOKEN, token.gap
        starts, forms, tokens, units = zip(*rows, strict=True) if rows else ((), (), (), ())
        start, ids = np.array(starts, np.int64), types.ids(forms)
        end = start + types.lengths_of(ids)
        words = Words(start, end, ids, types.ids(tokens), np.array(units, np.int8))
        batch = cls("".join(parts), words, types, layers)
        batch.records = records
        return batch


def _without_contractions(tokens: list[TokenRecord]) -> Iterable[TokenRecord]:
    """A word must be a slice of the text, so a token such as du (de + le) becomes its words."""
    for token in tokens:
        if token.is_concatenation:
            yield token
        else:
            *others, last = token.words
            yield from (TokenRecord(word.form, [word]) for word in others)
            yield TokenRecord(last.form, [last], token.space_after)
