"""Train the compact network on the letters of words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from morphlex import store
from morphlex.documents.word_types import Array
from morphlex.networks.letters import WordList, features
from morphlex.networks.network import slots
from morphlex.training.export import export
from morphlex.training.shape import Shape
from morphlex.training.student import Sampler, Stream, Target, train

_LEAST_USES = 4  # of a class
_FEATURE_DROPOUT = 0.3  # runs of letters overlap, and are easily learnt by heart


class Spelt(NamedTuple):
    word: str
    classes: Sequence[str]  # one for each letter
    marked: bool = False


def train_letters(
    examples: Sequence[Spelt],
    known: Mapping[str, int],
    endings: Sequence[tuple[int, str]],
    shape: Shape,
) -> store.Draft:
    """`known` has a class for each word of a word list, the words that matter most first."""
    keys = WordList.keys_of(list(known))
    kept = np.sort(np.unique(slots(keys), return_index=True)[1])
    listed: dict[str, Array] = {
        "keys": np.insert(keys[kept], 0, 0),
        "classes": np.insert(np.array(list(known.values()), np.uint8)[kept], 0, 0),
    }
    words = WordList(**listed, endings=endings)
    hashes, opens = features([each.word for each in examples], words)
    answers = [name for each in examples for name in each.classes]
    common = [name for name, count in Counter(answers).most_common() if count >= _LEAST_USES]
    numbers = {name: number for number, name in enumerate(common)}
    marked = np.array([each.marked for each in examples])[np.cumsum(opens) - 1]
    targets = {"letters": Target.of([numbers.get(name, -1) for name in answers])}
    stream = Stream(np.arange(1, len(hashes) + 1), opens, marked, targets)
    sampler = Sampler([stream], np.pad(hashes, [(1, 0), (0, 0)]), shape)
    sampler.features.rows[0] = 0
    sampler.features.dropout = _FEATURE_DROPOUT
    student = train(sampler, shape, {"letters": len(common)})
    files = {"words.safetensors": store.arrays_file(**listed)}
    return export(student, sampler, ["letters"]).plus(files, classes=common, endings=endings)
