"""An analyzer for scikit-learn's vectorizers."""

from dataclasses import dataclass
from functools import lru_cache

from morphlex.errors import ChoiceError
from morphlex.loading import load

_UNITS = ("lemma", "stem", "norm")
_load = lru_cache(maxsize=8)(load)


@dataclass(frozen=True)
class Analyzer:
    """For `TfidfVectorizer(analyzer=Analyzer("en"))`. It holds only names, so it pickles."""

    lang: str
    unit: str = "lemma"
    stop_words: bool = False  # whether they are kept

    def __post_init__(self) -> None:
        if self.unit not in _UNITS:
            raise ChoiceError.among("unit", self.unit, _UNITS)

    def __call__(self, text: str) -> list[str]:
        """In lower case, without punctuation."""
        nlp = _load(self.lang)
        doc, language = nlp(text), nlp.language
        norms = doc.column("norm")
        units = (
            map(language.morphology.stem, norms) if self.unit == "stem" else doc.column(self.unit)
        )
        return [
            unit.lower()
            for unit, norm in zip(units, norms, strict=True)
            if any(map(str.isalnum, norm))
            and (self.stop_words or language.fold(norm) not in language.stop_words)
        ]
