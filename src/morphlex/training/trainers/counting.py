"""Train the taggers that only count."""

import numpy as np

from morphlex import store
from morphlex.documents.word_types import Ints
from morphlex.taggers.counting import context_keys
from morphlex.training.examples import Examples, TrainingSettings

_LEAST_USES = 2  # of a context, for it to overrule a shorter one


def train_frequency(examples: Examples, settings: TrainingSettings) -> store.Draft:
    return examples.draft("frequency")


def train_ngram(examples: Examples, settings: TrainingSettings) -> store.Draft:
    labels, answers = len(examples.labels), examples.answers
    norms, words = np.unique(np.array(examples.sentences.norms, object), return_inverse=True)
    is_ambiguous = np.bincount(np.unique(words * labels + answers) // labels) > 1
    kept = is_ambiguous[words]
    numbers = np.cumsum(is_ambiguous, dtype=np.int64)[words]
    second, previous = _histories(answers, examples, labels)
    keys = [context_keys(numbers, each, previous, labels)[kept] for each in (second, labels + 1)]
    contexts, rows = np.unique(np.concatenate(keys), return_inverse=True)
    counts = np.zeros((len(contexts), labels), np.int32)
    np.add.at(counts, (rows, np.tile(answers[kept], 2)), 1)
    best = counts.max(axis=1)
    decides = (best >= _LEAST_USES) & ((counts == best[:, None]).sum(axis=1) == 1)
    files = {
        "words.txt.gz": "\n".join(" ".join(norm.split()) for norm in norms[is_ambiguous]).encode(),
        "contexts.safetensors.gz": store.arrays_file(
            keys=contexts[decides], counts=counts[decides]
        ),
    }
    return examples.draft("ngram").plus(files, order=settings.order)


def train_hmm(examples: Examples, settings: TrainingSettings) -> store.Draft:
    """Rows of three labels and their count. The edge of a sentence is -1."""
    answers, closes = examples.answers, np.roll(examples.sentences.opens, -1)
    second, previous = _histories(answers, examples, -1)
    ends = previous[closes], answers[closes], np.full(closes.sum(), -1)
    shape = [len(examples.labels) + 1] * 3
    keys = np.ravel_multi_index(tuple(np.hstack([(second, previous, answers), ends]) + 1), shape)
    distinct, counts = np.unique(keys, return_counts=True)
    trigrams = np.column_stack([*np.subtract(np.unravel_index(distinct, shape), 1), counts])
    files = {"trigrams.safetensors.gz": store.arrays_file(trigrams=trigrams.astype(np.int32))}
    return examples.draft("hmm").plus(files, order=settings.order)


def _histories(labels: Ints, examples: Examples, edge: int) -> tuple[Ints, Ints]:
    """The label two before each word, and the one before it."""
    previous = np.where(examples.sentences.opens, edge, np.roll(labels, 1))
    return np.where(examples.sentences.opens, edge, np.roll(previous, 1)), previous
