"""The treebank teacher's labels: tags, sentence starts, heads and relations, from one pass."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import torch
from torch.nn import functional

from morphlex.documents.batch import PARAGRAPH, SENTENCE, Batch
from morphlex.documents.word_types import Array
from morphlex.store import Model
from morphlex.training.rebuild.labels import likeliest
from morphlex.training.rebuild.teacher import for_labelling
from morphlex.training.rebuild.treebank_teacher import (
    WORDS_A_WINDOW,
    Judgement,
    TreebankTeacher,
    Window,
)
from morphlex.training.student import SOFT


class TreebankLabeller:
    """Besides the tags, it gives each word:

    - `sentence`: the probability that it opens one, or NaN at a window's start, where it can't say;
    - `heads`: the distances to its likeliest heads, where 0 makes it the root;
    - `relations`: to the likeliest of those.
    """

    def __init__(self, model: Model) -> None:
        self._teacher = TreebankTeacher.open(model)
        self._teacher.encoder = for_labelling(self._teacher.encoder)
        self.facts: dict[str, object] = {
            "tags": self._teacher.tags,
            "relations": self._teacher.relations,
        }

    def __call__(self, batch: Batch) -> dict[str, Array]:
        is_apart = batch.words.start != np.roll(batch.words.end, 1)
        forms = zip(batch.column("text"), is_apart, strict=True)
        words = [f" {form}" if apart else form for form, apart in forms]
        windows = [it for a, b in pairwise(_cuts(batch)) for it in self._fitting(words[a:b])]
        parts = list(map(_arrays, self._teacher.judge(windows)))
        return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}

    def _fitting(self, window: Window) -> Iterator[Window]:
        if self._teacher.fits(window):
            yield window
        else:
            yield from self._fitting(window[: len(window) // 2])
            yield from self._fitting(window[len(window) // 2 :])


def _cuts(batch: Batch) -> list[int]:
    """Windows of whole sentences, as the tokenizer has them, within a paragraph."""
    cuts: list[int] = []
    for first, last in pairwise(batch.bounds(SENTENCE)):
        if batch.words.opens[first] == PARAGRAPH or last - cuts[-1] > WORDS_A_WINDOW:
            cuts.append(first)
    return [*cuts, len(batch)]


def _arrays(judgement: Judgement) -> dict[str, Array]:
    heads = likeliest("heads", functional.pad(judgement.heads, (0, SOFT)))
    heads["heads"] -= np.arange(len(judgement.heads), dtype=np.int16)[:, None]
    sentence = judgement.opens_sentence.to(torch.half).numpy().copy()
    sentence[0] = np.nan
    tags, relations = likeliest("tags", judgement.tags), likeliest("relations", judgement.relations)
    return {**tags, **heads, **relations, "sentence": sentence}
