"""Lexical analysis of English, Persian and Nepali."""

from morphlex.documents.doc import Doc, Span, Token, Word
from morphlex.errors import MorphlexError
from morphlex.pipeline import Pipeline, load

__all__ = ["Doc", "MorphlexError", "Pipeline", "Span", "Token", "Word", "load"]
