"""Choose among the senses that WordNet has for each word, by one of several methods."""

from collections.abc import Callable

import numpy as np

from morphlex.documents.batch import Batch
from morphlex.documents.word_types import Array
from morphlex.errors import ChoiceError
from morphlex.languages.language import Language
from morphlex.layers.senses.entries import EntryFinder, Items
from morphlex.layers.senses.learnt import LearntScores
from morphlex.layers.senses.overlap import GlossOverlap, GraphOverlap
from morphlex.store import MODELS
from morphlex.wordnet import Synset, WordNet

METHODS = ("learnt", "graph", "lesk", "first")


class SenseChooser:
    def __init__(
        self, language: Language, wordnet: WordNet, method: str | None, as_given: bool = False
    ) -> None:
        # The glosses and SemCor are in the language of WordNet itself.
        methods = METHODS if language.is_wordnets_own else ("graph", "first")
        if (method := method or methods[0]) not in methods:
            raise ChoiceError.among(f"method for {language.name} senses", method, methods)
        model = MODELS.open("wordnet", "senses")
        self._wordnet, self._find = wordnet, EntryFinder(language, wordnet, model, as_given)
        scorers: dict[str, Callable[[], Callable[[Batch, Items], Array]]] = {
            "learnt": lambda: LearntScores(model, wordnet),
            "graph": lambda: GraphOverlap(wordnet),
            "lesk": lambda: GlossOverlap(wordnet),
            "first": lambda: lambda batch, items: np.zeros(len(items.synsets)),
        }
        self._score = scorers[method]()

    def __call__(self, batch: Batch) -> list[Synset | None]:
        """Each word of a multiword entry gets the entry's sense."""
        senses: list[Synset | None] = [None] * len(batch)
        if len((items := self._find(batch)).first):
            chosen = map(self._wordnet.at, items.best(self._score(batch, items)).tolist())
            for first, last, synset in zip(
                items.first.tolist(), items.last.tolist(), chosen, strict=True
            ):
                senses[first:last] = [synset] * (last - first)
        return senses
