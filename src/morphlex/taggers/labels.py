"""Labels: a model's tags without their features. They are what the classic taggers choose among."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Array


class TagSet(list[Tag]):
    """All the tags that a model can give, as against those that some text happens to have."""


class Labels:
    def __init__(self, tags: Sequence[Tag]) -> None:
        """Labels are numbered in the order of `tags`, which has the commonest first."""
        numbers: dict[tuple[str, str], int] = {}
        self.tags: Sequence[Tag] = TagSet(tags)
        self.of_tag = np.array(
            [numbers.setdefault((tag.upos, tag.xpos), len(numbers)) for tag in tags]
        )
        _, self.first_tag = np.unique(self.of_tag, return_index=True)
        self.pairs = [Tag(*pair) for pair in numbers]
        uses = Counter(pair.short for pair in self.pairs)
        # XPOS/UPOS where the XPOS alone would not say which label is meant.
        self.names = [
            f"{pair.xpos}/{pair.upos}" if uses[pair.short] > 1 else pair.short
            for pair in self.pairs
        ]

    def __len__(self) -> int:
        return len(self.pairs)

    def matching(self, name: str) -> list[int]:
        """The labels that an XPOS, or else a UPOS, or else XPOS/UPOS, stands for."""
        for spell in ("{0.xpos}".format, "{0.upos}".format, "{0.xpos}/{0.upos}".format):
            if found := [label for label, pair in enumerate(self.pairs) if spell(pair) == name]:
                return found
        return []

    def alike(self, label: int) -> list[int]:
        """The labels that differ from `label` in their UPOS at most."""
        return [n for n, pair in enumerate(self.pairs) if pair.short == self.pairs[label].short]

    def summed(self, by_tag: Array) -> Array:
        """From a column for each tag to a column for each label."""
        order = np.argsort(self.of_tag, kind="stable")
        firsts = np.searchsorted(self.of_tag[order], np.arange(len(self)))
        return np.add.reduceat(by_tag[:, order], firsts, axis=1)


def softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    probabilities: Array = weights / weights.sum(axis=1, keepdims=True)
    return probabilities
