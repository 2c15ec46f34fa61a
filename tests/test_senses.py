import json
import pickle

import pytest

from morphlex import Doc, MorphlexError


def senses(doc):
    return {word.text: word.sense.name() for word in doc.words if word.sense}


def test_context_chooses(en):
    assert (
        senses(en("The bank pays interest on deposits."))["bank"]
        == "depository_financial_institution.n.01"
    )
    assert senses(en("We sat on the muddy bank of the river."))["bank"] == "bank.n.01"


def test_only_content_words_have_senses_and_a_phrase_has_one(en):
    found = senses(en("She gave up eating the hot dogs."))
    assert found.keys() == {"gave", "up", "eating", "hot", "dogs"}
    assert found["gave"] == found["up"]
    assert found["hot"] == found["dogs"]
    assert found["dogs"] in ("frank.n.02", "hotdog.n.02")  # with its bun or without


@pytest.mark.parametrize(
    ("method", "sense"),
    [("first", "bank.n.01"), ("lesk", "depository_financial_institution.n.01")],
)
def test_methods_by_name(load, method, sense):
    text = "The bank accepts deposits of money, holds the mortgage and cashed a check."
    assert senses(load("en", senses=method)(text))["bank"] == sense


def test_persian_and_nepali(fa, ne, load):
    assert senses(fa("او کتاب‌ها را خواند."))["کتاب‌ها"] == "book.n.01"
    assert senses(ne("म पानी पिउँछु।"))["पानी"].startswith("water.n")
    with pytest.raises(MorphlexError, match="graph, first"):
        load("fa", senses="lesk")


def test_a_text_gets_the_same_senses_in_any_batch(en):
    texts = ["The river rose over its bank.", "", "Interest rates fell at the bank.", "Hot", "dog"]
    alone = [en(text).column("sense") for text in texts]
    assert [doc.column("sense") for doc in en.pipe(texts)] == alone
    assert pickle.loads(pickle.dumps(en(texts[0]))).column("sense") == alone[0]


def test_given_lemmas_are_kept(en):
    doc = en.annotate(Doc.from_conllu("1\tsaw\tsaw\tVERB\t_\t_\t_\t_\t_\t_\n"))
    assert (doc.words[0].lemma, doc.words[0].sense.name()) == ("saw", "saw.v.01")


def test_a_users_concept(cli, write):
    concepts = write("c.tsv", "Zoomer Mini\tcar.n.01\nFalcon\tcar.n.01")
    result = cli(
        "analyze",
        "--concepts",
        concepts,
        "-f",
        "jsonl",
        "--text",
        "We drove a Zoomer Mini and a Ford-built Falcon.",
    )
    found = {it["text"]: it["sense"] for it in json.loads(result.out)["sentences"][0]["words"]}
    assert (found["Mini"], found["Falcon"]) == ("zoomer_mini.n.01", "falcon.n.02")
