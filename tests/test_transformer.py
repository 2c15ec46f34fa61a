import pytest

import morphlex
from morphlex import MorphlexError

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("code", "text", "tags"),
    [
        ("en", "They book the flight.", "PRON VERB DET NOUN PUNCT"),
        ("fa", "من به مدرسه رفتم.", "PRON ADP NOUN VERB PUNCT"),
        ("ne", "म किताब पढ्छु।", "PRON NOUN VERB PUNCT"),
    ],
)
def test_a_short_sentence_and_a_very_long_one(code, text, tags):
    nlp = morphlex.load(code, tagger="transformer")
    doc = nlp(text)
    assert doc.column("upos") == tags.split()
    assert min(doc.column("confidence")) > 0.5
    [long] = nlp.pipe_words([doc.column("text") * 150])
    assert long.column("upos")[-len(doc) :] == tags.split()


def test_training(cli, write):
    corpus = write("corpus.txt", "dogs/A bark/B loudly/C\ncats/A sleep/B quietly/C\n" * 10)
    assert (
        cli(
            "train",
            corpus,
            "--tagger",
            "transformer",
            "--lang",
            "en",
            "--epochs",
            12,
            "-o",
            "model",
        ).status
        == 0
    )
    assert morphlex.load("model")("cats bark quietly").column("xpos") == ["A", "B", "C"]


def test_a_folder_that_holds_no_model(tmp_path):
    with pytest.raises(MorphlexError, match="--base-model"):
        morphlex.load("en", tagger="transformer", base_model=tmp_path)
