"""Entities: names from a tagger, dates and money from a grammar, and the user's own."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import regex

from morphlex.documents.batch import Batch
from morphlex.documents.bracketing import Bracketing
from morphlex.documents.columns import SpanColumn
from morphlex.documents.layer import Layer, Option
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.formats.sources import TextFile
from morphlex.layers import spans
from morphlex.layers.own_names import OwnNames
from morphlex.layers.setup import Setup, read_file
from morphlex.store import MODELS

if TYPE_CHECKING:  # the engine is imported only when it is used
    from morphlex.layers.chunks.cascade import Cascade

_Spans = list[tuple[int, int, str]]
# Classes of word that the grammar doesn't read: what no name starts or ends with, and what makes
# a place something other than a country or a town.
_NOT_FIRST, _NOT_LAST, _SITE = "NOT_FIRST", "NOT_LAST", "SITE"


NAMES = Option("names", Path, read_file, "Your own names and patterns, with their entity labels.")
MODEL = spans.model_option("entities")


class Entities(Layer[Bracketing]):
    name, rank = "entities", 40
    # In MISC, Entity is UD's name for coreference, and NE is what spaCy's converter reads.
    columns = (SpanColumn("entity", misc={"NE": str}),)
    options = (NAMES, MODEL)

    @classmethod
    def why_missing(cls, setup: Setup) -> str:
        if setup.option(NAMES) or spans.has_model(setup, MODEL):
            return ""
        return "give --names, or train a model with --layer entities"

    def __init__(self, setup: Setup) -> None:
        self._language, names = setup.language, setup.option(NAMES)
        has_model = spans.has_model(setup, MODEL)
        self._find_names = spans.span_finder(setup, MODEL) if has_model else None
        self._own = OwnNames(names, self._language) if names else None
        # A user's model gives its spans as it finds them, with no dates or money.
        self._by_rule = has_model and not setup.option(MODEL)

    def __call__(self, batch: Batch) -> Bracketing:
        names = self._find_names(batch).spans() if self._find_names else []
        if self._by_rule:
            norms, ruled = batch.column("norm"), self._by_grammar(batch)
            # The longer wins: Eleventh of September Square is a place, and June 5 is no person.
            names = sorted([*ruled, *self._tidied(names, norms)], key=_length, reverse=True)
        taken, kept = bytearray(len(batch)), []
        for first, last, label in [*(self._own(batch) if self._own else ()), *names]:
            if not any(taken[first:last]):
                taken[first:last] = b"\1" * (last - first)
                if label:  # the user's file may say that there is no entity here
                    kept.append((first, last, label))
        return Bracketing.of(kept)

    def _tidied(self, names: _Spans, norms: list[str]) -> Iterator[tuple[int, int, str]]:
        fold, lists = self._language.fold, self._lists
        for first, last, label in names:
            keys = list(map(fold, norms[first:last]))
            while keys and keys[0] in lists[_NOT_FIRST]:
                first, keys = first + 1, keys[1:]
            while keys and keys[-1] in lists[_NOT_LAST]:
                last, keys = last - 1, keys[:-1]
            if label == "PLACE":
                by_cue = "GPE" if lists[_SITE].isdisjoint(keys) else "LOC"
                label = self._places.get("_".join(keys), by_cue)
            if any(map(str.isalnum, "".join(keys))):
                yield first, last, label

    def _by_grammar(self, batch: Batch) -> _Spans:
        classes = batch.types.lookup(self._classes, batch.words.type)
        found = self._grammar.run(classes, [*self._lists, "-"], batch.opens_sentence)
        # A stage named in lower case only sets words aside, or gathers them for a later stage.
        outermost = found.only(found.outermost).spans()
        return [(first, last, label) for first, last, label in outermost if label.isupper()]

    def _classes(self, types: WordTypes, ids: Ints) -> Array:
        """The first class that lists the word, in any spelling, or else has a pattern for it."""
        (listed, pattern), fold = self._classifier, self._language.fold
        return (
            np.array(
                [
                    listed.get(norm) or listed.get(fold(norm)) or _group(pattern.fullmatch(norm))
                    for norm in types.norms_of(ids)
                ]
            )
            - 1
        )

    @cached_property
    def _classifier(self) -> tuple[dict[str, int], "regex.Pattern[str]"]:
        listed: dict[str, int] = {}
        choices = []
        for number, (name, cells) in enumerate(self._lists.items(), 1):
            for cell in sorted(cells) if name not in (_NOT_FIRST, _NOT_LAST, _SITE) else ():
                if _is_pattern(cell):
                    choices.append(f"(?P<n{number}>{cell[1:-1]})")
                else:
                    listed.setdefault(cell, number)
        return listed, regex.compile("|".join(choices))

    @cached_property
    def _lists(self) -> Mapping[str, set[str]]:
        """A word with a capital is kept as it is, so that May is a month and may is not."""
        language, lists = self._language, dict[str, set[str]]()
        for name, *cells in language.rows("entity_words.txt"):
            lists.setdefault(name, set()).update(
                cell if _is_pattern(cell) or cell != cell.lower() else language.fold(norm)
                for cell, norm in zip(cells, language.clean(cells), strict=True)
            )
        return lists

    @cached_property
    def _grammar(self) -> "Cascade":
        from morphlex.layers.chunks.cascade import Cascade

        return Cascade(TextFile.read(self._language.folder / "entities.grammar"))

    @cached_property
    def _places(self) -> dict[str, str]:
        return MODELS.open("wordnet", "related").table(f"places-{self._language.code}")


def _length(span: tuple[int, int, str]) -> int:
    first, last, _ = span
    return last - first


def _is_pattern(cell: str) -> bool:
    return len(cell) > 2 and cell[0] == cell[-1] == "/"


def _group(match: "regex.Match[str] | None") -> int:
    return int(str(match.lastgroup)[1:]) if match else 0
