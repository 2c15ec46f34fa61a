"""The shipped taggers' written rules are general ones."""

import pytest

import morphlex
from morphlex.errors import InputError
from morphlex.store import MODELS
from morphlex.taggers.rules import syntax
from morphlex.training.rebuild.recipes import RECIPES

pytestmark = pytest.mark.parametrize("tagger", ["rules", "hybrid"])


@pytest.mark.parametrize("code", RECIPES)
def test_the_shipped_models_have_the_recipe_s_rules(code, tagger):
    shipped = MODELS.open(code, tagger).rules
    assert syntax.written_part(shipped) == syntax.written_part(RECIPES[code].rules)


@pytest.mark.parametrize("code", RECIPES)
def test_no_written_rule_lists_the_words_that_it_changes(code, tagger):
    rules = [it for it in syntax.parse(MODELS.open(code, tagger).rules) if it.section == "context"]
    own_word = ("word", range(1))
    assert rules
    assert [it for it in rules if own_word in [(test.key, test.offsets) for test in it.tests]] == []


def test_a_command_starts_with_a_verb(load, tagger):
    texts = ["Park the car.", "Water your plants.", "Ring me.", "Paint a wall.", "Ship the goods."]
    assert {doc.words[0].xpos for doc in load("en", tagger=tagger).pipe(texts)} == {"VB"}


def test_a_first_word_that_is_never_a_verb_is_no_command(load, tagger):
    texts = ["Yesterday the shop was shut.", "Alexander the Great died young."]
    assert "VB" not in {doc.words[0].xpos for doc in load("en", tagger=tagger).pipe(texts)}


def test_root_is_for_the_rule_s_own_word(write, tagger):
    with pytest.raises(InputError, match="line 1: root="):
        morphlex.load("en", tagger=tagger, rules=write("my.rules", "root[-1]=VERB -> NN"))
