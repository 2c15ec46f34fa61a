"""The size of a compact network, and how long it trains."""

from typing import NamedTuple


class Shape(NamedTuple):
    width: int
    dilations: tuple[int, ...]
    steps: int
    most_features: int
    dropout: float = 0.1

    @property
    def reach(self) -> int:
        return sum(self.dilations)
