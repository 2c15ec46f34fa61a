import json
import math

import bm25s
import numpy as np
import pytest
from scipy.stats import chi2_contingency
from sklearn.feature_extraction.text import CountVectorizer

from morphlex import Index, MorphlexError
from morphlex.search.weighting import WEIGHTINGS

TEXTS = {"a": "red fox red hen", "b": "red owl", "c": "blue owl owl ant elk yak"}


def index_of(texts, lang="en", **options):
    index = Index(lang, **options)
    index.add(texts)
    return index


def ids(hits):
    return [hit.id for hit in hits]


def weight(weighting, document, term):
    matrix, documents, terms = index_of(TEXTS).matrix(weighting)
    return matrix[documents.index(document), terms.index(term)]


def test_weights_worked_out_by_hand():
    """red is 2 of the 4 terms of a, and 3 of all 12; it is in 2 of 3 documents."""
    assert weight("binary", "a", "red") == 1
    assert weight("tf", "a", "red") == 2
    assert weight("tfidf", "a", "red") == pytest.approx(2 / 4 * math.log(3 / 2))
    assert weight("chi2", "a", "red") == pytest.approx(12 * (2 * 7 - 2 * 1) ** 2 / (4 * 8 * 3 * 9))
    likelihood = 2 * math.log(2 / 1) + 2 * math.log(2 / 3) + math.log(1 / 2) + 7 * math.log(7 / 6)
    assert weight("loglikelihood", "a", "red") == pytest.approx(2 * likelihood)
    assert weight("bm25", "a", "red") == pytest.approx(math.log(1 + 1.5 / 2.5) * 2 / (2 + 1.5))


def test_weights_against_other_libraries():
    index, table = index_of(TEXTS), [[2, 2], [1, 7]]
    for name, statistic in ("chi2", "pearson"), ("loglikelihood", "log-likelihood"):
        wanted = chi2_contingency(table, correction=False, lambda_=statistic).statistic
        assert weight(name, "a", "red") == pytest.approx(wanted)
    for name in "binary", "tf":
        matrix, _, terms = index.matrix(name)
        vectorizer = CountVectorizer(binary=name == "binary", vocabulary=terms)
        assert (matrix.toarray() == vectorizer.fit_transform(TEXTS.values()).toarray()).all()
    peer = bm25s.BM25(k1=index.settings.k1, b=index.settings.b)
    peer.index([text.split() for text in TEXTS.values()], show_progress=False)
    scores = {hit.id: hit.score for hit in index.search("red owl", expand=False)}
    assert [scores[it] for it in TEXTS] == pytest.approx(peer.get_scores(["red", "owl"]))


def test_tf_idf_is_ranked_by_cosine():
    index = index_of(TEXTS, weighting="tfidf")
    matrix, _, terms = index.matrix()
    query, row = (
        np.isin(terms, ["red", "fox"])
        * matrix.toarray()[0]
        / [2 if it == "red" else 1 for it in terms],
        matrix.toarray()[0],
    )
    cosine = query @ row / np.linalg.norm(query) / np.linalg.norm(row)
    assert index.search("red fox", expand=False)[0].score == pytest.approx(cosine)


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize("expand", [False, True])
def test_small_collections_and_odd_queries(weighting, expand):
    index = index_of({"x": "old lamp", "y": "lamp", "z": ""}, weighting=weighting)
    index.remove("z")
    assert sorted(ids(index.search("lamps", 99, expand=expand))) == ["x", "y"]
    assert ids(index.search("old lamp", 1, expand=expand)) == ["x"]
    for query, k in ("", 5), ("the of ?", 5), ("xyzzy", 5), ("lamp", 0):
        assert index.search(query, k, expand=expand) == []
    assert Index("en", weighting=weighting).search("lamp", expand=expand) == []


@pytest.mark.parametrize(
    ("lang", "query", "text"),
    [
        ("en", "goose colours", "Coloured geese"),
        ("fa", "كتابها", "کتاب من"),
        ("ne", "बिद्यालय", "विद्यालयहरूमा"),
    ],
)
def test_any_inflection_or_spelling(lang, query, text):
    assert ids(index_of({1: text, 2: "other"}, lang).search(query)) == [1]


def test_expansion_finds_synonyms_and_ranks_them_below_exact_matches():
    texts = {
        "car": "car car car",
        "exact": "an automobile " + "word " * 50,
        "cab": "a taxi",
        "no": "a spoon",
    }
    index = index_of(texts)
    hits = index.search("automobile")
    assert ids(hits) == ["exact", "car", "cab"]
    assert hits[0].score > hits[1].score
    assert hits[1].explanation[0].origin == "car, a synonym of car.n.01"
    assert ids(index.search("automobile", expand=False)) == ["exact"]


def test_expansion_keeps_to_the_sense_that_is_meant():
    index = index_of({"slope": "a steep incline", "money": "a credit union"})
    assert ids(index.search("the muddy bank of a river")) == ["slope"]


def test_terms_with_senses():
    texts = {
        "river": "We sat on the muddy bank of the river.",
        "money": "The bank pays interest on deposits.",
    }
    assert ids(index_of(texts, senses=True).search("the muddy river bank", expand=False)) == [
        "river"
    ]


def test_a_users_concepts(write, tmp_path):
    index = index_of(
        {"z": "the new Zoomer Mini", "m": "a mini skirt"},
        concepts=write("c.tsv", "Zoomer Mini\tcar.n.01"),
    )
    index.save(tmp_path / "index")
    assert ids(Index.open(tmp_path / "index").search("car")) == ["z"]


def test_phrases():
    index = index_of({"a": "bank of England", "b": "England has a bank", "c": "to be or not to be"})
    assert ids(index.search('"banks of England"')) == ["a"]
    assert ids(index.search("“not to be”")) == ["c"]
    assert index.search('"bank in England"') == []


def test_shares_add_up_and_the_snippet_is_highlighted():
    index = index_of(
        {n: f"filler{n} " * (n + 20) + "Red foxes hunt. " + "tail " * 40 for n in range(60)}
    )
    hit = index.search("red fox")[0]
    assert sum(share.score for share in hit.explanation) == pytest.approx(hit.score, rel=1e-4)
    assert hit.snippet.startswith("… ")
    assert "**Red** **foxes** hunt" in hit.snippet


def test_fields_similar_documents_and_key_words():
    index = index_of({**TEXTS, "d": {"text": "A hen and Foxes", "title": "Farm", "year": 1999}})
    [hit] = index.search("farms", expand=False)
    assert (hit.text, hit.fields) == ("A hen and Foxes", {"title": "Farm", "year": 1999})
    assert ids(index.similar("d")) == ["a"]
    assert [word for word, _ in index.keywords("d", 3)] == ["Farm", "hen", "Foxes"]


def test_changes_give_what_a_fresh_index_gives():
    index = index_of({**TEXTS, "gone": "red secret"})
    index.search("red")
    index.add({"b": "green hen", "d": "red red"})
    index.remove("gone")
    fresh = index_of({"a": TEXTS["a"], "c": TEXTS["c"], "b": "green hen", "d": "red red"})
    assert index.search("red hen owl") == fresh.search("red hen owl")
    assert (len(index), sorted(index.matrix().terms)) == (4, sorted(fresh.matrix().terms))


def test_bad_input_changes_nothing():
    index = index_of(TEXTS)
    with pytest.raises(MorphlexError, match="'y' needs"):
        index.add({"x": "fine", "y": None})
    with pytest.raises(MorphlexError, match="no document 'y'"):
        index.remove("a", "y")
    assert list(index) == list(TEXTS)


def test_command_line(cli, write):
    note = write("docs/note.md", "# Cars\n\nMy car is red.")
    write("docs/rows.csv", "ID;Text;Year\nr1;Two geese flew.;2001\n")
    write("docs/rows.jsonl", '{"id": "j1", "text": "A goose swam."}')
    assert "3 added or changed" in cli("index", "docs").err
    assert "My _car_ is red" in (out := cli("search", "automobile", "--explain").out)
    assert "a synonym of car.n.01" in out
    assert json.loads(cli("search", "flying", "--json", "-k", 1).out)["fields"]["Year"] == "2001"
    assert "j1" in cli("search", "--like", "r1").out
    note.unlink()
    assert (
        "2 documents in .morphlex-index (en): 0 added or changed, 1 removed"
        in cli("index", "docs").err
    )
    assert "1 documents" in cli("index", "--remove", "j1").err


def test_two_documents_with_one_id_are_refused(refusal, write):
    assert "the id 'a'" in refusal("index", write("d.jsonl", '{"id": "a", "text": "x"}\n' * 2))


def test_concordance(cli, write):
    path = write("t.txt", "The goose swam.\nTwo Geese ran. The end.")
    assert cli("concordance", "goose", path, "--by", "lemma", "--width", 4).out.splitlines() == [
        f"The [goose] swa  {path}:4",
        f"Two [Geese] ran  {path}:20",
    ]
    assert (
        json.loads(cli("concordance", "NNS", path, "--by", "tag", "--json").out)["word"] == "Geese"
    )
    assert cli("concordance", "--frequencies", path, "--top", 1).out == "2\tthe\n"
