"""The accuracy of morphemes and inflection: `python benchmarks/morphology.py [dev|test]`."""

import re
import sys
from collections import Counter, defaultdict
from itertools import accumulate
from pathlib import Path

import morphlex
from morphlex import wordnet
from morphlex.languages.en.inflection import ENDINGS
from morphlex.languages.fa.cleaning import ZWNJ, fold
from morphlex.layers.morphemes import segment
from morphlex.training.rebuild.corpora import read_lines
from morphlex.training.rebuild.recipes import english, nepali
from morphlex.training.rebuild.recipes.english_analyses import segmented


def f1(right, given, wanted):
    return 200 * right / (given + wanted)


def common_length(first, second):
    """Of the longest common subsequence, by which the shared task counts right morphemes."""
    row = [0] * (len(second) + 1)
    for one in first:
        above, row = row, [0]
        for place, other in enumerate(second):
            row.append(above[place] + 1 if one == other else max(above[place + 1], row[-1]))
    return row[-1]


def morpheme_f1(analyses, rows):
    given = [[each.base for each in morphemes] for morphemes in analyses]
    wanted = ["@@".join(words).split("@@") for _, words in rows]
    return f1(sum(map(common_length, given, wanted)), sum(map(len, given)), sum(map(len, wanted)))


def english_segmentation(split):
    nlp, words = morphlex.load("en"), segmented(f"word.{split}")
    yield "words, F1", morpheme_f1(segment(nlp.language, [word for word, _ in words]), words)
    sentences = segmented(f"sentence.{split}")
    docs = nlp.pipe_words(text.split() for text, _ in sentences)
    analyses = [[each for word in doc.column("morphemes") for each in word] for doc in docs]
    yield "sentences, F1", morpheme_f1(analyses, sentences)


def english_inflection(split):
    attested, nlp = defaultdict(set), morphlex.load("en")
    for form, tag, lemma, *_ in (word for each in english.ewt(split) for word in each.words):
        is_open = lemma and tag.xpos.startswith(("NN", "VB", "JJ", "RB"))
        if is_open and not re.search("Typo|Abbr", tag.feats):
            attested[lemma, tag.xpos].add(form.lower())
    right = {key: nlp.inflect(*key).lower() in forms for key, forms in attested.items()}
    yield "pairs with an attested form", 100 * sum(right.values()) / len(right)
    inflected = [value for (_, xpos), value in right.items() if xpos in ENDINGS]
    yield "the same, inflected tags only", 100 * sum(inflected) / len(inflected)


def english_round_trip(split):
    """Of the verbs that SemCor attests, which needs no test set."""
    nlp = morphlex.load("en")
    verbs = [
        word
        for word, classes in nlp.language.words.items()
        if "v" in classes and word.isalpha() and any(it.count() for it in wordnet.lemmas(word, "v"))
    ]
    right = [
        nlp.lemmatize(form, xpos) == verb
        for verb in verbs
        for xpos, form in {it.xpos: it.text for it in nlp.paradigm(verb, "VERB")}.items()
        if xpos in ENDINGS
    ]
    yield f"forms of {len(verbs)} verbs that lemmatise back", 100 * sum(right) / len(right)


def persian_segmentation(split):
    def cuts(texts):
        return set(accumulate(len(text.replace(ZWNJ, "")) for text in texts[:-1]))

    rows = [line.split("\t") for line in read_lines(f"fa/perseglex/{split}.tsv")]
    analyses = segment(morphlex.load("fa").language, [row[0] for row in rows])
    given = [cuts([each.text for each in morphemes]) for morphemes in analyses]
    wanted = [cuts(row[-1].split()) for row in rows]
    right = sum(map(len, map(set.intersection, given, wanted)))
    yield "boundary F1", f1(right, sum(map(len, given)), sum(map(len, wanted)))


def persian_generation(split):
    nlp, forms, results = morphlex.load("fa"), defaultdict(set), Counter()
    for lemma, form, feats in (it.split("\t") for it in read_lines("fa/unimorph/fas.tsv") if it):
        if "COL" not in feats:
            forms[lemma].add(form)
    for lemma, wanted in forms.items():
        made = {fold(each.text) for each in nlp.paradigm(lemma, "VERB")}
        results.update(fold(" ".join(nlp.language.clean(it.split()))) in made for it in wanted)
    yield "UniMorph's formal forms", 100 * results[True] / results.total()


def nepali_roots(split):
    nlp, results = morphlex.load("ne"), Counter()
    language = nlp.language

    def is_known(morphemes):
        roots = [each.base for each in morphemes if each.kind == "root"]
        return all(root in language.words or root in language.verbs.roots for root in roots)

    sentences = [sentence.words for sentence in nepali.pan(split)]
    docs = nlp.pipe_words([word.form for word in words] for words in sentences)
    for words, doc in zip(sentences, docs, strict=True):
        pairs = zip(words, doc.column("morphemes"), strict=True)
        results.update(
            is_known(it) for word, it in pairs if word.tag.upos in ("NOUN", "VERB", "AUX")
        )
    yield "PAN's nouns and verbs with a known root", 100 * results[True] / results.total()
    rows = [line.split(";") for line in read_lines("ne/apertium_forms/verb.ne.speling")]
    verbs = [nlp.segment(row[1]) for row in rows if len(row) > 2]
    found = [
        any(it.kind == "root" and it.base in language.verbs.roots for it in each) for each in verbs
    ]
    yield "Apertium's verbs with a verb root", 100 * sum(found) / len(found)


def nepali_stems(split):
    """A form is right if it gets the stem of its lemma, and no other lemma of the list does."""
    from Stemmer import Stemmer

    lines = Path(__file__).with_name("nepali_stems.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in lines if line and not line.startswith("#")]
    for name, stem in (
        ("morphlex", morphlex.load("ne").stem),
        ("Snowball", Stemmer("nepali").stemWord),
    ):
        owners = Counter(stem(lemma) for lemma, *_ in rows)
        right = [
            stem(it) == stem(row[0]) and owners[stem(it)] == 1 for row in rows for it in row[1:]
        ]
        yield f"{len(right)} forms, {name}", 100 * sum(right) / len(right)


MEASURES = (
    english_segmentation,
    english_inflection,
    english_round_trip,
    persian_segmentation,
    persian_generation,
    nepali_roots,
    nepali_stems,
)

if __name__ == "__main__":
    split, *names = sys.argv[1:] or ["test"]
    for measure in (each for each in MEASURES if not names or each.__name__ in names):
        for name, value in measure(split):
            print(f"{measure.__name__}: {name}: {value:.2f}", flush=True)
