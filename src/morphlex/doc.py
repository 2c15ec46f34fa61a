"""`Doc`: an analysed text, which can be read from CoNLL-U and written in it."""

from collections.abc import Iterable
from typing import Any

from morphlex import arguments
from morphlex.documents.batch import Batch
from morphlex.documents.views import Home, TextView, batch_of, home_of
from morphlex.formats import conllu
from morphlex.layers import registry
from morphlex.layers.features import Features
from morphlex.layers.given import as_given
from morphlex.layers.lemmas import Lemmas
from morphlex.layers.tags import Tags

_WORDS_IN_A_NOTEBOOK = 500


class Doc(TextView):
    """An analysed text. Each layer is worked out when it is first read.

    Attributes:
        text: Exactly as it was given. Offsets count code points from its start.
    """

    __slots__ = ()

    @classmethod
    def from_conllu(cls, text: str) -> "Doc":
        """A Doc with a treebank's own words, tags and lemmas. Norms are the forms themselves.

        Args:
            text: The content of a CoNLL-U file.
        """
        lines = arguments.text(text).removeprefix("\ufeff").split("\n")
        return doc_of(as_given(list(conllu.parse(lines))))

    def to_conllu(self, layers: Iterable[str] = ()) -> str:
        """The sentences as CoNLL-U. A Doc that was read from it keeps its trees and its MISC.

        Args:
            layers: The layers to write in MISC, besides tags and lemmas.
        """
        from morphlex.formats.writers.conllu import as_conllu

        kinds = [*_usual_layers(self), *registry.layers_named(layers)]
        return as_conllu(with_results(self, kinds), registry.columns_of(kinds))

    def __reduce__(self) -> tuple[Any, ...]:
        _work_out(self)
        batch, extent, _ = home_of(self)
        return doc_of, (batch.excerpt([extent]),)

    def _repr_html_(self) -> str:
        from morphlex.formats.writers import interlinear

        batch = interlinear.beginning(batch_of(self), _WORDS_IN_A_NOTEBOOK)
        sentences = interlinear.render(batch, registry.columns_in(batch))
        view = interlinear.framed(sentences, len(self) - len(batch))
        return f"<style>{interlinear.STYLE.read_text(encoding='utf-8')}</style>{view}"

    def __repr__(self) -> str:
        return f"Doc({self.text if len(self.text) < 60 else self.text[:57] + '...'!r})"


def doc_of(batch: Batch) -> Doc:
    return Doc(batch.text, Home(batch, batch.extent))


def with_results(doc: Doc, kinds: Iterable[registry.Kind] = ()) -> Batch:
    """The Doc alone, with tags, lemmas and `kinds`."""
    _work_out(doc, kinds)
    return batch_of(doc)


def _work_out(doc: Doc, kinds: Iterable[registry.Kind] = ()) -> None:
    """On the batch that the Doc shares, which is much faster than on each text alone."""
    for kind in *_usual_layers(doc), *kinds:
        kind.of(home_of(doc).batch)


def _usual_layers(doc: Doc) -> list[registry.Kind]:
    return [kind for kind in (Tags, Features, Lemmas) if kind.is_in(home_of(doc).batch)]
