"""The hypernym hierarchy as two tables, from which every similarity can be read off."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from morphlex.documents.word_types import Array
from morphlex.wordnet.database import ADJ, ADJ_SAT, CLASSES, SynsetRecord

# The columns for each synset. Its ancestors, itself included, are the rows from FIRST to END.
# TO_ROOT counts the steps to an imaginary root; NAME_ORDER settles ties.
FIRST, END, CLASS, OFFSET, LEAST_DEPTH, MOST_DEPTH, TO_ROOT, NAME_ORDER = range(8)
# The columns for each ancestor. SHORTEST may be under STEPS_UP, by a path that comes down again.
ANCESTOR, STEPS_UP, SHORTEST = range(3)


def extended(
    nodes: Array, ancestors: Array, records: Sequence[SynsetRecord]
) -> tuple[Array, Array]:
    """The tables with more synsets, which are numbered on from the last."""
    known = len(nodes)

    @cache
    def steps_up(number: int) -> dict[int, int]:
        if number < known:
            own = ancestors[nodes[number, FIRST] : nodes[number, END]]
            return dict(own[:, [ANCESTOR, STEPS_UP]].tolist())
        steps = {number: 0}
        for parent in records[number - known].parents:
            for ancestor, count in steps_up(parent).items():
                steps[ancestor] = min(steps.get(ancestor, count + 1), count + 1)
        return steps

    @cache
    def depths(number: int) -> tuple[int, int]:
        if number < known:
            return nodes[number, LEAST_DEPTH], nodes[number, MOST_DEPTH]
        above = list(map(depths, records[number - known].parents)) or [(-1, -1)]
        return min(least for least, _ in above) + 1, max(most for _, most in above) + 1

    order = {name: known + n for n, name in enumerate(sorted(each.name for each in records))}
    new_nodes, rows = [], list[tuple[int, int, int]]()
    for number, record in enumerate(records, known):
        own, first = steps_up(number), len(ancestors) + len(rows)
        rows += [
            (ancestor, steps, min(own[top] + down for top, down in steps_up(ancestor).items()))
            for ancestor, steps in sorted(own.items())
        ]
        kind = CLASSES.index(record.pos.replace(ADJ_SAT, ADJ))
        place = first, first + len(own), kind, record.offset
        new_nodes.append((*place, *depths(number), max(own.values()) + 1, order[record.name]))
    return (
        np.vstack([nodes, np.array(new_nodes, np.int32).reshape(-1, nodes.shape[1])]),
        np.vstack([ancestors, np.array(rows, np.int32).reshape(-1, ancestors.shape[1])]),
    )
