"""The compact network: summed embeddings, then 8-bit convolutions in ONNX Runtime.

All of its arithmetic is on integers with fixed scales, so a word's class depends on its
neighbours within reach and never on the batch.
"""

from collections.abc import Callable

import numpy as np
import onnxruntime

from morphlex.documents.word_types import Array, Flags, Ints, WordTypes
from morphlex.networks.features import FeatureHasher, Hashes, Lexicon
from morphlex.store import Model

SLOT_BITS = 20
ZERO = 128  # in the unsigned bytes that the convolutions read
_MARK_COLUMN = -1
_WINDOW = 2048  # rows at a time, to stay in the processor's cache


class FeatureIndex:
    """From hashed features to rows of the embeddings. Row 0 stands for the unknown."""

    def __init__(self, keys: Hashes) -> None:
        self.keys = keys
        self._rows = np.zeros(1 << SLOT_BITS, np.int32)
        self._rows[slots(keys[1:])] = np.arange(1, len(keys))

    def __call__(self, hashes: Hashes) -> Array:
        rows = self._rows.take(slots(hashes))
        rows[self.keys.take(rows) != hashes] = 0
        return rows


def slots(hashes: Hashes) -> Array:
    return hashes >> 32 - SLOT_BITS


def lay_out(opens: Flags, reach: int) -> tuple[Ints, int]:
    """Each item's row, and the number of rows, with `reach` rows of padding around each context."""
    rows = (opens * reach + 1).cumsum() - 1
    return rows, int(rows[-1]) + 1 + reach


def open_session(model: Model) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    graph = model.read("network.onnx")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def summed(vectors: Array, rows: Array) -> Array:
    """For each list of `rows`, the sum of their vectors, as the bytes that the network reads."""
    sums = vectors.take(rows.T, axis=0).sum(axis=0, dtype=np.int16)
    return np.minimum(np.maximum(sums + ZERO, 0), 255).astype(np.uint8)


class Embeddings:
    """Each word type's vector: the sum of its features' vectors."""

    def __init__(self, model: Model, language: Lexicon) -> None:
        arrays = model.arrays("embeddings.safetensors")
        self._features, self._index = FeatureHasher(language), FeatureIndex(arrays["keys"])
        self._vectors = arrays["embeddings"]

    def __call__(self, types: WordTypes, ids: Ints) -> Array:
        return summed(self._vectors, self._index(types.lookup(self._features, ids)))


class Convolutions:
    """Reads `vectors[ids]`, in contexts that start at `opens`. `marked` is one more input."""

    def __init__(self, model: Model) -> None:
        self._session = open_session(model)
        self._reach: int = model.manifest["reach"]
        self._mark: int = model.manifest["mark"]

    def best(self, vectors: Array, ids: Ints, opens: Flags, marked: Flags) -> Ints:
        return self.scores(vectors, ids, opens, marked, lambda scores: scores.argmax(axis=1))

    def scores(
        self,
        vectors: Array,
        ids: Ints,
        opens: Flags,
        marked: Flags,
        read: Callable[[Array], Array] = np.asarray,
    ) -> Array:
        if not len(ids):
            return ids
        reach = self._reach
        rows, length = lay_out(opens, reach)
        padded = np.zeros(length, np.int64)  # which is the padding
        padded[rows] = ids
        marks = np.full(length, ZERO, np.uint8)
        marks[rows[marked]] = self._mark
        results = []
        for start in range(0, length - 2 * reach, _WINDOW):
            span = slice(start, start + _WINDOW + 2 * reach)
            window = vectors.take(padded[span], axis=0)
            window[:, _MARK_COLUMN] = marks[span]
            [scores] = self._session.run(None, {"vectors": window[None]})
            results.append(read(scores[0, reach:-reach]))
        return np.concatenate(results).take(rows - reach, axis=0)


class Network:
    """The convolutions over the embeddings of word types."""

    def __init__(self, model: Model, language: Lexicon) -> None:
        self._embeddings, self._convolutions = Embeddings(model, language), Convolutions(model)

    def classify(self, types: WordTypes, ids: Ints, opens: Flags, marked: Flags) -> Ints:
        return self._convolutions.best(types.table(self._embeddings, ids), ids, opens, marked)

    def scores(self, types: WordTypes, ids: Ints, opens: Flags, marked: Flags) -> Array:
        return self._convolutions.scores(types.table(self._embeddings, ids), ids, opens, marked)
