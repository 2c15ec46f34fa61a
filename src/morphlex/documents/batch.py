"""A batch: the words of some documents as columns, and the layers that add to them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple, cast

import numpy as np

from morphlex.documents.records import SentenceRecord, TokenRecord
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import (
    PADDING,
    Array,
    Flags,
    Ints,
    WordTypes,
    distinct,
    once_each,
)
from morphlex.errors import ChoiceError, InputError, MissingLayerError

# The largest unit that a word opens.
WORD, TOKEN, SENTENCE, PARAGRAPH = range(4)
SEPARATOR = "\n\n"  # between the documents of a batch, so that no context crosses them
# The columns that later layers add, in the order in which they are written.
LAYER_OF_COLUMN = {
    "lemma": "lemmas",
    **{name: name for name in ("morphemes", "ezafe", "pronunciation")},
    "chunk": "chunks",
    "entity": "entities",
    "sense": "senses",
    **{name: name for name in ("confidence", "probabilities", "explanation")},
}
COLUMNS = ("text", "norm", "start", "end", *Tag._fields, *LAYER_OF_COLUMN)


class Words(NamedTuple):
    """One entry a word in each column."""

    start: Ints
    end: Ints
    type: Ints
    token_type: Ints  # of the whole token that the word is in
    opens: Array

    def shifted(self, characters: int) -> "Words":
        return self._replace(start=self.start + characters, end=self.end + characters)


class Tagging(NamedTuple):
    ids: Ints
    tags: Sequence[Tag]

    def spelt(self, describe: Callable[[Tag], str]) -> list[str]:
        """`describe(tag)` for each word, called for each word or each tag, whichever are fewer."""
        ids, tags = self
        if len(ids) < len(tags):
            return [describe(tags[index]) for index in ids.tolist()]
        return np.array([describe(tag) for tag in tags], object)[ids].tolist()

    def compacted(self) -> "Tagging":
        used, ids = np.unique(self.ids, return_inverse=True)
        return Tagging(ids, [self.tags[tag] for tag in used])


Layers = Callable[[str, "Batch"], Any] | None  # runs the layer of that name


class Batch:
    def __init__(self, text: str, words: Words, types: WordTypes, layers: Layers) -> None:
        self.text, self.words, self.types, self.layers = text, words, types, layers
        self.results: dict[str, Any] = {}  # of the layers that have run
        self.comments: dict[int, list[str]] = {}  # from CoNLL-U, by the sentence's first word
        self._columns: dict[str, list[Any]] = {}

    def __len__(self) -> int:
        return len(self.words.type)

    def layer(self, name: str) -> Any:
        """A layer's result, computed when first asked for. Threads may race, to the same end."""
        if name not in self.results:
            if self.layers is None:
                raise MissingLayerError(
                    f"this document has no {name}; add them with a pipeline's annotate(doc)"
                )
            self.results[name] = self.layers(name, self)
        return self.results[name]

    @property
    def tagging(self) -> Tagging:
        return cast(Tagging, self.layer("tags"))

    @property
    def opens_sentence(self) -> Flags:
        return self.words.opens >= SENTENCE

    def column(self, name: str) -> list[Any]:
        if name not in self._columns:
            self._columns[name] = self._build_column(name)
        return self._columns[name]

    def _build_column(self, name: str) -> list[Any]:
        match name:
            case "text":
                return self.types.forms_of(self.words.type)
            case "norm":
                return self.types.norms_of(self.words.type)
            case "start" | "end":
                return cast(list[int], getattr(self.words, name).tolist())
            case "upos" | "xpos":
                return self.tagging.spelt(attrgetter(name))
            case "feats":
                return self.by_tag(attrgetter(name))
            case "morphemes":
                return once_each(list, self.layer(name))
            case "chunk" | "entity":
                return cast(list[str], self.layer(LAYER_OF_COLUMN[name]).iob(len(self)))
        if name not in LAYER_OF_COLUMN:
            raise ChoiceError.among("column", name, COLUMNS)
        return cast(list[Any], self.layer(LAYER_OF_COLUMN[name]))

    def by_tag(self, describe: Callable[[Tag], str]) -> list[str]:
        """Of each word's tag, with the features that the morphology adds to the tagger's."""
        return cast(Tagging, self.layer("features")).spelt(describe)

    def bounds(self, unit: int, first: int = 0, last: int | None = None) -> list[int]:
        """The first word of each token, sentence or paragraph among some words, then their end."""
        opens = self.words.opens[first:last]
        return [*(np.flatnonzero(opens >= unit) + first).tolist(), first + len(opens)]

    def extract(self, first: int, last: int, start: int, end: int) -> "Batch":
        """Some words, with the characters `start:end`, as a batch that shares no table."""
        words = Words(*(column[first:last] for column in self.words)).shifted(-start)
        used = distinct(np.concatenate([[PADDING], words.type, words.token_type]))
        renumbered = np.zeros(used[-1] + 1, np.int64)
        renumbered[used] = np.arange(len(used))
        words = words._replace(type=renumbered[words.type], token_type=renumbered[words.token_type])
        types = WordTypes.restore(self.types.forms_of(used), self.types.norms_of(used))
        batch = Batch(self.text[start:end], words, types, self.layers)
        batch.comments = {at - first: it for at, it in self.comments.items() if first <= at < last}
        for name, result in list(self.results.items()):
            if isinstance(result, Tagging):
                batch.results[name] = result._replace(ids=result.ids[first:last])
            else:
                batch.results[name] = result[first:last]
        return batch

    @classmethod
    def of_words(
        cls, sentences: Sequence[Sequence[str]], types: WordTypes, layers: Layers
    ) -> "Batch":
        """Ready-split sentences, each a document of its words joined by spaces."""
        text = SEPARATOR.join(map(" ".join, sentences))
        forms = list(chain.from_iterable(sentences))
        if not all(map(str.strip, forms)):
            raise InputError("a ready-split word is empty or only white space; leave it out")
        ids = types.ids(forms)
        sizes = np.fromiter(map(len, sentences), np.int64, len(sentences))
        lengths = types.lengths_of(ids)
        # Each word is followed by one space or, at the end of its sentence, by the separator.
        extra = len(SEPARATOR) - (sizes > 0)
        start = np.cumsum(lengths + 1) - lengths - 1 + np.repeat(np.cumsum(extra) - extra, sizes)
        opens = np.full(len(ids), TOKEN, np.int8)
        opens[(np.cumsum(sizes) - sizes)[sizes > 0]] = PARAGRAPH
        return cls(text, Words(start, start + lengths, ids, ids, opens), types, layers)

    @classmethod
    def of_records(
        cls, sentences: Iterable[SentenceRecord], types: WordTypes, layers: Layers
    ) -> "Batch":
        """Sentences from CoNLL-U as one document, with their tokens, words and comments."""
        parts: list[str] = []
        rows: list[tuple[int, str, str, int]] = []
        comments = {}
        position, gap = 0, ""
        for sentence in sentences:
            comments[len(rows)] = sentence.comments
            opens = PARAGRAPH if sentence.starts_paragraph or not rows else SENTENCE
            gap = SEPARATOR if opens == PARAGRAPH and rows else gap
            for token in _spelt_out(sentence.tokens):
                parts += gap, token.form
                position += len(gap)
                for word in token.words:
                    rows.append((position, word.form, token.form, opens))
                    position += len(word.form)
                    opens = WORD
                opens, gap = TOKEN, " " * token.space_after
        starts, forms, tokens, units = zip(*rows, strict=True) if rows else ((), (), (), ())
        start, ids = np.array(starts, np.int64), types.ids(forms)
        end = start + types.lengths_of(ids)
        words = Words(start, end, ids, types.ids(tokens), np.array(units, np.int8))
        batch = cls("".join(parts), words, types, layers)
        batch.comments = comments
        return batch


def _spelt_out(tokens: list[TokenRecord]) -> Iterable[TokenRecord]:
    """A word must be a slice of the text, so a token such as du (de + le) becomes its words."""
    for token in tokens:
        if token.is_concatenation:
            yield token
        else:
            yield from (TokenRecord(word.form, [word]) for word in token.words[:-1])
            yield TokenRecord(token.words[-1].form, token.words[-1:], token.space_after)
