"""A query's terms and phrases, and what WordNet adds to them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from morphlex.search.analysis import SENSE, STOP, Analyser
from morphlex.search.settings import Settings

if TYPE_CHECKING:
    from morphlex.wordnet import Synset

_QUOTED = re.compile('["“„]([^"“”]+)["”“]')
_PROSE = 5  # other terms; among so many, quotes only mention words, as in any sentence
_MOST_HYPONYMS = 40


class Expansion(NamedTuple):
    terms: tuple[str, ...]  # several for a phrase
    weight: float
    origin: str


class Query(NamedTuple):
    terms: list[str]  # in order, without stop words
    phrases: list[list[str]]
    expansions: list[tuple[str, Sequence[Expansion]]]  # for a term


class QueryReader:
    def __init__(self, analyser: Analyser, settings: Settings) -> None:
        self._analyser, self._settings = analyser, settings
        self._expansions = lru_cache(maxsize=20_000)(self._expand)

    def __call__(self, texts: Sequence[str], expand: bool) -> Iterator[Query]:
        analysed = self._analyser(texts)
        terms = list(map(analysed.terms.__getitem__, analysed.places.tolist()))
        starts, bounds = analysed.start.tolist(), pairwise(analysed.bounds.tolist())
        docs = self._analyser.nlp.pipe(texts) if expand else None
        for text, (first, last) in zip(texts, bounds, strict=True):
            words = dict(zip(starts[first:last], terms[first:last], strict=True))
            quoted = [range(*match.span(1)) for match in _QUOTED.finditer(text)]
            free = sum(
                it[0] != STOP and not any(at in span for span in quoted) for at, it in words.items()
            )
            quoted *= free < _PROSE
            phrases = [[term for start, term in words.items() if start in span] for span in quoted]
            query = Query(
                [it for it in words.values() if it[0] != STOP], list(filter(None, phrases)), []
            )
            if docs:
                doc = next(docs)
                senses = dict(
                    zip(doc.column("sense")[::-1], doc.column("start")[::-1], strict=True)
                )
                query.expansions.extend(
                    (words[start], self._expansions(sense))
                    for sense, start in reversed(senses.items())
                    if sense
                    and words.get(start, STOP)[0] != STOP
                    and not any(start in it for it in quoted)
                )
            yield query

    def _expand(self, sense: "Synset") -> list[Expansion]:
        settings, code = self._settings, self._analyser.language.code
        below = sense.closure(lambda it: it.hyponyms() + it.instance_hyponyms(), depth=2)
        # The user's own concepts are never among those left out.
        hyponyms = sorted(
            islice(below, 50 * _MOST_HYPONYMS),
            key=lambda it: it.wordnet.database.base_of(it.number) == it.number,
        )
        related = [
            ("synonym", sense.lemmas(code)),
            (
                "derivation",
                [it for lemma in sense.lemmas(code) for it in lemma.derivationally_related_forms()],
            ),
            (
                "hypernym",
                [
                    it
                    for each in sense.hypernyms() + sense.instance_hypernyms()
                    for it in each.lemmas(code)
                ],
            ),
            ("hyponym", [it for each in hyponyms[:_MOST_HYPONYMS] for it in each.lemmas(code)]),
        ]
        found: dict[tuple[str, ...], Expansion] = {}
        for relation, lemmas in related:
            weight = getattr(settings, relation)
            for lemma in lemmas if weight else ():
                name = lemma.name().replace("_", " ")
                terms = tuple(
                    map(
                        self._analyser.term_of,
                        self._analyser.language.clean(re.split("[ -]+", name.strip("-") or name)),
                    )
                )
                if self._analyser.senses and lemma.synset().pos() == "n":
                    terms = tuple(
                        it if it[0] == STOP else it + SENSE + lemma.synset().lexname()
                        for it in terms
                    )
                found.setdefault(
                    terms, Expansion(terms, weight, f"{name}, a {relation} of {sense.name()}")
                )
        return [each for terms, each in found.items() if any(term[0] != STOP for term in terms)]
