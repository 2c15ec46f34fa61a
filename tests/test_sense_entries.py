"""Which words get a sense, and of what kind."""

import pytest

from morphlex import Doc, wordnet
from morphlex.layers.senses.chooser import METHODS
from morphlex.layers.senses.entries import CLASS_OF


def senses(nlp, tagged):
    """For words written as form/UPOS or form/UPOS/lemma, so that no tagger has a say."""
    rows = []
    for number, item in enumerate(tagged.split(), 1):
        form, upos, *lemma = item.split("/")
        rows.append("\t".join([str(number), form, *(lemma or [form]), upos, *"______"]))
    doc = nlp.annotate(Doc.from_conllu("\n".join(rows) + "\n"))
    return [sense and sense.name() for sense in doc.column("sense")]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("Ann/PROPN Baker/PROPN", [None, None]),
        ("Mr./PROPN Turner/PROPN", [None, None]),
        ("Smith/PROPN", [None]),
        ("Apple/PROPN", [None]),
        ("Paris/PROPN -/PUNCT Roubaix/PROPN", [None, None, None]),
        ("Lake/PROPN Victoria/PROPN Hotel/PROPN", [None, None, None]),
        ("Lake/PROPN Victoria/PROPN", ["lake_victoria.n.01"] * 2),
        ("Isaac/PROPN Newton/PROPN", ["newton.n.01"] * 2),
        ("Tolstoy/PROPN", ["tolstoy.n.01"]),
        ("Nepal/PROPN", ["nepal.n.01"]),
    ],
)
def test_a_name_has_a_sense_only_as_a_whole(load, method, tagged, expected):
    assert senses(load("en", senses=method), tagged) == expected


def test_an_auxiliary_has_none_even_in_a_phrase(en):
    assert senses(en, "She/PRON has/AUX/have been/AUX/be") == [None] * 3
    assert senses(en, "was/AUX/be born/VERB/bear")[0] is None


def test_a_phrase_must_fit_its_tags(en):
    found = senses(en, "a/DET kind/NOUN of/ADP owl/NOUN")
    assert found[1:3] == ["kind.n.01", None]


@pytest.mark.parametrize("upos", ["NOUN", "VERB", "ADJ", "ADV"])
def test_a_sense_has_its_words_class_and_is_nobody(en, upos):
    words = [word for word in en.language.words if word.isalpha()][::9]
    for name in filter(None, senses(en, " ,/PUNCT ".join(f"{word}/{upos}" for word in words))):
        synset = wordnet.synset(name)
        assert synset.pos().replace("s", "a") == CLASS_OF[upos]
        assert not (synset.lexname() == "noun.person" and synset.instance_hypernyms())
