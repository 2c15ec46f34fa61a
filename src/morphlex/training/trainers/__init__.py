"""A trainer for each tagger, from examples to a model."""

from importlib import import_module

from morphlex import store
from morphlex.errors import require_extra
from morphlex.training.examples import Examples, TrainingSettings

TRAINERS = {
    "compact": "compact.train_compact",
    "rules": "brill.train_rules",
    "frequency": "counting.train_frequency",
    "ngram": "counting.train_ngram",
    "hmm": "counting.train_hmm",
    "hybrid": "brill.train_hybrid",
    "maxent": "linear.train_maxent",
    "crf": "linear.train_crf",
    "bilstm-crf": "bilstm.train_bilstm_crf",
}


def check_installed(kind: str) -> None:
    if kind == "transformer":
        require_extra("transformer", "torch", "transformers", "peft")
    elif kind in ("compact", "bilstm-crf"):
        require_extra("train", "torch", "onnx")


def fit(kind: str, examples: Examples, settings: TrainingSettings) -> store.Draft:
    module, name = TRAINERS[kind].split(".")
    draft: store.Draft = getattr(import_module(f"{__name__}.{module}"), name)(examples, settings)
    return draft
