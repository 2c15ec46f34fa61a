"""The transformer tagger: a pretrained encoder from Hugging Face, and the package's adapters."""

from collections.abc import Sequence
from itertools import pairwise

import safetensors.torch
import torch

from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Ints
from morphlex.errors import ModelError
from morphlex.layers.encoder import Encoder, best_device, by_length
from morphlex.store import Model

_SUBWORDS_A_BATCH = {"cpu": 768}
_SUBWORDS_ON_AN_ACCELERATOR = 16_384


class TransformerTagger:
    def __init__(
        self, model: Model, base: str | None = None, dtype: torch.dtype = torch.float32
    ) -> None:
        self.tags: Sequence[Tag] = model.tags
        self._device = best_device()
        self.encoder = Encoder(base or model.manifest["base"])
        self._head = torch.nn.Linear(self.encoder.width, len(self.tags))
        arrays = safetensors.torch.load(model.read("adapters.safetensors"))
        head = {name: arrays.pop(f"head.{name}") for name in ("weight", "bias")}
        shapes = {name: value.shape for name, value in self.encoder.named_parameters()}
        if any(shapes.get(name) != value.shape for name, value in arrays.items()):
            raise ModelError(
                f"{base} doesn't fit the adapters; name a copy of {model.manifest['base']}"
            )
        self._head.load_state_dict(head)
        self.encoder.load_state_dict(arrays, strict=False)
        self.encoder.model = self.encoder.model.merge_and_unload()
        self.encoder.to(self._device, dtype).eval()
        self._head.to(self._device)

    def __call__(self, batch: Batch) -> Ints:
        norms = batch.column("norm")
        sentences = [norms[first:last] for first, last in pairwise(batch.bounds(SENTENCE))]
        best: Ints = self.likeliest(sentences, 1)[1][:, 0].numpy()
        return best

    @torch.inference_mode()
    def likeliest(
        self, sentences: Sequence[Sequence[str]], count: int
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The probabilities and indices of each word's `count` likeliest tags."""
        shape = sum(map(len, sentences)), count
        probabilities, ids = torch.empty(shape), torch.empty(shape, dtype=torch.int64)
        size = _SUBWORDS_A_BATCH.get(self._device.type, _SUBWORDS_ON_AN_ACCELERATOR)
        for windows in by_length(list(self.encoder.windows(sentences)), size):
            vectors, positions = self.encoder(windows)
            best = self._head(vectors.float()).softmax(dim=1).topk(count)
            probabilities[positions], ids[positions] = best.values.cpu(), best.indices.cpu()
        return probabilities, ids
