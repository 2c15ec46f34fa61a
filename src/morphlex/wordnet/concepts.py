"""A user's own concepts, each below one of WordNet's synsets or below an earlier concept."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from morphlex.documents.composition import composed
from morphlex.documents.word_types import Array
from morphlex.errors import InputError
from morphlex.formats.sources import TextFile
from morphlex.wordnet import taxonomy
from morphlex.wordnet.database import (
    NOUN,
    VERB,
    Database,
    Pointer,
    Sense,
    SynsetRecord,
    parts_of_name,
)

_FIRST_OFFSET = 90_000_000  # past all of WordNet's
_DEEPEST = 100
_HEADERS = {"word": 0, "words": 0, "concept": 0, "name": 0, "hypernym": 1, "definition": 2}


class WithConcepts(Database):
    def __init__(self, file: TextFile) -> None:
        super().__init__()
        self.concepts, self._known = file, self.size
        self._own: list[SynsetRecord] = []
        self._senses: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._below: dict[int, list[int]] = defaultdict(list)
        for line, (words, hypernym, definition) in file.columns(_HEADERS):
            names = ["_".join(it.split()) for it in composed(words).split("|")]
            try:
                self._add(names, self._parent(hypernym), definition)
            except ValueError as error:
                raise InputError.at(file.name, line, str(error)) from None

    def record(self, number: int) -> SynsetRecord:
        record = super().record(number) if number < self._known else self._own[number - self._known]
        below = [Pointer("~", child) for child in self._below.get(number, ())]
        return record._replace(pointers=record.pointers + below)

    def lookup(self, lemma: str, pos: str) -> list[int]:
        """A concept comes after WordNet's own senses, whose names thus stay as they are."""
        return super().lookup(lemma, pos) + self._senses.get((lemma, pos), [])

    def entries(self) -> Iterator[tuple[str, str]]:
        return iter(dict.fromkeys(chain(super().entries(), self._senses)))

    @cached_property
    def taxonomy(self) -> tuple[Array, Array]:
        return taxonomy.extended(*super().taxonomy, self._own)

    def base_of(self, number: int) -> int:
        return number if number < self._known else self.base_of(self.record(number).parents[0])

    def _parent(self, name: str) -> int:
        lemma, pos, sense = parts_of_name("_".join(name.split()))
        senses = self.lookup(lemma, pos) if pos in (NOUN, VERB) else []
        if not sense.isdecimal() or not 0 < int(sense) <= len(senses):
            raise ValueError(
                f"{name!r} is not a noun's or a verb's synset, such as car.n.01; "
                "`morphlex wordnet WORD` lists them"
            )
        return senses[int(sense) - 1]

    def _add(self, names: list[str], parent: int, definition: str) -> None:
        if not all(names):
            raise ValueError("give the concept's words, with | between them, then its hypernym")
        above, number = self.record(parent), self.size
        if self._depth(parent) > _DEEPEST:
            raise ValueError(f"concepts can go {_DEEPEST} levels below WordNet's; flatten them")
        for name in dict.fromkeys(map(str.lower, names)):
            self._senses[name, above.pos].append(number)
        lemma = names[0].lower()
        name = f"{lemma}.{above.pos}.{len(self.lookup(lemma, above.pos)):02}"
        key = f"{above.senses[0].key[:5]}{100 + len(self._own)}::"
        senses, offset = [Sense(each, key) for each in names], _FIRST_OFFSET + len(self._own)
        pointers = [Pointer("@", parent)]
        self._own.append(
            SynsetRecord(name, above.pos, offset, above.lexname, definition, senses, pointers, [])
        )
        self._below[parent].append(number)
        self.size += 1

    def _depth(self, number: int) -> int:
        return 0 if number < self._known else 1 + self._depth(self.record(number).parents[0])
