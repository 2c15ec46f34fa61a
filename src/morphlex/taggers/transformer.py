"""The transformer tagger: a pretrained encoder from Hugging Face, and the package's adapters."""

from itertools import pairwise

import numpy as np
import safetensors.torch
import torch

from morphlex.documents.word_types import Array, Ints
from morphlex.errors import ModelError
from morphlex.languages.language import Language
from morphlex.store import Model
from morphlex.taggers.encoder import Encoder, Window, best_device, by_length
from morphlex.taggers.tagger import Sentences, Tagger, TaggerOptions

_SUBWORDS_A_BATCH = {"cpu": 768}
_SUBWORDS_ON_AN_ACCELERATOR = 16_384


class TransformerTagger(Tagger):
    def __init__(self, model: Model, language: Language, options: TaggerOptions) -> None:
        super().__init__(model, language, options)
        base = options.base_model or model.manifest["base"]
        self._device, self.encoder = best_device(), Encoder(base)
        self._head = torch.nn.Linear(self.encoder.width, len(self.labels.tags))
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
        self.encoder.to(self._device).eval()
        self._head.to(self._device)

    def tag(self, sentences: Sentences) -> Ints:
        return np.asarray(self.by_tag(sentences).argmax(axis=1))

    def probabilities(self, sentences: Sentences) -> Array:
        return self.labels.summed(self.by_tag(sentences))

    @torch.inference_mode()
    def by_tag(self, sentences: Sentences) -> Array:
        """For each word, the probability of each tag."""
        norms = sentences.norms
        windows = self.encoder.windows([norms[a:b] for a, b in pairwise(sentences.bounds)])
        probabilities = torch.empty(len(norms), len(self.labels.tags))
        size = _SUBWORDS_A_BATCH.get(self._device.type, _SUBWORDS_ON_AN_ACCELERATOR)
        for batch in by_length(windows, Window.length, size):
            vectors, positions = self.encoder(batch)
            probabilities[positions] = self._head(vectors.float()).softmax(dim=1).cpu()
        return probabilities.numpy()
