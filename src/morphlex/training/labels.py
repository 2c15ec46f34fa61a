"""Label raw text with the transformer, a shard at a time, so that a run can be resumed."""

import logging
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from morphlex import parallel, store
from morphlex.documents.batch import SENTENCE, SEPARATOR
from morphlex.documents.word_types import Flags, WordTypes
from morphlex.languages import get_language
from morphlex.layers.features import Features
from morphlex.layers.segmenter import Segmenter
from morphlex.training.recipes.recipe import Recipe
from morphlex.training.student import SOFT, Target
from morphlex.training.teacher import open_teacher

log = logging.getLogger(__name__)
_CHARACTERS_A_SHARD = 300_000


class Shard(NamedTuple):
    norms: list[str]
    opens_sentence: Flags
    target: Target  # in the teacher's tags


def label(recipe: Recipe, folder: Path) -> None:
    language, models = get_language(recipe.code), store.SHIPPED / recipe.code
    segmenter = Segmenter(language, store.Model.open(models / "segmenter"), Features(language))
    teacher = open_teacher(models / "transformer")
    folder.mkdir(parents=True, exist_ok=True)
    labelled = 0
    for number, paragraphs in enumerate(
        parallel.groups(recipe.raw_paragraphs(), len, _CHARACTERS_A_SHARD)
    ):
        path = folder / f"{number:04}.npz"
        if not path.exists():
            types = WordTypes(language.clean)
            words = segmenter(SEPARATOR.join(paragraphs), types)
            norms, opens = types.norms_of(words.type), words.opens >= SENTENCE
            bounds = pairwise([*np.flatnonzero(opens), len(norms)])
            weights, classes = teacher.likeliest(
                [norms[first:last] for first, last in bounds], SOFT
            )
            text = np.frombuffer("\n".join(norms).encode(), np.uint8)
            with store.whole_or_nothing(path) as file:
                np.savez(
                    file, text=text, opens=opens, classes=classes.short(), weights=weights.half()
                )
        labelled += len(_read(path).norms)
        log.info("labelled %d of %d words", labelled, recipe.words_to_label)
        if labelled >= recipe.words_to_label:
            break


def shards(folder: Path) -> Iterator[Shard]:
    return map(_read, sorted(folder.glob("*.npz")))


def _read(path: Path) -> Shard:
    with np.load(path) as arrays:
        target = Target(arrays["classes"], arrays["weights"].astype(np.float32))
        return Shard(arrays["text"].tobytes().decode().split("\n"), arrays["opens"], target)
