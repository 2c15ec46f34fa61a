import pytest

ZWNJ = "\u200c"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("كتاب علي", "کتاب علی"),
        ("کتـــاب", "کتاب"),
        ("کِتابِ مَن", "کتاب من"),
        ("\ufedb\ufe98\ufe8e\ufe8f", "کتاب"),
        ("سال 1402 و ١٤٠٢ و ۱۴۰۲", "سال ۱۴۰۲ و ۱۴۰۲ و ۱۴۰۲"),
        (f"{ZWNJ}در{ZWNJ} می{ZWNJ}{ZWNJ}روم", f"در می{ZWNJ}روم"),
        ("دفتر ها روی میز است.", "دفترها روی میز است."),
        ("خانه ها", f"خانه{ZWNJ}ها"),
        ("نشانی https://example.com/p?id=42 است", "نشانی https://example.com/p?id=42 است"),
        ("میز و میدان و تنها", "میز و میدان و تنها"),
    ],
)
def test_cleaning(fa, typed, clean):
    assert fa(typed).normalized == clean


@pytest.mark.parametrize("gap", [" ", "", ZWNJ, "\n"])
def test_an_affix_is_in_its_word_however_it_is_typed(fa, gap):
    doc = fa(f"من با کتاب{gap}ها به خانه می{gap}روم.")
    assert doc.column("norm") == ["من", "با", f"کتاب{ZWNJ}ها", "به", "خانه", f"می{ZWNJ}روم", "."]
    assert doc.column("lemma") == ["من", "با", "کتاب", "به", "خانه", "رفت", "."]
    assert doc.tokens[5].text == f"می{gap}روم"


def test_a_word_that_looks_like_a_prefix_stays_apart(fa):
    assert "می" in fa("شاعر از می و ساقی سخن گفت.").column("text")


def test_clitics_are_words_and_a_joiner_stays_with_its_host(fa):
    doc = fa(f"کتابم را در خانه{ZWNJ}اش گذاشتم.")
    assert doc.column("text") == ["کتاب", "م", "را", "در", f"خانه{ZWNJ}", "اش", "گذاشتم", "."]
    assert doc.words[4].norm == "خانه"


def test_numbers_stay_whole(fa):
    assert {"۲٫۵", "۴۵٬۰۰۰"} <= set(fa("وزن آن ۲٫۵ کیلو و بهای آن ۴۵٬۰۰۰ است.").column("text"))


def test_a_full_stop_needs_no_space_after_it(fa):
    assert len(fa("هوا سرد بود.ما در خانه ماندیم.").sentences) == 2


def test_tags(fa):
    doc = fa("ما به ایران رفتیم.")
    assert doc.column("upos") == ["PRON", "ADP", "PROPN", "VERB", "PUNCT"]
    assert doc.words[3].xpos == "V_ACT"
    assert {"Number=Plur", "Person=1", "Tense=Past"} <= set(doc.words[3].feats.split("|"))
    assert doc.column("lemma") == ["ما", "به", "ایران", "رفت", "."]


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [
        (f"می{ZWNJ}روم", "VERB", "رفت"),
        ("بخونه", "VERB", "خواند"),
        (f"گیگابایت{ZWNJ}ها", "NOUN", "گیگابایت"),
        (f"بزرگ{ZWNJ}ترین", "ADJ", "بزرگ"),
        ("علی", "PROPN", "علی"),
    ],
)
def test_lemmatize(fa, word, tag, lemma):
    assert fa.lemmatize(word, tag) == lemma
