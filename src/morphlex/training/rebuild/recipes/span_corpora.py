"""Corpora of chunks and names, as sentences whose tags are IOB."""

import json
import random
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from morphlex.doc import Doc
from morphlex.documents.records import SentenceRecord, Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.loading import load
from morphlex.training.rebuild.corpora import read_lines

OUTSIDE = Tag(xpos="O")
# The corpora don't tell countries and cities from other places. The entity layer does.
NAMES = {"PER": "PERSON", "ORG": "ORG", "LOC": "PLACE"}


def read_iob(
    name: str, labels: Mapping[str, str] | None = None, columns: tuple[int, int] = (0, -1)
) -> Treebank:
    """With `labels`, the spans that it lists get its names, and the others are left out."""
    lines = (line for line in read_lines(name) if not re.match("# [a-z_ ]+ = ", line))
    rows = (line.split("\t") if "\t" in line else line.split() for line in lines)
    return [
        SentenceRecord.of_words(
            WordRecord(cells[columns[0]].strip(), _renamed(cells[columns[1]].strip(), labels))
            for cells in group
            if cells[columns[0]].strip()
        )
        for is_sentence, group in groupby(rows, lambda cells: len(cells) > 1)
        if is_sentence
    ]


def read_offsets(name: str, language: str, labels: Mapping[str, str]) -> Treebank:
    """Texts with spans by character, projected onto the words of the tokenizer."""
    records, sentences = list(map(json.loads, read_lines(name))), []
    docs = cut_into_words(language, (record["text"] for record in records))
    for record, doc in zip(records, docs, strict=True):
        tags = {
            offset: _renamed(f"{'I' if offset > start else 'B'}-{label}", labels)
            for start, end, label in record["entities"]
            for offset in range(start, end)
        }
        sentences += [
            SentenceRecord.of_words(
                WordRecord(w.text, tags.get(w.start, OUTSIDE)) for w in it.words
            )
            for it in doc.sentences
        ]
    return sentences


def cut_into_words(language: str, texts: Iterable[str]) -> Iterator[Doc]:
    """Any tagger will do. With the default one, a new tagger would make these teachers stale."""
    return load(language, tagger="frequency").pipe(texts)


def mostly_with_spans(sentences: Iterable[SentenceRecord], others: float) -> Treebank:
    """Sentences with no span teach little for their cost, so only a share of them is kept."""
    chance = random.Random(0)
    return [
        each
        for each in sentences
        if any(word.tag != OUTSIDE for word in each.words) or chance.random() < others
    ]


def _renamed(tag: str, labels: Mapping[str, str] | None) -> Tag:
    if labels is None:
        return Tag(xpos=tag)
    return Tag(xpos=tag[:2] + labels[tag[2:]]) if tag[2:] in labels else OUTSIDE
