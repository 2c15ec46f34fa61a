import pytest

import morphlex
from morphlex import MorphlexError


def entities(doc):
    return {span.text: span.label for span in doc.entities}


@pytest.mark.parametrize(
    ("code", "text", "wanted"),
    [
        (
            "en",
            "Maria Lopez of Microsoft flew from Paris to the Pacific Ocean.",
            {"Maria Lopez": "PERSON", "Microsoft": "ORG", "Paris": "GPE", "Pacific Ocean": "LOC"},
        ),
        (
            "en",
            "It cost $500 million on January 1, 2024.",
            {"$500 million": "MONEY", "January 1, 2024": "DATE"},
        ),
        ("en", "You may march 1500 miles for 3 lakh rupees.", {"3 lakh rupees": "MONEY"}),
        ("fa", "علی رضایی به تهران رفت.", {"علی رضایی": "PERSON", "تهران": "GPE"}),
        (
            "fa",
            "در ۱۲ مهر ١٤٠٢ مبلغ 2 میلیون تومان داد.",
            {"۱۲ مهر ١٤٠٢": "DATE", "2 میلیون تومان": "MONEY"},
        ),
        ("ne", "राम थापा नेपालमा बस्छन्।", {"राम थापा": "PERSON", "नेपाल": "GPE"}),
        (
            "ne",
            "२०८० साल बैशाख १५ गते रु. ५ करोड आयो।",
            {"२०८० साल बैशाख १५ गते": "DATE", "रु. ५ करोड": "MONEY"},
        ),
    ],
)
def test_entities(load, code, text, wanted):
    assert entities(load(code)(text)) == wanted


def test_offsets_in_a_batch(en):
    _, doc = en.pipe(["Paris is large.", "🙂 We love London."])
    assert [(it.start, it.end, it.words[0].entity) for it in doc.entities] == [(10, 16, "B-GPE")]


def test_a_users_names_and_patterns_win(write):
    names = write(
        "n.tsv",
        "Label\tName\nPRODUCT\tZoomer X-1\nTICKET\t/[A-Z]+-\\d{3}/\nO\tParis\nFOOD\tgreen tea\n",
    )
    doc = morphlex.load("en", names=names)(
        "In Paris, Green Tea and a Zoomer X-1 fixed BUG-123, but no zoomer x-1."
    )
    assert entities(doc) == {"Green Tea": "FOOD", "Zoomer X-1": "PRODUCT", "BUG-123": "TICKET"}


@pytest.mark.parametrize("line", ["Zoomer", "/(/\tX", "Zoomer\ttwo words", "/(a{999}){999}/\tX"])
def test_a_bad_line_is_named(write, line):
    with pytest.raises(MorphlexError, match="line 2"):
        morphlex.load("en", names=write("n.tsv", f"Acme\tORG\n{line}"))


def test_a_users_own_model(tmp_path):
    sentence = [("Ich", "O"), ("wohne", "O"), ("in", "O"), ("Bad", "B-ORT"), ("Ems", "E-ORT")]
    nlp = morphlex.train([sentence] * 10, tmp_path, layer="entities", tagger="hmm")
    assert entities(nlp("Ich wohne in Bad Ems")) == {"Bad Ems": "ORT"}
