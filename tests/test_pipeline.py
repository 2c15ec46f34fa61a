import itertools
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import morphlex
from morphlex import batching
from morphlex.documents.views import home_of
from morphlex.errors import ModelError
from morphlex.layers.tags import Tags
from morphlex.store import MODELS
from morphlex.tokenizing.passages import LONGEST

TEXT = "The geese weren't running. They flew."


def test_an_empty_text_is_an_empty_document(nlp):
    doc = nlp("")
    assert (doc.words, doc.tokens, doc.sentences, doc.column("lemma")) == ([], [], [], [])
    assert doc.to_conllu() == doc.normalized == ""


def test_tokens_hold_words(en):
    token = en(TEXT).tokens[2]
    assert (token.text, token.start, token.end) == ("weren't", 10, 17)
    assert [word.text for word in token.words] == ["were", "n't"]


def test_tokenize_does_not_run_the_tagger(monkeypatch):
    nlp = morphlex.load("en")
    monkeypatch.setattr(Tags, "__call__", None)
    assert nlp.tokenize(TEXT).sentences[1].text == "They flew."


def test_pipe_is_lazy(en):
    assert next(en.pipe(itertools.repeat(TEXT))).text == TEXT


def test_jobs_give_the_same_documents_in_order(en):
    texts = [f"Box {number} wasn't opened. " * 40 for number in range(250)]
    one, two = ([doc.to_conllu() for doc in en.pipe(texts, jobs=jobs)] for jobs in (1, 2))
    assert one == two


def test_ready_split_words_are_never_split_again(en):
    docs = list(en.pipe_words([["I", "don't", "know.", "New York"], [], ["Yes"]]))
    assert [doc.text for doc in docs] == ["I don't know. New York", "", "Yes"]
    assert [word.text for word in docs[0]] == ["I", "don't", "know.", "New York"]
    assert [len(doc.sentences) for doc in docs] == [1, 0, 1]
    assert docs[2].words[0].start == 0


def test_a_pickled_doc_holds_only_its_own_words(en):
    doc, _ = en.pipe([TEXT, "Secret words follow."])
    data = pickle.dumps(doc)
    assert b"Secret" not in data
    assert pickle.loads(data).to_conllu() == doc.to_conllu()


def test_a_pipeline_pickles_as_its_name(en):
    data = pickle.dumps(en)
    assert len(data) < 300
    assert pickle.loads(data)(TEXT).column("lemma") == en(TEXT).column("lemma")


def test_threads_share_a_pipeline(en):
    texts = [
        f"The {number}th goose{number} wasn't flying{'!' * (number % 3)}" for number in range(300)
    ]
    shared = morphlex.load("en")
    with ThreadPoolExecutor(8) as threads:
        results = list(threads.map(lambda text: shared(text).to_conllu(), texts))
    assert results == [en(text).to_conllu() for text in texts]


def test_a_doc_outlives_the_caches(monkeypatch, en):
    monkeypatch.setattr(batching, "_MOST_TYPES", 3)
    nlp = morphlex.load("en")
    docs = [nlp(text) for text in (TEXT, "Other words came later.")]
    assert home_of(docs[0]).batch.types is not home_of(docs[1]).batch.types
    assert docs[0].to_conllu() == en(TEXT).to_conllu()


def test_a_paragraph_longer_than_a_passage_is_cut_between_sentences(en):
    sentence = "The old geese weren't running today."
    count = 2 * LONGEST // len(sentence)
    doc = en(" ".join([sentence] * count))
    assert [each.text for each in doc.sentences] == [sentence] * count


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda nlp: morphlex.load("de"), ValueError, "choose from en, fa, ne"),
        (lambda nlp: morphlex.load("en", tagger="x"), ValueError, "choose from compact"),
        (lambda nlp: nlp(b"bytes"), TypeError, "not bytes"),
        (lambda nlp: nlp.pipe("one text"), TypeError, "several texts"),
        (lambda nlp: nlp.pipe([], layers=["x"]), ValueError, "unknown layer"),
        (lambda nlp: list(nlp.pipe_words(["a sentence"])), TypeError, "list of words"),
        (lambda nlp: list(nlp.pipe_words([["a", ""]])), ValueError, "empty"),
        (lambda nlp: nlp("a").column("x"), ValueError, "unknown column"),
        (lambda nlp: nlp.lemmatize("a", "x"), ValueError, "unknown tag"),
    ],
)
def test_mistakes_are_named(en, call, error, message):
    with pytest.raises(error, match=message):
        call(en)


@pytest.mark.parametrize("name", ["model.json", "network.onnx", "embeddings.safetensors"])
def test_a_damaged_model_is_refused_by_name(tmp_path, name):
    folder = shutil.copytree(MODELS.root / "en/compact", tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(ModelError, match=f"{name} is damaged"):
        morphlex.load(folder)


def test_a_newer_model_is_refused(write, tmp_path):
    write("model.json", '{"format": 99}')
    with pytest.raises(ModelError, match="upgrade morphlex"):
        morphlex.load(tmp_path)


def test_the_transformer_names_its_install_command(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(ImportError, match=r'pip install "\.\[transformer\]"'):
        morphlex.load("en", tagger="transformer")
