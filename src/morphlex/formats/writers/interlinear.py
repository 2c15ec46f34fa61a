"""A text as HTML, with each word's analysis below it: for notebooks and for the web page."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

from morphlex.documents.batch import SENTENCE, Batch, Extent
from morphlex.documents.columns import Column, TagColumn
from morphlex.formats.writers.cells import cells_of, rows_on_page

STYLE = Path(__file__).with_name("interlinear.css")
_FOR_THE_PANEL = ("lemma", "upos", "feats", "sense")  # which the page's script reads


def beginning(batch: Batch, most_words: int) -> Batch:
    """Whole sentences, unless the first is already too long."""
    if len(batch) <= most_words:
        return batch
    last = max(bound for bound in batch.bounds(SENTENCE) if bound <= most_words) or most_words
    return batch.excerpt([Extent(0, batch.words.end.item(last - 1), 0, last)])


def render(
    batch: Batch,
    columns: Sequence[Column[Any]],
    language: str = "",
    offset: int = 0,
    by_tagger: Mapping[str, Batch] | None = None,
) -> str:
    """The sentences of a batch, whose text starts at `offset` in the one that is shown.

    `by_tagger` has the same words from each tagger to be compared, and makes them buttons.
    """
    contents = list(
        map("".join, zip(*_rows(batch, columns), *_verdicts(by_tagger or {}), strict=True))
    )
    classes = map(" ".join, zip(*_classes(batch, columns, by_tagger or {}), strict=True))
    facts = map("".join, zip(*_facts(batch, columns if by_tagger else [], offset), strict=True))
    element = "button" if by_tagger else "div"
    words = [
        f'<{element} class="{names.strip()}"{data}>{content}</{element}>'
        for names, data, content in zip(classes, facts, contents, strict=True)
    ]
    forms = batch.column("text")
    lang = f' lang="{language}"' if language else ""
    return "".join(
        f'<div class="sentence"{lang} dir="{_direction(forms[span])}">{"".join(words[span])}</div>'
        for span in (slice(*bounds) for bounds in pairwise(batch.bounds(SENTENCE)))
    )


def framed(sentences: str, words_left_out: int) -> str:
    rest = f"<p>… and {words_left_out:,} more words</p>" if words_left_out else ""
    return f'<div class="morphlex">{sentences}{rest}</div>'


def _rows(batch: Batch, columns: Sequence[Column[Any]]) -> Iterator[list[str]]:
    yield _row("form", batch.column("text"))
    tags = zip(batch.column("upos"), batch.column("xpos"), strict=True)
    yield _row("tag", [" ".join(dict.fromkeys(filter(None, pair))) for pair in tags])
    for column in columns:
        if column.unit == "span":
            iob = batch.column(column.name)
            yield _row(column.name, [tag[2:] if tag.startswith("B") else "" for tag in iob])
        elif not isinstance(column, TagColumn):
            for name, write in rows_on_page(column).items():
                yield _row(name, list(map(write, batch.column(column.name))))


def _row(name: str, texts: list[str]) -> list[str]:
    return [f'<span class="{name}"><bdi>{escape(text)}</bdi></span>' for text in texts]


def _verdicts(by_tagger: Mapping[str, Batch]) -> Iterator[list[str]]:
    for tagger, batch in by_tagger.items():
        words = zip(*map(batch.column, ("upos", "xpos", "explanation")), strict=True)
        yield [
            f'<span class="verdict" data-tagger="{escape(tagger)}" title="{escape(reason)}">'
            f"<bdi>{escape(f'{tagger}: {xpos or upos}')}</bdi></span>"
            for upos, xpos, reason in words
        ]


def _classes(
    batch: Batch, columns: Sequence[Column[Any]], by_tagger: Mapping[str, Batch]
) -> Iterator[list[str]]:
    yield ["word"] * len(batch)
    for column in columns:
        if column.unit == "span":
            yield [f"{column.name}-{tag[0]}" for tag in batch.column(column.name)]
    if by_tagger:
        tags = [zip(it.column("upos"), it.column("xpos"), strict=True) for it in by_tagger.values()]
        yield ["disputed" if len(set(word)) > 1 else "" for word in zip(*tags, strict=True)]


def _facts(batch: Batch, columns: Sequence[Column[Any]], offset: int) -> Iterator[list[str]]:
    for name in "start", "end":
        yield [f' data-{name}="{offset + place}"' for place in batch.column(name)]
    for column in columns:
        if column.name in _FOR_THE_PANEL:
            texts = map(cells_of(column)[column.name], batch.column(column.name))
            yield [f' data-{column.name}="{escape(text)}"' for text in texts]


def _direction(forms: list[str]) -> str:
    kinds = [unicodedata.bidirectional(form[0]) for form in forms]
    return "rtl" if kinds.count("AL") + kinds.count("R") > kinds.count("L") else "ltr"
