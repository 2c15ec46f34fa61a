"""The shipped models on the dev sets, which guards against a change that quietly costs accuracy."""

import pytest

import morphlex
from morphlex.formats.tagged_corpus import read_corpus
from morphlex.training.rebuild.corpora import locate, read_treebank
from morphlex.training.rebuild.recipes import english, english_spans, nepali, persian

pytestmark = [pytest.mark.slow, pytest.mark.corpora]


@pytest.mark.parametrize(
    ("code", "corpus", "floors"),
    [
        ("en", english.ewt, {"Words": 99.2, "Sentences": 89, "UPOS": 95.7, "Lemmas": 96.9}),
        ("fa", persian.perdt, {"Words": 99.4, "Sentences": 99, "UPOS": 96, "Lemmas": 97.5}),
        ("ne", nepali.pan, {"Words": 99, "Sentences": 99, "XPOS": 95.3}),
    ],
)
def test_from_raw_text(load, code, corpus, floors):
    scores = morphlex.evaluate(load(code), corpus("dev"))["raw_text"]
    assert {name: scores[name] for name in floors if scores[name] < floors[name]} == {}


@pytest.mark.parametrize(
    ("tagger", "floor"),
    {
        "rules": 92,
        "frequency": 88,
        "ngram": 90,
        "hmm": 93.4,
        "hybrid": 93.9,
        "maxent": 94.2,
        "crf": 94.4,
        "bilstm-crf": 94.6,
    }.items(),
)
def test_classic_taggers(load, tagger, floor):
    report = morphlex.evaluate(load("en", tagger=tagger), english.ewt("dev"), gold_words=True)
    assert report["gold_words"]["XPOS"] >= floor


@pytest.mark.parametrize(
    ("code", "layer", "corpus", "floor"),
    [
        ("en", "chunks", english_spans.conll2000, 96),
        ("en", "entities", english_spans.uner, 72),
        ("fa", "entities", persian.parstwiner, 74),
        ("ne", "entities", nepali.ebiquity, 80),
    ],
)
def test_spans(load, code, layer, corpus, floor):
    assert morphlex.evaluate(load(code), corpus("dev"), layer=layer)["spans"]["f1"] >= floor


def test_training_on_the_nelralec_tags(tmp_path):
    sentences = read_treebank("ne/nnc_core/dev")
    nlp = morphlex.train(sentences[:5000], tmp_path, tagger="hmm")
    assert len(nlp.tags) > 80
    assert morphlex.evaluate(nlp, sentences[5000:], gold_words=True)["gold_words"]["XPOS"] > 90
    assert nlp("उनी घर गए।").words[2].lemma == "जानु"


@pytest.mark.parametrize(
    "name",
    [
        "pan_angle_tags.txt",
        "pan_nltk_indian.pos",
        "nnc_core_a01.xml",
        "nnc_general_web.xml",
        "bis_conll.txt",
    ],
)
def test_format_samples(name):
    words = [
        word for each in read_corpus(locate(f"ne/format_samples/{name}")) for word in each.words
    ]
    assert words
    assert all(word.tag.short.isascii() and not {"<", ">"} & set(word.form) for word in words)
