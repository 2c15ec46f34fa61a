import pytest

ZWNJ, ZWJ = "\u200c", "\u200d"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("गऱ्यो", f"गर्{ZWJ}यो"),
        ("गर\u093c्यो", f"गर्{ZWJ}यो"),
        ("गर्यो", f"गर्{ZWJ}यो"),
        ("सूर्य", "सूर्य"),
        ("\u095bमिन", "जमिन"),
        (f"भन्{ZWJ}ने उच्{ZWNJ}च", "भन्ने उच्च"),
        ("म जान्छु |", "म जान्छु ।"),
    ],
)
def test_cleaning(ne, typed, clean):
    assert ne(typed).normalized == clean


def test_plurals_and_postpositions_are_words(ne):
    doc = ne("आमा किताबहरूलाई झोलामा राख्नुहुन्छ।")
    assert doc.column("text") == ["आमा", "किताब", "हरू", "लाई", "झोला", "मा", "राख्नुहुन्छ", "।"]
    assert doc.tokens[1].text == "किताबहरूलाई"
    assert doc.column("xpos")[:6] == ["NN", "NN", "HRU", "PLAI", "NN", "POP"]
    assert doc.column("upos")[:6] == ["NOUN", "NOUN", "PART", "ADP", "NOUN", "ADP"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("आज बिदा छ।हामी घरमा छौं।", 2),
        ("म भात खान्छु | ऊ चिया पिउँछ |", 2),
        ("प्रा. डा. थापा आज आउनुभयो।", 1),
        ("तिमी कहाँ छौ? म घरमा छु।", 2),
    ],
)
def test_sentences(ne, text, count):
    assert len(ne(text).sentences) == count


@pytest.mark.parametrize(
    ("form", "lemma"),
    [
        ("गर्दै", "गर्नु"),
        ("गरेको", "गर्नु"),
        ("गरिरहेको", "गर्नु"),
        ("नगरेको", "गर्नु"),
        ("खान्छु", "खानु"),
        ("आउनुभयो", "आउनु"),
        ("भन्छन्", "भन्नु"),
        ("नपाउने", "पाउनु"),
        ("भैरहेको", "हुनु"),
        ("गर्ना", "गर्नु"),
        ("नाचेको", "नाच्नु"),
        ("गयो", "जानु"),
        ("भयो", "हुनु"),
    ],
)
def test_a_verb_s_lemma_is_its_infinitive(ne, form, lemma):
    assert ne.lemmatize(form, "VERB") == lemma
