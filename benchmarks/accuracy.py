"""Words, tags and lemmas on the test sets: `python benchmarks/accuracy.py [SECTION...]`."""

import textwrap

import tools

import morphlex
from morphlex.store import MODELS
from morphlex.taggers import TAGGERS
from morphlex.training.rebuild.corpora import read_treebank
from morphlex.training.rebuild.recipes import english, english_tokenizer, nepali, persian

TESTS = {"en": english.ewt, "fa": persian.perdt, "ne": nepali.pan}


def show(name, scores):
    print(f"{name}:", ", ".join(f"{key} {value}" for key, value in scores.items()), flush=True)


def default(folder):
    for code, corpus in TESTS.items():
        report = morphlex.evaluate(morphlex.load(code), corpus("test"))
        show(f"{code}, raw text", report["raw_text"])
        show(f"{code}, gold words", report["gold_words"])


def elsewhere(folder):
    nlp = morphlex.load("en")
    for genre, corpus in sorted(english.gum_by_genre("test").items()):
        show(f"GUM {genre}", morphlex.evaluate(nlp, corpus)["raw_text"])
    show("GUM", morphlex.evaluate(nlp, read_treebank("en/ud-gum/test"))["raw_text"])
    show(
        "iPerUDT",
        morphlex.evaluate(morphlex.load("fa"), read_treebank("fa/iperudt/test"))["raw_text"],
    )
    show(
        "NNC core",
        morphlex.evaluate(morphlex.load("ne"), nepali.nnc("test"), gold_words=True)["gold_words"],
    )


def novels(folder):
    """They have no gold sentences, so count those that look whole, or that wrapping spares."""
    nlp, paragraphs = morphlex.load("en"), english_tokenizer.novels("test")
    lines = [" ".join(paragraph.split()) for paragraph in paragraphs]
    wrapper = textwrap.TextWrapper(72, break_long_words=False, break_on_hyphens=False)
    plain, wrapped = (
        [(number, it.text) for number, doc in enumerate(nlp.pipe(texts)) for it in doc.sentences]
        for texts in (lines, map(wrapper.fill, lines))
    )
    unwrapped = set(plain)
    counts = {
        "whole": sum(looks_whole(text) for _, text in wrapped),
        "as without wrapping": sum(
            (n, text.replace("\n", " ")) in unwrapped for n, text in wrapped
        ),
    }
    shares = {name: round(100 * count / len(wrapped), 2) for name, count in counts.items()}
    show(f"{len(wrapped)} sentences of hard-wrapped novels", shares)


def looks_whole(sentence):
    return any(map(str.isalnum, sentence)) and not sentence[0].islower() and sentence[0] != ","


def on_gold_words(taggers):
    for code, corpus in TESTS.items():
        for tagger in (each for each in taggers if MODELS.has(code, each)):
            report = morphlex.evaluate(
                morphlex.load(code, tagger=tagger), corpus("test"), gold_words=True
            )
            show(
                f"{code} {tagger}",
                report["gold_words"] | {"unknown XPOS": report["unknown_words"]["XPOS"]},
            )


def classic(folder):
    on_gold_words([each for each in TAGGERS if each != "transformer"])


def transformer(folder):
    on_gold_words(["transformer"])


def nelralec(folder):
    """A user's own tag set: the National Corpus's, as its files have it."""
    corpora = [read_treebank(f"ne/nnc_core/{split}") for split in ("train", "test")]
    for tagger in ("hmm", "crf"):
        nlp = morphlex.train(corpora[0], folder / tagger, tagger=tagger)
        show(
            f"{tagger}, {len(nlp.tags)} tags",
            morphlex.evaluate(nlp, corpora[1], gold_words=True)["gold_words"],
        )


if __name__ == "__main__":
    tools.main([default, elsewhere, novels, classic, transformer, nelralec])
