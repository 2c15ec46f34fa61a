"""A document as HTML, with each word's analysis below it: for notebooks and for the web page."""

import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.cells import as_text
from morphlex.errors import MissingLayerError

if TYPE_CHECKING:
    from morphlex.documents.views import Doc

STYLE = Path(__file__).with_name("interlinear.css")
_WORDS_IN_A_NOTEBOOK = 500


def notebook_view(doc: "Doc") -> str:
    return f"<style>{STYLE.read_text(encoding='utf-8')}</style>{render(doc, _WORDS_IN_A_NOTEBOOK)}"


def render(
    doc: "Doc", most_words: int, compared: Mapping[str, "Doc"] = {}, clickable: bool = False
) -> str:
    """The first `most_words` words. `compared` has the same text by each of several taggers."""
    batch = _start(doc, most_words)
    columns: dict[str, list[Any]] = {}
    for name in (
        "text",
        "start",
        "end",
        "upos",
        "xpos",
        "feats",
        "lemma",
        "morphemes",
        "pronunciation",
        "chunk",
        "entity",
        *["sense"] * clickable,
    ):
        with suppress(MissingLayerError):
            columns[name] = batch.column(name)
    words = [
        dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)
    ]
    for tagger, other in compared.items():
        tags = (_start(other, most_words).column(name) for name in ("upos", "xpos", "explanation"))
        for word, own in zip(words, zip(*tags, strict=True), strict=True):
            word.setdefault("compared", {})[tagger] = own
    sentences = (
        f'<div class="sentence" dir="{_direction(columns["text"][first:last])}">'
        f"{''.join(_word(each, clickable) for each in words[first:last])}</div>"
        for first, last in pairwise(batch.bounds(SENTENCE))
    )
    rest = f"<p>… and {len(doc) - len(batch):,} more words</p>" * (len(doc) > len(batch))
    return f'<div class="morphlex">{"".join(sentences)}{rest}</div>'


def _start(doc: "Doc", words: int) -> Batch:
    """Whole sentences, unless the first is already too long."""
    batch = doc.batch
    if len(batch) <= words:
        return batch
    last = max(bound for bound in batch.bounds(SENTENCE) if bound <= words) or words
    return batch.extract(0, last, 0, batch.words.end[last - 1])


def _direction(forms: list[str]) -> str:
    kinds = [unicodedata.bidirectional(form[0]) for form in forms]
    return "rtl" if kinds.count("AL") + kinds.count("R") > kinds.count("L") else "ltr"


def _word(word: dict[str, Any], clickable: bool) -> str:
    parts, compared = word.get("morphemes", ()), word.get("compared", {})
    is_analysed = len(parts) > 1 or any(each.gloss for each in parts)
    chunk, entity = word.get("chunk", "O"), word.get("entity", "O")
    rows = {
        "chunk": chunk[2:] * chunk.startswith("B"),
        "form": word["text"],
        **(as_text("morphemes", parts) if is_analysed else {"morphemes": "", "gloss": ""}),
        "tag": " ".join(dict.fromkeys(filter(None, (word["upos"], word["xpos"])))),
        "lemma": word.get("lemma", ""),
        **({"sound": str(word["pronunciation"] or "")} if "pronunciation" in word else {}),
        "entity": entity[2:] * entity.startswith("B"),
    }
    cells = [
        f'<span class="{name}"><bdi>{escape(text)}</bdi></span>' for name, text in rows.items()
    ]
    cells += (
        f'<span class="verdict" data-tagger="{escape(tagger)}" title="{escape(reason)}">'
        f"<bdi>{escape(f'{tagger}: {xpos or upos}')}</bdi></span>"
        for tagger, (upos, xpos, reason) in compared.items()
    )
    is_disputed = len({own[:2] for own in compared.values()}) > 1
    classes = ["word", f"chunk-{chunk[0]}", f"entity-{entity[0]}", *["disputed"] * is_disputed]
    facts = {name: word.get(name, "") for name in ("start", "end", "lemma", "upos", "feats")}
    facts["sense"] = word["sense"].name() if word.get("sense") else ""
    data = "".join(f' data-{name}="{escape(str(value))}"' for name, value in facts.items())
    element = "button" if clickable else "div"
    return f'<{element} class="{" ".join(classes)}"{data}>{"".join(cells)}</{element}>'
