"""Look words and synsets up, with the names of NLTK's WordNet reader."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import islice, product
from typing import TYPE_CHECKING, Any

import numpy as np

from morphlex.documents.composition import composed
from morphlex.documents.word_types import Array
from morphlex.errors import ChoiceError, WordNetError
from morphlex.formats.sources import FilePath, TextFile
from morphlex.store import MODELS
from morphlex.wordnet import information
from morphlex.wordnet.concepts import WithConcepts
from morphlex.wordnet.database import ADJ, ADJ_SAT, ADV, CLASSES, NOUN, VERB, Database
from morphlex.wordnet.information import MEASURES, Counts
from morphlex.wordnet.synset import ENGLISH, Lemma, Synset
from morphlex.wordnet.taxonomy import CLASS, OFFSET

if TYPE_CHECKING:
    from morphlex.wordnet.similarity import Similarity
    from morphlex.wordnet.translations import Translations

OTHER_LANGUAGES = {"fas": "fa", "nep": "ne"}
_ENDINGS = {
    pos: [rule.split(">") for rule in rules.split()]
    for pos, rules in {
        NOUN: "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
        VERB: "s> ies>y es>e es> ed>e ed> ing>e ing>",
        ADJ: "er> est> er>e est>e",
        ADV: "",
    }.items()
}
_MOST_SPELLINGS = 256  # of a phrase whose words may each be inflected


class WordNet:
    """Princeton WordNet 3.0, with a user's own `concepts` if a file of them is given."""

    NOUN, VERB, ADJ, ADV, ADJ_SAT = NOUN, VERB, ADJ, ADV, ADJ_SAT

    def __init__(self, concepts: FilePath | TextFile | None = None) -> None:
        if concepts is not None and not isinstance(concepts, TextFile):
            concepts = TextFile.read(concepts)
        self.database = Database() if concepts is None else WithConcepts(concepts)
        self._synsets: dict[int, Synset] = {}

    def synsets(
        self, lemma: str, pos: str | None = None, lang: str = "eng", check_exceptions: bool = True
    ) -> list[Synset]:
        """The senses of a word or phrase, inflected or not, the commonest first in each class."""
        classes = _classes(pos)
        if lang in ENGLISH:
            lookup = self.database.lookup
            entries = [(it, p) for p in classes for it in self._lemmas(lemma, p, check_exceptions)]
            numbers = [number for entry in entries for number in lookup(*entry)]
        else:
            words = self.translations(lang)
            numbers = [n for p in classes for n in words.lookup(words.key(lemma), p)] or [
                n for key in words.headwords(lemma) for p in classes for n in words.lookup(key, p)
            ]
            numbers = list(dict.fromkeys(numbers))
        return [it for it in map(self.at, numbers) if pos != ADJ_SAT or it.pos() == ADJ_SAT]

    def synset(self, name: str) -> Synset:
        """By a name such as dog.n.01."""
        lemma, pos, number = ["", "", *name.lower().rsplit(".", 2)][-3:]
        senses = map(self.at, self.database.lookup(lemma, pos.replace(ADJ_SAT, ADJ)))
        found = [each for each in senses if pos != ADJ_SAT or each.pos() == ADJ_SAT]
        if not number.isdecimal() or not 0 < int(number) <= len(found):
            raise WordNetError(f"no synset is named {name!r}; synsets(word) lists a word's")
        return found[int(number) - 1]

    def lemmas(self, lemma: str, pos: str | None = None, lang: str = "eng") -> list[Lemma]:
        key = (
            _key if lang in ENGLISH else lambda it: self.translations(lang).key(it).replace("_", "")
        )
        found = (each for it in self.synsets(lemma, pos, lang) for each in it.lemmas(lang))
        return [each for each in found if key(each.name()) == key(lemma)]

    def lemma(self, name: str, lang: str = "eng") -> Lemma:
        """By a name such as dog.n.01.dog."""
        if match := re.fullmatch(r"(.+?\.[nvars]\.\d+)\.(.+)", name):
            for lemma in self.synset(match[1]).lemmas(lang):
                if lemma.name() == match[2]:
                    return lemma
        raise WordNetError(f"no lemma is named {name!r}; write it like dog.n.01.dog")

    def lemma_from_key(self, key: str) -> Lemma:
        for pos in CLASSES:
            for synset in map(self.at, self.database.lookup(key.lower().partition("%")[0], pos)):
                if found := [lemma for lemma in synset.lemmas() if lemma.key() == key.lower()]:
                    return found[0]
        raise WordNetError(f"WordNet 3.0 has no sense key {key!r}")

    def synset_from_sense_key(self, sense_key: str) -> Synset:
        return self.lemma_from_key(sense_key).synset()

    def synset_from_pos_and_offset(self, pos: str, offset: int) -> Synset:
        if (number := self._by_offset.get((_classes(pos)[0], offset))) is None:
            raise WordNetError(f"WordNet 3.0 has no synset at {offset:08}-{pos}")
        return self.at(number)

    def morphy(
        self, form: str, pos: str | None = None, check_exceptions: bool = True
    ) -> str | None:
        """The first entry that `form` may be an inflection of."""
        found = (it for p in _classes(pos) for it in self._lemmas(form, p, check_exceptions))
        return next(found, None)

    def synonyms(self, word: str, lang: str = "eng") -> list[list[str]]:
        return [sorted(set(it.lemma_names(lang)) - {word}) for it in self.synsets(word, lang=lang)]

    def related(self, word: str | Synset, lang: str = "eng", limit: int = 20) -> list[Synset]:
        """Topical links of a synset, or of a word's first sense: cigarette and ashtray."""
        senses = [word] if isinstance(word, Synset) else self.synsets(word, lang=lang)
        return senses[0].related(limit) if senses else []

    def coarse_senses(
        self, word: str, pos: str | None = None, lang: str = "eng"
    ) -> dict[str, list[Synset]]:
        """A word's senses, grouped by their lexicographer class."""
        groups: dict[str, list[Synset]] = {}
        for synset in self.synsets(word, pos, lang):
            groups.setdefault(synset.lexname(), []).append(synset)
        return groups

    def all_synsets(self, pos: str | None = None, lang: str = "eng") -> Iterator[Synset]:
        kinds = [CLASSES.index(each) for each in _classes(pos)]
        numbers = np.flatnonzero(np.isin(self.database.taxonomy[0][:, CLASS], kinds)).tolist()
        for synset in map(self.at, numbers):
            is_named = lang in ENGLISH or synset.number in self.translations(lang).names
            if is_named and (pos != ADJ_SAT or synset.pos() == ADJ_SAT):
                yield synset

    def all_lemma_names(self, pos: str | None = None, lang: str = "eng") -> Iterator[str]:
        if lang in ENGLISH:
            classes = _classes(pos)
            names = (lemma for lemma, kind in self.database.entries() if kind in classes)
        else:
            names = (name for it in self.all_synsets(pos, lang) for name in it.lemma_names(lang))
        return iter(dict.fromkeys(names))

    def words(self, lang: str = "eng") -> Iterator[str]:
        return self.all_lemma_names(lang=lang)

    def langs(self) -> list[str]:
        return [ENGLISH[0], *OTHER_LANGUAGES]

    def get_version(self) -> str:
        return "3.0"

    def ic(
        self, corpus: Any, weight_senses_equally: bool = False, smoothing: float = 1.0
    ) -> Counts:
        """Information content from a text, from words, or from a corpus with `words()`."""
        if isinstance(corpus, str):
            corpus = re.findall(r"\w+(?:[-']\w+)*", corpus)
        uses = np.zeros(self.database.size)
        for word, count in Counter(corpus.words() if hasattr(corpus, "words") else corpus).items():
            for synset in (senses := self.synsets(str(word))):
                uses[synset.number] += count if weight_senses_equally else count / len(senses)
        return information.propagated(*self.database.taxonomy, uses, smoothing)

    def read_ic(self, path: FilePath) -> Counts:
        """Information content from a file such as ic-brown.dat."""
        return information.read_dat(TextFile.read(path), self.database.taxonomy[0])

    def similarity_matrix(
        self,
        rows: Iterable[Synset | str],
        columns: Iterable[Synset | str] | None = None,
        measure: str = "wup",
        *,
        pos: str | None = None,
        lang: str = "eng",
        ic: Counts | None = None,
        simulate_root: bool = True,
    ) -> Array:
        """Between synsets, or words by their closest senses. NaN where nothing joins them."""
        if measure not in MEASURES:
            raise ChoiceError.among("measure", measure, MEASURES)
        if isinstance(rows, str) or isinstance(columns, str):
            raise TypeError("similarity_matrix takes lists; for two words, use word_similarity")
        down = [self._senses(each, pos, lang) for each in rows]
        across = down if columns is None else [self._senses(each, pos, lang) for each in columns]
        holder = self.holding(synset for group in down + across for synset in group)
        first, second = ([[it.number for it in group] for group in side] for side in (down, across))
        return holder.similarity.matrix(MEASURES[measure], first, second, bool(simulate_root), ic)

    def word_similarity(
        self, word: Synset | str, other: Synset | str, measure: str = "wup", **options: Any
    ) -> float | None:
        """That of the two words' closest senses. The options are those of `similarity_matrix`."""
        value = self.similarity_matrix([word], [other], measure, **options).item()
        return None if np.isnan(value) else value

    path_similarity = staticmethod(Synset.path_similarity)
    wup_similarity = staticmethod(Synset.wup_similarity)
    lch_similarity = staticmethod(Synset.lch_similarity)
    res_similarity = staticmethod(Synset.res_similarity)
    lin_similarity = staticmethod(Synset.lin_similarity)
    jcn_similarity = staticmethod(Synset.jcn_similarity)

    def at(self, number: int) -> Synset:
        return self._synsets.get(number) or self._synsets.setdefault(number, Synset(self, number))

    def holding(self, synsets: Iterable[Synset]) -> "WordNet":
        """The WordNet, of this one and theirs, that has them all."""
        owners = {self, *(synset.wordnet for synset in synsets)}
        extended = {it.database.concepts: it for it in owners if it.database.concepts}
        if len(extended) > 1:
            raise WordNetError("the synsets come from different concept files; put them in one")
        return next(iter(extended.values()), self)

    def translations(self, lang: str) -> "Translations":
        for long, short in OTHER_LANGUAGES.items():
            if lang in (long, short):
                return _translations(short, long)
        raise ChoiceError.among("language", lang, self.langs())

    def topical_links(self, number: int) -> list[int]:
        links, number = _topical_links(), self.database.base_of(number)
        return list(links["targets"][slice(*links["bounds"][number : number + 2])].tolist())

    @cached_property
    def similarity(self) -> "Similarity":
        from morphlex.wordnet.similarity import Similarity  # with Numba, which is slow to load

        return Similarity(self.database)

    def _senses(self, item: Synset | str, pos: str | None, lang: str) -> list[Synset]:
        return [item] if isinstance(item, Synset) else self.synsets(item, pos, lang)

    def _lemmas(self, form: str, pos: str, irregular: bool) -> list[str]:
        """WordNet's own rules for inflection, on the whole form or else on each word of it."""

        def guesses(word: str) -> list[str]:
            listed = self.database.irregular.get(f"{word} {pos}", "").split() if irregular else []
            rules = _ENDINGS[pos]
            return [word, *(listed or (word[: -len(a)] + b for a, b in rules if word.endswith(a)))]

        def known(spellings: Iterable[str]) -> list[str]:
            return [each for each in dict.fromkeys(spellings) if self.database.lookup(each, pos)]

        key = _key(form)
        if (found := known(guesses(key))) or len(parts := re.split("[-_]", key)) == 1:
            return found
        phrases = islice(product(*map(guesses, parts)), _MOST_SPELLINGS)
        return known(link.join(words) for words in phrases for link in "_-")

    @cached_property
    def _by_offset(self) -> dict[tuple[str, int], int]:
        rows = self.database.taxonomy[0][:, [CLASS, OFFSET]].tolist()
        return {(CLASSES[kind], offset): number for number, (kind, offset) in enumerate(rows)}

    def __reduce__(self) -> tuple[Any, ...]:
        return shared, (self.database.concepts,)


def has_words_of(code: str) -> bool:
    return code in (*ENGLISH, *OTHER_LANGUAGES.values())


@lru_cache(maxsize=8)
def shared(concepts: TextFile | None) -> WordNet:
    return WordNet(concepts)


@cache
def _translations(code: str, lang: str) -> "Translations":
    from morphlex.wordnet.translations import Translations

    return Translations(shared(None).database.model, code, lang)


@cache
def _topical_links() -> dict[str, Array]:
    return MODELS.open("wordnet", "related").arrays("links.safetensors.gz")


def _classes(pos: str | None) -> list[str]:
    if pos and not set(pos) <= {*CLASSES, ADJ_SAT}:
        raise ChoiceError.among("part of speech", pos, [*CLASSES, ADJ_SAT])
    return [each.replace(ADJ_SAT, ADJ) for each in pos or CLASSES]


def _key(word: str) -> str:
    return "_".join(composed(word).lower().replace("’", "'").split())
