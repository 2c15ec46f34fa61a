"""Score a pipeline on a treebank, with the scorer of Universal Dependencies."""

import io
import unicodedata
from collections.abc import Iterable, Sequence

import regex

from morphlex.documents import conllu
from morphlex.documents.batch import SEPARATOR
from morphlex.documents.conllu import SentenceRecord
from morphlex.documents.doc import Doc
from morphlex.errors import InputError, require_extra
from morphlex.languages.pieces import INVISIBLE
from morphlex.pipeline import Pipeline

_UNSCORED = regex.compile(rf"[\s{INVISIBLE}]+", regex.V1)


def evaluate(
    nlp: Pipeline, gold: Sequence[SentenceRecord], *, gold_words: bool = False
) -> dict[str, float]:
    """F1 in percent for each layer that `gold` has, from its raw text or from its own words."""
    require_extra("evaluate", "udtools")
    doc = Doc.of_batch(nlp.batch_of_records(gold)) if gold_words else nlp(raw_text(gold))
    return score(gold, conllu.parse(doc.to_conllu().split("\n")))


def raw_text(sentences: Iterable[SentenceRecord]) -> str:
    """As in UD's plain-text files: a blank line wherever a paragraph or document starts."""
    parts, gap = [], ""
    for sentence in sentences:
        parts += SEPARATOR if sentence.starts_paragraph else gap, sentence.text
        gap = " " * sentence.tokens[-1].space_after
    return "".join(parts).lstrip()


def score(gold: Sequence[SentenceRecord], system: Iterable[SentenceRecord]) -> dict[str, float]:
    from udtools import udeval

    words = [word for sentence in gold for word in sentence.words]
    if not words:
        raise InputError("the treebank has no sentences; give a CoNLL-U file with some")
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
