"""F1 of chunks and entities: `python benchmarks/spans.py [dev|test] [LANGUAGE...]`."""

import json
import sys
from itertools import groupby

import morphlex
from morphlex.training.rebuild.corpora import read_lines
from morphlex.training.rebuild.recipes import english_spans, nepali, persian
from morphlex.training.rebuild.recipes.span_corpora import NAMES, read_iob

_INSIDE_A_PHRASE = {
    "det",
    "nummod",
    "amod",
    "flat",
    "flat:name",
    "flat:num",
    "compound",
    "nmod",
    "nmod:poss",
}


def score(nlp, corpus, layer="entities"):
    report = morphlex.evaluate(nlp, corpus, layer=layer)
    types = ", ".join(f"{name} {each['f1']:.1f}" for name, each in list(report["tags"].items())[:4])
    return f"{report['spans']['f1']:.1f} ({types})"


def f1(given, wanted):
    return f"{200 * len(given & wanted) / (len(given) + len(wanted)):.1f}"


def en(nlp, split):
    yield "chunks, CoNLL-2000", score(nlp, english_spans.conll2000(split), "chunks")
    yield "names, UNER EWT", score(nlp, english_spans.uner(split))
    if split == "test":
        yield "names, WikiGold", score(nlp, read_iob("en/wikigold/all.iob2", NAMES))
    given, wanted = set(), set()
    for record in map(json.loads, read_lines(f"en/masc-ner/{split.replace('dev', 'train')}.jsonl")):
        given |= {
            (record["id"], it.start, it.end)
            for it in nlp(record["text"]).entities
            if it.label == "DATE"
        }
        wanted |= {
            (record["id"], start, end)
            for start, end, label in record["entities"]
            if label == "DATE"
        }
    yield "DATE, MASC from raw text", f1(given, wanted)


def fa(nlp, split):
    yield "names, ParsTwiNER", score(nlp, persian.parstwiner(split))
    yield (
        "the same, political groups aside",
        score(nlp, read_iob(f"fa/ner_parstwiner/{split}.tsv", NAMES)),
    )
    news = f"fa/ner_nsurl/{'test' if split == 'test' else 'train_peyma'}.tsv"
    yield "names, NSURL", score(nlp, read_iob(news, NAMES)[:4400])
    yield (
        "dates and money, NSURL",
        score(nlp, read_iob(news, {"DAT": "DATE", "MON": "MONEY"})[:4400]),
    )
    rows = (
        line.split("\t") for line in read_lines(f"fa/ud_perdt/{split}.conllu") if line[:1] != "#"
    )
    trees = [
        [it for it in group if it[0].isdigit()]
        for full, group in groupby(rows, lambda it: len(it) > 1)
        if full
    ]
    given, wanted = set(), set()
    for number, doc in enumerate(nlp.pipe_words([row[1] for row in tree] for tree in trees)):
        starts, ends = doc.column("start"), doc.column("end")
        given |= {(number, it.start, it.end) for it in doc.chunks if it.label == "NP"}
        wanted |= {
            (number, starts[first], ends[last]) for first, last in noun_phrases(trees[number])
        }
    yield "NP, derived from PerDT", f1(given, wanted)


def noun_phrases(tree):
    """A noun with the modifiers next to it that have no preposition, theirs in turn, and را."""
    heads = [int(row[6]) - 1 for row in tree]
    governed = {heads[n] for n, row in enumerate(tree) if row[3] == "ADP" and n < heads[n]}

    def top(n):
        row, head = tree[n], heads[n]
        is_nominal = head >= 0 and tree[head][3] in ("NOUN", "PROPN", "PRON", "ADJ", "NUM")
        is_modifier = row[7] in _INSIDE_A_PHRASE and n not in governed
        is_adjectival = row[7] in ("advmod", "cc", "conj") and tree[head][3] == "ADJ"
        return (
            top(head) if is_nominal and (is_modifier or is_adjectival or row[4] == "POSTP") else n
        )

    for head, places in groupby(range(len(tree)), top):
        if tree[head][3] in ("NOUN", "PROPN", "PRON") and head in (places := list(places)):
            yield places[0], places[-1]


def ne(nlp, split):
    yield "names, Ebiquity", score(nlp, nepali.ebiquity(split))


if __name__ == "__main__":
    split, *codes = sys.argv[1:] or ["test"]
    for measure in (each for each in (en, fa, ne) if not codes or each.__name__ in codes):
        for name, value in measure(morphlex.load(measure.__name__), split):
            print(f"{measure.__name__}: {name}: {value}", flush=True)
