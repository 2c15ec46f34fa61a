"""The gradient of a CRF's loss, whatever gives its scores."""

import numpy as np

from morphlex import store
from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.taggers.decoder import Decoding, LabelAutomaton

_MARGIN = 7.0  # labels that score further behind than this teach too little to be worth the time


class Chain:
    """The weights of each label after each. Without `pairs`, there are none to speak of."""

    def __init__(self, labels: int, pairs: bool = True) -> None:
        automaton = LabelAutomaton.of_pairs(np.zeros((labels + 1, labels + 1)))
        one_state = LabelAutomaton(
            automaton.weights[:1], 0 * automaton.following[:1], automaton.slack
        )
        self._automaton = automaton if pairs else one_state
        self.weights = self._automaton.weights

    def gradients(self, scores: Array, answers: Ints, opens: Flags) -> tuple[Array, Array, float]:
        """Of the negative log-likelihood, by the scores and by the weights; and a rough loss."""
        words = np.arange(len(answers))
        by_score, by_weight = Decoding(self._automaton, scores, words, opens).marginals(_MARGIN)
        loss = -np.log(by_score[words, answers] + np.exp(-_MARGIN)).mean()
        by_score[words, answers] -= 1
        after = self._automaton.following[0, answers]
        np.subtract.at(by_weight, (np.roll(after, 1) * ~opens, answers), 1)
        np.subtract.at(by_weight, (after[np.roll(opens, -1)], -1), 1)
        return by_score, by_weight, float(loss)

    def file(self) -> dict[str, bytes]:
        return {"pairs.safetensors": store.arrays_file(pairs=np.roll(self.weights, -1, axis=0))}
