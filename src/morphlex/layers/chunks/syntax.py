"""The syntax of chunk grammars, which is that of NLTK's RegexpParser."""

import re
from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

import regex

from morphlex.errors import InputError
from morphlex.formats.sources import TextFile
from morphlex.layers import effort
from morphlex.layers.chunks.expressions import (
    Anchor,
    Choice,
    Expression,
    Lookahead,
    Read,
    Repeat,
    Series,
    TagPattern,
    leaves,
)

MOST_REPEATS = 1000  # of all the counts in one rule multiplied, since they are unrolled
_LONGEST_RULE, _DEEPEST, _MOST_UNROLLED = 10_000, 50, 100_000
_STAGE = re.compile(r"\s*([^{}<>#:]*?)\s*:")
_PART = re.compile(
    r"(?P<skip>\s+|#.*)|<(?P<tag>(?:\\.|[^<>{}#\\])+)>|(?P<count>\{\s*(?=,?\s*\d)[\d\s]*,?[\d\s]*\})"
    r"|(?P<brace>[{}])|\(\?[:=!]|[()|*+?^$.]"
)
_DOT = re.compile(r"(\\.|\[[^]]*\])|\.")
_NOTHING = "[^\\s\\S]"
_COUNTS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


class Kind(Enum):
    CHUNK = auto()
    CHINK = auto()
    SPLIT = auto()
    MERGE = auto()


class ChunkRule(NamedTuple):
    """What stands before, between and after the braces."""

    kind: Kind
    left: Expression
    middle: Expression
    right: Expression
    line: int

    @property
    def whole(self) -> Series:
        return Series((self.left, self.middle, self.right))

    @property
    def tag_patterns(self) -> list[TagPattern]:
        return [leaf for leaf in leaves(self.whole) if isinstance(leaf, TagPattern)]


class GrammarStage(NamedTuple):
    label: str
    rules: list[ChunkRule]


def parse(file: TextFile) -> list[GrammarStage]:
    stages: list[GrammarStage] = []
    for number, line in enumerate(file.lines, 1):
        marker = _STAGE.match(line)
        try:
            if marker and not marker[1]:
                raise _Fault(marker.end(), "name the chunk before the colon, as in NP: {<NN>}")
            if marker:
                stages.append(GrammarStage(marker[1], []))
            if parts := list(_parts(line, marker.end() if marker else 0)):
                if not stages:
                    raise _Fault(parts[0].start() + 1, "name the chunk first, as in NP: {<NN>}")
                stages[-1].rules.append(_rule(parts, number))
        except _Fault as fault:
            column, problem = fault.args
            raise InputError(f"{file.name}, line {number}, column {column}: {problem}") from None
    if not (stages := [stage for stage in stages if stage.rules]):
        raise InputError(f"{file.name}, line 1, column 1: there is no rule, such as NP: {{<NN>}}")
    return stages


class _Fault(Exception):
    """A column, and what is wrong there."""


def _parts(line: str, position: int) -> Iterator[re.Match[str]]:
    if len(line) > _LONGEST_RULE:
        raise _Fault(_LONGEST_RULE, "the rule is too long; split it into several")
    while position < len(line):
        if not (part := _PART.match(line, position)):
            problem = "can't stand here; write each tag between < and >, as in <NN.*>"
            raise _Fault(position + 1, f"{line[position]!r} {problem}")
        if not part["skip"]:
            yield part
        position = part.end()


def _rule(parts: list[re.Match[str]], line: int) -> ChunkRule:
    braces = [index for index, part in enumerate(parts) if part["brace"]]
    shape = "".join(parts[index][0] for index in braces)
    are_adjacent = len(braces) == 2 and braces[0] + 1 == braces[1]
    if shape == "{}" and len(parts) > 2:
        kind = Kind.MERGE if are_adjacent else Kind.CHUNK
    elif shape == "}{" and len(parts) > 2 and (are_adjacent or braces == [0, len(parts) - 1]):
        kind = Kind.SPLIT if are_adjacent else Kind.CHINK
    else:
        problem = "write {chunk}, }chink{, left}{right to split, or left{}right to merge"
        raise _Fault(parts[braces[-1] if braces else 0].start() + 1, problem)
    repeats = 1
    for part in parts:
        if part["count"]:
            counts = re.findall(r"\d+", "".join(part[0].split()))
            repeats *= max(1, *(int(each[:9]) for each in counts))
            if repeats > MOST_REPEATS or repeats * len(parts) > _MOST_UNROLLED:
                raise _Fault(part.start() + 1, f"counts may multiply to {MOST_REPEATS}; use + or *")
    first, second = braces
    left, middle, right = parts[:first], parts[first + 1 : second], parts[second + 1 :]
    return ChunkRule(kind, _side(left), _side(middle), _side(right), line)


def _side(parts: list[re.Match[str]]) -> Expression:
    # A dot outside < and > stands for a character within a tag, and so matches nothing there.
    cells = [_NOTHING if it["tag"] or it[0] == "." else "".join(it[0].split()) for it in parts]
    columns = [part.start() + 1 for part, cell in zip(parts, cells, strict=True) for _ in cell]
    _check("".join(cells), columns)
    depths = accumulate(cell.count("(") - cell.count(")") for cell in cells)
    if max(depths, default=0) > _DEEPEST:
        raise _Fault(columns[0], "there are too many brackets; split the rule into several")
    return _choice(deque(parts))


def _choice(parts: deque[re.Match[str]]) -> Expression:
    """Takes the parts up to a closing bracket. Python has already found them well formed."""
    options: list[list[Expression]] = [[]]
    while parts:
        part = parts.popleft()
        series, operator = options[-1], part[0]
        if operator == ")":
            break
        if operator == "|":
            options.append([])
        elif part["tag"]:
            series.append(_tag_pattern(part))
        elif operator == ".":
            series.append(Read(""))
        elif operator in ("^", "$"):
            series.append(Anchor(is_start=operator == "^"))
        elif operator in ("(?=", "(?!"):
            series.append(Lookahead(_choice(parts), is_wanted=operator == "(?="))
        elif operator in ("(", "(?:"):
            series.append(_choice(parts))
        elif series:
            series.append(_repeat(series.pop(), part, parts))
        else:
            raise _Fault(part.start() + 1, "nothing to repeat")
    return Choice(tuple(Series(tuple(series)) for series in options))


def _repeat(body: Expression, count: re.Match[str], rest: deque[re.Match[str]]) -> Repeat:
    manner = rest.popleft()[0] if rest and rest[0][0] in ("?", "+") else ""
    if manner == "+" and not isinstance(body, TagPattern):
        raise _Fault(count.start() + 1, "only a single tag can be repeated possessively; drop a +")
    least, most = _bounds("".join(count[0].split()))
    return Repeat(body, least, most, is_lazy=manner == "?", is_possessive=manner == "+")


def _bounds(count: str) -> tuple[int, int | None]:
    if count in _COUNTS:
        return _COUNTS[count]
    least, comma, most = count.strip("{}").partition(",")
    if not comma:
        return int(least), int(least)
    return int(least or 0), int(most) if most else None


def _tag_pattern(part: re.Match[str]) -> TagPattern:
    source = "".join(part["tag"].split())
    column = part.start() + 1
    _check(source, [column])
    dotted = _DOT.sub(lambda match: match[1] or "[^<>]", source)
    try:
        return TagPattern(source, effort.compiled(f"<(?:{dotted})>"))
    except regex.error as error:
        raise _Fault(column, str(error)) from None


def _check(pattern: str, columns: list[int]) -> None:
    if pattern.count("(") > _DEEPEST * 4 or "(" * _DEEPEST in pattern:
        raise _Fault(columns[0], "there are too many brackets; split the rule into several")
    try:
        re.compile(pattern)  # NLTK's dialect, whose messages are also the plainer
    except re.error as error:
        raise _Fault(columns[min(error.pos or 0, len(columns) - 1)], error.msg) from None
