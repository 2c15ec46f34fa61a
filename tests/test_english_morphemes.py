import random

import numpy as np
import pytest

from morphlex.documents.tags import Tag
from morphlex.languages.en.affixes import Affixes
from morphlex.languages.en.parts import read_parts
from morphlex.layers.morphemes import segment
from morphlex.networks import letters
from morphlex.store import MODELS
from morphlex.training.rebuild.recipes import english_analyses, english_stems


def shown(morphemes):
    return " ".join(it.text if it.text == it.base else f"{it.text}/{it.base}" for it in morphemes)


def word_of(parts):
    return "".join(text for text, _ in read_parts(parts))


@pytest.fixture(scope="module")
def stems():
    model = MODELS.open("en", "morphemes")
    table = model.table("stems") | model.table("rare_words")
    return {word: read_parts(line or word) for word, line in table.items()}


@pytest.fixture(scope="module")
def affixes(en):
    return Affixes(en.language, {})


@pytest.mark.parametrize(
    "parts",
    [
        "wash able",
        "un break able",
        "un deni/deny able",
        "grow th",
        "luck i/y ly",
        "wid/wide th",
        "care less ness",
        "dis agree ment",
        "decis/decide ion",
        "abil/able ity",
        "nation al ist s",
        "teach er s",
        "air port",
        "bio logy",
        "kniv/knife es/s",
        "brok/break en",
        "see n/en",
        "re built/build",
        "police men/man",
        "our selv/self es/s",
        "six teen",
        "Happi/Happy ness",
        "HAPPI/HAPPY NESS/ness",
        "self-/self employ ed",
        "eye witness es/s",
        "harness ing",
        "un happi/happy ly",
    ],
)
def test_words_are_cut_as_far_as_a_speaker_can_see(en, parts):
    assert shown(en.segment(word_of(parts))) == parts


def test_words_that_only_look_complex_stay_whole(en):
    words = """harness business mother hammer flower finger summer letter ladder department pigment
    moment family history army early only evening morning ceiling wicked naked hundred island
    carpet mission signal report uncle understand species lens forest Washington Baker""".split()
    assert [shown(en.segment(word)) for word in words] == words


@pytest.mark.parametrize(
    ("word", "text", "kind", "gloss", "derives"),
    [
        ("refusal", "al", "suffix", "NMLZ", "VERB>NOUN"),
        ("coastal", "al", "suffix", "ADJZ", "NOUN>ADJ"),
        ("friendly", "ly", "suffix", "ADJZ", "NOUN>ADJ"),
        ("slowly", "ly", "suffix", "ADVZ", "ADJ>ADV"),
        ("wooden", "en", "suffix", "ADJZ", "NOUN>ADJ"),
        ("soften", "en", "suffix", "VBLZ", ">VERB"),
        ("freedom", "dom", "suffix", "NMLZ", "ADJ>NOUN"),
        ("seventh", "th", "suffix", "ORD", "NUM>ADJ"),
        ("taller", "er", "suffix", "CMPR", ""),
        ("painter", "er", "suffix", "AGT", "VERB>NOUN"),
        ("takes", "s", "suffix", "3SG", ""),
        ("unkind", "un", "prefix", "NEG", ""),
        ("unlock", "un", "prefix", "REV", ""),
        ("incorrect", "in", "prefix", "NEG", ""),
        ("input", "in", "prefix", "IN", ""),
        ("asleep", "a", "prefix", "LOC", ""),
        ("friendship", "ship", "suffix", "NMLZ", "NOUN>NOUN"),
        ("warship", "ship", "root", "", ""),
        ("overly", "over", "root", "", ""),
        ("indoors", "s", "suffix", "ADVZ", ">ADV"),
        ("earnings", "s", "suffix", "PL", ""),
        ("economics", "ics", "suffix", "NMLZ", "NOUN>NOUN"),
        ("are", "are", "root", "PRS", ""),
    ],
)
def test_an_affix_is_read_by_the_words_around_it(en, word, text, kind, gloss, derives):
    [found] = (it for it in en.segment(word) if it.text == text)
    assert (found.kind, found.gloss, found.derives) == (kind, gloss, derives)


def test_the_tag_decides_between_derivation_and_inflection(en):
    doc = en("They are building a tall building.")
    endings = [word.morphemes[-1] for word in doc.words if word.text == "building"]
    assert [(it.role, it.gloss) for it in endings] == [
        ("inflectional", "PROG"),
        ("derivational", "NMLZ"),
    ]


def test_only_a_combining_form_is_a_bound_root(en):
    roots = [it for word in ("biology", "somewhat", "blorfed") for it in en.segment(word)]
    assert [it.base for it in roots if it.kind == "root" and it.bound] == ["bio"]


def test_the_listed_parts_spell_their_words(stems):
    assert [word for word, parts in stems.items() if "".join(t for t, _ in parts) != word] == []


def test_each_listed_part_is_a_word_an_affix_or_a_bound_root(en, stems, affixes):
    known = {*en.language.words, *en.language.stop_words, *affixes.bound_roots}
    known |= {*affixes.prefixes, *affixes.suffixes}
    cut = [parts for parts in stems.values() if len(parts) > 1]
    bases = {base for parts in cut for _, base in parts}
    assert bases - known == set()


def test_the_labelled_words_are_shipped_as_labelled(stems):
    for word, parts in english_stems.labelled().items():
        ends, shipped = (np.cumsum([len(text) for text, _ in it]) for it in (parts, stems[word]))
        assert set(ends) <= set(shipped), word
        assert (len(parts) == 1) == (len(shipped) == 1), word


@pytest.mark.parametrize("size", [3000, pytest.param(None, marks=pytest.mark.slow)])
def test_a_dictionary_word_is_spelled_by_its_parts_around_a_known_root(en, affixes, size):
    lexicon = en.language.words
    words = [it for it, classes in lexicon.items() if it.isalpha() and set(classes) & set("nvar")]
    words = random.Random(0).sample(words, size) if size else words
    known = {*lexicon, *en.language.stop_words, *affixes.bound_roots, *affixes.prefixes}
    unknown = []
    for word, morphemes in zip(words, segment(en.language, words), strict=True):
        assert "".join(it.text for it in morphemes) == word
        assert all(it.text and it.base for it in morphemes), word
        roots = [it for it in morphemes if it.kind == "root"]
        assert roots, word
        if any(it.role == "derivational" for it in morphemes):
            unknown += [(word, it.base) for it in roots if it.base.lower() not in known]
        assert all(it.gloss for it in morphemes if it.kind != "root"), word
    assert unknown == []


def test_a_plural_is_its_singular_and_an_ending(en, stems):
    nouns = [word for word in stems if en.language.words.get(word) == "n" and word[-1] in "dlmnprt"]
    nouns = random.Random(0).sample(nouns, 500)
    cut = en.language.morphology.segment
    singulars = cut(nouns, [Tag("NOUN", "NN")] * 500, nouns)
    plurals = cut([it + "s" for it in nouns], [Tag("NOUN", "NNS")] * 500, nouns)
    assert [it[:-1] for it in plurals] == singulars


@pytest.mark.parametrize(
    "parts",
    ["hop/hope ing", "stopp/stop ed", "box es/s", "un abil/able ity", "geograph/geography ic"],
)
def test_bases_are_aligned_to_letters(parts):
    bases = [base for _, base in read_parts(parts)]
    assert english_analyses.align(word_of(parts), bases) == read_parts(parts)


def test_the_network_never_sees_a_words_own_analysis():
    def features(word, listed, cuts):
        classes = np.full(len(listed), letters.COMPLEX * letters.ANALYSIS_UNIT, np.uint8)
        known = letters.WordList(letters.WordList.keys_of(listed), classes, ["e"], np.array(cuts))
        return letters.features([word], known)[0].tolist()

    assert features("remake", ["remake", "zzz"], [2, 0]) == features("remake", ["zzz"], [0])
    assert features("remaking", ["remake"], [2]) != features("remaking", ["remake"], [4])
