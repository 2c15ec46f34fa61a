"""Each feature beside its fastest peer: `python benchmarks/peers.py [SECTION...]`."""

import random
import sys
import warnings
from functools import partial
from itertools import chain

import texts
import tools
from tools import median, seconds

import morphlex
from morphlex.layers.morphemes import segment
from morphlex.training.rebuild.corpora import locate, read_lines
from morphlex.training.rebuild.recipes import english

PEER_OF = {
    **dict.fromkeys(["frequency", "ngram", "maxent", "rules"], "NLTK's perceptron"),
    **dict.fromkeys(["hmm", "hybrid"], "NLTK's HMM"),
    **dict.fromkeys(["crf", "bilstm-crf"], "CRFsuite"),
}
GRAMMAR = "NP: {<DT|PRP\\$>?<JJ.*>*<NN.*>+}\nPP: {<IN><NP>}\nVP: {<MD>?<VB.*>+<NP|PP>*}"
OPEN_NLTK = """
import sys, warnings, nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader
WordNetCorpusReader.map_wn = lambda *_: None  # it would look for a downloaded copy
nltk.data.path.append(sys.argv[1])
with warnings.catch_warnings(action="ignore"):
    wordnet = WordNetCorpusReader(sys.argv[1], None)
"""


def rate(count, action, *arguments):
    return count / seconds(action, *arguments)


def compare(name, ours, peer, unit):
    print(f"{name}: {ours:,.0f} {unit}/s, {ours / peer:,.1f} times {peer:,.0f}", flush=True)


def crfsuite_features(words):
    lowered = ["", *map(str.lower, words), ""]
    return [
        [
            f"w={low}",
            f"s3={low[-3:]}",
            f"s2={low[-2:]}",
            f"p2={low[:2]}",
            f"shape={word.istitle()}{word.isupper()}{word.isdigit()}",
            f"-1={lowered[n]}",
            f"+1={lowered[n + 2]}",
        ]
        for n, (word, low) in enumerate(zip(words, lowered[1:], strict=False))
    ]


def taggers(folder):
    """On ready-split words, features included. Each tagger has one sentence to set itself up with,
    and is then timed on the same new text.
    """
    import nltk
    import pycrfsuite

    gold = english.ewt("train")
    pairs = [[(word.form, word.tag.xpos) for word in each.words] for each in gold]
    docs = morphlex.load("en").pipe(texts.paragraphs("en")[:3000])
    sentences = [[word.text for word in each.words] for doc in docs for each in doc.sentences]

    def speed(tag):
        list(tag([["This", "sets", "it", "up", "."]]))
        return rate(sum(map(len, sentences)), lambda: list(tag(sentences)))

    perceptron, trainer, crfsuite = (
        nltk.PerceptronTagger(load=False),
        pycrfsuite.Trainer(verbose=False),
        pycrfsuite.Tagger(),
    )
    perceptron.train(pairs, nr_iter=1)
    hmm = nltk.HiddenMarkovModelTagger.train(pairs)

    def train_crfsuite():
        for words, tags in (zip(*each, strict=True) for each in pairs):
            trainer.append(crfsuite_features(words), tags)
        trainer.select("ap")
        trainer.set_params({"max_iterations": 10})
        trainer.train(str(folder / "crfsuite"))

    print(f"CRFsuite trains in {seconds(train_crfsuite):.1f} s (averaged perceptron, 10 passes)")
    crfsuite.open(str(folder / "crfsuite"))
    peers = {
        "NLTK's perceptron": speed(perceptron.tag_sents),
        "NLTK's HMM": speed(hmm.tag_sents),
        "CRFsuite": speed(partial(map, lambda words: crfsuite.tag(crfsuite_features(words)))),
    }
    for name, peer in PEER_OF.items():
        nlp = morphlex.load("en", tagger=name)
        ours = speed(lambda some, nlp=nlp: (doc.column("xpos") for doc in nlp.pipe_words(some)))
        compare(f"{name}, beside {peer}", ours, peers[peer], "words")
    for name in (it for it in PEER_OF if it != "bilstm-crf"):
        taken = seconds(partial(morphlex.train, pairs, folder / name, tagger=name, lang="en"))
        print(f"{name} trains in {taken:.1f} s")


def grammars(folder):
    import nltk

    doc = morphlex.load("en")("\n\n".join(texts.paragraphs("en")[:2000]))
    tagged = [[(word.text, word.xpos) for word in each.words] for each in doc.sentences]
    parser = nltk.RegexpParser(GRAMMAR)
    peer = median(rate, len(doc), lambda: list(map(parser.parse, tagged)))
    compare(
        "A grammar of three stages",
        median(rate, len(doc), morphlex.ChunkGrammar(GRAMMAR).parse, doc),
        peer,
        "words",
    )


def morphology(folder):
    import lemminflect

    nlp = morphlex.load("en")
    pairs = {  # each once, so that no cache answers
        (it.lemma, it.tag.xpos)
        for each in english.ewt("train")
        for it in each.words
        if it.lemma.isalpha() and it.tag.xpos in ("NNS", "VBD", "VBG", "VBN", "VBZ", "JJR")
    }
    speeds = []
    for inflect in nlp.inflect, lemminflect.getInflection:
        inflect("goose", "NNS"), inflect("xyzzy", "NNS")
        speeds.append(rate(len(pairs), lambda inflect=inflect: [inflect(*pair) for pair in pairs]))
    compare("Inflection", *speeds, "forms")
    for code in texts.SOURCES:
        nlp = morphlex.load(code)
        words = dict.fromkeys(
            chain.from_iterable(it.column("text") for it in nlp.pipe(texts.paragraphs(code)[:8000]))
        )
        unseen = [
            word
            for word in words
            if len(word) > 3 and not word[0].isdigit() and word.lower() not in nlp.language.words
        ]
        nlp.segment(unseen.pop())
        speed = rate(len(unseen), segment, nlp.language, unseen)
        print(f"Distinct unseen words, {code}: {speed:,.0f} a second")


def wordnet(folder):
    from morphlex import wordnet as ours

    for path in locate("en/wordnet-3.0/dict").iterdir():
        (folder / path.name.removesuffix(".xz")).write_text("\n".join(read_lines(str(path))) + "\n")
    starts = [
        median(
            seconds,
            tools.python,
            "-c",
            f"{opening}\nwordnet.synsets('car')[0].definition()",
            folder,
        )
        for opening in ("from morphlex import wordnet", OPEN_NLTK)
    ]
    print(
        "Start to first lookup: {:.2f} s, NLTK {:.2f} s, {:.1f} times".format(
            *starts, starts[1] / starts[0]
        )
    )
    sys.argv[1:2], scope = [str(folder)], {}
    with warnings.catch_warnings():
        exec(OPEN_NLTK, scope)
    names = [each.name() for each in random.Random(0).sample(list(ours.all_synsets("n")), 4000)]
    speeds = []
    for net in ours, scope["wordnet"]:
        synsets = list(map(net.synset, names))
        for synset in synsets:  # NLTK reads a synset's ancestors from disk when it first needs them
            synset.wup_similarity(synsets[0])
        pairs = [(synsets[n], synsets[-n - k]) for n in range(2000) for k in (1, 2, 3)]
        speeds.append(rate(len(pairs), lambda pairs=pairs: [a.wup_similarity(b) for a, b in pairs]))
    compare("Wu-Palmer", *speeds, "calls")
    synsets = list(map(ours.synset, names))
    ours.similarity_matrix(synsets[:2], synsets[:2])
    compare(
        "Matrix",
        rate(2000**2, ours.similarity_matrix, synsets[:2000], synsets[2000:]),
        speeds[1],
        "pairs",
    )


def search(folder):
    """Paragraphs as documents, and runs of six words from the last ones as queries."""
    import bm25s
    from retrieval import peer_tokens

    paragraphs = [each for each in texts.paragraphs("en") if len(each) > 40]
    runs = [" ".join(each.split()[2:8]).replace('"', "") for each in paragraphs[-2000:]]
    queries, unasked = runs[::2], runs[1:600:2]  # the index remembers a query's expansion
    for size in (10_000, 100_000):
        documents, index = paragraphs[:size], morphlex.Index("en")
        peers = {backend: bm25s.BM25(backend=backend) for backend in ("numpy", "numba")}

        def build(index=index, documents=documents):
            index.add(enumerate(documents))
            index.search_all([])

        def ask(peer, some):
            return peer.retrieve(peer_tokens("en", some), k=10, show_progress=False)

        built = [
            rate(
                len(documents),
                lambda it=it, documents=documents: it.index(
                    peer_tokens("en", documents), show_progress=False
                ),
            )
            for it in peers.values()
        ]
        compare(
            f"{len(documents):,} documents, indexing",
            rate(len(documents), build),
            built[0],
            "documents",
        )
        for peer in peers.values():
            ask(peer, queries[:2])
        index.search_all(queries[:2])
        speeds = {
            name: median(rate, len(queries), ask, peer, queries) for name, peer in peers.items()
        }
        plain = median(rate, len(queries), partial(index.search_all, queries, expand=False))
        for name, peer in speeds.items():
            compare(f"  BM25 beside {name}", plain, peer, "queries")
        for name in ("first time", "again"):
            compare(
                f"  default, {name}",
                rate(len(queries), index.search_all, queries),
                speeds["numpy"],
                "queries",
            )

        def singly(search):
            return rate(len(unasked), lambda: list(map(search, unasked)))

        peer = singly(lambda query, peer=peers["numpy"]: ask(peer, [query]))
        compare("  default, one at a time", singly(index.search), peer, "queries")
        plain = singly(partial(index.search, expand=False))
        compare("  BM25, one at a time", plain, peer, "queries")


if __name__ == "__main__":
    tools.pin_to_one_core()
    tools.main([taggers, grammars, morphology, wordnet, search])
