"""The relations that hold between synsets, or between lemmas, and WordNet's symbol for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self


def _relation(symbol: str) -> Callable[[Any], list[Any]]:
    return lambda self: self._related(symbol)


class Related(ABC):
    hypernyms, hyponyms = _relation("@"), _relation("~")
    instance_hypernyms, instance_hyponyms = _relation("@i"), _relation("~i")
    member_holonyms, member_meronyms = _relation("#m"), _relation("%m")
    substance_holonyms, substance_meronyms = _relation("#s"), _relation("%s")
    part_holonyms, part_meronyms = _relation("#p"), _relation("%p")
    topic_domains, in_topic_domains = _relation(";c"), _relation("-c")
    region_domains, in_region_domains = _relation(";r"), _relation("-r")
    usage_domains, in_usage_domains = _relation(";u"), _relation("-u")
    entailments, causes = _relation("*"), _relation(">")
    attributes, similar_tos = _relation("="), _relation("&")
    also_sees, verb_groups = _relation("^"), _relation("$")

    @abstractmethod
    def _related(self, symbol: str) -> list[Self]: ...
