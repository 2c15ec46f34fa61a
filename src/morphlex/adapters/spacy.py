"""The spaCy component: `spacy.blank("en").add_pipe("morphlex")`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import tee

from spacy.language import Language
from spacy.tokens import Doc as SpacyDoc
from spacy.tokens import MorphAnalysis, Token
from spacy.util import filter_spans

from morphlex import arguments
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
_BEGINS = 3  # as a token's ent_iob; with no type, it marks one that is blocked


@Language.factory(
    "morphlex", default_config={"model": None, "tagger": None, "entities": True}, assigns=_ASSIGNS
)
def create(
    nlp: Language, name: str, model: str | None, tagger: str | None, entities: bool
) -> "Component":
    """The factory behind `nlp.add_pipe("morphlex", config=...)`.

    Args:
        nlp: spaCy's pipeline.
        name: The component's name there.
        model: A language's code or a trained model's folder; by default, the language of `nlp`.
        tagger: As for `morphlex.load`.
        entities: Whether to add entities.
    """
    return Component(load(model or str(nlp.lang), tagger=tagger), entities)


class Component:
    """spaCy's tokens stay as they are. Each gets the tags of the word that it starts in.

    Args:
        nlp: The morphlex pipeline that analyses the text.
        entities: Whether to add entities.
    """

    def __init__(self, nlp: Pipeline, entities: bool) -> None:
        self._nlp, self._entities = nlp, entities

    def __call__(self, doc: SpacyDoc) -> SpacyDoc:
        """Fill in a document, and return it.

        Args:
            doc: A spaCy Doc.
        """
        return self._filled(doc, self._nlp(_text_of(doc)))

    def pipe(self, docs: Iterable[SpacyDoc], batch_size: int = 0) -> Iterator[SpacyDoc]:
        """Fill in documents, many at a time.

        Args:
            docs: spaCy Docs.
            batch_size: Passed by spaCy, and not used.
        """
        docs, copies = tee(docs)
        return map(self._filled, docs, self._nlp.pipe(map(_text_of, copies)))

    def _filled(self, doc: SpacyDoc, ours: Doc) -> SpacyDoc:
        starts, openers = ours.column("start"), {sentence.start for sentence in ours.sentences}
        words = list(zip(*map(ours.column, ("upos", "xpos", "feats")), strict=True))
        lemmas = _Lemmas(ours)
        sets_sentences = not doc.has_annotation("DEP")
        for token in doc:
            if token.is_space or not words:
                token.pos_, token.tag_, token.lemma_ = "SPACE", "_SP", token.text
                is_first = False
            else:
                start = token.idx + len(token.text) - len(token.text.lstrip())
                place = max(bisect_right(starts, start) - 1, 0)
                token.pos_, token.tag_, feats = words[place]
                token.lemma_ = lemmas.of(place, token)
                token.morph = MorphAnalysis(doc.vocab, feats)
                is_first = place > 0 and start in openers
            if sets_sentences:
                token.is_sent_start = is_first or token.i == 0
        if self._entities:
            _add_entities(doc, ours)
        return doc


class _Lemmas:
    """A spaCy token may hold several of ours, as "ice creams" does once it has been merged."""

    def __init__(self, doc: Doc) -> None:
        self._text, self._lemmas = doc.text, doc.column("lemma")
        self._starts, self._ends = doc.column("start"), doc.column("end")
        self._token_starts = {token.start for token in doc.tokens}

    def of(self, first: int, token: Token) -> str:
        """Those of the word `first` and of the later tokens, less clitics and closing marks."""
        last = bisect_left(self._starts, token.idx + len(token))
        later = [it for it in range(first + 1, last) if self._starts[it] in self._token_starts]
        while later and not any(map(str.isalnum, self._lemmas[later[-1]])):
            later.pop()
        return self._lemmas[first] + "".join(
            self._text[self._ends[place - 1] : self._starts[place]] + self._lemmas[place]
            for place in later
        )


def _add_entities(doc: SpacyDoc, ours: Doc) -> None:
    """What an earlier component has found or blocked stays."""
    blocked = {token.i for token in doc if token.ent_iob == _BEGINS and not token.ent_type}
    taken = blocked | {token.i for token in doc if token.ent_type}
    found = (
        doc.char_span(it.start, it.end, it.label, alignment_mode="expand") for it in ours.entities
    )
    free = [span for span in found if span and taken.isdisjoint(range(span.start, span.end))]
    doc.set_ents([*doc.ents, *filter_spans(free)], blocked=[doc[it : it + 1] for it in blocked])


def _text_of(doc: SpacyDoc) -> str:
    if not isinstance(doc, SpacyDoc):
        raise arguments.wrong(
            "the component's input", "a spaCy Doc, as from nlp.make_doc(text)", doc
        )
    return doc.text
