"""Cut English words into their parts, by a network over letters and a table of its mistakes."""

import re
from collections.abc import Sequence

from morphlex.networks.letters import LetterNetwork
from morphlex.store import Model

# Each part as it is written, and its base.
Parts = list[tuple[str, str]]
_RUN = re.compile(r"[^\W\d_]+")


class MorphemeCutter:
    """A letter's class is empty or, at a part's end, says how to get its base: 1y for happi."""

    def __init__(self, model: Model) -> None:
        self._network, self._listed = LetterNetwork(model), model.table("exceptions")
        self._simple = frozenset(model.text("simple.txt").split())

    def __call__(self, words: Sequence[str]) -> list[Parts]:
        runs = [[word] if word.isalpha() else _RUN.findall(word) for word in words]
        keys = {run: key for each in runs for run in each if len(key := run.lower()) == len(run)}
        classes = {
            run: listed.split(" ") for run in keys if (listed := self._listed.get(keys[run]))
        }
        new = [run for run in keys if run not in classes and len(run) > 3]
        found = self._network([keys[run] for run in new], [run[0].isupper() for run in new])
        classes.update(zip(new, found, strict=True))
        parts = {run: self._mended(parts_of(run, each)) for run, each in classes.items()}
        return [parts.get(word) or _joined(word, parts) for word in words]

    def _mended(self, parts: Parts) -> Parts:
        """A word that only looks complex is whole inside a longer word too: un + happy."""
        for index in range(len(parts) - 1) if len(parts) > 2 else ():
            (text, _), (more, base) = parts[index : index + 2]
            if (text + base).lower() in self._simple:
                return [*parts[:index], (text + more, text + base), *parts[index + 2 :]]
        return parts


def parts_of(word: str, classes: Sequence[str]) -> Parts:
    parts, start = [], 0
    for end, name in enumerate(classes, 1):
        if name:
            text = word[start:end]
            parts.append((text, text[: max(len(text) - int(name[0]), 0)] + name[1:] or text))
            start = end
    return [*parts, (word[start:],) * 2] if start < len(word) else parts


def _joined(word: str, known: dict[str, Parts]) -> Parts:
    """A hyphen stays in the text of the part before it. A word with other signs is whole."""
    parts: Parts = []
    matches = list(_RUN.finditer(word))
    for match, end in zip(matches, [*(it.start() for it in matches[1:]), None], strict=False):
        *others, (text, base) = known.get(match[0]) or [(match[0], match[0])]
        parts += [*others, (text + word[match.end() : end], base)]
    if not matches or matches[0].start() or re.search(r"[^\w\s-]|\d", word):
        return [(word, word)]
    return parts
