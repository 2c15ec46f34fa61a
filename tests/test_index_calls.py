"""Each call of an index does what was meant, or says what is wrong."""

import datetime
import json
import pickle

import numpy as np
import pyarrow as pa
import pytest

from morphlex import Index, MorphlexError

ROWS = [{"id": 4, "text": "An owl.", "year": 2020}, {"id": 9, "text": None, "year": None}]


def index_of(documents):
    index = Index("en")
    index.add(documents)
    return index


def contents(index):
    return {id: index[id] for id in index}


def frame(*arguments, **options):
    return pytest.importorskip("pandas").DataFrame(*arguments, **options)


@pytest.mark.parametrize(
    "shape",
    [
        list,
        iter,
        pa.Table.from_pylist,
        frame,
        lambda rows: frame(rows).convert_dtypes(),
        lambda rows: frame(rows).itertuples(index=False),
        lambda rows: pytest.importorskip("polars").DataFrame(rows),
    ],
)
def test_records_and_tables(shape):
    index = index_of(shape(ROWS))
    assert contents(index) == {4: ROWS[0], 9: {**ROWS[1], "text": ""}}
    assert ([hit.id for hit in index.search("owl")], index.search("text")) == ([4], [])


@pytest.mark.parametrize(
    "shape",
    [
        list,
        np.array,
        pa.array,
        lambda texts: pa.chunked_array([texts]),
        lambda texts: frame({"text": texts})["text"],
        lambda texts: frame({"Text": texts}),
    ],
)
def test_texts_without_ids_are_numbered_and_replace_nothing(shape):
    index = index_of(shape(["ox", None]))
    index.add(shape(["hen"]))
    assert contents(index) == {0: {"text": "ox"}, 1: {"text": ""}, 2: {"text": "hen"}}


def test_the_labels_of_pandas_are_ids():
    table = frame({"text": ["ox", "hen"]}, index=["a", "b"])
    assert list(index_of(table)) == list(index_of(table["text"])) == ["a", "b"]


def test_one_record_alone():
    assert contents(index_of(ROWS[0])) == {4: ROWS[0]}


def test_numpy_ids_and_fields(tmp_path):
    fields = {"n": np.int8(3), "day": datetime.date(2024, 5, 1), "odd": [np.nan, np.inf]}
    index = index_of(zip(np.arange(2), [{"text": "ox", **fields}, "ox hen"], strict=True))
    index.save(tmp_path)
    [hit] = Index.open(tmp_path).similar(np.int64(1), np.int64(5))
    assert (type(hit.id), hit.fields) == (int, {"n": 3, "day": "2024-05-01", "odd": [None, None]})


def test_a_title_is_searched_in_any_case():
    assert len(index_of({"a": {"Title": "Owls", "TEXT": "They hunt."}}).search("owl hunt")) == 1


@pytest.mark.parametrize("shape", [iter, pa.array, lambda it: frame({"q": it})["q"]])
def test_search_all_takes_any_column(shape):
    hits = index_of(["ox", "hen"]).search_all(shape(["hen", None, "ox"]))
    assert [[hit.id for hit in each] for each in hits] == [[1], [], [0]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda it: it.add("a text"), "add takes"),
        (lambda it: it.add(None), "add takes"),
        (lambda it: it.add([(1, "a", "b")]), "rows of 3 values"),
        (lambda it: it.add([{"id": 1, "body": "a"}]), 'a field named "text"'),
        (lambda it: it.add([{"id": 1, "text": "a"}, {"id": 1, "text": "b"}]), "two documents"),
        (lambda it: it.add([{"id": None, "text": "a"}]), "an id must be"),
        (lambda it: it.add({"id": [1, 2], "text": ["a", "b"]}), "an id must be"),
        (lambda it: it.add({1.5: "a"}), "an id must be"),
        (lambda it: it.add({1: b"a"}), "a text that is a str"),
        (lambda it: it.add({1: {"text": "a", "tags": {"x"}}}), "must be JSON"),
        (lambda it: it.remove([0]), "an id must be"),
        (lambda it: it.search(["ox"]), "a query must be a str"),
        (lambda it: it.search("ox", 1.5), "k must be a whole number"),
        (lambda it: it.search("ox", weighting="bm26"), "unknown weighting"),
        (lambda it: it.search_all("ox"), "several texts"),
        (lambda it: it.search_all(pa.table({"q": ["ox"]})), "one of its columns"),
        (lambda it: it.search_all([1]), "must be a str"),
        (lambda it: it.similar("0"), "no document '0'"),
        (lambda it: it.keywords(0, -1), "k must be 0 or more"),
        (lambda it: it["other"], "no document"),
        (lambda it: Index(["ox"]), "takes a language"),
        (pickle.dumps, "save it"),
    ],
)
def test_a_wrong_call_is_explained_and_changes_nothing(call, message):
    index = index_of(["ox"])
    with pytest.raises(MorphlexError, match=message):
        call(index)
    assert contents(index) == {0: {"text": "ox"}}


def test_the_command_line_reaches_integer_ids(cli):
    index_of({1: "red owl", 2: "red hen", 3: "ox"}).save(".morphlex-index")
    assert json.loads(cli("search", "--like", 1, "--json").out)["id"] == 2
    assert "owl" in cli("search", "--keywords", 1).out
    assert "2 documents" in cli("index", "--remove", 1).err


def test_json_output_has_no_nan(cli, write):
    write("a.jsonl", '{"text": "An owl.", "rating": NaN}')
    cli("index", "a.jsonl")
    assert json.loads(cli("search", "owl", "--json").out)["fields"] == {"rating": None}
    assert "0 added" in cli("index", "a.jsonl").err
