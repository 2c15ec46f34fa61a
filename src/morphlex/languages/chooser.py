"""Choose a language for each paragraph of a text."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from morphlex.languages import DEFAULT, get_language
from morphlex.languages.scripts import Finding, identify, is_all_in, refusal, written_in
from morphlex.pieces import BLANK_LINE

_LINE_BREAK = re.compile(r"[\r\n]")
_NOT_SPACE = re.compile(r"\S")
_LINES_TOGETHER = 300  # characters of short lines in one script that are judged as one
_LEAST_FOREIGN = 0.2  # of a text's characters, for it to be refused
_SHORT_QUOTATION = 200  # characters
_MOST_NOTES = 10


class Run(NamedTuple):
    """Paragraphs in one language. A run ends where the next one starts."""

    start: int
    code: str


class LanguageChooser:
    """Follows the language through one text, which it is given a stretch at a time.

    Make one for each file or record. It can be pickled, if `tell` can.

    Args:
        place: What to call the text in messages.
        previous: The language to assume until the text shows its own.
        tell: Given a message for each foreign paragraph that is kept, up to ten of them.
    """

    def __init__(
        self, place: str, previous: str | None = None, tell: Callable[[str], object] | None = None
    ) -> None:
        self.place, self.previous, self._tell = place, previous, tell
        self._line, self._notes = 1, 0
        self._characters = self._evident = self._foreign = 0

    def runs(self, stretch: str) -> list[Run]:
        """The runs of the text's next stretch: at least one, and the first starts at 0.

        Together they hold all of the stretch. A later one starts where a blank line does or, in
        a paragraph whose lines differ in language, where a line break does. A paragraph that is
        short or unclear stays in the run before it, which may be the last stretch's. So does a
        foreign one that is quoted in a text of ours, and `tell` hears of it.

        Args:
            stretch: Any length will do, but it is best cut where a paragraph or a line ends.

        Raises:
            ForeignTextError: If plainly foreign paragraphs outweigh ours in the text so far.
        """
        runs: list[Run] = []
        quoted: list[tuple[int, str]] = []
        before = self.previous
        for start, end, (code, is_evident, objection) in self._findings(stretch):
            if objection:
                self._foreign += end - start
                quoted.append((start, objection))
            elif is_evident:
                self._evident += end - start
            if code and code != self.previous:
                runs.append(Run(start, code))
                self.previous = code
        self._characters += len(stretch)
        if quoted and self._is_mostly_foreign():
            start, objection = quoted[0]
            is_partly_ours = self._evident > 0
            raise refusal(self._at(stretch, start) if is_partly_ours else self.place, objection)
        if not runs or (before and stretch[: runs[0].start].strip()):
            runs.insert(0, Run(0, before or DEFAULT))
        runs[0] = runs[0]._replace(start=0)
        for start, objection in quoted[: _MOST_NOTES - self._notes]:
            code = next(run.code for run in reversed(runs) if run.start <= start)
            self._note(self._at(stretch, start), objection, code)
        self._line += stretch.count("\n")
        return runs

    def prevailing(self, stretch: str) -> str | None:
        """The language that has most of the next stretch, if any. It raises as `runs` does."""
        runs, lengths = self.runs(stretch), Counter[str]()
        for run, end in zip(runs, [*(run.start for run in runs[1:]), len(stretch)], strict=True):
            lengths[run.code] += end - run.start
        return self.previous and max(lengths, key=lengths.__getitem__)

    def _findings(self, stretch: str) -> Iterator[tuple[int, int, Finding]]:
        """Each is made only when asked for, since it depends on the language before."""
        only_script = _only_script(stretch)
        for start, end in _between(BLANK_LINE, stretch, 0, len(stretch)):
            paragraph = stretch[start:end].strip()
            if "\n" not in paragraph and "\r" not in paragraph:
                yield start, end, identify(paragraph, self.previous, only_script)
                continue
            # Many files have a paragraph on each line, and no blank lines.
            script = only_script or _only_script(paragraph)
            if script is None or len(written_in()[script]) > 1:
                parts = _between(_LINE_BREAK, stretch, start, end)
            else:
                parts = _between(_LINE_BREAK, stretch, start, end, _LINES_TOGETHER)
            for first, last in parts:
                text = stretch[first:last].lstrip()
                yield first, last, identify(text, self.previous, script)

    def _is_mostly_foreign(self) -> bool:
        """Unclear paragraphs count for little: a foreign text has many, such as its headings."""
        if self._foreign < _SHORT_QUOTATION:
            return 2 * self._foreign > self._characters
        return self._foreign > max(self._evident, _LEAST_FOREIGN * self._characters)

    def _at(self, stretch: str, start: int) -> str:
        line = self._line + stretch.count("\n", 0, _past_space(stretch, start))
        return f"{self.place}, line {line}"

    def _note(self, place: str, objection: str, code: str) -> None:
        self._notes += 1
        if self._tell:
            name = get_language(code).name
            last = " (later ones are not named)" if self._notes == _MOST_NOTES else ""
            self._tell(f"{place}: a passage {objection}; it is kept, and read as {name}{last}")


def _only_script(text: str) -> str | None:
    return next((script for script in written_in() if is_all_in(script, text)), None)


def _between(
    breaks: re.Pattern[str], text: str, start: int, end: int, least: int = 0
) -> Iterator[tuple[int, int]]:
    """The parts of `text[start:end]` that start at a break, and are at least `least` long."""
    while start < end:
        found = breaks.search(text, _past_space(text, min(start + least, end)), end)
        cut = found.start() if found else end
        yield start, cut
        start = cut


def _past_space(text: str, start: int) -> int:
    found = _NOT_SPACE.search(text, start)
    return found.start() if found else len(text)
