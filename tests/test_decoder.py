"""The decoder against brute force, on small random models."""

from itertools import pairwise, product

import numpy as np
import pytest

from morphlex.taggers.decoder import Decoding, LabelAutomaton

LABELS = 3
EDGE = LABELS
LENGTHS = [1, 4, 2, 5]


def random_model(order, random):
    """An automaton, and the same weights as a function of the two labels before."""
    size = LABELS + 1
    if order == 2:
        pairs = random.normal(size=(size, size))
        return LabelAutomaton.of_pairs(pairs), lambda second, previous, label: pairs[
            previous, label
        ]
    histories = list(product([EDGE, *range(LABELS)], repeat=order - 1))
    weights = random.normal(size=(len(histories), size)).astype(np.float32)
    following = [
        [0 if label == EDGE else histories.index((*history, label)[1:]) for label in range(size)]
        for history in histories
    ]
    no_limit = np.full((LABELS, LABELS), np.inf, np.float32)
    automaton = LabelAutomaton(weights, np.array(following, np.int32), no_limit)
    return automaton, lambda *labels: weights[histories.index(labels[3 - order : 2]), labels[2]]


def every_path(weight, scores):
    paths = list(product(range(LABELS), repeat=len(scores)))
    totals = []
    for path in paths:
        padded = (EDGE, EDGE, *path, EDGE)
        steps = sum(weight(*padded[at : at + 3]) for at in range(len(path) + 1))
        totals.append(steps + scores[np.arange(len(path)), path].sum())
    return np.array(paths), np.array(totals, float)


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize("seed", range(12))
def test_viterbi_and_marginals_equal_brute_force(order, seed):
    random = np.random.default_rng(seed)
    automaton, weight = random_model(order, random)
    # Wide scores, and some impossible labels, so that pruning has its say.
    scores = random.normal(scale=1 + seed, size=(sum(LENGTHS), LABELS)).astype(np.float32)
    scores[random.random(len(scores)) < 0.3, seed % LABELS] = -np.inf
    bounds = np.cumsum([0, *LENGTHS])
    words = np.arange(len(scores))
    decoding = Decoding(automaton, scores, words, np.isin(words, bounds))
    best, (marginals, uses) = decoding.best_path(), decoding.marginals()

    for first, last in pairwise(bounds):
        paths, totals = every_path(weight, scores[first:last])
        assert best[first:last].tolist() == paths[totals.argmax()].tolist()
        shares = np.exp(totals - np.logaddexp.reduce(totals))
        expected = np.einsum("p,pwl->wl", shares, np.eye(LABELS)[paths])
        assert marginals[first:last] == pytest.approx(expected, abs=1e-4)
    assert uses.sum() == pytest.approx(len(scores) + len(LENGTHS), abs=1e-3)


def test_a_lattice_grows_when_every_label_stays_possible():
    scores, words = np.zeros((500, 30), np.float32), np.arange(500)
    scores[words, words % 30] = 1e-4
    decoding = Decoding(LabelAutomaton.of_pairs(np.zeros((31, 31))), scores, words, words == 0)
    assert decoding.best_path().tolist() == (words % 30).tolist()
