"""nDCG@10 of search beside bm25s: `python benchmarks/retrieval.py [COLLECTION...]`."""

import json
import sys
from collections import defaultdict

import bm25s
import ir_measures
import Stemmer

import morphlex
from morphlex.search.weighting import BY_COSINE
from morphlex.training.rebuild.corpora import read_lines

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
    folder, part = COLLECTIONS[name], "_dev" * (tuning and name == "nepali")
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


if __name__ == "__main__":
    print("| Collection | bm25s | default | bm25 |", " | ".join(BY_COSINE), "|")
    for name in sys.argv[1:] or COLLECTIONS:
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
