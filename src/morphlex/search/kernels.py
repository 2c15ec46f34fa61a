"""The loops of a search, compiled. Document `n` is the entries `words[bounds[n]:bounds[n + 1]]`."""

import numpy as np

from morphlex.compiling import compiled
from morphlex.documents.word_types import Array, Flags, Ints

_WINDOW, _LEAD = 8, 30  # in words
_BLOCK = 64


@compiled
def tally(words: Array, bounds: Ints, kept: Flags, width: int) -> Ints:
    """How often each entry stands in the documents that are `kept`."""
    counts = np.zeros(width, np.int64)
    for document in np.flatnonzero(kept):
        for word in words[bounds[document] : bounds[document + 1]]:
            counts[word] += 1
    return counts


@compiled
def renumber(words: Array, bounds: Ints, kept: Flags, numbers: Array, out: Array) -> int:
    """Copies the documents that are `kept`, with their entries' new numbers. Returns the length."""
    size = 0
    for document in np.flatnonzero(kept):
        for word in words[bounds[document] : bounds[document + 1]]:
            out[size] = numbers[word]
            size += 1
    return size


@compiled
def invert(
    words: Array, bounds: Ints, link_bounds: Ints, terms: Array, bits: Array, is_stop: Flags
) -> tuple[Ints, Array, Array, Array, Array]:
    """For each term but the stop words: its documents, how often each has it, and in which
    entries. Last comes the length of each document, without its stop words.
    """
    lengths = np.zeros(len(bounds) - 1, np.float32)
    ends, last = np.zeros(len(is_stop) + 1, np.int64), np.full(len(is_stop), -1, np.int32)
    for document in range(len(lengths)):
        length = 0
        for word in words[bounds[document] : bounds[document + 1]]:
            length += not is_stop[terms[link_bounds[word]]]
            for term in terms[link_bounds[word] : link_bounds[word + 1]]:
                ends[term + 1] += last[term] != document and not is_stop[term]
                last[term] = document
        lengths[document] = length
    row_bounds = np.cumsum(ends)
    places, size = row_bounds[:-1] - 1, row_bounds[-1]
    documents, counts = np.empty(size, np.int32), np.zeros(size, np.float32)
    masks = np.zeros(size, np.uint16)
    last[:] = -1
    for document in range(len(lengths)):
        for word in words[bounds[document] : bounds[document + 1]]:
            for link in range(link_bounds[word], link_bounds[word + 1]):
                term = terms[link]
                if not is_stop[term]:
                    places[term] += last[term] != document
                    last[term] = documents[places[term]] = document
                    counts[places[term]] += 1
                    masks[places[term]] |= bits[link]
    return row_bounds, documents, counts, masks, lengths


@compiled
def add_to(
    scores: Array,
    documents: Array,
    weights: Array,
    masks: Array,
    mask: int,
    exact: float,
    other: float,
) -> None:
    """The weights, times `exact` where a document has a bit of `mask`, and else times `other`."""
    factors = np.float32(other), np.float32(exact)
    for place in range(len(documents)):
        factor = factors[1] if masks[place] & mask else factors[0]
        scores[np.uint32(documents[place])] += factor * weights[place]


@compiled
def saturated(counts: Array, documents: Array, dampings: Array) -> Array:
    """BM25's weights, before they are multiplied by the term's rarity."""
    weights = np.empty(len(counts), np.float32)
    for place in range(len(counts)):
        weights[place] = counts[place] / (counts[place] + dampings[np.uint32(documents[place])])
    return weights


@compiled
def shared(first: Array, second: Array) -> Array:
    """What two sorted arrays both have."""
    short, long = (first, second) if len(first) < len(second) else (second, first)
    both, size = np.empty_like(short), 0
    for value in short:
        long = long[np.searchsorted(long, value) :]
        if len(long) and long[0] == value:
            both[size] = value
            size += 1
    return both[:size]


@compiled
def merged(
    order: Ints, documents: Array, counts: Array, masks: Array
) -> tuple[Array, Array, Array]:
    """Each document once, in `order`, with its highest count and all its bits."""
    own, most, bits, size = np.empty_like(documents), np.zeros_like(counts), np.zeros_like(masks), 0
    for place in order:
        size += size == 0 or own[size - 1] != documents[place]
        own[size - 1] = documents[place]
        most[size - 1] = max(most[size - 1], counts[place])
        bits[size - 1] |= masks[place]
    return own[:size], most[:size], bits[:size]


@compiled
def best(scores: Array, count: int) -> Ints:
    """The places of the highest scores above 0, in order, and of equals the first."""
    if count > 256:
        found = np.flatnonzero(scores > 0)
        return found[np.argsort(-scores[found], kind="mergesort")[:count]]
    top, size, least = np.empty(count, np.int64), 0, np.float32(0)
    for start in range(0, len(scores) if count else 0, _BLOCK):
        # Most blocks have no score high enough, which a loop with no branch shows far sooner.
        block, higher = scores[start : start + _BLOCK], False
        for place in range(len(block)):
            higher |= block[place] > least
        for place in range(start, start + len(block) if higher else start):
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
def counted(
    words: Array, bounds: Ints, documents: Ints, main_terms: Array, wanted: Flags
) -> tuple[Array, Array, Array]:
    """The `wanted` terms that are main terms in each document: its place, the term, the count."""
    most = 0
    for document in documents:
        most += min(bounds[document + 1] - bounds[document], len(wanted))
    terms, counts = np.empty(most, np.int32), np.empty(most, np.float32)
    owners, size = np.empty(most, np.int32), 0
    places = np.empty(len(wanted), np.int64)  # a place is good only if the term is there
    for index, document in enumerate(documents):
        for word in words[bounds[document] : bounds[document + 1]]:
            term = main_terms[word]
            if wanted[term]:
                place = places[term]
                if 0 <= place < size and terms[place] == term and owners[place] == index:
                    counts[place] += 1
                else:
                    owners[size], terms[size], counts[size], places[term] = index, term, 1, size
                    size += 1
    return owners[:size], terms[:size], counts[:size]


@compiled
def heaviest(terms: Array, weights: Array, count: int) -> tuple[Array, Array]:
    """The terms whose weights add up to most, and the sums."""
    sums = np.zeros(terms.max() + 1 if len(terms) else 0, np.float32)
    for place, term in enumerate(terms):
        sums[term] += weights[place]
    top = best(sums, count)
    return top, sums[top]


@compiled
def placement(
    words: Array, bounds: Ints, documents: Ints, numbers: Array, rarities: Array
) -> Array:
    """For each document: how closely the query's words stand together, and how early they come.

    `numbers` has, for each entry, the number from 1 of the word that it matches.
    """
    result = np.zeros((len(documents), 2))
    last, pairs = np.empty(len(rarities) + 2, np.int64), np.empty(len(rarities) + 1)
    for index, document in enumerate(documents):
        last[:], pairs[:] = -_WINDOW - 1, 0
        for position in range(bounds[document + 1] - bounds[document]):
            number = numbers[words[bounds[document] + position]]
            if number:
                after, before = position - last[number - 1], position - last[number + 1]
                pairs[number - 1] += (after <= _WINDOW) / after
                pairs[number] += (before <= _WINDOW) / (before + 1)
                if last[number] < 0:
                    result[index, 1] += rarities[number - 1] * _LEAD / (_LEAD + position)
                last[number] = position
        for number in range(1, len(rarities)):
            rarity = min(rarities[number - 1], rarities[number])
            result[index, 0] += rarity * pairs[number] / (pairs[number] + 1)
    return result


@compiled
def phrase_places(
    words: Array, bounds: Ints, documents: Array, entries: Array, ends: Ints
) -> tuple[Array, Ints]:
    """How often each document has a phrase, and where in `words` it starts each time.

    The phrase's word `n` may be any of the sorted `entries[ends[n]:ends[n + 1]]`.
    """
    counts, starts, length = np.zeros(len(documents), np.float32), [], len(ends) - 1
    lowest, highest = entries[0], entries[ends[1] - 1]
    for index, document in enumerate(documents):
        for start in range(bounds[document], bounds[document + 1] - length + 1):
            if not lowest <= words[start] <= highest:
                continue
            done = 0
            while done < length:
                allowed = entries[ends[done] : ends[done + 1]]
                place = np.searchsorted(allowed, words[start + done])
                if place == len(allowed) or allowed[place] != words[start + done]:
                    break
                done += 1
            if done == length:
                counts[index] += 1
                starts.append(start)
    return counts, np.array(starts, np.int64)
