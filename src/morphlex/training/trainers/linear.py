"""Train the log-linear tagger and the CRF, with AdaGrad."""

import logging

import numpy as np

from morphlex import store
from morphlex.compiling import compiled
from morphlex.documents.word_types import Array, Ints
from morphlex.networks.features import FeatureHasher
from morphlex.networks.network import FeatureIndex
from morphlex.taggers.maxent import REACH, by_distance
from morphlex.training.examples import Examples, TrainingSettings
from morphlex.training.feature_rows import commonest
from morphlex.training.trainers.sequences import Chain

log = logging.getLogger(__name__)
_EPOCHS, _LEAST_STEPS, _WORDS_A_STEP = 10, 300, 400
_LEARNING_RATE, _DROPOUT = 0.15, 0.1
_MOST_FEATURES = 200_000
_LEAST_GRADIENT, _LEAST_WEIGHT, _SCALE = 0.01, 0.1, 1 / 16


def train_maxent(examples: Examples, settings: TrainingSettings) -> store.Draft:
    return _train("maxent", examples, settings, Chain(len(examples.labels), pairs=False))


def train_crf(examples: Examples, settings: TrainingSettings) -> store.Draft:
    chain = Chain(len(examples.labels))
    return _train("crf", examples, settings, chain).plus(chain.file())


def _train(kind: str, examples: Examples, settings: TrainingSettings, chain: Chain) -> store.Draft:
    index, rows = _features(examples)
    answers, opens = examples.answers, examples.sentences.opens
    weights = np.zeros((len(index.keys), len(examples.labels)), np.float32)
    squares, chain_squares = np.full_like(weights, 0.1), np.ones_like(chain.weights)
    random = np.random.default_rng(settings.seed)
    epochs = settings.epochs or max(_EPOCHS, min(_LEAST_STEPS * _WORDS_A_STEP // len(rows), 30))
    for epoch in range(epochs):
        losses, rate = [], _LEARNING_RATE * (1 - 0.8 * epoch / epochs)
        for words in _batches(examples, random):
            kept = rows[words] * (random.random((len(words), rows.shape[1]), np.float32) > _DROPOUT)
            scores = _scores(weights, kept) / np.float32(1 - _DROPOUT)
            by_score, by_pair, loss = chain.gradients(scores, answers[words], opens[words])
            _step(weights, squares, kept, by_score, rate)
            chain_squares += by_pair**2
            if len(by_pair) > 1:  # with one state, there is no chain to learn
                chain.weights -= rate * by_pair / np.sqrt(chain_squares)
            losses.append(loss)
        log.info("epoch %d of %d: loss %.4f", epoch + 1, epochs, np.mean(losses))

    rounded = (weights / _SCALE).round().clip(-127, 127) * (abs(weights) >= _LEAST_WEIGHT)
    is_used = np.append(True, rounded[1:].any(axis=1))
    data = store.arrays_file(keys=index.keys[is_used], weights=rounded[is_used].astype(np.int8))
    return examples.draft(kind).plus({"weights.safetensors.gz": data}, scale=_SCALE)


def _features(examples: Examples) -> tuple[FeatureIndex, Array]:
    """An index of features, and each word's rows in it."""
    types = examples.sentences.types
    hashes = by_distance(
        types.lookup(FeatureHasher(examples.language), np.arange(len(types.forms)))
    )
    padded, places = examples.sentences.padded(REACH)
    counts = np.bincount(padded, minlength=len(types.forms))
    index = commonest(np.hstack(list(hashes.values())), counts, _MOST_FEATURES)
    return index, np.hstack([index(each)[padded[places + at]] for at, each in hashes.items()])


def _batches(examples: Examples, random: np.random.Generator) -> list[Ints]:
    """The places of the words, in shuffled whole sentences."""
    opens = examples.sentences.opens
    turns = random.permutation(opens.sum())[np.cumsum(opens) - 1]
    places = np.argsort(turns, kind="stable")
    shuffled = examples.sentences._replace(ids=places, opens=opens[places])
    return [part.ids for _, part in shuffled.parts(min(_WORDS_A_STEP, len(places) // 50 + 1))]


@compiled
def _scores(weights: Array, rows: Array) -> Array:
    scores = np.zeros((len(rows), weights.shape[1]), np.float32)
    for word in range(len(rows)):
        for row in rows[word]:
            for label in range(weights.shape[1]):
                scores[word, label] += weights[row, label]
    return scores


@compiled
def _step(weights: Array, squares: Array, rows: Array, gradients: Array, rate: float) -> None:
    for word in range(len(rows)):
        for label in range(weights.shape[1]):
            gradient = gradients[word, label]
            if abs(gradient) > _LEAST_GRADIENT:
                for row in rows[word]:
                    if row:
                        squares[row, label] += gradient * gradient
                        weights[row, label] -= rate * gradient / np.sqrt(squares[row, label])
