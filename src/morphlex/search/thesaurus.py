"""The close relatives of a query's words, from WordNet.

A relative is close if it usually has the sense in question: "pick" can mean to eat, but seldom.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from morphlex.languages import get_language
from morphlex.search.analysis import Analyser
from morphlex.search.queries import Asked, Phrase, Query, QueryToken
from morphlex.search.settings import Settings
from morphlex.search.words import SENSE
from morphlex.store import MODELS
from morphlex.wordnet.database import ADJ, ADJ_SAT, CLASSES, NOUN
from morphlex.wordnet.reader import has_words_of, shared

if TYPE_CHECKING:
    from morphlex.wordnet import Synset

# Of a word's uses, and of its uses in one part of speech.
_LEAST_SHARE, _LEAST_SHARE_IN_CLASS = 0.1, 0.25
_MOST_UNDER_A_HYPERNYM = 12  # a broader one says too little: a copyright is a document
_MOST_HYPONYMS, _MOST_CACHED = 40, 20_000


class Relative(NamedTuple):
    phrase: Phrase
    weight: float
    origin: str


class Thesaurus:
    def __init__(self, analyser: Analyser, settings: Settings) -> None:
        self._analyser, self._settings = analyser, settings
        self._wordnet = shared(analyser.concepts)
        self._is_loaded = False
        self._usual = lru_cache(maxsize=_MOST_CACHED)(self._usual_senses)
        self._relatives = lru_cache(maxsize=_MOST_CACHED)(self._relatives_of)
        self.synonyms = lru_cache(maxsize=_MOST_CACHED)(self._synonyms)

    def load(self) -> None:
        """Reads WordNet's files now, so that no later search has to wait for one."""
        code = self._analyser.language.code
        if not self._is_loaded and has_words_of(code):
            self._usual(code, "word")
            for _, first in self._wordnet.database.model.manifest["lexnames"]:
                self._wordnet.database.record(first)
        self._is_loaded = True

    def relatives(
        self, query: Query, tokens: list[QueryToken]
    ) -> Iterator[tuple[QueryToken, Relative]]:
        """Of the sense that each token has in the query, or of a lone word's usual senses."""
        for code in dict.fromkeys(it.asked.word.code for it in tokens):
            if not has_words_of(code):
                continue
            in_context: dict[int, Synset | None] = {}
            if len(query.tokens) > 1:
                doc = self._analyser.pipeline(code)(query.text)
                in_context = dict(zip(doc.column("start"), doc.column("sense"), strict=True))
            seen: set[Synset] = set()  # each word of "credit card" has the whole's sense
            for token in (it for it in tokens if it.asked.word.code == code):
                sense = in_context.get(token.start)
                for each in [sense] if sense else self._senses(code, token.asked.written):
                    if each not in seen:
                        seen.add(each)
                        yield from ((token, it) for it in self._relatives(code, each, True))

    def _synonyms(self, code: str, written: str) -> list[Relative]:
        """Of a word's usual senses."""
        senses = self._senses(code, written) if has_words_of(code) else []
        return [it for sense in senses for it in self._relatives(code, sense, False)]

    def _senses(self, code: str, written: str) -> list["Synset"]:
        """Of a word that may be inflected."""
        wordnet, key = self._wordnet, written.lower()
        if _is_english(code):
            lemmas = (
                [key] if self._usual(code, key) else [wordnet.morphy(key, it) for it in CLASSES]
            )
        else:
            words = wordnet.translations(code)
            key = words.key(written)
            lemmas = [key] if self._usual(code, key) else [*words.headwords(written)]
        numbers = (n for it in filter(None, lemmas) for n in self._usual(code, it))
        return list(map(wordnet.at, dict.fromkeys(numbers)))

    def _usual_senses(self, code: str, key: str) -> list[int]:
        """By SemCor's counts, and where those are lacking, by WordNet's order."""
        database = self._wordnet.database
        index = database if _is_english(code) else self._wordnet.translations(code)
        classes: list[dict[int, float]] = []
        own: list[int] = []  # the user's concepts
        for pos in CLASSES:
            if synsets := index.lookup(key, pos):
                counts = self._uses.get(f"{key} {pos}", "").split() if _is_english(code) else []
                uses = {it: 1 / rank for rank, it in enumerate(synsets, 1)}
                for synset, count in zip(synsets, counts, strict=False):
                    uses[synset] += int(count)
                classes.append(uses)
                own += [it for it in synsets if database.base_of(it) != it]
        least = _LEAST_SHARE * sum(sum(uses.values()) for uses in classes)
        return own + [
            synset
            for uses in classes
            for synset, count in uses.items()
            if count >= max(least, _LEAST_SHARE_IN_CLASS * sum(uses.values()))
        ]

    def _relatives_of(self, code: str, sense: "Synset", is_wide: bool) -> list[Relative]:
        """Synonyms and, if `is_wide`, derivations and a noun's hypernyms and hyponyms."""
        alike = sense.similar_tos() + sense.also_sees() if sense.pos() in (ADJ, ADJ_SAT) else []
        related = {"synonym": self._close(code, [sense, *alike])}
        if is_wide:
            close = {name for name, _ in self._close(code, [sense])}
            lemmas = [it for it in sense.lemmas(code) if it.name() in close]
            derived = [it for lemma in lemmas for it in lemma.derivationally_related_forms()]
            related["derivation"] = [
                (it.name(), it.synset())
                for it in derived
                if self._is_close(code, it.name(), it.synset())
            ]
            below = sense.closure(lambda it: it.hyponyms() + it.instance_hyponyms(), depth=2)
            base_of = self._wordnet.database.base_of
            nearest = list(islice(below, 50 * _MOST_HYPONYMS))
            # The user's own concepts are never left out. A verb's hyponyms are mostly other acts.
            hyponyms = [it for it in nearest if base_of(it.number) != it.number]
            if sense.pos() == NOUN:
                hyponyms += nearest[:_MOST_HYPONYMS]
                above = sense.hypernyms() + sense.instance_hypernyms()
                above = [it for it in above if len(it.hyponyms()) <= _MOST_UNDER_A_HYPERNYM]
                related["hypernym"] = self._close(code, above)
            related["hyponym"] = self._close(code, hyponyms)
        found: dict[Phrase, Relative] = {}
        for relation, names in related.items():
            weight = getattr(self._settings, relation)
            for name, synset in names if weight else ():
                words = name.replace("_", " ")
                origin = f"{words}, a {relation} of {sense.name()}"
                phrase = self._phrase(words, synset)
                if not all(it.word.is_stop for it in phrase):
                    found.setdefault(phrase, Relative(phrase, weight, origin))
        return list(found.values())

    def _close(self, code: str, synsets: Iterable["Synset"]) -> list[tuple[str, "Synset"]]:
        return [
            (name, synset)
            for synset in synsets
            for name in synset.lemma_names(code)
            if self._is_close(code, name, synset)
        ]

    def _is_close(self, code: str, name: str, synset: "Synset") -> bool:
        key = name.lower() if _is_english(code) else self._wordnet.translations(code).key(name)
        return synset.number in self._usual(code, key)

    def _phrase(self, name: str, synset: "Synset") -> Phrase:
        sense = SENSE + synset.lexname() if self._analyser.senses and synset.pos() == NOUN else ""
        read = self._analyser.reader.read
        return tuple(
            # A headword is its own lemma.
            Asked(read(it)._replace(needs_context=False, sense=sense), it)
            for it in name.replace("-", " ").split()
        )

    @cached_property
    def _uses(self) -> dict[str, str]:
        return MODELS.open("wordnet", "senses").table("uses")


def _is_english(code: str) -> bool:
    return get_language(code).is_wordnets_own
