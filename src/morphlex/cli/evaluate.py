"""`morphlex evaluate`."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from morphlex import evaluation, taggers
from morphlex.cli import options
from morphlex.formats import escaping
from morphlex.formats.tagged_corpus import read_corpus

_SAMPLE_SENTENCES = 200
_HEADINGS = {
    "spans": "Spans",
    "raw_text": "From raw text: F1",
    "gold_words": "On the corpus's words: accuracy",
    "unknown_words": "On unknown words",
}


def evaluate(
    corpus: options.Corpus,
    layer: options.Layer = "tags",
    lang: options.Lang = None,
    tagger: Annotated[
        list[str] | None, typer.Option(help="Give several, or `a,b`, to compare them.")
    ] = None,
    model: Annotated[list[Path] | None, typer.Option(help="Trained models, likewise.")] = None,
    gold_words: Annotated[
        bool, typer.Option("--gold-words", help="Score only the tagging of the corpus's words.")
    ] = False,
    by_tag: Annotated[bool, typer.Option("--by-tag", help="Show each tag's scores.")] = False,
    order: options.Order = None,
    rules: options.Rules = None,
    lexicon: options.Lexicon = None,
    base_model: options.BaseModel = None,
    input_format: options.CorpusFormat = None,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
) -> None:
    """Score taggers on a tagged corpus, in percent: from its raw text, and on its own words."""
    gold = read_corpus(corpus, input_format, encoding, layer)
    sample = " ".join(each.text for each in gold[:_SAMPLE_SENTENCES])
    names = [name for each in tagger or () for name in each.replace(",", " ").split()]
    given: dict[str, Any] = {
        "order": order,
        "rules": rules,
        "lexicon": lexicon,
        "base_model": base_model,
    }
    if not names and not model:
        names = ["compact"]
    code, pipelines = lang, {}
    for name in names:
        # Side by side, an option goes to the taggers that take it.
        taken = {key: it for key, it in given.items() if len(names) < 2 or taggers.takes(name, key)}
        pipelines[name] = options.pipelines_of(code, name, **taken).for_text(sample, str(corpus[0]))
        code = pipelines[name].language.code
    for folder in model or ():
        pipelines[str(folder)] = options.pipelines_of(lang, None, folder, **given).for_text("", "")
    reports = {
        name: evaluation.evaluate(nlp, gold, layer=layer, gold_words=gold_words)
        for name, nlp in pipelines.items()
    }
    print(
        json.dumps(reports, ensure_ascii=False) if as_json else "\n".join(_lines(reports, by_tag))
    )


def _lines(reports: Mapping[str, Mapping[str, Any]], by_tag: bool) -> Iterator[str]:
    tables = {
        heading: [report.get(key, {}) for report in reports.values()]
        for key, heading in _HEADINGS.items()
    }
    for measure in ("precision", "recall", "f1") if by_tag else ():
        tables[f"By tag: {measure}"] = [
            {f"{tag} ({each['count']})": each[measure] for tag, each in report["tags"].items()}
            for report in reports.values()
        ]
    tables["Confusions: right -> given"] = [
        {
            f"{each['right']} -> {each['given']}": each["count"]
            for each in report.get("confusions", ())
        }
        for report in reports.values()
    ]
    width = max(8, *map(len, reports)) + 2
    for heading, columns in tables.items():
        if rows := dict.fromkeys(row for column in columns for row in column):
            yield f"{heading:<32}" + "".join(f"{escaping.line(name):>{width}}" for name in reports)
            for row in rows:
                cells = (column.get(row, "") for column in columns)
                texts = (f"{cell:.2f}" if isinstance(cell, float) else cell for cell in cells)
                yield f"  {escaping.line(row):<30}" + "".join(f"{each:>{width}}" for each in texts)
            yield ""
