"""Corpora with senses, in the format of Raganato and others (2017)."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from morphlex import wordnet
from morphlex.doc import Doc, doc_of
from morphlex.documents.records import SentenceRecord, WordRecord
from morphlex.documents.tags import Tag
from morphlex.layers.given import as_given
from morphlex.pipeline import Pipeline
from morphlex.training.rebuild.corpora import read_lines


class Word(NamedTuple):
    text: str  # a multiword entry is one word here
    lemma: str
    upos: str
    synsets: frozenset[int]  # the right ones; none if the word is not annotated


Document = list[list[Word]]


def read(name: str) -> list[Document]:
    """SemCor's names, which it tags as person, group or location, are left unannotated."""
    keys = {cells[0]: cells[1:] for cells in map(str.split, read_lines(f"en/{name}.gold.key.txt"))}
    numbers = {
        key: wordnet.synset_from_sense_key(key).number
        for key in {it for each in keys.values() for it in each}
    }

    def word(node: ElementTree.Element) -> Word:
        own = () if node.get("pn") else keys.get(node.get("id", ""), ())
        lemma = node.get("lemma", "").lower()
        return Word(
            (node.text or "").strip() or "_",
            lemma,
            node.get("pos", ""),
            frozenset(map(numbers.__getitem__, own)),
        )

    corpus = ElementTree.fromstring("\n".join(read_lines(f"en/{name}.data.xml")).encode())
    return [[list(map(word, sentence)) for sentence in text if len(sentence)] for text in corpus]


def with_given_lemmas(nlp: Pipeline, document: Document, as_one_paragraph: bool = True) -> Doc:
    """The annotated words keep their lemma and part of speech, and the pipeline gives the rest."""
    docs = nlp.pipe_words([word.text for word in sentence] for sentence in document)
    sentences = []
    for sentence, doc in zip(document, docs, strict=True):
        cells = zip(sentence, doc.column("upos"), doc.column("lemma"), strict=True)
        record = SentenceRecord.of_words(
            WordRecord(it.text, Tag(it.upos), it.lemma)
            if it.synsets
            else WordRecord(it.text, Tag(upos), lemma)
            for it, upos, lemma in cells
        )
        if not as_one_paragraph:
            record.comments.append("# newpar")
        sentences.append(record)
    return nlp.annotate(doc_of(as_given(sentences)))


def split_words(sentence: list[Word]) -> Iterator[tuple[Word, int, int]]:
    """Each word, and its places once the multiword entries are taken apart."""
    position = 0
    for word in sentence:
        start, position = position, position + len(word.text.split())
        yield word, start, position
