import pytest


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The geese weren't running.", "The geese were n't running ."),
        ("I can’t see Ann’s hat.", "I ca n’t see Ann ’s hat ."),
        ("We cannot stay.", "We can not stay ."),
        ("Type your user id here.", "Type your user id here ."),
        ("We packed pens,paper and ink.", "We packed pens , paper and ink ."),
        ("It cost $1,250.50 in all.", "It cost $ 1,250.50 in all ."),
        ("Write to ann.lee@example.org.", "Write to ann.lee@example.org ."),
        ("See (https://example.org/a_(b)?x=1).", "See ( https://example.org/a_(b)?x=1 ) ."),
        ("Dr. Rao left at 9:30 a.m. today.", "Dr. Rao left at 9:30 a.m. today ."),
        ("Lovely ride🌄🚲home", "Lovely ride 🌄 🚲 home"),
        ("Our 👩‍👩‍👧 flew to 🇳🇵!", "Our 👩‍👩‍👧 flew to 🇳🇵 !"),
        ("It is a well-known e-mail trick.", "It is a well - known e-mail trick ."),
    ],
)
def test_words(en, text, words):
    assert en(text).column("text") == words.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained.", "We stayed in!", "Did you?"],
        ["Rao et al. tested soft metals, e.g. tin and lead."],
        ["Mr. John F. Smith met Prof. Lee."],
        ["“The shop is shut.”", "We walked home."],
        ["They moved to the U.K.", "The children stayed behind."],
    ],
)
def test_sentences(en, sentences):
    assert [each.text for each in en(" ".join(sentences)).sentences] == sentences


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_only_a_blank_line_ends_a_sentence(en, line_end):
    assert len(en(f"We walked to{line_end}London in the rain.").sentences) == 1
    assert len(en(f"We walked to{line_end} {line_end}London in the rain.").sentences) == 2


def test_tags_and_features(en):
    doc = en("The geese weren't running.")
    assert doc.column("upos") == ["DET", "NOUN", "AUX", "PART", "VERB", "PUNCT"]
    assert doc.column("xpos") == ["DT", "NNS", "VBD", "RB", "VBG", "."]
    assert doc.words[1].feats == "Number=Plur"
    assert doc.column("lemma") == ["the", "goose", "be", "not", "run", "."]


@pytest.mark.parametrize(
    ("text", "word", "upos", "lemma"),
    [
        ("Yesterday we saw a heron.", "saw", "VERB", "see"),
        ("He cut it with a saw.", "saw", "NOUN", "saw"),
        ("The council raised taxes again.", "taxes", "NOUN", "tax"),
        ("The choir was singing outside.", "singing", "VERB", "sing"),
        ("City Council Invests in New Ferries", "Invests", "VERB", "invest"),
        ("They were blorping the snorfles.", "blorping", "VERB", "blorp"),
    ],
)
def test_a_word_in_context(en, text, word, upos, lemma):
    [found] = [each for each in en(text) if each.text == word]
    assert (found.upos, found.lemma) == (upos, lemma)


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [
        ("geese", "NOUN", "goose"),
        ("better", "ADJ", "good"),
        ("studies", "VERB", "study"),
        ("studies", "NNS", "study"),
        ("hoping", "VBG", "hope"),
        ("hopping", "VBG", "hop"),
        ("glass", "NOUN", "glass"),
        ("zorbified", "VBD", "zorbify"),
    ],
)
def test_lemmatize(en, word, tag, lemma):
    assert en.lemmatize(word, tag) == lemma


def test_typographic_quotes_are_cleaned_but_not_in_urls(en):
    doc = en("“It’s at http://example.org/it’s now.”")
    assert doc.normalized == '"It\'s at http://example.org/it’s now."'
