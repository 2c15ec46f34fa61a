"""How sure the tagger is of each tag, and why it chose it."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from morphlex.documents.batch import PARAGRAPH, TOKEN, Batch
from morphlex.documents.columns import Column
from morphlex.documents.layer import Layer
from morphlex.documents.tags import UPOS, Tag
from morphlex.documents.word_types import Array, Ints, WordTypes
from morphlex.errors import MissingLayerError
from morphlex.formats.escaping import to_json
from morphlex.layers.setup import Setup
from morphlex.layers.tags import Tags, in_parts
from morphlex.taggers.labels import Labels

_LEAST_PROBABILITY = 0.0005
_DIGITS = 4
_TAGS_EXPLAINED = 4


class Confidence(Layer[list[float | None]]):
    name, rank = "confidence", 200
    columns = (Column[float]("confidence", float, on_page={}),)
    needs = (Tags,)

    def __init__(self, setup: Setup) -> None:
        self._tags = setup.layer(Tags)

    def __call__(self, batch: Batch) -> list[float | None]:
        result: list[float | None] = [None] * len(batch)
        for span, table, chosen in _tables(self._tags, batch):
            values = table[np.arange(len(table)), chosen]
            result[span] = values.astype(float).round(_DIGITS).tolist()
        return result


class Probabilities(Layer[list[dict[str, float]]]):
    name, rank = "probabilities", 201
    columns = (
        Column[dict[str, float]](
            "probabilities",
            dict[str, float],
            on_page={},
            note=lambda it: f"probabilities: {to_json(it)}",
        ),
    )
    needs = (Tags,)

    def __init__(self, setup: Setup) -> None:
        self._tags = setup.layer(Tags)

    def __call__(self, batch: Batch) -> list[dict[str, float]]:
        names = self._tags.tagger.labels.names
        result: list[dict[str, float]] = [{} for _ in range(len(batch))]
        for span, table, _ in _tables(self._tags, batch):
            words, likely = np.nonzero(table >= _LEAST_PROBABILITY)
            values = table[words, likely].astype(float).round(_DIGITS)
            order = np.argsort(-values, kind="stable")
            cells = (each[order].tolist() for each in (words + span.start, likely, values))
            for word, label, value in zip(*cells, strict=True):
                result[word][names[label]] = value
        return result


class Explanation(Layer[list[str]]):
    name, rank = "explanation", 202
    columns = (Column[str]("explanation", on_page={}, note=str),)
    needs = (Tags, Probabilities)

    def __init__(self, setup: Setup) -> None:
        self._tags, self._language = setup.layer(Tags), setup.language

    def __call__(self, batch: Batch) -> list[str]:
        tagger, overrides = self._tags.tagger, self._tags.overrides
        reasons = [lines for _, part in in_parts(batch) for lines in tagger.reasons(part)]
        for lines, likely in zip(reasons, Probabilities.of(batch), strict=True):
            if likely:
                best = islice(likely.items(), _TAGS_EXPLAINED)
                lines.append("probabilities: " + ", ".join(f"{tag} {p:.3f}" for tag, p in best))
        if overrides:
            for place in overrides.places(batch.types, batch.words.type):
                entries = overrides.entries(batch.column("norm")[place])
                reasons[place] += [f"your lexicon, line {each.line}" for each in entries]
        for place, reason in self._joins(batch):
            reasons[place].append(reason)
        meanings = Tags.of(batch).described(self._meaning)
        return ["\n".join([one, *more]) for one, more in zip(meanings, reasons, strict=True)]

    def _joins(self, batch: Batch) -> Iterator[tuple[int, str]]:
        """Why each space that might stand inside a token was taken as it was."""
        if not (joiner := self._language.joiner) or not len(batch):
            return
        words, bounds = batch.words, np.array(batch.bounds(TOKEN)[:-1])
        forms = [form.split() for form in batch.types.forms_of(words.token_type[bounds])]
        owners, pieces = np.repeat(bounds, list(map(len, forms))), list(chain(*forms))
        is_apart = (words.start > np.roll(words.end, 1)) & (words.opens < PARAGRAPH)
        spaced = is_apart[owners] | (np.diff(owners, prepend=-1) == 0)
        types = WordTypes(self._language.clean)  # an excerpt's table can't clean new words
        for place, reason in joiner.explain(types, types.ids(pieces), spaced).items():
            yield owners[place], f"space in {pieces[place - 1]} {pieces[place]}: {reason}"

    def _meaning(self, tag: Tag) -> str:
        own = self._language.tag_meanings.get(tag.xpos, "a tag of the model's own corpus")
        parts = {tag.xpos: own, tag.upos: UPOS.get(tag.upos, own)}
        return "; ".join(f"{name}: {meaning}" for name, meaning in parts.items() if name)


def _tables(tags: Tags, batch: Batch) -> Iterator[tuple[slice, Array, Ints]]:
    """Some words, their probabilities among the labels that the lexicon allows, and their labels.

    There are none from a tagger without probabilities.
    """
    labels, overrides = _labels(tags.tagger.labels, batch), tags.overrides
    for span, sentences in in_parts(batch):
        if (table := tags.tagger.probabilities(sentences)) is None:
            return
        if overrides:
            for place in overrides.places(sentences.types, sentences.ids):
                if allowed := overrides.allowed(sentences.types.norms[sentences.ids[place]]):
                    table[place] *= np.isin(np.arange(table.shape[1]), allowed)
                    table[place, labels[span][place]] += 1e-9
                    table[place] /= table[place].sum()
        yield span, table, labels[span]


def _labels(labels: Labels, batch: Batch) -> Ints:
    """Each word's label. A document that was pickled or read in has its own list of tags."""
    ids, tags = Tags.of(batch)
    if tags is labels.tags:
        return labels.of_tag[ids]
    numbers = {(pair.upos, pair.xpos): label for label, pair in enumerate(labels.pairs)}
    if unknown := [tag.short for tag in tags if (tag.upos, tag.xpos) not in numbers]:
        remedy = f"the tagger doesn't know the tag {unknown[0]!r}; analyse the text itself"
        raise MissingLayerError.of(Probabilities.name, "this document", remedy)
    return np.array([numbers[tag.upos, tag.xpos] for tag in tags], np.int64)[ids]
