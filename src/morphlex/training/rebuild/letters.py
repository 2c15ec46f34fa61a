"""Train the compact network on the letters of words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from morphlex import store
from morphlex.documents.word_types import Array
from morphlex.networks.features import Hashes
from morphlex.networks.letters import WordList, features
from morphlex.training.export import export
from morphlex.training.shape import Shape
from morphlex.training.student import Sampler, Stream, Target, train

_LEAST_USES = 4  # of a class
_WORDS_TO_A_USE = 20_000  # with many examples, a class needs more uses: classes cost speed
_FEATURE_DROPOUT = 0.3  # runs of letters overlap, and are easily learnt by heart
_SILVER_SHARE = 0.7  # of the training steps
# The features of silver examples, which let the network keep their faults to them.
# There are two, since dropout often takes one.
_SILVER_FEATURES = np.array([0x51175117, 0xA6A6A6A6], np.uint32)
_WORDS_AT_A_TIME = 4096


class LetterExample(NamedTuple):
    word: str
    classes: Sequence[str]  # one for each letter
    marked: bool = False


def train_letters(
    examples: Sequence[LetterExample],
    known: Mapping[str, int],
    endings: Sequence[str],
    shape: Shape,
    *,
    silver: Sequence[LetterExample] = (),
    cuts: Mapping[str, int] | None = None,
    feature_dropout: float = _FEATURE_DROPOUT,
    handicap: float = 0.0,
) -> store.Draft:
    """Learn the class of each letter of a word.

    Args:
        examples: The words to learn from.
        known: A class for each word of a word list, the words that matter most first.
        endings: What a known word may lose before a suffix.
        shape: The network's size, and how long it trains.
        silver: More words, with machine-made classes.
        cuts: For known words with several parts, as `WordList` takes them.
        feature_dropout: The share of features that are hidden at each step.
        handicap: What is taken off the score of the commonest class, after training.
    """
    keys, kept = np.unique(WordList.keys_of(list(known)), return_index=True)
    listed: dict[str, Array] = {
        "keys": keys,
        "classes": np.array(list(known.values()), np.uint8)[kept],
    }
    if cuts is not None:
        listed["cuts"] = np.array([cuts.get(word, 0) for word in known], np.uint16)[kept]
    word_list = WordList(**listed, endings=endings)

    uses = Counter(name for each in (*examples, *silver) for name in each.classes)
    least = max(_LEAST_USES, (len(examples) + len(silver)) // _WORDS_TO_A_USE)
    common = [name for name, count in uses.most_common() if count >= least]
    streams, hashes = (
        [_stream(examples, common, 1, 1 - _SILVER_SHARE)],
        _hashes(examples, word_list),
    )
    if silver:
        streams.append(_stream(silver, common, len(hashes) + 1, _SILVER_SHARE))
        first_silver, own = len(hashes), hashes.shape[1]
        hashes = np.concatenate([hashes, _hashes(silver, word_list)])
        hashes = np.pad(hashes, [(0, 0), (0, len(_SILVER_FEATURES))])
        hashes[first_silver:, own:] = _SILVER_FEATURES

    hashes = np.pad(hashes, [(1, 0), (0, 0)])  # for the padding between words
    sampler = Sampler(streams, hashes, shape)
    sampler.features.rows[hashes == 0] = 0
    sampler.features.dropout = feature_dropout
    student = train(sampler, shape, {"letters": len(common)})
    student.get_parameter("heads.letters.bias").data[0] -= handicap
    files = {"words.safetensors": store.arrays_file(**listed)}
    return export(student, sampler, ["letters"]).plus(files, classes=common, endings=endings)


def _hashes(examples: Sequence[LetterExample], known: WordList) -> Hashes:
    words = [each.word for each in examples]
    starts = range(0, len(words), _WORDS_AT_A_TIME)
    return np.concatenate([features(words[at : at + _WORDS_AT_A_TIME], known)[0] for at in starts])


def _stream(
    examples: Sequence[LetterExample], classes: list[str], first_id: int, share: float
) -> Stream:
    numbers = {name: number for number, name in enumerate(classes)}
    answers = [numbers.get(name, -1) for each in examples for name in each.classes]
    sizes = np.array([len(each.word) for each in examples])
    opens = np.zeros(len(answers), np.bool_)
    opens[sizes.cumsum() - sizes] = True
    marked = np.repeat([each.marked for each in examples], sizes)
    ids = np.arange(first_id, first_id + len(answers))
    return Stream(ids, opens, marked, {"letters": Target.of(answers)}, share)
