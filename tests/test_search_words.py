"""Search finds a word by its lemma, and as users type it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morphlex import Index
from morphlex.languages import get_language
from morphlex.search import splitting

OTHER = "A jar of honey."


def found(query, *texts, lang="en", **options):
    index = Index(lang)
    index.add(texts)
    return [hit.id for hit in index.search(query, expand=False, **options)]


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("man", "Two men waited."),
        ("woman", "The women's team won."),
        ("women", "A woman sang."),
        ("spend", "We spent the night there."),
        ("spent", "They spend too much."),
        ("gas", "The gases mix."),
        ("leave", "She left early."),
        ("left", "They leave at noon."),
        ("see", "I saw him yesterday."),
        ("have", "She had two."),
        ("nodejs", "Built on Node.js now."),
        ("12000", "It cost 12,000 pounds."),
        ("good", "This one is better."),
        ("WHO", "A report by the WHO."),
        ("US", "Made in the U.S. only."),
        ("IT jobs", "Careers in IT."),
        ("May", "We married in May."),
        ("Will", "I met Will at the station."),
        ("C#", "Written in C#."),
        ("c++", "Modern C++17 style."),
        ("wifi", "Free Wi-Fi inside."),
        ("wi-fi", "The wifi is down."),
        ("+Wi-Fi", "The WiFi is down."),
        ("login", "The log-in page."),
        ("check-in", "Online checkin opens soon."),
        ("heatwaves", "A heat wave came."),
        ("data base", "The database grew."),
        ("json", "Use df.to_json(path) here."),
        ("to_json", "Call toJSON on it."),
        ("server", "Start an HTTPServer."),
        ("ThreadPool", "A thread pool runs them."),
        ("climate", "Join us #ClimateAction"),
        ("action", "Join us #climateaction"),
        ("#python", "Python is a snake."),
        ("report", "Open report.pdf now."),
        ("to be or not", "To be, or not to be."),
        ("Who are you", "Who are you?"),
        ("مرد", "مردان ده کار می‌کنند."),
        ("اثر", "آثار این نقاش گران است."),
        ("آثار", "این اثر تازه است."),
        ("رفتن", "بچه‌ها به مدرسه می‌روند."),
        ("جرئت", "او جرأت نداشت."),
        ("ورزش", "امروز #ورزش_صبحگاهی داریم."),
        ("राष्ट्रपति", "राष्ट्र पति आज बोले।"),
        ("मुख्य मन्त्री", "मुख्यमन्त्रीले भने।"),
        ("सगरमाथा", "‘सगरमाथा’को उचाइ नापियो।"),
        ("ठाउँ", "यो ठाउं राम्रो छ।"),
        ("जानु", "ऊ घर गयो।"),
        ("printers", "این printer خراب است."),
    ],
)
def test_it_is_found_in_its_own_language(query, text):
    assert found(query, OTHER, text) == [1]


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("leave", "He hurt his left hand."),
        ("see", "Cut it with a sharp saw."),
        ("numb", "Pick a number."),
        ("IT", "It is raining, and it is cold."),
        ("US", "Tell us more."),
        ("C", "C++ and C# are languages."),
        ("C++", "C# and C are languages."),
        ("JavaScript", "Coffee from Java."),
        ("notable", "He was not able to come."),
        ("the lamp", "The end."),
    ],
)
def test_it_is_not_mistaken(query, text):
    assert found(query, OTHER, text) == []


def test_a_name_is_not_the_verb_that_is_written_like_it():
    assert found("May", "May I come in? It may rain.", "The shop opens in May.") == [1]


def test_a_letter_after_a_word_is_no_article():
    assert found("plan A", "Try plan B.", "Try plan A.") == [1, 0]


def test_a_query_in_capitals_has_stop_words():
    assert found("USE OF THE LAMP", "THE END OF IT", "A lamp.") == [1]


@pytest.mark.parametrize("expand", [False, True])
def test_the_form_that_was_typed_comes_first(expand):
    index = Index("en")
    index.add(["A child, a child.", "Some of the older children played by the river all day."])
    assert [hit.id for hit in index.search("children", expand=expand)] == [1, 0]
    index.add(["The red boats sank.", "The red boat sank."])
    assert [hit.id for hit in index.search("red boat", expand=expand)] == [3, 2]


def test_a_document_has_the_same_entries_alone_and_among_others():
    texts = ["They left", "hand in hand", "زنان آمدند", "Will", "saw the e-", "mail", "ऊ गयो।"]

    def entries(texts):
        index = Index("en")
        index.add(texts)
        vocabulary, words, _ = index._snapshot.collection.analysed
        return [vocabulary[it] for it in words]

    assert entries(texts) == [it for text in texts for it in entries([text])]


def test_a_long_text_is_read_in_stretches(monkeypatch):
    monkeypatch.setattr(splitting, "_LONGEST_STRETCH", 40)
    index = Index("en")
    index.add(["The boats came in.\n\n" * 20 + "زنان روستا آمدند.\n\nTwo geese flew."])
    [hit] = index.search("goose زن")
    assert hit.snippet == "… **زنان** روستا آمدند.\n\nTwo **geese** flew."


SHARED = Index("en")


@given(
    st.lists(
        st.sampled_from(["owl", "Dr", "etc", "IT", "a", "s", "D", "3", *"(,;:.?!)-'\"", " ", " "]),
        max_size=6,
    )
)
@settings(max_examples=500)
def test_plain_queries_are_read_as_documents_are(parts):
    text = "".join(parts)

    def read(tokens):
        return [(it.asked.word, it.start, it.is_hyphenated) for it in tokens]

    assert read(SHARED._read.tokens([text])[0]) == read(SHARED._read._split([text])[0])


@given(
    st.lists(st.sampled_from([*"-+*\"#_.' \t\n\0\u200cİßǅ²۱ाकزA😀\ud800", "ab", "IT", "May", "++"]))
)
@settings(max_examples=60)
def test_any_text_can_be_added_and_asked_for(characters):
    text, index = "".join(characters), Index("en")
    index._analyser, index._read = SHARED._analyser, SHARED._read
    index.add([{"title": text, "text": text}])
    hits = index.search(text, expand=False)
    assert hits.total == len(hits)
    assert all(piece in text for hit in hits for piece, _ in hit.pieces if "…" not in piece)


def test_every_irregular_english_plural_is_found_by_its_lemma(en):
    language = get_language("en")
    plurals = {
        form: lemma
        for form, classes in language.words.items()
        if classes == "s" and form.isalpha() and (lemma := en.lemmatize(form, "NNS")) != form
        if "NOUN" in language.classes(lemma) and lemma not in language.stop_words
    }
    index = Index("en")
    index.add({form: form for form in plurals})
    hits = index.search_all(plurals.values(), expand=False)
    assert len(plurals) > 500
    assert [
        it for it, each in zip(plurals, hits, strict=True) if it not in [h.id for h in each]
    ] == []
