"""The lessons of the English chunker and of the English name finder."""

import re

from morphlex.documents.records import SentenceRecord, Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.training.rebuild.corpora import shuffled
from morphlex.training.rebuild.recipes import english_text, span_corpora
from morphlex.training.rebuild.recipes.recipe import Corpus, Lesson
from morphlex.training.rebuild.recipes.span_corpora import NAMES, mostly_with_spans, read_iob
from morphlex.training.shape import Shape

_AS_TYPED = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}"}
_MASC = {"PERSON": "PERSON", "ORG": "ORG", "LOC": "PLACE"}
_DOMAINS = ("ai", "literature", "music", "politics", "science")
_NAME = re.compile(r"[a-z,] [A-Z][a-z]")


def conll2000(split: str) -> Treebank:
    """The corpus has no dev part, so the last twentieth of its training part serves."""
    if split == "test":
        return read_iob("en/conll2000/test.txt")
    sentences = read_iob("en/conll2000/train.txt")
    cut = len(sentences) * 19 // 20
    return sentences[cut:] if split == "dev" else sentences[:cut]


def uner(split: str) -> Treebank:
    name = "train-prerelease" if split == "train" else split
    return read_iob(f"en/uner-ewt/{name}.iob2", NAMES, columns=(1, 2))


def chunks() -> Lesson:
    gold = conll2000("train")
    retyped = list(map(_as_segmented, gold))
    return Lesson(
        teacher_corpora=[gold + retyped[::2]],
        teacher_epochs=1,
        corpora=[Corpus(gold, 0.25)],
        variants=Corpus(retyped, 0.08),
        shape=Shape(width=96, dilations=(1, 2, 1, 2, 1), steps=7_000, most_features=24_000),
        raw_paragraphs=shuffled(english_text.news() + english_text.informal()[::6]),
        words_to_label=600_000,
    )


def entities() -> Lesson:
    gold = uner("train")
    masc = span_corpora.read_offsets("en/masc-ner/train.jsonl", "en", _MASC)
    wikipedia = [it for name in _DOMAINS for it in read_iob(f"en/crossner/{name}.train.iob2")]
    texts = english_text.informal() + english_text.news() + english_text.encyclopedic()
    return Lesson(
        teacher_corpora=[
            mostly_with_spans(gold, 0.3) + mostly_with_spans(gold, 0.1),
            mostly_with_spans(masc, 0)[::2],
        ],
        teacher_epochs=1,
        corpora=[Corpus(gold, 0.17), Corpus(masc, 0.04), Corpus(wikipedia, 0.02)],
        shape=Shape(96, (1, 2, 1, 2), steps=7_000, most_features=50_000, dropout=0.15),
        raw_paragraphs=shuffled([it for it in texts if 120 * len(_NAME.findall(it)) > len(it)]),
        words_to_label=900_000,
    )


def _as_segmented(sentence: SentenceRecord) -> SentenceRecord:
    """With the Penn Treebank's quotes and brackets as people type them, and hyphens apart."""
    words = []
    for word in sentence.words:
        typed = _AS_TYPED.get(word.form, word.form).replace("\\/", "/")
        first, *rest = re.split(r"(?<=\w)(-)(?=\w)", typed)
        inside = Tag(xpos=word.tag.xpos.replace("B-", "I-", 1))
        words += [WordRecord(first, word.tag), *(WordRecord(part, inside) for part in rest)]
    return SentenceRecord.of_words(words)
