"""Where `morphlex analyze` writes: never over its input, and in the format that the name says."""

import csv
import gzip
import json
import lzma
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "morphlex", "analyze", "--lang", "en"]


def strict_json(text):
    return json.loads(text, parse_constant=pytest.fail)


@pytest.mark.parametrize(
    ("option", "content"),
    [
        ("--lexicon", "geese\tNNS\tgoose\n"),
        ("--names", "Acme\tORG\n"),
        ("--grammar", "NP: {<NNS>}\n"),
        ("--concepts", ""),
        ("--rules", ""),
    ],
)
def test_the_file_of_an_option_is_never_overwritten(refusal, write, option, content):
    path = write("mine.tsv", content)
    Path("link.tsv").symlink_to(path)
    for output in "mine.tsv", "link.tsv":
        assert "also an input" in refusal("analyze", "--text", "Hi", option, path, "-o", output)
    assert path.read_text() == content


def test_a_model_s_file_is_never_overwritten(cli, refusal, write):
    cli("train", write("a.txt", "Hi/INTJ"), "-o", "model", "--tagger", "frequency")
    arguments = "analyze", "--text", "Hi", "--model", "model", "-o", "model/model.json"
    assert "also an input" in refusal(*arguments)


def test_redirected_files_are_never_overwritten(write):
    path = write("a.txt", "Geese fly.")
    with path.open() as file:
        reading = subprocess.run([*COMMAND, "-o", path], stdin=file, stderr=subprocess.PIPE)
    with path.open("a") as file:
        appending = subprocess.run([*COMMAND, path], stdout=file, stderr=subprocess.PIPE)
    assert b"also an input" in reading.stderr
    assert b"also an input" in appending.stderr
    assert path.read_text() == "Geese fly."


def test_tsv(cli, write):
    source = write("a.jsonl", json.dumps({"note": 'a\t"b"', "text": 'Say "hi", =SUM'}))
    cli("analyze", source, "-o", "a.TSV")
    cli("analyze", source, "-o", "a.csv")
    with open("a.TSV", newline="") as tabs, open("a.csv", newline="") as commas:
        rows = list(csv.DictReader(tabs, dialect="excel-tab"))
        assert rows == list(csv.DictReader(commas))
    assert (rows[1]["note"], rows[1]["text"]) == ('a\t"b"', '"')


@pytest.mark.parametrize("count", [0, 1, 3])
def test_json_is_one_array(cli, write, count):
    cli("analyze", write("a.jsonl", '{"text": "Hi"}\n' * count), "-o", "a.json")
    assert len(strict_json(Path("a.json").read_text())) == count


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma)])
def test_compressed_output(cli, suffix, module):
    cli("analyze", "--text", "Hi", "-o", f"a.jsonl.{suffix}")
    assert json.loads(module.decompress(Path(f"a.jsonl.{suffix}").read_bytes()))["sentences"]
    assert b"partial" not in Path(f"a.jsonl.{suffix}").read_bytes()


@pytest.mark.parametrize("name", ["a.xlsx", "a.XLS", "a.docx", "a.html", "a.feather", "a.zip"])
def test_another_program_s_suffix_is_refused(refusal, name):
    assert "end the name in .csv" in refusal("analyze", "--text", "Hi", "-o", name)
    assert not Path(name).exists()


@pytest.mark.parametrize("name", ["a.txt", "a", "a.out"])
def test_other_suffixes_get_conllu(cli, name):
    cli("analyze", "--text", "Hi", "-o", name)
    assert Path(name).read_text().startswith("# newdoc")


def test_json_stays_valid_whatever_came_in(cli, write):
    path = write("a.jsonl", '{"a": NaN, "b": [1e999, {"c": -Infinity}], "d": 0.5, "text": "Hi"}')
    record = strict_json(cli("analyze", path, "-f", "jsonl").out)
    assert [record[name] for name in "abd"] == [None, [None, {"c": None}], 0.5]
