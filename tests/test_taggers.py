import json
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import morphlex
from morphlex.store import MODELS

CLASSIC = ["rules", "frequency", "ngram", "hmm", "hybrid", "maxent", "crf"]
OFFLINE = ["compact", *CLASSIC, "bilstm-crf"]
SAMPLES = {
    "en": ("The geese were running.", "DET NOUN AUX VERB PUNCT", "the goose be run ."),
    "fa": ("من به خانه می‌روم.", "PRON ADP NOUN VERB PUNCT", "من به خانه رفت ."),
    "ne": ("उनी काम गर्दै छन्।", "PRON NOUN VERB AUX PUNCT", "उनी काम गर्नु हुनु ।"),
}


@pytest.mark.parametrize("tagger", CLASSIC)
@pytest.mark.parametrize("code", SAMPLES)
def test_every_tagger_feeds_the_same_lemmas(load, code, tagger):
    text, upos, lemmas = SAMPLES[code]
    doc = load(code, tagger=tagger)(text)
    assert (doc.column("upos"), doc.column("lemma")) == (upos.split(), lemmas.split())


@pytest.mark.parametrize("tagger", OFFLINE)
def test_features_follow_the_word(load, tagger):
    doc = load("en", tagger=tagger)("She saw them.")
    assert "Gender=Fem" in doc.words[0].feats
    assert "Number=Plur" in doc.words[2].feats


WORDS = [
    "the",
    "to",
    "book",
    "Book",
    "that",
    "is",
    "blorping",
    "7",
    ".",
    "\0",
    "x" * 30,
    "\ud800",
    "می",
]


@pytest.mark.parametrize("tagger", OFFLINE)
@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=8), max_size=4))
def test_a_sentence_is_tagged_the_same_alone_and_in_a_batch(load, tagger, sentences):
    nlp = load("en", tagger=tagger)
    alone = [doc for words in sentences for doc in nlp.pipe_words([words])]
    for one, other in zip(alone, nlp.pipe_words(sentences), strict=True):
        assert (one.column("xpos"), one.column("feats")) == (
            other.column("xpos"),
            other.column("feats"),
        )
        assert one.column("confidence") == pytest.approx(other.column("confidence"), abs=2e-4)
        assert all(other.column("explanation"))


def test_a_long_batch_is_tagged_in_parts(monkeypatch, load):
    nlp, text = load("en", tagger="crf"), "Book the flight. I like to read books. Go." * 3
    whole = [nlp(text).column(name) for name in ("xpos", "confidence", "probabilities")]
    monkeypatch.setattr("morphlex.layers.tags._WORDS_AT_A_TIME", 5)
    assert [nlp(text).column(name) for name in ("xpos", "confidence", "probabilities")] == whole


def test_context_succeeds_where_frequency_fails(load):
    def tags(tagger):
        nlp = load("en", tagger=tagger)
        return nlp("Book the flight.").words[0].upos, nlp("I like to read books.").words[4].upos

    assert tags("frequency")[0] != "VERB"
    assert tags("rules") == tags("hybrid") == tags("compact") == ("VERB", "NOUN")


@pytest.mark.parametrize("tagger", [name for name in OFFLINE if name != "rules"])
def test_confidence_is_the_probability_of_the_tag(load, tagger):
    doc = load("en", tagger=tagger)("The blorp that flurbs.")
    for word in doc:
        assert word.confidence in word.probabilities.values()
        assert sum(word.probabilities.values()) == pytest.approx(1, abs=0.02)
    assert doc.words[0].confidence > 0.95 > min(doc.column("confidence"))


def test_rules_have_no_confidence(load):
    assert load("en", tagger="rules")("The end").column("confidence") == [None, None]


@pytest.mark.parametrize(
    ("tagger", "reason"),
    [
        ("frequency", "seen as: "),
        ("ngram", "after the start"),
        ("hmm", "trellis: "),
        ("rules", "-> VB"),
        ("hybrid", "candidates: "),
        ("crf", "probabilities: "),
    ],
)
def test_explain_gives_the_reason_and_the_meaning(cli, tagger, reason):
    out = cli(
        "analyze", "--text", "Book the flight. That helps.", "--tagger", tagger, "--explain"
    ).out
    assert reason in out
    assert "    DT: determiner; DET: determiner\n" in out


def test_extra_layers_reach_each_format(cli, en):
    def written(name):
        return cli(
            "analyze", "--text", "Go.", "--layers", "tags,confidence", "--explain", "-f", name
        ).out

    word = en("Go.").words[0]
    [sentence] = json.loads(written("jsonl"))["sentences"]
    assert sentence["words"][0]["explanation"] == word.explanation
    assert (
        ElementTree.fromstring(written("xml")).find(".//word").get("explanation")
        == word.explanation
    )
    assert f"\tConfidence={word.confidence}|Explanation=VB: " in written("conllu")
    assert written("csv").splitlines()[0].endswith("feats,confidence,explanation,lang")


def test_every_shipped_tag_has_a_meaning_in_the_docs(nlp):
    page = (Path(__file__).parents[1] / "docs/tags.md").read_text(encoding="utf-8")
    assert {tag.xpos for tag in nlp.tags} <= set(nlp.language.tag_meanings)
    assert all(f"` | {meaning} |" in page for meaning in nlp.language.tag_meanings.values())


def test_the_hmm_s_tables(load):
    hmm = load("en", tagger="hmm").tagger
    assert sum(hmm.transitions("DT", "JJ").values()) == pytest.approx(1)
    assert next(iter(hmm.transitions("DT", "JJ"))) == "NN/NOUN"
    assert hmm.transitions("DT", "JJ") != hmm.transitions("VBZ", "JJ")
    assert 0.3 < hmm.emissions("the")["DT/DET"] < 0.7
    assert "VBG/VERB" in hmm.emissions("blorping")


def test_the_hmm_s_order_limits_its_history(load):
    first, second = (load("en", tagger="hmm", order=order).tagger for order in (1, 2))
    assert first.transitions("DT") == first.transitions("MD")
    assert (
        second.transitions("DT", "JJ")
        == second.transitions("VBZ", "JJ")
        != second.transitions("DT")
    )


def test_nepali_s_whole_path_is_one_command(cli):
    out = cli("analyze", "--text", "किताबहरूलाई गर्दै |", "--tagger", "hybrid", "-f", "xml").out
    words = [
        (word.get("lemma"), word.get("xpos")) for word in ElementTree.fromstring(out).iter("word")
    ]
    assert words == [("किताब", "NN"), ("हरू", "HRU"), ("लाई", "PLAI"), ("गर्नु", "VBO"), ("।", "YF")]


@pytest.mark.parametrize("tagger", OFFLINE)
def test_a_user_s_lexicon_overrides_any_tagger(write, tagger):
    nlp = morphlex.load(
        "en", tagger=tagger, lexicon=write("words.tsv", "the\tUH\tthee\nrun\t_\tflow\n")
    )
    doc = pickle.loads(pickle.dumps(nlp))("The cars run")
    assert (doc.words[0].xpos, doc.column("lemma")) == ("UH", ["thee", "car", "flow"])
    assert doc.words[0].confidence in (1, None)
    assert doc.words[0].explanation.endswith("your lexicon, line 1")


@pytest.mark.parametrize(
    "content",
    [
        "geese\tNNP\tGoosey\n",
        "\ufeffgeese , NNP , Goosey \r\n\r\n",
        "My words\nLemma;Word;POS\nGoosey;geese;propn\n;;\n",
        "# mine\ngeese PROPN Goosey",
        '"word"\t"tag"\t"lemma"\n"geese"\t"NNP"\t"Goosey"\n',
        "note\tword\ttag\tlemma\ta name\nmine\tgeese\tNNP\tGoosey\n",
    ],
)
def test_a_lexicon_as_people_save_it(write, content):
    word = morphlex.load("en", lexicon=write("words", content))("The geese").words[1]
    assert (word.upos, word.lemma) == ("PROPN", "Goosey")


def test_the_tagger_chooses_among_a_word_s_entries(write):
    nlp = morphlex.load("en", lexicon=write("words", "saw NOUN blade\nsaw VERB view\n"))
    assert nlp("We saw a saw.").column("lemma") == ["we", "view", "a", "blade", "."]
    assert nlp.lemmatize("saw", "VERB") == "view"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--lexicon", "bad"], "bad, line 2: unknown tag 'NOUNE'"),
        (["--order", "2"], "the compact tagger takes no order"),
        (["--tagger", "hmm", "--order", "4"], "must be 1, 2 or 3"),
        (["--tagger", "bilstm-crf", "--lang", "fa"], "no bilstm-crf model ships for fa"),
        (["--explain", "--format", "tagged"], "use another format"),
    ],
)
def test_bad_choices_are_refused(refusal, write, arguments, message):
    write("bad", "a DT\nb NOUNE\n")
    assert message in refusal("analyze", "--text", "Hello", *arguments)


@pytest.mark.parametrize(
    ("taggers", "megabytes"), [([*CLASSIC, "bilstm-crf"], 12), (["transformer"], 10)]
)
def test_shipped_models_are_small(taggers, megabytes):
    files = [path for name in taggers for path in MODELS.root.glob(f"*/{name}/*")]
    assert 0 < sum(path.stat().st_size for path in files) < megabytes * 1e6
