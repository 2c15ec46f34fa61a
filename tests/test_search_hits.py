"""What a hit shows: its passage, title, section and line, and the words that WordNet gave."""

import json

import pytest

from morphlex import Index

PAGES = {
    "markdown": """# Harbour *guide*

See [the map](https://example.org/zebra).

## Boats

They are moored
by the **old** light*house*.
""",
    "rst": """Harbour *guide*
===============
See `the map <https://example.org/zebra>`_.

Boats
-----
They are :term:`moored`
by the **old** lighthouse.

.. zebra
.. include:: zebra.rst
""",
    "html": """<title>Harbour guide</title><style>.zebra {}</style>
<p>See <a href="/zebra">the map</a>.

<h2 class="zebra">Boats</h2>

<p>
They are moored
by the <b>old</b> light<i>house</i>.
""",
}


def index_of(*texts, **options):
    index = Index("en")
    index.add(texts, **options)
    return index


@pytest.mark.parametrize("markup", PAGES)
def test_markup_is_left_out(markup):
    index = index_of(PAGES[markup], markup=markup)
    [hit] = index.search("harbour lighthouse", expand=False)
    assert hit.title_pieces == [("Harbour", "query"), (" guide", None)]
    assert " ".join(hit.snippet.split()) == "… They are moored by the old **lighthouse**."
    assert (hit.section, hit.line, hit.text) == ("Boats", 8, PAGES[markup])
    assert index.search("zebra term", expand=False) == []


def test_front_matter_and_code():
    text = "---\ntitle: 'Owls'\nlayout: post\n---\nText.\n\n```python\nimport hoot\n```\n"
    index = index_of(text, markup="markdown")
    [hit] = index.search("hoot", expand=False)
    assert (hit.title, hit.line, index.search("layout python", expand=False)) == ("Owls", 8, [])


def test_a_directive_of_sphinx_keeps_its_text():
    index = index_of(".. function:: hoot(n)\n\n   Wakes the :class:`Owl`.\n", markup="rst")
    assert [len(index.search(it, expand=False)) for it in ("owl", "function class")] == [1, 0]


def test_a_mixed_folder_on_the_command_line(cli, write):
    for markup, suffix in ("markdown", "md"), ("rst", "rst"), ("html", "html"):
        write(f"notes/guide.{suffix}", PAGES[markup])
    write("notes/fa.txt", "مردان ده در مزرعه کار می‌کنند.")
    write("notes/ne.txt", "विद्यार्थीहरू विद्यालयमा पढ्छन्।")
    assert "5 added" in cli("index", "notes").err
    assert cli("search", "lighthouse").out.count("Harbour guide > Boats, line 8") == 3
    for query, name in ("مرد", "fa"), ("विद्यालय", "ne"):
        assert json.loads(cli("search", query, "--json").out)["id"] == f"notes/{name}.txt"
    assert "0 added" in cli("index", "notes").err


def test_the_snippet_starts_at_the_sentence_with_most_of_the_query():
    filler = "Nothing else happened on that day. " * 8
    [hit] = index_of(f"Owl, owl, owl. {filler}\n“Then an owl caught a mouse.” {filler}").search(
        "owl mouse"
    )
    assert hit.snippet.startswith("… “Then an **owl** caught a **mouse**.” Nothing")
    assert (hit.snippet[-2:], hit.line) == (" …", 2)


@pytest.mark.parametrize(
    ("query", "text", "snippet"),
    [
        ("wifi", "Free Wi-Fi.", "Free **Wi**-**Fi**."),
        (
            '"bank of England"',
            "The Bank of England of old",
            "The **Bank** **of** **England** of old",
        ),
        ("red automobile", "A red car.", "A **red** _car_."),
    ],
)
def test_what_was_asked_for_is_marked(query, text, snippet):
    assert index_of(text).search(query)[0].snippet == snippet


def test_a_title_is_shown_apart():
    [hit] = index_of({"title": "Owls", "text": "They hunt."}).search("owl")
    assert (hit.title_pieces, hit.highlights) == ([("Owls", "query")], [("They hunt.", False)])


@pytest.mark.parametrize(
    "pair",
    [
        ("fast", "quick"),
        ("ill", "sick"),
        ("shop", "store"),
        ("big", "large"),
        ("buy", "purchase"),
        ("begin", "start"),
        ("film", "movie"),
        ("doctor", "physician"),
        ("sofa", "couch"),
    ],
)
def test_everyday_synonyms_find_each_other(pair):
    for query, text in pair, pair[::-1]:
        assert [hit.pieces for hit in index_of(text, "spoon").search(query)] == [
            [(text, "wordnet")]
        ]


def test_distant_relatives_are_left_out():
    index = index_of("She picked a flower.", "The machine broke.", "Sign the document.")
    assert index.search_all(["eat", "automobile", "copyright"]) == [[], [], []]


def test_a_synonym_helps_a_document_that_has_another_word_of_the_query():
    assert index_of("a green boat", "a quick boat").search("fast boat")[0].id == 1


def test_an_adjective_finds_those_that_wordnet_points_to():
    assert index_of("We were glad.").search("happy")[0].snippet == "We were _glad_."
