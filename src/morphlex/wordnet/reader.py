"""Look words and synsets up, with the names of NLTK's WordNet reader."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import islice, product
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from morphlex import arguments
from morphlex.documents.composition import composed
from morphlex.documents.views import TextView
from morphlex.documents.word_types import Array
from morphlex.errors import ArgumentError, ChoiceError, WordNetError
from morphlex.formats.sources import FilePath, TextFile
from morphlex.store import MODELS
from morphlex.wordnet import information
from morphlex.wordnet.concepts import WithConcepts
from morphlex.wordnet.database import (
    ADJ,
    ADJ_SAT,
    ADV,
    CLASSES,
    NOUN,
    VERB,
    Database,
    parts_of_name,
)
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
_LEMMA_NAME = re.compile(r"(?P<synset>.+?\.[nvars]\.\d+)\.(?P<word>.+)")
_WORD = re.compile(r"\w+(?:[-']\w+)*")
_MOST_SPELLINGS = 256  # of a phrase whose words may each be inflected


class WordNet:
    """Princeton WordNet 3.0.

    Args:
        concepts: A file of your own concepts, to add to it.
    """

    NOUN, VERB, ADJ, ADV, ADJ_SAT = NOUN, VERB, ADJ, ADV, ADJ_SAT

    def __init__(self, concepts: FilePath | TextFile | None = None) -> None:
        if concepts is not None and not isinstance(concepts, TextFile):
            concepts = TextFile.read(arguments.path("concepts", concepts))
        self.database = Database() if concepts is None else WithConcepts(concepts)
        self._synsets: dict[int, Synset] = {}

    def synsets(
        self, lemma: str, pos: str | None = None, lang: str = "eng", check_exceptions: bool = True
    ) -> list[Synset]:
        """The senses of a word or phrase, inflected or not, the commonest first in each class.

        Args:
            lemma: A word or phrase.
            pos: Only this part of speech: "n", "v", "a", "s" or "r".
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
            check_exceptions: Whether irregular forms are looked up too.
        """
        lemma, classes = arguments.text(lemma, "a word"), _classes(pos)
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
        """By a name such as dog.n.01.

        Args:
            name: The name.
        """
        lemma, pos, number = parts_of_name(arguments.text(name, "a synset's name"))
        senses = map(self.at, self.database.lookup(lemma, pos.replace(ADJ_SAT, ADJ)))
        found = [each for each in senses if pos != ADJ_SAT or each.pos() == ADJ_SAT]
        if not number.isdecimal() or not 0 < int(number) <= len(found):
            raise WordNetError(f"no synset is named {name!r}; synsets(word) lists a word's")
        return found[int(number) - 1]

    def lemmas(self, lemma: str, pos: str | None = None, lang: str = "eng") -> list[Lemma]:
        """A word's lemma in each of its senses.

        Args:
            lemma: A word or phrase.
            pos: Only this part of speech: "n", "v", "a", "s" or "r".
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
        """
        key = (
            _key if lang in ENGLISH else lambda it: self.translations(lang).key(it).replace("_", "")
        )
        found = (each for it in self.synsets(lemma, pos, lang) for each in it.lemmas(lang))
        return [each for each in found if key(each.name()) == key(lemma)]

    def lemma(self, name: str, lang: str = "eng") -> Lemma:
        """By a name such as dog.n.01.dog.

        Args:
            name: The name.
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
        """
        if match := _LEMMA_NAME.fullmatch(arguments.text(name, "a lemma's name")):
            for lemma in self.synset(match["synset"]).lemmas(lang):
                if lemma.name() == match["word"]:
                    return lemma
        raise WordNetError(f"no lemma is named {name!r}; write it like dog.n.01.dog")

    def lemma_from_key(self, key: str) -> Lemma:
        """By a sense key such as dog%1:05:00::.

        Args:
            key: The sense key.
        """
        key = arguments.text(key, "a sense key")
        for pos in CLASSES:
            for synset in map(self.at, self.database.lookup(key.lower().partition("%")[0], pos)):
                if found := [lemma for lemma in synset.lemmas() if lemma.key() == key.lower()]:
                    return found[0]
        raise WordNetError(f"WordNet 3.0 has no sense key {key!r}")

    def synset_from_sense_key(self, sense_key: str) -> Synset:
        """By a sense key such as dog%1:05:00::.

        Args:
            sense_key: The sense key.
        """
        return self.lemma_from_key(sense_key).synset()

    def synset_from_pos_and_offset(self, pos: str, offset: int) -> Synset:
        """By the numbering that other resources use.

        Args:
            pos: Its part of speech.
            offset: Its place in WordNet 3.0's data file.
        """
        offset = arguments.whole_number("offset", offset)
        kinds = _classes(arguments.text(pos, "pos"))
        number = self._by_offset.get(("".join(kinds), offset))
        if number is None:
            raise WordNetError(f"WordNet 3.0 has no synset at {offset:08}-{pos}")
        return self.at(number)

    def morphy(
        self, form: str, pos: str | None = None, check_exceptions: bool = True
    ) -> str | None:
        """The first entry that `form` may be an inflection of.

        Args:
            form: A word or phrase, inflected or not.
            pos: Only this part of speech: "n", "v", "a", "s" or "r".
            check_exceptions: Whether irregular forms are looked up too.
        """
        form = arguments.text(form, "a word")
        found = (it for p in _classes(pos) for it in self._lemmas(form, p, check_exceptions))
        return next(found, None)

    def synonyms(self, word: str, lang: str = "eng") -> list[list[str]]:
        """For each sense of a word, the other words that have it.

        Args:
            word: A word or phrase.
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
        """
        return [sorted(set(it.lemma_names(lang)) - {word}) for it in self.synsets(word, lang=lang)]

    def related(self, word: str | Synset, lang: str = "eng", limit: int = 20) -> list[Synset]:
        """Topical links of a synset, or of a word's first sense: cigarette and ashtray.

        Args:
            word: A synset, or a word for its first sense.
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
            limit: How many to give at most.
        """
        senses = [word] if isinstance(word, Synset) else self.synsets(word, lang=lang)
        return senses[0].related(limit) if senses else []

    def coarse_senses(
        self, word: str, pos: str | None = None, lang: str = "eng"
    ) -> dict[str, list[Synset]]:
        """A word's senses, grouped by their lexicographer class.

        Args:
            word: A word or phrase.
            pos: Only this part of speech: "n", "v", "a", "s" or "r".
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
        """
        groups: dict[str, list[Synset]] = {}
        for synset in self.synsets(word, pos, lang):
            groups.setdefault(synset.lexname(), []).append(synset)
        return groups

    def all_synsets(self, pos: str | None = None, lang: str = "eng") -> Iterator[Synset]:
        """Every synset that has a word in the language.

        Args:
            pos: Only this part of speech: "n", "v", "a", "s" or "r".
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
        """
        kinds = [CLASSES.index(each) for each in _classes(pos)]
        numbers = np.flatnonzero(np.isin(self.database.taxonomy[0][:, CLASS], kinds)).tolist()
        for synset in map(self.at, numbers):
            is_named = lang in ENGLISH or synset.number in self.translations(lang).names
            if is_named and (pos != ADJ_SAT or synset.pos() == ADJ_SAT):
                yield synset

    def all_lemma_names(self, pos: str | None = None, lang: str = "eng") -> Iterator[str]:
        """Every word and phrase, once.

        Args:
            pos: Only this part of speech: "n", "v", "a", "s" or "r".
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
        """
        if lang in ENGLISH:
            classes = _classes(pos)
            names = (lemma for lemma, kind in self.database.entries() if kind in classes)
        else:
            names = (name for it in self.all_synsets(pos, lang) for name in it.lemma_names(lang))
        return iter(dict.fromkeys(names))

    def words(self, lang: str = "eng") -> Iterator[str]:
        """Every word and phrase, once.

        Args:
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
        """
        return self.all_lemma_names(lang=lang)

    def langs(self) -> list[str]:
        """The codes of the languages."""
        return [ENGLISH[0], *OTHER_LANGUAGES]

    def get_version(self) -> str:
        """Princeton WordNet's version."""
        return "3.0"

    def ic(
        self, corpus: Any, weight_senses_equally: bool = False, smoothing: float = 1.0
    ) -> Counts:
        """Information content, counted in a corpus.

        Args:
            corpus: A text, a Path, a Doc, words or texts, or a corpus with `words()`.
            weight_senses_equally: Whether each sense gets a word's whole count, or a share of it.
            smoothing: Added to every synset's count.
        """
        if not isinstance(smoothing, Real) or not float(smoothing) >= 0:
            raise arguments.wrong("smoothing", "a number, 0 or more", smoothing)
        uses = np.zeros(self.database.size)
        for word, count in self._counted(corpus).items():
            senses = self.synsets(word)
            for synset in senses:
                uses[synset.number] += count if weight_senses_equally else count / len(senses)
        return information.propagated(*self.database.taxonomy, uses, smoothing)

    def read_ic(self, path: FilePath) -> Counts:
        """Information content from a file such as ic-brown.dat.

        Args:
            path: The file.
        """
        return information.read_dat(
            TextFile.read(arguments.path("path", path)), self.database.taxonomy[0]
        )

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
        """Between synsets, or words by their closest senses. NaN where nothing joins them.

        Args:
            rows: Synsets or words.
            columns: Synsets or words; by default, the rows.
            measure: "path", "wup", "lch", "res", "lin" or "jcn".
            pos: Only this part of speech: "n", "v", "a", "s" or "r".
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
            ic: Information content, from `ic` or `read_ic`; by default the shipped one.
            simulate_root: Whether one root joins the hierarchies that have several.
        """
        if arguments.text(measure, "measure") not in MEASURES:
            raise ChoiceError.among("measure", measure, MEASURES)
        if isinstance(rows, str) or isinstance(columns, str):
            raise ArgumentError("similarity_matrix takes lists; for two words, use word_similarity")
        down = self._senses(rows, pos, lang)
        across = down if columns is None else self._senses(columns, pos, lang)
        holder = self.holding(synset for group in down + across for synset in group)
        first, second = ([[it.number for it in group] for group in side] for side in (down, across))
        return holder.similarity.matrix(MEASURES[measure], first, second, bool(simulate_root), ic)

    def word_similarity(
        self, word: Synset | str, other: Synset | str, measure: str = "wup", **options: Any
    ) -> float | None:
        """The similarity of two words' closest senses.

        Args:
            word: A word or a synset.
            other: Another.
            measure: "path", "wup", "lch", "res", "lin" or "jcn".
            **options: Those of `similarity_matrix`.
        """
        value = self.similarity_matrix([word], [other], measure, **options).item()
        return None if np.isnan(value) else value

    path_similarity = staticmethod(Synset.path_similarity)
    wup_similarity = staticmethod(Synset.wup_similarity)
    lch_similarity = staticmethod(Synset.lch_similarity)
    res_similarity = staticmethod(Synset.res_similarity)
    lin_similarity = staticmethod(Synset.lin_similarity)
    jcn_similarity = staticmethod(Synset.jcn_similarity)

    def at(self, number: int) -> Synset:
        """The synset with a number.

        Args:
            number: Its place among all the synsets.
        """
        return self._synsets.get(number) or self._synsets.setdefault(number, Synset(self, number))

    def holding(self, synsets: Iterable[Synset]) -> "WordNet":
        """The WordNet, of this one and theirs, that has them all.

        Args:
            synsets: Synsets of any WordNet.
        """
        owners = {self, *(synset.wordnet for synset in synsets)}
        extended = {it.database.concepts: it for it in owners if it.database.concepts}
        if len(extended) > 1:
            raise WordNetError("the synsets come from different concept files; put them in one")
        return next(iter(extended.values()), self)

    def translations(self, lang: str) -> "Translations":
        """Another language's words for the synsets.

        Args:
            lang: "eng", "fas" or "nep"; or "en", "fa" or "ne".
        """
        for long, short in OTHER_LANGUAGES.items():
            if lang in (long, short):
                return _translations(short, long)
        raise ChoiceError.among("language", lang, self.langs())

    def topical_links(self, number: int) -> list[int]:
        """The numbers of the synsets that one is linked to by topic, the closest first.

        Args:
            number: Its place among all the synsets.
        """
        links, number = _topical_links(), self.database.base_of(number)
        bounds = links["bounds"]
        return list(links["targets"][bounds[number] : bounds[number + 1]].tolist())

    @cached_property
    def similarity(self) -> "Similarity":
        """The measures, by the synsets' numbers."""
        from morphlex.wordnet.similarity import Similarity  # with Numba, which is slow to load

        return Similarity(self.database)

    def _senses(self, items: object, pos: str | None, lang: str) -> list[list[Synset]]:
        """Those of each item. An empty cell has none."""
        return [
            [it] if isinstance(it, Synset) else self.synsets(next(arguments.texts([it])), pos, lang)
            for it in arguments.items("rows and columns", "lists of synsets or words", items)
        ]

    def _counted(self, corpus: Any) -> Counter[str]:
        """An item of several words that is no entry is a text, whose words are counted."""
        if isinstance(corpus, os.PathLike):
            corpus = TextFile.read(corpus).text
        if isinstance(corpus, str):
            return Counter(_WORD.findall(corpus))
        if isinstance(corpus, TextView):
            corpus = [word.norm for word in corpus.words]
        elif callable(getattr(corpus, "words", None)):
            corpus = corpus.words()
        items = Counter(corpus if isinstance(corpus, Mapping) else arguments.texts(corpus))
        counts: Counter[str] = Counter()
        for item, count in items.items():
            is_text = len(str(item).split()) > 1 and not self.synsets(item)
            for word in _WORD.findall(item) if is_text else [item]:
                counts[word] += count
        return counts

    def _lemmas(self, form: str, pos: str, irregular: bool) -> list[str]:
        """WordNet's own rules for inflection, on the whole form or else on each word of it."""

        def guesses(word: str) -> list[str]:
            listed = self.database.irregular.get(f"{word} {pos}", "").split() if irregular else []
            rules = _ENDINGS[pos]
            return [word, *(listed or (word[: -len(a)] + b for a, b in rules if word.endswith(a)))]

        def known(spellings: Iterable[str]) -> list[str]:
            return [each for each in dict.fromkeys(spellings) if self.database.lookup(each, pos)]

        key = _key(form)
        found, parts = known(guesses(key)), re.split("[-_]", key)
        if found or len(parts) == 1:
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
    if pos is not None and not set(arguments.text(pos, "pos")) <= {*CLASSES, ADJ_SAT}:
        raise ChoiceError.among("part of speech", pos, [*CLASSES, ADJ_SAT])
    return [each.replace(ADJ_SAT, ADJ) for each in pos or CLASSES]


def _key(word: str) -> str:
    return "_".join(composed(word).lower().replace("’", "'").split())
