"""The accuracy of senses and of word similarity: `python benchmarks/senses.py [dev|test|all]`."""

import sys
from itertools import chain

import numpy as np
from scipy.stats import spearmanr

import morphlex
from morphlex import wordnet
from morphlex.documents.views import batch_of
from morphlex.layers.senses import METHOD
from morphlex.layers.senses.chooser import METHODS, SenseChooser
from morphlex.pipeline import batcher_of
from morphlex.training.rebuild.corpora import read_lines
from morphlex.training.rebuild.wordnet import semcor
from morphlex.wordnet.information import MEASURES

TEST = ["senseval2", "senseval3", "semeval2013", "semeval2015"]
# Published figures are for "all", which has the dev set in it.
CORPORA = {"dev": ["semeval2007"], "test": TEST, "all": ["ALL"]}
RATINGS = ("rg65", "mc30", "wordsim353-similarity", "wordsim353-relatedness", "simlex999")


def f1(words, senses):
    pairs = [(word, sense) for word, sense in zip(words, senses, strict=True) if word.synsets]
    right = sum(bool(sense) and sense.number in word.synsets for word, sense in pairs)
    return 200 * right / (len(pairs) + sum(bool(sense) for _, sense in pairs))


def with_given_lemmas(nlp, documents):
    method = batcher_of(nlp).setup.option(METHOD)
    choose = SenseChooser(nlp.language, wordnet.WordNet(), method, as_given=True)
    senses = [choose(batch_of(semcor.with_given_lemmas(nlp, document))) for document in documents]
    return f1(chain.from_iterable(chain(*documents)), chain(*senses))


def from_words(nlp, documents):
    """A sentence at a time, with multiword entries taken apart. The first word answers for each."""
    sentences = list(chain(*documents))
    docs = nlp.pipe_words(" ".join(word.text for word in each).split() for each in sentences)
    senses = [
        doc.column("sense")[first]
        for sentence, doc in zip(sentences, docs, strict=True)
        for _, first, _ in semcor.split_words(sentence)
    ]
    return f1(chain(*sentences), senses)


def from_tokens(nlp, documents):
    """A sentence at a time, in the corpus's tokens, which keep multiword entries together."""
    sentences = list(chain(*documents))
    docs = nlp.pipe_words([word.text for word in each] for each in sentences)
    return f1(chain(*sentences), chain.from_iterable(doc.column("sense") for doc in docs))


def correlations():
    """A pair that WordNet can't compare counts as the least similar."""
    print("| Ratings |", " | ".join(MEASURES), "|")
    for name in RATINGS:
        rows = [line.split("\t") for line in read_lines(f"en/word-similarity/{name}.tsv")]
        found = (
            [wordnet.word_similarity(one, other, measure) or -np.inf for one, other, _ in rows]
            for measure in MEASURES
        )
        cells = (spearmanr(each, [float(row[2]) for row in rows]).statistic for each in found)
        print(f"| {name} |", " | ".join(f"{cell:.2f}" for cell in cells), "|")


if __name__ == "__main__":
    split, *methods = sys.argv[1:] or ["test"]
    documents = [it for name in CORPORA[split] for it in semcor.read(f"wsd-eval/{name}")]
    for method in methods or METHODS:
        nlp = morphlex.load("en", senses=method)
        scores = (
            f"{it.__name__} {it(nlp, documents):.1f}"
            for it in (with_given_lemmas, from_tokens, from_words)
        )
        print(f"{method}: {', '.join(scores)}")
    if not methods:
        correlations()
