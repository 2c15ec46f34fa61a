"""Train the scores of senses on SemCor, the Gloss Corpus and WordNet's examples."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import scipy.sparse

from morphlex import parallel, store
from morphlex.documents.word_types import Array
from morphlex.layers.senses.entries import COMMON, INDIVIDUAL, NAME, PLACE, EntryFinder
from morphlex.layers.senses.learnt import Observer
from morphlex.loading import load
from morphlex.pipeline import Pipeline
from morphlex.training.rebuild.corpora import read_lines
from morphlex.training.rebuild.wordnet import semcor
from morphlex.training.rebuild.wordnet.semcor import Document
from morphlex.training.rebuild.wordnet.sense_choices import learn_choices
from morphlex.training.rebuild.wordnet.sense_examples import (
    EXAMPLES,
    GLOSSES,
    SEMCOR,
    ExampleMaker,
    SenseExamples,
    uses_in,
)
from morphlex.training.rebuild.wordnet.sense_weights import fit
from morphlex.training.rebuild.wordnet.vectors import encode_glosses
from morphlex.wordnet.database import SynsetRecord
from morphlex.wordnet.reader import shared

_WIDTH, _SPREAD = 128, 3.6  # of the vectors: small whole numbers, which compress well
_LINK_WEIGHT = 0.7
_ENGLISH_SPEAKING = {"AU", "CA", "GB", "IE", "NZ", "US"}
_WORDS_A_PART = 20_000
# WordNet's verb frames, by what follows the verb.
_FRAMES = (
    {1, 2, 3, 23},  # nothing
    {8, 11},  # a thing
    {9, 10},  # a person
    {4, 12, 13, 22, 27},  # a preposition
    {15, 16, 17, 18, 19, 20, 21, 30, 31},  # an object and a preposition
    {26, 29, 34},  # a clause
    {24, 25, 28, 32, 33, 35},  # another verb
    {5, 6, 7, 14},  # a complement, or two objects
)


def train_senses(cache: Path) -> store.Draft:
    documents, nlp, wordnet = semcor.read("semcor/semcor"), load("en"), shared(None)
    records = list(map(wordnet.database.record, range(wordnet.database.size)))
    if not (path := cache / "glosses.npy").exists():
        np.save(path, encode_glosses(wordnet))
    vectors, classes = _vectors(np.load(path), records), _classes(records)
    tables = {
        "uses.tsv.gz": store.table_file(_uses_table(documents)),
        "kinds.bin.gz": bytes(map(_kind, records)),
        "personal_names.txt.gz": "\n".join(_personal_names()).encode(),
        "choices.tsv.gz": b"",
    }
    finder = EntryFinder(nlp.language, wordnet, store.Draft(tables))
    make = ExampleMaker(nlp, finder, Observer(vectors, classes))
    arrays, scales = fit(SenseExamples.joined(list(_examples(nlp, documents, make))), vectors)
    tables["choices.tsv.gz"] = store.table_file(learn_choices(nlp, documents, finder))
    scores = store.arrays_file(vectors=vectors, classes=classes, **arrays)
    return store.Draft({**tables, "scores.safetensors.gz": scores}, kind="senses", **scales)


def _examples(
    nlp: Pipeline, documents: list[Document], make: ExampleMaker
) -> Iterator[SenseExamples]:
    for number, document in enumerate(documents):
        yield make(document, SEMCOR, as_one_paragraph=number % 2 > 0)
    others = {GLOSSES: semcor.tagged_glosses(), EXAMPLES: semcor.wordnet_examples(nlp)}
    for source, sentences in others.items():
        for part in parallel.groups(sentences, len, _WORDS_A_PART):
            yield make(part, source)


def _vectors(glosses: Array, records: list[SynsetRecord]) -> Array:
    """The glosses' vectors, mixed with their neighbours' in the graph and made shorter."""
    links = np.array([(n, it.target) for n, each in enumerate(records) for it in each.pointers])
    graph = scipy.sparse.csr_array((np.ones(len(links), np.float32), links.T), (len(records),) * 2)
    vectors = glosses - glosses.mean(axis=0)
    vectors = _unit(vectors) + _LINK_WEIGHT * _unit(graph @ vectors)
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = _unit(vectors @ axes[:, -_WIDTH:]) * _SPREAD * _WIDTH**0.5
    return vectors.round().astype(np.int8)


def _unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)


def _is_instance(record: SynsetRecord) -> bool:
    return any(pointer.symbol == "@i" for pointer in record.pointers)


def _kind(record: SynsetRecord) -> int:
    if _is_instance(record):
        return {"noun.person": INDIVIDUAL, "noun.location": PLACE}.get(record.lexname, NAME)
    return NAME if record.senses[0].name[0].isupper() else COMMON


def _personal_names() -> list[str]:
    """WordNet's nouns that are also given names or surnames where English is spoken."""
    files = (read_lines(f"en/names/{name}.tsv")[1:] for name in ("given-names", "surnames"))
    rows = (line.split("\t") for line in chain.from_iterable(files))
    names = {
        name.lower() for name, countries in rows if _ENGLISH_SPEAKING & set(countries.split(","))
    }
    return sorted(name for name in names if shared(None).database.lookup(name, "n"))


def _classes(records: list[SynsetRecord]) -> Array:
    """Each synset's field, with instances apart; and which kinds of frame it has."""
    fields = sorted({(record.lexname, _is_instance(record)) for record in records})
    numbers = {field: number for number, field in enumerate(fields)}

    def frames(record: SynsetRecord) -> int:
        own = {number for number, _ in record.frames}
        return sum(1 << bit for bit, kind in enumerate(_FRAMES) if own & kind)

    return np.array(
        [(numbers[it.lexname, _is_instance(it)], frames(it)) for it in records], np.uint8
    )


def _uses_table(documents: list[Document]) -> dict[str, str]:
    uses, lookup = (
        Counter(chain.from_iterable(map(uses_in, documents))),
        shared(None).database.lookup,
    )
    names = {name for name, _ in uses}
    return {name: " ".join(str(uses[name, it]) for it in lookup(*name.split())) for name in names}
