"""The pipeline: one language's layers, from text to documents."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from zlib import crc32

import numpy as np

from morphlex import parallel, store
from morphlex.documents.batch import SENTENCE, SEPARATOR, Batch, Words
from morphlex.documents.morphemes import Form, Morpheme
from morphlex.documents.records import SentenceRecord
from morphlex.documents.tags import Tag
from morphlex.documents.views import Doc
from morphlex.documents.word_types import WordTypes
from morphlex.errors import ChoiceError, ModelError, require_extra
from morphlex.formats.sources import FilePath
from morphlex.languages import SHIPPED, get_language
from morphlex.layers.inflection import inflect, paradigm
from morphlex.layers.morphology import segment
from morphlex.layers.stack import LAYERS, USUAL_LAYERS, Choices, Stack
from morphlex.store import MODELS
from morphlex.taggers import TAGGERS, check_options
from morphlex.taggers.tagger import TaggerOptions
from morphlex.tokenizing.passages import LONGEST, Passage, passages
from morphlex.tokenizing.rule_tokenizer import RuleTokenizer
from morphlex.tokenizing.tokenizer import Tokenizer

if TYPE_CHECKING:
    import pyarrow

T = TypeVar("T")
BATCH_CHARACTERS = 100_000
# Past any of these, the caches start afresh. Documents keep the old ones for as long as they live.
_MOST_TYPES, _MOST_STRINGS, _MOST_CHARACTERS = 200_000, 400_000, 8_000_000


def find_model(name: FilePath, tagger: str | None) -> store.Model:
    if isinstance(name, str) and name in SHIPPED:
        if not (MODELS.root / name / (tagger := tagger or "compact")).is_dir():
            raise ModelError(f"no {tagger} model ships for {name}; make one with morphlex train")
        return MODELS.open(name, tagger)
    if not Path(name).is_dir():
        raise ChoiceError.among("language", os.fspath(name), [*SHIPPED, "or a model's folder"])
    model = store.Model.open(Path(name).resolve())
    kinds = [tagger] if tagger and "layer" not in model.manifest else TAGGERS
    if (kind := model.manifest.get("kind")) not in kinds:
        raise ModelError(f"{name} holds a {kind} model, not a {tagger or 'tagger'} one")
    return model


class Pipeline:
    """Safe to share between threads. It pickles as the name of its model, and the user's files."""

    def __init__(self, model: store.Model, options: TaggerOptions, choices: Choices) -> None:
        check_options(model.manifest["kind"], options)
        self.language = language = get_language(model.manifest["language"])
        self.model, self.choices = model, choices
        self._tokenizer = (
            Tokenizer(language, MODELS.open(language.code, "tokenizer"))
            if MODELS.has(language.code, "tokenizer")
            else RuleTokenizer(language)
        )
        self._stack = Stack(model, language, options, choices)
        self.tagger, self.has_upos = self._stack.tagger, self._stack.has_upos
        name = language.code if model.folder.is_relative_to(MODELS.root) else str(model.folder)
        # The fingerprint tells a retrained or edited model from the one that a worker has loaded.
        models = [model, *(store.Model.open(Path(it)) for it in choices[-2:] if it)]
        fingerprint = crc32(
            repr([(each.manifest["files"], each.rules) for each in models]).encode()
        )
        self._identity = name, model.manifest["kind"], options, choices, fingerprint
        self._layers = _Layers(self._identity, self._stack)
        self._types = WordTypes(language.clean)

    @property
    def tags(self) -> Sequence[Tag]:
        """Every tag that the tagger can give."""
        return self.tagger.labels.tags

    @property
    def usual_layers(self) -> Sequence[str]:
        return USUAL_LAYERS[: 1 + self.has_upos]

    def __call__(self, text: str) -> Doc:
        """Analyse one text. Tags and lemmas are worked out when first read."""
        return Doc.of_batch(self._batch_of_texts([_checked(text)]))

    def tokenize(self, text: str) -> Doc:
        """Sentences, tokens and words. As with a call, tags cost nothing unless they are read."""
        return self(text)

    def pipe(
        self, texts: Iterable[str], *, jobs: int = 1, layers: Iterable[str] | None = None
    ) -> Iterator[Doc]:
        """Analyse texts lazily and in order, in batches. Much faster than a call for each.

        With `jobs` above 1, that many processes do the work and run `layers` (tags and lemmas).
        """
        names = check_layers(self.usual_layers if layers is None else layers)
        groups = self._groups(_several(texts))
        work = partial(self._analyze_apart, names) if jobs > 1 else self._analyze
        return (
            doc
            for result in parallel.ordered_map(work, groups, jobs)
            for doc in self._docs(*result)
        )

    def pipe_words(self, sentences: Iterable[Sequence[str]]) -> Iterator[Doc]:
        """Analyse ready-split sentences lazily. Each is a Doc of its words joined by spaces."""
        for group in parallel.groups(sentences, _size_of_sentence, BATCH_CHARACTERS):
            lengths = [sum(map(len, words)) + max(len(words) - 1, 0) for words in group]
            yield from self._docs(self.batch_of_words(group), lengths)

    def to_arrow(self, texts: Iterable[str | None], layers: Iterable[str] = ()) -> "pyarrow.Table":
        """A row for each word, with tags, lemmas and any later `layers`. None is an empty text."""
        require_extra("arrow", "pyarrow")
        import pyarrow

        from morphlex.formats.writers import arrow

        names, tables, done = [*self.usual_layers, *check_layers(layers)], [], 0
        for group in self._groups(text or "" for text in _several(texts)):
            batch, starts = self._batch_of_texts(group), np.array(offsets_in_batch(map(len, group)))
            firsts = np.searchsorted(batch.words.start, starts)
            numbers = np.repeat(np.arange(done, done := done + len(group)), np.diff(firsts))
            tables.append(
                arrow.table(batch, firsts[:-1], starts[:-1], names).add_column(
                    0, "document", numbers
                )
            )
        schema = arrow.schema(names).insert(0, pyarrow.field("document", pyarrow.int64()))
        return pyarrow.Table.from_batches(tables, schema)

    def lemmatize(self, word: str, tag: str) -> str:
        """The lemma of a word with a UPOS or XPOS tag: ("better", "ADJ") gives "good"."""
        if tag not in self._tags_by_name:
            raise ChoiceError.among("tag", tag, sorted(self._tags_by_name))
        [norm] = self.language.clean([word])
        return self._stack.lemmatizer.lemma(norm, self._tags_by_name[tag]) if norm else ""

    def segment(self, word: str) -> list[Morpheme]:
        """A word's morphemes, out of context: "unhappiness" gives un, happi and ness."""
        return list(segment(self.language, [_checked(word).strip()])[0]) if word.strip() else []

    def stem(self, word: str) -> str:
        """A key that a word shares with its other forms and spellings, for search."""
        [norm] = self.language.clean([_checked(word).strip()])
        return self.language.morphology.stem(norm) if norm else ""

    def inflect(self, lemma: str, tag: str | None = None, **features: str | int) -> str:
        """The form for a tag or for UD features: ("goose", "NNS"), or ("goose", Number="Plur")."""
        return inflect(self.language, lemma, tag, features)

    def paradigm(self, lemma: str, upos: str | None = None) -> list[Form]:
        """Every form of a word, in each class that it has or in that of `upos`."""
        return paradigm(self.language, lemma, upos)

    def annotate(self, doc: Doc) -> Doc:
        """A Doc from CoNLL-U, with its own tags and lemmas kept and the later layers on top."""
        return doc.with_layers(self._layers, self.language.clean)

    def passages(self, blocks: Iterable[str]) -> Iterator[Passage]:
        """One text, read in blocks of any size, as passages that can be analysed apart."""
        return passages(blocks, lambda text: [span.start for span in self(text).sentences])

    def _groups(self, texts: Iterable[str]) -> Iterator[list[str]]:
        return parallel.groups(map(_checked, texts), _size_of_text, BATCH_CHARACTERS)

    def _batch_of_texts(self, texts: Sequence[str]) -> Batch:
        types, joined = self._current_types(), SEPARATOR.join(texts)
        if max(map(len, texts)) <= LONGEST:
            return Batch(joined, self._tokenizer(joined, types), types, self._layers)
        parts = [
            self._tokenize([passage], types).words.shifted(offset + passage.offset)
            for text, offset in zip(texts, offsets_in_batch(map(len, texts)), strict=False)
            for passage in self.passages([text])
        ]
        words = Words(*map(np.concatenate, zip(*parts, strict=True)))
        return Batch(joined, words, types, self._layers)

    def batch_of_passages(self, passages: Sequence[Passage]) -> Batch:
        return self._tokenize(passages, self._current_types())

    def batch_of_words(self, sentences: Sequence[Sequence[str]]) -> Batch:
        return Batch.of_words(sentences, self._current_types(), self._layers)

    def batch_of_records(self, sentences: Iterable[SentenceRecord]) -> Batch:
        return Batch.of_records(sentences, self._current_types(), self._layers)

    def _tokenize(self, passages: Sequence[Passage], types: WordTypes) -> Batch:
        texts = [passage.text for passage in passages]
        joined = SEPARATOR.join(texts)
        words = self._tokenizer(joined, types)
        for passage, span in zip(
            passages, pairwise(offsets_in_batch(map(len, texts))), strict=True
        ):
            if passage.continues_paragraph:
                first, last = np.searchsorted(words.start, span)
                words.opens[first:last][:1] = SENTENCE
        return Batch(joined, words, types, self._layers)

    def _analyze(self, texts: list[str]) -> tuple[Batch, list[int]]:
        return self._batch_of_texts(texts), list(map(len, texts))

    def _analyze_apart(self, layers: list[str], texts: list[str]) -> tuple[Batch, list[int]]:
        batch, lengths = self._analyze(texts)
        for name in layers:
            batch.layer(name)
        return batch.extract(0, len(batch), 0, len(batch.text)), lengths

    def _docs(self, batch: Batch, lengths: list[int]) -> Iterator[Doc]:
        batch.layers = self._layers  # in place of another process's
        offsets, text = offsets_in_batch(lengths), batch.text
        bounds = pairwise(np.searchsorted(batch.words.start, offsets).tolist())
        for offset, length, (first, last) in zip(offsets, lengths, bounds, strict=False):
            yield Doc(text[offset : offset + length], batch, offset, first, last)

    def _current_types(self) -> WordTypes:
        types = self._types
        strings = self._tokenizer.piece_finder.cache(types)
        if (
            len(types.forms) > _MOST_TYPES
            or strings.count > _MOST_STRINGS
            or strings.characters > _MOST_CHARACTERS
        ):
            types = self._types = WordTypes(self.language.clean)
        return types

    @cached_property
    def _tags_by_name(self) -> dict[str, Tag]:
        by_xpos = {tag.xpos: tag for tag in reversed(self.tags)}
        return {**by_xpos, **{tag.upos: Tag(tag.upos) for tag in self.tags}}

    def __reduce__(self) -> tuple[Any, ...]:
        return _reload, self._identity

    def __repr__(self) -> str:
        return f"Pipeline({self.language.code!r}, tagger={self.model.manifest['kind']!r})"


def check_layers(names: Iterable[str]) -> list[str]:
    names = [names] if isinstance(names, str) else list(names)
    for name in names:
        if name not in LAYERS:
            raise ChoiceError.among("layer", name, LAYERS)
    return names


class _Layers:
    """How a document runs a layer. Once unpickled, it loads the pipeline only if it has to."""

    def __init__(self, identity: tuple[Any, ...], stack: Stack | None = None) -> None:
        self._identity, self._stack = identity, stack

    def __call__(self, name: str, batch: Batch) -> Any:
        return (self._stack or _reload(*self._identity)._stack).layer(name)(batch)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Layers, (self._identity,)


@lru_cache(maxsize=8)
def _reload(name: str, tagger: str, options: TaggerOptions, choices: Choices, _: int) -> Pipeline:
    """A worker loads each model once."""
    return Pipeline(find_model(name, tagger), options, choices)


def offsets_in_batch(lengths: Iterable[int]) -> list[int]:
    """Where each document starts in its batch's text, and then where one more would."""
    return list(accumulate((length + len(SEPARATOR) for length in lengths), initial=0))


def _several(texts: Iterable[T]) -> Iterable[T]:
    if isinstance(texts, str):
        raise TypeError("this takes several texts; put a single one in a list")
    return texts


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"a text must be a str, not {type(text).__name__}")
    return text


def _size_of_text(text: str) -> int:
    return len(text) + len(SEPARATOR)


def _size_of_sentence(words: Sequence[str]) -> int:
    if isinstance(words, str):
        raise TypeError("a ready-split sentence must be a list of words, not a str")
    return 5 * len(words) + len(SEPARATOR)
