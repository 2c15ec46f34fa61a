"""A text is analysed alike alone, in a batch, and as a paragraph of a longer text."""

import random
from contextlib import suppress
from itertools import product

import pytest

from morphlex.documents.columns import COLUMNS
from morphlex.errors import MissingLayerError
from morphlex.training.rebuild.corpora import read_lines

# Texts that end, or start, with something that a rule looks at.
EDGES = {
    "en": [
        *["She left.", "“Did you know her?”", "she asked.", "Tom said.", "We met Dr.", "The end"],
        *[
            "1. Mix it",
            "2. Bake it",
            "- salt",
            "Notes\nIt rained",
            "[4] It faded",
            "e-",
            "mail",
            "—",
        ],
    ],
    "fa": [
        "او آمد.",
        "«شاید او را شناختی.»",
        "دیروز می",
        "روم به خانه",
        "کتاب",
        "ها را بده",
        "- نان",
        "۱- نان",
        "نان\nآب",
    ],
    "ne": [
        "ऊ आयो ।",
        "“सायद पानी पर्छ ।”",
        "(भोलि आउनू)",
        "उनले भने ।”",
        "घर",
        "मा बस",
        "।",
        "१. चिया",
    ],
}
REAL = {
    "en": ["en/raw/masc.txt"],
    "fa": ["fa/raw_news/namnak.txt", "fa/raw_news/varzesh3.txt"],
    "ne": ["ne/raw_nnc_rejoined/books.txt", "ne/raw_nnc_rejoined/webtext.txt"],
}


def analysis(doc):
    units = [[(each.start, each.end) for each in unit] for unit in (doc.tokens, doc.sentences)]
    result = {"units": units}
    for name in COLUMNS:
        with suppress(MissingLayerError):  # only Persian has pronunciations
            result[name] = doc.column(name)
    return result


def differing(nlp, texts):
    alone = {text: analysis(nlp(text)) for text in set(texts)}
    together = map(analysis, nlp.pipe(texts))
    return [
        (text, name)
        for text, result in zip(texts, together, strict=True)
        for name in result
        if result[name] != alone[text][name]
    ]


def test_every_layer_is_the_same_after_any_other_text(nlp):
    texts = [text for pair in product(EDGES[nlp.language.code], repeat=2) for text in pair]
    assert differing(nlp, texts) == []


def test_a_paragraph_is_cut_alike_after_any_other(nlp):
    def cut(text):
        return [[word.text for word in sentence.words] for sentence in nlp(text).sentences]

    for first, second in product(EDGES[nlp.language.code], repeat=2):
        assert cut(f"{first}\n\n{second}") == cut(first) + cut(second)


@pytest.mark.slow
@pytest.mark.corpora
def test_every_layer_is_the_same_on_real_text(nlp):
    lines = [line for name in REAL[nlp.language.code] for line in read_lines(name) if line]
    chance = random.Random(0)
    paragraphs = chance.sample([line for line in lines if len(line) < 600], 500)
    sentences = [each.text for doc in nlp.pipe(paragraphs) for each in doc.sentences]
    starts = chance.sample(range(len(lines) - 4), 50)
    several_lines = ["\n".join(lines[start : start + 4])[:1000] for start in starts]
    assert differing(nlp, paragraphs + sentences + several_lines) == []


FRAGMENTS = [
    *["The", "Ann", "said", "and", "No", "Ltd.", "Mr.", "J", "a", "1", "2", "۱", "छ", "کتاب"],
    *[" ", " ", " ", " ", "\n", "\n", *'..!।"()[]-—•#*_:,'],
]


def test_any_layout_is_cut_alike_alone_and_in_a_batch(nlp):
    chance = random.Random(0)
    texts = ["".join(chance.choices(FRAGMENTS, k=chance.randint(1, 14))) for _ in range(1500)]

    def cut(doc):
        return doc.column("start"), [sentence.start for sentence in doc.sentences]

    pairs = zip(texts, nlp.pipe(texts), strict=True)
    assert [text for text, doc in pairs if cut(doc) != cut(nlp(text))] == []
