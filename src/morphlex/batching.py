"""From texts, ready-split words or a treebank's sentences to batches."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from morphlex.documents.batch import SENTENCE, SEPARATOR, Batch, Layout, Words, text_starts
from morphlex.documents.records import SentenceRecord
from morphlex.documents.word_types import WordTypes
from morphlex.layers.setup import Setup
from morphlex.layers.tags import LEXICON, Tags
from morphlex.store import MODELS
from morphlex.tokenizing.passages import LONGEST, Passage, passages
from morphlex.tokenizing.rule_tokenizer import RuleTokenizer
from morphlex.tokenizing.tokenizer import Tokenizer

BATCH_CHARACTERS = 100_000
# Past any of these, the caches start afresh. Batches keep the old ones for as long as they live.
_MOST_TYPES, _MOST_STRINGS, _MOST_CHARACTERS = 200_000, 400_000, 8_000_000


class Batcher:
    """The working part of a `Pipeline`. Its batches run the layers of `setup`."""

    def __init__(self, setup: Setup) -> None:
        self.setup, language = setup, setup.language
        model = MODELS.find(language.code, "tokenizer")
        overrides = setup.layer(Tags).overrides if setup.option(LEXICON) else None
        whole = overrides.words if overrides else ()
        self._tokenizer = (
            Tokenizer(language, model, whole) if model else RuleTokenizer(language, whole)
        )
        self._types = WordTypes(language.clean)

    def of_texts(self, texts: Sequence[str]) -> Batch:
        types, joined = self._current_types(), SEPARATOR.join(texts)
        if max(map(len, texts)) <= LONGEST:
            return Batch(joined, self._tokenizer(joined, types), types, self.setup)
        parts = [
            self._of_passages([passage], types).words.shifted(start + passage.offset)
            for text, start in zip(texts, text_starts(map(len, texts)), strict=False)
            for passage in self.passages([text])
        ]
        words = Words(*map(np.concatenate, zip(*parts, strict=True)))
        return Batch(joined, words, types, self.setup)

    def of_passages(self, passages: Sequence[Passage]) -> Batch:
        return self._of_passages(passages, self._current_types())

    def of_words(self, sentences: Sequence[Sequence[str]]) -> Batch:
        return Batch.of_words(sentences, self._current_types(), self.setup)

    def of_records(self, sentences: Iterable[SentenceRecord]) -> Batch:
        return Batch.of_records(sentences, self._current_types(), self.setup)

    def passages(self, blocks: Iterable[str]) -> Iterator[Passage]:
        """One text, read in blocks of any size, as passages that can be analysed apart."""
        return passages(blocks, self._sentence_starts)

    def _sentence_starts(self, text: str) -> list[int]:
        batch = self.of_texts([text])
        return batch.words.start[batch.opens_sentence].tolist()

    def _of_passages(self, passages: Sequence[Passage], types: WordTypes) -> Batch:
        texts = [passage.text for passage in passages]
        joined = SEPARATOR.join(texts)
        words = self._tokenizer(joined, types)
        firsts = Layout.of(map(len, texts), words.start).firsts
        for number, passage in enumerate(passages):
            if passage.continues_paragraph and firsts[number] < firsts[number + 1]:
                words.opens[firsts[number]] = SENTENCE
        return Batch(joined, words, types, self.setup)

    def _current_types(self) -> WordTypes:
        types = self._types
        strings = self._tokenizer.piece_finder.cache(types)
        if (
            len(types.forms) > _MOST_TYPES
            or strings.count > _MOST_STRINGS
            or strings.characters > _MOST_CHARACTERS
        ):
            types = self._types = WordTypes(self.setup.language.clean)
        return types

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (self.setup,)


@lru_cache(maxsize=8)
def _shared(setup: Setup) -> Batcher:
    """A worker keeps its caches from one task to the next."""
    return Batcher(setup)
