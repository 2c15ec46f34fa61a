"""The layers that come from the language's morphology."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from morphlex.documents.batch import WORD, Batch, Tagging
from morphlex.documents.morphemes import Morphemes, Pronunciation
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Numbering
from morphlex.errors import MissingLayerError
from morphlex.languages.language import Language
from morphlex.languages.morphology import LONGEST_WORD, OUT_OF_CONTEXT, Morphology, merged, whole
from morphlex.layers.readings import ByReading, Readings
from morphlex.pieces import VERBATIM

_JOINERS = "\u200c\u200d \t\r\n\xa0"


class MorphologyLayers:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.morphemes = ByReading(self._segment)
        self._enriched = ByReading(self._enrich)

    def features(self, batch: Batch) -> Tagging:
        """The tags, with the features that the treebank lacks."""
        if type(self._language.morphology).features is Morphology.features:
            return batch.tagging
        numbering = Numbering()
        ids = numbering(self._enriched(batch))
        return Tagging(ids, [Tag(*each.split("\t")) for each in numbering.since(0)])

    def pronouncer(self) -> Callable[[Batch], list[Pronunciation | None]]:
        if not (speaker := self._language.speaker):
            raise MissingLayerError(f"there is no pronunciation for {self._language.name}")

        def pronounce(batch: Batch) -> list[Pronunciation | None]:
            """A token's pronunciation is kept with its first word."""
            result: list[Any] = [None] * len(batch)
            firsts = np.flatnonzero(batch.words.opens > WORD).tolist()
            for first, sound in zip(firsts, speaker(batch), strict=True):
                result[first] = sound
            return result

        return pronounce

    def _segment(self, batch: Batch, readings: Readings) -> Iterable[Morphemes]:
        has_lemmas = any(tag.upos for tag in readings.tags)
        lemmas = readings.pick(batch.column("lemma")) if has_lemmas else [""] * len(readings.tags)
        tags = readings.tags if has_lemmas else [OUT_OF_CONTEXT] * len(lemmas)
        forms = batch.types.forms_of(batch.words.type[readings.places])
        return _segment(self._language, forms, readings.norms, tags, lemmas)

    def _enrich(self, batch: Batch, readings: Readings) -> Iterable[str]:
        for norm, tag in zip(readings.norms, readings.tags, strict=True):
            more = self._language.morphology.features(norm, tag)
            yield "\t".join(tag._replace(feats=merged(tag.feats, more)) if more else tag)


def segment(language: Language, words: list[str]) -> list[Morphemes]:
    tags, lemmas = [OUT_OF_CONTEXT] * len(words), [""] * len(words)
    return _segment(language, words, language.clean(words), tags, lemmas)


def _segment(
    language: Language, forms: list[str], norms: list[str], tags: list[Tag], lemmas: list[str]
) -> list[Morphemes]:
    is_word = [
        len(norm) <= LONGEST_WORD and (norm.isalpha() or _has_letters(norm)) for norm in norms
    ]
    columns: Any = (
        [it for it, kept in zip(each, is_word, strict=True) if kept]
        for each in (norms, tags, lemmas)
    )
    found = iter(language.morphology.segment(*columns))
    result = []
    for form, norm, tag, kept in zip(forms, norms, tags, is_word, strict=True):
        morphemes = (next(found) if kept else ()) or (whole(norm, tag),)
        result.append(morphemes if form == norm else _as_written(language, form, morphemes))
    return result


def _has_letters(norm: str) -> bool:
    return any(map(str.isalpha, norm)) and not VERBATIM.fullmatch(norm)


def _as_written(language: Language, form: str, morphemes: Morphemes) -> Morphemes:
    """The morphemes of the norm, with texts that are slices of the form."""
    if len(morphemes) == 1 or len(form) > 4 * LONGEST_WORD:
        return (morphemes[0]._replace(text=form),)
    starts = language.clean([form[:end] for end in range(1, len(form))])
    sizes = [_letters(language, each) for each in starts]
    ends = accumulate(morpheme.text for morpheme in morphemes[:-1])
    cuts = [_last_at(sizes, _letters(language, text)) for text in ends]
    texts = [form[start:end].strip(_JOINERS) for start, end in pairwise([0, *cuts, len(form)])]
    if not all(texts) or cuts != sorted(cuts):  # a ligature spans the cut
        return (max(morphemes, key=lambda it: it.kind == "root")._replace(text=form),)
    return tuple(it._replace(text=text) for it, text in zip(morphemes, texts, strict=True))


def _letters(language: Language, norm: str) -> int:
    return len(norm) - sum(map(norm.count, _JOINERS))


def _last_at(sizes: Sequence[int], size: int) -> int:
    """The longest start of the form with that many letters, so that a vowel mark stays behind."""
    return max((end for end, each in enumerate(sizes, 1) if each <= size), default=0)
