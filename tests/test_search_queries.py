"""Signs in a query, filters, pages and suggestions."""

import datetime

import pytest

from morphlex import Index, MorphlexError

DOCUMENTS = {
    "a": {
        "text": "Sorting tables with pandas",
        "year": 2019,
        "tags": ["data"],
        "day": "2019-03-01",
    },
    "b": {"text": "Sorting tables with polars", "Year": "2024", "day": "2024-05-31T09:30:00"},
    "c": {"text": "From pandas to polars", "year": 2024.0, "tags": ["data", "new"]},
    "d": {"text": "A tokenizer for tables, with the -v option", "year": None},
    "e": {"text": "One token each"},
}


@pytest.fixture(scope="module")
def index():
    index = Index("en")
    index.add(DOCUMENTS)
    return index


def ids(hits):
    return "".join(sorted(hit.id for hit in hits))


@pytest.mark.parametrize("expand", [False, True])
@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("pandas -polars", "a"),
        ("-polar pandas", "a"),
        ('tables -"with pandas"', "bd"),
        ("how to sort a table in my program -polars", "ad"),
        ("+pandas sorting", "ac"),
        ("+pandas +sorting", "a"),
        ("+missing tables", ""),
        ("-pandas", ""),
        ("tokeniz*", "d"),
        ("tok*", "de"),
        ("tables -tok*", "ab"),
        ('"with pol*"', "b"),
        ("pandas - polars", "abc"),
        ("pandas--polars", "abc"),
        ("pandas+polars", "abc"),
        ("option -v", "d"),
        ("is it -polars- or something", "bc"),
        ("why is pandas -polars too- so odd", "abc"),
        ("*tok*", ""),
    ],
)
def test_signs(index, query, wanted, expand):
    assert ids(index.search(query, expand=expand)) == wanted


@pytest.mark.parametrize(
    ("where", "wanted"),
    [
        ({"year": 2024}, "bc"),
        ({"YEAR": "2024"}, "bc"),
        ({"year": [2019, 2020]}, "a"),
        ({"year": range(2020, 2025)}, "bc"),
        ({"year": {">=": 2019, "<": 2024}}, "a"),
        ({"year": {"!=": 2024}}, "ade"),
        ({"year": None}, "de"),
        ({"year": 2024, "tags": "data"}, "c"),
        ({"day": {"<=": datetime.date(2024, 5, 31), ">": "2019-03"}}, "b"),
        ({"day": "2024-05-31"}, "b"),
    ],
)
def test_where(index, where, wanted):
    assert ids(index.search("", where=where)) == wanted
    hits = index.search("tables pandas", where=where)
    assert (ids(hits), hits.total) == (wanted.replace("e", ""), len(wanted.replace("e", "")))


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ({"yaer": 1}, "no document has a field 'yaer'"),
        ({"year": {"~": 1}}, "unknown comparison"),
        ({"year": (2019, 2024)}, "a list of values, or a range"),
        ("year=2024", "where takes fields"),
    ],
)
def test_a_wrong_filter_is_explained(index, where, message):
    with pytest.raises(MorphlexError, match=message):
        index.search("tables", where=where)


@pytest.mark.parametrize("query", ["car", "red cars"])
@pytest.mark.parametrize("expand", [False, True])
def test_pages_make_up_the_whole(query, expand):
    words = ["car", "cars", "car", "automobile", "spoon"]
    index = Index("en")
    index.add(
        f"{'old ' * (n % 7)}{words[n % 5]} w{n % 11} {'car' if n % 13 == 0 else ''}"
        for n in range(300)
    )
    whole = index.search(query, 1000, expand=expand)
    pages = [index.search(query, 40, offset=n, expand=expand) for n in range(0, 320, 40)]
    assert [hit for page in pages for hit in page] == whole
    assert {page.total for page in pages} == {len({hit.id for hit in whole})}
    assert [hit.score for hit in whole] == sorted((hit.score for hit in whole), reverse=True)
    for hit in whole[::17]:
        assert sum(it.score for it in hit.explanation) == pytest.approx(hit.score, abs=2e-4)


@pytest.mark.parametrize(
    ("query", "suggestion"),
    [
        ("sortnig tabels -polar", "sorting tables -polar"),
        ("tokinyzer", "tokenizer"),
        ("tables", None),
        ("cables pandas", None),
        ("xylophone", None),
    ],
)
def test_did_you_mean(index, query, suggestion):
    assert index.search(query).suggestion == suggestion


def test_a_suggestion_is_spelled_as_in_the_documents():
    index = Index("ne")
    index.add(["विद्यालय बन्द छ।"])
    assert index.search("विदयालय").suggestion == "विद्यालय"


def test_on_the_command_line(cli, refusal, index):
    index.save(".morphlex-index")
    result = cli("search", "tables", "--where", "year>=2019", "--where", "year<2030", "-k", 1)
    assert "hits 1 to 1 of 2" in result.err
    assert (
        "polars"
        in cli("search", "tables -pandas", "--where", "year=2019", "--where", "year=2024").out
    )
    assert "hits 3 to 3 of 3" in cli("search", "tables", "--offset", 2).err
    assert "did you mean: pandas" in cli("search", "pnadas").err
    assert "no condition" in refusal("search", "tables", "--where", "year")
