"""CoNLL-U that goes through `analyze` keeps all that isn't worked out anew."""

import re

import pytest

import morphlex

TREEBANK = """\
# newdoc id = tale
# sent_id = 2
# text = Sue likes tea,  Bob can't.
# note = kept
1	Sue	x	X	x	Foreign=Yes	2	nsubj	2:nsubj	Entity=(1-person)|Gloss=Susan
2	likes	x	X	x	_	0	root	0:root	MSeg=old-cut
3	tea	x	X	x	_	2	obj	2:obj	SpaceAfter=No|NE=B-OLD
4	,	x	X	x	_	5	punct	7.1:punct	SpacesAfter=\\s\\s
5	Bob	x	X	x	_	2	conj	7.1:nsubj	_
6-7	can't	_	_	_	Typo=Yes	_	_	_	SpaceAfter=No|Note=range
6	can	x	X	x	_	5	orphan	7.1:aux	_
7	not	x	X	x	_	5	orphan	7.1:advmod	_
7.1	like	like	VERB	VB	_	_	_	2:conj	CopyOf=2
8	.	x	X	x	_	2	punct	2:punct	_

"""
UNNAMED = "1\tGo\t_\t_\t_\t_\t0\troot\t_\t_\n\n"


def rows(text):
    return [line.split("\t") for line in text.splitlines() if line[:1].isdigit()]


def ids(text):
    return re.findall("^# sent_id = (.*)", text, re.M)


def test_only_tags_and_lemmas_change(cli, write):
    written = cli("analyze", write("in.conllu", TREEBANK)).out
    assert written.splitlines()[:4] == TREEBANK.splitlines()[:4]
    for old, new in zip(rows(TREEBANK), rows(written), strict=True):
        assert (new[:2], new[6:]) == (old[:2], old[6:])
        assert (new == old) == (not old[0].isdigit())
    assert rows(written)[1][2:5] == ["like", "VERB", "VBZ"]


def test_layers_that_are_left_out_keep_the_file_s_values(cli, write):
    path = write("in.conllu", TREEBANK)
    assert cli("analyze", path, "--layers", "words").out == TREEBANK
    assert rows(cli("analyze", path, "--layers", "tags").out)[1][2:4] == ["x", "VERB"]


def test_a_model_leaves_the_columns_that_it_doesn_t_give(cli, write):
    morphlex.train([[("Sue", "NOUN"), ("likes", "VERB")]], "model", tagger="frequency", lang="en")
    written = cli("analyze", write("in.conllu", TREEBANK), "--model", "model").out
    assert rows(written)[0][3:6] == ["NOUN", "x", "Foreign=Yes"]


def test_a_layer_replaces_only_its_own_items_of_misc(cli, write):
    written = cli("analyze", write("in.conllu", TREEBANK), "--layers", "morphemes,entities").out
    sue, likes, tea, *_ = (set(row[9].split("|")) for row in rows(written))
    assert sue >= {"Entity=(1-person)", "Gloss=Susan", "NE=B-PERSON"}
    assert {it for it in likes if it.startswith("MSeg")} == {"MSeg=like-s"}
    assert {it for it in tea if not it.startswith("MGloss")} == {"NE=O", "SpaceAfter=No"}


def test_a_doc_gives_back_what_it_read(en):
    doc = morphlex.Doc.from_conllu(TREEBANK)
    assert doc.to_conllu() == en.annotate(doc).to_conllu() == TREEBANK


@pytest.mark.parametrize("text", [UNNAMED * 2 + TREEBANK, TREEBANK + UNNAMED * 2])
def test_new_ids_differ_from_the_given_ones(cli, write, text):
    for written in (
        cli("analyze", write("in.conllu", text)).out,
        cli("analyze", write("a.txt", "We ran. They hid. I won."), "in.conllu").out,
        morphlex.Doc.from_conllu(text).to_conllu(),
    ):
        assert "2" in ids(written)
        assert len(set(ids(written))) == len(ids(written)) == written.count("\n\n")


def test_two_outputs_can_be_analysed_into_one(cli):
    for name in "a.conllu", "b.conll":
        cli("analyze", "--text", "We ran. They hid.", "-o", name)
    assert ids(cli("analyze", "a.conllu", "b.conll").out) == ["1", "2", "1-3", "2-4"]


@pytest.mark.slow
def test_spacy_s_converter_reads_the_entities(cli):
    from spacy.training.converters import conllu_to_docs

    written = cli("analyze", "--text", "Maria Lopez lives in Paris.", "--layers", "entities").out
    [doc] = conllu_to_docs(written, no_print=True)
    assert [(it.text, it.label_) for it in doc.ents] == [
        ("Maria Lopez", "PERSON"),
        ("Paris", "GPE"),
    ]
