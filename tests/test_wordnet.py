import math
import pickle
import random
from itertools import product

import numpy as np
import pytest

from morphlex import MorphlexError, wordnet
from morphlex.wordnet.information import MEASURES

DOG, CAT, CAR = map(wordnet.synset, ["dog.n.01", "cat.n.01", "car.n.01"])


def names(items):
    return [item.name() for item in items]


def test_a_synset_has_its_words_gloss_and_keys():
    assert CAR.lemma_names() == ["car", "auto", "automobile", "machine", "motorcar"]
    assert CAR.definition().startswith("a motor vehicle with four wheels")
    assert CAR.examples() == ["he needs a car to get to work"]
    assert (CAR.pos(), CAR.offset(), CAR.lexname()) == ("n", 2958343, "noun.artifact")
    assert (CAR.lemmas()[0].key(), CAR.lemmas()[0].count()) == ("car%1:06:00::", 71)
    assert wordnet.synset_from_sense_key("car%1:06:00::") == CAR
    assert wordnet.synset_from_pos_and_offset("n", 2958343) == CAR
    assert pickle.loads(pickle.dumps(CAR)) is CAR


@pytest.mark.parametrize(
    ("word", "synset"),
    [
        ("Geese", "goose.n.01"),
        ("hot dogs", "frank.n.02"),
        ("took off", "take_off.v.03"),
        ("attorneys general", "attorney_general.n.01"),
    ],
)
def test_inflected_forms_and_phrases_are_found(word, synset):
    assert synset in names(wordnet.synsets(word))


def test_relations():
    assert names(DOG.hypernyms()) == ["canine.n.02", "domestic_animal.n.01"]
    assert names(DOG.lowest_common_hypernyms(CAT)) == ["carnivore.n.01"]
    assert names(DOG.root_hypernyms()) == ["entity.n.01"]
    assert names(wordnet.synset("snore.v.01").entailments()) == ["sleep.v.01"]
    assert names(wordnet.lemma("good.a.01.good").antonyms()) == ["bad"]
    assert "car_door.n.01" in names(CAR.part_meronyms())
    assert "animal.n.01" in names(DOG.closure(lambda it: it.hypernyms()))


def test_measures_have_their_textbook_values():
    assert DOG.path_similarity(CAT) == 1 / 5
    assert DOG.wup_similarity(CAT) == pytest.approx(2 * 12 / (14 + 14))
    assert DOG.lch_similarity(CAT) == pytest.approx(-math.log(5 / 38))


def test_information_content_from_a_file(write):
    lines = ["wnver::x", "1740n 100 ROOT", "2075296n 10", "2084071n 5", "2121620n 1"]
    counts = wordnet.read_ic(write("ic.dat", "\r\n".join(lines)))
    dog, cat, shared = (-math.log(count / 100) for count in (5, 1, 10))
    counts["n"].update(
        {it.offset(): 100 for it in DOG.common_hypernyms(CAT) if it.offset() != 2075296}
    )
    assert DOG.res_similarity(CAT, counts) == pytest.approx(shared)
    assert DOG.lin_similarity(CAT, counts) == pytest.approx(2 * shared / (dog + cat))
    assert DOG.jcn_similarity(CAT, counts) == pytest.approx(1 / (dog + cat - 2 * shared))
    with pytest.raises(MorphlexError, match="line 2"):
        wordnet.read_ic(write("bad.dat", "wnver::x\n1741n 3"))


def test_information_content_from_a_corpus():
    rare, common = (wordnet.ic(text * 20) for text in ("spoon table dog ", "dog cat wolf "))
    assert DOG.res_similarity(CAT, rare) > DOG.res_similarity(CAT, common)


@pytest.mark.parametrize("measure", MEASURES)
def test_a_matrix_is_symmetric_and_equals_the_single_calls(measure):
    chance, net = random.Random(0), DOG.wordnet
    synsets = [net.at(chance.randrange(net.database.size)) for _ in range(25)] + [DOG, CAT]
    matrix = wordnet.similarity_matrix(synsets, synsets, measure=measure)
    singly = [getattr(a, f"{measure}_similarity")(b) for a, b in product(synsets, repeat=2)]
    np.testing.assert_array_equal(matrix.ravel(), np.array(singly, float))
    np.testing.assert_array_equal(matrix, matrix.T)
    assert (matrix.diagonal() == np.nanmax(matrix, axis=1)).all()


def test_what_nothing_joins_has_no_similarity():
    sell, sleep = map(wordnet.synset, ["sell.v.01", "sleep.v.01"])
    assert DOG.lch_similarity(sell) is DOG.lin_similarity(sell) is None
    assert sell.path_similarity(sleep, simulate_root=False) is None
    assert wordnet.word_similarity("dog", "xyzzy") is None
    assert wordnet.similarity_matrix([], ["dog"]).shape == (0, 1)


def test_words_are_as_similar_as_their_closest_senses():
    matrix = wordnet.similarity_matrix(["car", "xyzzy"], ["automobile", DOG])
    assert matrix[0, 0] == 1
    assert matrix[0, 1] == max(it.wup_similarity(DOG) for it in wordnet.synsets("car"))
    assert np.isnan(matrix[1]).all()


@pytest.mark.parametrize(
    ("lang", "spellings", "synset"),
    [
        ("fas", ["کتاب", "كتاب", "کِتاب", "کتاب‌ها"], "book.n.01"),
        ("ne", ["पानी", "पानि", "पानीमा"], "water.n.01"),
    ],
)
def test_other_languages_in_any_spelling(lang, spellings, synset):
    assert all(synset in names(wordnet.synsets(each, lang=lang)) for each in spellings)
    assert spellings[0] in wordnet.synset(synset).lemma_names(lang)


def test_coarse_senses_and_topical_links():
    assert names(wordnet.coarse_senses("dog", "n")["noun.animal"]) == ["dog.n.01"]
    assert "ashtray.n.01" in names(wordnet.related("cigarette"))
    assert "cigarette.n.01" in names(wordnet.synset("ashtray.n.01").related())


def test_a_users_concepts(write):
    path = write(
        "c.csv",
        "\ufeffMy cars\r\nWord;Hypernym\r\nZoomer|Zoom Car;car.n.01\r\nZoomer Mini;zoomer.n.01\r\n",
    )
    net = wordnet.WordNet(path)
    [mini] = net.synsets("zoomer minis")
    assert names(mini.hypernym_paths()[0][-3:]) == ["car.n.01", "zoomer.n.01", "zoomer_mini.n.01"]
    assert "zoomer.n.01" in names(net.synset("car.n.01").hyponyms())
    assert CAR.path_similarity(mini) == 1 / 3
    assert 1 > mini.lin_similarity(CAR) > mini.lin_similarity(DOG)
    assert pickle.loads(pickle.dumps(mini)) == mini
    assert not wordnet.synsets("zoomer")
    with pytest.raises(MorphlexError, match=r"line 1: 'car' is not .* synset"):
        wordnet.WordNet(write("bad.tsv", "Zoomer\tcar"))


@pytest.mark.parametrize("name", ["dog", "dog.n.00", "dog.n.99", "dog.x.01", ""])
def test_a_wrong_name_is_refused(name):
    with pytest.raises(wordnet.WordNetError, match="no synset"):
        wordnet.synset(name)


def test_command_line(cli, refusal):
    assert "└ motor_vehicle.n.01" in cli("wordnet", "car").out
    assert "0.8571  dog.n.01 and cat.n.01, below carnivore.n.01" in cli("wordnet", "dog", "cat").out
    assert "book.n.01" in cli("wordnet", "کتاب").out
    assert "no entry" in refusal("wordnet", "xyzzy")
