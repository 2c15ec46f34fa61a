"""What holds for any string in any language."""

import io
import random
import unicodedata
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from morphlex import Doc
from morphlex.documents.composition import composed
from morphlex.errors import InputError
from morphlex.formats import conllu

FRAGMENTS = [
    *["The", "n't", "'s", "U.S.", "http://a.org/x", "a@b.c", "1,5", "e", "\u0301", "can", "not"],
    *["می", "روم", "کتاب", "ها", "ش", "اش", "ي", "ـ", "\u0650", "ﻻ", "ﷺ", "؟"],
    *["किताब", "हरू", "लाई", "को", "र्", "यो", "़", "।", "|"],
    *[" ", " ", " ", "\n", "\n\n", "\r\n", "\t", "\xa0", "\x1c", "\x85", "\u2029", "\0"],
    *["\u200c", "\u200d", "\u200f", "\ufeff", "\xad", "😀", "🇳🇵", "\ufe0f", *'.!-/"#_'],
]
writable = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=30).map("".join)
texts = writable | st.text(st.characters(exclude_categories=[]))  # with lone surrogates
COLUMNS = ["text", "start", "end", "norm", "upos", "xpos", "feats", "lemma"]


def analysis(doc):
    return [doc.column(name) for name in COLUMNS], [(s.start, s.end) for s in doc.sentences]


@given(texts)
def test_offsets_are_exact_and_in_order(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    assert doc.column("text") == [text[word.start : word.end] for word in doc.words]
    assert all(word.start < word.end and word.norm and word.lemma for word in doc.words)
    for units in (doc.words, doc.tokens, doc.sentences):
        assert all(left.end <= right.start for left, right in pairwise(units))
    assert [word for each in doc.sentences for t in each.tokens for word in t.words] == doc.words


@given(texts)
def test_no_visible_character_is_lost(nlp, text):
    kept = {at for word in nlp(text) for at in range(word.start, word.end)}
    lost = [character for at, character in enumerate(text) if at not in kept]
    assert all(each.isspace() or unicodedata.category(each) in ("Cc", "Cf") for each in lost)


@settings(max_examples=50)
@given(st.lists(texts, max_size=5))
def test_a_text_gets_the_same_result_alone_and_in_a_batch(nlp, batch):
    assert [analysis(doc) for doc in nlp.pipe(batch)] == [analysis(nlp(text)) for text in batch]


@given(writable)
def test_conllu_reads_back(nlp, text):
    doc = nlp(text)
    read = Doc.from_conllu(doc.to_conllu())
    assert read.column("upos") == doc.column("upos")
    assert len(read.sentences) == len(doc.sentences)


cells = st.sampled_from(["1", "2", "1-2", "2-1", "1.1", "0", "_", "", "a", "#", "SpaceAfter=No"])
rows = st.lists(cells, min_size=9, max_size=10).map("\t".join) | st.text(max_size=5)


@given(st.lists(rows, max_size=5).map("\n".join))
def test_any_conllu_is_parsed_or_refused_by_line(text):
    try:
        outcome = all(each.words for each in conllu.parse(io.StringIO(text), "file"))
    except InputError as error:
        outcome = str(error).startswith("file, line ")
    assert outcome


def test_long_runs_of_marks_are_composed_as_unicode_says():
    chance = random.Random(0)
    for _ in range(50):
        text = "e" + "".join(chance.choices("\u0301\u0323\u0344\u093c\u093e\u094d\u0f73", k=90))
        assert composed(text * 2) == unicodedata.normalize("NFC", text * 2)
