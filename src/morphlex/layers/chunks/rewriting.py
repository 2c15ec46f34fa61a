"""A rule as a substitution on a text of tags: a character each, with braces round the chunks."""

from collections.abc import Mapping

import regex

from morphlex.layers.chunks.automaton import Automaton
from morphlex.layers.chunks.expressions import (
    Anchor,
    Insert,
    Lookahead,
    Read,
    Repeat,
    Series,
    leaves,
)
from morphlex.layers.chunks.syntax import ChunkRule, Kind

_SENTENCES = regex.compile(r"([^\n]+)")


class Rewriter:
    """`characters` has those that each tag pattern stands for, and `alphabet` has them all."""

    def __init__(self, rule: ChunkRule, characters: Mapping[str, str], alphabet: str) -> None:
        self._automaton = Automaton(_substitution(rule, alphabet), characters)
        self._stretches = _SENTENCES
        is_anchored = any(isinstance(leaf, Anchor) for leaf in leaves(rule.whole))
        if rule.kind is Kind.CHUNK and not is_anchored:
            # It sees only runs of its own tags outside the chunks, which are short and recur.
            own = "".join(characters[it.source] for it in rule.tag_patterns)
            self._stretches = regex.compile(rf"\{{[^}}]*\}}(*SKIP)(*FAIL)|([\0{own}]+)")

    def __call__(self, text: str) -> str:
        parts = self._stretches.split(text)
        stretches = parts[1::2]
        rewritten = {it: self._automaton.substitute(it) for it in set(stretches)}
        parts[1::2] = map(rewritten.__getitem__, stretches)
        return "".join(parts).replace("{}", "")


def _substitution(rule: ChunkRule, alphabet: str) -> Series:
    left, middle, right = rule.left, rule.middle, rule.right
    to_closing_brace = Series((Repeat(Read(alphabet)), Read("}")))
    inside, outside = Lookahead(to_closing_brace), Lookahead(to_closing_brace, is_wanted=False)
    match rule.kind:
        case Kind.CHUNK:
            return Series((left, Insert("{"), middle, Insert("}"), right, outside))
        case Kind.CHINK:
            return Series((Insert("}"), middle, Insert("{"), inside))
        case Kind.SPLIT:
            return Series((left, Insert("}{"), Lookahead(right), inside))
        case Kind.MERGE:
            braces = Read("}", is_kept=False), Read("{", is_kept=False)
            return Series((left, *braces, Lookahead(right)))
