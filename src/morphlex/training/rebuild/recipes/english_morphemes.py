"""Learn to cut English words into morphemes."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import accumulate

from morphlex import store
from morphlex.documents.tags import Tag
from morphlex.languages import get_language
from morphlex.languages.en.affixes import Affixes
from morphlex.languages.en.inflection import ENDINGS
from morphlex.languages.en.parts import MorphemeCutter, Parts
from morphlex.loading import load
from morphlex.networks import letters
from morphlex.training.rebuild import manifest
from morphlex.training.rebuild.corpora import read_lines
from morphlex.training.rebuild.recipes import english_analyses
from morphlex.training.rebuild.recipes.english_stems import StemJudge, labelled
from morphlex.training.shape import Shape

_SHAPE = Shape(width=128, dilations=(1, 2, 1), steps=3_850, most_features=26_000, dropout=0.1)
_FEATURE_DROPOUT = 0.15
_HANDICAP = 0.5  # of leaving a letter uncut, since the chance of a cut is spread over many classes
_LOST_ENDINGS = ("e", "y", "a", "o", "us", "um", "is", "sis")  # hop(e)ing, fung(us)al
_COMMON = 20  # uses in the raw text
# One use may be the very word that is being learnt from, so it counts as none.
_USES_AS_A_PART = (1, 4, 20)
_TAGGED_SHARE = 3  # one paragraph in so many
_LEAST_TAGGED = 5  # uses of a word, for it to have a usual tag

# How often each text has each UPOS, XPOS and lemma.
Uses = Mapping[tuple[str, str, str, str], int]


def train_morphemes() -> store.Draft:
    paragraphs = [
        line
        for folder in ("en/raw", "en/raw-modern", "en/raw-fiction")
        for file in manifest.sources()[folder].files
        for line in read_lines(f"{folder}/{file}")
        if line and not line.startswith("# newdoc")
    ]
    words = (word for each in paragraphs for word in re.findall(r"[^\W\d_]+", each))
    counts = Counter(filter(str.islower, words))
    uses: Counter[tuple[str, str, str, str]] = Counter()
    for doc in load("en").pipe(paragraphs[::_TAGGED_SHARE]):
        uses.update(zip(*map(doc.column, ("text", "upos", "xpos", "lemma")), strict=True))
    return with_tables(train_network(counts), counts, uses)


def with_tables(network: store.Draft, counts: Mapping[str, int], uses: Uses) -> store.Draft:
    stems, rare_words = _listed_words(letters.LetterNetwork(network), counts)
    files = {
        "stems.tsv.gz": store.table_file(stems),
        "rare_words.tsv.gz": store.table_file(rare_words),
        "tags.tsv.gz": store.table_file(_usual_tags(uses)),
    }
    return network.plus(files, kind="morphemes", language="en")


def train_network(counts: Mapping[str, int]) -> store.Draft:
    from morphlex.training.rebuild.letters import LetterExample, train_letters

    gold, silver = (
        [
            LetterExample(word.lower(), english_analyses.classes_of(parts), word[0].isupper())
            for word, parts in analyses.items()
        ]
        for analyses in (english_analyses.gold(), _without_s(english_analyses.silver()))
    )
    known, cuts = _word_list(counts)
    return train_letters(
        gold,
        known,
        _LOST_ENDINGS,
        _SHAPE,
        silver=silver,
        cuts=cuts,
        feature_dropout=_FEATURE_DROPOUT,
        handicap=_HANDICAP,
    )


def _word_list(counts: Mapping[str, int]) -> tuple[dict[str, int], dict[str, int]]:
    """The class of each word that the network looks for inside others, and the words' cuts."""
    attested = english_analyses.silver() | english_analyses.gold()
    as_part = Counter(base for parts in attested.values() for _, base in parts)
    names_first = sorted(_without_s(attested).items(), key=lambda item: item[0].islower())
    stems = {word.lower(): parts for word, parts in names_first}
    headwords, listed = english_analyses.headwords(), get_language("en").words

    def class_of(word: str) -> int:
        count, word_classes = counts.get(word, 0), listed.get(word, "")
        in_text = 2 if count >= _COMMON else int(count > 2 or word in listed)
        number = bisect_left(_USES_AS_A_PART, as_part[word]) + 4 * in_text
        number += 12 * ("v" in word_classes) + 24 * ("a" in word_classes)
        if word in stems:
            analysis = letters.COMPLEX if len(stems[word]) > 1 else letters.SIMPLE
        else:
            analysis = letters.UNANALYSED if word in headwords else 0
        return number + analysis * letters.ANALYSIS_UNIT

    words = sorted(
        {*listed, *counts, *as_part, *stems, *headwords},
        key=lambda word: (-counts.get(word, 0) - 100 * as_part[word], word),
    )
    classes = {
        word: class_of(word)
        for word in words
        if letters.SHORTEST_WORD <= len(word) <= letters.LONGEST_WORD and word.isalpha()
    }
    known = {word: number for word, number in classes.items() if number}
    return known, {word: _cut_bits(parts) for word, parts in stems.items() if word in known}


def _without_s(analyses: Mapping[str, Parts]) -> dict[str, Parts]:
    """Words in -s are many, and add nothing to their stems."""
    return {word: parts for word, parts in analyses.items() if parts[-1][1] != "s"}


def _cut_bits(parts: Parts) -> int:
    return sum(1 << end - 1 for end in accumulate(len(text) for text, _ in parts[:-1]))


def _listed_words(
    network: letters.LetterNetwork, counts: Mapping[str, int]
) -> tuple[dict[str, str], dict[str, str]]:
    """The parts of the common dictionary words, and of rare ones that would be cut wrongly."""
    language = get_language("en")
    dictionary = [
        word
        for word, classes in language.words.items()
        if word.isalpha() and len(word) > 2 and set(classes) & set("nvar")
    ]
    attested = english_analyses.silver() | english_analyses.gold()
    guesses = dict(zip(dictionary, MorphemeCutter(network, {}, {}, ())(dictionary), strict=True))
    proposals = {
        word: [attested[word], guesses[word]] if word in attested else [guesses[word]]
        for word in dictionary
    }
    common = {word for word in dictionary if counts.get(word, 0) >= _COMMON}
    judge = StemJudge(proposals, counts, common)
    stems = {word: _line(judge(word)) for word in sorted({*common, *labelled()})}
    cutter = MorphemeCutter(network, stems, {}, Affixes(language, {}).suffixes)
    rare_words = {
        word: _line(judge(word))
        for word in dictionary
        if word not in stems and cutter.corrected(guesses[word]) != judge(word)
    }
    return stems, rare_words


def _line(parts: Parts) -> str:
    """As `read_parts` takes it; nothing for a word that stays whole."""
    if len(parts) == 1:
        return ""
    return " ".join(text if text == base else f"{text}/{base}" for text, base in parts)


def _usual_tags(uses: Uses) -> dict[str, str]:
    """Words are in lower case. One with capitals is listed if it is mostly a name: Baker."""
    language = get_language("en")
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for (text, upos, xpos, lemma), count in uses.items():
        if text.isalpha() and upos != "X":
            lemmas = (lemma.lower(), language.lemma(text, Tag(upos, xpos)).lower())
            is_inflected = xpos in ENDINGS and text.lower() not in lemmas
            tags[text][f"{upos} {xpos}" if is_inflected else upos] += count
    usual = {}
    for text, counts in tags.items():
        [(tag, count)] = counts.most_common(1)
        is_name = tag.startswith("PROPN") and count > tags.get(text.lower(), Counter()).total()
        is_word = text.islower() and not tag.startswith("PROPN")
        if counts.total() >= _LEAST_TAGGED and (is_name or is_word):
            usual[text] = tag
    return usual
