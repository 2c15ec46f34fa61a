"""The relations that hold between synsets, or between lemmas, and WordNet's symbol for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self


def _relation(symbol: str, meaning: str) -> Callable[[Any], list[Any]]:
    def related(self: "Related") -> list[Any]:
        return self._related(symbol)

    related.__doc__ = meaning
    return related


class Related(ABC):
    hypernyms = _relation("@", "What it is a kind of.")
    hyponyms = _relation("~", "Its kinds.")
    instance_hypernyms = _relation("@i", "What it is an instance of.")
    instance_hyponyms = _relation("~i", "Its instances.")
    member_holonyms = _relation("#m", "What it is a member of.")
    member_meronyms = _relation("%m", "Its members.")
    substance_holonyms = _relation("#s", "What is made of it.")
    substance_meronyms = _relation("%s", "What it is made of.")
    part_holonyms = _relation("#p", "What it is a part of.")
    part_meronyms = _relation("%p", "Its parts.")
    topic_domains = _relation(";c", "The topics that it belongs to.")
    in_topic_domains = _relation("-c", "What belongs to it as a topic.")
    region_domains = _relation(";r", "The regions that it belongs to.")
    in_region_domains = _relation("-r", "What belongs to it as a region.")
    usage_domains = _relation(";u", "Its kinds of usage, such as slang.")
    in_usage_domains = _relation("-u", "What has it as its kind of usage.")
    entailments = _relation("*", "What doing it involves.")
    causes = _relation(">", "What doing it brings about.")
    attributes = _relation("=", "A noun's values, or what an adjective is a value of.")
    similar_tos = _relation("&", "The adjectives of its cluster.")
    also_sees = _relation("^", "Others that are worth a look.")
    verb_groups = _relation("$", "A verb's closely related senses.")

    @abstractmethod
    def _related(self, symbol: str) -> list[Self]: ...
