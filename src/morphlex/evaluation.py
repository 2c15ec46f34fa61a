"""Score a pipeline on a tagged corpus. From raw text, UD's own scorer does it."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
import regex

from morphlex.documents.batch import SEPARATOR
from morphlex.documents.bracketing import Bracketing
from morphlex.documents.composition import composed
from morphlex.documents.layer import DECLARED
from morphlex.documents.records import SentenceRecord, Treebank, retag
from morphlex.documents.tags import Tag
from morphlex.errors import InputError, require_extra
from morphlex.formats import conllu
from morphlex.formats.tagged_corpus import TaggedCorpus, read_corpus
from morphlex.pieces import INVISIBLE
from morphlex.pipeline import Pipeline, batcher_of
from morphlex.taggers.vocabulary import known_words

_UNSCORED = regex.compile(rf"[\s{INVISIBLE}]+", regex.V1)
_COLUMNS = {"UPOS": "upos", "XPOS": "xpos", "Lemmas": "lemma"}
_CONFUSIONS = 10
# What corpora call the types of entity.
_OTHER_NAMES = {
    "PERSON": ["PER"],
    "GPE": ["LOC", "PLACE"],
    "LOC": ["PLACE"],
    "DATE": ["DAT"],
    "MONEY": ["MON"],
}


def evaluate(
    nlp: Pipeline, corpus: TaggedCorpus, *, layer: str = "tags", gold_words: bool = False
) -> dict[str, Any]:
    """Scores in percent, for the layers that both the model and the corpus have.

    Args:
        nlp: The pipeline to score.
        corpus: One or more files, or sentences as lists of `(word, tag)`.
        layer: "tags", or "chunks" or "entities" for a corpus with IOB tags.
        gold_words: Leave out the scores from raw text, which are given if the corpus has its text.

    Returns:
        Tables of scores by name. In "raw_text", "UFeats" scores the features as they are written,
        and "UFeats in corpus" only those values that the corpus has for that UPOS.
    """
    gold, report = read_corpus(corpus, layer=layer), {}
    if layer != "tags":
        return _of_spans(nlp, gold, layer)
    if not gold_words and any(sentence.comments for sentence in gold):
        report["raw_text"] = _on_raw_text(nlp, gold)
    return report | _on_gold_words(nlp, gold)


def _on_raw_text(nlp: Pipeline, gold: Sequence[SentenceRecord]) -> dict[str, float]:
    require_extra("evaluate", "udtools")
    given = list(conllu.parse(nlp(raw_text(gold)).to_conllu().split("\n")))
    scores = score(gold, given)
    if "UFeats" in scores:
        _drop_features_not_in(gold, given)
        scores["UFeats in corpus"] = score(gold, given)["UFeats"]
    return scores


def _drop_features_not_in(gold: Sequence[SentenceRecord], given: Treebank) -> None:
    """The morphology adds features that a corpus may lack, and the scorer counts them as wrong."""
    tags = {word.tag for sentence in gold for word in sentence.words}
    used = {(tag.upos, part) for tag in tags for part in tag.feats.split("|")}

    def scored(tag: Tag) -> Tag:
        return tag._replace(
            feats="|".join(it for it in tag.feats.split("|") if (tag.upos, it) in used)
        )

    retag(given, cache(scored))


def _on_gold_words(nlp: Pipeline, gold: Sequence[SentenceRecord]) -> dict[str, Any]:
    batch, words = batcher_of(nlp).of_records(gold), [word for each in gold for word in each.words]
    right = {
        "UPOS": [word.tag.upos for word in words],
        "XPOS": [word.tag.xpos for word in words],
        "Lemmas": [word.lemma for word in words] if "lemmas" in nlp.layers else [],
    }
    given = {name: batch.column(_COLUMNS[name]) for name, column in right.items() if any(column)}
    given = {name: column for name, column in given.items() if any(column)}
    if not (tag_set := next((name for name in ("XPOS", "UPOS") if name in given), None)):
        raise InputError("the corpus and the model share neither UPOS nor XPOS; choose another")
    known = known_words(batcher_of(nlp).setup.model)
    unknown = [
        place for place, norm in enumerate(batch.column("norm")) if norm.lower() not in known
    ]

    def accuracies(places: Sequence[int]) -> dict[str, float]:
        annotated = {name: [at for at in places if right[name][at]] for name in given}
        return {"Words": len(places)} | {
            name: _percent(sum(given[name][at] == right[name][at] for at in some), len(some))
            for name, some in annotated.items()
            if some
        }

    pairs = Counter(zip(right[tag_set], given[tag_set], strict=True))
    wanted, offered = Counter(right[tag_set]), Counter(given[tag_set])
    confusions = [
        {"right": wanted_tag, "given": given_tag, "count": count}
        for (wanted_tag, given_tag), count in pairs.most_common()
        if wanted_tag != given_tag
    ]
    return {
        "gold_words": accuracies(range(len(words))),
        "unknown_words": accuracies(unknown),
        "tags": {
            tag: _scores(pairs[tag, tag], offered[tag], wanted[tag])
            for tag in [*dict(wanted.most_common()), *offered]
        },
        "confusions": confusions[:_CONFUSIONS],
    }


def _of_spans(nlp: Pipeline, gold: Sequence[SentenceRecord], layer: str) -> dict[str, Any]:
    """Exact matches, of the types that the corpus has. GPE counts as LOC where it has no GPE."""
    batch = batcher_of(nlp).of_records(gold)
    tags = [word.tag.short for sentence in gold for word in sentence.words]
    names, ids = np.unique(tags, return_inverse=True)
    wanted = set(Bracketing.of_iob(ids, names.tolist(), batch.opens_sentence).spans())
    counts = Counter(label for *_, label in wanted)
    found: Bracketing = DECLARED[layer].of(batch)
    given = set()
    for first, last, label in found.only(found.outermost).spans():
        name = next((it for it in (label, *_OTHER_NAMES.get(label, ())) if it in counts), label)
        if name in counts or layer == "chunks":
            given.add((first, last, name))
    right, offered = (Counter(label for *_, label in each) for each in (wanted & given, given))
    total = _scores(right.total(), offered.total(), counts.total())
    return {
        "spans": total,
        "tags": {it: _scores(right[it], offered[it], n) for it, n in counts.most_common()},
    }


def _scores(right: int, offered: int, wanted: int) -> dict[str, float]:
    return {
        "count": wanted,
        "precision": _percent(right, offered),
        "recall": _percent(right, wanted),
        "f1": _percent(2 * right, wanted + offered),
    }


def _percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 2) if whole else 0.0


def raw_text(sentences: Iterable[SentenceRecord]) -> str:
    """As in UD's plain-text files: a blank line wherever a paragraph or document starts."""
    parts: list[str] = []
    gap = ""
    for sentence in sentences:
        parts += SEPARATOR if sentence.starts_paragraph else gap, sentence.text
        gap = " " if sentence.tokens[-1].space_after else ""
    return "".join(parts).lstrip()


def score(gold: Sequence[SentenceRecord], system: Iterable[SentenceRecord]) -> dict[str, float]:
    from udtools import udeval

    words = [word for sentence in gold for word in sentence.words]
    files = [udeval.load_conllu(_scorable(each), "", {}) for each in (gold, system)]
    try:
        scores = udeval.evaluate(*files)
    except udeval.UDError as error:
        raise InputError(
            f"the scorer can't align the text: {' '.join(str(error).split())}"
        ) from None
    annotated = {
        "Tokens": True,
        "Words": True,
        "Sentences": True,
        "UPOS": any(word.tag.upos for word in words),
        "XPOS": any(word.tag.xpos for word in words),
        "UFeats": any(word.tag.feats for word in words),
        "Lemmas": any(word.lemma for word in words),
    }
    return {name: round(100 * scores[name].f1, 2) for name, has in annotated.items() if has}


def _scorable(sentences: Iterable[SentenceRecord]) -> io.StringIO:
    """The scorer insists on trees, and on the same characters in both files, seen or unseen."""
    rows: list[list[object]] = []
    for sentence in sentences:
        number = 0
        for token in sentence.tokens:
            visible, is_multiword = _UNSCORED.sub("", token.form), len(token.words) > 1
            if not visible:
                continue
            if is_multiword:
                rows.append([f"{number + 1}-{number + len(token.words)}", visible, *"________"])
            for word in token.words:
                form = word.form if is_multiword else visible
                cells = [cell or "_" for cell in (word.lemma, *word.tag)]
                head = 1 if number else 0  # every word hangs from the first
                number += 1
                rows.append([number, form, *cells, head, "dep", "_", "_"])
        if number:
            rows.append([])
    text = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    return io.StringIO(composed(text))
