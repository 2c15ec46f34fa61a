import random
import warnings

import pytest

from morphlex import wordnet
from morphlex.training.rebuild.corpora import locate, read_lines
from morphlex.wordnet.relations import Related

pytestmark = [pytest.mark.slow, pytest.mark.corpora]
RELATIONS = [name for name in vars(Related) if not name.startswith("_")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wordnet")
    for path in [*locate("en/wordnet-3.0/dict").iterdir(), locate("en/wordnet-ic/ic-brown.dat")]:
        name = path.name.removesuffix(".xz")
        (folder / name).write_text("\n".join(read_lines(str(path.resolve()))) + "\n", newline="\n")
    return folder


@pytest.fixture(scope="module")
def theirs(folder):
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version=None):
            """It would look for a downloaded copy."""

    nltk.data.path.append(str(folder))
    with warnings.catch_warnings(action="ignore"):
        return Reader(str(folder), None)


def described(synset):
    facts = [
        "name",
        "pos",
        "offset",
        "lexname",
        "definition",
        "examples",
        "frame_ids",
        "min_depth",
        "max_depth",
    ]
    links = ["antonyms", "derivationally_related_forms", "pertainyms", "also_sees", "usage_domains"]
    return (
        [getattr(synset, name)() for name in facts],
        [sorted(each.name() for each in getattr(synset, name)()) for name in RELATIONS],
        [
            (
                it.name(),
                it.key(),
                it.count(),
                it.syntactic_marker(),
                it.frame_ids(),
                [sorted(set(map(repr, getattr(it, name)()))) for name in links],
            )
            for it in synset.lemmas()
        ],
    )


def test_every_synset(theirs):
    ours = {each.name(): each for each in wordnet.all_synsets()}
    assert len(ours) == 117_659
    different = [
        it.name() for it in theirs.all_synsets() if described(it) != described(ours[it.name()])
    ]
    assert not different


def test_lookup(theirs):
    words = random.Random(0).sample(sorted(theirs.all_lemma_names()), 4000)
    forms = [
        word + ending for word in words if word.isalpha() for ending in ("", "s", "ed", "ing", "er")
    ]
    for form in forms + [
        line.split()[0]
        for line in read_lines("en/wordnet-3.0/dict/verb.exc")
        if line.split()[0].isalpha()
    ]:
        assert repr(wordnet.synsets(form)) == repr(theirs.synsets(form)), form
        assert wordnet.morphy(form) == theirs.morphy(form)


@pytest.mark.parametrize("pos", ["n", "v", "nvar"])
def test_pairs(theirs, folder, pos):
    """Where NLTK's answer depends on the order, ours is one of its two."""
    from nltk.corpus.reader.wordnet import WordNetICCorpusReader

    chance, synsets = random.Random(0), list(wordnet.all_synsets(pos))
    counts = WordNetICCorpusReader(str(folder), "ic-brown.dat").ic("ic-brown.dat")
    own_counts = wordnet.read_ic(folder / "ic-brown.dat")
    for one in chance.sample(synsets, 1500):
        near = [
            it
            for above in one.closure(lambda it: it.hypernyms())
            for it in (above, *above.hyponyms()[:3])
        ]
        for other in {chance.choice(synsets), chance.choice(near or synsets)} - {one}:
            a, b = theirs.synset(one.name()), theirs.synset(other.name())
            assert repr(one.lowest_common_hypernyms(other)) == repr(a.lowest_common_hypernyms(b))
            for measure in ("path", "wup", "lch", "res", "lin", "jcn")[: 6 if len(pos) == 1 else 2]:
                name, is_counted = f"{measure}_similarity", measure in ("res", "lin", "jcn")
                wanted = [getattr(x, name)(y, *[counts] * is_counted) for x, y in ((a, b), (b, a))]
                found = getattr(one, name)(other, *[own_counts] * is_counted)
                assert found in map(pytest.approx, wanted), (one, other, measure)
