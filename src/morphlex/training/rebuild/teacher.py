"""The transformer as a teacher: a little less exact than for users, and twice as fast or more."""

import tempfile
import warnings
from pathlib import Path
from types import SimpleNamespace

import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic

from morphlex.documents.batch import Batch
from morphlex.documents.word_types import Array
from morphlex.languages.language import Language
from morphlex.store import Model
from morphlex.taggers.encoder import best_device
from morphlex.taggers.tagger import Sentences, TaggerOptions
from morphlex.taggers.transformer import TransformerTagger
from morphlex.training.loop import fast_dtype
from morphlex.training.rebuild.labels import likeliest


class TagLabeller:
    """Labels with a model of the kind `transformer`."""

    def __init__(self, model: Model, language: Language) -> None:
        self._teacher = TransformerTagger(model, language, TaggerOptions())
        self._teacher.encoder.model = for_labelling(self._teacher.encoder.model)
        self.facts: dict[str, object] = {"tags": model.tags}

    def __call__(self, batch: Batch) -> dict[str, Array]:
        sentences = Sentences(batch.types, batch.words.type, batch.opens_sentence)
        return likeliest("tags", torch.from_numpy(self._teacher.by_tag(sentences)))


def for_labelling(model: torch.nn.Module) -> torch.nn.Module:
    """A Hugging Face model in 8 bits on a processor, which beats its bfloat16 by half."""
    device = best_device()
    return _EightBit(model) if device.type == "cpu" else model.to(fast_dtype(device))


class _EightBit(torch.nn.Module):
    """Takes the place of a Hugging Face model."""

    device = torch.device("cpu")

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        example = torch.tensor([[0, 5, 6, 2], [0, 5, 2, 1]])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            full, small = Path(folder, "full.onnx"), Path(folder, "small.onnx")
            axes = {"ids": [0, 1], "mask": [0, 1]}
            inputs, states = (example, example != 1), _States(model).eval()
            torch.onnx.export(
                states, inputs, full, dynamo=False, input_names=list(axes), dynamic_axes=axes
            )
            # Without VNNI, products of full bytes can overflow.
            may_overflow = not torch.cpu.get_capabilities().get("avx512_vnni", False)
            quantize_dynamic(full, small, ["MatMul"], per_channel=True, reduce_range=may_overflow)
            self._session = onnxruntime.InferenceSession(small, options)

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> SimpleNamespace:
        inputs = {"ids": input_ids.numpy(), "mask": attention_mask.numpy()}
        [states] = self._session.run(None, inputs)
        return SimpleNamespace(last_hidden_state=torch.from_numpy(states))


class _States(torch.nn.Module):
    """The exporter needs tensors in and a tensor out."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states: torch.Tensor = self.model(input_ids=ids, attention_mask=mask).last_hidden_state
        return states
