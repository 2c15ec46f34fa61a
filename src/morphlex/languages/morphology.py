"""What the engine asks of a language's morphology. By default, words stay whole."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, TypeVar

from morphlex.documents.morphemes import (
    CLITIC,
    GRAMMATICAL,
    LEXICAL,
    ROOT,
    Form,
    Morpheme,
    Morphemes,
)
from morphlex.documents.tags import Tag

if TYPE_CHECKING:
    from morphlex.languages.language import Language

L = TypeVar("L", bound="Language", covariant=True)
OUT_OF_CONTEXT = Tag()
FUNCTION_WORDS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"})
CONTENT_WORDS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
LONGEST_WORD = 48  # characters; a longer string is left whole


class Morphology(Generic[L]):
    # The classes that inflect, and the class that each XPOS of their paradigms belongs to.
    inflecting: Sequence[str] = ()
    upos_of_xpos: Mapping[str, str] = {}

    def __init__(self, language: L) -> None:
        self._language = language

    def segment(self, norms: list[str], tags: list[Tag], lemmas: list[str]) -> list[Morphemes]:
        """The texts of each word's morphemes spell its norm, joiners aside.

        Out of context the tag and the lemma are empty, and the word may have clitics on it.
        """
        return list(map(self._morphemes, norms, tags, lemmas))

    def features(self, norm: str, tag: Tag) -> str:
        """The features that the morphology can add to the tagger's."""
        return ""

    def paradigm(self, lemma: str, upos: str) -> list[Form]:
        """The plainest form first."""
        return []

    def classes(self, lemma: str) -> list[str]:
        """The inflecting classes that a word is known to have."""
        return [upos for upos in self.inflecting if upos in self._language.classes(lemma.lower())]

    def stem(self, norm: str) -> str:
        return self._language.fold(norm)

    def headwords(self, norm: str) -> list[str]:
        """What a dictionary may list an inflected word under."""
        return []

    def citation(self, norm: str, tag: Tag, lemma: str) -> str:
        """The word as a dictionary lists it."""
        return lemma

    def _morphemes(self, norm: str, tag: Tag, lemma: str) -> Morphemes:
        return (whole(norm, tag, lemma),)


def whole(text: str, tag: Tag, base: str = "", gloss: str = "") -> Morpheme:
    is_grammatical = tag.upos in FUNCTION_WORDS or tag.upos == "PUNCT"
    return Morpheme(
        text, base or text, ROOT, GRAMMATICAL if is_grammatical else LEXICAL, True, gloss
    )


@lru_cache(maxsize=4096)  # so that words share their affixes
def affix(text: str, kind: str, role: str, gloss: str, base: str = "") -> Morpheme:
    return Morpheme(text, base or text, kind, role, False, gloss)


def clitic(text: str, gloss: str, base: str = "") -> Morpheme:
    return affix(text, CLITIC, CLITIC, gloss, base)


@lru_cache(maxsize=4096)
def merged(*feature_lists: str) -> str:
    """In CoNLL-U's order. Where two lists give one feature, the first wins."""
    parts: Iterable[str] = (
        part for each in feature_lists[::-1] for part in each.split("|") if part
    )
    return "|".join(
        sorted({part.partition("=")[0]: part for part in parts}.values(), key=str.lower)
    )
