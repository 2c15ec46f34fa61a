"""Which language a text, and each of its paragraphs, is taken to be in."""

import pickle

import pytest

from morphlex.errors import ForeignTextError
from morphlex.languages import SHIPPED, scripts
from morphlex.languages.chooser import LanguageChooser
from morphlex.languages.identity import Identity, identity_of
from morphlex.languages.scripts import language_of

EN = "The geese were flying over the lake when we came home."
FA = "این کتاب را دیروز از کتابخانه گرفتم و هنوز نخوانده‌ام."
NE = "म भोलि बिहान साथीसँग बजार जान्छु र तरकारी किन्छु।"
FR = "Nous avons pris le train pour aller voir la mer avec les enfants."


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (FR, "French"),
        ("Le chat dort sur la table.", "French"),
        ("Mañana vamos a la playa con los niños.", "Spanish"),
        ("Der Hund läuft schnell über die Straße.", "German"),
        ("Kesho tutakwenda sokoni kununua maziwa, mkate pamoja na matunda mabichi.", "hardly"),
        ("ذهب الولد إلى المدرسة في الصباح.", "Arabic"),
        ("میں کل اپنے دوست کے ساتھ بازار گیا تھا۔", "Urdu"),
        ("زه هره ورځ ښوونځي ته ځم.", "Pashto"),
        ("मैं कल अपने दोस्त के साथ बाजार गया था।", "Hindi"),
        ("यह एक किताब है।", "Hindi"),
        ("मी उद्या सकाळी शाळेत जाणार आहे.", "Marathi"),
        ("Mero ghar Pokhara ma ho, malai yo thau ramro lagcha.", "Nepali in Latin letters"),
        ("g]kfn Ps ;'Gb/ b]z xf] . oxfF w]/} lxdfnx¿ 5g\\ .", "Preeti"),
        ("Завтра мы поедем за город.", "not in Latin, Arabic, Devanagari script"),
    ],
)
@pytest.mark.parametrize("previous", [None, *SHIPPED])
def test_plainly_foreign_text_is_refused_with_the_reason(text, reason, previous):
    with pytest.raises(ForeignTextError, match=f"a.txt: .*{reason}.*--lang"):
        language_of(text, "a.txt", previous)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (EN, "en"),
        ("c'est la vie", "en"),
        ("Oscar de la Renta, Ursula von der Leyen, Vincent van Gogh, Leonardo da Vinci", "en"),
        ("She ordered crème brûlée à la carte and a café au lait.", "en"),
        ("omg lol idk tbh ur sooo gonna luv dis #yolo @sam", "en"),
        ("for (int i = 0; i < n; i++) { y = f(x[i]) / z; }", "en"),
        ("df = pd.read_csv(path); df.groupby('k').agg(np.mean)", "en"),
        ("apples pears plums walnuts barley lentils onions carrots radishes", "en"),
        ("city\tarea\tcode\nLa Paz\t472\tBO\nSão Paulo\t1521\tBR", "en"),
        (FA, "fa"),
        ("كيفيت اين گوشي خيلي خوبه ولي باتريش زود تموم ميشه", "fa"),
        ("عبدالله الهی، فاطمه الوندی، الهام البرزی", "fa"),
        ("نمیدونم چیکار کنم دیگه خسته شدم", "fa"),
        (NE, "ne"),
        ("राम, सीता, हरि, गीता, कृष्ण", "ne"),
        ("के गर्दै हो यार आज", "ne"),
    ],
)
def test_our_own_text_passes_however_odd(text, code):
    assert language_of(text, "a.txt") == code


def parts(text, chooser=None):
    runs = (chooser or LanguageChooser("a.txt")).runs(text)
    ends = [run.start for run in runs[1:]] + [len(text)]
    return [(text[run.start : end], run.code) for run, end in zip(runs, ends, strict=True)]


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\n \n\n", "\n", "\r\n", "\r"])
def test_each_paragraph_gets_its_language(gap):
    assert parts(gap.join([EN, EN, FA, NE, EN])) == [
        (EN + gap + EN, "en"),
        (gap + FA, "fa"),
        (gap + NE, "ne"),
        (gap + EN, "en"),
    ]


def test_unclear_paragraphs_stay_in_the_run_that_they_are_in():
    text = "\n\n".join(["1.", FA, "iPhone 15", "***", "https://example.com/a/long/address", FA])
    assert parts(text) == [(text, "fa")]
    assert parts("") == [("", "en")]


def test_the_language_is_carried_over_stretches_and_through_pickle():
    chooser = LanguageChooser("a.txt")
    chooser.runs(NE)
    chooser = pickle.loads(pickle.dumps(chooser))
    assert parts(f"\n\n2024\n\n{EN}", chooser) == [("\n\n2024", "ne"), (f"\n\n{EN}", "en")]
    assert parts(f"\n\n{FA}", chooser) == [(f"\n\n{FA}", "fa")]


def test_a_foreign_quotation_is_kept_and_named():
    notes, text = [], "\n\n".join([FA, FA, FR, FA])
    assert parts(text, LanguageChooser("a.txt", tell=notes.append)) == [(text, "fa")]
    [note] = notes
    assert note.startswith("a.txt, line 5: a passage looks like French")
    assert note.endswith("read as Persian")


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_a_foreign_text_is_refused_though_it_quotes_ours(gap):
    with pytest.raises(ForeignTextError, match="French"):
        LanguageChooser("a.txt").runs(gap.join([FR, "Oui.", FR, EN, FR, FR]))


def test_a_text_is_refused_once_most_of_it_is_foreign():
    chooser = LanguageChooser("a.txt")
    chooser.runs(f"{EN}\n\n{EN}")
    with pytest.raises(ForeignTextError, match=r"a\.txt, line 5: .*French"):
        chooser.runs(f"\n\n{FR}" * 3)


def test_a_second_language_can_share_a_script(monkeypatch):
    french = Identity("fr", "script Latin\nown le la les nous pour avec")
    monkeypatch.setattr(scripts, "SHIPPED", (*SHIPPED, "fr"))
    monkeypatch.setattr(
        scripts, "identity_of", lambda it: french if it == "fr" else identity_of(it)
    )
    scripts.written_in.cache_clear()
    try:
        assert parts(f"{EN}\n{FR}\n\nVoilà.\n\n{EN}") == [
            (EN, "en"),
            (f"\n{FR}\n\nVoilà.", "fr"),
            (f"\n\n{EN}", "en"),
        ]
    finally:
        scripts.written_in.cache_clear()


@pytest.mark.parametrize("code", SHIPPED)
def test_no_word_that_proves_a_language_is_listed_for_a_rival(code):
    identity = identity_of(code)
    assert [word for word in identity._of_any_rival.words if identity.is_evident(word)] == []
