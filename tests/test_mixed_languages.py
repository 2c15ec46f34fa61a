"""Each paragraph is analysed in its own language, and the output says which."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import pyarrow.parquet
import pytest
from fastapi.testclient import TestClient

import morphlex
from morphlex.server.api import create_app

PARAGRAPHS = {
    "en": "The children were reading their books in the garden.",
    "fa": "بچه‌ها در باغ کتاب‌هایشان را می‌خواندند و ما به آن‌ها نگاه می‌کردیم.",
    "ne": "केटाकेटीहरू बगैंचामा किताब पढ्दै थिए र हामी हेर्दै थियौं।",
}
MIXED = "\n\n".join(PARAGRAPHS.values())
FRENCH = "Les enfants lisaient leurs livres dans le jardin, et nous les regardions avec plaisir."


@pytest.fixture(scope="module")
def client():
    return TestClient(create_app(), base_url="http://localhost")


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\n"])
@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_each_paragraph_gets_its_own_analysis(cli, write, load, gap, name):
    text = gap.join(PARAGRAPHS.values())
    path = write(name, text if name == "a.txt" else json.dumps({"text": text}))
    sentences = json.loads(cli("analyze", path, "-f", "jsonl").out)["sentences"]
    assert {it["lang"]: it["text"] for it in sentences} == PARAGRAPHS
    for sentence in sentences:
        alone, words = load(sentence["lang"])(sentence["text"]), sentence["words"]
        assert [word["lemma"] for word in words] == alone.column("lemma")
        assert [text[word["start"] : word["end"]] for word in words] == alone.column("text")


def test_each_format_records_the_choice(cli):
    def written(name):
        return cli("analyze", "--text", MIXED, "-f", name).out

    cli("analyze", "--text", MIXED, "-o", "a.parquet")
    for codes in (
        re.findall(r"^# lang = (\w+)", written("conllu"), re.M),
        re.findall(r"lang=(\w+)", written("table")),
        [it.get("lang") for it in ElementTree.fromstring(written("xml")).iter("sentence")],
        [row["lang"] for row in csv.DictReader(io.StringIO(written("csv")))],
        pyarrow.parquet.read_table("a.parquet")["lang"].to_pylist(),
    ):
        assert list(dict.fromkeys(codes)) == list(PARAGRAPHS)


def test_a_named_language_holds_throughout(cli):
    assert "lang" not in cli("analyze", "--text", MIXED, "--lang", "en").out


def test_a_paragraph_whose_language_lacks_a_layer_is_read_as_the_rest_is(cli):
    text = "\n\n".join([PARAGRAPHS["fa"], PARAGRAPHS["en"], PARAGRAPHS["fa"]])
    result = cli("analyze", "--text", text, "--layers", "ezafe", "-f", "jsonl")
    assert {it["lang"] for it in json.loads(result.out)["sentences"]} == {"fa"}
    assert "English has no ezafe" in result.err


def test_the_api_and_the_page_follow_the_same_rule(client):
    sentences = client.post("/api/analyze", json={"text": MIXED}).json()["sentences"]
    assert {it["lang"]: it["text"] for it in sentences} == PARAGRAPHS
    html = client.post("/api/view", json={"text": MIXED}).json()["html"]
    assert re.findall(r'lang="(\w+)"', html) == list(PARAGRAPHS)
    assert max(map(int, re.findall(r'data-end="(\d+)"', html))) == len(MIXED)
    for path in "/api/analyze", "/api/view":
        assert client.post(path, json={"text": FRENCH}).status_code == 400
        assert client.post(path, json={"text": FRENCH, "lang": "en"}).is_success


def test_a_missing_layer_fails_in_one_way_everywhere(en, cli, client):
    message = "English has no pronunciation; it is for Persian, so leave it out"
    for call in (
        lambda: en("Hi").tokens[0].pronunciation,
        lambda: en("").column("pronunciation"),
        lambda: en("Hi").to_conllu(layers=["pronunciation"]),
        lambda: en.pipe([], layers=["pronunciation"]),
        lambda: en.to_arrow([], ["pronunciation"]),
    ):
        with pytest.raises(morphlex.MorphlexError, match=message):
            call()
    for arguments in ["--layers", "pronunciation"], ["-f", "phonemes"], ["-f", "festival"]:
        result = cli("analyze", "--text", "Hi", *arguments)
        assert (result.status, result.out) == (1, "")
        assert message in result.err
    reply = client.post("/api/analyze", json={"text": "Hi", "layers": ["pronunciation"]})
    assert (reply.status_code, reply.json()["detail"]) == (400, message)
    assert "pronunciation" not in en.layers
