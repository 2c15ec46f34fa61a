"""Corpora with senses, in the format of Raganato and others (2017)."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from xml.etree import ElementTree

from morphlex import wordnet
from morphlex.doc import Doc, doc_of
from morphlex.documents.records import SentenceRecord, WordRecord
from morphlex.documents.tags import Tag
from morphlex.errors import WordNetError
from morphlex.layers.given import as_given
from morphlex.pipeline import Pipeline
from morphlex.training.rebuild.corpora import read_lines

_UPOS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}


class AnnotatedWord(NamedTuple):
    text: str  # a multiword entry is one word here
    lemma: str
    upos: str
    synsets: frozenset[int]  # the right ones; none if the word is not annotated


Document = list[list[AnnotatedWord]]


def read(name: str) -> list[Document]:
    """SemCor's names, which it tags as person, group or location, are left unannotated."""
    keys = {cells[0]: cells[1:] for cells in map(str.split, read_lines(f"en/{name}.gold.key.txt"))}
    numbers = {
        key: wordnet.synset_from_sense_key(key).number
        for key in {it for each in keys.values() for it in each}
    }

    def word(node: ElementTree.Element) -> AnnotatedWord:
        own = () if node.get("pn") else keys.get(node.get("id", ""), ())
        lemma = node.get("lemma", "").lower()
        return AnnotatedWord(
            (node.text or "").strip() or "_",
            lemma,
            node.get("pos", ""),
            frozenset(map(numbers.__getitem__, own)),
        )

    corpus = ElementTree.fromstring("\n".join(read_lines(f"en/{name}.data.xml")).encode())
    return [[list(map(word, sentence)) for sentence in text if len(sentence)] for text in corpus]


def with_given_lemmas(nlp: Pipeline, document: Document) -> Doc:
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
        sentences.append(record)
    return nlp.annotate(doc_of(as_given(sentences)))


def split_words(sentence: list[AnnotatedWord]) -> Iterator[tuple[AnnotatedWord, int, int]]:
    """Each word, and its places once the multiword entries are taken apart."""
    position = 0
    for word in sentence:
        start, position = position, position + len(word.text.split())
        yield word, start, position


def tagged_glosses() -> Document:
    """Definitions and examples from the Princeton Gloss Corpus, with the senses given by hand."""
    sentences = []
    for record in map(json.loads, read_lines("en/wordnet-gloss-partial/verbs-adverbs.jsonl")):
        words = [AnnotatedWord(token, "", "", frozenset()) for token in record["tokens"]]
        for places, keys, how in record["senses"]:
            if how == "man" and len(places) == 1 and (synsets := list(_synsets_of(keys))):
                lemma, upos = keys[0].partition("%")[0], _UPOS[synsets[0].pos()]
                numbers = frozenset(it.number for it in synsets)
                words[places[0]] = AnnotatedWord(words[places[0]].text, lemma, upos, numbers)
        if any(word.synsets for word in words):
            sentences.append(words)
    return sentences


def _synsets_of(keys: list[str]) -> Iterator[wordnet.Synset]:
    """The Gloss Corpus gives a satellite an adjective's type, and has a few keys of its own."""
    for key in keys:
        with suppress(WordNetError):
            yield wordnet.synset_from_sense_key(
                key if key.endswith("::") else key.replace("%3", "%5")
            )


def wordnet_examples(nlp: Pipeline) -> Document:
    """WordNet's examples. In each, a word of the example's own synset has that sense."""
    pairs = [(text, synset) for synset in wordnet.all_synsets() for text in synset.examples()]
    sentences = []
    for (_, synset), doc in zip(pairs, nlp.pipe(text for text, _ in pairs), strict=True):
        names, words = {name.lower() for name in synset.lemma_names()}, []
        for text, lemma in zip(doc.column("text"), doc.column("lemma"), strict=True):
            own = next((it for it in (text.lower(), lemma.lower()) if it in names), "")
            numbers = frozenset([synset.number] if own else [])
            words.append(AnnotatedWord(text, own, _UPOS[synset.pos()], numbers))
        if any(word.synsets for word in words):
            sentences.append(words)
    return sentences
