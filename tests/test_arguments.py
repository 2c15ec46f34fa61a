"""A pipeline's calls do what was meant with what users really pass, or say what is wrong."""

import gc
import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import morphlex
from morphlex.documents.views import home_of

CELLS = ["Two geese.", None, "It rains."]
COLUMNS = {
    "list": CELLS,
    "NaN": ["Two geese.", float("nan"), "It rains."],
    "NumPy": np.array(["Two geese.", "", "It rains."]),
    "pandas": pd.Series(CELLS, index=[5, 3, 9]),
    "pandas objects": pd.Series(CELLS, dtype=object),
    "pandas strings": pd.Series(CELLS, dtype="string"),
    "pandas categories": pd.Series(CELLS, dtype="category"),
    "Arrow": pa.array(CELLS),
    "Arrow chunks": pa.chunked_array([CELLS[:1], CELLS[1:]]),
    "Arrow dictionary": pa.array(CELLS).dictionary_encode(),
}


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_an_empty_cell_is_an_empty_text(en, column):
    assert [doc.text for doc in en.pipe(column)] == ["Two geese.", "", "It rains."]
    assert en.to_arrow(column)["document"].to_pylist() == [0, 0, 0, 2, 2, 2]


@pytest.mark.parametrize(
    "sentences",
    [
        pa.array([["We", "ran"], None]),
        pa.array([["We", "ran"], None]).to_pandas(),
        [iter(["We", "ran"]), ()],
    ],
)
def test_ready_split_words_from_any_column(en, sentences):
    assert [doc.column("lemma") for doc in en.pipe_words(sentences)] == [["we", "run"], []]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda nlp: nlp.pipe(pd.DataFrame({"body": CELLS})), "one of its columns: 'body'"),
        (lambda nlp: nlp.to_arrow(pd.DataFrame({"body": CELLS})), "one of its columns"),
        (lambda nlp: nlp.to_arrow(pa.table({"body": CELLS})), "one of its columns: 'body'"),
        (lambda nlp: nlp.pipe({"id": "A text"}), "values()"),
        (lambda nlp: nlp.pipe(Path("a.txt")), "several texts"),
        (lambda nlp: list(nlp.pipe([7])), "not int"),
        (lambda nlp: list(nlp.pipe([{"text": "Hi"}])), "not dict"),
        (lambda nlp: nlp.pipe_words("We ran"), "several sentences"),
        (lambda nlp: list(nlp.pipe_words([[("We", "PRP")]])), "not tuple"),
        (lambda nlp: list(nlp.pipe_words([pd.DataFrame({"word": ["We"]})])), "list of words"),
        (lambda nlp: nlp.to_arrow([], None), "layers must be names"),
        (lambda nlp: nlp.pipe([], jobs="2"), "jobs must be a whole number"),
        (lambda nlp: nlp("Hi").column(["lemma"]), "one name"),
        (lambda nlp: nlp(None), "not NoneType"),
        (lambda nlp: nlp(["We", "ran"]), "not list"),
        (lambda nlp: nlp.annotate("Hi"), "takes a Doc"),
        (lambda nlp: nlp.lemmatize(None, "NOUN"), "a word must be a str"),
        (lambda nlp: nlp.lemmatize("geese", ""), "unknown tag"),
        (lambda nlp: nlp.stem(["geese"]), "a word must be a str"),
        (lambda nlp: nlp.segment(3), "a word must be a str"),
        (lambda nlp: nlp.inflect(None, "NNS"), "a lemma must be a str"),
        (lambda nlp: nlp.paradigm("go", ["VERB"]), "a tag must be a str"),
        (lambda nlp: morphlex.Doc.from_conllu(Path("a.conllu")), "must be a str"),
        (lambda nlp: morphlex.load(None), "a language's code"),
        (lambda nlp: morphlex.load("en", lexicons="a"), "no option 'lexicons'"),
        (lambda nlp: morphlex.load("en", names={"Acme": "ORG"}), "names must be a path"),
        (lambda nlp: morphlex.load("en", loop=2), "a loop is for a grammar"),
    ],
)
def test_a_mistake_is_named(en, call, message):
    with pytest.raises(morphlex.MorphlexError) as caught:
        call(en)
    assert message in str(caught.value)


@pytest.mark.parametrize("names", [["tag", "word"], ["POS", "lexeme"], ["label", "token"]])
def test_a_table_s_columns_are_known_by_their_names(tmp_path, names):
    table = pd.DataFrame([("DT", "the"), ("NN", "dog")], columns=names)
    nlp = morphlex.train([table], tmp_path / "model", tagger="frequency")
    assert nlp("the dog").column("xpos") == ["DT", "NN"]
    assert morphlex.evaluate(nlp, [table])["gold_words"]["XPOS"] == 100
    assert morphlex.ChunkGrammar("NP: {<DT><NN>}").parse(table).brackets() == "[NP the dog]"


def test_a_paradigm_by_xpos(en):
    assert en.paradigm("goose", "NN") == en.paradigm("goose", "NOUN")


def test_onnx_runtime_reports_nothing_to_its_maker():
    script = (
        "import morphlex, os, sys; print(os.environ[sys.argv[1]], 'onnxruntime' in sys.modules)"
    )
    name = "ORT_DISABLE_TELEMETRY"
    environment = {key: value for key, value in os.environ.items() if key != name}
    output = subprocess.check_output([sys.executable, "-c", script, name], env=environment)
    assert output.split() == [b"1", b"False"]


def test_the_plumbing_is_not_public(en):
    public = {name for thing in (en, en("Hi")) for name in dir(thing) if name[0] != "_"}
    assert not [name for name in public if "batch" in name or "passage" in name]


def texts(count):
    return [
        f"Maria Lopez didn't sell {number} geese in Paris. They flew." for number in range(count)
    ]


def room(doc):
    """The characters that a Doc keeps alive."""
    return len(home_of(doc).batch.text)


def test_a_doc_that_is_kept_from_a_loop_lets_go_of_the_others(en):
    kept = [doc for number, doc in enumerate(en.pipe(texts(4000))) if number % 200 == 0]
    assert max(map(room, kept)) < 4 * sum(len(doc.text) for doc in kept)
    assert all(home_of(doc).batch.types is not home_of(en("")).batch.types for doc in kept)


def test_a_doc_is_the_same_after_its_neighbours_are_gone(en):
    docs = list(en.pipe([*texts(300), "", ""]))
    doc, empty = docs[177], docs[-1]
    word, entity, _ = doc.words[4], doc.entities[1], doc.column("confidence")
    assert room(doc) > 100 * len(doc.text)  # while all are in use, they are analysed together
    del docs
    gc.collect()
    assert room(doc) < 5 * len(doc.text)
    alone = en(doc.text)
    assert doc.to_conllu(en.layers) == alone.to_conllu(en.layers)
    assert (word.lemma, word.start, entity.text) == ("sell", 19, "Paris")
    assert pickle.loads(pickle.dumps(entity)).words[0].entity == "B-GPE"
    assert empty.words == []


def test_slices_of_a_frame_keep_their_labels_in_an_index():
    frame, index = pd.DataFrame({"text": ["owl", "hen", "ox", "elk"]}), morphlex.Index("en")
    index.add(frame.iloc[2:])
    index.add(frame.iloc[:2])
    assert {id: index[id]["text"] for id in index} == frame["text"].to_dict()


def test_an_index_doesn_t_guess_between_a_record_and_ids():
    with pytest.raises(morphlex.MorphlexError, match="put a record in a list"):
        morphlex.Index("en").add({"text": "owl", "title": "hen"})
