"""The layers that come from the tagger: tags, their probabilities, and the reasons for them."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from morphlex.documents.batch import PARAGRAPH, TOKEN, Batch, Tagging
from morphlex.documents.tags import UPOS
from morphlex.documents.word_types import Array, Ints
from morphlex.errors import MissingLayerError
from morphlex.languages.language import Language
from morphlex.layers.overrides import Overrides
from morphlex.taggers.tagger import Sentences, Tagger

_WORDS_AT_A_TIME = 32_768  # a tagger may hold a score for every word and tag
_LEAST_PROBABILITY = 0.0005
_SHOWN = 4


class TagLayers:
    def __init__(self, tagger: Tagger, language: Language, overrides: Overrides | None) -> None:
        self._tagger, self._labels = tagger, tagger.labels
        self._language, self._overrides = language, overrides

    def tags(self, batch: Batch) -> Tagging:
        ids = run_tagger(self._tagger, batch)
        if self._overrides:
            self._overrides.retag(batch.types, batch.words.type, ids)
        return Tagging(ids, self._labels.tags)

    def confidence(self, batch: Batch) -> list[float | None]:
        labels, result = self._chosen(batch), []
        for span, sentences in _parts(batch):
            table, chosen = self._table(sentences, labels[span]), labels[span]
            if table is None:
                return [None] * len(batch)
            result += table[np.arange(len(table)), chosen].astype(float).round(4).tolist()
        return result

    def probabilities(self, batch: Batch) -> list[dict[str, float]]:
        labels, names = self._chosen(batch), self._labels.names
        result: list[dict[str, float]] = [{} for _ in range(len(batch))]
        for span, sentences in _parts(batch):
            if (table := self._table(sentences, labels[span])) is not None:
                words, likely = np.nonzero(table >= _LEAST_PROBABILITY)
                values = table[words, likely].astype(float).round(4)
                order = np.argsort(-values, kind="stable")
                cells = (each[order].tolist() for each in (words + span.start, likely, values))
                for word, label, value in zip(*cells, strict=True):
                    result[word][names[label]] = value
        return result

    def explanation(self, batch: Batch) -> list[str]:
        reasons = [lines for _, part in _parts(batch) for lines in self._tagger.reasons(part)]
        for lines, likely in zip(reasons, batch.layer("probabilities"), strict=True):
            if likely:
                cells = (f"{name} {value:.3f}" for name, value in list(likely.items())[:_SHOWN])
                lines.append(f"probabilities: {', '.join(cells)}")
        if self._overrides:
            for place in self._overrides.places(batch.types, batch.words.type):
                entries = self._overrides.entries(batch.column("norm")[place])
                reasons[place] += [f"your lexicon, line {each.line}" for each in entries]
        for place, reason in self._joins(batch):
            reasons[place].append(reason)
        meanings = batch.tagging.spelt(lambda tag: self._meaning(tag.xpos, tag.upos))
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
        for place, reason in joiner.explain(batch.types, batch.types.ids(pieces), spaced).items():
            yield owners[place], f"space in {pieces[place - 1]} {pieces[place]}: {reason}"

    def _chosen(self, batch: Batch) -> Ints:
        """Each word's label. A document that was pickled or read in has its own list of tags."""
        ids, tags = batch.tagging
        if tags is self._labels.tags:
            return self._labels.of_tag[ids]
        numbers = {pair[:2]: label for label, pair in enumerate(self._labels.pairs)}
        if unknown := [tag.short for tag in tags if tag[:2] not in numbers]:
            raise MissingLayerError(f"the tagger has no probability for the tag {unknown[0]!r}")
        return np.array([numbers[tag[:2]] for tag in tags], np.int64)[ids]

    def _meaning(self, xpos: str, upos: str) -> str:
        parts = {xpos: self._language.tag_meanings.get(xpos, "a tag of the model's own corpus")}
        parts |= {upos: UPOS.get(upos, parts[xpos])}
        return "; ".join(f"{name}: {meaning}" for name, meaning in parts.items() if name)

    def _table(self, sentences: Sentences, labels: Array) -> Array | None:
        """The tagger's probabilities, among the labels that the user's lexicon allows."""
        table = self._tagger.probabilities(sentences)
        if table is not None and self._overrides:
            for place in self._overrides.places(sentences.types, sentences.ids):
                if allowed := self._overrides.allowed(sentences.types.norms[sentences.ids[place]]):
                    table[place] *= np.isin(np.arange(table.shape[1]), allowed)
                    table[place, labels[place]] += 1e-9
                    table[place] /= table[place].sum()
        return table


def run_tagger(tagger: Tagger, batch: Batch) -> Ints:
    ids = np.empty(len(batch), np.int64)
    for span, sentences in _parts(batch):
        ids[span] = tagger.tag(sentences)
    return ids


def _parts(batch: Batch) -> Iterator[tuple[slice, Sentences]]:
    sentences = Sentences(batch.types, batch.words.type, batch.opens_sentence)
    return sentences.parts(_WORDS_AT_A_TIME)
