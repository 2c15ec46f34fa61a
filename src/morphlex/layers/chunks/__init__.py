"""Chunks: by the user's grammar, by a model, or by the language's own grammar."""

import operator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from morphlex.documents.batch import Batch
from morphlex.documents.bracketing import Bracketing
from morphlex.documents.columns import SpanColumn
from morphlex.documents.layer import Layer, Option
from morphlex.errors import InputError
from morphlex.formats.sources import FilePath, TextFile
from morphlex.layers import spans
from morphlex.layers.lemmas import NO_UPOS
from morphlex.layers.setup import Setup, read_file
from morphlex.layers.speech import Ezafe
from morphlex.layers.tags import Tags

if TYPE_CHECKING:  # the engine is imported only when it is used
    from morphlex.layers.chunks.cascade import Cascade
    from morphlex.layers.chunks.grammar import ChunkGrammar

_OWN_GRAMMAR = "chunks.grammar"


def _read_grammar(given: "FilePath | ChunkGrammar") -> "TextFile | ChunkGrammar":
    from morphlex.layers.chunks.grammar import ChunkGrammar

    return given if isinstance(given, ChunkGrammar) else read_file(given)


GRAMMAR = Option(
    "grammar", Path, _read_grammar, "Find chunks by this grammar, as for NLTK's RegexpParser."
)
LOOP = Option("loop", int, operator.index, "How often the stages of that grammar's file run.")
MODEL = spans.model_option("chunks")


class Chunks(Layer[Bracketing]):
    name, rank = "chunks", 30
    columns = (SpanColumn("chunk"),)
    options = (GRAMMAR, LOOP, MODEL)

    @classmethod
    def why_missing(cls, setup: Setup) -> str:
        if setup.option(GRAMMAR) or spans.has_model(setup, MODEL):
            return ""
        if not (setup.language.folder / _OWN_GRAMMAR).exists():
            return "give a --grammar, or train a model with --layer chunks"
        return "" if "upos" in setup.tag_parts else NO_UPOS

    def __init__(self, setup: Setup) -> None:
        from morphlex.layers.chunks.cascade import Cascade
        from morphlex.layers.chunks.grammar import ChunkGrammar, cascade_of

        grammar, loop = setup.option(GRAMMAR), setup.option(LOOP)
        if grammar and setup.option(MODEL):
            raise InputError(
                "both a grammar and a model were given for chunks; give one or the other"
            )
        if isinstance(grammar, TextFile):
            grammar = ChunkGrammar(grammar, loop=1 if loop is None else loop)
        elif loop not in (None, 1):
            raise InputError("a loop is for a grammar's file; give one, or leave the loop out")
        self._find: spans.SpanFinder
        if grammar:
            self._find = partial(_by_users_grammar, cascade_of(grammar))
        elif spans.has_model(setup, MODEL):
            self._find = spans.span_finder(setup, MODEL)
        else:
            own = Cascade(TextFile.read(setup.language.folder / _OWN_GRAMMAR))
            self._find = partial(_by_own_grammar, own, setup.has(Ezafe))

    def __call__(self, batch: Batch) -> Bracketing:
        return self._find(batch)


def _by_users_grammar(grammar: "Cascade", batch: Batch) -> Bracketing:
    ids, tags = Tags.of(batch)
    return grammar.run(ids, grammar.names_of(tags), batch.opens_sentence)


def _by_own_grammar(grammar: "Cascade", has_ezafe: bool, batch: Batch) -> Bracketing:
    """A language's own grammar reads UPOS/XPOS, and then +EZ where a word has the ezafe."""
    ids, tags = Tags.of(batch)
    names = [f"{tag.upos}/{tag.xpos}{mark}" for tag in tags for mark in ("", "+EZ")]
    linked = np.array(Ezafe.of(batch), np.bool_) if has_ezafe else 0
    return grammar.run(2 * ids + linked, names, batch.opens_sentence)
