"""The pronouncing lexicon, as its text files have it."""

from pathlib import Path

from morphlex.languages.fa.speech.sounds import from_roman
from morphlex.languages.fa.speech.spelling import key_of


def read_entries(name: str) -> list[list[str]]:
    """The rows of a data file, with words as keys and romanisations as sounds."""
    text = from_roman(key_of(Path(__file__).with_name(name).read_text(encoding="utf-8")))
    return [cells for line in text.splitlines() if (cells := line.partition("#")[0].split())]
