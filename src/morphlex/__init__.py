"""Lexical analysis of English, Persian and Nepali."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from morphlex.doc import Doc
    from morphlex.documents.views import Span, Token, Word
    from morphlex.errors import MorphlexError
    from morphlex.evaluation import evaluate
    from morphlex.layers.chunks.grammar import ChunkGrammar
    from morphlex.loading import load
    from morphlex.pipeline import Pipeline
    from morphlex.search.index import Index
    from morphlex.training.custom import train

# ONNX Runtime reports its use to its maker unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# Each part is imported when it is first used, so that a program starts only what it needs.
_HOMES = {
    "Doc": "doc",
    **dict.fromkeys(["Span", "Token", "Word"], "documents.views"),
    "ChunkGrammar": "layers.chunks.grammar",
    "Index": "search.index",
    "Pipeline": "pipeline",
    "load": "loading",
    "MorphlexError": "errors",
    "evaluate": "evaluation",
    "train": "training.custom",
}
__all__ = [
    "ChunkGrammar",
    "Doc",
    "Index",
    "MorphlexError",
    "Pipeline",
    "Span",
    "Token",
    "Word",
    "evaluate",
    "load",
    "train",
]


def __getattr__(name: str) -> Any:
    if name == "wordnet":
        return import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "wordnet"]
