"""Chunks: by a grammar, or by a tagger whose tags are IOB."""
