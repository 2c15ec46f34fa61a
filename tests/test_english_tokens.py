"""What is one word in English. In the examples, ¦ stands between words that touch."""

import pytest

import morphlex
from morphlex.documents.word_types import WordTypes
from morphlex.languages import get_language
from morphlex.store import MODELS
from morphlex.tokenizing.rule_tokenizer import RuleTokenizer
from morphlex.tokenizing.tokenizer import Tokenizer

NAMES = """
    main.rs index.html README.md Cargo.toml package-lock.json docker-compose.yml notes_2021.txt
    archive.tar.gz data.csv.gz __init__.py report.v2.pdf IMG_0042.JPG stdio.h App.tsx .gitignore
    .env.local .NET ASP.NET Vue.js D3.js src/app/main.py /etc/hosts ~/.config/app ./configure
    C:\\Users\\ann\\notes.txt v1.0 v10.4.2 3.11.4 2.x 1.0.0-beta.2 2.0rc1 python3.12 os.path
    os.path.join numpy.ndarray java.util.List java.io.File pd.DataFrame pd.Series self.max_size
    Console.WriteLine document.getElementById JSON.parse snake_case MAX_RETRIES _private_name x86_64
    Math.floor Object.keys x.shape Main.kt std::vector f**k
    __main__ --dry-run C++ C++17 g++ Notepad++ C# F# COVID-19 Covid-19 covid-19 SARS-CoV-2 GPT-4
    GPT-3.5 UTF-8 ISO-8859-1 IL-6 B-52 CVE-2021-44228 &amp; &nbsp; &#39; &#x2014; &frac12; <br> </p>
""".split()
FRAMES = [
    "We like {} here¦.",
    "{} is what we use¦.",
    "Try {}¦.",
    "Is it (¦{}¦)¦?",
    "Use `¦{}¦`¦, then stop¦.",
]
TEXTS = """
    It was _¦very¦_ cold¦.
    _¦Do not¦_ touch the wire¦.
    That is __¦really¦__ odd¦.
    She read _¦Bleak House¦_¦, slowly¦.
    “¦_¦You¦_¦?¦” he said¦.
    It is *¦not¦* a **¦big¦** deal¦.
    I _¦ca¦n't¦_ go¦.
    _¦I¦_ know¦.
    We would¦n't¦'ve come¦.
    He must¦n’t¦’ve heard¦.
    I¦'d¦'ve gone¦, and they¦'ll¦'ve left¦.
    You sha¦n't¦'ve it¦.
    It might¦'ve rained¦.
    Who¦'d¦'ve thought it¦?
    The COVID-19¦-¦related rules ended¦.
    Vue.js¦'s docs are good¦.
    Fish &amp; chips¦&nbsp;¦here¦.
    He said &quot;¦hello¦&quot; twice¦.
    It rained¦.¦Then it snowed¦.
    it rained¦.¦then it snowed
    We met Mr.¦Hale there¦.
    Call parser.read¦(¦) first¦.
    Add 2 tbsp. of oil and 1 tsp. salt¦.
    See p. 12 and No. 7¦.
    She said no¦.
    Ask Mlle. Roux or Lieut. Crane¦.
    It is by J. K. Marsh¦.
    It was late¦-¦2017 or so¦.
    They sold os.path¦'s rival in the U.S.A last year¦.
    '¦Yes¦,¦' said Tess¦, ‘¦And no¦.¦’
    It weighs 2.5¦kg now¦.
    Open from 9¦am¦-¦5¦pm daily¦.
    Mail first.last@example.org or see example.com/a.b¦.
""".strip().splitlines()


def check(nlp, marked):
    assert nlp(marked.replace("¦", "")).column("text") == marked.replace("¦", " ").split()


@pytest.mark.parametrize("name", NAMES)
def test_a_name_with_punctuation_is_one_word_and_ends_no_sentence(en, name):
    for frame in FRAMES:
        check(en, frame.format(name))
        assert len(en(frame.format(name).replace("¦", "")).sentences) == 1


@pytest.mark.parametrize("marked", TEXTS)
def test_words(en, marked):
    check(en, marked.strip())


def test_a_generic_language_keeps_its_hyphens():
    language = get_language("generic")
    types = WordTypes(language.clean)
    words = RuleTokenizer(language)("Il est peut-être dans main.py.", types)
    assert types.forms_of(words.type) == ["Il", "est", "peut-être", "dans", "main.py", "."]


@pytest.mark.parametrize("name", ["Vue.js", "main.py", "C++", "COVID-19", "v2.1"])
def test_such_names_are_whole_in_every_language(fa, ne, name):
    assert name in fa(f"ما با {name} کار کردیم.").column("text")
    assert name in ne(f"हामी {name} चलाउँछौं ।").column("text")


def test_search_finds_the_parts_of_a_name():
    index = morphlex.Index("en")
    index.add({"a": "The COVID-19 rules", "b": "We like Vue.js", "c": "Nothing here"})
    assert [[hit.id for hit in index.search(it)] for it in ("covid", "vue")] == [["a"], ["b"]]


@pytest.mark.parametrize(
    ("code", "listed", "text", "words"),
    [
        ("en", ["wi-fi"], "The Wi-Fi's down, wi - fi.", "The|Wi-Fi|'s|down|,|wi|-|fi|."),
        ("en", ["Well-Known"], "A well-known Well-Known", "A|well|-|known|Well-Known"),
        ("en", ["dsp."], "Add 1 dsp. sugar", "Add|1|dsp.|sugar"),
        ("en", ["km/h", "A*"], "A* runs at 5 km/h.", "A*|runs|at|5|km/h|."),
        ("en", ["ad hoc", "ad hoc rule"], "An ad hoc rule, ad hoc", "An|ad hoc rule|,|ad hoc"),
        ("en", ["ad hoc"], "An ad\n\nhoc", "An|ad|hoc"),
        ("en", ["cannot", "Macy's"], "I cannot see Macy’s", "I|cannot|see|Macy’s"),
        ("fa", ["کتابش"], "کتابش را خواندم", "کتابش|را|خواندم"),
        ("fa", ["وای-فای"], "واي-فاي قطع شد", "واي-فاي|قطع|شد"),
        ("ne", ["घरमा"], "ऊ घरमा छ", "ऊ|घरमा|छ"),
        ("ne", ["केटाहरू"], "केटाहरूलाई देऊ", "केटाहरू|लाई|देऊ"),
        ("generic", ["z.B."], "Obst, z.B. Äpfel und a/b", "Obst|,|z.B.|Äpfel|und|a|/|b"),
        ("generic", ["a/b"], "Nimm a/b", "Nimm|a/b"),
    ],
)
def test_a_listed_word_is_one_word(code, listed, text, words):
    language = get_language(code)
    if code == "generic":
        tokenizer = RuleTokenizer(language, listed)
    else:
        tokenizer = Tokenizer(language, MODELS.open(code, "tokenizer"), listed)
    types = WordTypes(language.clean)
    assert types.forms_of(tokenizer(text, types).type) == words.split("|")


def test_the_lexicon_applies_to_words_with_punctuation(write):
    rows = "wi-fi\tNN\twifi\ndsp.\tNN\tdessertspoon\nad hoc\tJJ\t_\n"
    nlp = morphlex.load("en", lexicon=write("lexicon.tsv", rows))
    doc = nlp("An ad\nhoc Wi-Fi recipe needs 1 dsp. salt")
    assert doc.column("xpos")[1] == "JJ"
    assert doc.column("lemma")[2:] == ["wifi", "recipe", "need", "1", "dessertspoon", "salt"]
    assert len(doc.sentences) == 1


def test_initials_are_no_file_name(en):
    words = en("By 300 b.c. , or in d.c. today, edit main.c or a.h now").column("text")
    assert {"b.c.", "d.c.", "main.c", "a.h"} <= set(words)
