"""English words with their morphemes, from SIGMORPHON and MorphyNet, aligned to their letters."""

import math
from collections.abc import Iterable, Mapping
from functools import cache

from morphlex.languages.en.parts import Parts
from morphlex.training.rebuild.corpora import read_lines

_MOST_CHANGES = 7  # letters, between a word and its bases
_MOST_ADDED = 3  # letters that a part's text has beyond the length of its base


def segmented(name: str) -> list[tuple[str, list[str]]]:
    """SIGMORPHON's words or sentences, with their morphemes."""
    return _rows(f"en/sigmorphon2022-segmentation/{name}.tsv")


@cache
def gold() -> dict[str, Parts]:
    """SIGMORPHON's training words, with their capitals. The parts are in lower case."""
    # Sentences and phrases have words of the dev and test sets too, which MorphyNet's copy lacks.
    safe = headwords() | _chains().keys()
    in_sentences = {
        word: analysis
        for word, analysis in _analyses(segmented("sentence.train")).items()
        if word in safe
    }
    words = [(text, bases) for text, bases in segmented("word.train-partial") if " " not in text]
    return _aligned(in_sentences | _analyses(words))


@cache
def silver() -> dict[str, Parts]:
    """MorphyNet's chains of derivation. They lack simple words, and leave compounds whole."""
    return _aligned({word: it for word, it in _chains().items() if word not in gold()})


@cache
def headwords() -> set[str]:
    """MorphyNet's uninflected words, analysed or not, in lower case."""
    rows = (line.split("\t") for line in read_lines("en/morphynet/inflectional.tsv"))
    return {lemma for lemma, form, *_ in rows if lemma == form and lemma.isalpha()}


def classes_of(parts: Parts) -> list[str]:
    """The class of each letter, as `parts_of` reads them."""
    classes = []
    for text, base in parts:
        shared = _shared(text, base)
        classes += [""] * (len(text) - 1)
        classes.append(f"{len(text) - shared}{base[shared:]}")
    return classes


def align(word: str, bases: Iterable[str]) -> Parts:
    """The cuts that leave the parts most like their bases; no parts if no cuts come near."""
    changes, parts = _best_cuts(word, tuple(filter(None, bases)))
    return parts if changes < _MOST_CHANGES else ()


def _best_cuts(word: str, bases: tuple[str, ...]) -> tuple[float, Parts]:
    if word == "".join(bases):
        return 0, tuple((base, base) for base in bases)
    if (word, bases) == ("es", ("s",)):  # the e of boxes goes with its s
        return 0.5, (("es", "s"),)
    if not word or not bases or word[0] != bases[0][:1]:
        return math.inf, ()
    base, options = bases[0], []
    for end in range(min(len(base) + _MOST_ADDED, len(word)), 0, -1):
        later_changes, later = _best_cuts(word[end:], bases[1:])
        if later_changes < _MOST_CHANGES:
            changes = end + len(base) - 2 * _shared(word[:end], base)
            options.append((changes + later_changes, ((word[:end], base), *later)))
    # Of equal cuts the latest wins: a letter between two parts goes with the first.
    return min(options, key=lambda option: option[0], default=(math.inf, ()))


def _rows(name: str) -> list[tuple[str, list[str]]]:
    rows = (line.split("\t") for line in read_lines(name))
    return [(row[0], row[1].replace(" @@", "@@").split()) for row in rows if len(row) > 1]


@cache
def _chains() -> dict[str, str]:
    return _analyses(_rows("en/morphynet/segmentations.tsv"))


def _analyses(rows: Iterable[tuple[str, list[str]]]) -> dict[str, str]:
    return {
        word: analysis.lower()
        for text, analyses in rows
        if len(text.split()) == len(analyses)
        for word, analysis in zip(text.split(), analyses, strict=True)
        if word.isalpha() and len(word.lower()) == len(word) > 2
    }


def _aligned(analyses: Mapping[str, str]) -> dict[str, Parts]:
    aligned = {word: align(word.lower(), bases.split("@@")) for word, bases in analyses.items()}
    return {word: parts for word, parts in aligned.items() if parts}


def _shared(text: str, base: str) -> int:
    """How many letters the two start with alike."""
    return [*map(str.__eq__, text, base), False].index(False)
