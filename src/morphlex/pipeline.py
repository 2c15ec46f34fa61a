"""The pipeline: one language's layers, from text to documents."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from morphlex import parallel, store
from morphlex.documents.batch import SENTENCE, SEPARATOR, Batch, Layers, Words
from morphlex.documents.conllu import SentenceRecord
from morphlex.documents.doc import Doc
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import WordTypes
from morphlex.errors import ChoiceError, MissingLayerError, ModelError
from morphlex.languages import SCRIPTS, get_language
from morphlex.layers.lemmatizer import Lemmatizer
from morphlex.layers.overrides import Overrides
from morphlex.layers.passages import LONGEST, Passage, passages
from morphlex.layers.rule_segmenter import RuleSegmenter
from morphlex.layers.segmenter import Segmenter
from morphlex.layers.tagging import TagLayers
from morphlex.sources import FilePath, TextFile
from morphlex.taggers import TAGGERS, check_options, open_tagger
from morphlex.taggers.tagger import Options

USUAL_LAYERS = ("tags", "lemmas")
LAYERS = (*USUAL_LAYERS, "confidence", "probabilities", "explanation")
BATCH_CHARACTERS = 100_000
# Past any of these, the caches start afresh. Documents keep the old ones for as long as they live.
_MOST_TYPES, _MOST_CHUNKS, _MOST_CHARACTERS = 200_000, 400_000, 8_000_000


def load(
    name: FilePath,
    *,
    tagger: str | None = None,
    order: int | None = None,
    rules: FilePath | None = None,
    lexicon: FilePath | None = None,
    base_model: FilePath | None = None,
) -> "Pipeline":
    """The pipeline for "en", "fa" or "ne", or for the folder of a trained model.

    `tagger` is one of `TAGGERS`, by default "compact". `order` is for the n-gram tagger and the
    HMM. `rules` and `lexicon` are the user's own files, which win over the model. `base_model` is
    a folder with the transformer's pretrained model, which otherwise comes from Hugging Face.
    """
    files = (None if path is None else TextFile.read(path) for path in (rules, lexicon))
    base = None if base_model is None else os.fspath(base_model)
    return Pipeline(_find_model(name, tagger), Options(order, next(files), next(files), base))


def _find_model(name: FilePath, tagger: str | None) -> store.Model:
    if tagger is not None and tagger not in TAGGERS:
        raise ChoiceError.among("tagger", tagger, TAGGERS)
    if isinstance(name, str) and name in SCRIPTS:
        if tagger and not (store.SHIPPED / name / tagger).is_dir():
            raise ModelError(f"no {tagger} model ships for {name}; make one with morphlex train")
        return store.Model.shipped(name, tagger or "compact")
    if not Path(name).is_dir():
        raise ChoiceError.among("language", os.fspath(name), [*SCRIPTS, "or a model's folder"])
    model = store.Model.open(Path(name).resolve())
    if (kind := model.manifest.get("kind")) not in ([tagger] if tagger else TAGGERS):
        raise ModelError(f"{name} holds a {kind} model, not a {tagger or 'tagger'} one")
    return model


class Pipeline:
    """Safe to share between threads. It pickles as the name of its model, and the user's files."""

    def __init__(self, model: store.Model, options: Options) -> None:
        check_options(model.manifest["kind"], options)
        self.language = language = get_language(model.manifest["language"])
        self.model, self._options = model, options
        self._fingerprint = *model.manifest["files"].values(), crc32(repr(model.rules).encode())
        self._segmenter = (
            Segmenter(language, store.Model.shipped(language.code, "segmenter"))
            if language.code in SCRIPTS
            else RuleSegmenter(language)
        )
        self.tagger = open_tagger(model, language, options)
        self._overrides = options.lexicon and Overrides(
            options.lexicon, self.tagger.labels, language
        )
        tagging = TagLayers(self.tagger, language, self._overrides)
        self._layers: Layers = {
            "tags": tagging.tags,
            "lemmas": lambda batch: self._lemmatizer(batch),
            "confidence": tagging.confidence,
            "probabilities": tagging.probabilities,
            "explanation": tagging.explanation,
        }
        self._types = WordTypes(language.clean)

    @property
    def tags(self) -> Sequence[Tag]:
        """Every tag that the tagger can give."""
        return self.tagger.labels.tags

    @property
    def has_upos(self) -> bool:
        return any(tag.upos for tag in self.tags)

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
        if isinstance(texts, str):
            raise TypeError("pipe takes several texts; for one, call the pipeline itself")
        names = check_layers(USUAL_LAYERS[: 1 + self.has_upos] if layers is None else layers)
        groups = parallel.groups(map(_checked, texts), _size_of_text, BATCH_CHARACTERS)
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

    def lemmatize(self, word: str, tag: str) -> str:
        """The lemma of a word with a UPOS or XPOS tag: ("better", "ADJ") gives "good"."""
        if tag not in self._tags_by_name:
            raise ChoiceError.among("tag", tag, sorted(self._tags_by_name))
        [norm] = self.language.clean([word])
        return self._lemmatizer.lemma(norm, self._tags_by_name[tag]) if norm else ""

    def passages(self, blocks: Iterable[str]) -> Iterator[Passage]:
        """One text, read in blocks of any size, as passages that can be analysed apart."""
        return passages(blocks, lambda text: [span.start for span in self(text).sentences])

    def _batch_of_texts(self, texts: Sequence[str]) -> Batch:
        types, joined = self._current_types(), SEPARATOR.join(texts)
        if max(map(len, texts)) <= LONGEST:
            return Batch(joined, self._segmenter(joined, types), types, self._layers)
        parts = [
            self._segment([passage], types).words.shifted(offset + passage.offset)
            for text, offset in zip(texts, offsets_in_batch(map(len, texts)), strict=False)
            for passage in self.passages([text])
        ]
        words = Words(*map(np.concatenate, zip(*parts, strict=True)))
        return Batch(joined, words, types, self._layers)

    def batch_of_passages(self, passages: Sequence[Passage]) -> Batch:
        return self._segment(passages, self._current_types())

    def batch_of_words(self, sentences: Sequence[Sequence[str]]) -> Batch:
        return Batch.of_words(sentences, self._current_types(), self._layers)

    def batch_of_records(self, sentences: Iterable[SentenceRecord]) -> Batch:
        return Batch.of_records(sentences, self._current_types(), self._layers)

    def _segment(self, passages: Sequence[Passage], types: WordTypes) -> Batch:
        texts = [passage.text for passage in passages]
        joined = SEPARATOR.join(texts)
        words = self._segmenter(joined, types)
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
        batch.layers = self._layers  # a batch from another process comes without them
        offsets, text = offsets_in_batch(lengths), batch.text
        bounds = pairwise(np.searchsorted(batch.words.start, offsets).tolist())
        for offset, length, (first, last) in zip(offsets, lengths, bounds, strict=False):
            yield Doc(text[offset : offset + length], batch, offset, first, last)

    def _current_types(self) -> WordTypes:
        types = self._types
        chunks = self._segmenter.splitter.chunks(types)
        if (
            len(types.forms) > _MOST_TYPES
            or chunks.count > _MOST_CHUNKS
            or chunks.characters > _MOST_CHARACTERS
        ):
            types = self._types = WordTypes(self.language.clean)
        return types

    @cached_property
    def _lemmatizer(self) -> Lemmatizer:
        if not self.has_upos:
            raise MissingLayerError(
                f"lemmas need UPOS, which {self.model.folder} lacks; train it with --upos-map"
            )
        code = self.language.code
        source = store.Model.shipped(code, "lemmas") if code in SCRIPTS else self.model
        return Lemmatizer(self.language, source.table("exceptions"), self.tags, self._overrides)

    @cached_property
    def _tags_by_name(self) -> dict[str, Tag]:
        by_xpos = {tag.xpos: tag for tag in reversed(self.tags)}
        return {**by_xpos, **{tag.upos: Tag(tag.upos) for tag in self.tags}}

    def __reduce__(self) -> tuple[Any, ...]:
        folder, kind = self.model.folder, self.model.manifest["kind"]
        name = self.language.code if folder.is_relative_to(store.SHIPPED) else str(folder)
        return _reload, (name, kind, self._options, self._fingerprint)

    def __repr__(self) -> str:
        return f"Pipeline({self.language.code!r}, tagger={self.model.manifest['kind']!r})"


def check_layers(names: Iterable[str]) -> list[str]:
    names = list(names)
    for name in names:
        if name not in LAYERS:
            raise ChoiceError.among("layer", name, LAYERS)
    return names


@lru_cache(maxsize=8)
def _reload(name: str, tagger: str, options: Options, fingerprint: object) -> Pipeline:
    """A worker loads each model once. The fingerprint tells a changed model from the old one."""
    return Pipeline(_find_model(name, tagger), options)


def offsets_in_batch(lengths: Iterable[int]) -> list[int]:
    """Where each document starts in its batch's text, and then where one more would."""
    return list(accumulate((length + len(SEPARATOR) for length in lengths), initial=0))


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
