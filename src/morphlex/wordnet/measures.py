"""The six similarity measures, compiled, for one pair of synsets and for many."""

import math

import numpy as np

from morphlex.compiling import compiled, inlined
from morphlex.documents.word_types import Array, Ints
from morphlex.wordnet.information import INFINITE, JCN, LCH, LIN, PATH, WUP
from morphlex.wordnet.taxonomy import (
    ANCESTOR,
    CLASS,
    END,
    FIRST,
    LEAST_DEPTH,
    MOST_DEPTH,
    NAME_ORDER,
    SHORTEST,
    STEPS_UP,
    TO_ROOT,
)

_NO_PATH = 1 << 20
# WordNet 3.0's deepest noun, verb, adjective and adverb; the last three below the imaginary root.
_DEPTHS = (19, 13, 1, 1)


@inlined
def _measure(
    nodes: Array, ancestors: Array, content: Array, measure: int, root: bool, one: int, other: int
) -> float:
    """NaN where nothing joins the two. With `root`, all but two nouns share an imaginary root."""
    root = root and (nodes[one, CLASS] > 0 or nodes[other, CLASS] > 0)
    if measure >= LCH and nodes[one, CLASS] != nodes[other, CLASS]:
        return np.nan
    distance = around = nodes[one, TO_ROOT] + nodes[other, TO_ROOT] if root else _NO_PATH
    # The lowest shared hypernym: by depth, then one of the two themselves, then by name.
    # As in NLTK, the imaginary root comes before any other synset at the top.
    best, depth, shared = (1 << 20) if root else -1, 1, 0.0
    left, right = nodes[one, FIRST], nodes[other, FIRST]
    while left < nodes[one, END] and right < nodes[other, END]:
        above, beside = ancestors[left, ANCESTOR], ancestors[right, ANCESTOR]
        if above == beside:
            distance = min(distance, ancestors[left, STEPS_UP] + ancestors[right, STEPS_UP])
            shared = max(shared, content[above]) if measure > LCH else 0.0
            is_own = (above == one) | (above == other)
            rank = nodes[above, LEAST_DEPTH] << 22 | is_own << 21
            rank += (1 << 20) - 1 - nodes[above, NAME_ORDER]
            if rank > best:
                best, depth = rank, nodes[above, MOST_DEPTH] + 1
                around = ancestors[left, SHORTEST] + ancestors[right, SHORTEST]
        left, right = left + (above <= beside), right + (above >= beside)

    if distance == _NO_PATH:
        return np.nan
    if measure == PATH:
        return 1 / (distance + 1)
    if measure == WUP:
        return 1.0 if one == other else 2 * depth / (2 * depth + around)
    if measure == LCH:
        return -math.log((distance + 1) / (2 * _DEPTHS[nodes[one, CLASS]]))
    both = content[one] + content[other]
    if math.isnan(both):
        return np.nan
    if measure == LIN:
        return 1.0 if one == other or not both else 2 * shared / both
    if measure == JCN:
        if one != other and not (content[one] and content[other]):
            return 0.0
        return INFINITE if one == other or both == 2 * shared else 1 / (both - 2 * shared)
    return shared


@compiled
def of_pair(
    nodes: Array, ancestors: Array, content: Array, measure: int, root: bool, one: int, other: int
) -> float:
    return _measure(nodes, ancestors, content, measure, root, one, other)


@compiled
def of_all_pairs(
    nodes: Array,
    ancestors: Array,
    content: Array,
    measure: int,
    root: bool,
    rows: Ints,
    columns: Ints,
) -> Array:
    result = np.empty((len(rows), len(columns)))
    for row, one in enumerate(rows):
        for column, other in enumerate(columns):
            result[row, column] = _measure(nodes, ancestors, content, measure, root, one, other)
    return result
