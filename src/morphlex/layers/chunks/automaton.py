"""Substitute as `re.sub` does, with the same choices, but in linear time for any pattern.

A text is read twice. Backwards, each place learns which of the pattern's nodes can lead to a match
from there. Forwards, a match takes the first such node, and so never has to turn back.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import accumulate, chain, compress, count
from operator import attrgetter, getitem
from typing import NamedTuple, cast

from morphlex.layers.chunks.expressions import (
    Anchor,
    Choice,
    Expression,
    Insert,
    Lookahead,
    Read,
    Repeat,
    Series,
    TagPattern,
)

_MOST_STATES = 10_000  # then they start afresh
_STARTS_MATCH = attrgetter("starts_match")


class _Kind(Enum):
    READ = auto()
    INSERT = auto()
    FORK = auto()
    ROUND = auto()  # an optional one, of a repeat
    ROUND_END = auto()
    FIRST_ROUND = auto()  # of a loop that must go round at least once
    IF = auto()
    UNLESS = auto()
    START = auto()
    END = auto()
    DONE = auto()


@dataclass(eq=False, slots=True)
class _Node:
    kind: _Kind
    next: "_Node"
    # A fork's second choice, a round's way out, the round that begins or ends here, or what a
    # lookahead looks for.
    other: "_Node"
    text: str = ""
    is_kept: bool = True
    is_lazy: bool = False


_DONE = _Node(_Kind.DONE, cast(_Node, None), cast(_Node, None))  # nothing follows it


class _Step(NamedTuple):
    inserted: str
    node: _Node  # the one that reads the next character, or _DONE


class Automaton:
    """`characters` has those that each tag pattern stands for, by its source."""

    def __init__(self, pattern: Expression, characters: Mapping[str, str]) -> None:
        self._characters = characters
        self.readers: list[_Node] = []
        self.start = self._compiled(pattern, _DONE)
        self._forget()

    def substitute(self, text: str) -> str:
        if len(self._states) > _MOST_STATES:
            self._forget()
        states = list(accumulate(reversed(text), getitem, initial=self._end))[::-1]
        written: list[str] = []
        place = 0  # the text before it has been written
        for start in chain([0], compress(count(1), map(_STARTS_MATCH, states[1:]))):
            if start < place:
                continue
            written.append(text[place:start])
            place = start
            for must_read in (False, True):  # an empty match is followed by another try
                step = states[start].step(self.start, start == 0, must_read)
                if step is None or place > start:
                    break
                inserted, node = step
                while node is not _DONE:
                    written.append(inserted + text[place] if node.is_kept else inserted)
                    place += 1
                    inserted, node = cast(_Step, states[place].step(node.next))
                written.append(inserted)
        return "".join(written) + text[place:]

    def state(self, viable: frozenset[_Node]) -> "_State":
        states = self._states
        if viable not in states:
            states[viable] = _State(self, viable, is_end=False)
        return states[viable]

    def _forget(self) -> None:
        self._states: dict[frozenset[_Node], _State] = {}
        self._end = _State(self, frozenset(), is_end=True)

    def _compiled(self, pattern: Expression, then: _Node) -> _Node:
        """The first node of `pattern`, whose last ones lead to `then`."""
        match pattern:
            case TagPattern():
                return self._compiled(Read(self._characters[pattern.source]), then)
            case Read(characters, is_kept):
                self.readers.append(_Node(_Kind.READ, then, _DONE, characters, is_kept))
                return self.readers[-1]
            case Insert(text):
                return _Node(_Kind.INSERT, then, _DONE, text)
            case Anchor(is_start):
                return _Node(_Kind.START if is_start else _Kind.END, then, _DONE)
            case Lookahead(body, is_wanted):
                kind = _Kind.IF if is_wanted else _Kind.UNLESS
                return _Node(kind, then, self._compiled(body, _DONE))
            case Series(parts):
                for part in reversed(parts):
                    then = self._compiled(part, then)
                return then
            case Choice(options):
                *earlier, node = (self._compiled(option, then) for option in options)
                for option in reversed(earlier):
                    node = _Node(_Kind.FORK, option, node)
                return node
            case Repeat():
                return self._repeated(pattern, then)

    def _repeated(self, repeat: Repeat, then: _Node) -> _Node:
        way_out = then
        if repeat.is_possessive:  # it stops only where it can't go on
            way_out = self._compiled(Lookahead(repeat.body, is_wanted=False), then)
        required = repeat.least
        if repeat.most is None:
            node = self._round(repeat, way_out, then=None)
            if required:  # the last of the required rounds is the loop's own body
                node, required = _Node(_Kind.FIRST_ROUND, node.next, node), required - 1
        else:
            node = then
            for _ in range(repeat.most - required):
                node = self._round(repeat, way_out, node)
        for _ in range(required):
            node = self._compiled(repeat.body, node)
        return node

    def _round(self, repeat: Repeat, way_out: _Node, then: _Node | None) -> _Node:
        """An optional round, which leads to `then` or else to itself."""
        node = _Node(_Kind.ROUND, _DONE, way_out, is_lazy=repeat.is_lazy)
        node.next = self._compiled(repeat.body, _Node(_Kind.ROUND_END, then or node, node))
        return node


class _State(dict[str, "_State"]):
    """A place in a text, known by the nodes that can read on from it to a match.

    It maps a character to the state of the place before that character.
    """

    __slots__ = ("_automaton", "_is_end", "_leads_on", "_viable", "starts_match", "step")

    def __init__(self, automaton: Automaton, viable: frozenset[_Node], is_end: bool) -> None:
        self._automaton, self._viable, self._is_end = automaton, viable, is_end
        self._leads_on: dict[_Node, bool] = {}
        self.step = cache(self._first_step)
        self.starts_match = self.step(automaton.start) is not None

    def __missing__(self, character: str) -> "_State":
        readers = (node for node in self._automaton.readers if character in node.text)
        viable = frozenset(node for node in readers if self._can_finish(node.next))
        return self.setdefault(character, self._automaton.state(viable))

    def _can_finish(self, node: _Node) -> bool:
        """Nodes are asked for from the last to the first, and each search ends at a known one."""
        if node not in self._leads_on:
            self._leads_on[node] = self._first_step(node, known=self._leads_on) is not None
        return self._leads_on[node]

    def _first_step(
        self,
        start: _Node,
        is_start: bool = False,
        must_read: bool = False,
        known: Mapping[_Node, bool] = {},
    ) -> _Step | None:
        """The way on from a node that a backtracking matcher would end up taking.

        With each node that waits go the rounds that it is in and that have read nothing yet.
        """
        waiting: list[tuple[str, _Node, frozenset[_Node]]] = [("", start, frozenset())]
        seen = set()
        while waiting:
            inserted, node, rounds = waiting.pop()
            if (node, rounds) in seen or known.get(node) is False:
                continue
            seen.add((node, rounds))
            if node in self._viable or node in known or (node is _DONE and not must_read):
                return _Step(inserted, node)
            match node.kind:
                case _Kind.INSERT:
                    waiting.append((inserted + node.text, node.next, rounds))
                case _Kind.FIRST_ROUND:
                    waiting.append((inserted, node.next, rounds | {node.other}))
                case _Kind.ROUND_END if node.other in rounds:  # one that read nothing is the last
                    waiting.append((inserted, node.other.other, rounds - {node.other}))
                case _Kind.ROUND_END:
                    waiting.append((inserted, node.next, rounds))
                case _Kind.FORK:
                    waiting += (inserted, node.other, rounds), (inserted, node.next, rounds)
                case _Kind.ROUND:
                    ways = [(inserted, node.other, rounds), (inserted, node.next, rounds | {node})]
                    waiting += reversed(ways) if node.is_lazy else ways
                case _ if self._passes(node, is_start):
                    waiting.append((inserted, node.next, rounds))
        return None

    def _passes(self, node: _Node, is_start: bool) -> bool:
        match node.kind:
            case _Kind.START:
                return is_start
            case _Kind.END:
                return self._is_end
            case _Kind.IF:
                return self.step(node.other, is_start) is not None
            case _Kind.UNLESS:
                return self.step(node.other, is_start) is None
        return False
