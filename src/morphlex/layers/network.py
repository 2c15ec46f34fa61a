"""The compact network: summed embeddings, then 8-bit convolutions in ONNX Runtime.

All of its arithmetic is on integers with fixed scales, so a word's class depends on its
neighbours within reach and never on the batch.
"""

import numpy as np
import onnxruntime
import safetensors.numpy

from morphlex.documents.word_types import PADDING, Array, Flags, Ints, WordTypes
from morphlex.layers.features import Features, Hashes
from morphlex.store import Model

SLOT_BITS = 20
ZERO = 128  # in the unsigned bytes that the convolutions read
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
    rows = np.cumsum(opens * reach + 1) - 1
    return rows, int(rows[-1]) + 1 + reach


class Network:
    def __init__(self, model: Model, features: Features) -> None:
        arrays = safetensors.numpy.load(model.read("embeddings.safetensors"))
        self._features = features
        self._index = FeatureIndex(arrays["keys"])
        self._embeddings = arrays["embeddings"]
        self._reach: int = model.manifest["reach"]
        self._mark: int = model.manifest["mark"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            model.read("network.onnx"), options, providers=["CPUExecutionProvider"]
        )

    def classify(self, types: WordTypes, ids: Ints, opens: Flags, marked: Flags) -> Ints:
        """A class for each of `ids`. Contexts start at `opens`; `marked` is one more input."""
        if not len(ids):
            return ids
        vectors, reach = types.table(self._embed, ids), self._reach
        rows, length = lay_out(opens, reach)
        padded = np.full(length, PADDING)
        padded[rows] = ids
        marks = np.full(length, ZERO, np.uint8)
        marks[rows[marked]] = self._mark
        classes = np.empty(length, np.int64)
        for start in range(reach, length - reach, _WINDOW):
            end = min(start + _WINDOW, length - reach)
            window = vectors.take(padded[start - reach : end + reach], axis=0)
            window[:, -1] = marks[start - reach : end + reach]
            [scores] = self._session.run(None, {"vectors": window[None]})
            scores[0, reach:-reach].argmax(axis=1, out=classes[start:end])
        return classes[rows]

    def _embed(self, types: WordTypes, ids: Ints) -> Array:
        rows = self._index(types.lookup(self._features, ids))
        sums = self._embeddings.take(rows.T, axis=0).sum(axis=0, dtype=np.int16)
        return (sums + ZERO).clip(0, 255).astype(np.uint8)
