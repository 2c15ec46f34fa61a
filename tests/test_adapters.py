import io
import pickle
import sys

import pyarrow.parquet
import pytest
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from morphlex.adapters.sklearn import Analyzer

TEXTS = ["🙂 Two geese. They left Paris.", None, "", "It rains."]


def test_a_notebook_shows_the_interlinear_view(nlp):
    html = nlp("<b> " * 600)._repr_html_()
    assert "<b>" not in html
    assert "more words" in html


def test_arrow(en):
    table = en.to_arrow(TEXTS, ["morphemes", "entities", "senses", "probabilities"])
    rows = table.to_pylist()
    for name in ("text", "start", "end", "lemma", "upos", "feats", "entity"):
        assert table[name].to_pylist() == [
            it for text in TEXTS for it in en(text or "").column(name)
        ]
    assert [(row["document"], row["sentence"]) for row in rows[-4:]] == [
        (0, 1),
        (3, 0),
        (3, 0),
        (3, 0),
    ]
    assert (rows[2]["morphemes"][0]["gloss"], rows[2]["sense"]) == ("PL", "goose.n.01")
    assert en.to_arrow([]).schema == en.to_arrow([None]).schema == en.to_arrow(["a"]).schema


def test_parquet(cli, write):
    path = write(
        "in.jsonl",
        '{"id": 7, "text": "Two geese"}\n{"text": "کتاب"}\n'
        '{"text": "It rains again and again and again"}',
    )
    assert cli("analyze", path, "-o", "out.parquet").status == 0
    rows = pyarrow.parquet.read_table("out.parquet").to_pylist()
    assert [(it["lemma"], it["sentence"], it["fields"]) for it in rows[1:4]] == [
        ("goose", 1, '{"id":7}'),
        ("کتاب", 2, None),
        ("it", 3, None),
    ]


def test_scikit_learn():
    vectorizer = pickle.loads(pickle.dumps(clone(TfidfVectorizer(analyzer=Analyzer("en")))))
    assert list(vectorizer.fit(["The geese ran!"]).get_feature_names_out()) == ["goose", "run"]


def test_a_pipeline_pickles_small(nlp):
    assert len(pickle.dumps(nlp)) < 400


@pytest.mark.parametrize("layers", ["tags,lemmas", "morphemes,chunks,entities,senses,ezafe"])
@pytest.mark.parametrize("text", ["They weren't “here”.", "کتاب هایم را می خوانم.", "केटाहरूले गरे।"])
def test_conllu_is_valid(cli, write, text, layers):
    from udtools import Validator

    path, report = (
        write("out.conllu", cli("analyze", "--text", text, "--layers", layers).out),
        io.StringIO(),
    )
    assert Validator(lang="ud", level=1, output=report).validate_files([str(path)]).passed(), (
        report.getvalue()
    )


@pytest.mark.slow
def test_scikit_learn_on_two_jobs():
    model = make_pipeline(TfidfVectorizer(analyzer=Analyzer("en", unit="stem")), MultinomialNB())
    texts = ["geese", "a goose", "two mice", "the mouse"]
    assert cross_val_score(model, texts, [0, 0, 1, 1], cv=2, n_jobs=2).tolist() == [1, 1]


@pytest.mark.slow
def test_pandas_and_polars(en):
    import polars

    table = en.to_arrow(TEXTS, ["morphemes"])
    assert list(table.to_pandas()["lemma"]) == polars.from_arrow(table)["lemma"].to_list()


@pytest.mark.slow
def test_spacy():
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("morphlex")
    [doc, empty] = pickle.loads(pickle.dumps(nlp)).pipe(
        ["The geese  weren't in Paris. They left.", ""]
    )
    assert (doc[1].pos_, doc[1].tag_, doc[1].lemma_, str(doc[1].morph)) == (
        "NOUN",
        "NNS",
        "goose",
        "Number=Plur",
    )
    assert ([(it.text, it.label_) for it in doc.ents], len(list(doc.sents)), len(empty)) == (
        [("Paris", "GPE")],
        2,
        0,
    )
    nlp = spacy.blank("ne")
    nlp.add_pipe("morphlex")
    assert [token.lemma_ for token in nlp("केटाहरूले काम गरे")] == ["केटा", "काम", "गर्नु"]


@pytest.mark.slow
def test_spark_on_two_executors(en, monkeypatch, tmp_path):
    import pyspark
    from pyspark.sql import SparkSession

    from morphlex.adapters.spark import analyze

    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("SPARK_HOME", pyspark.__path__[0])
    monkeypatch.setenv("SPARK_SCALA_VERSION", "2.13")
    monkeypatch.chdir(tmp_path)
    builder = SparkSession.builder.master("local-cluster[2,1,1024]").config(
        "spark.ui.enabled", "false"
    )
    with builder.getOrCreate() as spark:
        frame = spark.createDataFrame(
            list(enumerate(TEXTS * 5)), "id int, text string"
        ).repartition(4)
        rows = analyze(frame, en, layers=["entities"]).collect()
        assert spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3  # with the driver
    assert len(rows) == 20
    for row in rows:
        wanted = en.to_arrow([row.text], ["entities"]).drop_columns("document").to_pylist()
        assert row.asDict(recursive=True)["words"] == (None if row.text is None else wanted)
