"""Sentences that the layout marks: headings and the items of lists, but no wrapped line."""

import re
import string
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex

from morphlex.documents.batch import SENTENCE, TOKEN
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.tokenizing import sketch as role
from morphlex.tokenizing.piece_finder import Pieces
from morphlex.tokenizing.sketch import LOWER, ROMAN_NUMERALS, UPPER, WORDS, among

_SHORT = 0.75  # of its neighbours' width: a line that had so much room left wasn't wrapped
_NARROWEST_WRAP = 40  # characters
_LONGEST_BARE_ITEM = 30
_IS_LOWER = among(LOWER)
_MAY_BE_MARKUP = among("#%_-D")
# Lines that stand by themselves: Markdown's headings, fences, rules and rows of tables.
_MARKUP = regex.compile(r"#{1,6} |```|~~~|(?P<rule>[-=*_]{3,}+$)|\|.*\|$")
_MARKER = regex.compile(
    r"(?P<bullet>[•‣⁃◦▪▫●○■□►▸➢➤] ?|[-–*+] |#{1,6} )?"
    r"(?:(?P<count>\(?(?P<value>\d{1,3}(?:\.\d\d?){0,4}|[ivx]{2,5}|[IVX]{2,5}|\p{L}\p{M}?|الف)"
    r"(?:\.\)|\)|(?<!\p{Lo}\p{M}?)\.|(?<=[۰-۹])-))(?=\s))?"
)
# Patterns over roles that start with one letter, which is the quickest to search for.
_COUNTED = [re.compile(r"\.(?<=[1lLIAnN]\.)"), re.compile(r"\)(?<=[1lLIAxnN]\))")]
_ORDERS = [
    ROMAN_NUMERALS,
    list(string.ascii_lowercase),
    ["الف", *"بجدهوز"],
    ["الف", *"بپتثج"],
    list("कखगघङचछजझञ"),
]
_BULLET = re.compile(r"\*")


class Marker(NamedTuple):
    first: int
    body: int  # the first piece of its item
    style: str
    values: frozenset[int]  # i is both the first and the ninth; a bullet has none

    def follows(self, other: "Marker") -> bool:
        counts_on = not self.values or any(value - 1 in other.values for value in self.values)
        return self.style == other.style and counts_on and self.first > other.body


class LinesAndLists:
    """The lines and lists of one text."""

    def __init__(
        self,
        language: Language,
        text: str,
        pieces: Pieces,
        types: WordTypes,
        sketch: str,
        roles: bytes,
    ) -> None:
        self._language, self._text, self._pieces, self._types = language, text, pieces, types
        self._sketch, self._roles = sketch, roles.decode()

    def settle(self, roles: bytes, opens: Array) -> None:
        pieces = self._pieces
        places = [match.start() - 1 for it in _COUNTED for match in it.finditer(self._roles)]
        places += [match.start() for match in _BULLET.finditer(self._roles)]
        has_lines = np.count_nonzero(pieces.opens_line) > np.count_nonzero(pieces.opens_paragraph)
        if has_lines:
            self._settle_lines(roles, opens)
            places += [at for at in self._firsts.tolist() if self._roles[at] in "-D_%1x("]
        if places:
            self._settle_lists(self._markers(places), opens)

    # Lines

    @cached_property
    def _firsts(self) -> Ints:
        """The first piece of each line."""
        return self._pieces.opens_line.nonzero()[0]

    def _settle_lines(self, roles: bytes, opens: Array) -> None:
        pieces, firsts = self._pieces, self._firsts
        ends = np.append(firsts[1:], len(opens))
        lengths = pieces.end[ends - 1] - pieces.start[firsts]
        paragraphs = pieces.opens_paragraph[firsts].cumsum() - 1
        goes_on = np.append(paragraphs[1:] == paragraphs[:-1], False)
        following = np.append(firsts[1:], 0)
        with_next_word = lengths + 1 + pieces.end[following] - pieces.start[following]
        is_short = with_next_word < _SHORT * _widths(lengths, paragraphs)

        could_end = is_short | ~_IS_LOWER(roles)[following]
        for line in (goes_on & could_end & (opens[following] < SENTENCE)).nonzero()[0].tolist():
            first, end = int(firsts[line]), int(ends[line])
            if self._ends_sentence(first, end, is_short[line], opens[first] >= SENTENCE):
                opens[end] = SENTENCE

        is_long = np.bincount(paragraphs, lengths > _LONGEST_BARE_ITEM) > 0
        for paragraph in (~is_long & (np.bincount(paragraphs) > 2)).nonzero()[0].tolist():
            lines = slice(*paragraphs.searchsorted([paragraph, paragraph + 1]))
            if self._is_bare_list(firsts[lines].tolist(), ends[lines].tolist()):
                opens[firsts[lines][1:]] = SENTENCE

        for line in _MAY_BE_MARKUP(roles)[firsts].nonzero()[0].tolist():
            first, end = firsts[line], ends[line]
            if markup := _MARKUP.match(self._text, pieces.start[first], pieces.end[end - 1]):
                if not pieces.opens_paragraph[first]:  # an underline stays with its heading
                    opens[first] = TOKEN if markup["rule"] else SENTENCE
                if goes_on[line]:
                    opens[end] = SENTENCE

    def _ends_sentence(self, first: int, end: int, is_short: bool, starts_sentence: bool) -> bool:
        """Whether the line of these pieces ends one, by the look of it and of the next."""
        last, following = self._roles[end - 1], self._roles[end]
        if self._is_unfinished(end) or following in ",:.!|)":
            return False
        if last in ".!|":
            return is_short and following in WORDS
        if following in LOWER or following not in WORDS + '"(_':
            return False
        length = self._pieces.end[end - 1] - self._pieces.start[first]
        if following == role.OPENER and self._roles[end + 1 : end + 2] != role.CAPITALISED:
            return starts_sentence or is_short
        if following == role.CASELESS:
            return is_short
        if self._is_common_word(end):
            is_bare = length <= _LONGEST_BARE_ITEM and set(self._roles[first:end]) <= set(WORDS)
            return is_short or (starts_sentence and is_bare)
        # A name or a number may well go on with a sentence, so the line must look like a title.
        is_title = end - first <= 2 or last in UPPER + ":"
        return starts_sentence and is_short and (is_title or self._roles[first] not in WORDS)

    def _is_bare_list(self, firsts: list[int], ends: list[int]) -> bool:
        """Whether these short lines, which have no markers, are items and no running text."""
        has_stops = any(mark in self._roles[firsts[0] : ends[-1]] for mark in ".!|")
        return not has_stops and not any(map(self._is_unfinished, ends))

    def _is_unfinished(self, end: int) -> bool:
        """Whether the piece before `end` calls for more."""
        if self._roles[end - 1] in ",-/D(Tt":
            return True
        return self._norm(end - 1) in self._language.unfinished_words

    def _is_common_word(self, place: int) -> bool:
        if self._roles[place] not in "WNS" or self._roles[place + 1 : place + 2] == "W":
            return False
        word = self._norm(place).lower()
        classes = self._language.classes(word) or self._language.classes(word.removesuffix("s"))
        return "VERB" in classes or (bool(classes) and "PROPN" not in classes)

    def _norm(self, place: int) -> str:
        return self._types.norms[self._pieces.type[place]]

    # Lists

    def _markers(self, places: list[int]) -> list[Marker]:
        """Those that start at these pieces, or at a bracket just before one."""
        pieces, markers = self._pieces, list[Marker]()
        for place in sorted(places):
            first = place - self._sketch.endswith("(=", 0, 2 * place + 1)
            if first and pieces.opens_line[first - 1] and self._roles[first - 1] in "#-D_":
                first -= not pieces.opens_line[first]
            if self._sketch[2 * first] == role.TOUCHING or (markers and first < markers[-1].body):
                continue
            match = _MARKER.match(self._text, pieces.start[first])
            if not match or not match[0]:
                continue
            body = int(pieces.start.searchsorted(match.end()))
            if self._sketch[2 * body] != role.PARAGRAPH_GAP:
                value = match["value"] or ""
                kind = "1" if value[:1].isdecimal() else "A" if value.isupper() else "a"
                style = match[0].replace(value, kind) if value else match[0]
                markers.append(Marker(first, body, style, _values(value)))
        return markers

    def _settle_lists(self, markers: list[Marker], opens: Array) -> None:
        paragraphs = self._pieces.opens_paragraph.cumsum()[[it.first for it in markers]].tolist()
        latest: dict[tuple[int, str], Marker] = {}  # in each paragraph and style
        for number, marker in enumerate(markers):
            key = paragraphs[number], marker.style
            near = slice(number + 1, number + 4)
            later = zip(markers[near], paragraphs[near], strict=True)
            has_next = any(
                paragraph == key[0] and self._continues(other, marker) for other, paragraph in later
            )
            goes_on = key in latest and self._continues(marker, latest[key])
            if goes_on or self._starts_list(marker, opens, has_next):
                latest[key] = marker
                opens[marker.first] = max(opens[marker.first], SENTENCE)
                inner = slice(marker.first + 1, marker.body + 1)
                opens[inner] = opens[inner].clip(max=TOKEN)
                if marker.values and self._roles[marker.body - 2] == role.COUNT:
                    opens[marker.body - 1] = TOKEN  # as in the treebanks, "1." is two words

    def _continues(self, marker: Marker, previous: Marker) -> bool:
        """An item inside a line isn't one after a comma or "and": it is part of a sentence."""
        is_apart = self._pieces.opens_line[marker.first] or not self._is_unfinished(marker.first)
        return marker.follows(previous) and bool(is_apart)

    def _starts_list(self, marker: Marker, opens: Array, has_next: bool) -> bool:
        first = marker.first
        if opens[first] >= SENTENCE or self._roles[first] == role.BULLET:
            return True
        after_colon = self._roles[first - 1] == role.COLON
        if not self._pieces.opens_line[first]:
            return after_colon and has_next
        if after_colon or self._roles[first - 1] in ".!|" or has_next:
            return True
        # A lone marker may be a dash or a number that the wrapping put there.
        previous = self._firsts[self._firsts.searchsorted(first) - 1]
        is_narrow = self._pieces.end[first - 1] - self._pieces.start[previous] < _NARROWEST_WRAP
        is_first = not marker.values or 1 in marker.values
        return bool(is_narrow) and is_first and not self._is_unfinished(first)


def _widths(lengths: Ints, paragraphs: Ints) -> Ints:
    """The longest line within two of each, in its paragraph."""
    widths = lengths.copy()
    for step in (1, 2):
        is_same = paragraphs[step:] == paragraphs[:-step]
        np.maximum(widths[step:], lengths[:-step], out=widths[step:], where=is_same)
        np.maximum(widths[:-step], lengths[step:], out=widths[:-step], where=is_same)
    return widths


def _values(count: str) -> frozenset[int]:
    count = count.rpartition(".")[2].lower()
    if count.isdecimal():
        return frozenset([int(count)])
    return frozenset(order.index(count) + 1 for order in _ORDERS if count in order)
