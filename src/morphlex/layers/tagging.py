"""The layers that come from the tagger: tags, their probabilities, and the reasons for them."""

from collections.abc import Iterator

import numpy as np

from morphlex.documents.batch import SENTENCE, Batch, Tagging
from morphlex.documents.tags import UPOS
from morphlex.documents.word_types import Array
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
        ids = np.empty(len(batch), np.int64)
        for span, sentences in _parts(batch):
            ids[span] = self._tagger.tag(sentences)
        if self._overrides:
            self._overrides.retag(batch.types, batch.words.type, ids)
        return Tagging(ids, self._labels.tags)

    def confidence(self, batch: Batch) -> list[float | None]:
        labels, result = self._labels.of_tag[batch.tagging.ids], []
        for span, sentences in _parts(batch):
            table, chosen = self._table(sentences, labels[span]), labels[span]
            if table is None:
                return [None] * len(batch)
            result += table[np.arange(len(table)), chosen].astype(float).round(4).tolist()
        return result

    def probabilities(self, batch: Batch) -> list[dict[str, float]]:
        labels, names = self._labels.of_tag[batch.tagging.ids], self._labels.names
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
        meanings = batch.by_tag(lambda tag: self._meaning(tag.xpos, tag.upos))
        return ["\n".join([one, *more]) for one, more in zip(meanings, reasons, strict=True)]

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


def _parts(batch: Batch) -> Iterator[tuple[slice, Sentences]]:
    sentences = Sentences(batch.types, batch.words.type, batch.words.opens >= SENTENCE)
    return sentences.parts(_WORDS_AT_A_TIME)
