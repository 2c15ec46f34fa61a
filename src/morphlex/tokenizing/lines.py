"""Which single line breaks end a sentence: those after headings and items, but no wrapping."""

import numpy as np
import regex

from morphlex.documents.batch import SENTENCE, TOKEN
from morphlex.documents.word_types import Array, Ints
from morphlex.tokenizing import roles as role
from morphlex.tokenizing.roles import ENDS, LOWER, UPPER, WORDS, among
from morphlex.tokenizing.sketch import Sketch

_SHORT = 0.75  # of its neighbours' width: a line that had so much room left wasn't wrapped
_VERY_SHORT = 0.4
_LONGEST_BARE_LINE = 30  # characters, of a heading or an item that has only its look to go by
_MAY_START = WORDS + role.QUOTE + role.OPENING + role.EMPHASIS
_IS_LOWER = among(LOWER)
_MAY_BE_MARKUP = among(role.HASHES + role.SYMBOL + role.EMPHASIS + role.HYPHEN + role.DASH)
# Lines that stand by themselves: Markdown's headings, fences, rules and rows of tables.
_MARKUP = regex.compile(r"#{1,6} |```|~~~|(?P<rule>[-=*_]{3,}+$)|\|.*\|$")


def settle_lines(sketch: Sketch, opens: Array) -> None:
    """Start a sentence at each line that does so by the look of its paragraph."""
    pieces, firsts = sketch.pieces, sketch.lines
    if not len(firsts):
        return
    all_ends = np.append(pieces.opens_line.nonzero()[0], len(opens))
    ends = all_ends[all_ends.searchsorted(firsts, side="right")]
    lengths = pieces.end[ends - 1] - pieces.start[firsts]
    paragraphs = pieces.opens_paragraph[firsts].cumsum() - 1
    goes_on = np.append(paragraphs[1:] == paragraphs[:-1], False)
    following = np.append(firsts[1:], 0)
    with_next_word = lengths + 1 + pieces.end[following] - pieces.start[following]
    fullness = with_next_word / _widths(lengths, paragraphs)

    could_end = goes_on & ((fullness < _SHORT) | ~_IS_LOWER(sketch.roles)[following])
    for line in (could_end & (opens[following] < SENTENCE)).nonzero()[0].tolist():
        first, end = int(firsts[line]), int(ends[line])
        if _ends_sentence(sketch, first, end, fullness[line], opens[first] >= SENTENCE):
            opens[end] = SENTENCE

    is_narrow = np.bincount(paragraphs, lengths > _LONGEST_BARE_LINE) == 0
    for paragraph in (is_narrow & (np.bincount(paragraphs) > 2)).nonzero()[0].tolist():
        lines = slice(*paragraphs.searchsorted([paragraph, paragraph + 1]))
        if _is_bare_list(sketch, firsts[lines][0], ends[lines].tolist()):
            opens[firsts[lines][1:]] = SENTENCE

    for line in _MAY_BE_MARKUP(sketch.roles)[firsts].nonzero()[0].tolist():
        first, end = firsts[line], ends[line]
        if markup := _MARKUP.match(sketch.text, pieces.start[first], pieces.end[end - 1]):
            if not pieces.opens_paragraph[first]:  # an underline stays with its heading
                opens[first] = TOKEN if markup["rule"] else SENTENCE
            if goes_on[line]:
                opens[end] = SENTENCE


def _widths(lengths: Ints, paragraphs: Ints) -> Ints:
    """The longest line within two of each, in its paragraph."""
    widths = lengths.copy()
    for step in (1, 2):
        is_same = paragraphs[step:] == paragraphs[:-step]
        np.maximum(widths[step:], lengths[:-step], out=widths[step:], where=is_same)
        np.maximum(widths[:-step], lengths[step:], out=widths[:-step], where=is_same)
    return widths


def _ends_sentence(sketch: Sketch, first: int, end: int, fullness: float, starts: bool) -> bool:
    """Whether the line of these pieces ends a sentence. It `starts` one, or goes on with one."""
    line, following = sketch.letters[first:end], sketch.letters[end]
    is_short = fullness < _SHORT
    if following not in _MAY_START or line[-1] in role.UNFINISHED:
        return False
    if line[-1] in ENDS:
        return is_short and following in WORDS
    starts_name = sketch.string.startswith(role.SPACE + role.CAPITALISED, 2 * end + 2)
    if following == role.OPENER and not starts_name:
        return starts or is_short
    if following in LOWER or sketch.is_unfinished(end):
        return False
    if following == role.CASELESS:
        return is_short
    if not starts_name and _is_common_word(sketch, end):
        is_bare = sketch.length(first, end) <= _LONGEST_BARE_LINE and set(line) <= set(WORDS)
        return is_short or (starts and is_bare)
    # A name or a number may well go on with a sentence, so it takes a title or a very short line.
    is_title = len(line) <= 2 or line[-1] in UPPER + role.COLON or line[0] not in WORDS
    return starts and fullness < (_SHORT if is_title else _VERY_SHORT)


def _is_common_word(sketch: Sketch, place: int) -> bool:
    """Whether its capital is more likely a sentence's than a name's."""
    if sketch.letters[place] not in role.CAPITALISED + role.BEFORE_NUMBER + role.SHORTENED:
        return False
    word, classes_of = sketch.norm(place).lower(), sketch.language.classes
    classes = classes_of(word) or classes_of(word.removesuffix("s"))
    return "VERB" in classes or (bool(classes) and "PROPN" not in classes)


def _is_bare_list(sketch: Sketch, first: int, ends: list[int]) -> bool:
    """Whether some short lines with no markers are items, and no running text."""
    has_ends = not set(ENDS).isdisjoint(sketch.letters[first : ends[-1]])
    return not has_ends and not any(map(sketch.is_unfinished, ends))
