"""An analyzer for scikit-learn's vectorizers."""

import os
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from typing import cast

import numpy as np

from morphlex import arguments
from morphlex.doc import Doc
from morphlex.errors import ChoiceError, require_extra
from morphlex.formats.sources import FilePath
from morphlex.languages.language import Language
from morphlex.loading import load

_UNITS = ("lemma", "stem", "norm")
_VERBS = ("VERB", "AUX")
_LEAST_SHOUTED = 3  # words; fewer in capitals may well all be acronyms
_load = lru_cache(maxsize=8)(load)


@dataclass(frozen=True)
class Analyzer:
    """For `TfidfVectorizer(analyzer=Analyzer("en"))`. It holds only names, so it pickles.

    Args:
        lang: "en", "fa" or "ne", or the folder of a trained model.
        unit: What to give for each word: its "lemma", "stem" or "norm".
        stop_words: False drops the language's, but for negations and acronyms, and True or None
            keeps them. As in scikit-learn, "english" or a list drops just those words.
    """

    lang: FilePath
    unit: str = "lemma"
    stop_words: bool | str | Collection[str] | None = False

    def __post_init__(self) -> None:
        arguments.path("lang", self.lang)
        if self.unit not in _UNITS:
            raise ChoiceError.among("unit", self.unit, _UNITS)
        object.__setattr__(self, "stop_words", _checked(self.stop_words))

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def __call__(self, text: str | None) -> list[str]:
        """The text's terms, in lower case and without punctuation.

        Args:
            text: One document. An empty cell has no terms.
        """
        nlp = _load(os.fspath(self.lang))
        [text] = arguments.texts([text])
        return [term.lower() for term in self._terms(nlp(text), nlp.language)]

    def _terms(self, doc: Doc, language: Language) -> Iterator[str]:
        norms, fold = doc.column("norm"), language.fold
        units = (
            map(language.morphology.stem, norms) if self.unit == "stem" else doc.column(self.unit)
        )
        listed = _listed(cast(Hashable, self.stop_words), language)
        negations = _negations(language)
        negated = set() if self.unit == "norm" else _negated_verbs(doc)
        acronyms = _acronyms(doc, language)
        for place, (unit, norm) in enumerate(zip(units, norms, strict=True)):
            key = fold(norm)
            if not any(map(str.isalnum, norm)) or key in listed or fold(unit) in listed:
                continue
            is_stop = self.stop_words is False and key in language.stop_words
            if place in acronyms:
                yield norm
            elif place in negated:  # its lemma or stem is that of the plain verb
                if not is_stop and fold(unit) != key:
                    yield unit
                yield norm
            elif not is_stop or key in negations:
                yield unit


def _checked(stop_words: object) -> bool | str | tuple[str, ...] | None:
    if stop_words is None:
        return None
    if isinstance(stop_words, Integral | np.bool_):
        return bool(stop_words)
    if isinstance(stop_words, str):
        if stop_words != "english":
            raise ChoiceError.among(
                "stop_words", stop_words, ["english", "a list", "True", "False"]
            )
        return stop_words
    words = arguments.items("stop_words", "True, False, 'english' or a list of words", stop_words)
    return tuple(sorted(set(arguments.texts(words)) - {""}))


@lru_cache(maxsize=32)
def _listed(stop_words: Hashable, language: Language) -> frozenset[str]:
    """The words that the user has named, folded."""
    if stop_words == "english":
        require_extra("sklearn", "sklearn")
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        stop_words = tuple(ENGLISH_STOP_WORDS)
    words = list(stop_words) if isinstance(stop_words, tuple) else []
    return frozenset(map(language.fold, language.clean(words)))


@lru_cache(maxsize=8)
def _negations(language: Language) -> frozenset[str]:
    rows = language.rows("negations.txt") if (language.folder / "negations.txt").exists() else []
    return _listed(tuple(word for row in rows for word in row), language)


def _negated_verbs(doc: Doc) -> set[int]:
    tags = enumerate(zip(doc.column("upos"), doc.column("feats"), strict=True))
    return {place for place, (upos, feats) in tags if upos in _VERBS and "Polarity=Neg" in feats}


def _acronyms(doc: Doc, language: Language) -> set[int]:
    """The places of words such as US and IT, which only their capitals tell from stop words."""
    found = {
        place
        for place, norm in enumerate(doc.column("norm"))
        if len(norm) > 1
        and norm.isalpha()
        and norm.isupper()
        and language.fold(norm) in language.stop_words
    }
    if not found:
        return found
    upos, first = doc.column("upos"), 0
    for sentence in doc.sentences:
        places = range(first, first + len(sentence.words))
        if sentence.text.isupper() and len(sentence.text.split()) >= _LEAST_SHOUTED:
            found -= {place for place in places if upos[place] not in ("NOUN", "PROPN")}
        first = places.stop
    return {place for place in found if upos[place] not in _VERBS}
