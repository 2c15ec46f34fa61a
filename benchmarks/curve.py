"""Accuracy against speed, as docs/curve.png: `python benchmarks/curve.py [MODEL_FOLDER...]`.

Every point is measured here. Folders of other English taggers are plotted beside the shipped ones.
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
from morphlex.training.rebuild.recipes import english

TOOLS = {
    "default": "en",
    "transformer": "en:transformer",
    "crf": "en:crf",
    "hmm": "en:hmm",
    "spaCy": "spacy",
}
WORDS, FEWER_WORDS = 500_000, {"transformer": 3000, "spaCy": 50_000}
COLOURS = {"default": "#d1495b", "spaCy": "#777"}


def accuracy(tool, gold):
    text = evaluation.raw_text(gold)
    if tool == "spacy":
        import spacy

        docs = spacy.load("en_core_web_sm", exclude=["parser", "ner"]).pipe(text.split("\n\n"))
        sentences = [[(it.text, it.pos_) for it in doc if not it.is_space] for doc in docs]
    else:
        name, _, tagger = tool.partition(":")
        doc = morphlex.load(name, tagger=tagger or None)(text)
        sentences = [[(it.text, it.upos) for it in each.words] for each in doc.sentences]
    records = [
        SentenceRecord.of_words(WordRecord(form, Tag(upos)) for form, upos in each)
        for each in sentences
    ]
    return evaluation.score(gold, records)["UPOS"]


def measured(named, folder):
    gold, paragraphs = english.ewt("dev"), texts.paragraphs("en")
    for name, tool in named.items():
        path = texts.write(folder / "text.txt", paragraphs, FEWER_WORDS.get(name, WORDS))
        runs = 1 if name == "transformer" else 3
        speed = tools.median(tools.run, tools.words_a_second, tool, path, 32, runs=runs)
        point = speed, accuracy(tool, gold)
        print("{}: {:,.0f} words/s, UPOS {}".format(name, *point), flush=True)
        yield name, point


def plot(points, path):
    figure, axes = pyplot.subplots(figsize=(6.4, 3.6), layout="constrained")
    for name, point in points.items():
        axes.scatter(*point, color=COLOURS.get(name, "#30638e"), s=36)
        axes.annotate(name, point, (0, 6), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Words a second, one core")
    axes.set(ylabel="UPOS F1 from raw text, EWT dev", title="morphlex's taggers, and spaCy")
    axes.margins(0.12)
    axes.xaxis.set_major_formatter(ticker.EngFormatter(sep=""))
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    others = {Path(it).name: it for it in sys.argv[1:]}
    with tempfile.TemporaryDirectory() as scratch:
        points = dict(measured(TOOLS | others, Path(scratch)))
    plot(points, Path(__file__).parents[1] / "docs/curve.png")
