"""Label raw text with a teacher, a shard at a time, so that a run can be resumed.

A shard has its text and each word's offsets in it, so that labels outlive changes to the tokenizer.
"""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
import torch

from morphlex import parallel, store
from morphlex.documents.batch import SENTENCE, SEPARATOR, Batch
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Array, Flags, Ints, WordTypes
from morphlex.formats.destinations import whole_or_nothing
from morphlex.languages.language import Language
from morphlex.store import MODELS
from morphlex.tokenizing.tokenizer import Tokenizer
from morphlex.training.rebuild.recipes.recipe import Lesson
from morphlex.training.student import SOFT, Stream, Target

log = logging.getLogger(__name__)
_CHARACTERS_A_SHARD = 300_000


class Labeller(Protocol):
    facts: dict[str, object]  # what its classes stand for: `tags`, and perhaps more

    def __call__(self, batch: Batch) -> dict[str, Array]:
        """Arrays with a row for each word: `tags` and `tags_weights`, and perhaps more."""


class Labelled(NamedTuple):
    ids: Ints
    opens_sentence: Flags
    target: Target
    tags: list[Tag]  # the teacher's

    def stream(self, head: str, classes: Ints, share: float) -> Stream:
        """`classes` has the head's class for each of the teacher's tags."""
        target = self.target._replace(classes=classes[self.target.classes])
        return Stream(self.ids, self.opens_sentence, self.opens_sentence, {head: target}, share)


def label(
    labeller: Labeller, language: Language, lesson: Lesson, folder: Path, draft: Path | None = None
) -> None:
    """The text is cut by the `draft` of a tokenizer, or else by the language's own."""
    model = store.Model.open(draft) if draft else MODELS.open(language.code, "tokenizer")
    tokenizer = Tokenizer(language, model)
    store.Draft({}, kind="labels", **labeller.facts).save(folder)
    labelled = 0
    groups = parallel.groups(lesson.raw_paragraphs, len, _CHARACTERS_A_SHARD)
    for number, paragraphs in enumerate(groups):
        path = folder / f"{number:04}.npz"
        if not path.exists():
            text, types = SEPARATOR.join(paragraphs), WordTypes(language.clean)
            words = tokenizer(text, types)
            arrays = labeller(Batch(text, words, types, None))
            arrays |= {"start": words.start, "end": words.end, "opens": words.opens}
            arrays["text"] = np.frombuffer(text.encode(), np.uint8)
            with whole_or_nothing(path) as file:
                np.savez_compressed(file, allow_pickle=False, **arrays)
        with np.load(path) as shard:
            labelled += len(shard["opens"])
        log.info("labelled %d of %d words", labelled, lesson.words_to_label)
        if labelled >= lesson.words_to_label:
            break


def likeliest(name: str, probabilities: torch.Tensor) -> dict[str, Array]:
    """Each row's few best classes under `name`, and their probabilities."""
    weights, classes = probabilities.topk(min(SOFT, probabilities.shape[1]))
    return {name: classes.short().numpy(), f"{name}_weights": weights.half().numpy()}


def shards(folder: Path) -> Iterator[tuple[str, dict[str, Array]]]:
    """Each one's text, and the labeller's arrays with the words' `start`, `end` and `opens`."""
    for path in sorted(folder.glob("*.npz")):
        arrays = dict(np.load(path))
        yield arrays.pop("text").tobytes().decode(), arrays


def read(folder: Path, types: WordTypes) -> Labelled:
    parts = []
    for text, arrays in shards(folder):
        spans = map(slice, arrays["start"].tolist(), arrays["end"].tolist())
        ids = types.ids(list(map(text.__getitem__, spans)))
        parts.append((ids, arrays["opens"] >= SENTENCE, arrays["tags"], arrays["tags_weights"]))
    ids, opens, classes, weights = map(np.concatenate, zip(*parts, strict=True))
    target = Target(classes, weights.astype(np.float32))
    return Labelled(ids, opens, target, store.Model.open(folder).tags)
