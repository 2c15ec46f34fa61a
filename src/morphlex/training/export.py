"""Quantise a trained student to 8 bits with fixed scales, and write it as a model."""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np
import onnx
import torch

from morphlex import store
from morphlex.documents.word_types import Array
from morphlex.networks.network import ZERO
from morphlex.training.student import MARK, Sampler, Student

# Seven bits: on x86 without VNNI, two products of full bytes can overflow their 16-bit sum.
_LARGEST_WEIGHT = 63
_CALIBRATION_STEPS = 8
_OUTLIERS = 2e-5  # the share of values that may be clipped
_RUNTIME = "com.microsoft"  # whose operators take channels last, and add bytes directly


class _Bytes(NamedTuple):
    """A tensor in the graph, whose value is `scale * (byte - zero)`."""

    name: str
    scale: float
    zero: int


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def convolve(
        self, source: _Bytes, weights: Array, bias: Array, step: int, scale: float, zero: int
    ) -> _Bytes:
        """A `zero` of 0 clips negative results, which is the ReLU."""
        scales = np.abs(weights).max(axis=(1, 2)).clip(1e-8) / _LARGEST_WEIGHT
        result = _Bytes(f"result{len(self.nodes)}", scale, zero)
        inputs = [
            *self._described(source),
            self._constant(np.round(weights / scales[:, None, None]), np.int8),
            self._constant(scales, np.float32),
            self._constant(np.zeros(len(scales)), np.int8),
            *self._quantization(result),
            self._constant(np.round(bias / scales / source.scale), np.int32),
        ]
        pads = [step * (weights.shape[2] // 2)] * 2
        return self._node(
            "QLinearConv", inputs, result, channels_last=1, dilations=[step], pads=pads
        )

    def add(self, left: _Bytes, right: _Bytes, scale: float, zero: int) -> _Bytes:
        result = _Bytes(f"result{len(self.nodes)}", scale, zero)
        inputs = [*self._described(left), *self._described(right), *self._quantization(result)]
        return self._node("QLinearAdd", inputs, result)

    def serialized(self, source: _Bytes, result: _Bytes) -> bytes:
        first, last = (
            [
                onnx.helper.make_tensor_value_info(
                    end.name, onnx.TensorProto.UINT8, [1, "words", None]
                )
            ]
            for end in (source, result)
        )
        graph = onnx.helper.make_graph(self.nodes, "compact", first, last, self.constants)
        operators = [onnx.helper.make_opsetid("", 17), onnx.helper.make_opsetid(_RUNTIME, 1)]
        return bytes(
            onnx.helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString()
        )

    def _node(self, operator: str, inputs: list[str], result: _Bytes, **attributes: Any) -> _Bytes:
        self.nodes.append(
            onnx.helper.make_node(operator, inputs, [result.name], domain=_RUNTIME, **attributes)
        )
        return result

    def _described(self, tensor: _Bytes) -> list[str]:
        return [tensor.name, *self._quantization(tensor)]

    def _quantization(self, tensor: _Bytes) -> list[str]:
        return [self._constant(tensor.scale, np.float32), self._constant(tensor.zero, np.uint8)]

    def _constant(self, value: Any, dtype: type) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(onnx.numpy_helper.from_array(np.asarray(value).astype(dtype), name))
        return name


@torch.no_grad()
def export(student: Student, sampler: Sampler, heads: list[str]) -> store.Draft:
    """With several `heads`, the classes are all their combinations, the last the fastest."""
    runs = [student(*sampler.draw(seed, dropout=False)[0]) for seed in range(_CALIBRATION_STEPS)]
    inputs, *results = (torch.cat(values).numpy() for values in zip(*runs, strict=True))

    graph, width = _Graph(), student.shape.width
    largest = max(float(np.quantile(np.abs(inputs), 1 - _OUTLIERS)), MARK)
    source = state = _Bytes("vectors", largest / (ZERO - 1), ZERO)
    layers = zip(student.layers, student.shape.dilations, results[::2], results[1::2], strict=True)
    for layer, step, changes, states in layers:
        weights, bias = _arrays(layer)
        kernel = weights.reshape(width, 3, width).transpose(0, 2, 1)
        change = graph.convolve(state, kernel, bias, step, *_range_of(changes))
        state = graph.add(state, change, *_range_of(states))

    weights, bias = (
        reduce(_combine, parts)
        for parts in zip(*(_arrays(student.heads[h]) for h in heads), strict=True)
    )
    # Only the best score matters, so all 256 steps go to the range that best scores fall in.
    best = (results[-1] @ weights.T + bias).max(axis=1)
    least = best.min() - 2
    scores = graph.convolve(
        state, weights[:, :, None], bias - least, 1, (best.max() + 4 - least) / 255, 0
    )

    files = sampler.features.embeddings_file(student.embeddings.weight.numpy() / source.scale)
    files["network.onnx"] = graph.serialized(source, scores)
    mark = ZERO + round(MARK / source.scale)
    return store.Draft(files, reach=student.shape.reach, mark=mark, scale=float(scores.scale))


def _arrays(layer: torch.nn.Module) -> list[Array]:
    return [values.detach().numpy() for values in layer.parameters()]


def _combine(first: Array, second: Array) -> Array:
    sums: Array = first[:, None] + second[None]
    return sums.reshape(-1, *first.shape[1:])


def _range_of(values: Array) -> tuple[float, int]:
    least, most = np.quantile(values, [_OUTLIERS, 1 - _OUTLIERS])
    scale = (most - min(least, 0)) / 255
    return float(scale), round(-min(least, 0) / scale)
