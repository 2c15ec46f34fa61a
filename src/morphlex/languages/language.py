"""The description of a language that the engine works from."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import regex

from morphlex import pieces, store
from morphlex.documents.batch import Batch
from morphlex.documents.composition import composed
from morphlex.documents.morphemes import Pronunciation
from morphlex.documents.tags import Tag, Tagging
from morphlex.documents.word_types import Flags, Ints, WordTypes
from morphlex.formats.sources import TextFile
from morphlex.languages.morphology import Morphology
from morphlex.store import MODELS

_INVISIBLE = regex.compile(rf"[{pieces.INVISIBLE}--[\s\u200c\u200d]]+", regex.V1)
# From a batch, its words' morphemes and whether each has the ezafe, to each token's sounds.
Speaker = Callable[[Batch, Tagging, list[bool]], Iterable[Pronunciation | None]]


class Joiner(Protocol):
    """Decides which `spaced` pieces are one token with the piece before, despite the space."""

    def __call__(self, types: WordTypes, ids: Ints, spaced: Flags, opens: Flags) -> Flags: ...

    def explain(self, types: WordTypes, ids: Ints, spaced: Flags) -> dict[int, str]: ...


class Language:
    """How a language is cleaned, cut and lemmatised. Each method has a plain default."""

    code: str
    name: str
    piece_pattern: "regex.Pattern[str]"
    # Matches, backwards from the end of a norm, one clitic that may be a word of its own.
    clitic_pattern: "regex.Pattern[str]"
    most_clitics = 1
    # Whether a sentence may end, within its paragraph, on a word with no punctuation after it.
    has_open_sentences = False
    full_stops: frozenset[str] = frozenset()  # norms after which a word always starts a sentence
    upos_of_class: Mapping[str, str] = {}  # for the letters of `words`
    tag_meanings: Mapping[str, str] = {}
    ends_in_verb = False  # whether a verb of several words has its inflected one last
    is_wordnets_own = False

    def clean(self, forms: list[str]) -> list[str]:
        """The norm of each form. They are cleaned as lines of one string, for speed."""
        lines = _INVISIBLE.sub("", "\n".join([form.replace("\n", " ") for form in forms]))
        norms = self.clean_lines(composed(lines)).split("\n")
        return [
            form if norm == form or not norm.strip() or pieces.VERBATIM.fullmatch(form) else norm
            for form, norm in zip(forms, norms, strict=False)
        ]

    def clean_lines(self, lines: str) -> str:
        return lines

    def fold(self, norm: str) -> str:
        """A key that all the spellings of a word share, careless ones included."""
        return norm.lower()

    def cuts(self, norm: str) -> list[int]:
        """Where clitics may start in `norm`, the outermost first."""
        cuts: list[int] = []
        end = len(norm)
        while len(cuts) < self.most_clitics:
            clitic = self.clitic_pattern.match(norm, 0, end)
            if not clitic or not (end := clitic.start()):
                break
            cuts.append(end)
        return cuts

    def hints(self, norms: list[str]) -> list[list[str]]:
        """What the lexicon knows of each norm, as columns of features for the networks."""
        return []

    def classes(self, word: str) -> list[str]:
        """The UPOS tags that the language's dictionary gives a word or root in lower case."""
        entry = self.words.get(word, "") if self.upos_of_class else ""
        return [upos for letter, upos in self.upos_of_class.items() if letter in entry]

    def lemma(self, norm: str, tag: Tag) -> str:
        """The lemma by rule. The tag may have its UPOS alone."""
        return norm

    def upos_of(self, xpos: str) -> str | None:
        """For a tag of one of the language's other well-known tag sets."""
        return None

    @cached_property
    def morphology(self) -> Morphology[Any]:
        return Morphology(self)

    @cached_property
    def joiner(self) -> Joiner | None:
        return None

    def speaker(self, own: TextFile | None = None) -> Speaker:
        """For a language that has a model of pronunciation. `own` has a user's words."""
        raise NotImplementedError

    @cached_property
    def folder(self) -> Path:
        """Where the language's code and its data files are."""
        return Path(inspect.getfile(type(self))).parent

    def rows(self, name: str) -> list[list[str]]:
        return read_rows(inspect.getfile(type(self)), name)

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """Folded."""
        rows = self.rows("stop_words.txt") if (self.folder / "stop_words.txt").exists() else []
        return frozenset(map(self.fold, self.clean([word for row in rows for word in row])))

    @cached_property
    def sentence_cues(self) -> dict[str, str]:
        """The kind of each norm that tells where a sentence starts or goes on."""
        rows = self._sentence_rows
        return {word: kind for kind, *words in rows if kind != "unfinished" for word in words}

    @cached_property
    def unfinished_words(self) -> frozenset[str]:
        """The norms, in lower case, with which no heading or list item ends."""
        rows = self._sentence_rows
        return frozenset(word for kind, *words in rows if kind == "unfinished" for word in words)

    @cached_property
    def _sentence_rows(self) -> list[list[str]]:
        return self.rows("sentences.txt") if (self.folder / "sentences.txt").exists() else []

    @cached_property
    def lexicon(self) -> store.Model:
        return MODELS.open(self.code, "lexicon")

    @cached_property
    def words(self) -> dict[str, str]:
        """The class of each word that the lexicon lists."""
        return self.lexicon.table("words")


def read_rows(module_file: str, name: str) -> list[list[str]]:
    """The rows of a data file beside a language's code: cells between spaces, `#` for comments."""
    lines = Path(module_file).with_name(name).read_text(encoding="utf-8").splitlines()
    return [cells for line in lines if (cells := line.partition("#")[0].split())]


def read_tag_meanings(module_file: str) -> dict[str, str]:
    return {tag: " ".join(meaning) for tag, *meaning in read_rows(module_file, "tags.txt")}


def read_items(module_file: str, name: str) -> list[str]:
    return [item for row in read_rows(module_file, name) for item in row]
