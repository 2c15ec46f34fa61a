"""The spaCy component: `spacy.blank("en").add_pipe("morphlex")`."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import tee

from spacy.language import Language
from spacy.tokens import Doc as SpacyDoc
from spacy.tokens import MorphAnalysis
from spacy.util import filter_spans

from morphlex.doc import Doc
from morphlex.loading import load
from morphlex.pipeline import Pipeline

_ASSIGNS = [
    "token.pos",
    "token.tag",
    "token.morph",
    "token.lemma",
    "token.is_sent_start",
    "doc.ents",
]


@Language.factory(
    "morphlex", default_config={"model": None, "tagger": None, "entities": True}, assigns=_ASSIGNS
)
def create(
    nlp: Language, name: str, model: str | None, tagger: str | None, entities: bool
) -> "Component":
    return Component(load(model or str(nlp.lang), tagger=tagger), entities)


class Component:
    """spaCy's tokens stay as they are. Each gets the analysis of the word that it starts in."""

    def __init__(self, nlp: Pipeline, entities: bool) -> None:
        self._nlp, self._entities = nlp, entities

    def __call__(self, doc: SpacyDoc) -> SpacyDoc:
        return self._filled(doc, self._nlp(doc.text))

    def pipe(self, docs: Iterable[SpacyDoc], batch_size: int = 0) -> Iterator[SpacyDoc]:
        docs, copies = tee(docs)
        return map(self._filled, docs, self._nlp.pipe(doc.text for doc in copies))

    def _filled(self, doc: SpacyDoc, ours: Doc) -> SpacyDoc:
        starts, openers = ours.column("start"), {sentence.start for sentence in ours.sentences}
        words = list(zip(*map(ours.column, ("upos", "xpos", "feats", "lemma")), strict=True))
        sets_sentences = not doc.has_annotation("DEP")
        for token in doc:
            if token.is_space or not words:
                token.pos_, token.tag_, token.lemma_ = "SPACE", "_SP", token.text
                is_first = False
            else:
                place = max(bisect_right(starts, token.idx) - 1, 0)
                token.pos_, token.tag_, feats, token.lemma_ = words[place]
                token.morph = MorphAnalysis(doc.vocab, feats)
                is_first = place > 0 and token.idx in openers
            if sets_sentences:
                token.is_sent_start = is_first or token.i == 0
        if self._entities:
            found = (
                doc.char_span(it.start, it.end, it.label, alignment_mode="expand")
                for it in ours.entities
            )
            # What an earlier component has found stays.
            free = [span for span in found if span and not any(token.ent_type for token in span)]
            doc.ents = [*doc.ents, *filter_spans(free)]
        return doc
