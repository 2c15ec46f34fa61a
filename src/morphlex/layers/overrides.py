"""A user's lexicon, whose tags and lemmas win over any tagger's."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.errors import InputError
from morphlex.formats.sources import TextFile
from morphlex.languages.language import Language
from morphlex.taggers.labels import Labels

_HEADERS = {"word": 0, "form": 0, "tag": 1, "pos": 1, "upos": 1, "xpos": 1, "lemma": 2}


class Override(NamedTuple):
    labels: list[int]  # none if the tag is left to the tagger
    lemma: str
    line: int


class Overrides:
    def __init__(self, file: TextFile, labels: Labels, language: Language) -> None:
        self._labels = labels
        self._entries: dict[str, list[Override]] = {}
        named: dict[str, list[int]] = {"": [], "_": []}
        rows = list(file.columns(_HEADERS))
        norms = language.clean([word for _, (word, _, _) in rows])
        for norm, (line, (_, tag, lemma)) in zip(norms, rows, strict=True):
            if tag not in named:
                named[tag] = labels.matching(tag) or labels.matching(tag.upper())
                # A word that needs an entry is an ordinary verb, not an auxiliary.
                named[tag].sort(key=lambda label: labels.pairs[label].upos == "AUX")
                if not named[tag]:
                    known = " ".join(sorted({pair.short for pair in labels.pairs}))
                    problem = f"unknown tag {tag!r}; use a UPOS or one of {known}"
                    raise InputError.at(file.name, line, problem)
            lemma = "" if lemma == "_" else lemma
            self._entries.setdefault(norm, []).append(Override(named[tag], lemma, line))

    @property
    def words(self) -> Collection[str]:
        """Their norms."""
        return self._entries.keys()

    def entries(self, norm: str) -> list[Override]:
        """An entry in lower case is for the word in any case."""
        return self._entries.get(norm) or self._entries.get(norm.lower(), [])

    def places(self, types: WordTypes, ids: Ints) -> list[int]:
        return np.flatnonzero(types.lookup(self._are_listed, ids)).tolist()

    def allowed(self, norm: str) -> list[int]:
        """The labels that the word may have; none if it may have any."""
        entries = self.entries(norm)
        if not all(each.labels for each in entries):
            return []
        return [label for each in entries for label in each.labels]

    def retag(self, types: WordTypes, ids: Ints, tags: Ints) -> None:
        for place in self.places(types, ids):
            allowed = self.allowed(types.norms[ids[place]])
            if allowed and self._labels.of_tag[tags[place]] not in allowed:
                tags[place] = self._labels.first_tag[allowed[0]]

    def lemma(self, norm: str, tag: Tag) -> str:
        """The tag may have its UPOS alone."""
        entries, pairs = self.entries(norm), self._labels.pairs

        def fits(label: int) -> bool:
            return tag.upos == pairs[label].upos and tag.xpos in (pairs[label].xpos, "")

        fitting = [each for each in entries if any(map(fits, each.labels))]
        fitting += [each for each in entries if not each.labels]
        return next((each.lemma for each in fitting if each.lemma), "")

    def _are_listed(self, types: WordTypes, ids: Ints) -> Array:
        return np.array([bool(self.entries(norm)) for norm in types.norms_of(ids)])
