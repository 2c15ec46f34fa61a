"""Tell a language from the others in its script, by the words in its `identity.txt`."""

import fnmatch
import re
import string
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from morphlex.languages import get_language

_GLANCE, _SAMPLE = 120, 1000  # characters
_PUNCTUATION = '.,;:!?"()«»“”„‘…¿¡،؛؟۔।॥*'
_FEWEST_WORDS = 4
_FEWEST_MARKS, _LEAST_MARKED = 2, 0.2  # a rival's words: how many kinds, and their share of all
_FEWEST_UNKNOWN, _LEAST_UNKNOWN = 7, 0.7  # likewise for words that the lexicon lacks
_MOST_NAMES = 0.6
_SIGNS_OF_CODE = frozenset(string.punctuation + string.digits) - frozenset("'-")


class Marks:
    """Words that mark a language, some of them with the wildcards `*` and `?`."""

    def __init__(self, cells: list[str]) -> None:
        self.words = frozenset(cell for cell in cells if "*" not in cell)
        self._wildcards = [cell for cell in cells if "*" in cell]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(map(fnmatch.translate, self._wildcards)) or "(?!)")

    def among(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if word in self.words or self._pattern.match(word)]


class Identity:
    """A language's script, its commonest words, and those of the languages it is taken for."""

    def __init__(self, code: str, data: str) -> None:
        rows = defaultdict[str, list[str]](list)
        for line in data.splitlines():
            if line.strip() and not line.startswith("#"):
                key, *cells = line.split()
                rows[key] += cells
        self.code = code
        [self.script] = rows.pop("script")
        self.own = Marks(rows.pop("own"))
        self._sure = self.own.words - set(rows.pop("shared", []))
        self._weak = frozenset(rows.pop("weak", []))
        self._endings = [cell.partition(">")[::2] for cell in rows.pop("endings", [])]
        self._against = {
            key[1:].replace("_", " "): Marks(rows.pop(key)) for key in list(rows) if key[0] == "!"
        }
        self._rivals = {name.replace("_", " "): Marks(cells) for name, cells in rows.items()}
        self._of_any_rival = Marks([cell for cells in rows.values() for cell in cells])

    def is_evident(self, text: str) -> bool:
        """Whether a glance shows the language. Nearly all of its own text stops here."""
        words = text[:_GLANCE].split()
        return not self._sure.isdisjoint(words) and len(self.own.words.intersection(words)) > 1

    def score(self, text: str) -> int:
        """How many of the language's commonest words the start of the text has."""
        return len(self.own.among(_words(text)))

    def objection(self, text: str) -> str | None:
        """Why the text is plainly in another language, if it is."""
        words = _words(text)
        if len(words) < _FEWEST_WORDS:
            return None
        sure = self._sure.intersection(words)
        if len(sure) > _LEAST_MARKED * len(words) / 2:
            return None
        plain = [word for word in words if not word[0].isupper()]
        if len(plain) < (1 - _MOST_NAMES) * len(words):
            return None
        return self._rival(words, plain) or self._unknown(words, plain)

    def _rival(self, words: list[str], plain: list[str]) -> str | None:
        marked = self._of_any_rival.among(plain)
        if len(marked) < _LEAST_MARKED * len(words):
            return None
        found = {name: marks.among(marked) for name, marks in self._rivals.items()}
        name = max(found, key=lambda name: len(set(found[name])))
        kinds = list(dict.fromkeys(found[name]))
        own = [word for word in self.own.among(words) if word not in kinds]
        if name in self._against:
            own += self._against[name].among(words)
        if (
            len(kinds) < _FEWEST_MARKS
            or len(found[name]) < _LEAST_MARKED * len(words)
            or len(found[name]) <= 2 * len(own)
            or self._weak.issuperset(kinds)
        ):
            return None
        return f"looks like {name} ({', '.join(kinds[:4])})"

    def _unknown(self, words: list[str], plain: list[str]) -> str | None:
        """For the languages that no row describes. Names and code say nothing either way."""
        prose = [word for word in plain if word.islower() and _SIGNS_OF_CODE.isdisjoint(word)]
        kinds = [word for word in dict.fromkeys(prose) if len(word) > 3 and _has_letters(word)]
        if not self._endings or len(kinds) < _FEWEST_UNKNOWN or 2 * len(prose) < len(words):
            return None
        unknown = [word for word in kinds if not self._knows(word)]
        if len(unknown) < max(_FEWEST_UNKNOWN, _LEAST_UNKNOWN * len(kinds)):
            return None
        name = get_language(self.code).name
        return f"has hardly any {name} words ({', '.join(unknown[:4])})"

    def _knows(self, word: str) -> bool:
        lexicon = get_language(self.code).words
        stems = (word.removesuffix(end) + was for end, was in self._endings if word.endswith(end))
        return word in self.own.words or word in lexicon or any(it in lexicon for it in stems)


@cache
def identity_of(code: str) -> Identity:
    """Read from the language's folder, without importing its code."""
    path = Path(__file__).with_name(code) / "identity.txt"
    return Identity(code, path.read_text(encoding="utf-8"))


def _words(text: str) -> list[str]:
    """The first words, bare. The capital that starts a text is no sign of a name."""
    sample = text[:_SAMPLE].replace("’", "'")
    words = [word for cell in sample.split() if (word := cell.strip(_PUNCTUATION))]
    if words and words[0].istitle():
        words[0] = words[0].lower()
    return words


def _has_letters(word: str) -> bool:
    return any(map(str.isalpha, word))
