"""A user's own pronunciations, and the formats that speech tools read."""

import pickle
import subprocess

import pytest

import morphlex

TEXT = "آیا قالی بزرگ را، با ۲۱ جوجه و یک ژاکت، خریدی؟ دولت به مسئولان چای داد."


def written(cli, name, text=TEXT, *options):
    return cli("analyze", "--text", text, "-f", name, *options).out


def test_a_users_words_win_and_take_endings(write):
    rows = "word\tipa\nمرفلکس\tˈmor.fe.leks\nگل\tgel\nرفت\troft\nC++\tsi pelɑːs pelɑːs\n"
    nlp = morphlex.load("fa", pronunciations=write("mine.tsv", rows))
    for pipeline in nlp, pickle.loads(pickle.dumps(nlp)):
        doc = pipeline("مرفلکس را با C++ نوشت و گل‌ها را برد و رفت.")
        said = {token.text: str(token.pronunciation) for token in doc.tokens}
        assert said["مرفلکس"] == "ˈmor.fe.leks"
        assert said["C++"].startswith("si.pe.lɒs.pe.ˈlɒ")
        assert (said["گل‌ها"], said["رفت"]) == ("gel.ˈhɒ", "ˈroft")


def test_they_change_no_other_pipeline(fa, cli, write):
    path = write("mine.csv", "\ufeffكتاب,kotob\r\n")
    assert written(cli, "phonemes", "کتاب", "--pronunciations", path) == "ko.ˈtob\n"
    assert fa("کتاب").tokens[0].pronunciation.ipa == "ketɒb"


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("کتاب\tkeθab", "line 1: 'θ' is not a sound of Persian"),
        ("کتاب\tktb", "line 1: give کتاب its sounds, with a vowel"),
        ("خلیج فارس\txælidʒefɒrs", "line 1: خلیج فارس is 2 words"),
    ],
)
def test_a_bad_row_is_named(refusal, write, row, problem):
    path = write("mine.tsv", row)
    assert problem in refusal("analyze", "--text", "کتاب", "--pronunciations", path, "-fphonemes")


def test_phonemes_keep_pauses_and_questions(cli):
    assert written(cli, "phonemes", "«بله»، آمدی؟!") == "ˈbæ.le, ʔɒ.ˈmæ.di?\n"
    assert written(cli, "phonemes", "بهای آن ۲،۰۰۰ است.").endswith("ˈdo he.ˈzɒr ʔæst.\n")


def test_espeak_and_piper(cli):
    assert written(cli, "espeak", "آری، قشنگ است!") == "[['A|ri]], [[q1a|S'ang ast]]!\n"
    assert written(cli, "piper", "آری، قشنگ است!") == "[[ˈɑri, q1aʃˈanɡ ast!]]\n"


def test_festival_has_each_word_once_without_its_ezafe(cli):
    lines = written(cli, "festival", "کتاب من اینجاست. کتاب را بیاور.").splitlines()
    assert [it for it in lines if '"کتاب"' in it] == ['("کتاب" noun (((k e) 0) ((t aa b) 1)))']


@pytest.mark.slow
def test_espeak_ng_speaks_what_was_written(cli, tmp_path):
    def espeak(*options):
        command = ["espeak-ng", "-v", "fa", "--stdin", *options]
        return subprocess.check_output(command, input=written(cli, "espeak"), text=True)

    # A voice may stress a weak word, lengthens some vowels, and has a second kind of r.
    plain = str.maketrans("ɹ", "r", "ˈˌː[],.?")
    heard, wanted = espeak("-q", "--ipa"), written(cli, "piper")
    assert heard.translate(plain).split() == wanted.translate(plain).split()
    espeak("-w", tmp_path / "speech.wav")
    assert (tmp_path / "speech.wav").stat().st_size > 100_000


@pytest.mark.slow
def test_festival_looks_words_up(cli, write):
    write("words.scm", written(cli, "festival"))
    phones = "a aa e i o u b p t d k g q gs ch jh f v s z sh zh x h m n l r y w".split()
    script = f"""
        (defPhoneSet fa ((vc + -)) ({" ".join(f"({it} -)" for it in phones)}))
        (PhoneSet.select 'fa) (set! lex_syllabification nil)
        (lex.compile "words.scm" "words.lex")
        (lex.create "fa") (lex.set.compile.file "words.lex") (lex.select "fa")
        (print (car (cddr (lex.lookup "دولت" nil))))
        (print (car (cddr (lex.lookup "قالی" nil))))
    """
    found = subprocess.check_output(["festival", "-b", write("look.scm", script)], text=True)
    assert found.splitlines()[-2:] == ["(((d o w) 0) ((l a t) 1))", "(((q aa) 0) ((l i) 1))"]
