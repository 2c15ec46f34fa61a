import threading
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from fastapi.testclient import TestClient

from morphlex import Index
from morphlex.server import api


@pytest.fixture(scope="module")
def client():
    index = Index("en")
    index.add({"a": "A red car."})
    with TestClient(api.create_app(index, limit=5000), base_url="http://127.0.0.1:8000") as client:
        yield client


def test_analysis(client):
    reply = client.post("/api/analyze", json={"text": "🙂 Two geese", "layers": ["senses"]}).json()
    word = reply["sentences"][-1]["words"][-1]
    assert (word["start"], word["lemma"], word["sense"]) == (6, "goose", "goose.n.01")
    assert client.post("/api/analyze", json={"text": ""}).json()["sentences"] == []
    assert "/api/analyze" in client.get("/openapi.json").json()["paths"]


def test_a_word_and_a_search(client):
    reply = client.post(
        "/api/word", json={"lang": "en", "text": "geese", "lemma": "goose", "upos": "NOUN"}
    ).json()
    assert "geese" in [form["text"] for form in reply["paradigm"]]
    assert reply["senses"][0]["paths"][0][-1] == "entity.n.01"
    assert ["car", True] in client.post("/api/search", json={"query": "automobile"}).json()[0][
        "snippet"
    ]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"text": "a", "lang": "."}, 400),
        ({"text": "a", "tagger": "transformer"}, 400),
        ({"text": "a", "layers": ["x"]}, 400),
        ({"text": "Привет"}, 400),
        ({"text": "a", "lexicon": "words.tsv"}, 422),
        ({"text": 3}, 422),
        ({"text": "a" * 5000}, 413),
    ],
)
def test_refusals(client, body, status):
    reply = client.post("/api/analyze", json=body)
    assert reply.status_code == status
    assert isinstance(reply.json()["detail"], str)


def test_raw_bodies(client):
    def post(content):
        return client.post(
            "/api/analyze", content=content, headers={"Content-Type": "application/json"}
        ).status_code

    assert post(iter([b'{"text": "', b"a" * 9000, b'"}'])) == 413  # with no length given
    assert post(b'{"text": "\\ud83d"}') == post(b"{") == 422


def test_only_this_machines_names_are_served(client):
    hosts = ("localhost:8000", "[::1]:8000", "other.example")
    assert [client.get("/", headers={"Host": host}).status_code for host in hosts] == [
        200,
        200,
        400,
    ]


def test_text_stays_text(client):
    text = "<b onclick=\"x\">=SUM(A1) & co</b> http://a.org/?q='1'&r=2"
    html = client.post("/api/view", json={"text": text, "taggers": ["compact", "hmm"]}).json()[
        "html"
    ]
    assert {node.tag for node in ElementTree.fromstring(html).iter()} == {
        "div",
        "button",
        "span",
        "bdi",
    }
    xml = client.post("/api/analyze", json={"text": text, "format": "xml"}).content
    assert "".join(it.text for it in ElementTree.fromstring(xml).iter("word")) == text.replace(
        " ", ""
    )
    assert ",'@name," in client.post("/api/analyze", json={"text": "@name", "format": "csv"}).text


def test_a_long_analysis_holds_up_no_other_request(client, monkeypatch):
    started, finish = threading.Event(), threading.Event()
    monkeypatch.setattr(
        api.interlinear, "render", lambda *_, **__: str(started.set() or finish.wait(20))
    )
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(client.post, "/api/view", json={"text": "a"})
        started.wait(20)
        assert client.post("/api/analyze", json={"text": "b"}).is_success
        finish.set()
    assert slow.result().json()["html"] == '<div class="morphlex">True</div>'
