"""A WordNet sense for each content word."""

from pathlib import Path
from typing import TYPE_CHECKING

from morphlex.documents.batch import Batch
from morphlex.documents.columns import Column
from morphlex.documents.layer import Layer, Option
from morphlex.layers.lemmas import Lemmas
from morphlex.layers.setup import Setup, read_file
from morphlex.layers.tags import Tags

if TYPE_CHECKING:  # WordNet is imported only when it is used
    from morphlex.wordnet import Synset

METHOD = Option("senses", str, str, "Choose senses by learnt, graph, lesk or first.")
CONCEPTS = Option("concepts", Path, read_file, "Your own concepts, to add to WordNet.")


class Senses(Layer["list[Synset | None]"]):
    name, rank = "senses", 50
    columns = (Column["Synset"]("sense", as_data=lambda synset: synset.name(), on_page={}),)
    needs = (Tags, Lemmas)
    options = (METHOD, CONCEPTS)

    @classmethod
    def why_missing(cls, setup: Setup) -> str:
        from morphlex.wordnet.reader import has_words_of

        language = setup.language
        return "" if has_words_of(language.code) else f"WordNet has no words of {language.name}"

    def __init__(self, setup: Setup) -> None:
        from morphlex.layers.senses.chooser import SenseChooser
        from morphlex.wordnet.reader import shared

        wordnet = shared(setup.option(CONCEPTS))
        self._choose = SenseChooser(setup.language, wordnet, setup.option(METHOD))

    def __call__(self, batch: Batch) -> "list[Synset | None]":
        return self._choose(batch)
