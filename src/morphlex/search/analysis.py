"""From documents and queries alike to terms."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from importlib import metadata
from typing import NamedTuple

import numpy as np

from morphlex import store
from morphlex.documents.batch import SEPARATOR, text_starts
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.formats.sources import TextFile
from morphlex.languages import get_language
from morphlex.loading import load
from morphlex.pipeline import Pipeline
from morphlex.store import MODELS
from morphlex.tokenizing.piece_finder import PieceFinder

STOP, SENSE = "\0", "#"  # before a stop word's term; between a stem and its sense
_MOST_TYPES, _LONGEST_TERM = 400_000, 100


class Analysed(NamedTuple):
    """The words of some texts, end to end. Stop words are there too, for the sake of phrases."""

    terms: list[str]
    places: Ints  # each word's term
    start: Ints  # in its own text
    end: Ints
    bounds: Ints  # each text's first word, and then the end


class Analyser:
    def __init__(self, code: str, senses: bool, concepts: TextFile | None) -> None:
        self.language, self.senses, self.concepts = get_language(code), senses, concepts
        self._piece_finder = PieceFinder(self.language, keep_names=False)
        self._state = WordTypes(self.language.clean), list[str]()

    def __call__(self, texts: Sequence[str]) -> Analysed:
        """A stem needs no context, so words need only be split, not tagged."""
        if len(self._state[0].forms) > _MOST_TYPES:
            self._state = WordTypes(self.language.clean), []
        (types, known), offsets = self._state, text_starts(map(len, texts))
        pieces = self._piece_finder(SEPARATOR.join(texts), types)
        with types.lock:
            known += map(self.term_of, types.norms[len(known) :])
        is_word = types.lookup(_is_word, pieces.type)
        start, end, ids = pieces.start[is_word], pieces.end[is_word], pieces.type[is_word]
        bounds = np.searchsorted(start, offsets)
        shifts = np.repeat(offsets[:-1], np.diff(bounds))
        used, places = _renumbered(ids)
        terms = list(map(known.__getitem__, used.tolist()))
        analysed = Analysed(terms, places, start - shifts, end - shifts, bounds)
        return self._with_senses(analysed, texts) if self.senses else analysed

    def terms(self, text: str) -> list[str]:
        analysed = self([text])
        return list(map(analysed.terms.__getitem__, analysed.places.tolist()))

    @cached_property
    def nlp(self) -> Pipeline:
        return load(self.language.code, concepts=self.concepts)

    @cached_property
    def fingerprint(self) -> int:
        """It changes when anything does that the terms depend on."""
        code, parts = (
            self.language.code,
            ["lexicon", "joiner", *["tokenizer", "compact", "lemmas"] * self.senses],
        )
        paths = [MODELS.folder(code, part) / store.MANIFEST for part in parts]
        paths += [MODELS.root / "wordnet/senses" / store.MANIFEST] * self.senses
        paths += sorted(it for it in self.language.folder.iterdir() if it.suffix in (".py", ".txt"))
        versions = " ".join(map(metadata.version, ("morphlex", "pystemmer"))).encode()
        return zlib.crc32(versions + b"".join(path.read_bytes() for path in paths if path.exists()))

    def term_of(self, norm: str) -> str:
        key = self.language.fold(norm[:_LONGEST_TERM])
        if key in self.language.stop_words or not _has_content(norm):
            return STOP + key
        return self.language.morphology.stem(norm[:_LONGEST_TERM])

    def _with_senses(self, analysed: Analysed, texts: Sequence[str]) -> Analysed:
        """A noun's term gets its coarse sense. Finer senses, or verbs', are too often mistaken."""
        terms = list(map(analysed.terms.__getitem__, analysed.places.tolist()))
        starts = analysed.start.tolist()
        for number, doc in enumerate(self.nlp.pipe(texts)):
            senses = dict(zip(doc.column("start"), doc.column("sense"), strict=True))
            for place in range(*analysed.bounds[number : number + 2]):
                sense = senses.get(starts[place])
                if sense and sense.pos() == "n" and not terms[place].startswith(STOP):
                    terms[place] += SENSE + sense.lexname()
        return analysed._replace(terms=terms, places=np.arange(len(terms)))


def _has_content(norm: str) -> bool:
    return any(map(str.isalnum, norm[:_LONGEST_TERM]))


def _is_word(types: WordTypes, ids: Ints) -> Array:
    return np.array(list(map(_has_content, types.norms_of(ids))))


def _renumbered(ids: Ints) -> tuple[Ints, Ints]:
    is_used = np.zeros(ids.max(initial=0) + 1, np.bool_)
    is_used[ids] = True
    used = np.flatnonzero(is_used)
    numbers = np.empty(len(is_used), np.int64)
    numbers[used] = np.arange(len(used))
    return used, numbers[ids]
