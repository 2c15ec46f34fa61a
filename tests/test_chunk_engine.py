"""Grammars in linear time, on any machine, and in either tag set."""

import pickle
import re
from itertools import count

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import morphlex
from morphlex import ChunkGrammar, MorphlexError
from morphlex.formats.sources import TextFile
from morphlex.languages import get_language
from morphlex.layers import effort
from morphlex.layers.chunks.cascade import Cascade

RUN = 20_000  # words: a test that backtracks over them doesn't end
COUNTS = st.sampled_from(["", "", "?", "*", "+", "*?", "+?", "??", "{2}", "{,2}", "{1,3}?", "{2,}"])
PATTERNS = st.recursive(
    st.builds("<{}>{}".format, st.sampled_from(["A", "B", "."]), COUNTS | st.just("*+"))
    | st.sampled_from(["^", "$"]),
    lambda inner: (
        st.builds("{}{}".format, inner, inner)
        | st.builds("({}){}".format, inner, COUNTS)
        | st.builds("({}|{}){}".format, inner, inner, COUNTS)
        | st.builds("(?{}{})".format, st.sampled_from("=!"), inner)
    ),
    max_leaves=5,
)


def chunks(grammar, tags):
    return [(it.start // 2, it.end // 2 + 1) for it in grammar.parse([("w", it) for it in tags])]


@settings(max_examples=400)
@example("(<B>{2}|<A>??){,2}", "ABB")
@given(PATTERNS, st.text("ABC", min_size=1, max_size=8))
def test_a_rule_chooses_what_backtracking_chooses(pattern, tags):
    matches = re.finditer(re.sub("[<>]", "", pattern), tags)
    wanted = [match.span() for match in matches if match[0]]
    assert chunks(ChunkGrammar(f"X: {{{pattern}}}"), tags) == wanted


@pytest.mark.parametrize(
    "rule",
    [
        "{(<A>|<A><A>)+<B>}",
        "{(<A>*)*<A>*<A>*<B>}",
        "{<A>(?=<A>*<B>)}",
        "{(<A>?){999}<B>}",
        "{" + "(" * 40 + "<A>?" + ")+" * 40 + "<B>}",
    ],
    ids=lambda rule: rule[:24],
)
def test_no_rule_backtracks(rule):
    grammar = ChunkGrammar(f"X: {rule}\n{{<A>+}}\n}}<A>+<B>{{\n<A>+}}{{<B>\n<A>+{{}}<B>")
    assert chunks(grammar, "A" * RUN) == [(0, RUN)]


@pytest.mark.parametrize(
    ("code", "name"),
    [("fa", "NOUN/N_IANM+EZ"), ("fa", "PROPN/N_ANM"), ("fa", "NUM/PRENUM+EZ"), ("ne", "NOUN/NN")],
)
def test_a_long_run_of_nouns_is_one_chunk(code, name):
    grammar = Cascade(TextFile.read(get_language(code).folder / "chunks.grammar"))
    found = grammar.run(np.zeros(RUN, np.int64), [name], np.arange(RUN) == 0)
    assert found.spans() == [(0, RUN, "NP")]


def test_a_long_run_of_numbers_is_no_amount(nlp):
    grammar = Cascade(TextFile.read(nlp.language.folder / "entities.grammar"))
    found = grammar.run(np.zeros(RUN, np.int64), ["NUMBER"], np.arange(RUN) == 0)
    assert "MONEY" not in found.labels


def test_time_spent_waiting_is_not_held_against_a_pattern(monkeypatch):
    monkeypatch.setattr(effort, "thread_time", count(step=0.01).__next__)

    def match(timeout):
        if timeout < 1000:
            raise TimeoutError
        return "found"

    assert effort.bounded(match) == "found"


def test_a_name_pattern_that_backtracks_for_ever_is_refused(write, monkeypatch):
    nlp = morphlex.load("en", names=write("n.tsv", "Acme\tORG\n/(a|aa)+b(?!c)/\tX"))
    monkeypatch.setattr(effort, "_SECONDS", 0.02)
    with pytest.raises(MorphlexError, match=r"line 2.*too long"):
        nlp("a" * 80 + "bc").entities.iob()


def test_a_pattern_too_large_to_compile_is_refused(write):
    nested = "(" * 16 + "a" + ")+" * 16
    with pytest.raises(MorphlexError, match="too deeply nested"):
        morphlex.load("en", names=write("n.tsv", f"/{nested}/\tX"))
    with pytest.raises(MorphlexError, match="too deeply nested"):
        ChunkGrammar(f"X: {{<{nested}>}}")


@pytest.mark.parametrize(
    ("rule", "wanted"),
    [
        ("<AUX><VBN>", ["was seen"]),
        ("<DET><JJ>*<NOUN|NNP>", ["The old dog"]),
        ("<ADP><N.*>", []),  # N.* is XPOS, so it doesn't match NUM
        ("<IN><NUM><NNS>", ["by two men"]),
        ("<(?!DET|ADJ).*><VBD>", ["dog was"]),
    ],
)
def test_a_grammar_may_mix_tag_sets(en, rule, wanted):
    doc, grammar = en("The old dog was seen by two men."), ChunkGrammar(f"X: {{{rule}}}")
    assert [it.text for it in grammar.parse(doc)] == wanted
    doc, grammar = pickle.loads(pickle.dumps((doc, grammar)))
    assert [it.text for it in grammar.parse(doc)] == wanted


def test_a_stage_may_have_a_universal_tags_name(en):
    grammar = ChunkGrammar("NOUN: {<DT><NN>}\nS: {<NOUN><VBD>}")
    assert grammar.parse(en("The dog ran. Cats ran.")).brackets() == (
        "[S [NOUN The dog] ran] . Cats ran ."
    )


@pytest.mark.parametrize("rule", ["{<NOUNS>}", "{<DT><NNN>+}", "{<nn>*}", "{<X1>}\nPP: {<IN><NP>}"])
def test_a_grammar_of_unknown_tags_is_refused(en, cli, write, refusal, rule):
    with pytest.raises(MorphlexError, match=r"line 1: <\w+> matches no tag.*NOUN.*NNS"):
        ChunkGrammar(f"NP: {rule}").parse(en("A dog ran."))
    grammar = write("g.txt", f"NP: {rule}")
    assert "matches no tag" in refusal("analyze", "--grammar", grammar, "--text", "A dog ran.")
    assert ChunkGrammar(f"NP: {rule}").parse([("dog", "NN")]) == []


def test_a_grammar_for_another_model_is_refused(en, fa):
    grammar = ChunkGrammar("NP: {<DT|PP\\$>?<AT>?<JJ>*<NN>}")
    assert grammar.parse(en("A dog ran.")).iob() == ["B-NP", "I-NP", "O", "O"]
    with pytest.raises(MorphlexError, match="matches no tag"):
        grammar.parse(fa("کتاب خوب است."))
    with pytest.raises(MorphlexError, match="<AUX> matches no tag"):
        ChunkGrammar("V: {<AUX><VBN>}", column="xpos").parse(en("It was seen."))


def test_a_rule_that_can_never_match_is_named(en, caplog):
    assert len(ChunkGrammar("NP: {<NN>}\nVP: {<VBX>}").parse(en("A dog ran."))) == 1
    assert "line 2: <VBX> matches no tag" in caplog.text


def test_brackets_in_a_rule_with_a_context_are_only_brackets():
    assert chunks(ChunkGrammar("X: (<A>|<B>){(<B>)+}<C>"), "ABBC") == [(1, 3)]
