"""Accuracy against speed, as docs/curve.png: `python benchmarks/curve.py CACHE`.

CACHE is that of `python -m morphlex.training.rebuild en`. Models that it has already are kept.
"""

import sys
import tempfile
from pathlib import Path

import texts
import tools
from matplotlib import pyplot, ticker

import morphlex
from morphlex import evaluation
from morphlex.documents.records import SentenceRecord, WordRecord
from morphlex.documents.tags import Tag
from morphlex.training.rebuild.recipes import RECIPES, english

SHAPES = [(48, (1, 2, 1)), (64, (1, 2, 1)), (96, (1, 2, 1)), (128, (1, 2, 1)), (64, (1, 2, 1, 2))]
STEPS = 3000
STANZA = 1000, 96.20  # as published, on EWT test; the speed is an upper bound


def students(cache):
    for width, dilations in SHAPES:
        folder = cache / "en" / f"curve-{width}x{len(dilations)}"
        if not folder.exists():
            from morphlex.training.rebuild.distillation import distil

            lesson = RECIPES["en"].tags()
            shape = lesson.shape._replace(width=width, dilations=dilations, steps=STEPS)
            distil(RECIPES["en"], lesson._replace(shape=shape), cache / "en/labels").save(folder)
        yield f"{width}×{len(dilations)}", str(folder)


def accuracy(tool, gold):
    if tool != "spacy":
        name, _, tagger = tool.partition(":")
        given = morphlex.load(name, tagger=tagger or None)(evaluation.raw_text(gold))
        sentences = [[(it.text, it.upos) for it in each.words] for each in given.sentences]
    else:
        import spacy

        docs = spacy.load("en_core_web_sm", exclude=["parser", "ner"]).pipe(
            evaluation.raw_text(gold).split("\n\n")
        )
        sentences = [[(it.text, it.pos_) for it in doc if not it.is_space] for doc in docs]
    records = [
        SentenceRecord.of_words(WordRecord(text, Tag(upos)) for text, upos in it)
        for it in sentences
    ]
    return evaluation.score(gold, records)["UPOS"]


def measured(cache, folder):
    gold, paragraphs = english.ewt("dev"), texts.paragraphs("en")
    named = {
        "default": "en",
        "transformer": "en:transformer",
        "crf": "en:crf",
        "hmm": "en:hmm",
        "spaCy": "spacy",
    }
    for name, tool in [*named.items(), *students(cache)]:
        path = texts.write(
            folder / "text.txt",
            paragraphs,
            {"transformer": 3000, "spaCy": 50_000}.get(name, 500_000),
        )
        runs = 1 if name == "transformer" else 3
        speed = tools.median(tools.run, tools.words_a_second, tool, path, 32, runs=runs)
        point = speed, accuracy(tool, gold)
        print("{}: {:,.0f} words/s, UPOS {}".format(name, *point), flush=True)
        yield name, point


def plot(points):
    figure, (whole, near) = pyplot.subplots(
        1, 2, figsize=(9, 3.6), width_ratios=(3, 2), layout="constrained"
    )
    for name, point in (points | {"Stanza (published, on test)": STANZA}).items():
        is_student, is_peer = "×" in name, name.startswith(("spaCy", "Stanza"))
        colour = "#d1495b" if name == "default" else "#777" if is_peer else "#30638e"
        for axes in [whole, near] if is_student or name == "default" else [whole]:
            axes.scatter(*point, color=colour, s=14 if is_student else 36)
            if axes is near or not is_student:
                axes.annotate(
                    name,
                    point,
                    (0, 6),
                    textcoords="offset points",
                    ha="left" if point[0] < 5000 else "center",
                )
    whole.set(
        xscale="log", ylabel="UPOS F1 from raw text, EWT dev", title="morphlex's taggers and peers"
    )
    near.set(title=f"Width × depth after {STEPS:,} steps")
    for axes in whole, near:
        axes.set_xlabel("Words a second, one core")
        axes.margins(0.12)
        axes.xaxis.set_major_formatter(ticker.EngFormatter(sep=""))
    figure.savefig(Path(__file__).parents[1] / "docs/curve.png", dpi=110)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        plot(dict(measured(Path(sys.argv[1]), Path(scratch))))
