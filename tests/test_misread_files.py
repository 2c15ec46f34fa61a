"""Files that could be taken for something else are read as meant, or refused with the cause."""

import gzip
import json

import pytest

import morphlex


def test_a_row_that_holds_the_field_s_name_is_no_header(cli, refusal, write):
    path = write("a.csv", "id,type,body\n1,image,A cat\n2,text,A dog\n3,video,A cow\n")
    assert "no column is named 'text'" in refusal("analyze", path)
    assert cli("analyze", path, "--field", "body", "-f", "jsonl").out.count("\n") == 3


def test_nan_is_an_empty_text(cli, write):
    path = write("a.jsonl", json.dumps({"id": 2, "text": float("nan")}))
    assert json.loads(cli("analyze", path, "-f", "jsonl").out)["sentences"] == []


def test_markup_is_not_analysed_unasked(cli, refusal, write):
    assert "--input html" in refusal("analyze", write("a.xml", "<p>Geese</p>"))
    assert cli("analyze", "a.xml", "--input", "html", "-f", "tagged").out.startswith("Geese/")
    assert cli("analyze", write("a.json", '{"text": "Geese"}'), "-f", "tagged").out.startswith(
        "Geese/"
    )
    assert "an array" in refusal("analyze", write("b.json", '[{"text": "Geese"}]'))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "The caf\xe9".encode("cp1252")),
        ("a.csv", "id,price\n1,2\n"),
        ("a.jsonl", '{"id": 1}'),
        ("a.txt.gz", gzip.compress(b"Some words")[:-9]),
    ],
)
def test_a_bad_file_in_a_folder_is_named_and_passed_over(cli, write, name, content):
    write(f"texts/{name}", content)
    write("texts/b.txt", "Geese fly.")
    result = cli("analyze", "texts", "-f", "tagged")
    assert (result.status, result.out) == (0, "Geese/NOUN fly/VERB ./PUNCT\n")
    assert f"passing over texts/{name}" in result.err


def test_a_concordance_expands_wildcards_in_its_files(cli, write):
    write("a.txt", "Geese fly.")
    assert "[Geese]" in cli("concordance", "geese", "*.txt").out


def test_lemmas_are_not_learnt_as_tags(refusal, write):
    path = write("a.tsv", "The\tthe\tDT\ncats\tcat\tNNS\nslept\tsleep\tVBD\n")
    assert "look like lemmas" in refusal("train", path, "-o", "model")


def test_the_column_beside_the_tags_has_the_words(tmp_path, write):
    path = write("a.csv", "tag,lexeme\nDT,the\nNN,dog\n")
    nlp = morphlex.train(path, tmp_path / "model", tagger="frequency")
    assert nlp("the dog").column("xpos") == ["DT", "NN"]
