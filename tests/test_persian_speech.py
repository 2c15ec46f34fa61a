import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlex import MorphlexError
from morphlex.languages.fa.latin import LETTERS, from_latin, to_latin


@pytest.mark.parametrize(
    ("text", "word", "sound"),
    [
        ("کتاب آمد.", "کتاب", "ke.ˈtɒb"),
        ("کتاب‌ها آمد.", "کتاب‌ها", "ke.tɒb.ˈhɒ"),
        ("کتابم آمد.", "کتابم", "ke.ˈtɒ.bæm"),
        ("مردی آمد.", "مردی", "ˈmær.di"),
        ("کتاب من آمد.", "کتاب", "ke.ˈtɒ.be"),
        ("من نمی‌روم.", "نمی‌روم", "ˈne.mi.ræ.væm"),
        ("من می‌روم.", "می‌روم", "ˈmi.ræ.væm"),
        ("آنها رسیدند.", "رسیدند", "re.ˈsi.dænd"),
        ("آمد ولی رفت.", "ولی", "ˈvæ.li"),
        ("تو کار کردی.", "کردی", "ˈkær.di"),
        ("زبان کردی زیباست.", "کردی", "kor.ˈdi"),
        ("توانا بود هر که دانا بود", "بود", "bo.ˈvæd"),
        ("این گِل است.", "گِل", "ˈgel"),
        ("این گُل است.", "گُل", "ˈgol"),
    ],
)
def test_sounds_and_stress(fa, text, word, sound):
    found = [str(token.pronunciation) for token in fa(text).tokens if token.text == word]
    assert found[0] == sound


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("۱۴۰۳", "هزار و چهارصد و سه"),
        ("2,000,015", "دو میلیون و پانزده"),
        ("۲٫۵", "دو ممیز پنج"),
        ("۱۴۰۳/۰۱/۰۳", "سوم فروردین هزار و چهارصد و سه"),
        ("۰۹۱۲", "صفر نه یک دو"),
        ("$", "دلار"),
        ("ه.ش", "هجری شمسی"),
    ],
)
def test_numbers_and_abbreviations_are_read_as_words(fa, text, words):
    assert fa(text).tokens[0].pronunciation.spoken == words


@given(
    st.text("ابتدرسکمنهویآء \u200c\u064e\u0650\u0651\u0652\u0654۱/.a", max_size=20)
    | st.text(max_size=8)
)
def test_any_text_can_be_read(fa, text):
    for sound in filter(None, (token.pronunciation for token in fa(text).tokens)):
        assert sound.ipa == "".join(sound.syllables)
        assert sound.stress is None or 0 <= sound.stress < len(sound.syllables)


def test_ezafe(fa, en):
    assert [it.text for it in fa("خانه بزرگ علی در شهر است.").words if it.ezafe] == ["خانه", "بزرگ"]
    for name in "ezafe", "pronunciation":
        with pytest.raises(MorphlexError, match=f"English has no {name}"):
            en("A house").column(name)


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("او می رود.", "می رود"),
        ("جام می را شکست.", "می"),
        ("این بزرگ تر است.", "بزرگ تر"),
        ("کاغذ تر را بردار.", "تر"),
        ("سیم کارت خریدم.", "سیم کارت"),
        ("از بی مهری او رنجید.", "بی مهری"),
        ("ایمان تان کو؟", "ایمان تان"),
    ],
)
def test_joining(fa, text, token):
    assert token in [each.text for each in fa(text).tokens]


def test_the_trees_questions_are_shown(cli):
    assert "space in می رود: " in (out := cli("analyze", "--explain", "--text", "او می رود.").out)
    assert "? yes" in out


def test_the_latin_mapping():
    assert to_latin("به مدرسه می‌روم") == "bh mdrsh my_rvm"
    assert to_latin("با USB 3") == "ba {USB 3}"
    assert len(set(LETTERS.values())) == len(LETTERS)


@given(st.text("".join(LETTERS) + "".join(LETTERS.values()) + "{}\\ \n") | st.text())
def test_the_latin_mapping_is_reversible(text):
    assert from_latin(to_latin(text)) == text


def test_formats(cli, refusal):
    def run(*options):
        return cli("analyze", "--input", "latin", "--text", "bh mdrsh my_rvm", *options).out

    assert run("-f", "phonemes") == "be mæd.re.ˈse ˈmi.ræ.væm\n"
    assert run("-f", "latin") == "bh mdrsh my_rvm\n"
    assert '("مدرسه" noun (((m a d) 0) ((r e) 0) ((s e) 1)))\n' in run("-f", "festival")
    assert "line 1: the { at column 4" in refusal("analyze", "--input", "latin", "--text", "bh {x")
