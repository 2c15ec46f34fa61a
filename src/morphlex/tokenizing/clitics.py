"""Cut tokens into words, at the places that the language offers."""

from itertools import pairwise

import numpy as np

from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.languages.language import Language
from morphlex.tokenizing.listed_words import ListedWords


def cuts_as_written(language: Language, form: str, norm: str) -> list[int]:
    """The language's cuts, which are places in the norm, as places in the form."""
    cuts = language.cuts(norm)
    if form == norm:
        return cuts
    found = [len(form)]
    for cut in cuts:
        ending = norm[cut:]
        if form.endswith(ending):
            place = len(form) - len(ending)
        else:  # the shortest ending of the form that is cleaned to the same letters
            places = range(found[-1] - 1, max(len(form) - 3 * len(ending) - 4, 0), -1)
            wanted, *endings = language.clean([ending, *(form[place:] for place in places)])
            place = places[endings.index(wanted)] if wanted in endings else 0
        if not 0 < place < found[-1] or not form[:place].strip():
            break
        found.append(place)
    return found[1:]


class Cutter:
    """Cuts a fixed number of clitics off word types, or as many as they have."""

    def __init__(self, language: Language, clitics: int, listed: ListedWords | None) -> None:
        """Nothing is cut off a `listed` norm."""
        self._language, self._clitics, self._listed = language, clitics, listed

    def __call__(self, types: WordTypes, ids: Ints) -> Array:
        """For each type, each word's type and offset in it. Zeros fill the rows."""
        forms: list[str] = []
        places: list[int] = []
        offsets: list[int] = []
        width = self._language.most_clitics + 1
        for row, (form, norm) in enumerate(
            zip(types.forms_of(ids), types.norms_of(ids), strict=True)
        ):
            starts = [0, *reversed(self._cuts(form, norm))]
            forms += [form[start:end].rstrip() for start, end in pairwise([*starts, len(form)])]
            places += range(row * width, row * width + len(starts))
            offsets += starts
        words = np.zeros((len(ids) * width, 2), np.int32)
        words[places, 0], words[places, 1] = types.ids(forms), offsets
        return words.reshape(len(ids), width, 2)

    def _cuts(self, form: str, norm: str) -> list[int]:
        cuts = cuts_as_written(self._language, form, norm)[: self._clitics]
        if not self._listed:
            return cuts
        hosts = [norm, *(norm[:cut] for cut in self._language.cuts(norm))]
        return cuts[: next((n for n, host in enumerate(hosts) if host in self._listed), None)]


def certain_clitics(language: Language, norm: str) -> int:
    """An apostrophe marks a clitic for certain, except in 's, 'd and dogs', which may be less."""
    if norm.count("'") == 1 and norm[1:].endswith("'s"):
        return 0
    if norm[0] == "'" and norm[1:].isalpha():  # a piece of its own, as after Vue.js
        return len(language.cuts(f"x{norm}"))
    marked = [cut for cut in language.cuts(norm) if "'" in norm[cut : cut + 2]]
    return len(marked) if len(marked) > 1 or (marked and len(norm) - marked[0] > 2) else 0
