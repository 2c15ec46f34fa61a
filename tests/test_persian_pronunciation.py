"""The lexicon, the rules that join its entries, and everything that isn't a word."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morphlex.languages.fa.speech.lexicon import read_entries
from morphlex.languages.fa.speech.sounds import STRESS, unstressed
from morphlex.languages.fa.speech.spelling import aligned
from morphlex.training.rebuild.corpora import read_lines

CONSONANT = "(?:tʃ|dʒ|[bptdkgɢʔfvszʃʒxhmnlrj])"
SYLLABLE = re.compile(f"{CONSONANT}(?:[æeoɒiu]|ow){CONSONANT}{{0,3}}")


def sound_of(fa, text):
    """Of the word between the brackets."""
    start = text.index("[")
    doc = fa(text.replace("[", "").replace("]", ""))
    return next(token.pronunciation for token in doc.tokens if token.start == start)


def assert_well_formed(sound):
    assert all(map(SYLLABLE.fullmatch, sound.syllables)), sound
    assert sound.stress is None or 0 <= sound.stress < len(sound.syllables)


def test_every_entry_fits_its_spelling_and_has_one_stress():
    verbs = [row[1:] for row in read_entries("verbs.txt") if row[0] != "SPOKEN"]
    for key, sounds, *_ in read_entries("lexicon.txt") + read_entries("homographs.txt") + verbs:
        assert sounds.count(STRESS) <= 1, key
        if len(key) > 1 and "-" not in key:  # a lone letter is read by its name
            assert aligned(key, unstressed(sounds).lstrip("-")), key


def test_a_spelling_is_listed_once_or_is_a_homograph():
    listed = Counter(key for key, *_ in read_entries("lexicon.txt"))
    homographs = Counter(key for key, *_ in read_entries("homographs.txt"))
    assert len(listed) > 12_000
    assert [key for key in listed if listed[key] > 1 or key in homographs] == []
    assert min(homographs.values()) > 1


def test_every_entry_is_said_in_legal_syllables(fa):
    words = [key for key, *_ in read_entries("lexicon.txt")]
    for sound in fa(" ، ".join(words)).column("pronunciation"):
        if sound:
            assert_well_formed(sound)


@pytest.mark.parametrize(
    ("text", "sound"),
    [
        ("[دولت] آمد.", "dow.ˈlæt"),
        ("این [مرکزیت] را ندارد.", "mær.kæ.zij.ˈjæt"),
        ("[آزادی] بیان مهم است.", "ʔɒ.zɒ.ˈdi.je"),
        ("[شبهای] تابستان کوتاه است.", "ʃæb.ˈhɒ.je"),
        ("[خانه‌هایمان] را ساختیم.", "xɒ.ne.ˈhɒ.je.mɒn"),
        ("[پرندگانی] دیدم.", "pæ.ræn.de.ˈgɒ.ni"),
        ("این [حق] است.", "ˈhæɢ"),
        ("این کار [قانونی] است.", "ɢɒ.nu.ˈni"),
        ("خانهٔ [بزرگی] خرید.", "bo.ˈzor.gi"),
        ("[سالهاست] که رفته است.", "sɒl.ˈhɒst"),
        ("با [Windowsها] کار کرد.", "vin.doz.ˈhɒ"),
        ("[حقش] را گرفت.", "ˈhæɢ.ɢæʃ"),
        ("[قلمرو] او بزرگ بود.", "ɢæ.læm.ˈro.ve"),
        ("[جلوی] در ایستاد.", "dʒe.ˈlo.je"),
        ("او [قانوناً] آزاد است.", "ɢɒ.nu.ˈnæn"),
        ("باید [صرفه‌جویی] کرد.", "sær.fe.dʒu.ˈʔi"),
        ("این [بی‌اثر] است.", "bi.ʔæ.ˈsær"),
        ("او [نامتعادل] است.", "nɒ.mo.te.ʔɒ.ˈdel"),
        ("[رفت‌وآمد] کم شد.", "ræf.to.ʔɒ.ˈmæd"),
        ("[عبدالصمد] آمد.", "ʔæb.dos.sæ.ˈmæd"),
        ("[ابوالمعالی] آمد.", "ʔæ.bol.mæ.ʔɒ.ˈli"),
        ("او [عظیم‌الجثه] است.", "ʔæ.zi.mol.dʒes.ˈse"),
        ("[نعمت‌الله] آمد.", "neʔ.mæ.tol.ˈlɒh"),
        ("در را باز [بکن].", "ˈbo.kon"),
        ("آنجا [نرو].", "ˈnæ.ro"),
        ("اینجا [بیا].", "ˈbi.jɒ"),
        ("شما [بروید].", "ˈbe.ræ.vid"),
        ("آنها [برگشتند].", "ˈbær.gæʃ.tænd"),
        ("او [برنمی‌گردد].", "bær.ˈne.mi.gær.dæd"),
        ("او [نیفتاد].", "ˈnæ.jof.tɒd"),
        ("من [دیده‌ام].", "di.ˈde.ʔæm"),
        ("نامه را [نوشت].", "ne.ˈveʃt"),
        ("من [نمی‌تونم].", "ˈne.mi.tu.næm"),
        ("[نُه] سال گذشت.", "ˈnoh"),
        ("گوشی [Samsung] را خرید.", "sæm.ˈsɒng"),
    ],
)
def test_stems_affixes_and_stress(fa, text, sound):
    assert str(sound_of(fa, text)) == sound


@pytest.mark.parametrize(
    ("text", "ipa"),
    [
        ("ساعت [نه] رسیدیم.", "noh"),
        ("[نه]، من نمی‌آیم.", "næ"),
        ("[نه] سال گذشت.", "noh"),
        ("[چشمش] را بست.", "tʃeʃmæʃ"),
        ("[موهایش] سفید شد.", "muhɒjæʃ"),
        ("جوانان [مصری] آمدند.", "mesri"),
        ("[ده] کتاب خریدم.", "dæh"),
        ("کدخدا به [ده] برگشت.", "deh"),
        ("قهرمان [کشتی] مدال گرفت.", "koʃti"),
        ("ناخدا [کشتی] را به بندر برد.", "keʃti"),
        ("دشمن را با گلوله [می‌کشند].", "mikoʃænd"),
        ("روی دیوار نقاشی [می‌کشند].", "mikeʃænd"),
        ("دیروز نامه را [خواند].", "xɒnd"),
        ("او هر روز کتاب [می‌خواند].", "mixɒnæd"),
    ],
)
def test_homographs(fa, text, ipa):
    assert sound_of(fa, text).ipa == ipa


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("به −۱۲ رسید", "به منفی دوازده رسید"),
        ("۱۲،۵۰۰ و ۴.۰۰۰ و ۲/۰۰۰/۰۰۰", "دوازده هزار و پانصد و چهار هزار و دو میلیون"),
        ("۳.۱۴۱", "سه ممیز صد و چهل و یک"),
        ("روز ۳۰ام و ۴۳مین بار", "روز سی‌ام و چهل و سومین بار"),
        ("⅖ و ۳½ و ۱/۳ آب", "دو پنجم و سه و نیم و یک سوم آب"),
        ("۱/۳ درصد", "یک ممیز سه درصد"),
        ("٪۴۰ و ۴۰٪ و $7", "چهل درصد و چهل درصد و هفت دلار"),
        ("۵-۸ روز", "پنج تا هشت روز"),
        ("بازی ۳-۱ شد", "بازی سه بر یک شد"),
        ("90 km/h و 7 m² و 2GB", "نود کیلومتر بر ساعت و هفت متر مربع و دو گیگابایت"),
        ("۰۳۱-۳۲۱۱", "صفر سه یک سه دو یک یک"),
        ("۸:۰۵", "هشت و پنج دقیقه"),
        ("ali@site.ir", "ali ات site دات آی آر"),
        ("در ص ۱۲ و سال ۶۲۲ م", "در صفحهٔ دوازده و سال ششصد و بیست و دو میلادی"),
        ("علی (ع) گفت", "علی علیه‌السلام گفت"),
        ("با DNA و Python و UNESCO", "با دی ان ای و Python و UNESCO"),
    ],
)
def test_what_is_not_a_word(cli, text, words):
    assert cli("analyze", "--lang", "fa", f"--text={text}", "-f", "spoken").out == words + "\n"


PIECES = "می ن ب ها ی ای ال الله و ه ان کتاب رو آ ء ۱ 20 ۰۰۰ . / ، - + : ٪ $ ² ½ ام a B km ( ) ص"


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\u200c", "\u0650", "\u0651", "\u064b"])))
def test_any_run_of_pieces_has_legal_syllables(fa, pieces):
    for sound in filter(None, fa("".join(pieces)).column("pronunciation")):
        assert_well_formed(sound)


@pytest.mark.slow
@pytest.mark.corpora
@pytest.mark.parametrize("name", ["raw_open/common_voice", "raw_open/blog_mehdix"])
def test_syllables_and_stress_on_a_corpus(fa, name):
    weak = {row[0] for row in read_entries("lexicon.txt") if row[1][0] == "-"}
    weak |= {row[0] for row in read_entries("homographs.txt") if row[1][0] == "-"}
    doc = fa("\n\n".join(read_lines(f"fa/{name}.txt")[:4000]))
    for token in doc.tokens:
        if sound := token.pronunciation:
            assert_well_formed(sound)
            is_content = token.words[0].upos in ("NOUN", "ADJ", "VERB", "PROPN")
            if is_content and not token.norm.startswith(tuple(weak)) and not sound.spoken:
                assert sound.stress is not None, token
