"""A decision tree that is shipped as data, and can say what it asked."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from morphlex.documents.word_types import Array

LEAF = -1


class DecisionTree:
    """A node asks whether a feature is above its threshold, or is a leaf with a probability."""

    def __init__(self, nodes: Mapping[str, Any], questions: Sequence[str]) -> None:
        """A question has {} for the threshold if its feature is more than a yes or a no."""
        self._questions = questions
        self._feature, self._threshold, self._no, self._yes, self._probability = (
            np.array(nodes[name]) for name in ("feature", "threshold", "no", "yes", "probability")
        )

    def probabilities(self, features: Array) -> Array:
        nodes = np.zeros(len(features), np.int64)
        rows = np.flatnonzero(self._feature[nodes] != LEAF)  # those that are still on their way
        while len(rows):
            current = nodes[rows]
            following = self._step(current, features[rows, self._feature[current]])
            nodes[rows] = following
            rows = rows[self._feature[following] != LEAF]
        return self._probability[nodes]

    def path(self, features: Array) -> list[str]:
        node, steps = 0, []
        while self._feature[node] != LEAF:
            feature, threshold = self._feature[node], self._threshold[node]
            answer = "yes" if features[feature] > threshold else "no"
            steps.append(f"{self._questions[feature].format(threshold)}? {answer}")
            node = self._step(node, features[feature]).item()
        return steps

    def _step(self, nodes: Any, values: Any) -> Array:
        return np.where(values > self._threshold[nodes], self._yes[nodes], self._no[nodes])
