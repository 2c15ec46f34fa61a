"""The layer of docs/layers.md is added in one module, and shows wherever a layer can."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pyarrow.parquet
import pytest

PAGE = (Path(__file__).parents[1] / "docs/layers.md").read_text(encoding="utf-8")
# Putting a folder on the package's path is as if its modules stood inside the package.
SCRIPT = """
import doctest, json, pickle, sys
import morphlex.layers
morphlex.layers.__path__.append("layers")
from fastapi.testclient import TestClient
from morphlex.cli.app import run
from morphlex.server.api import create_app

text = "Happy bananas"
for suffix in "table conllu jsonl json xml csv tsv parquet".split():
    assert run(["analyze", "--text", text, "--vowels", "aeiouy", "-o", f"out.{suffix}"]) == 0
nlp, client = morphlex.load("en"), TestClient(create_app(), base_url="http://localhost")
doc, _ = nlp.pipe([text, "Other words"])
doc.column("syllables")
json.dump({
    "page": doctest.testfile("examples.txt", False, verbose=False, encoding="utf-8"),
    "pickled": pickle.loads(pickle.dumps(doc)).column("syllables"),
    "conllu": doc.to_conllu(layers=["syllables"]),
    "notebook": doc._repr_html_(),
    "arrow": nlp.to_arrow([text], ["syllables"])["syllables"].to_pylist(),
    "api": client.post("/api/analyze", json={"text": text, "layers": ["syllables"]}).json(),
    "view": client.post("/api/view", json={"text": text}).json(),
    "info": client.get("/api/info").json()["languages"],
}, sys.stdout)
"""


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layer")
    [module, examples] = re.findall(r"^```py.*?\n(.*?)^```", PAGE, re.M | re.S)
    (folder / "layers").mkdir()
    (folder / "layers/syllables.py").write_text(module, encoding="utf-8")
    (folder / "examples.txt").write_text(examples, encoding="utf-8")
    environment = {**os.environ, "PYTHONUTF8": "1"}
    result = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith("{"), result.stdout
    return folder, json.loads(result.stdout)


def counts_in(document):
    return [word["syllables"] for word in document["sentences"][0]["words"]]


def test_the_library_has_it(added):
    _, seen = added
    assert seen["page"] == [0, 3]  # failed, attempted
    assert seen["pickled"] == seen["arrow"] == [1, 3]
    assert re.findall(r"Syllables=(\d)", seen["conllu"]) == ["1", "3"]


def test_each_format_has_it_by_its_option(added):
    folder, _ = added

    def read(suffix):
        return (folder / f"out.{suffix}").read_text(encoding="utf-8")

    assert re.findall(r"Syllables=(\d)", read("conllu")) == ["2", "3"]
    assert counts_in(json.loads(read("jsonl"))) == counts_in(*json.loads(read("json"))) == [2, 3]
    words = ElementTree.fromstring(read("xml")).iter("word")
    assert [word.get("syllables") for word in words] == ["2", "3"]
    for suffix, dialect in ("csv", "excel"), ("tsv", "excel-tab"):
        rows = csv.DictReader(io.StringIO(read(suffix)), dialect=dialect)
        assert [row["syllables"] for row in rows] == ["2", "3"]
    rows = [line.split() for line in read("table").splitlines()[1:4]]
    assert [row[4] for row in rows] == ["SYLLABLES", "2", "3"]
    assert pyarrow.parquet.read_table(folder / "out.parquet")["syllables"].to_pylist() == [2, 3]


def test_the_api_and_the_page_have_it(added):
    _, seen = added
    assert counts_in(seen["api"]) == [1, 3]
    for html in seen["view"]["html"], seen["notebook"]:
        assert re.findall(r'class="syllables"><bdi>(\d)', html) == ["1", "3"]
    assert "syllables" in seen["view"]["layers"]
    assert [code for code, it in seen["info"].items() if "syllables" in it["layers"]] == ["en"]
