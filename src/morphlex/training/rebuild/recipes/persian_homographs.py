"""Learn the weights of Persian homographs, from vowelled news and from HomoRich's sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from morphlex import store
from morphlex.documents.word_types import Array, Flags, Ints
from morphlex.languages.fa import LANGUAGE
from morphlex.languages.fa.cleaning import clean_characters
from morphlex.languages.fa.speech.homographs import ALWAYS, OWN, RARE, Reading, cue_features
from morphlex.languages.fa.speech.sounds import from_roman, unstressed
from morphlex.languages.fa.speech.speaker import Speaker
from morphlex.languages.fa.speech.spelling import key_of, with_marks
from morphlex.languages.fa.speech.tokens import TokenReading
from morphlex.layers.tags import Tags
from morphlex.loading import load
from morphlex.pipeline import batcher_of
from morphlex.training.rebuild.corpora import read_lines

_KINDS_OF_CUE = ("usual", "rare", "neighbour", "tag", "word", "clause")
_PRIORS = ("usual", "rare", OWN + ALWAYS)  # how common a reading is, which only real text shows
_PENALTY, _SMALLEST_WEIGHT = 2.0, 0.08
_SHARE_OF_PRIOR, _WELL_ATTESTED = 0.35, 30
_FROM_HOMORICH = str.maketrans("ASCZ?", "âščž'")
_MARKS = re.compile("[\u064c-\u0652]")


Column = str | tuple[int, str]  # a kind of cue, or a reading and a feature


class Example(NamedTuple):
    features: dict[str, float]
    readings: range
    right: list[int]  # those of them that fit
    is_natural: bool  # from running text, and not written to show a reading


def train_homographs(draft: store.Draft) -> store.Draft:
    speaker = untrained_speaker(draft)
    examples = [*from_news(speaker, "train"), *from_homorich(speaker, homorich())]
    return with_weights(draft, speaker, examples)


def untrained_speaker(draft: store.Draft) -> Speaker:
    weights = dict.fromkeys(_KINDS_OF_CUE, 0.0)
    return Speaker(LANGUAGE, model=draft.plus({"homographs.tsv": b""}, cue_weights=weights))


def homorich() -> list[list[str]]:
    """A word, its reading and a sentence. The generated ones are too alike to take them all."""
    generated = read_lines("fa/homorich_sample/generated.tsv")
    lines = [*read_lines("fa/homorich_sample/human.tsv"), *generated[::3]]
    return [line.split("\t") for line in lines]


def from_homorich(speaker: Speaker, rows: Sequence[Sequence[str]]) -> Iterator[Example]:
    def fits(line: int, _: str, entry: TokenReading, sounds: str) -> bool:
        word, reading, _ = rows[line]
        wanted = _bare(from_roman(reading.translate(_FROM_HOMORICH)))
        is_meant = key_of(clean_characters(word)) in key_of(entry.text)
        return is_meant and wanted in _bare(sounds) + "e"

    return _examples(speaker, [sentence for _, _, sentence in rows], fits, is_natural=False)


def from_news(speaker: Speaker, split: str) -> Iterator[Example]:
    def fits(_: int, vowelled: str, entry: TokenReading, sounds: str) -> bool:
        return _bare(with_marks(sounds, vowelled)) == _bare(sounds)

    lines = read_lines(f"fa/updt_diacritics/{split}.txt")
    by_word = defaultdict(list)
    for example in _examples(speaker, lines, fits, is_natural=True):
        by_word[example.readings].append(example)
    for readings, examples in by_word.items():
        usual, *others = (speaker.homographs.readings[it] for it in readings)
        # The marks don't tell ow from u, and some words the transcribers say in their own way.
        is_marked = not any("ow" in it.sounds for it in (usual, *others))
        least = 0.8 if all(RARE in "".join(it.cues) for it in others) else 0.4
        if is_marked and sum(readings[0] in it.right for it in examples) >= least * len(examples):
            yield from examples


def _bare(sounds: str) -> str:
    return re.sub(r"(.)\1", r"\1", re.sub("[ʔw]", "", unstressed(sounds)))


def _examples(
    speaker: Speaker,
    lines: Sequence[str],
    fits: Callable[[int, str, TokenReading, str], bool],
    is_natural: bool,
) -> Iterator[Example]:
    """Each homograph of which some readings fit and others don't, seen without its vowels."""
    homographs, vowelled = speaker.homographs, "\n\n".join(lines)
    kept = [at for at, letter in enumerate(vowelled + " ") if not _MARKS.match(letter)]
    line_ends = np.cumsum([len(line) + 2 for line in lines])
    batch = batcher_of(load("fa")).of_texts([_MARKS.sub("", vowelled)])
    tagging, ezafe = Tags.of(batch), batch.column("ezafe")
    stems = [entry.stem for entry in speaker.tokens(batch, tagging, ezafe).entries]
    for name in filter(None, [*stems, *(tag.upos for tag in tagging.tags)]):
        homographs.code(name)
    tokens = speaker.tokens(batch, tagging, ezafe)
    for place, entry in enumerate(tokens.entries[it] for it in tokens.entry_ids):
        if entry.homograph < 0:
            continue
        start = kept[batch.words.start[tokens.first_words[place]]]
        end = kept[batch.words.end[tokens.last_words[place]]]
        line, form = int(line_ends.searchsorted(start, "right")), vowelled[start:end]
        readings = homographs.alternatives(entry.homograph)
        right = [it for it in readings if fits(line, form, entry, speaker.words.sounds(entry, it))]
        if 0 < len(right) < len(readings):
            _, codes, strengths = homographs.features(tokens.setting, np.array([place]))
            features: dict[str, float] = defaultdict(float)
            for name, strength in zip(homographs.names(codes.tolist()), strengths, strict=True):
                features[name] += strength
            yield Example(features, readings, right, is_natural)


def with_weights(draft: store.Draft, speaker: Speaker, examples: Sequence[Example]) -> store.Draft:
    """Multinomial logistic regression, with one weight for each kind of cue besides."""
    readings = speaker.homographs.readings
    columns: dict[Column, int] = {it: n for n, it in enumerate(_KINDS_OF_CUE)}
    cells, example_of_row = [], []
    is_right: list[bool] = []
    for number, example in enumerate(examples):
        for reading in example.readings:
            for column, value in _values(example, reading, readings[reading]):
                cells.append((len(is_right), columns.setdefault(column, len(columns)), value))
            example_of_row.append(number)
            is_right.append(reading in example.right)
    rows, places, values = zip(*cells, strict=True)
    matrix = sparse.csr_array((values, (rows, places)), (len(is_right), len(columns)))
    fitted = _fit(matrix, np.array(example_of_row), np.array(is_right))
    weights = _with_weaker_priors(dict(zip(columns, fitted, strict=True)), readings, examples)
    table: dict[str, str] = defaultdict(str)
    for column, weight in weights.items():
        if isinstance(column, tuple) and abs(weight) >= _SMALLEST_WEIGHT:
            key, sounds, _ = readings[column[0]]
            table[f"{key} {sounds}"] += f" {column[1]} {weight:.2f}"
    cue_weights = {kind: round(float(weights[kind]), 2) for kind in _KINDS_OF_CUE}
    return draft.plus({"homographs.tsv": store.table_file(table)}, cue_weights=cue_weights)


def _with_weaker_priors(
    weights: dict[Column, float], readings: Sequence[Reading], examples: Sequence[Example]
) -> dict[Column, float]:
    """The few words that fill the news overstate how rare the others' rare readings are.

    So only those few keep the whole weight of being usual or rare, as a weight of their own.
    """
    result = defaultdict(float, weights)
    counts = Counter(it.readings for it in examples if it.is_natural)
    for numbers in (it for it in counts if counts[it] >= _WELL_ATTESTED):
        for number in numbers:
            for feature, kind in cue_features(readings[number], is_usual=number == numbers[0]):
                if kind in _PRIORS:
                    result[number, feature] += (1 - _SHARE_OF_PRIOR) * weights[kind]
    return result | {kind: _SHARE_OF_PRIOR * weights[kind] for kind in ("usual", "rare")}


def _values(example: Example, number: int, reading: Reading) -> Iterator[tuple[Column, float]]:
    for feature, kind in cue_features(reading, is_usual=number == example.readings[0]):
        if feature in example.features and (example.is_natural or kind not in _PRIORS):
            yield kind, example.features[feature]
    for feature, strength in example.features.items():
        if example.is_natural or feature not in _PRIORS:
            yield (number, feature), strength


def _fit(matrix: sparse.csr_array, examples: Ints, is_right: Flags) -> Array:
    def loss(weights: Array) -> tuple[float, Array]:
        odds = np.exp(matrix @ weights)
        total, right = np.bincount(examples, odds), np.bincount(examples, odds * is_right)
        errors = odds / total[examples] - odds * is_right / right[examples]
        value = np.log(total / right).sum() + _PENALTY * weights @ weights / 2
        return value, matrix.T @ errors + _PENALTY * weights

    return optimize.minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x
