"""Exact Viterbi and forward-backward, for every tagger that scores sequences of labels.

A sequence model is an automaton, whose state holds as much of the past as matters: nothing, one
label or two. Sentences are decoded end to end, with the label `edge` between them.
"""

from typing import NamedTuple

import numpy as np

from morphlex.compiling import compiled, inlined
from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.networks.network import lay_out

# In marginals, a label is left out if each of its paths is this many nats behind another path.
_NEGLIGIBLE = 14.0
_STATE, _SOURCE, _LABEL = range(3)  # the columns of a node while the lattice grows


class LabelAutomaton(NamedTuple):
    """Both are by state and label. The last label is the edge, which leads to state 0."""

    weights: Array
    following: Array
    # By label and label: how far behind the first the second may score and still be on the best
    # path. It only saves time.
    slack: Array

    @classmethod
    def of_pairs(cls, weights: Array) -> "LabelAutomaton":
        """From a square of weights for each label after each. The edge is last both ways."""
        size = len(weights)
        weights = weights.astype(np.float32)
        following = np.tile((np.arange(size, dtype=np.int32) + 1) % size, (size, 1))
        return cls(np.roll(weights, 1, axis=0), following, _slack(weights))


class Lattice(NamedTuple):
    """The states that can be reached at each place, as nodes."""

    firsts: Ints  # each place's first node
    shifts: Array  # what was taken off each place's scores, to make the best 0
    scores: Array  # of the best path into each node, or of all of them
    states: Array
    sources: Array  # the node that the best path came from
    labels: Array  # and its last label


class Decoding(NamedTuple):
    """Words to decode. A word's own scores for the labels are `scores[rows[word]]`."""

    automaton: LabelAutomaton
    scores: Array
    rows: Ints
    opens: Flags

    def best_path(self) -> Ints:
        lattice, _, places = self._forward(self.automaton.slack, summing=False)
        return np.asarray(_trace(lattice.firsts, lattice.sources, lattice.labels)[places])

    def trellis(self) -> list[list[tuple[int, float, int]]]:
        """For each word: labels, how far each is behind the best so far, and the label before."""
        lattice, _, places = self._forward(self.automaton.slack + _NEGLIGIBLE, summing=False)
        columns = []
        for place in places:
            nodes = np.arange(*lattice.firsts[place : place + 2])
            nodes = nodes[np.argsort(-lattice.scores[nodes], kind="stable")]
            _, best_of_label = np.unique(lattice.labels[nodes], return_index=True)
            nodes = nodes[np.sort(best_of_label)]
            cells = (
                lattice.labels[nodes],
                lattice.scores[nodes],
                lattice.labels[lattice.sources[nodes]],
            )
            columns.append(list(zip(*(each.tolist() for each in cells), strict=True)))
        return columns

    def marginals(self, margin: float | None = None) -> tuple[Array, Array]:
        """The probability of each label at each word, and the expected uses of each weight.

        With a `margin`, labels that score that far behind their word's best are left out.
        """
        slack = self.automaton.slack + _NEGLIGIBLE
        slack = slack if margin is None else np.full_like(slack, margin)
        lattice, rows, places = self._forward(slack, summing=True)
        weights, following = self.automaton.weights, self.automaton.following
        nodes = lattice.firsts, lattice.shifts, lattice.scores, lattice.states
        labels, uses = _backward(weights, following, slack, self.scores, rows, *nodes)
        return labels[places, :-1], uses

    def _forward(self, slack: Array, summing: bool) -> tuple[Lattice, Ints, Ints]:
        places, length = lay_out(self.opens, 1)
        rows = np.full(length, -1)
        rows[places] = self.rows
        weights, following = self.automaton.weights, self.automaton.following
        lattice = _forward(weights, following, slack, self.scores, rows, summing)
        return Lattice(*lattice), rows, places


def _slack(weights: Array) -> Array:
    """The most that putting one label in another's place can gain from the two neighbours."""
    into, out = weights[:, :-1].T, weights[:-1]
    gains = [(into - into[n]).max(axis=1) + (out - out[n]).max(axis=1) for n in range(len(out))]
    return np.array(gains, np.float32) + 1e-3


@inlined
def _candidates(scores: Array, row: int, slack: Array, labels: Array, values: Array) -> int:
    """Fill in the labels that a place may have, and their scores. Row -1 is an edge."""
    if row < 0:
        labels[0], values[0] = scores.shape[1], 0
        return 1
    best, most, count = 0, scores[row, 0], 0
    for label in range(scores.shape[1]):
        if scores[row, label] > most:
            best, most = label, scores[row, label]
    for label in range(scores.shape[1]):
        if scores[row, label] > most - slack[best, label]:
            labels[count], values[count] = label, scores[row, label]
            count += 1
    return count


@compiled
def _forward(
    weights: Array, following: Array, slack: Array, own: Array, rows: Ints, summing: bool
) -> tuple[Array, ...]:
    firsts, shifts = np.zeros(len(rows) + 1, np.int64), np.zeros(len(rows), np.float32)
    firsts[1], place = 1, 1
    scores = np.zeros(4 * len(rows) + len(weights), np.float32)
    nodes = np.zeros((len(scores), 3), np.int32)
    nodes[0, _LABEL] = own.shape[1]
    while True:
        place = _advance(
            weights, following, slack, own, rows, summing, place, firsts, shifts, scores, nodes
        )
        if place == len(rows):
            return firsts, shifts, scores, nodes[:, _STATE], nodes[:, _SOURCE], nodes[:, _LABEL]
        scores, nodes = np.concatenate((scores, scores)), np.concatenate((nodes, nodes))


@compiled
def _advance(
    weights: Array,
    following: Array,
    slack: Array,
    own: Array,
    rows: Ints,
    summing: bool,
    start: int,
    firsts: Ints,
    shifts: Array,
    scores: Array,
    nodes: Array,
) -> int:
    """Add the nodes of each place from `start` on, until the end or until room runs short."""
    labels, values = np.empty(own.shape[1], np.int32), np.empty(own.shape[1], np.float32)
    node_of = np.zeros(len(weights), np.int64)
    for place in range(start, len(rows)):
        first = end = firsts[place]
        if first + len(weights) > len(scores):
            return place
        count = _candidates(own, rows[place], slack, labels, values)
        for source in range(firsts[place - 1], first):
            before, so_far = nodes[source, _STATE], scores[source]
            for index in range(count):
                label = labels[index]
                state = following[before, label]
                score = so_far + weights[before, label] + values[index]
                node = node_of[state]
                if node < first:
                    node = node_of[state] = end
                    end += 1
                elif summing:
                    score = np.logaddexp(score, scores[node])
                elif score <= scores[node]:
                    continue
                scores[node] = score
                nodes[node, _STATE] = state
                nodes[node, _SOURCE] = source
                nodes[node, _LABEL] = label
        # With the best at 0, rounding doesn't depend on the sentences that went before.
        shift = scores[first]
        for node in range(first, end):
            shift = max(shift, scores[node])
        for node in range(first, end):
            scores[node] -= shift
        firsts[place + 1], shifts[place] = end, shift
    return len(rows)


@compiled
def _trace(firsts: Ints, sources: Array, labels: Array) -> Ints:
    path, node = np.zeros(len(firsts) - 1, np.int64), firsts[-2]
    for place in range(len(path) - 1, 0, -1):
        path[place], node = labels[node], sources[node]
    return path


@compiled
def _backward(
    weights: Array,
    following: Array,
    slack: Array,
    own: Array,
    rows: Ints,
    firsts: Ints,
    shifts: Array,
    scores: Array,
    states: Array,
) -> tuple[Array, Array]:
    """Share each node's probability out among the steps into it, from the last place back."""
    labels, values = np.empty(own.shape[1], np.int32), np.empty(own.shape[1], np.float32)
    node_of, shares = np.zeros(len(weights), np.int64), np.zeros(firsts[-1], np.float32)
    marginals, uses = np.zeros((len(rows), weights.shape[1]), np.float32), np.zeros_like(weights)
    for place in range(len(rows) - 1, 0, -1):
        if rows[place] < 0:
            shares[firsts[place]] = 1
        for node in range(firsts[place], firsts[place + 1]):
            node_of[states[node]] = node
        count = _candidates(own, rows[place], slack, labels, values)
        for source in range(firsts[place - 1], firsts[place]):
            before, so_far = states[source], scores[source] - shifts[place]
            for index in range(count):
                label = labels[index]
                node = node_of[following[before, label]]
                score = so_far + weights[before, label] + values[index]
                share = shares[node] * np.exp(score - scores[node])
                shares[source] += share
                marginals[place, label] += share
                uses[before, label] += share
    return marginals, uses
