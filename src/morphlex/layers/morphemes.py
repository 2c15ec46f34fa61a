"""Each word's morphemes, as it is written, and their glosses."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from morphlex.documents.batch import Batch
from morphlex.documents.columns import ListColumn
from morphlex.documents.layer import Layer
from morphlex.documents.morphemes import ROOT, Morpheme, Morphemes
from morphlex.documents.tags import Tag
from morphlex.languages.language import Language
from morphlex.languages.morphology import LONGEST_WORD, OUT_OF_CONTEXT, whole
from morphlex.layers.lemmas import Lemmas
from morphlex.layers.readings import ByReading, Readings
from morphlex.layers.setup import Setup
from morphlex.layers.tags import Tags
from morphlex.pieces import VERBATIM

_JOINERS = "\u200c\u200d \t\r\n\xa0"


def _cut(morphemes: Sequence[Morpheme]) -> str:
    return "+".join(each.text for each in morphemes)


def _glossed(morphemes: Sequence[Morpheme], between: str = "+") -> str:
    """A root is glossed by its base: NEG+happy+NMLZ, goose.PL."""
    return between.join(
        ".".join(filter(None, [it.base, it.gloss])) if it.kind == ROOT else it.gloss or it.base
        for it in morphemes
    )


def _cut_as_in_gum(morphemes: Sequence[Morpheme]) -> str:
    """Only for a word of several. Its own hyphen serves as the cut: cross-section-al."""
    texts = [text for each in morphemes if (text := each.text.strip("-"))]
    return "-".join(texts) if len(texts) > 1 else ""


def _is_analysed(morphemes: Sequence[Morpheme]) -> bool:
    return len(morphemes) > 1 or any(each.gloss for each in morphemes)


class Segmentation(Layer[list[Morphemes]]):
    name, rank = "morphemes", 10
    columns = (
        ListColumn[Morpheme](
            "morphemes",
            Morpheme,
            as_data=lambda morphemes: [each._asdict() for each in morphemes],
            cells={"morphemes": _cut, "gloss": _glossed},
            misc={"MSeg": _cut_as_in_gum, "MGloss": lambda it: _glossed(it, "-")},
            on_page={
                "morphemes": lambda it: _cut(it) if _is_analysed(it) else "",
                "gloss": lambda it: _glossed(it) if _is_analysed(it) else "",
            },
            in_line=_cut,
        ),
    )
    needs = (Tags,)

    def __init__(self, setup: Setup) -> None:
        self._language = setup.language
        self._by_reading = ByReading(self._segment)

    def __call__(self, batch: Batch) -> list[Morphemes]:
        return self._by_reading(batch)

    def _segment(self, batch: Batch, readings: Readings) -> Iterable[Morphemes]:
        has_lemmas = any(tag.upos for tag in readings.tags)
        lemmas = readings.pick(Lemmas.of(batch)) if has_lemmas else [""] * len(readings.tags)
        tags = readings.tags if has_lemmas else [OUT_OF_CONTEXT] * len(lemmas)
        forms = batch.types.forms_of(batch.words.type[readings.places])
        return _segment(self._language, forms, readings.norms, tags, lemmas)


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
    sizes = [_letters(each) for each in starts]
    ends = accumulate(morpheme.text for morpheme in morphemes[:-1])
    cuts = [_last_at(sizes, _letters(text)) for text in ends]
    texts = [form[start:end].strip(_JOINERS) for start, end in pairwise([0, *cuts, len(form)])]
    if not all(texts) or cuts != sorted(cuts):  # a ligature spans the cut
        return (max(morphemes, key=lambda it: it.kind == ROOT)._replace(text=form),)
    return tuple(it._replace(text=text) for it, text in zip(morphemes, texts, strict=True))


def _letters(norm: str) -> int:
    return len(norm) - sum(map(norm.count, _JOINERS))


def _last_at(sizes: Sequence[int], size: int) -> int:
    """The longest start of the form with that many letters, so that a vowel mark stays behind."""
    return max((end for end, each in enumerate(sizes, 1) if each <= size), default=0)
