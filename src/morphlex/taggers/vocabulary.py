"""How often each word of a corpus had each tag, and what that suggests for any other word."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, repeat

import numpy as np

from morphlex.documents.word_types import Array, Flags, Ints, Numbering
from morphlex.languages.language import Language
from morphlex.store import MODELS, Model
from morphlex.taggers.labels import Labels

FILE = "vocabulary.tsv.gz"
SHAPES = ("plain", "capital", "caps", "hyphen", "dotted", "digit", "symbol")
RARE = 10  # unknown words behave like the words that were seen no more often than this
_LONGEST_SUFFIX = 5
# How many observations each level's guess counts for, beside the next level's counts.
# The last is under 1, so that a word's most frequent tag is also its likeliest.
_TRUST = (1, 1, *[8] * _LONGEST_SUFFIX, 1.5, 0.5)
_IN_ANY_CASE, _AS_WRITTEN = len(_TRUST) - 2, len(_TRUST) - 1  # the levels of the word itself

Counts = Mapping[tuple[str, int], int]  # by norm and tag


def read_counts(model: Model) -> Counts:
    cells = model.text(FILE).replace("\n", "\t").split("\t")
    keys = zip(cells[::3], map(int, cells[1::3]), strict=True)
    return dict(zip(keys, map(int, cells[2::3]), strict=True))


def known_words(model: Model) -> set[str]:
    """The words that a model was trained on, in lower case."""
    if FILE not in model.manifest["files"]:  # the shipped networks share the classic taggers' gold
        model = MODELS.open(model.manifest["language"], "frequency")
    return {norm.lower() for norm, _ in read_counts(model)}


def counts_file(counts: Counts) -> dict[str, bytes]:
    rows = (f"{norm}\t{tag}\t{count}" for (norm, tag), count in sorted(counts.items()))
    return {FILE: "\n".join(rows).encode()}


def shape(norm: str) -> str:
    if not norm[0].isalpha():
        return "digit" if any(map(str.isdigit, norm)) else "symbol"
    if norm[0].isupper():
        return "caps" if len(norm) > 1 and norm.isupper() else "capital"
    return "hyphen" if "-" in norm else "dotted" if "." in norm else "plain"


class Vocabulary:
    """Counts by shape, then ever longer suffixes, then the word in any case, then the word."""

    def __init__(self, counts: Counts, labels: Labels, language: Language) -> None:
        self._language, self._labels = language, labels
        norms = [norm for norm, _ in counts]
        tags, sizes = np.array([(tag, count) for (_, tag), count in counts.items()]).T
        words = Numbering()(norms)
        is_rare = np.bincount(words, sizes)[words] <= RARE

        # Row 0 is for what was never seen. A rare word counts once towards its suffixes.
        self._rows: list[dict[str, int]] = []
        rows, weights, length = [], [], 1
        for level, keys in enumerate(self._keys(norms)):
            is_word = level >= _IN_ANY_CASE
            uses = Counter(keys if is_word else np.array(keys, object)[is_rare])
            kept = [key for key, count in uses.items() if is_word or count > 1]
            self._rows.append(dict(zip(kept, range(length, length + len(kept)), strict=True)))
            length += len(kept)
            rows.append(self._find(level, keys))
            weights.append(sizes if is_word else is_rare & (rows[-1] > 0))
        places, tags, sizes = np.concatenate(rows), np.tile(tags, len(rows)), np.hstack(weights)
        self._counts = np.zeros((length, len(labels)), np.float32)
        np.add.at(self._counts, (places, labels.of_tag[tags]), sizes.astype(np.float32))
        self._totals = self._counts.sum(axis=1)
        first_word = len(self._counts) - len(self._rows[_AS_WRITTEN])
        self.label_counts = self._counts[first_word:].sum(axis=0)
        self._prior = (self.label_counts + 1) / (self.label_counts + 1).sum()

        # For each row and label, one more than the commonest tag, or 0 if there was none.
        pairs, inverse = np.unique(places * len(labels.tags) + tags, return_inverse=True)
        totals = np.bincount(inverse, sizes)
        order = np.argsort(totals, kind="stable")[(totals == 0).sum() :]
        places, tags = np.divmod(pairs[order], len(labels.tags))
        self._tags = np.zeros(self._counts.shape, np.min_scalar_type(len(labels.tags)))
        self._tags[places, labels.of_tag[tags]] = tags + 1

    def rows(self, norms: Sequence[str]) -> Array:
        """For each norm, its row at each level: the argument of the methods below."""
        return np.column_stack([self._find(*each) for each in enumerate(self._keys(norms))])

    def probabilities(self, rows: Array) -> Array:
        """P(label | word): each level's counts, smoothed by the level before it."""
        result = np.tile(self._prior, (len(rows), 1))
        for column, trust in zip(rows.T, _TRUST, strict=True):
            result *= trust
            result += self._counts.take(column, axis=0)
            result /= (self._totals[column] + trust)[:, None]
        return result

    def counts(self, rows: Array) -> Array:
        """How often the word had each label: as it is written or, failing that, in any case."""
        as_written, in_any_case = rows[:, _AS_WRITTEN], rows[:, _IN_ANY_CASE]
        return self._counts.take(np.where(as_written, as_written, in_any_case), axis=0)

    def is_known(self, rows: Array) -> Flags:
        return np.asarray(rows[:, _IN_ANY_CASE] > 0)

    def best_tags(self, rows: Array) -> Array:
        """For each label, the tag with the word's likeliest features."""
        result = np.tile((self._labels.first_tag + 1).astype(self._tags.dtype), (len(rows), 1))
        for column in rows.T:
            found = self._tags.take(column, axis=0)
            result = result * (found == 0) + found  # quicker than np.where on bytes
        return result - 1

    def labels_of(self, word: str) -> list[int]:
        """The labels that a word in lower case had, in any case."""
        row = self._rows[_IN_ANY_CASE].get(word)
        return self._counts[row].nonzero()[0].tolist() if row else []

    def _keys(self, norms: Sequence[str]) -> list[Sequence[str]]:
        lowered, shapes = list(map(str.lower, norms)), list(map(shape, norms))
        hints = next(chain(self._language.hints(list(norms)), [[""] * len(norms)]))
        kinds = [f"{each} {hint} " for each, hint in zip(shapes, hints, strict=True)]
        suffixes = (
            [kind + word[-length:] for kind, word in zip(kinds, lowered, strict=True)]
            for length in range(1, _LONGEST_SUFFIX + 1)
        )
        return [shapes, kinds, *suffixes, lowered, norms]

    def _find(self, level: int, keys: Sequence[str]) -> Ints:
        return np.fromiter(map(self._rows[level].get, keys, repeat(0)), np.int64, len(keys))
