"""Choose among the readings of a spelling, from its tag and the words around it.

Each reading scores the sum of its weights for the features that are present. A weight is what
the model learnt, plus a fixed amount if homographs.txt lists the feature as a cue.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.languages.fa.speech.lexicon import read_entries

# Where a feature is found: its mark in homographs.txt.
NEAR, BEFORE, AFTER, OWN = "", "<", ">", "="
_SLOTS = [NEAR, BEFORE, AFTER, OWN]
ALWAYS, EZAFE, INFLECTED, RARE = "*", "EZ", "+", "?"
_REACH = 8
_DISTANCES = np.array([it for it in range(-_REACH, _REACH + 1) if it])
_NEARNESS = np.abs(_DISTANCES) ** -0.3
_IMPOSSIBLE = -1000.0


class Reading(NamedTuple):
    key: str
    sounds: str
    cues: list[str]


class Setting(NamedTuple):
    """One entry a token in each column. Strings are given as `Homographs.number` numbers them."""

    stems: Ints
    upos: Ints
    tenses: Ints
    has_ezafe: Flags
    is_inflected: Flags
    sentences: Ints


def listed_readings() -> list[Reading]:
    return [Reading(key, sounds, cues) for key, sounds, *cues in read_entries("homographs.txt")]


def cue_features(reading: Reading, is_usual: bool) -> Iterator[tuple[str, str]]:
    """Each feature that the file gives a reading, and the kind of cue that it is."""
    if is_usual:
        yield OWN + ALWAYS, "usual"
    if "VERB" in reading.cues:  # the tagger seldom finds a verb in a spelling that is mostly a noun
        yield from ((AFTER + tag, "clause") for tag in ("PUNCT", "CCONJ", "SCONJ"))
    for cue in reading.cues:
        if cue.startswith(RARE):
            yield from ((OWN + ALWAYS, "rare") for _ in cue)
        elif cue[0] in (BEFORE, AFTER):
            yield cue, "neighbour"
        elif cue.isascii():
            yield OWN + cue, "tag"
        else:
            yield cue, "word"


class Homographs:
    def __init__(self, learnt: Mapping[str, str], cue_weights: Mapping[str, float]) -> None:
        """`learnt` has, for a key and its sounds, a row of features each followed by a weight."""
        self.readings = listed_readings()
        self.first: dict[str, int] = {}  # the number of each key's first reading
        self._names = ["", ALWAYS, EZAFE, INFLECTED]
        self._numbers = {name: number for number, name in enumerate(self._names)}
        weights: dict[tuple[int, str], float] = {}
        for number, reading in enumerate(self.readings):
            cells = learnt.get(f"{reading.key} {reading.sounds}", "").split()
            for feature, weight in zip(cells[::2], cells[1::2], strict=True):
                weights[number, feature] = float(weight)
            is_usual = self.first.setdefault(reading.key, number) == number
            for feature, kind in cue_features(reading, is_usual):
                weights[number, feature] = weights.get((number, feature), 0) + cue_weights[kind]
            if "VERB" in reading.cues:
                weights[number, OWN + INFLECTED] = _IMPOSSIBLE
        counts = Counter(it.key for it in self.readings)
        self._counts = np.array([counts[it.key] for it in self.readings])
        codes = [self.code(feature) * len(self.readings) + number for number, feature in weights]
        order = np.argsort(codes)
        self._codes, self._weights = np.array(codes)[order], np.array([*weights.values()])[order]

    def usual(self) -> dict[str, str]:
        return {key: self.readings[first].sounds for key, first in self.first.items()}

    def alternatives(self, first: int) -> range:
        return range(first, first + self._counts[first])

    def number(self, name: str) -> int:
        """Of a stem or a tag; 0 if no reading has a weight for it."""
        return self._numbers.get(name, 0)

    def code(self, feature: str) -> int:
        slot = feature[0] if feature[0] in _SLOTS else NEAR
        name = feature.removeprefix(slot)
        if name not in self._numbers:
            self._numbers[name] = len(self._names)
            self._names.append(name)
        return self._numbers[name] * len(_SLOTS) + _SLOTS.index(slot)

    def names(self, codes: Sequence[int]) -> list[str]:
        return [_SLOTS[code % len(_SLOTS)] + self._names[code // len(_SLOTS)] for code in codes]

    def features(self, setting: Setting, places: Ints) -> tuple[Ints, Ints, Array]:
        """The features of some tokens: which of them has each, its code, and its strength."""
        around = (places[:, None] + _DISTANCES).clip(0, len(setting.stems) - 1)
        is_near = setting.sentences[around] == setting.sentences[places, None]
        is_near &= around == places[:, None] + _DISTANCES
        stems, before, after = setting.stems[around] * is_near, _REACH - 1, _REACH
        has_ezafe = np.where(setting.has_ezafe, self._numbers[EZAFE], 0)
        columns = [
            (BEFORE, stems[:, before]),
            (BEFORE, setting.upos[around[:, before]] * is_near[:, before]),
            (BEFORE, has_ezafe[around[:, before]] * is_near[:, before]),
            (AFTER, stems[:, after]),
            (AFTER, setting.upos[around[:, after]] * is_near[:, after]),
            (
                OWN,
                np.where(setting.is_inflected[places], 0, setting.upos[places]),
            ),
            (OWN, setting.tenses[places]),
            (OWN, has_ezafe[places]),
            (OWN, np.where(setting.is_inflected[places], self._numbers[INFLECTED], 0)),
            (OWN, np.full(len(places), self._numbers[ALWAYS])),
        ]
        numbers = np.column_stack([stems, *(column for _, column in columns)])
        marks = [NEAR] * len(_DISTANCES) + [mark for mark, _ in columns]
        slots = np.array(list(map(_SLOTS.index, marks)))
        strengths = np.concatenate([_NEARNESS, np.ones(len(columns))])
        rows, cells = numbers.nonzero()
        return rows, numbers[rows, cells] * len(_SLOTS) + slots[cells], strengths[cells]

    def choose(self, setting: Setting, places: Ints, firsts: Ints) -> Ints:
        """The best reading for each token of `places`, whose readings start at `firsts`."""
        rows, codes, strengths = self.features(setting, places)
        counts = self._counts[firsts]
        scores = np.full((counts.max(), len(places)), -np.inf)
        for offset, row_of_scores in enumerate(scores):
            has_more = counts[rows] > offset
            rows, codes, strengths = rows[has_more], codes[has_more], strengths[has_more]
            wanted = codes * len(self.readings) + firsts[rows] + offset
            found = self._codes.searchsorted(wanted).clip(max=len(self._codes) - 1)
            weights = np.where(self._codes[found] == wanted, self._weights[found], 0) * strengths
            sums = np.bincount(rows, weights, len(places))
            row_of_scores[counts > offset] = sums[counts > offset]
        return firsts + scores.argmax(axis=0)
