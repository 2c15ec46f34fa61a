"""Lexical analysis of English, Persian and Nepali."""

from morphlex.documents.doc import Doc, Span, Token, Word
from morphlex.errors import MorphlexError
from morphlex.evaluation import evaluate
from morphlex.pipeline import Pipeline, load
from morphlex.training.custom import train

__all__ = ["Doc", "MorphlexError", "Pipeline", "Span", "Token", "Word", "evaluate", "load", "train"]
