"""Tell a language from the others in its script, by the words in its `identity.txt`."""

import re
import string
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from morphlex.languages import get_language

_GLANCE, _SAMPLE = 100, 400  # characters
_PUNCTUATION = '.,;:!?"()«»“”„‘…¿¡،؛؟۔।॥*'
_FEWEST_WORDS = 4
_FEWEST_MARKS, _LEAST_MARKED = 2, 0.2  # a rival's words: how many kinds, and their share of all
_FEWEST_UNKNOWN = 7  # words that the lexicon lacks, where no rival's words show
_FEWEST_BESIDE_MARK = 3  # the same, where one shows, or only weak ones
_TIMES_AS_MANY = 2  # by which one side's evidence must outweigh the other's
_SURE, _MOST_NAMES, _MOST_SEPARATED = 0.08, 0.6, 0.45  # shares of the words
_SEPARATORS = "\n\t,،"
_SENTENCE_END = re.compile(r"[.!?](?!\S)")
_SIGNS_OF_CODE = frozenset(string.punctuation + string.digits) - frozenset("'-")


class Marks:
    """Words that mark a language. A `*` at either end of one stands for any letters."""

    def __init__(self, cells: list[str]) -> None:
        self.words = frozenset(cell for cell in cells if "*" not in cell)
        self._starts = tuple(cell[:-1] for cell in cells if cell[0] != "*" and cell[-1] == "*")
        self._ends = tuple(cell[1:] for cell in cells if cell[0] == "*" and cell[-1] != "*")
        self._parts = [cell[1:-1] for cell in cells if cell[0] == cell[-1] == "*"]

    def among(self, words: Iterable[str]) -> list[str]:
        has_part = self._any_part.search
        return [
            word
            for word in words
            if word in self.words
            or word.startswith(self._starts)
            or word.endswith(self._ends)
            or has_part(word)
        ]

    @cached_property
    def _any_part(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, self._parts)) or "(?!)")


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
        return not self._sure.isdisjoint(text[:_GLANCE].split())

    def score(self, text: str) -> int:
        """How many of the language's commonest words the start of the text has."""
        return len(self.own.among(_words(text[:_SAMPLE])))

    def objection(self, text: str) -> str | None:
        """Why the text is plainly in another language, if it is."""
        sample = text[:_SAMPLE].strip()
        cells = sample.split()
        if len(cells) < _FEWEST_WORDS or len(self._sure.intersection(cells)) > _SURE * len(cells):
            return None
        words = _words(sample)
        if len(words) < _FEWEST_WORDS:
            return None
        plain = [word for word in words if not word[0].isupper()]
        is_list = sum(map(sample.count, _SEPARATORS)) > _MOST_SEPARATED * len(words)
        if is_list or len(plain) < (1 - _MOST_NAMES) * len(words):
            return None
        rival, marks = self._likeliest_rival(words, plain)
        is_marked = len(marks) >= _FEWEST_MARKS and not self._weak.issuperset(marks)
        is_long_prose = len(plain) >= _FEWEST_UNKNOWN and _SENTENCE_END.search(sample)
        if self._endings and (marks or (is_long_prose and len(self.own.among(words)) < 2)):
            known, unknown = self._by_lexicon(words, marks)
            if len(known) > _TIMES_AS_MANY * max(len(unknown), len(marks)):
                return None
            if len(unknown) > _TIMES_AS_MANY * len(known):
                is_marked |= bool(marks) and len(unknown) >= _FEWEST_BESIDE_MARK
                if not is_marked and len(unknown) >= _FEWEST_UNKNOWN:
                    name = get_language(self.code).name
                    return f"has hardly any {name} words ({', '.join(unknown[:4])})"
        return f"looks like {rival} ({', '.join(marks[:4])})" if is_marked else None

    def _likeliest_rival(self, words: list[str], plain: list[str]) -> tuple[str, list[str]]:
        """With its distinct marks, which are none unless they are dense and outnumber ours."""
        marked = self._of_any_rival.among(plain)
        if len(marked) < _LEAST_MARKED * len(words):
            return "", []
        found = {name: marks.among(marked) for name, marks in self._rivals.items()}
        name = max(found, key=lambda name: len(set(found[name])))
        against = [word for word in self.own.among(words) if word not in found[name]]
        if name in self._against:
            against += self._against[name].among(words)
        is_dense = len(found[name]) >= _LEAST_MARKED * len(words)
        if is_dense and len(found[name]) > _TIMES_AS_MANY * len(against):
            return name, list(dict.fromkeys(found[name]))
        return "", []

    def _by_lexicon(self, words: list[str], marks: list[str]) -> tuple[list[str], list[str]]:
        """The known and the unknown words of prose. Names, code and short words say nothing."""
        prose = [word for word in words if word.islower() and _SIGNS_OF_CODE.isdisjoint(word)]
        if 2 * len(prose) < len(words):
            return [], []
        telling = [word for word in dict.fromkeys(prose) if len(word) > 3 and word not in marks]
        known = list(filter(self._knows, telling))
        return known, [word for word in telling if word not in known]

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
    """Without punctuation. The capital that starts a text is no sign of a name."""
    cells = [cell.strip(_PUNCTUATION) for cell in text.replace("’", "'").split()]
    words = list(filter(None, cells))
    if words and words[0].istitle():
        words[0] = words[0].lower()
    return words
