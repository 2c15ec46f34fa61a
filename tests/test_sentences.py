"""Where sentences start. In the examples, ‖ stands before each but the first."""

import re
import textwrap
from pathlib import Path

import pytest

LINES = Path(__file__).with_name("english_sentences.txt").read_text("utf-8").splitlines()
ENGLISH = [line for line in LINES if "↵‖" in line or (line and not line.startswith("# "))]


def check(nlp, marked, line_end="\n"):
    marked = marked.replace("↵", line_end)
    found = [sentence.text for sentence in nlp(marked.replace("‖", "")).sentences]
    assert found == [sentence.strip() for sentence in marked.split("‖")]


def curled(text):
    text = re.sub(r"(?<![^\s‖(])'", "‘", re.sub(r'(?<![^\s‖(])"|(?<=—)"(?=\w)', "“", text))
    return text.replace('"', "”").replace("'", "’")


@pytest.mark.parametrize("marked", ENGLISH)
def test_english(en, marked):
    check(en, marked)
    check(en, curled(marked), "\r\n")


@pytest.mark.parametrize("width", range(40, 90, 7))
def test_wrapping_changes_no_sentence(en, width):
    prose = " ".join(ENGLISH[:48]).replace("‖", "")
    wrapped = textwrap.fill(prose, width, break_on_hyphens=False, break_long_words=False)
    assert [it.start for it in en(wrapped).sentences] == [it.start for it in en(prose).sentences]


@pytest.mark.parametrize(
    "marked",
    [
        "مقدمه↵‖این مقاله روش تازه‌ای را شرح می‌دهد.",
        "مادر گفت: «شام آماده است.» ‖همه سر میز نشستند.",
        "او جملهٔ «شام آماده است.» را دو بار تکرار کرد.",
        "# نصب↵‖بسته را نصب کنید.",
        "مواد لازم:↵‖- برنج↵‖- آب↵‖- نمک",
        "۱. برنج را بشویید↵‖۲. آب را بجوشانید",
        "۱- برنج را بشویید↵‖۲- آب را بجوشانید",
        "۱) برنج را بشویید ‖۲) آب را بجوشانید",
        "الف) برنج را بشویید↵‖ب) آب را بجوشانید",
        "ما هر روز با دوستان خود از خانه به مدرسه می↵رویم و عصر پس از پایان کلاس‌های درس همراه↵"
        "معلمان خود به کتابخانهٔ بزرگ شهر سر می‌زنیم.",
        "ما دیروز به↵خانهٔ دوست قدیمی پدرم در شمال شهر رفتیم.",
        "دانشجویان دانشگاه تهران دیروز در نشستی با حضور استادان↵دربارهٔ آیندهٔ آموزش گفتگو کردند.",
    ],
)
def test_persian(fa, marked):
    check(fa, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "परिचय↵‖यो लेखले नयाँ विधिको वर्णन गर्छ ।",
        "“छिटो आऊ!” भनेर आमाले बोलाउनुभयो ।",
        "चाहिने कुरा:↵‖- चामल↵‖- पानी↵‖- नुन",
        "१. चामल धुनुहोस्↵‖२. पानी उमाल्नुहोस्",
        "१. चामल धुनुहोस् । ‖२. पानी उमाल्नुहोस् ।",
        "(क) चामल धुनुहोस्↵‖(ख) पानी उमाल्नुहोस्",
        "हिजो बिहान हामी सबै साथीहरू मिलेर गाउँको पुरानो↵मन्दिर हेर्न गएका थियौं ।",
    ],
)
def test_nepali(ne, marked):
    check(ne, marked)
