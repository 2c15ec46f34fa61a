import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlex import MorphlexError

LETTERS = {"en": "abdeginsty'’-Éİ1", "fa": "ابتدرمنهویيكﻻ\u200c\u0650 ", "ne": "कगनरलहमािुेोै्ँ\u200dऱ"}


def texts(morphemes):
    return " ".join(each.text for each in morphemes)


@pytest.mark.parametrize(
    ("code", "parts", "bases"),
    [
        ("en", "un happi ness", "un happy ness"),
        ("en", "stopp ed", "stop ed"),
        ("en", "box es", "box s"),
        ("en", "fast er", "fast er"),
        ("en", "black board", "black board"),
        ("en", "un tweet able", "un tweet able"),
        ("en", "dog 's", "dog 's"),
        ("en", "abso- bloody -lutely", "absolutely bloody absolutely"),
        ("fa", "نا پاک", "نا پاک"),
        ("fa", "دوست ان", "دوست ان"),
        ("fa", "ایمان تان", "ایمان تان"),
        ("fa", "كتاب ها يمان", "کتاب ها مان"),
        ("fa", "ب خون ه", "ب خواند ه"),
        ("ne", "गर् दै", "गर् दै"),
        ("ne", "गर ाउँ छु", "गर् आउ छु"),
        ("ne", "न गर ेका ले", "न गर् एका ले"),
        ("ne", "ग यो", "जा यो"),
    ],
)
def test_segment(load, code, parts, bases):
    found = load(code).segment(parts.replace(" ", ""))
    assert (texts(found), " ".join(each.base for each in found)) == (parts, bases)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "corner number brother carpet news"),
        ("fa", "ایران داستان باران آسمان مرد تازه"),
        ("ne", "आमा अमेरिका काका पानी"),
    ],
)
def test_words_that_only_look_complex_stay_whole(load, code, words):
    assert [texts(load(code).segment(word)) for word in words.split()] == words.split()


def test_kinds_roles_and_glosses(en, fa):
    assert [it[2:] for it in en.segment("unhappiness")] == [
        ("prefix", "derivational", False, "NEG", ""),
        ("root", "lexical", True, "", ""),
        ("suffix", "derivational", False, "NMLZ", "ADJ>NOUN"),
    ]
    [goose] = en.segment("geese")
    assert (goose.text, goose.base, goose.gloss) == ("geese", "goose", "PL")
    roles = [each.role for word in "مرد و ناپاک کتاب‌ها کتابم".split() for each in fa.segment(word)]
    assert set(roles) == {"lexical", "grammatical", "derivational", "inflectional", "clitic"}


def test_morphemes_agree_with_the_tag(en, fa):
    glosses = [
        it.morphemes[-1].gloss for it in en("She walks on long walks.").words if it.text == "walks"
    ]
    assert glosses == ["3SG", "PL"]
    assert texts(fa("کتابم را آوردم.").tokens[0].morphemes) == "کتاب م"
    [name] = (it for it in fa("آقای پرویز تناولی آمد.").words if it.text == "تناولی")
    assert (name.upos, texts(name.morphemes)) == ("PROPN", "تناولی")


@given(data=st.data())
def test_texts_join_to_the_word(nlp, data):
    text = data.draw(st.text(LETTERS[nlp.language.code], max_size=14) | st.text(max_size=6))

    def bare(it):
        return re.sub(r"[\s\u200c\u200d]", "", it)

    assert bare(texts(nlp.segment(text))) == bare(text)
    assert all(bare(texts(word.morphemes)) == bare(word.text) for word in nlp(text).words)
    assert isinstance(nlp.stem(text), str)


@pytest.mark.parametrize(
    ("code", "lemma", "request_", "form"),
    [
        ("en", "goose", "NNS", "geese"),
        ("en", "goose", "Number=Plur", "geese"),
        ("en", "child", "Number=Plur|Poss=Yes", "children's"),
        ("en", "be", "Number=Plur|Tense=Past", "were"),
        ("en", "prefer", "VBG", "preferring"),
        ("en", "give up", "VBN", "given up"),
        ("en", "blick", "VBD", "blicked"),
        ("en", "good", "JJS", "best"),
        ("en", "beautiful", "JJR", "more beautiful"),
        ("fa", "رفتن", "Tense=Pres|Person=1|Number=Sing", "می‌روم"),
        ("fa", "درآمدن", "Tense=Pres|Person=3|Number=Sing|Polarity=Neg", "درنمی‌آید"),
        ("fa", "کار کردن", "Tense=Fut|Person=1|Number=Plur", "کار خواهیم کرد"),
        ("fa", "آمد", "Mood=Imp", "بیا"),
        ("fa", "داشتن", "Tense=Pres|Person=1", "دارم"),
        ("fa", "خواندن", "Tense=Pres|Person=3|Style=Coll", "می‌خونه"),
        ("fa", "کتاب", "Number=Plur", "کتاب‌ها"),
        ("fa", "بزرگ", "Degree=Sup", "بزرگ‌ترین"),
        ("ne", "गर्नु", "Tense=Past|Person=3|Number=Sing", "गर्\u200dयो"),
        ("ne", "जानु", "Tense=Past|Person=1|Number=Sing", "गएँ"),
        ("ne", "आउनु", "Tense=Pres|Person=3|Polarity=Neg", "आउँदैन"),
        ("ne", "खानु", "Polite=Elev|Tense=Pres", "खानुहुन्छ"),
        ("ne", "किताब", "Number=Plur|Case=Dat", "किताबहरूलाई"),
        ("ne", "म", "Case=Erg", "मैले"),
    ],
)
def test_inflect(load, code, lemma, request_, form):
    assert load(code).inflect(lemma, request_) == form


def test_an_impossible_request_names_the_features(en):
    assert en.inflect("walk", Person=3, Number="Sing", Tense="Pres") == "walks"
    with pytest.raises(MorphlexError, match=r"no form for Degree=Cmp.*Number=Sing/Plur"):
        en.inflect("spoon", Degree="Cmp")
    with pytest.raises(MorphlexError, match="choose from NN, NNS"):
        en.inflect("spoon", "XYZ")


def test_english_forms_are_analysed_back(en):
    verbs = sorted(
        word for word, classes in en.language.words.items() if classes == "v" and word.isalpha()
    )
    pairs = [
        (it, xpos) for it in random.Random(0).sample(verbs, 300) for xpos in ("VBZ", "VBD", "VBG")
    ]
    wrong = [pair for pair in pairs if en.lemmatize(en.inflect(*pair), pair[1]) != pair[0]]
    assert len(wrong) < 0.02 * len(pairs)  # some verbs have two spellings


@given(data=st.data())
def test_persian_forms_are_analysed_back(fa, data):
    conjugator = fa.language.morphology.conjugator
    lemma = data.draw(st.sampled_from([it for it in conjugator.stems if it not in ("بود", "هست")]))
    form = data.draw(
        st.sampled_from([it for it in fa.paradigm(lemma, "VERB") if " " not in it.text])
    )
    assert form.feats in [cell.feats for cell in conjugator.readings(lemma)[form.text]]


@given(st.sampled_from("गर्नु खानु जानु आउनु दिनु हुनु रुनु लेख्नु बिर्सनु पढ्नु".split()), st.data())
def test_nepali_forms_are_analysed_back(ne, lemma, data):
    form = data.draw(
        st.sampled_from([it for it in ne.paradigm(lemma) if "Mood=Imp" not in it.feats])
    )
    verb = ne.language.verbs.analyse(form.text)
    assert verb.infinitive == lemma
    assert form.feats in verb.readings


def test_features_that_the_treebanks_lack(fa, ne):
    feats = {word.text: word.feats for word in fa("او خانهٔ بزرگ‌تر را نمی‌خرید.").words}
    assert "Degree=Cmp" in feats["بزرگ‌تر"]
    assert "Aspect=Imp" in feats["نمی‌خرید"]
    feats = {word.text: word.feats for word in ne("म किताबहरूलाई पढ्दिनँ।").words}
    assert (feats["हरू"], feats["लाई"]) == ("Number=Plur", "Case=Dat")
    assert "Person=1|Polarity=Neg" in feats["पढ्दिनँ"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "run ran running Runs"),
        ("en", "colour colors coloured"),
        ("en", "organise organized organising"),
        ("en", "café cafes"),
        ("fa", "کتاب کتاب‌ها كتابها کتابم کتب"),
        ("fa", "رفت می‌روم نرفتند"),
        ("ne", "विद्यालय बिद्यालयमा विद्यालयहरूको"),
        ("ne", "गर्नु गर्दै गर्यो नगरेको"),
    ],
)
def test_forms_and_spellings_share_a_stem(load, code, words):
    assert len(set(map(load(code).stem, words.split()))) == 1


@pytest.mark.parametrize("format", ["tsv", "table", "xml", "csv", "tagged", "brackets"])
def test_morphemes_in_each_format(cli, format):
    assert (
        "un+happi+ness"
        in cli("analyze", "--text", "Such unhappiness.", "--layers", "morphemes", "-f", format).out
    )


def test_morphemes_in_json(cli):
    result = cli("analyze", "--text", "Two geese", "--layers", "morphemes", "-f", "jsonl")
    assert json.loads(result.out)["sentences"][0]["words"][1]["morphemes"][0]["base"] == "goose"


def test_command_line(cli, refusal):
    assert cli("inflect", "goose", "Number=Plur").out == "geese\n"
    assert "went\tVERB\tVBD" in cli("inflect", "go").out
    assert "its features are" in refusal("inflect", "کتاب", "Tense=Past")
