"""Label raw text with the transformer, a shard at a time, so that a run can be resumed."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from morphlex import parallel, store
from morphlex.documents.batch import SENTENCE, SEPARATOR
from morphlex.documents.word_types import Flags, WordTypes
from morphlex.languages import get_language
from morphlex.layers.segmenter import Segmenter
from morphlex.taggers.tagger import Sentences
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
    language = get_language(recipe.code)
    segmenter = Segmenter(language, store.Model.shipped(language.code, "segmenter"))
    teacher = open_teacher(language)
    folder.mkdir(parents=True, exist_ok=True)
    labelled = 0
    for number, paragraphs in enumerate(
        parallel.groups(recipe.raw_paragraphs(), len, _CHARACTERS_A_SHARD)
    ):
        path = folder / f"{number:04}.npz"
        if not path.exists():
            types = WordTypes(language.clean)
            words = segmenter(SEPARATOR.join(paragraphs), types)
            sentences = Sentences(types, words.type, words.opens >= SENTENCE)
            weights, classes = torch.from_numpy(teacher.by_tag(sentences)).topk(SOFT)
            text = np.frombuffer("\n".join(sentences.norms).encode(), np.uint8)
            with store.whole_or_nothing(path) as file:
                target = {"classes": classes.short(), "weights": weights.half()}
                np.savez(file, allow_pickle=False, text=text, opens=sentences.opens, **target)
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
