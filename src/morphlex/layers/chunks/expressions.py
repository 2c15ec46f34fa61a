"""A rule's pattern as a tree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import regex


@dataclass(frozen=True)
class TagPattern:
    """What stands between < and >."""

    source: str
    pattern: "regex.Pattern[str]"


@dataclass(frozen=True)
class Read:
    """Reads one of `characters`, and writes it again if it `is_kept`."""

    characters: str
    is_kept: bool = True


@dataclass(frozen=True)
class Insert:
    text: str


@dataclass(frozen=True)
class Anchor:
    is_start: bool


@dataclass(frozen=True)
class Lookahead:
    body: "Expression"
    is_wanted: bool = True


@dataclass(frozen=True)
class Repeat:
    body: "Expression"
    least: int = 0
    most: int | None = None
    is_lazy: bool = False
    is_possessive: bool = False


@dataclass(frozen=True)
class Series:
    parts: tuple["Expression", ...]


@dataclass(frozen=True)
class Choice:
    options: tuple["Expression", ...]


Expression = TagPattern | Read | Insert | Anchor | Lookahead | Repeat | Series | Choice


def leaves(expression: Expression) -> Iterator[Expression]:
    match expression:
        case Series(children) | Choice(children):
            for child in children:
                yield from leaves(child)
        case Lookahead(body) | Repeat(body):
            yield from leaves(body)
        case _:
            yield expression


def may_match(expression: Expression, is_known: Callable[[TagPattern], bool]) -> bool:
    """False if no match can do without a tag that isn't known."""
    match expression:
        case TagPattern():
            return is_known(expression)
        case Series(parts):
            return all(may_match(part, is_known) for part in parts)
        case Choice(options):
            return any(may_match(option, is_known) for option in options)
        case Repeat(body, least):
            return least == 0 or may_match(body, is_known)
        case Lookahead(body, is_wanted):
            return not is_wanted or may_match(body, is_known)
    return True
