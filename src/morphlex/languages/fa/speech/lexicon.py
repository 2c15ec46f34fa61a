"""The pronouncing lexicon, as its text files have it."""

from collections.abc import Mapping, Set
from pathlib import Path
from typing import NamedTuple

from morphlex.languages.fa.speech.sounds import from_roman
from morphlex.languages.fa.speech.spelling import key_of


class Lexicon(NamedTuple):
    stems: Mapping[str, str]  # the sounds of each key
    adjectives: Set[str]
    unchecked: Mapping[str, str]  # Wiktionary's other words


def read_entries(name: str) -> list[list[str]]:
    """The rows of a data file, with words as keys and romanisations as sounds."""
    text = from_roman(key_of(Path(__file__).with_name(name).read_text(encoding="utf-8")))
    return [cells for line in text.splitlines() if (cells := line.partition("#")[0].split())]
