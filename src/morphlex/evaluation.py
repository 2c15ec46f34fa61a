"""Score a pipeline on a tagged corpus. From raw text, UD's own scorer does it."""

import io
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import regex

from morphlex.documents import conllu
from morphlex.documents.batch import SEPARATOR
from morphlex.documents.conllu import SentenceRecord
from morphlex.errors import InputError, require_extra
from morphlex.formats.tagged_corpus import TaggedCorpus, read_corpus
from morphlex.languages.pieces import INVISIBLE
from morphlex.pipeline import Pipeline
from morphlex.taggers.vocabulary import known_words

_UNSCORED = regex.compile(rf"[\s{INVISIBLE}]+", regex.V1)
_COLUMNS = {"UPOS": "upos", "XPOS": "xpos", "Lemmas": "lemma"}
_CONFUSIONS = 10


def evaluate(nlp: Pipeline, corpus: TaggedCorpus, *, gold_words: bool = False) -> dict[str, Any]:
    """Scores in percent, for the layers that both the model and the corpus have.

    Raw text is scored too if the corpus gives it, unless `gold_words` is set.
    """
    gold, report = read_corpus(corpus), {}
    if not gold_words and any(sentence.comments for sentence in gold):
        require_extra("evaluate", "udtools")
        given = conllu.parse(nlp(raw_text(gold)).to_conllu().split("\n"))
        report["raw_text"] = score(gold, given)
    return report | _on_gold_words(nlp, gold)


def _on_gold_words(nlp: Pipeline, gold: Sequence[SentenceRecord]) -> dict[str, Any]:
    batch, words = nlp.batch_of_records(gold), [word for each in gold for word in each.words]
    right = {
        "UPOS": [word.tag.upos for word in words],
        "XPOS": [word.tag.xpos for word in words],
        "Lemmas": [word.lemma for word in words if nlp.has_upos],
    }
    given = {name: batch.column(_COLUMNS[name]) for name, column in right.items() if any(column)}
    given = {name: column for name, column in given.items() if any(column)}
    if not (tag_set := next((name for name in ("XPOS", "UPOS") if name in given), None)):
        raise InputError("the corpus and the model share neither UPOS nor XPOS; choose another")
    known = known_words(nlp.model)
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
    confusions = [(*pair, count) for pair, count in pairs.most_common() if pair[0] != pair[1]]
    return {
        "gold_words": accuracies(range(len(words))),
        "unknown_words": accuracies(unknown),
        "tags": {
            tag: {
                "count": wanted[tag],
                "precision": _percent(pairs[tag, tag], offered[tag]),
                "recall": _percent(pairs[tag, tag], wanted[tag]),
                "f1": _percent(2 * pairs[tag, tag], wanted[tag] + offered[tag]),
            }
            for tag in [*dict(wanted.most_common()), *offered]
        },
        "confusions": [
            dict(zip(("right", "given", "count"), each, strict=True))
            for each in confusions[:_CONFUSIONS]
        ],
    }


def _percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 2) if whole else 0.0


def raw_text(sentences: Iterable[SentenceRecord]) -> str:
    """As in UD's plain-text files: a blank line wherever a paragraph or document starts."""
    parts: list[str] = []
    gap = ""
    for sentence in sentences:
        parts += SEPARATOR if sentence.starts_paragraph else gap, sentence.text
        gap = " " * sentence.tokens[-1].space_after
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
            if not (spelt := _UNSCORED.sub("", token.form)):
                continue
            if several := len(token.words) > 1:
                rows.append([f"{number + 1}-{number + len(token.words)}", spelt, *"________"])
            for form, tag, lemma in token.words:
                cells = [form if several else spelt, *(cell or "_" for cell in (lemma, *tag))]
                rows.append([number + 1, *cells, min(number, 1), "dep", "_", "_"])
                number += 1
        rows += [[]] * bool(number)
    text = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    return io.StringIO(unicodedata.normalize("NFC", text))
