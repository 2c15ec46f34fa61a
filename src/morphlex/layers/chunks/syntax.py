"""The syntax of chunk grammars, which is that of NLTK's RegexpParser."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import regex

from morphlex.errors import InputError
from morphlex.formats.sources import TextFile

CHUNK, CHINK, SPLIT, MERGE = range(4)
MOST_REPEATS = 1000  # of all the counts in one rule multiplied, since a compiler may unroll them
_LONGEST_RULE, _DEEPEST = 10_000, 50
_STAGE = re.compile(r"\s*([^{}<>#:]*?)\s*:")
_PART = re.compile(
    r"(?P<skip>\s+|#.*)|<(?P<tag>(?:\\.|[^<>{}#\\])+)>|(?P<count>\{\s*(?=,?\s*\d)[\d\s]*,?[\d\s]*\})"
    r"|(?P<brace>[{}])|\(\?[:=!]|[()|*+?^$.]"
)
_DOT = re.compile(r"(\\.|\[[^]]*\])|\.")
_NOTHING = "[^\\s\\S]"


class TagPattern(NamedTuple):
    """What stands between < and >."""

    source: str
    pattern: "regex.Pattern[str]"


class Rule(NamedTuple):
    kind: int
    # Before, between and after the braces: operators, and patterns for one tag each.
    sides: list[list[str | TagPattern]]
    line: int


class Stage(NamedTuple):
    label: str
    rules: list[Rule]


def parse(file: TextFile) -> list[Stage]:
    stages: list[Stage] = []
    for number, line in enumerate(file.lines, 1):
        marker = _STAGE.match(line)
        try:
            if marker and not marker[1]:
                raise _Fault(marker.end(), "name the chunk before the colon, as in NP: {<NN>}")
            stages += [Stage(marker[1], [])] if marker else []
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


def _rule(parts: list[re.Match[str]], line: int) -> Rule:
    braces = [index for index, part in enumerate(parts) if part["brace"]]
    shape = "".join(parts[index][0] for index in braces)
    are_adjacent = len(braces) == 2 and braces[0] + 1 == braces[1]
    if shape == "{}" and len(parts) > 2:
        kind = MERGE if are_adjacent else CHUNK
    elif shape == "}{" and len(parts) > 2 and (are_adjacent or braces == [0, len(parts) - 1]):
        kind = SPLIT if are_adjacent else CHINK
    else:
        problem = "write {chunk}, }chink{, left}{right to split, or left{}right to merge"
        raise _Fault(parts[braces[-1] if braces else 0].start() + 1, problem)
    repeats = 1
    for part in parts:
        if part["count"]:
            counts = re.findall(r"\d+", "".join(part[0].split()))
            if (repeats := repeats * max(1, *(int(each[:9]) for each in counts))) > MOST_REPEATS:
                raise _Fault(part.start() + 1, f"counts may multiply to {MOST_REPEATS}; use + or *")
    sides = parts[: braces[0]], parts[braces[0] + 1 : braces[1]], parts[braces[1] + 1 :]
    return Rule(kind, list(map(_side, sides)), line)


def _side(parts: list[re.Match[str]]) -> list[str | TagPattern]:
    # A dot outside < and > stands for a character within a tag, and so matches nothing there.
    cells = [_NOTHING if it["tag"] or it[0] == "." else "".join(it[0].split()) for it in parts]
    columns = [part.start() + 1 for part, cell in zip(parts, cells, strict=True) for _ in cell]
    _compiled("".join(cells), columns)
    return [_tag_pattern(it) if it["tag"] else cell for it, cell in zip(parts, cells, strict=True)]


def _tag_pattern(part: re.Match[str]) -> TagPattern:
    source = "".join(part["tag"].split())
    _compiled(source, [part.start() + 1])
    dotted = _DOT.sub(lambda match: match[1] or "[^<>]", source)
    return TagPattern(source, _compiled(f"<(?:{dotted})>", [part.start() + 1]))


def _compiled(pattern: str, columns: list[int]) -> "regex.Pattern[str]":
    if pattern.count("(") > _DEEPEST * 4 or "(" * _DEEPEST in pattern:
        raise _Fault(columns[0], "there are too many brackets; split the rule into several")
    try:
        re.compile(pattern)  # NLTK's dialect, whose messages are also the plainer
        return regex.compile(pattern)
    except regex.error as error:
        raise _Fault(columns[0], str(error)) from None
    except re.error as error:
        raise _Fault(columns[min(error.pos or 0, len(columns) - 1)], error.msg) from None
