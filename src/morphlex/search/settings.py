"""How a language's documents are ranked. Each language's search.txt has its own figures."""

from typing import NamedTuple

from morphlex.languages.language import Language


class Settings(NamedTuple):
    k1: float = 1.5
    b: float = 0.75
    # What a word from WordNet counts for, beside the query's own.
    synonym: float = 0.1
    derivation: float = 0.1
    hypernym: float = 0.03
    hyponym: float = 0.03
    proximity: float = 0.0
    lead: float = 0.0  # for terms near the start of a document
    feedback: float = 0.0  # the weight of the best hits' own key terms, beside the whole query's

    @classmethod
    def of(cls, language: Language) -> "Settings":
        rows = language.rows("search.txt") if (language.folder / "search.txt").exists() else []
        return cls(**{name: float(value) for name, value in rows})
