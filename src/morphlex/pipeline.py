"""`Pipeline`: all that users ask of one language."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from morphlex import arguments, parallel
from morphlex.batching import BATCH_CHARACTERS, Batcher
from morphlex.doc import Doc, doc_of, with_results
from morphlex.documents.batch import SEPARATOR, Batch, Layout
from morphlex.documents.morphemes import Form, Morpheme
from morphlex.documents.sharing import views_of
from morphlex.documents.tags import Tag
from morphlex.errors import ArgumentError, ChoiceError, require_extra
from morphlex.layers import registry
from morphlex.layers.given import with_layers
from morphlex.layers.inflection import inflect, paradigm
from morphlex.layers.lemmas import Lemmas
from morphlex.layers.morphemes import segment
from morphlex.layers.setup import Setup
from morphlex.layers.tags import Tags
from morphlex.taggers.tagger import Tagger

if TYPE_CHECKING:
    import pyarrow


class Pipeline:
    """Made by `load`. It is safe to share between threads, and pickles as its name and options.

    Attributes:
        language: Its `code` and `name` say which language the pipeline reads.
    """

    def __init__(self, batcher: Batcher) -> None:
        self._batcher, self._setup = batcher, batcher.setup
        self.language = self._setup.language

    @property
    def tagger(self) -> Tagger:
        """The tagger itself. An HMM shows its tables, with `transitions` and `emissions`."""
        return self._setup.layer(Tags).tagger

    @property
    def tags(self) -> Sequence[Tag]:
        """Every tag that the tagger can give."""
        return self.tagger.labels.tags

    @property
    def layers(self) -> list[str]:
        """The names of the layers that it has. Asking for another raises a `MorphlexError`."""
        return [kind.name for kind in registry.all_layers() if self._setup.has(kind)]

    def __call__(self, text: str) -> Doc:
        """Analyse one text.

        Args:
            text: Of any length.
        """
        return doc_of(self._batcher.of_texts([arguments.text(text)]))

    def tokenize(self, text: str) -> Doc:
        """Sentences, tokens and words. As with a call, tags cost nothing unless they are read.

        Args:
            text: Of any length.
        """
        return self(text)

    def pipe(
        self, texts: Iterable[str | None], *, jobs: int = 1, layers: Iterable[str] | None = None
    ) -> Iterator[Doc]:
        """Analyse texts lazily and in order, in batches. Much faster than a call for each.

        Args:
            texts: Any iterable, or a column of a table. An empty cell gets an empty Doc.
            jobs: Above 1, that many processes do the work.
            layers: What those processes work out ahead; by default, tags and lemmas.
        """
        setup = self._setup
        kinds = usual_layers(setup) if layers is None else required_layers(setup, layers)
        groups, jobs = _groups(texts), arguments.whole_number("jobs", jobs, least=1)
        if jobs == 1:
            return views_of((_batch_of(self._batcher, group) for group in groups), Doc)
        done = parallel.ordered_map(partial(_analyze_apart, self._batcher, kinds), groups, jobs)
        return views_of((self._adopted(*each) for each in done), Doc)

    def pipe_words(self, sentences: Iterable[Sequence[str]]) -> Iterator[Doc]:
        """Analyse ready-split sentences lazily. Each is a Doc of its words joined by spaces.

        Args:
            sentences: Lists of words, which are never split again.
        """
        groups = parallel.groups(
            arguments.sentences(sentences), _size_of_sentence, BATCH_CHARACTERS
        )
        return views_of(map(self._batch_of_words, groups), Doc)

    def to_arrow(self, texts: Iterable[str | None], layers: Iterable[str] = ()) -> "pyarrow.Table":
        """A table with a row for each word. It needs the extra `arrow`.

        Args:
            texts: As for `pipe`.
            layers: Those wanted besides tags and lemmas.
        """
        require_extra("arrow", "pyarrow")
        from morphlex.formats.writers import arrow

        kinds = [*usual_layers(self._setup), *required_layers(self._setup, layers)]
        batches = (_batch_of(self._batcher, group) for group in _groups(texts))
        laid_out = ((batch, Layout.of(lengths, batch.words.start)) for batch, lengths in batches)
        return arrow.table_of_texts(laid_out, registry.columns_of(kinds))

    def annotate(self, doc: Doc) -> Doc:
        """A Doc with the same words, tags and lemmas, and this pipeline's later layers on top.

        Args:
            doc: Usually from `Doc.from_conllu`.
        """
        if not isinstance(doc, Doc):
            kind = type(doc).__name__
            raise ArgumentError(f"annotate takes a Doc, not a {kind}; see Doc.from_conllu")
        return doc_of(with_layers(with_results(doc), self._setup))

    def lemmatize(self, word: str, tag: str) -> str:
        """The lemma of a word out of context: ("better", "ADJ") gives "good".

        Args:
            word: One word, in any spelling.
            tag: Its UPOS or XPOS.
        """
        lemmas = self._setup.layer(Lemmas)
        if not tag or arguments.text(tag, "a tag") not in self._tags_by_name:
            raise ChoiceError.among("tag", tag, sorted(filter(None, self._tags_by_name)))
        norm = self._norm(word)
        return lemmas.lemma(norm, self._tags_by_name[tag]) if norm else ""

    def segment(self, word: str) -> list[Morpheme]:
        """A word's morphemes, out of context: "unhappiness" gives un, happi and ness.

        Args:
            word: One word, with any clitics.
        """
        word = arguments.text(word, "a word").strip()
        return list(segment(self.language, [word])[0]) if word else []

    def stem(self, word: str) -> str:
        """A key that a word shares with its other forms and spellings, for search.

        Args:
            word: One word.
        """
        norm = self._norm(word)
        return self.language.morphology.stem(norm) if norm else ""

    def inflect(self, lemma: str, tag: str | None = None, **features: str | int) -> str:
        """The plainest form that fits: ("goose", "NNS"), or ("goose", Number="Plur").

        Args:
            lemma: The word as a dictionary lists it.
            tag: A UPOS or an XPOS.
            features: Universal features and their values.
        """
        tag = None if tag is None else arguments.text(tag, "a tag")
        return inflect(self.language, arguments.text(lemma, "a lemma"), tag, features)

    def paradigm(self, lemma: str, upos: str | None = None) -> list[Form]:
        """Every form of a word, with its `text`, `upos`, `xpos` and `feats`.

        Args:
            lemma: The word as a dictionary lists it.
            upos: Its class; by default, each class that it has.
        """
        upos = None if upos is None else arguments.text(upos, "a tag")
        return paradigm(self.language, arguments.text(lemma, "a lemma"), upos)

    def _norm(self, word: str) -> str:
        [norm] = self.language.clean([arguments.text(word, "a word").strip()])
        return norm

    def _batch_of_words(self, sentences: list[list[str]]) -> tuple[Batch, list[int]]:
        return self._batcher.of_words(sentences), [len(" ".join(words)) for words in sentences]

    def _adopted(self, batch: Batch, lengths: list[int]) -> tuple[Batch, list[int]]:
        batch.layers = self._setup  # in place of another process's
        return batch, lengths

    @cached_property
    def _tags_by_name(self) -> dict[str, Tag]:
        by_xpos = {tag.xpos: tag for tag in reversed(self.tags)}
        return {**by_xpos, **{tag.upos: Tag(tag.upos) for tag in self.tags}}

    def __reduce__(self) -> tuple[Any, ...]:
        return Pipeline, (self._batcher,)

    def __repr__(self) -> str:
        return f"Pipeline({self.language.code!r}, tagger={self._setup.model.manifest['kind']!r})"


def batcher_of(nlp: Pipeline) -> Batcher:
    """For the rest of the package, which works on batches."""
    return nlp._batcher


def usual_layers(setup: Setup) -> list[registry.Kind]:
    return [kind for kind in (Tags, Lemmas) if setup.has(kind)]


def required_layers(setup: Setup, names: Iterable[str]) -> list[registry.Kind]:
    kinds = registry.layers_named(names)
    for kind in kinds:
        setup.require(kind)
    return kinds


def _groups(texts: Iterable[str | None]) -> Iterator[list[str]]:
    return parallel.groups(arguments.texts(texts), _size_of_text, BATCH_CHARACTERS)


def _size_of_text(text: str) -> int:
    return len(text) + len(SEPARATOR)


def _size_of_sentence(words: list[str]) -> int:
    return 5 * len(words) + len(SEPARATOR)


def _batch_of(batcher: Batcher, texts: list[str]) -> tuple[Batch, list[int]]:
    return batcher.of_texts(texts), list(map(len, texts))


def _analyze_apart(
    batcher: Batcher, kinds: list[registry.Kind], texts: list[str]
) -> tuple[Batch, list[int]]:
    batch, lengths = _batch_of(batcher, texts)
    for kind in kinds:
        kind.of(batch)
    return batch.excerpt([batch.extent]), lengths
