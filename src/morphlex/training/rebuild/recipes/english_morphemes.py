"""Learn to cut English words into morphemes."""

import math
import re
from collections import Counter
from functools import cache

from morphlex import store, wordnet
from morphlex.documents.tags import Tag
from morphlex.languages import get_language
from morphlex.languages.en.inflection import ENDINGS, regular
from morphlex.languages.en.parts import MorphemeCutter, Parts, parts_of
from morphlex.training.rebuild.corpora import read_lines
from morphlex.training.rebuild.recipes import english_text
from morphlex.training.shape import Shape

_SHAPE = Shape(width=80, dilations=(1, 2, 1, 2), steps=3_000, most_features=30_000, dropout=0.3)
_RESTORED = [(0, "e"), (1, "y"), (1, "")]  # hop(e)ing, happi, stopp
_COMMON = 20  # uses in the raw text


def segmented(name: str) -> list[tuple[str, list[str]]]:
    """Words or sentences, with their morphemes."""
    rows = (line.split("\t") for line in read_lines(f"en/sigmorphon2022-segmentation/{name}.tsv"))
    return [(row[0], row[1].replace(" @@", "@@").split()) for row in rows if len(row) > 1]


def train_morphemes() -> store.Draft:
    from morphlex.training.rebuild.letters import Spelt, train_letters

    examples = [Spelt(*each) for each in _examples()]
    known = _word_list([parts_of(each.word, each.classes) for each in examples])
    draft = train_letters(examples, known, _RESTORED, _SHAPE)
    return with_exceptions(draft)


def with_exceptions(draft: store.Draft) -> store.Draft:
    """Common words get their attested parts, less any that are only history: corner stays whole."""
    split = MorphemeCutter(draft.plus({"exceptions.tsv": b"", "simple.txt": b""}))
    attested = {word: classes for word, classes, is_name in _examples() if not is_name}
    common = [word for word, count in _counts().items() if count >= _COMMON and len(word) > 2]
    exceptions, simple = {}, []
    for word, guessed in zip(common, split(common), strict=True):
        parts = _transparent(parts_of(word, attested[word]) if word in attested else guessed)
        parts = parts if len(parts) > 1 else _uninflected(word)
        if parts != guessed:
            exceptions[word] = " ".join(_spelt(parts))
        simple += [word] * (
            len(parts) == 1 and bool(wordnet.lemmas(word)) and (len(guessed) > 1 or len(word) < 7)
        )
    files = {
        "exceptions.tsv": store.table_file(exceptions),
        "simple.txt": "\n".join(sorted(simple)).encode(),
    }
    return draft.plus(files, kind="morphemes", language="en")


def _examples() -> list[tuple[str, list[str], bool]]:
    """Each word, the class of each of its letters, and whether it has a capital."""
    words = {
        word: bases.split("@@")
        for name in ("sentence.train", "word.train-partial")
        for text, analyses in segmented(name)
        if len(text.split()) == len(analyses)
        for word, bases in zip(text.split(), analyses, strict=True)
        if word.isalpha() and word.isascii() and len(word) > 2
    }
    return [
        (word.lower(), classes, word[0].isupper())
        for word, bases in words.items()
        if (classes := _classes(word.lower(), [base.lower() for base in bases]))
    ]


@cache
def _counts() -> Counter[str]:
    return Counter(re.findall(r"\b[a-z]+\b", "\n".join(english_text.everything())))


def _word_list(analyses: list[Parts]) -> dict[str, int]:
    """A word's class says how common it is, in text and as a morpheme, and if WordNet lists it."""
    counts, listed = _counts(), get_language("en").words
    # One use may be the very word that is being learnt from, so it counts as none.
    as_part = Counter(base for parts in analyses for _, base in parts)
    words = {
        *listed,
        *(it for it in counts if counts[it] > 1),
        *(it for it in as_part if as_part[it] > 1),
    }
    return {
        word: 1
        + min(int(math.log(counts[word] + 1, 12)), 2)
        + 3 * sum(as_part[word] > least for least in (1, 4, 20))
        + 12 * sum(2**n for n, letter in enumerate("nvaN") if letter in listed.get(word, ""))
        for word in sorted(words, key=lambda word: (-counts[word] - 100 * as_part[word], word))
        if 2 < len(word) < 15 and word.isalpha()
    }


def _classes(word: str, bases: list[str]) -> list[str] | None:
    """The cuts that leave the parts most like their bases; None if no cuts come near."""

    @cache
    def best(start: int, index: int) -> tuple[float, Parts]:
        if index == len(bases):
            return (0 if start == len(word) else math.inf), []
        base, options = bases[index], [(math.inf, Parts())]
        for end in range(start + 1, min(start + len(base) + 3, len(word)) + 1):
            text, (cost, rest) = word[start:end], best(end, index + 1)
            # A letter between two parts goes with the first, but the e of boxes goes with its s.
            changes = len(text) + len(base) - 2 * _shared(text, base)
            cost += 0.5 if (text, base) == ("es", "s") else changes + 0.01 * index * len(text)
            options.append((cost, [(text, base), *rest]))
        return min(options)

    cost, parts = best(0, 0)
    return _spelt(parts) if cost < 7 else None


def _spelt(parts: Parts) -> list[str]:
    classes = []
    for text, base in parts:
        shared = _shared(text, base)
        classes += [*[""] * (len(text) - 1), f"{len(text) - shared}{base[shared:]}"]
    return classes


def _shared(text: str, base: str) -> int:
    """How many letters the two start with alike."""
    return [*map(str.__eq__, text, base), False].index(False)


def _transparent(parts: Parts) -> Parts:
    """The longest start of the word that is not known to come from a shorter one is one part."""
    for size in range(len(parts), 1, -1):
        texts, bases = zip(*parts[:size], strict=True)
        own, stem = "".join(texts[:-1]) + bases[-1], "".join(texts[:-2]) + bases[-2]
        own = own if size < len(parts) else "".join(texts)
        sources = {stem, "".join(texts[1:-1]) + bases[-1], *bases}
        is_regular = bases[-1] in ("ly", "ness", "less", "ful") or _is_inflected(
            own, stem, bases[-1]
        )
        if wordnet.lemmas(own) and not is_regular and not _comes_from(own, sources):
            return [("".join(texts), own), *parts[size:]]
    return parts


def _uninflected(word: str) -> Parts:
    """The corpus leaves some plain inflections whole: faster."""
    for upos, xpos in (
        ("ADJ", "JJR"),
        ("ADJ", "JJS"),
        ("VERB", "VBG"),
        ("VERB", "VBD"),
        ("NOUN", "NNS"),
    ):
        stem, ending = get_language("en").lemma(word, Tag(upos, xpos)), ENDINGS[xpos][0]
        if stem != word == regular(stem, xpos) and _is_inflected(word, stem, ending):
            return parts_of(word, _classes(word, [stem, ending]) or ())
    return [(word, word)]


def _is_inflected(word: str, stem: str, ending: str) -> bool:
    """The stem must be of the right class, and not far rarer: number is not more numb."""
    classes = {"s": "nv", "ed": "v", "en": "v", "ing": "v", "er": "ar", "est": "ar"}.get(ending)
    own, stems = wordnet.lemmas(word), wordnet.lemmas(stem, classes) if classes else []
    return bool(stems) and 3 * sum(it.count() for it in stems) >= sum(it.count() for it in own)


def _comes_from(word: str, sources: set[str]) -> bool:
    """Whether WordNet links the word to one of `sources`, or defines it with one."""
    stem_of = get_language("en").morphology.stem
    wanted = {stem_of(source) for source in sources if len(source) > 2}
    for lemma in wordnet.lemmas(word):
        synset = lemma.synset()
        linked = lemma.derivationally_related_forms() + lemma.pertainyms() + lemma.antonyms()
        names = [each.name() for each in linked]
        names += [name for above in synset.hypernyms() for name in above.lemma_names()]
        words = set(re.findall("[a-z]+", " ".join([synset.definition(), *names]).lower()))
        if wanted & {stem_of(each) for each in words if not each.startswith(word)}:
            return True
    return False
