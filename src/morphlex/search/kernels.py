"""The loops of a search, compiled. A sparse matrix is its rows' bounds, columns and values."""

import numpy as np

from morphlex.compiling import compiled
from morphlex.documents.word_types import Array, Ints

_WINDOW, _LEAD = 8, 30  # in words


@compiled
def summed(
    bounds: Ints, columns: Array, values: Array, rows: Ints, weights: Array, width: int
) -> Array:
    """The weighted sum of some rows."""
    sums = np.zeros(width, np.float32)
    for index, row in enumerate(rows):
        weight = np.float32(weights[index])
        for place in range(bounds[row], bounds[row + 1]):
            sums[np.uint32(columns[np.uint64(place)])] += weight * values[np.uint64(place)]
    return sums


@compiled
def best(scores: Array, count: int) -> Ints:
    """The places of the highest scores above 0, in order, and of equals the first."""
    if count > 256:
        found = np.flatnonzero(scores > 0)
        return found[np.argsort(-scores[found], kind="mergesort")[:count]]
    top, size, least = np.empty(count, np.int64), 0, np.float32(0)
    for place in range(len(scores) if count else 0):
        if scores[place] > least:
            size = min(size + 1, count)
            rank = size - 1
            while rank and scores[top[rank - 1]] < scores[place]:
                top[rank] = top[rank - 1]
                rank -= 1
            top[rank] = place
            least = scores[top[size - 1]] if size == count else least
    return top[:size]


@compiled
def products(
    bounds: Ints,
    columns: Array,
    values: Array,
    rows: Ints,
    wanted: Ints,
    weights: Array,
    width: int,
) -> Array:
    """Of some rows, each with a vector that has `weights` at `wanted`."""
    vector, result = np.zeros(width, np.float32), np.zeros(len(rows))
    for index, column in enumerate(wanted):
        vector[column] += weights[index]
    for index, row in enumerate(rows):
        for place in range(bounds[row], bounds[row + 1]):
            result[index] += vector[columns[place]] * values[place]
    return result


@compiled
def placement(
    bounds: Ints, words: Array, documents: Ints, query: Ints, rarities: Array, width: int
) -> Array:
    """For each document: how closely the query's terms stand together, and how early they come."""
    numbers, result = np.zeros(width, np.int32), np.zeros((len(documents), 2))
    for number, term in enumerate(query):
        numbers[term] = number + 1
    last, pairs = np.empty(len(query) + 2, np.int64), np.empty(len(query) + 1)
    for index, document in enumerate(documents):
        last[:], pairs[:] = -_WINDOW - 1, 0
        for position in range(bounds[document + 1] - bounds[document]):
            number = numbers[words[bounds[document] + position]]
            if number:
                after, before = position - last[number - 1], position - last[number + 1]
                pairs[number - 1] += (after <= _WINDOW) / after
                pairs[number] += (before <= _WINDOW) / (before + 1)
                if last[number] < 0:
                    result[index, 1] += rarities[query[number - 1]] * _LEAD / (_LEAD + position)
                last[number] = position
        for number in range(1, len(query)):
            rarity = min(rarities[query[number - 1]], rarities[query[number]])
            result[index, 0] += rarity * pairs[number] / (pairs[number] + 1)
    return result


@compiled
def phrase_counts(bounds: Ints, words: Array, documents: Array, phrase: Ints) -> Array:
    counts = np.zeros(len(documents))
    for index, document in enumerate(documents):
        for start in range(bounds[document], bounds[document + 1] - len(phrase) + 1):
            length = 0
            while length < len(phrase) and words[start + length] == phrase[length]:
                length += 1
            counts[index] += length == len(phrase)
    return counts
