"""Tags: parts of speech from the tagger, and features from it and the morphology."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from morphlex.documents.batch import Batch
from morphlex.documents.columns import TagColumn
from morphlex.documents.layer import Layer, Option
from morphlex.documents.tags import Tagging
from morphlex.documents.word_types import Ints
from morphlex.layers.overrides import Overrides
from morphlex.layers.setup import Setup, read_file
from morphlex.taggers import check_options, open_tagger
from morphlex.taggers.tagger import Sentences, Tagger, TaggerOptions

_WORDS_AT_A_TIME = 32_768  # a tagger may hold a score for every word and tag

ORDER = Option(
    "order",
    int,
    lambda order: order,
    "How many tags in a row count, for ngram, hmm and hybrid: 1, 2 or, by default, 3.",
)
RULES = Option("rules", Path, read_file, "Your own rule file, for rules or hybrid.")
LEXICON = Option(
    "lexicon", Path, read_file, "Your own words, tags and lemmas, which win over the tagger's."
)
BASE_MODEL = Option[str](
    "base_model",
    str,
    os.fspath,
    "The transformer's pretrained model: a folder, or a name on Hugging Face.",
)


class Tags(Layer[Tagging]):
    name, rank = "tags", 2
    columns = (TagColumn("upos"), TagColumn("xpos"))
    options = (ORDER, RULES, LEXICON, BASE_MODEL)

    def __init__(self, setup: Setup) -> None:
        lexicon = setup.option(LEXICON)
        options = TaggerOptions(
            setup.option(ORDER), setup.option(RULES), lexicon, setup.option(BASE_MODEL)
        )
        check_options(setup.model.manifest["kind"], options)
        self.tagger = open_tagger(setup.model, setup.language, options)
        self.overrides = lexicon and Overrides(lexicon, self.tagger.labels, setup.language)

    def __call__(self, batch: Batch) -> Tagging:
        ids = run_tagger(self.tagger, batch)
        if self.overrides:
            self.overrides.retag(batch.types, batch.words.type, ids)
        return Tagging(ids, self.tagger.labels.tags)


def run_tagger(tagger: Tagger, batch: Batch) -> Ints:
    ids = np.empty(len(batch), np.int64)
    for span, sentences in in_parts(batch):
        ids[span] = tagger.tag(sentences)
    return ids


def in_parts(batch: Batch) -> Iterator[tuple[slice, Sentences]]:
    sentences = Sentences(batch.types, batch.words.type, batch.opens_sentence)
    return sentences.parts(_WORDS_AT_A_TIME)
