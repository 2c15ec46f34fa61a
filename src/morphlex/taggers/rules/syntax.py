"""The syntax of rule files, which docs/rules.md describes."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from morphlex.errors import InputError
from morphlex.formats.sources import TextFile
from morphlex.taggers.vocabulary import SHAPES

SECTIONS = ("words", "morphemes", "context", "learnt morphemes", "learnt context")
FOUND = ("nowhere", "morphemes", "lexicon")
NO_WORD = "<edge>"
FARTHEST = 5
LONGEST_AFFIX = 12

_KEYS = {
    "morphemes": ("word", "prefix", "suffix", "shape", "root"),
    "context": ("word", "prefix", "suffix", "shape", "root", "found", "can", "tag"),
}
_CHOICES = {"shape": SHAPES, "found": FOUND}
_CELL = re.compile(r"(?:\\.|[^\s\\])+|\\")
_VALUE = re.compile(r"(?:\\.|[^|\\])+")
_TEST = re.compile(
    r"(?P<key>[a-z]+)(?:\[(?P<first>[+-]?[0-9]{1,3})(?:\.\.(?P<last>[+-]?[0-9]{1,3}))?\])?"
    r"(?P<sign>!?=)(?P<values>.+)",
    re.I,
)
_ARROWS = ("->", "→")


class Test(NamedTuple):
    """Holds if the word at any of `offsets` has any of `values`; or, if negated, if none has."""

    key: str
    values: tuple[str, ...]
    offsets: range = range(1)
    negated: bool = False

    def __str__(self) -> str:
        first, last = self.offsets[0], self.offsets[-1]
        where = ""
        if first < last:
            where = f"[{first:+}..{last:+}]"
        elif first:
            where = f"[{first:+}]"
        sign = "!=" if self.negated else "="
        return f"{self.key}{where}{sign}{'|'.join(map(_escaped, self.values))}"


class Rule(NamedTuple):
    section: str
    tests: tuple[Test, ...]
    tags: tuple[str, ...]
    source: str = ""
    line: int = 0

    def __str__(self) -> str:
        tests = map(_escaped, self.tests[0].values) if self.section == "words" else self.tests
        return " ".join([*map(str, tests), "->", *map(_escaped, self.tags)])

    def error(self, problem: str) -> InputError:
        return InputError.at(self.source, self.line, problem)


def parse(file: TextFile) -> Iterator[Rule]:
    for number, section, line in _lines(file):
        cells = _CELL.findall(line)
        cells = cells[: [*(cell[0] for cell in cells), "#"].index("#")]
        if cells and not _heading(line):
            try:
                yield Rule(section, *_rule(section, cells), file.name, number)
            except ValueError as error:
                raise InputError.at(file.name, number, str(error)) from None


def written_part(file: TextFile) -> str:
    """The file without its learnt sections."""
    lines = (line for _, section, line in _lines(file) if not section.startswith("learnt"))
    return "\n".join(lines).rstrip()


def section_text(section: str, rules: Iterable[Rule]) -> str:
    return "\n".join([f"[{section}]", *map(str, rules)])


def _lines(file: TextFile) -> Iterator[tuple[int, str, str]]:
    section = "context"
    for number, line in enumerate(file.lines, 1):
        section = _heading(line) or section
        if section not in SECTIONS:
            problem = f"unknown section [{section}]; choose from {', '.join(SECTIONS)}"
            raise InputError.at(file.name, number, problem)
        yield number, section, line


def _heading(line: str) -> str:
    match = re.fullmatch(r"\s*\[([\w ]+)\]\s*(?:#.*)?", line)
    return match[1].strip().lower() if match else ""


def _rule(section: str, cells: list[str]) -> tuple[tuple[Test, ...], tuple[str, ...]]:
    arrows = [index for index, cell in enumerate(cells) if cell in _ARROWS]
    if len(arrows) != 1 or arrows[0] in (0, len(cells) - 1):
        raise ValueError("write a rule as TESTS -> TAGS, with spaces around the arrow")
    left, tags = cells[: arrows[0]], tuple(map(_unescaped, cells[arrows[0] + 1 :]))
    if section == "words":
        return (Test("word", tuple(map(_unescaped, left))),), tags
    return tuple(_test(section.removeprefix("learnt "), cell) for cell in left), tags


def _test(section: str, cell: str) -> Test:
    match = _TEST.fullmatch(cell)
    values = tuple(map(_unescaped, _VALUE.findall(match["values"]))) if match else ()
    if not match or not values:
        raise ValueError(f"{cell!r} is not a test; write it like suffix=ing or tag[-1]=DT")
    key, first = match["key"].lower(), int(match["first"] or 0)
    offsets = range(first, int(match["last"] or first) + 1)
    if key not in _KEYS[section]:
        raise ValueError(f"[{section}] has no test {key!r}; use {', '.join(_KEYS[section])}")
    if section == "morphemes" and match["first"]:
        raise ValueError("a morpheme rule sees only its own word; move this one to [context]")
    if key == "root" and match[2]:
        raise ValueError("root= tests only the rule's own word; leave out the place")
    if not offsets or max(-first, offsets[-1]) > FARTHEST:
        raise ValueError(f"give places from left to right, within -{FARTHEST}..+{FARTHEST}")
    if key in _CHOICES and not set(values) <= set(_CHOICES[key]):
        raise ValueError(f"{key} can be {', '.join(_CHOICES[key])}; mend {cell!r}")
    if key in ("prefix", "suffix") and max(map(len, values)) > LONGEST_AFFIX:
        raise ValueError(f"an affix can have up to {LONGEST_AFFIX} characters; shorten it")
    return Test(key, values, offsets, match["sign"] == "!=")


def _escaped(value: str) -> str:
    return re.sub(r"[\s|\\]|^#|^(?=->$|→$)", r"\\\g<0>", value)


def _unescaped(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value)
