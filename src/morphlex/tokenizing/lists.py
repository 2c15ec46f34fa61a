"""Each item of a list is a sentence, with its marker, on a line of its own or not."""

import re
import string
from functools import cache
from typing import NamedTuple

import regex

from morphlex.documents.batch import SENTENCE, TOKEN
from morphlex.documents.word_types import Array
from morphlex.tokenizing import roles as role
from morphlex.tokenizing.roles import ENDS, ROMAN_NUMERALS, among
from morphlex.tokenizing.sketch import Sketch

_NARROWEST_WRAP = 40  # characters
_LOOK_AHEAD = 3  # markers, for the next of the same list
_ORDERS = [
    ROMAN_NUMERALS,
    list(string.ascii_lowercase),
    ["الف", *"بجدهوز"],
    ["الف", *"بپتثج"],
    list("कखगघङचछजझञ"),
]
# Over the roles alone. Each starts with one plain letter, which is the quickest to search for.
_COUNTED = [re.compile(r"\.(?<=[1lLIAnN]\.)"), re.compile(r"\)(?<=[1lLIAxnN]\))")]
_BULLET = re.compile(re.escape(role.BULLET))
_LINE_BULLETS = role.HYPHEN + role.DASH + role.EMPHASIS + role.HASHES  # only at a line's start
_MAY_START_MARKER = among(_LINE_BULLETS + role.SYMBOL + role.COUNT)


class Marker(NamedTuple):
    first: int
    body: int  # the first piece of its item
    style: str
    values: frozenset[int]  # i is both the first and the ninth; a bullet has none


def settle_lists(sketch: Sketch, opens: Array) -> None:
    """Start a sentence at each marker of a list, and none just after it."""
    markers = _markers(sketch)
    if not markers:
        return
    paragraph_starts = sketch.pieces.opens_paragraph.nonzero()[0]
    paragraphs = paragraph_starts.searchsorted([it.first for it in markers], side="right").tolist()
    latest: dict[tuple[int, str], Marker] = {}  # in each paragraph and style
    for number, (marker, paragraph) in enumerate(zip(markers, paragraphs, strict=True)):
        key, near = (paragraph, marker.style), slice(number + 1, number + 1 + _LOOK_AHEAD)
        has_next = any(
            its_paragraph == paragraph and _continues(sketch, other, marker)
            for other, its_paragraph in zip(markers[near], paragraphs[near], strict=True)
        )
        goes_on = key in latest and _continues(sketch, marker, latest[key])
        if goes_on or opens[marker.first] >= SENTENCE or _starts_list(sketch, marker, has_next):
            latest[key] = marker
            opens[marker.first] = max(opens[marker.first], SENTENCE)
            for place in range(marker.first + 1, marker.body + 1):
                # As in the treebanks, "1." is two words.
                after_count = sketch.letters[place - 1] == role.COUNT
                opens[place] = TOKEN if after_count else min(opens[place], TOKEN)
            second = marker.body + 1  # nor is an item's first word or emoji a sentence by itself
            if sketch.gap(second) == role.SPACE and not sketch.pieces.opens_line[second]:
                opens[second] = TOKEN


def _markers(sketch: Sketch) -> list[Marker]:
    """All that look like markers, in order."""
    places = [match.start() - 1 for it in _COUNTED for match in it.finditer(sketch.letters)]
    places += [match.start() for match in _BULLET.finditer(sketch.letters)]
    if len(sketch.lines):
        places += sketch.lines[_MAY_START_MARKER(sketch.roles)[sketch.lines]].tolist()
    markers: list[Marker] = []
    for place in sorted(places):
        first = _first_piece(sketch, place)
        is_free = not markers or first >= markers[-1].body
        if is_free and (marker := _marker_at(sketch, first)):
            markers.append(marker)
    return markers


def _first_piece(sketch: Sketch, place: int) -> int:
    """Of the marker that has this count, which a bracket and a bullet may stand before."""
    opens_line = sketch.pieces.opens_line
    if sketch.gap(place) == role.TOUCHING and sketch.letters[place - 1] == role.OPENING:
        place -= 1
    if not opens_line[place] and opens_line[place - 1]:
        return place - 1 if sketch.letters[place - 1] in _LINE_BULLETS else place
    return place


def _marker_at(sketch: Sketch, first: int) -> Marker | None:
    starts = sketch.pieces.start
    match = _marker_pattern().match(sketch.text, starts[first])
    if sketch.gap(first) == role.TOUCHING or not match or not match[0]:
        return None
    body = int(starts.searchsorted(match.end()))
    if sketch.gap(body) == role.PARAGRAPH_GAP:
        return None
    if not (count := match["count"]):
        return Marker(first, body, match[0], frozenset())
    kind = "1" if count[0].isdecimal() else "A" if count.isupper() else "a"
    return Marker(first, body, match[0].replace(count, kind), _values(count))


@cache
def _marker_pattern() -> "regex.Pattern[str]":
    return regex.compile(
        rf"(?:[{role.BULLETS}] ?|[-–*+] |#{{1,6}} )?"
        rf"(?:\(?(?P<count>{role.NUMBERING}|[ivx]{{2,5}}|[IVX]{{2,5}}|\p{{L}}\p{{M}}?|الف)"
        r"(?:\.\)|\)|(?<!\p{Lo}\p{M}?)\.|(?<=[۰-۹])-)(?!\S))?"
    )


def _values(count: str) -> frozenset[int]:
    count = count.rpartition(".")[2].lower()
    if count.isdecimal():
        return frozenset([int(count)])
    return frozenset(order.index(count) + 1 for order in _ORDERS if count in order)


def _continues(sketch: Sketch, marker: Marker, previous: Marker) -> bool:
    """Inside a line, a marker after a comma or "and" is only part of a sentence."""
    counts_on = not marker.values or any(value - 1 in previous.values for value in marker.values)
    if marker.style != previous.style or not counts_on or marker.first <= previous.body:
        return False
    return bool(sketch.pieces.opens_line[marker.first]) or not sketch.is_unfinished(marker.first)


def _starts_list(sketch: Sketch, marker: Marker, has_next: bool) -> bool:
    first, before = marker.first, sketch.letters[marker.first - 1]
    if sketch.letters[first] == role.BULLET:
        return True
    if not sketch.pieces.opens_line[first]:
        return before == role.COLON and has_next
    if before in ENDS + role.COLON or has_next:
        return True
    # A lone marker may be a dash or a number that the wrapping put there.
    previous_line = sketch.lines[sketch.lines.searchsorted(first) - 1]
    is_narrow = sketch.length(previous_line, first) < _NARROWEST_WRAP
    is_first = not marker.values or 1 in marker.values
    return is_narrow and is_first and not sketch.is_unfinished(first)
