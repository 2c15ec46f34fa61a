import json
from itertools import product
from pathlib import Path

import pytest

import morphlex
from morphlex.errors import InputError
from morphlex.formats.tagged_corpus import read_corpus

CLASSIC = ["rules", "frequency", "ngram", "hmm", "hybrid", "maxent", "crf"]
NEURAL = [pytest.param(name, marks=pytest.mark.slow) for name in ("compact", "bilstm-crf")]
# A made-up language: nouns end in -o, verbs in -as, and "mel" is either.
NOUNS, VERBS = ["hundo", "kato", "birdo", "ŝafo", "mel"], ["vidas", "amas", "sekvas", "mel"]
CORPUS = [
    [("la", "art"), (subject, "n"), (verb, "v"), ("la", "art"), (thing, "n"), (".", "stop")]
    for subject, verb, thing in product(NOUNS, VERBS, NOUNS)
] + [[(f"{stem}o", "n"), (f"{stem}as", "v")] for stem in ("pa", "pe", "pi", "ta", "te", "ti")]
SLASHED = "".join(" ".join(map("/".join, sentence)) + "\n" for sentence in CORPUS)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("tagger", CLASSIC + NEURAL)
def test_any_tagger_learns_a_new_language_and_tag_set(tmp_path, tagger):
    morphlex.train(CORPUS, tmp_path / "model", tagger=tagger)
    doc = morphlex.load(tmp_path / "model")("la lupo kuras la kato. Jes la mel mel la kato.")
    assert doc.sentences[0].text == "la lupo kuras la kato."
    assert doc.column("xpos")[:6] == ["art", "n", "v", "art", "n", "stop"]
    assert doc.column("xpos")[8:10] == ["n", "n" if tagger == "frequency" else "v"]


@pytest.mark.parametrize("tagger", CLASSIC + NEURAL)
def test_one_word_is_enough_to_train_on(tmp_path, tagger):
    nlp = morphlex.train([[("a", "x")]], tmp_path, tagger=tagger, epochs=1)
    assert nlp("b c").column("xpos") == ["x", "x"]


@pytest.mark.parametrize("tagger", ["crf", *NEURAL])
def test_the_seed_decides_the_model(tmp_path, tagger):
    for name, seed in {"a": 1, "b": 1, "c": 2}.items():
        morphlex.train(CORPUS, tmp_path / name, tagger=tagger, seed=seed, epochs=3)
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "A/DT 1/2/CD\n\nB_c/N_N\n"),
        ("a.txt", "\ufeff# doc one\r\nA_DT  1/2_CD \r\nB_c_N_N\r\n"),
        ("a.pos", "<Corpora>\n<Sentence id=1>\nA_DT 1/2_CD\n<Sentence>\nB_c_N_N\n</Corpora>"),
        ("a.txt", "A<DT>1/2<CD>\nB_c<N_N>\n"),
        ("a.txt", "A\tDT\n1/2\tCD\n\n\nB_c\tN_N"),
        ("a.txt", "A DT B-NP\n1/2 CD I-NP\n\nB_c N_N O\n"),
        ("a.txt", "<Sentence id='1'>\n1\tA\tDT\t\n2\t1/2\tCD\t\n</Sentence>\n1\tB_c\tN_N\t\n"),
        ("a.csv", "My corpus\nWord;Tag\nA;DT\n1/2;CD\n;\nB_c;N_N\n"),
        (
            "a",
            "1\tA\t_\t_\tDT\t_\t_\t_\t_\t_\n2\t1/2\t_\t_\tCD\t_\t_\t_\t_\t_\n\n1\tB_c\t_\t_\tN_N\t_\t_\t_\t_\t_",
        ),
        (
            "a.xml",
            '<?xml version="1.0" encoding="UTF-16"?>'
            '<text><s><w ctag="DT">A</w> <w ctag="CD">1/2</w></s>'
            '<s><w ctag="N_N">B_c</w></s></text>'.encode("utf-16"),
        ),
    ],
)
def test_corpus_formats(write, name, content):
    content = content.replace("B_c_N_N", "Bc_N_N") if isinstance(content, str) else content
    sentences = read_corpus(write(name, content))
    words = [
        [(word.form.replace("_", ""), word.tag.xpos) for word in each.words] for each in sentences
    ]
    assert words == [[("A", "DT"), ("1/2", "CD")], [("Bc", "N_N")]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "a/X b/Y\nc/X d\n", "a.txt, line 2: 'd' is not word/TAG"),
        ("a.txt", "a<X>\nb<X>c\n", "a.txt, line 2: 'b<X>c' is not word<TAG>"),
        ("a.txt", "a\tX\nb\tY\nc\n", "a.txt, line 3: 2 columns are needed"),
        ("a.xml", "<s>\n<w>a</w></s>", "a.xml, line 2: the word has no tag"),
        ("a.xml", "<s>\n<w ctag='X'>a</s>", "a.xml, line 2: this is not XML"),
        ("a.txt", "Here is plain text that has no tags.\nIt goes on.\n", "a.txt, line "),
        ("a.txt", "\n", "no sentences"),
    ],
)
def test_a_malformed_corpus_is_named_and_the_old_model_stays(
    cli, refusal, write, name, content, message
):
    cli("train", write("good.txt", SLASHED), "--tagger", "hmm", "--output", "model")
    before = contents("model")
    assert message in refusal("train", write(name, content), "--output", "model")
    assert contents("model") == before


def test_training_replaces_only_a_model(write, tmp_path):
    write("notes/thesis.txt", "mine")
    with pytest.raises(InputError, match="something other than a model"):
        morphlex.train(CORPUS, tmp_path / "notes")
    for tagger in ("crf", "frequency"):
        morphlex.train(CORPUS, tmp_path / "model", tagger=tagger)
    assert set(contents(tmp_path / "model")) == {
        "model.json",
        "vocabulary.tsv.gz",
        "exceptions.tsv",
    }


def test_learnt_rules_can_be_edited_and_edits_are_never_lost(tmp_path):
    morphlex.train(CORPUS, tmp_path, tagger="rules")
    path = tmp_path / "rules.txt"
    assert "[learnt context]\ntag=n " in path.read_text(encoding="utf-8")
    path.write_text("word=kato -> v  # mine\n" + path.read_text(encoding="utf-8"), encoding="utf-8")
    assert morphlex.load(tmp_path)("la kato").column("xpos") == ["art", "v"]
    with pytest.raises(InputError, match="was edited"):
        morphlex.train(CORPUS, tmp_path, tagger="rules")
    morphlex.train(CORPUS, tmp_path, tagger="rules", rules=path)
    text = path.read_text(encoding="utf-8")
    assert (text.count("# mine"), text.count("[learnt context]")) == (1, 1)


def test_lemmas_need_upos(cli, write):
    corpus = write("a.txt", SLASHED)
    assert "epoch 1 of" in cli("train", corpus, "--output", "bare").err
    result = cli("analyze", "--model", "bare", "--text", "la Kato", "--format", "tagged")
    assert result.out == "la/art Kato/n\n"
    assert "no lemmas" in result.err
    doc = morphlex.load("bare")("la kato")
    assert "\tkato\t_\t_\tn\t" in doc.to_conllu()
    with pytest.raises(morphlex.MorphlexError, match="has no lemmas; its tags have no UPOS"):
        doc.column("lemma")

    table = write("upos.csv", "tag,UPOS\nart,DET\nn,NOUN\nv,VERB\nstop,PUNCT\n")
    cli("train", corpus, "--output", "mapped", "--upos-map", table)
    assert "\tKato\tkato\tNOUN\tn\t" in morphlex.load("mapped")("la Kato").to_conllu()


@pytest.mark.parametrize(
    ("sentence", "code", "lemma"),
    [
        ("The/DT geese/NNS fly/VBP", "en", "goose"),
        ("The/DET geese/NOUN fly/VERB", "en", "goose"),
        ("काम/NN गर्दै/VDX", "ne", "गर्नु"),
        ("Kleine/ADJ Hunde/NOUN", "generic", "hunde"),
    ],
)
def test_the_language_and_known_tag_sets_are_recognised(write, tmp_path, sentence, code, lemma):
    nlp = morphlex.train(write("a.txt", sentence), tmp_path / "model", tagger="frequency")
    doc = nlp(" ".join(word.partition("/")[0] for word in sentence.split()))
    assert (nlp.language.code, doc.words[1].lemma) == (code, lemma)


def test_evaluate_scores_by_hand(cli, write):
    cli("train", write("train.txt", "a/X a/X b/Y\n"), "--tagger", "frequency", "--output", "model")
    test = write("test.txt", "a/X a/Y b/Y c/X\n")
    report = json.loads(cli("evaluate", test, "--model", "model", "--json").out)["model"]
    assert report["gold_words"] == {"Words": 4, "XPOS": 75}
    assert report["unknown_words"] == {"Words": 1, "XPOS": 100}
    assert report["tags"]["X"] == {"count": 2, "precision": 66.67, "recall": 100, "f1": 80}
    assert report["confusions"] == [{"right": "Y", "given": "X", "count": 1}]


def test_evaluate_compares_taggers_from_raw_text(cli, write, en):
    gold = en("The geese weren't running. They flew.").to_conllu().replace("\tfly\t", "\tflee\t")
    lines = cli(
        "evaluate", write("a.conllu", gold), "--tagger", "compact,hmm", "--by-tag"
    ).out.splitlines()
    assert lines[0].split()[-2:] == ["compact", "hmm"]
    assert lines[2].split() == ["Words", "100.00", "100.00"]
    assert lines[7].split() == ["Lemmas", "88.89", "88.89"]
    assert any(line.startswith("By tag: recall") for line in lines)
