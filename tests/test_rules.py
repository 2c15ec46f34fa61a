import pytest
from hypothesis import given
from hypothesis import strategies as st

import morphlex
from morphlex.errors import InputError
from morphlex.formats.sources import TextFile
from morphlex.taggers.rules import syntax


@pytest.fixture
def tags(write):
    def call(rules, words, tagger="rules"):
        nlp = morphlex.load("en", tagger=tagger, rules=write("my.rules", rules))
        return next(nlp.pipe_words([words.split()])).column("xpos")

    return call


@pytest.mark.parametrize(
    ("code", "text", "place", "xpos", "upos", "rule"),
    [
        ("en", "I heard a call.", 3, "NN", "NOUN", "tag[-"),
        ("en", "They are building.", 2, "VBG", "VERB", "-> VBG"),
        ("en", "He keeps galumphing.", 2, "VBG", "VERB", "root=VERB"),
        ("ne", "उनी कुल्चँदै छन्।", 1, "VBO", "VERB", "root=VERB"),
        ("ne", "काम गर्ने मानिस आयो।", 1, "VBNE", "ADJ", "-> VBNE/ADJ"),
        ("ne", "उनले काम गर्ने बताए।", 3, "VBNE", "VERB", "-> VBNE/VERB"),
        ("ne", "झरझरी पानी पर्यो।", 0, "RBO", "ADV", "-> RBO"),
    ],
)
def test_shipped_rules(load, code, text, place, xpos, upos, rule):
    word = load(code, tagger="rules")(text).words[place]
    assert (word.xpos, word.upos) == (xpos, upos)
    assert rule in word.explanation


@pytest.mark.parametrize("tagger", ["rules", "hybrid"])
def test_a_user_s_rule_or_entry_wins(tags, tagger):
    assert tags("word=the word[+1]=end -> UH", "the end of the day", tagger)[::3] == ["UH", "DT"]
    assert tags("[words]\ncall -> FW", "I heard a call", tagger)[3] == "FW"
    assert tags("[morphemes]\nprefix=zz suffix=ing -> SYM", "a zzing", tagger)[1] == "SYM"


def test_a_rule_that_names_no_word_only_chooses_among_candidates(tags):
    assert tags("tag[-1]=PRP -> NN", "I call it the")[1::2] == ["NN", "DT"]


@pytest.mark.parametrize(
    ("test", "fires"),
    [
        ("tag[-1]=DET", True),
        ("tag[-1]!=DT", False),
        ("word[-3..-1]=WE", True),
        ("word[-2..-1]=we", False),
        ("tag[+1]=<edge>", True),
        ("word[+1]=<edge>", True),
        ("shape[-3]=capital", True),
        ("suffix[-2]=ard", True),
        ("prefix[-2]=x|he", True),
        ("can[-2]=VBN", True),
        ("found=nowhere", False),
    ],
)
def test_each_kind_of_test(tags, test, fires):
    assert (tags(f"word=call {test} -> FW", "We heard a call")[3] == "FW") == fires


def test_a_rule_file_as_people_save_it(tags):
    assert tags("\ufeff# Mine\r\n\r\n[ Context ] \r\n\tWord=\\# → FW  # why\r\n", "a #")[1] == "FW"


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("tag=NN NNS", "TESTS -> TAGS"),
        ("NN -> NNS", "'NN' is not a test"),
        ("colour=red -> NN", "has no test 'colour'"),
        ("tag=NN -> NOUNE", "unknown tag 'NOUNE'"),
        ("tag[-9]=NN -> NN", "within -5"),
        ("shape=round -> NN", "shape can be plain"),
        ("[phrases]", "unknown section"),
    ],
)
def test_errors_name_their_line(tags, rule, message):
    with pytest.raises(InputError, match=f"my.rules, line 3: .*{message}"):
        tags(f"# Mine\n\n{rule}", "a")


parts = ["[words]", "[morphemes]", "\n", " -> ", " ", "tag", "word", "[-1]", "[2..1]", *"=|\\#!aN"]


@given(st.lists(st.sampled_from(parts) | st.text(max_size=2), max_size=12).map("".join))
def test_any_file_is_parsed_or_refused_by_line(text):
    try:
        outcome = all(rule.tests and rule.tags for rule in syntax.parse(TextFile("file", text)))
    except InputError as error:
        outcome = str(error).startswith("file, line ")
    assert outcome


values = st.text("a #|\\=->→[]", min_size=1, max_size=4)


@given(values, values)
def test_a_learnt_rule_reads_back(word, tag):
    rule = syntax.Rule("context", (syntax.Test("word", (word, "b"), range(-2, 0)),), (tag,))
    assert next(syntax.parse(TextFile("", str(rule))))[:3] == rule[:3]
