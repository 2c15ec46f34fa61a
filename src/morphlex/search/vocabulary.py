"""A collection's entries in order, and the terms that they are found by."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.search.analysis import BETWEEN
from morphlex.search.words import STOP

_BITS = 16
_LAST = chr(0x10FFFF)


class Links(NamedTuple):
    """Between entries and terms. Entry `n` has the terms `terms[bounds[n]:bounds[n + 1]]`."""

    bounds: Ints
    terms: Array
    # One bit, which tells the entry from the term's others, unless the term has very many.
    bits: Array
    # Term `n` has the entries `entries[term_bounds[n]:term_bounds[n + 1]]`.
    term_bounds: Ints
    entries: Array


class TermVocabulary:
    def __init__(self, entries: list[str], terms: list[str], links: Links) -> None:
        self.entries, self.terms, self.links = entries, terms, links

    @classmethod
    def of(cls, entries: list[str]) -> "TermVocabulary":
        """The entries are sorted, so those of a form, or of a prefix, stand together."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        linked, ends = array("i"), array("q", [0])
        for entry in entries:
            linked.extend(map(numbers.__getitem__, entry.split(BETWEEN)[1:]))
            ends.append(len(linked))
        terms, bounds = np.array(linked, np.int32), np.array(ends, np.int64)
        order = np.argsort(terms, kind="stable")
        term_bounds = np.searchsorted(terms[order], np.arange(len(numbers) + 1))
        bits = np.empty(len(terms), np.uint16)
        bits[order] = 1 << (np.arange(len(terms)) - term_bounds[terms[order]]) % _BITS
        owners = np.repeat(np.arange(len(entries), dtype=np.int32), np.diff(bounds))
        return cls(entries, list(numbers), Links(bounds, terms, bits, term_bounds, owners[order]))

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.terms, count()))

    @cached_property
    def main_terms(self) -> Array:
        """Of each entry: its lemma's."""
        return self.links.terms[self.links.bounds[:-1]]

    @cached_property
    def is_stop(self) -> Flags:
        """Of each term."""
        return np.fromiter((term[0] == STOP for term in self.terms), np.bool_, len(self.terms))

    @cached_property
    def forms(self) -> list[str]:
        """Of each entry."""
        return [entry.partition(BETWEEN)[0] for entry in self.entries]

    @cached_property
    def first_entries(self) -> dict[str, int]:
        """Of each form."""
        return dict(zip(reversed(self.forms), range(len(self.forms) - 1, -1, -1), strict=True))

    def with_form(self, form: str) -> range:
        forms = self.forms
        first = last = self.first_entries.get(form, len(forms))
        while last < len(forms) and forms[last] == form:
            last += 1
        return range(first, last)

    def with_prefix(self, prefix: str) -> range:
        entries = self.entries
        first = bisect_left(entries, prefix)
        if first == len(entries) or not entries[first].startswith(prefix):
            return range(0)
        return range(first, bisect_left(entries, prefix + _LAST, first))

    def with_term(self, term: int) -> Array:
        return self.links.entries[self.links.term_bounds[term] : self.links.term_bounds[term + 1]]

    def masks(self, entries: range) -> dict[int, int]:
        """For each term of the entries, the bits that they have in it."""
        bounds, terms, bits, _, _ = self.links
        masks: dict[int, int] = {}
        for link in range(bounds.item(entries.start), bounds.item(entries.stop)):
            term = terms.item(link)
            masks[term] = masks.get(term, 0) | bits.item(link)
        return masks
