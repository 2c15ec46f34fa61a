"""F1 of chunks and entities: `python benchmarks/spans.py [dev|test] [LANGUAGE...]`."""

import json
import sys
from itertools import groupby

import morphlex
from morphlex.training.rebuild.corpora import heads_of, read_lines, read_treebank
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
    trees = read_treebank(f"fa/ud_perdt/{split}")
    given, wanted = set(), set()
    for number, doc in enumerate(nlp.pipe_words([it.form for it in tree.words] for tree in trees)):
        starts, ends = doc.column("start"), doc.column("end")
        given |= {(number, it.start, it.end) for it in doc.chunks if it.label == "NP"}
        wanted |= {
            (number, starts[first], ends[last]) for first, last in noun_phrases(trees[number])
        }
    yield "NP, derived from PerDT", f1(given, wanted)


def noun_phrases(tree):
    """A noun with the modifiers next to it that have no preposition, theirs in turn, and را."""
    words, heads = tree.words, heads_of(tree)
    upos = [word.tag.upos for word in words]
    governed = {head for place, head in enumerate(heads) if upos[place] == "ADP" and place < head}

    def top(place):
        word, head = words[place], heads[place]
        is_nominal = head >= 0 and upos[head] in ("NOUN", "PROPN", "PRON", "ADJ", "NUM")
        is_modifier = word.deprel in _INSIDE_A_PHRASE and place not in governed
        is_adjectival = word.deprel in ("advmod", "cc", "conj") and upos[head] == "ADJ"
        is_inside = is_modifier or is_adjectival or word.tag.xpos == "POSTP"
        return top(head) if is_nominal and is_inside else place

    for head, group in groupby(range(len(words)), top):
        places = list(group)
        if upos[head] in ("NOUN", "PROPN", "PRON") and head in places:
            yield places[0], places[-1]


def ne(nlp, split):
    yield "names, Ebiquity", score(nlp, nepali.ebiquity(split))


if __name__ == "__main__":
    split, *codes = sys.argv[1:] or ["test"]
    for measure in (each for each in (en, fa, ne) if not codes or each.__name__ in codes):
        for name, value in measure(morphlex.load(measure.__name__), split):
            print(f"{measure.__name__}: {name}: {value}", flush=True)
