"""Cut English words into their parts, by a table of common words and a network over letters."""

import re
from collections.abc import Container, Mapping, Sequence
from itertools import compress

from morphlex.networks.letters import LetterNetwork

# Each part as it is written, and its base.
Parts = tuple[tuple[str, str], ...]
_SHORTEST_CUT = 4  # letters of a word that is given to the network
_RUN = re.compile(r"[^\W\d_]+")
_RUNS = re.compile(r"[^\W\d_]+(?:[\s-]+[^\W\d_]+)*[\s-]*")
_RUN_AND_GAP = re.compile(r"([^\W\d_]+)([\s-]*)")


class MorphemeCutter:
    """The network cuts as far as history allows, and tables overrule it."""

    def __init__(
        self,
        network: LetterNetwork,
        stems: Mapping[str, str],
        rare_words: Mapping[str, str],
        suffixes: Container[str],
    ) -> None:
        """The tables have words in lower case, with their parts as `read_parts` takes them.

        The `stems` hold inside longer words too. The `rare_words` are less sure, and hold alone.
        """
        self._network, self._stems, self._suffixes = network, stems, suffixes
        self._listed = {**rare_words, **stems}

    def __call__(self, words: Sequence[str]) -> list[Parts]:
        runs = {run for word in words for run in ([word] if word.isalpha() else _RUN.findall(word))}
        found: dict[str, Parts] = {}
        new = []
        for run in runs:
            key = run.lower()
            if len(key) != len(run) or (len(key) < _SHORTEST_CUT and key not in self._listed):
                found[run] = ((run, run),)
            elif key in self._listed:
                found[run] = _recased(read_parts(self._listed[key] or key), run)
            else:
                new.append(run)
        keys = [run.lower() for run in new]
        guesses = self._network(keys, [run[0].isupper() for run in new])
        for run, key, classes in zip(new, keys, guesses, strict=True):
            found[run] = _recased(self.corrected(parts_of(key, classes)), run)
        return [found.get(word) or _joined(word, found) for word in words]

    def corrected(self, parts: Parts) -> Parts:
        """With the longest stem that is listed cut as it is there: eye + witness + es."""
        for size in range(len(parts) - 1, 0, -1):
            for start in range(len(parts) - size + 1):
                if start and parts[start][1] in self._suffixes:
                    continue  # suffixes may spell a word by chance: ful + ly
                *leading, (text, base) = parts[start : start + size]
                head = "".join([each for each, _ in leading])
                listed = self._stems.get(head + base)
                if listed is not None:
                    stem = as_written(read_parts(listed or head + base), head + text)
                    return parts[:start] + stem + parts[start + size :]
        return parts


def read_parts(line: str) -> Parts:
    """From `un happi/happy ness`."""
    cells = [cell.partition("/") for cell in line.split()]
    return tuple([(text, base or text) for text, _, base in cells])


def parts_of(word: str, classes: Sequence[str]) -> Parts:
    """A letter's class is empty or, at a part's end, says how to get its base: 1y for happi."""
    parts, start = [], 0
    for end in compress(range(1, len(word) + 1), classes):
        text, name = word[start:end], classes[end - 1]
        dropped, added = int(name[0]), name[1:]
        parts.append((text, text[: -dropped or None] + added if dropped < len(text) else text))
        start = end
    if start < len(word):
        parts.append((word[start:], word[start:]))
    if len(parts) > 1 and parts[-1] == ("es", "es"):
        parts[-1] = ("es", "s")
    return tuple(parts)


def as_written(parts: Parts, text: str) -> Parts:
    """The parts of a stem in the spelling that it has in a longer word: un + happi."""
    *leading, (_, base) = parts
    head = "".join([each for each, _ in leading])
    if len(head) < len(text) and text.startswith(head):
        return (*leading, (text[len(head) :], base))
    return ((text, head + base),)


def _recased(parts: Parts, word: str) -> Parts:
    """The parts of a word in lower case, with the word's capitals."""
    if word.islower():
        return parts
    recased, start = [], 0
    for text, base in parts:
        written = word[start : start + len(text)]
        if text == base:
            recased.append((written, written))
        elif word.isupper():
            recased.append((written, base.upper()))
        else:
            recased.append((written, base.capitalize() if written[0].isupper() else base))
        start += len(text)
    return tuple(recased)


def _joined(word: str, found: Mapping[str, Parts]) -> Parts:
    """A hyphen stays in the text of the part before it. A word with other signs is whole."""
    if not _RUNS.fullmatch(word):
        return ((word, word),)
    parts: list[tuple[str, str]] = []
    for run, gap in _RUN_AND_GAP.findall(word):
        *others, (text, base) = found[run]
        parts += [*others, (text + gap, base)]
    return tuple(parts)
