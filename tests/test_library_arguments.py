"""Grammars, WordNet, training and the adapters, with the arguments that users really pass."""

import inspect
import pickle

import numpy as np
import pyarrow
import pytest
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer

import morphlex
from morphlex import ChunkGrammar, MorphlexError, wordnet
from morphlex.adapters.sklearn import Analyzer

PAIRS = [("big", "JJ"), ("dogs", "NNS")]
TABLE = pyarrow.table({"word": ["big", "dogs"], "tag": ["JJ", "NNS"]})
RULE = "NP: {<JJ><NNS>}"
DOG = wordnet.synset("dog.n.01")
# Analyzer("en", "norm", True), as version 0.1.0 pickled it.
RELEASED_ANALYZER = (
    b"cmorphlex.adapters.sklearn\nAnalyzer\n)\x81"
    b"(dVlang\nVen\nsVunit\nVnorm\nsVstop_words\nI01\nsb."
)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("It is not good", "not good"),
        ("It isn’t good, and I can't go", "not good not go"),
        ("No money, neither here nor there, without you", "no money neither nor without"),
        ("The US has IT jobs for us", "us it job"),
        ("I AM HAPPY WITH IT", "happy"),
        ("It IS good", "good"),
    ],
)
def test_the_analyzer_keeps_negations_and_acronyms(text, terms):
    assert Analyzer("en")(text) == terms.split()


@pytest.mark.parametrize("stop_words", [False, True])
@pytest.mark.parametrize("unit", ["lemma", "stem", "norm"])
@pytest.mark.parametrize(
    ("code", "plain", "negated"),
    [
        ("en", "It is good.", "It isn't good."),
        ("fa", "غذا خوب است.", "غذا خوب نیست."),
        ("fa", "غذا خوب بود.", "غذا خوب نبود."),
        ("fa", "غذا را دوست دارم.", "غذا را دوست ندارم."),
        ("ne", "खाना मिठो छ।", "खाना मिठो छैन।"),
        ("ne", "उसले काम गर्यो।", "उसले काम गरेन।"),
    ],
)
def test_a_negation_adds_a_term(code, plain, negated, unit, stop_words):
    analyzer = Analyzer(code, unit, stop_words)
    assert set(analyzer(negated)) - set(analyzer(plain))


@pytest.mark.parametrize(
    ("stop_words", "terms"),
    [
        (False, "phone not work"),
        (np.False_, "phone not work"),
        (True, "the phone do not work"),
        (None, "the phone do not work"),
        ([], "the phone do not work"),
        (["Phone"], "the do not work"),
        (np.array(["phones", "the"]), "do not work"),
        (iter(["work"]), "the phone do not"),
        ("english", "phone work"),
    ],
)
def test_stop_words_mean_what_they_do_in_scikit_learn(stop_words, terms):
    vectorizer = clone(CountVectorizer(analyzer=Analyzer("en", stop_words=stop_words)))
    analyzer = pickle.loads(pickle.dumps(vectorizer)).build_analyzer()
    assert analyzer("The phones did not work.") == terms.split()


def test_a_released_analyzer_still_opens():
    assert pickle.loads(RELEASED_ANALYZER)("The geese!") == ["the", "geese"]


def test_empty_cells_have_no_terms():
    cells = ["Geese", None, float("nan"), pyarrow.scalar(None), pyarrow.scalar("a goose")]
    counts = CountVectorizer(analyzer=Analyzer("en")).fit_transform(cells)
    assert counts.toarray().ravel().tolist() == [1, 0, 0, 0, 1]


@pytest.mark.parametrize(
    "words",
    [iter(PAIRS), np.array(PAIRS), list(map(list, PAIRS)), TABLE],
    ids=lambda words: type(words).__name__,
)
def test_a_grammar_takes_pairs_in_any_form(write, words):
    grammar = ChunkGrammar(write("g.txt", RULE), loop=np.int64(2))
    assert grammar.parse(words).brackets() == "[NP big dogs]"


def test_training_takes_sentences_in_any_form(tmp_path):
    corpus = (it for it in [iter(PAIRS), np.array(PAIRS), TABLE, []])
    numbers = {"seed": np.int64(1), "order": np.int64(2), "epochs": np.int32(1)}
    nlp = morphlex.train(corpus, tmp_path, tagger=np.str_("hmm"), **numbers)
    assert nlp("big dogs").column("xpos") == ["JJ", "NNS"]


def test_wordnet_takes_columns_texts_and_files(en, write):
    matrix = wordnet.similarity_matrix(pyarrow.array(["dog", None]), iter([DOG]), "path")
    np.testing.assert_equal(matrix, [[1], [np.nan]])
    assert wordnet.synset_from_pos_and_offset(np.str_("n"), np.int64(DOG.offset())) == DOG
    wanted = wordnet.ic(["dog", "ate", "dog"])["n"][DOG.offset()]
    texts = ["dog ate dog", write("t.txt", "dog ate dog"), ["dog ate", None, "dog"]]
    for corpus in (*texts, en("dog ate dog"), {"dog": 2, "ate": 1}):
        assert wordnet.ic(corpus)["n"][DOG.offset()] == wanted


@pytest.mark.parametrize(
    "call",
    [
        "Analyzer(None)",
        "Analyzer('en', stop_words='phone')",
        "Analyzer('en', stop_words=[1])",
        "Analyzer('en', stop_words=TABLE)",
        "Analyzer('en')(['a', 'b'])",
        "ChunkGrammar(None)",
        "ChunkGrammar([RULE])",
        "ChunkGrammar(RULE, loop=1.5)",
        "ChunkGrammar(RULE, loop=-1)",
        "ChunkGrammar('X: {(<A><B>)*+}')",
        "ChunkGrammar.read(None)",
        "ChunkGrammar(RULE).parse(None)",
        "ChunkGrammar(RULE).parse('big dogs')",
        "ChunkGrammar(RULE).parse(['an', 'ox'])",
        "ChunkGrammar(RULE).parse([PAIRS, PAIRS])",
        "ChunkGrammar(RULE).parse([('big', None)])",
        "ChunkGrammar(RULE).parse([{'word': 'big', 'tag': 'JJ'}])",
        "ChunkGrammar(RULE).parse(TABLE.select(['word']))",
        "morphlex.train(None, 'model')",
        "morphlex.train(TABLE, 'model')",
        "morphlex.train(PAIRS, 'model')",
        "morphlex.train([[('big', 1)]], 'model')",
        "morphlex.train([PAIRS], None)",
        "morphlex.train([PAIRS], 'model', tagger=['crf'])",
        "morphlex.train([PAIRS], 'model', seed=-1)",
        "morphlex.train([PAIRS], 'model', epochs='3')",
        "morphlex.train([PAIRS], 'model', lang=['en'])",
        "morphlex.train([PAIRS], 'model', upos_map={'JJ': 'ADJ'})",
        "wordnet.WordNet(5)",
        "wordnet.synsets(None)",
        "wordnet.synsets(['dog'], lang='fas')",
        "wordnet.synsets('dog', 1)",
        "wordnet.synsets('dog', lang=None)",
        "wordnet.synset(None)",
        "wordnet.lemma(5)",
        "wordnet.lemmas(b'dog')",
        "wordnet.lemma_from_key(None)",
        "wordnet.morphy(float('nan'))",
        "wordnet.synset_from_pos_and_offset('n', '02084071')",
        "wordnet.synset_from_pos_and_offset(None, 2084071)",
        "wordnet.related('dog', limit=-1)",
        "wordnet.ic(None)",
        "wordnet.ic(TABLE)",
        "wordnet.ic([['dog']])",
        "wordnet.ic('dog', smoothing=None)",
        "wordnet.read_ic(None)",
        "wordnet.similarity_matrix(TABLE)",
        "wordnet.similarity_matrix(DOG)",
        "wordnet.similarity_matrix('dog')",
        "wordnet.similarity_matrix([1])",
        "wordnet.word_similarity('dog', 'cat', None)",
        "wordnet.path_similarity('dog', DOG)",
        "DOG.res_similarity(DOG, 'ic-brown.dat')",
        "DOG.lowest_common_hypernyms('cat')",
        "DOG.tree('hypernyms')",
        "list(DOG.closure(wordnet.Synset.hypernyms, None))",
    ],
)
def test_a_wrong_argument_gets_a_clear_error(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(MorphlexError):
        eval(call)
    assert not list(tmp_path.iterdir())


def test_each_call_describes_its_arguments():
    calls = [morphlex.train, Analyzer, Analyzer.__call__, wordnet.WordNet]
    calls += [ChunkGrammar, ChunkGrammar.read, ChunkGrammar.parse]
    for owner in (wordnet.WordNet, wordnet.Synset, wordnet.Lemma):
        members = inspect.getmembers(owner, inspect.isfunction)
        calls += [member for name, member in members if not name.startswith("_")]
    for call in calls:
        assert call.__doc__, call
        names = set(inspect.signature(call).parameters) - {"self"}
        assert {name for name in names if f"{name}: " not in call.__doc__} == set(), call


@pytest.mark.slow
def test_tables_of_pandas_and_polars(tmp_path):
    import pandas
    import polars

    for table in (TABLE.to_pandas(), polars.from_arrow(TABLE)):
        assert ChunkGrammar(RULE).parse(table).iob() == ["B-NP", "I-NP"]
        assert wordnet.similarity_matrix(table["word"]).shape == (2, 2)
        with pytest.raises(MorphlexError, match="not a table"):
            morphlex.train(table, tmp_path)
    assert Analyzer("en")(pandas.NA) == []


@pytest.fixture
def spacy_nlp():
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("morphlex")
    return nlp


@pytest.mark.slow
def test_a_spacy_token_of_several_words_gets_all_their_lemmas(spacy_nlp):
    from spacy.tokens import Doc

    words = ["We", "didn't", "buy", "ice creams", "from", "Rolls-Royce", "in", "New York."]
    doc = spacy_nlp(Doc(spacy_nlp.vocab, words))
    wanted = ["we", "do", "buy", "ice cream", "from", "Rolls-Royce", "in", "New York"]
    assert [token.lemma_ for token in doc] == wanted


@pytest.mark.slow
def test_spacy_entities_that_are_blocked_or_found_stay(spacy_nlp):
    from spacy.tokens import Span

    doc = spacy_nlp.make_doc("Maria Lopez flew from Paris to London.")
    doc.set_ents([Span(doc, 0, 2, "PILOT")], blocked=[doc[4:5]], default="missing")
    doc = spacy_nlp(doc)
    assert [(it.text, it.label_) for it in doc.ents] == [
        ("Maria Lopez", "PILOT"),
        ("London", "GPE"),
    ]
    assert [token.ent_iob_ for token in doc] == list("BIOOBOBO")
