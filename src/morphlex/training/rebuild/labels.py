"""Label raw text with a transformer, a shard at a time, so that a run can be resumed."""

import logging
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from morphlex import parallel, store
from morphlex.documents.batch import SENTENCE, SEPARATOR
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Flags, Ints, WordTypes
from morphlex.formats.destinations import whole_or_nothing
from morphlex.languages import get_language
from morphlex.store import MODELS
from morphlex.taggers.tagger import Sentences
from morphlex.tokenizing.tokenizer import Tokenizer
from morphlex.training.rebuild.recipes.recipe import Lesson
from morphlex.training.rebuild.teacher import open_teacher
from morphlex.training.student import SOFT, Stream, Target

log = logging.getLogger(__name__)
_CHARACTERS_A_SHARD = 300_000


class Labelled(NamedTuple):
    ids: Ints
    opens_sentence: Flags
    target: Target
    tags: list[Tag]  # the teacher's

    def stream(self, head: str, classes: Ints, share: float) -> Stream:
        """`classes` has the head's class for each of the teacher's tags."""
        target = self.target._replace(classes=classes[self.target.classes])
        return Stream(self.ids, self.opens_sentence, self.opens_sentence, {head: target}, share)


def label(model: store.Model, lesson: Lesson, folder: Path) -> None:
    language = get_language(model.manifest["language"])
    tokenizer = Tokenizer(language, MODELS.open(language.code, "tokenizer"))
    teacher = open_teacher(model, language)
    store.Draft({}, kind="labels", tags=model.tags).save(folder)
    labelled = 0
    shards = parallel.groups(lesson.raw_paragraphs, len, _CHARACTERS_A_SHARD)
    for number, paragraphs in enumerate(shards):
        path = folder / f"{number:04}.npz"
        if not path.exists():
            types = WordTypes(language.clean)
            words = tokenizer(SEPARATOR.join(paragraphs), types)
            sentences = Sentences(types, words.type, words.opens >= SENTENCE)
            weights, classes = _likeliest(torch.from_numpy(teacher.by_tag(sentences)))
            text = np.frombuffer("\n".join(sentences.norms).encode(), np.uint8)
            with whole_or_nothing(path) as file:
                target = {"classes": classes.short(), "weights": weights.half()}
                np.savez(file, allow_pickle=False, text=text, opens=sentences.opens, **target)
        with np.load(path) as shard:
            labelled += len(shard["opens"])
        log.info("labelled %d of %d words", labelled, lesson.words_to_label)
        if labelled >= lesson.words_to_label:
            break


def read(folder: Path, types: WordTypes) -> Labelled:
    shards = [dict(np.load(path)) for path in sorted(folder.glob("*.npz"))]
    ids = [types.ids(shard["text"].tobytes().decode().split("\n")) for shard in shards]
    opens, classes, weights = (
        np.concatenate([shard[name] for shard in shards])
        for name in ("opens", "classes", "weights")
    )
    target = Target(classes, weights.astype(np.float32))
    return Labelled(np.concatenate(ids), opens, target, store.Model.open(folder).tags)


def _likeliest(probabilities: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    return probabilities.topk(min(SOFT, probabilities.shape[1]))
