"""The compiled WordNet. Synsets are numbered, and each file is read when first needed."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from operator import itemgetter
from typing import NamedTuple

from morphlex.documents.word_types import Array
from morphlex.formats.sources import TextFile
from morphlex.store import MODELS, Model

NOUN, VERB, ADJ, ADV, ADJ_SAT = "nvars"
CLASSES = (NOUN, VERB, ADJ, ADV)
HYPERNYMS = ("@", "@i")


class Sense(NamedTuple):
    name: str
    key: str  # the part of the sense key after the %
    uses: int = 0
    marker: str | None = None


class Pointer(NamedTuple):
    symbol: str
    target: int
    # Between two senses, their numbers in their synsets from 1; between synsets, 0.
    source_sense: int = 0
    target_sense: int = 0


class SynsetRecord(NamedTuple):
    name: str
    pos: str
    offset: int
    lexname: str
    gloss: str
    senses: list[Sense]
    pointers: list[Pointer]
    frames: list[list[int]]  # a frame's number, and its sense's or 0

    @property
    def parents(self) -> list[int]:
        return [it.target for it in self.pointers if it.symbol in HYPERNYMS and not it.source_sense]


class Database:
    concepts: TextFile | None = None

    def __init__(self) -> None:
        self._lines = cache(lambda name: self.model.read(f"{name}.jsonl.gz").split(b"\n"))

    @cached_property
    def model(self) -> Model:
        return MODELS.open("wordnet", "synsets")

    @cached_property
    def size(self) -> int:
        return self.model.manifest["size"]

    def record(self, number: int) -> SynsetRecord:
        files = self.model.manifest["lexnames"]
        lexname, first = files[bisect_right(files, number, key=itemgetter(1)) - 1]
        line = self._lines(lexname)[number - first]
        name, pos, offset, gloss, senses, pointers, frames = json.loads(line)
        senses, pointers = [Sense(*it) for it in senses], [Pointer(*it) for it in pointers]
        return SynsetRecord(name, pos, offset, lexname, gloss, senses, pointers, frames)

    def lookup(self, lemma: str, pos: str) -> list[int]:
        """The synsets of a lemma in lower case, the commonest first."""
        start = f"{lemma} {pos} "
        place = bisect_left(self._index, start)
        found = place < len(self._index) and self._index[place].startswith(start)
        return list(map(int, self._index[place][len(start) :].split())) if found else []

    def entries(self) -> Iterator[tuple[str, str]]:
        """Each lemma, with each of its parts of speech."""
        return ((lemma, pos) for lemma, pos, _ in (line.split(" ", 2) for line in self._index))

    @cached_property
    def irregular(self) -> dict[str, str]:
        """From "geese n" to its lemmas."""
        return self.model.table("irregular")

    @cached_property
    def taxonomy(self) -> tuple[Array, Array]:
        """The tables of `taxonomy.py`."""
        arrays = self.model.arrays("taxonomy.safetensors.gz")
        return arrays["nodes"], arrays["ancestors"]

    def base_of(self, number: int) -> int:
        """The synset itself or, for a user's concept, the nearest of WordNet's own above it."""
        return number

    @cached_property
    def _index(self) -> list[str]:
        return self.model.text("index.txt.gz").split("\n")


def parts_of_name(name: str) -> tuple[str, str, str]:
    """The word, part of speech and number in a name such as dog.n.01; empty where missing."""
    rest, _, number = name.lower().rpartition(".")
    lemma, _, pos = rest.rpartition(".")
    return lemma, pos, number
