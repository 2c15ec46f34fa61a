"""Functions from a batch to its spans."""

import numpy as np

from morphlex.documents.batch import Batch
from morphlex.documents.bracketing import Bracketing
from morphlex.layers.chunks.grammar import ChunkGrammar
from morphlex.layers.tagging import run_tagger
from morphlex.taggers.tagger import Tagger


def by_tagger(tagger: Tagger, batch: Batch) -> Bracketing:
    tags = [tag.short for tag in tagger.labels.tags]
    return Bracketing.of_iob(run_tagger(tagger, batch), tags, batch.opens_sentence)


def by_grammar(grammar: ChunkGrammar, batch: Batch) -> Bracketing:
    ids, tags = batch.tagging
    return grammar.run(ids, grammar.names_of(tags), batch.opens_sentence)


def by_own_grammar(grammar: ChunkGrammar, batch: Batch) -> Bracketing:
    """A language's own grammar reads UPOS/XPOS, and then +EZ where a word has the ezafe."""
    ids, tags = batch.tagging
    names = [f"{tag.upos}/{tag.xpos}{mark}" for tag in tags for mark in ("", "+EZ")]
    linked = np.array(batch.layer("ezafe"), np.bool_)
    return grammar.run(2 * ids + linked, names, batch.opens_sentence)
