import json
import pickle

import nltk
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import morphlex
from morphlex import ChunkGrammar, MorphlexError

TAGS = ["DT", "JJ", "NN", "NNS", "VB", "VBD", "IN", "PRP$", ","]
ATOMS = st.sampled_from(
    ["DT", "JJ", "NN", "NN.*", "VB.?", "IN|DT", "NP|PP", "NP", ".*", "PRP\\$", "PRP$", "[JD].", ","]
)
REPEATS = st.sampled_from(["", "", "", "?", "*", "+", "{2,}", "{1,2}", "+?"])
ITEMS = st.builds("<{}>{}".format, ATOMS, REPEATS)
RUNS = st.lists(ITEMS, min_size=1, max_size=3).map("".join)
PATTERNS = (
    RUNS
    | st.builds("({}|{}){}".format, RUNS, RUNS, st.sampled_from(["", "?"]))
    | st.builds("^{}".format, RUNS)
    | st.builds("{} $".format, RUNS)
)
PLAIN = st.builds("<{}>".format, ATOMS)
RULES = st.one_of(
    st.builds("{{{}}}  # chunk".format, PATTERNS),
    st.builds("{{{}}}".format, PATTERNS),
    st.builds("}}{}{{".format, PATTERNS),
    st.builds("{}}}{{{}".format, PLAIN, RUNS),
    st.builds("{}{{}}{}".format, PLAIN, RUNS),
    st.builds("{}{{{}}}{}".format, PLAIN, PLAIN, PLAIN),
)
STAGES = st.builds(
    "{}: {{{}}}\n{}".format,
    st.sampled_from(["NP", "PP"]),
    PATTERNS,
    st.lists(RULES, max_size=3).map("\n".join),
)


@settings(max_examples=300)
@given(
    st.lists(STAGES, min_size=1, max_size=3),
    st.lists(st.sampled_from(TAGS), min_size=1, max_size=14),
    st.integers(1, 3),
)
def test_grammars_give_what_nltk_gives(stages, tags, loop):
    grammar, words = "\n".join(stages), [(f"w{n}", tag) for n, tag in enumerate(tags)]
    try:
        wanted = nltk.RegexpParser(grammar, loop=loop).parse(words)
    except ValueError:  # it fails where a rule splits outside a chunk
        assume(False)
    assert ChunkGrammar(grammar, loop=loop).parse(words).tree() == wanted


def test_spans_nest_and_come_out_in_each_form(en):
    doc = en("The cat sat on a mat. Dogs bark.")
    spans = ChunkGrammar("NP: {<DT>?<NN.*>}\nPP: {<IN><NP>}").parse(doc)
    assert [(it.text, it.label) for it in spans] == [
        ("The cat", "NP"),
        ("on a mat", "PP"),
        ("Dogs", "NP"),
    ]
    assert [it.text for it in spans[1].children] == ["a mat"]
    assert spans.brackets() == "[NP The cat] sat [PP on [NP a mat]] . [NP Dogs] bark ."
    assert spans.iob()[:6] == ["B-NP", "I-NP", "O", "B-PP", "I-PP", "I-PP"]
    assert pickle.loads(pickle.dumps(spans))[1].children[0].text == "a mat"


def test_no_chunk_crosses_a_sentence_or_a_document(en):
    grammar = ChunkGrammar("ALL: {<.*>+}")
    _, doc = en.pipe(["First one.", "It rains. We stay."])
    assert [it.text for it in grammar.parse(doc)] == ["It rains.", "We stay."]
    assert grammar.parse(en("")) == grammar.parse([]) == []


def test_a_grammar_in_upos(en):
    assert [it.text for it in ChunkGrammar("NP: {<DET><NOUN>}").parse(en("I saw the dog."))] == [
        "the dog"
    ]


@pytest.mark.parametrize(
    ("grammar", "place"),
    [
        ("NP: {<DT><NN}", "line 1, column 10"),
        ("NP: {<DT>}\n  <NN>", "line 2, column 3"),
        ("{<NN>}", "line 1, column 1"),
        ("NP: {(<NN>}", "line 1, column 6"),
        ("NP: {<[N>}", "line 1, column 6"),
        ("NP: {(<NN>{999}){999}}", "line 1, column 17"),
        ("# nothing", "line 1, column 1"),
    ],
)
def test_a_bad_grammar_is_refused_with_its_place(grammar, place):
    with pytest.raises(MorphlexError, match=place):
        ChunkGrammar(grammar)


@pytest.mark.filterwarnings("ignore::FutureWarning")
@settings(max_examples=400)
@given(st.text("NP:{}<>()[]|*+?.^$\\#, \n12!=", max_size=16))
def test_any_grammar_is_run_or_clearly_refused(text):
    refusal = "line 1, column 1"
    try:
        ChunkGrammar("NP: " + text).parse([("a", "N"), ("b", "NP")])
    except MorphlexError as error:
        refusal = str(error)
    assert ", column " in refusal


def test_the_loop_is_bounded():
    with pytest.raises(MorphlexError, match="lower the loop"):
        ChunkGrammar("X: {<X>}", loop=10**9)


@pytest.mark.parametrize(
    ("code", "text", "brackets"),
    [
        (
            "en",
            "The quick brown fox jumped over it.",
            "[NP The quick brown fox] [VP jumped] [PP over] [NP it] .",
        ),
        ("fa", "کتاب بزرگ علی را خواندم.", "[NP کتاب بزرگ علی را] [VP خواندم] ."),
        ("ne", "साना केटाहरूले भात खाए।", "[NP साना केटा हरू ले] [NP भात] [VP खाए] ।"),
    ],
)
def test_default_chunks(load, code, text, brackets):
    assert load(code)(text).chunks.brackets() == brackets


def test_command_line(cli, write):
    grammar = write("g.txt", "\ufeffNP: {<DT><NN>}  \r\n\r\n")
    assert (
        cli("analyze", "--grammar", grammar, "-f", "brackets", "--text", "A dog ran.").out
        == "[NP A dog] ran .\n"
    )
    assert "Chunk=I-NP" in cli("analyze", "--layers", "chunks", "--text", "A dog ran.").out


def test_a_users_own_iob_corpus(cli, write, refusal):
    corpus = write(
        "c.txt",
        "the DT B-THING\ndog NN I-THING\nran VBD O\n\na DT B-THING\ncat NN I-THING\nsat VBD O\n\n"
        * 20,
    )
    assert cli("train", corpus, "--layer", "chunks", "-o", "model").status == 0
    doc = morphlex.load("model")("the cat ran")
    assert (doc.chunks.brackets(), doc.column("lemma")) == (
        "[THING the cat] ran",
        ["the", "cat", "run"],
    )
    report = json.loads(
        cli("evaluate", corpus, "--layer", "chunks", "--model", "model", "--json").out
    )
    assert report["model"]["spans"] == {"count": 40, "precision": 100, "recall": 100, "f1": 100}
    assert "not an IOB tag" in refusal(
        "train", write("t.txt", "the/DT dog/NN"), "--layer", "chunks", "-o", "other"
    )
