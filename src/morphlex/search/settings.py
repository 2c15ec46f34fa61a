"""How a language's documents are read and ranked. Its search.txt has its own figures."""

from functools import cache
from typing import Any, NamedTuple

from morphlex.languages.language import Language


class Settings(NamedTuple):
    k1: float = 1.5
    b: float = 0.75
    # What another form of a word counts for, beside the form that was typed.
    other_form: float = 0.9
    # What a word from WordNet counts for, beside the query's own.
    synonym: float = 0.1
    derivation: float = 0.1
    hypernym: float = 0.03
    hyponym: float = 0.03
    proximity: float = 0.0
    lead: float = 0.0  # for terms near the start of a document
    feedback: float = 0.0  # the weight of the best hits' own key terms, beside the whole query's
    # The tags under which a word is tried, to see if its lemma may have another stem than itself.
    # With none, the tagger reads every word.
    inflections: tuple[str, ...] = ()

    @staticmethod
    @cache
    def of(language: Language) -> "Settings":
        rows = language.rows("search.txt") if (language.folder / "search.txt").exists() else []
        values: dict[str, Any] = {
            name: tuple(cells) if name == "inflections" else float(cells[0])
            for name, *cells in rows
        }
        return Settings(**values)
