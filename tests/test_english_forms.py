"""English lemmas and inflection."""

import pytest

from morphlex import MorphlexError, wordnet
from morphlex.documents.tags import Tag
from morphlex.languages.en import forms
from morphlex.store import MODELS

VERB_TAGS = ("VBZ", "VBD", "VBN", "VBG")


def rows(table):
    return [tuple(row.split("/")) for row in table.split()]


@pytest.mark.parametrize(
    ("word", "xpos", "lemma"),
    rows("""
    lent/VBN/lend ranging/VBG/range rerouted/VBD/reroute woven/VBN/weave fulfilled/VBD/fulfill
    dreamt/VBD/dream outgrew/VBD/outgrow co-wrote/VBD/co-write texted/VBD/text goin'/VBG/go
    upvoted/VBD/upvote dying/VBG/die dyeing/VBG/dye beloved/VBN/beloved
    elves/NNS/elf lives/NNS/life bases/NNS/base crises/NNS/crisis selfies/NNS/selfie
    lenses/NNS/lens oases/NNS/oasis
    mumps/NNS/mumps series/NNS/series taxis/NNS/taxi ottomans/NNS/ottoman colas/NNS/cola
    parentheses/NNS/parenthesis firemen/NNS/fireman 1980's/NNS/1980s cirri/NNS/cirrus
    deeper/JJR/deep nobler/JJR/noble eldest/JJS/old sooner/RBR/soon worse/RBR/badly
    """),
)
def test_lemmas(en, word, xpos, lemma):
    assert en.lemmatize(word, xpos) == lemma


@pytest.mark.parametrize(
    ("word", "xpos", "lemma"),
    rows("""
    Dazzling/VBG/dazzle rolling/VBG/roll Innate/JJ/innate draconian/JJ/draconian WINDOWS/NNS/window
    french/JJ/French Victorian/JJ/Victorian Anti-Soviet/JJ/anti-Soviet E-mail/NN/e-mail
    DNA/NN/DNA APIs/NNS/API iPads/NNS/iPad #cats/NNS/#cats Notes.txt/NN/Notes.txt VIII/CD/VIII
    Reynolds/NNP/Reynolds Holocaust/NNP/Holocaust Jan/NNP/Jan Jan./NNP/January UNICEF/NNP/UNICEF
    norway/NNP/Norway Canadians/NNPS/Canadian Bahamas/NNPS/Bahamas Davies/NNPS/Davies
    """),
)
def test_capitals_and_names(en, word, xpos, lemma):
    assert en.lemmatize(word, xpos) == lemma


@pytest.mark.parametrize(
    ("lemma", "xpos", "form"),
    [
        *rows("""
        fare/VBD/fared crow/VBD/crowed limp/VBD/limped tee/VBD/teed piece/VBN/pieced ding/VBD/dinged
        bite/VBN/bitten swear/VBD/swore forbid/VBN/forbidden ring/VBN/rung swell/VBD/swelled
        upset/VBG/upsetting prefer/VBD/preferred offer/VBD/offered travel/VBG/traveling
        control/VBD/controlled panic/VBG/panicking ski/VBZ/skis spoon-feed/VBD/spoon-fed
        should/VBD/should must/VBZ/must may/VBD/might can/VBG/canning
        diva/NNS/divas alibi/NNS/alibis genus/NNS/genera human/NNS/humans woman/NNS/women
        monarch/NNS/monarchs lens/NNS/lenses mother-in-law/NNS/mothers-in-law CD/NNS/CDs
        news/NNS/news luggage/NNS/luggage sadness/NNS/sadness trousers/NNS/trousers
        witness/NNS/witnesses Kennedy/NNPS/Kennedys Frenchman/NNPS/Frenchmen
        young/JJR/younger red/JJS/reddest true/JJR/truer simple/JJR/simpler lovely/JJR/lovelier
        """),
        ("give up", "VBD", "gave up"),
        ("point of view", "NNS", "points of view"),
        ("attorney general", "NNS", "attorneys general"),
        ("main", "JJR", "more main"),
        ("daily", "JJS", "most daily"),
        ("modest", "JJS", "most modest"),
        ("bored", "JJR", "more bored"),
        ("very", "RBR", "more very"),
    ],
)
def test_forms(en, lemma, xpos, form):
    assert en.inflect(lemma, xpos) == form


def test_a_modal_has_no_participle(en):
    assert {form.text for form in en.paradigm("ought", "VERB")} == {"ought"}
    with pytest.raises(MorphlexError, match="no form for VBG"):
        en.inflect("should", "VBG")


def test_the_forms_of_attested_verbs_lemmatise_back(en):
    verbs = [
        word
        for word, classes in en.language.words.items()
        if "v" in classes and word.isalpha() and any(it.count() for it in wordnet.lemmas(word, "v"))
    ]
    pairs = [(verb, xpos) for verb in verbs for xpos in VERB_TAGS]
    found = {(verb, en.lemmatize(en.inflect(verb, xpos), xpos)) for verb, xpos in pairs}
    # Each of these has a form of a commoner verb's, or that is a lemma itself.
    shared = {
        "appal",
        "can",
        "distil",
        "enrol",
        "fulfil",
        "instil",
        "putt",
        "rout",
        "whirr",
        "will",
    }
    assert len(verbs) > 3000
    assert {verb for verb, lemma in found if verb != lemma} <= shared


def test_each_listed_form_is_analysed(en):
    tags = {"v": Tag("VERB", "VBD"), "n": Tag("NOUN", "NNS"), "a": Tag("ADJ", "JJR")}
    tags["r"] = Tag("ADV", "RBR")
    for key, lemma in forms.lemma_table().items():
        form, kind = key.split()
        assert en.language.lemma(form, tags[kind]).lower() == lemma


def test_a_common_word_never_gets_a_name_as_its_lemma(en):
    tags = {"n": "NNS", "v": "VBG"}
    for word, classes in en.language.words.items():
        for xpos in (tags[letter] for letter in classes if letter in tags):
            if len(word) > 2 and word not in forms.modals():
                form = en.language.morphology.paradigm(word, "NOUN" if xpos == "NNS" else "VERB")
                text = next(it.text for it in form if it.xpos == xpos)
                assert en.lemmatize(text, xpos).islower(), text


def test_no_name_or_content_word_is_a_learnt_exception():
    table = MODELS.open("en", "lemmas").table("exceptions")
    assert not {key.split()[1] for key in table} & {"PROPN", "NOUN", "ADJ", "X"}
