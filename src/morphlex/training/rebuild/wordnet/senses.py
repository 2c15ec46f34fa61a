"""Train the scores of senses on SemCor, and learn which entries its annotators chose."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import scipy.sparse
import torch

from morphlex import store
from morphlex.documents.views import batch_of
from morphlex.documents.word_types import Array
from morphlex.layers.senses.entries import CLASSES_OF, EntryFinder, Items
from morphlex.layers.senses.learnt import VIEWS, Evidence, Observer
from morphlex.loading import load
from morphlex.pipeline import Pipeline, batcher_of
from morphlex.training.feature_rows import commonest
from morphlex.training.loop import optimize
from morphlex.training.rebuild.wordnet import semcor
from morphlex.training.rebuild.wordnet.semcor import Document
from morphlex.training.rebuild.wordnet.vectors import encode_glosses
from morphlex.wordnet.reader import shared

_WIDTH, _SPREAD = 128, 3.6  # of the vectors: small whole numbers, which compress well
_LINK_WEIGHT = 0.7
_MOST_FEATURES = 420_000
_ITEMS_A_STEP, _EPOCHS, _FEATURE_RATE = 1024, 3, 35.0


def train_senses(cache: Path) -> store.Draft:
    documents, nlp = semcor.read("semcor/semcor"), load("en")
    if not (path := cache / "glosses.npy").exists():
        np.save(path, encode_glosses(shared(None)))
    vectors, classes = _vectors(np.load(path))
    uses = Counter(chain.from_iterable(map(_uses, documents)))
    tables = {"uses.tsv.gz": store.table_file(_uses_table(uses)), "choices.tsv.gz": b""}
    given, finder = (
        EntryFinder(nlp.language, shared(None), store.Draft(tables), it) for it in (True, False)
    )
    examples = list(_examples(nlp, documents, given, Observer(vectors, classes)))
    arrays, scale = _fit(examples, vectors)
    tables["choices.tsv.gz"] = store.table_file(_choices(nlp, documents, finder))
    scores = store.arrays_file(vectors=vectors, classes=classes, **arrays)
    return store.Draft({**tables, "scores.safetensors.gz": scores}, kind="senses", scale=scale)


def _vectors(glosses: Array) -> tuple[Array, Array]:
    """The glosses' vectors, mixed with their neighbours' in the graph and made shorter."""
    database = shared(None).database
    records = list(map(database.record, range(database.size)))
    links = np.array([(n, it.target) for n, each in enumerate(records) for it in each.pointers])
    graph = scipy.sparse.csr_array((np.ones(len(links), np.float32), links.T), (len(records),) * 2)
    vectors = glosses - glosses.mean(axis=0)
    vectors = _unit(vectors) + _LINK_WEIGHT * _unit(graph @ vectors)
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = _unit(vectors @ axes[:, -_WIDTH:]) * _SPREAD * _WIDTH**0.5
    names = sorted({record.lexname for record in records})
    classes = [
        2 * names.index(it.lexname) + any(p.symbol == "@i" for p in it.pointers) for it in records
    ]
    return vectors.round().astype(np.int8), np.array(classes, np.uint8)


def _unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)


def _uses(document: Document) -> Iterator[tuple[str, int]]:
    for word in chain.from_iterable(document):
        for number in word.synsets:
            yield f"{word.lemma} {CLASSES_OF[word.upos][0]}", number


def _uses_table(uses: Counter[tuple[str, int]]) -> dict[str, str]:
    lookup = shared(None).database.lookup
    names = {name for name, _ in uses}
    return {name: " ".join(str(uses[name, it]) for it in lookup(*name.split())) for name in names}


def _examples(
    nlp: Pipeline, documents: list[Document], finder: EntryFinder, observe: Observer
) -> Iterator[tuple[Evidence, Array, Array]]:
    """The evidence for each document's annotated words, their candidates, and which are right."""
    random = np.random.default_rng(0)
    for number, document in enumerate(documents):
        batch = batch_of(semcor.with_given_lemmas(nlp, document, as_one_paragraph=number % 3 > 0))
        items, own = finder(batch), Counter(_uses(document))
        # New text has not been counted, so neither is this. WordNet's order comes from the same
        # counts, and is likewise hidden.
        entries = {}
        for entry in set(items.entries):
            uses = [
                n - own[entry.name, it] for it, n in zip(entry.synsets, entry.uses, strict=True)
            ]
            order = sorted(
                range(len(uses)),
                key=lambda n: (-uses[n], n if uses == list(entry.uses) else random.random()),
            )
            entries[entry] = entry._replace(
                synsets=tuple(entry.synsets[n] for n in order), uses=tuple(uses[n] for n in order)
            )
        items = Items.of(items.first, items.last, list(map(entries.__getitem__, items.entries)))
        evidence, words = observe(batch, items), list(chain.from_iterable(document))
        synsets, places = (
            items.synsets[evidence.candidates],
            items.first[items.owners[evidence.candidates]],
        )
        is_right = np.array(
            [
                it in words[at].synsets
                for it, at in zip(synsets.tolist(), places.tolist(), strict=True)
            ]
        )
        wanted = np.bincount(evidence.owners, is_right) > 0
        kept = wanted[evidence.owners]
        owners = (np.cumsum(wanted) - 1)[evidence.owners[kept]]
        context = evidence.context[wanted].astype(np.float16)
        yield (
            Evidence(
                evidence.candidates[kept],
                owners,
                context,
                evidence.priors[kept],
                evidence.hashes[kept],
            ),
            synsets[kept],
            is_right[kept],
        )


def _fit(
    examples: Sequence[tuple[Evidence, Array, Array]], vectors: Array
) -> tuple[dict[str, Array], float]:
    parts, *columns = zip(*examples, strict=True)
    synsets, is_right = map(np.concatenate, columns)
    context, priors, hashes = (np.concatenate([it[n] for it in parts]) for n in (2, 3, 4))
    bounds = np.cumsum([0, *chain.from_iterable(np.bincount(it.owners) for it in parts)])
    index = commonest(hashes[is_right], np.ones(is_right.sum(), np.int64), _MOST_FEATURES)
    rows, size = index(hashes), _SPREAD**2 * _WIDTH

    model = torch.nn.ParameterDict(
        {
            "likeness": torch.full((VIEWS,), 0.5),  # how much a view's plain likeness counts
            "views": torch.zeros(VIEWS * _WIDTH, _WIDTH),
            "priors": torch.tensor([1.0, 0, 0]),
        }
    )
    weights = torch.nn.Embedding(
        len(index.keys), 1, padding_idx=0, sparse=True, _weight=torch.zeros(len(index.keys), 1)
    )

    def views() -> torch.Tensor:
        return (model["views"] + torch.kron(model["likeness"][:, None], torch.eye(_WIDTH))) / size

    random = np.random.default_rng(0)
    order = np.concatenate([random.permutation(len(context)) for _ in range(_EPOCHS)])

    def loss_at(step: int) -> torch.Tensor:
        items = order[step * _ITEMS_A_STEP :][:_ITEMS_A_STEP]
        sizes = bounds[items + 1] - bounds[items]
        own = np.repeat(bounds[items] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        owners = torch.from_numpy(np.repeat(np.arange(len(items)), sizes))
        wanted = torch.from_numpy(context[items]).float() @ views()
        features = torch.from_numpy(rows[own] * (random.random(rows[own].shape) > 0.2))
        scores = (wanted[owners] * torch.from_numpy(vectors[synsets[own]])).sum(dim=1)
        scores = (
            scores
            + torch.from_numpy(priors[own]) @ model["priors"]
            + weights(features).sum(dim=(1, 2))
        )
        odds, sums = scores.clamp(max=40).exp(), torch.zeros(len(items))
        right = sums.index_add(0, owners, odds * torch.from_numpy(is_right[own]))
        return (sums.index_add(0, owners, odds).log() - right.log()).mean()

    groups = [
        {"params": [model["likeness"], model["priors"]], "lr": 0.05, "weight_decay": 0},
        {"params": [model["views"]], "lr": 0.015, "weight_decay": 0.15},
    ]
    optimizers = [
        torch.optim.AdamW(groups),
        torch.optim.SGD(weights.parameters(), lr=_FEATURE_RATE),
    ]
    optimize(
        torch.nn.ModuleList([model, weights]), optimizers, loss_at, len(order) // _ITEMS_A_STEP
    )
    learnt = weights.weight.detach().numpy()[:, 0]
    scale = float(np.abs(learnt).max()) / 127
    kept = (np.abs(learnt) > 0.02) | (np.arange(len(learnt)) == 0)
    arrays = {
        "keys": index.keys[kept],
        "weights": (learnt[kept] / scale).round().astype(np.int8),
        "views": views().detach().numpy(),
        "priors": model["priors"].detach().numpy(),
    }
    return arrays, scale


def _choices(nlp: Pipeline, documents: list[Document], finder: EntryFinder) -> dict[str, str]:
    """Where the rules find another entry than the annotators mostly did, theirs."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    by_rule: dict[str, Counter[str]] = defaultdict(Counter)
    # Some documents have only their verbs annotated, and so say nothing about other phrases.
    complete = [it for it in documents if any(w.synsets and w.upos == "NOUN" for w in chain(*it))]
    for sentences in complete:
        batch = batcher_of(nlp).of_words(
            [" ".join(it.text for it in each).split() for each in sentences]
        )
        words, spans = finder.words(batch), list(semcor.split_words(list(chain(*sentences))))
        annotated = {(first, last): it for it, first, last in spans if it.synsets}
        for first, last, entry in finder.phrases(batch, words):
            key = entry.name[:-2].replace("-", "_")
            by_rule[key][entry.name[-1]] += 1
            votes[key][""] += any((n, n + 1) in annotated for n in range(first, last))
        for (first, last), it in annotated.items():
            name = f"{it.lemma} {CLASSES_OF[it.upos][0]}"
            if last > first + 1:
                votes[it.lemma.replace("-", "_")][name[-1]] += 1
            else:
                key = f"{words[first].form} {words[first].upos}"
                votes[key][name] += 1
                by_rule[key][(words[first].entry or ("",))[0]] += 1
    choices = {}
    for key, counts in votes.items():
        [(choice, count)] = counts.most_common(1)
        is_function_word = " " in key and key.split(" ")[-1] not in (*CLASSES_OF, "NUM")
        if count > 1 and not is_function_word and choice not in dict(by_rule[key].most_common(1)):
            choices[key] = choice
    return choices
