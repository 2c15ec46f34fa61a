"""Each part that knows of preverbs knows all of them."""

import pytest

from morphlex.languages.fa.lemmas import PREVERBS

pytestmark = pytest.mark.parametrize("preverb", PREVERBS)


@pytest.mark.parametrize("gap", [" ", "", "\u200c"])
def test_the_imperfective_is_one_word_however_it_is_typed(fa, preverb, gap):
    [word] = fa(f"{preverb}می{gap}گیرند").words
    assert word.norm == f"{preverb}می\u200cگیرند"


def test_a_paradigm_puts_the_preverb_first(fa, preverb):
    assert f"{preverb}می\u200cگیرند" in [it.text for it in fa.paradigm(f"{preverb}گرفتن", "VERB")]
