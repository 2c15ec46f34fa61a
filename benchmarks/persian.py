"""Persian joining and ezafe: `python benchmarks/persian.py [dev|test]`."""

import re
import sys
from collections import Counter
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path

import morphlex
from morphlex import evaluation
from morphlex.languages.fa.cleaning import ZWNJ
from morphlex.languages.fa.joiner import PREFIXES, SUFFIXES
from morphlex.training.rebuild.corpora import read_lines
from morphlex.training.rebuild.recipes import persian

GE2PE_SOUNDS = str.maketrans("/a@$;cjyq", "æɒʔʃʒʧʤjɢ")


def share(results):
    results = list(results)
    return 100 * sum(results) / len(results)


def f1(pairs):
    counts = Counter(pairs)
    return 200 * counts[1, 1] / (2 * counts[1, 1] + counts[0, 1] + counts[1, 0])


def joining(nlp, split):
    gold = persian.perdt(split)
    text = evaluation.raw_text(gold)
    spaced = nlp(text.replace(ZWNJ, " "))
    inside = {at for token in spaced.tokens for at in range(token.start, token.end)}
    prefix, suffix = "|".join(PREFIXES), "|".join(SUFFIXES)
    gaps = rf"(?<![^\s{ZWNJ}])(?:{prefix})()[ {ZWNJ}]|()[ {ZWNJ}](?:{suffix})\b"
    places = [match.start(match.lastindex) for match in re.finditer(gaps, text)]
    right = [(at in inside) == (text[at] == ZWNJ) for at in places]
    yield f"{len(right)} second-order morphemes decided rightly", share(right)
    for name, doc in ("as written", nlp(text)), ("with spaces for joiners", spaced):
        yield f"UPOS F1 {name}", upos_f1(doc, gold)
    lines = Path(__file__).with_name("persian_free_uses.txt").read_text(encoding="utf-8")
    rows = [line.split("|") for line in lines.splitlines() if not line.startswith("#")]
    free = [row[0] in [it.text for it in nlp(each).tokens] for row in rows for each in row[1:]]
    yield f"{len(free)} free uses left free", share(free)


def upos_f1(doc, gold):
    """Words are matched by their letters' places, so that a space or a joiner makes no odds."""

    def placed(forms, tags):
        position = 0
        for form, tag in zip(forms, tags, strict=True):
            start, position = position, position + len(re.sub(rf"[\s{ZWNJ}]", "", form))
            yield start, position, tag

    words = [
        word
        for sentence in gold
        for token in sentence.tokens
        for word in (
            token.words if token.is_concatenation else [token.words[0]._replace(form=token.form)]
        )
    ]
    wanted = set(placed([it.form for it in words], [it.tag.upos for it in words]))
    given = set(placed(doc.column("text"), doc.column("upos")))
    return 200 * len(wanted & given) / (len(wanted) + len(given))


def ezafe(nlp, split):
    """Bijankhan's dev part is the test, so its training part tunes."""
    lines = read_lines(f"fa/bijankhan_fine/{'dev' if split == 'test' else 'train'}.tsv")[:40_000]
    sentences = [[it.split("\t") for it in rows] for full, rows in groupby(lines, bool) if full]
    docs = nlp.pipe_words([form for form, _ in sentence] for sentence in sentences)
    given = [mark for doc in docs for mark in doc.column("ezafe")]
    wanted = ["GEN" in tag.split("_") for sentence in sentences for _, tag in sentence]
    yield "Bijankhan, F1", f1(zip(given, wanted, strict=True))
    if split == "test":
        pairs = aligned(nlp, "ezafe_test")
        yield "GE2PE, F1", f1((bool(it) and it.words[-1].ezafe, "1" in said) for it, said in pairs)


def aligned(nlp, name):
    """Each transcribed word, with the token that has its consonants at the same place, or None."""
    for text, phonemes in (line.split("\t")[:2] for line in read_lines(f"fa/ge2pe/{name}.tsv")):
        tokens, words = [it for it in nlp(text).tokens if it.pronunciation], phonemes.split()
        matcher = SequenceMatcher(
            None,
            [skeleton(ours(it)) for it in tokens],
            [skeleton(theirs(it)) for it in words],
            autojunk=False,
        )
        for _, first, last, start, end in matcher.get_opcodes():
            alike = tokens[first:last] if last - first == end - start else [None] * (end - start)
            yield from zip(alike, words[start:end], strict=True)


def ours(token):
    return token.pronunciation.ipa.replace("tʃ", "ʧ").replace("dʒ", "ʤ")


def theirs(word):
    return word.rstrip("12").translate(GE2PE_SOUNDS)


def skeleton(sounds):
    return re.sub(r"(.)\1", r"\1", re.sub("[æeoɒiuʔjv]", "", sounds))


if __name__ == "__main__":
    split, *names = sys.argv[1:] or ["test"]
    for measure in joining, ezafe:
        for name, value in (
            measure(morphlex.load("fa"), split) if measure.__name__ in names or not names else ()
        ):
            print(f"{measure.__name__}: {name}: {value:.2f}", flush=True)
