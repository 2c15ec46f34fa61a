"""Search beside bm25s: `python benchmarks/retrieval.py [ranking] [forms] [speed] [memory]`."""

import json
import statistics
import time
from collections import defaultdict
from itertools import cycle

import bm25s
import ir_measures
import Stemmer
import texts as raw
import tools

import morphlex
from morphlex import parallel
from morphlex.languages import get_language
from morphlex.search.weighting import BY_COSINE
from morphlex.training.rebuild.corpora import read_lines, read_treebank

COLLECTIONS = {
    "cranfield": "en/ir-cranfield",
    "med": "en/ir-medline",
    "cacm": "en/ir-cacm",
    "npl": "en/ir-npl",
    "persianqa": "fa/retrieval_persianqa",
    "pquad": "fa/retrieval_pquad",
    "nepali": "ne/retrieval_news",
}
_SNOWBALL = {"en": "english", "fa": "persian", "ne": "nepali"}


def read(name, tuning=False):
    """The language, documents, queries and judgements. PQuAD's first fifth is for tuning."""
    folder, part = COLLECTIONS[name], "_dev" if tuning and name == "nepali" else ""
    documents, queries = (
        list(map(json.loads, read_lines(f"{folder}/{it}.jsonl")))
        for it in ("docs", f"queries{part}")
    )
    if name == "pquad":
        queries = queries[: len(queries) // 5] if tuning else queries[len(queries) // 5 :]
    judged = defaultdict(dict)
    for query, _, document, grade in map(str.split, read_lines(f"{folder}/qrels{part}.txt")):
        judged[query][document] = int(grade)
    texts = {it["id"]: f"{it.get('title', '')}\n\n{it['text']}" for it in documents}
    asked = {it["id"]: it["text"] for it in queries if it["id"] in judged}
    return folder[:2], texts, asked, {query: judged[query] for query in asked}


def ndcg(rankings, queries, judged):
    run = {
        query: {it: -n for n, it in enumerate(ids)}
        for query, ids in zip(queries, rankings, strict=True)
    }
    measure = ir_measures.nDCG @ 10
    return 100 * ir_measures.calc_aggregate([measure], judged, run)[measure]


def ours(index, queries, judged, **options):
    hits = index.search_all(list(queries.values()), **options)
    return ndcg([[hit.id for hit in each] for each in hits], queries, judged)


def peer_tokens(code, texts):
    """Its own pattern cuts Devanagari words at their vowel signs, so it gets a better one."""
    pattern = r"(?u)\b\w\w+\b" if code == "en" else r"[\w\u0900-\u0963\u200c]+"
    stemmer = Stemmer.Stemmer(_SNOWBALL[code])
    stop_words = "en" if code == "en" else []
    return bm25s.tokenize(
        list(texts),
        token_pattern=pattern,
        stopwords=stop_words,
        stemmer=stemmer,
        show_progress=False,
    )


def peer(code, texts, queries, judged):
    retriever, ids = bm25s.BM25(), list(texts)
    retriever.index(peer_tokens(code, texts.values()), show_progress=False)
    found, _ = retriever.retrieve(peer_tokens(code, queries.values()), k=10, show_progress=False)
    return ndcg([[ids[n] for n in row] for row in found], queries, judged)


def ranking(folder):
    """nDCG@10."""
    print("| Collection | bm25s | default | bm25 |", " | ".join(BY_COSINE), "|")
    for name in COLLECTIONS:
        code, texts, queries, judged = read(name)
        index = morphlex.Index(code)
        index.add(texts)
        cells = [f"{peer(code, texts, queries, judged):.1f}", f"{ours(index, queries, judged):.1f}"]
        cells.append(f"{ours(index, queries, judged, expand=False):.1f}")
        for weighting in BY_COSINE:
            pair = (
                ours(index, queries, judged, weighting=weighting, expand=it) for it in (False, True)
            )
            cells.append("{:.1f} / {:.1f}".format(*pair))
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


def missed_forms(code, treebank, classes):
    """The inflected words whose sentence their gold lemma doesn't find, and how many were tried."""
    language, sentences, index = get_language(code), read_treebank(treebank), morphlex.Index(code)
    index.add(enumerate(it.text for it in sentences))
    wanted = defaultdict(list)
    for number, sentence in enumerate(sentences):
        for word in sentence.words:
            form, lemma = map(language.fold, language.clean([word.form, word.lemma]))
            is_misspelled = "Typo=Yes" in word.tag.feats or "Abbr=Yes" in word.tag.feats
            is_word = lemma not in language.stop_words and lemma != "_" and not is_misspelled
            if word.tag.upos in classes and form != lemma and is_word:
                wanted[word.lemma].append((number, word.form))
    missed = []
    for lemma, hits in zip(
        wanted, index.search_all(list(wanted), len(index), expand=False), strict=True
    ):
        found = {hit.id for hit in hits}
        missed += [(form, lemma) for number, form in wanted[lemma] if number not in found]
    return missed, sum(map(len, wanted.values()))


def forms(folder):
    for case in ("en", "en/ud-ewt/test", ("NOUN", "VERB")), ("fa", "fa/ud_perdt/test", ("NOUN",)):
        missed, tried = missed_forms(*case)
        print(f"{case[1]}: {100 - 100 * len(missed) / tried:.1f}% of {tried:,} found")


def speed_beside_peer(documents, queries, expand, rounds=5):
    """By processor time, one query at a time. No round's queries have been asked before."""
    index, retriever = morphlex.Index("en"), bm25s.BM25()
    index.add(enumerate(documents))
    retriever.index(peer_tokens("en", documents), show_progress=False)
    asks = (
        lambda query: index.search(query, expand=expand),
        lambda query: retriever.retrieve(peer_tokens("en", [query]), k=10, show_progress=False),
    )
    ratios = []
    for some in (
        [" ".join(it.split()[:8]) for it in documents[:20]],
        *(queries[n::rounds] for n in range(rounds)),
    ):
        seconds = []
        for ask in asks:
            start = time.process_time()
            for query in some:
                ask(query)
            seconds.append(time.process_time() - start)
        ratios.append(seconds[1] / seconds[0])
    return statistics.median(ratios[1:])  # the first round loads what is loaded once


def speed(folder):
    _, texts, queries, _ = read("npl")
    ratio = speed_beside_peer(list(texts.values()), list(queries.values()), expand=True)
    print(f"NPL, the default: {ratio:.2f} times bm25s", flush=True)
    paragraphs = [it for it in raw.paragraphs("en") if len(it) > 40]
    queries = [" ".join(it.split()[2:8]).replace('"', "") for it in paragraphs[-2000::2]]
    for documents in paragraphs[:10_000], paragraphs:
        ratio = speed_beside_peer(documents, queries, expand=False)
        print(f"{len(documents):,} documents, plain: {ratio:.1f} times bm25s", flush=True)


def memory(folder):
    """Of `morphlex index`, on 100 MB of English paragraphs, some of them twice."""
    paragraphs = next(parallel.groups(cycle(raw.paragraphs("en")), len, 100_000_000))
    with (folder / "texts.jsonl").open("w", encoding="utf-8") as file:
        file.writelines(json.dumps({"text": it}) + "\n" for it in paragraphs)
    peak = tools.peak_memory("index", file.name, "--index", folder / "index", "--lang", "en")
    print(f"Indexing 100 MB in {len(paragraphs):,} documents: {peak:.0f} MB at most")


if __name__ == "__main__":
    tools.main([ranking, forms, speed, memory])
