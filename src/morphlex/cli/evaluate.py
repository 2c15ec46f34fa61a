"""`morphlex evaluate`."""

import json
from typing import Annotated

import typer

from morphlex import evaluation
from morphlex.cli import options


def evaluate(
    corpus: options.Treebanks,
    lang: options.Lang = None,
    tagger: options.Tagger = None,
    model: options.Model = None,
    base_model: options.BaseModel = None,
    gold_words: Annotated[
        bool, typer.Option("--gold-words", help="Tag the treebank's own words, not its raw text.")
    ] = False,
    encoding: options.Encoding = "utf-8",
    as_json: Annotated[bool, typer.Option("--json", help="Write the scores as JSON.")] = False,
) -> None:
    """Score the analysis of a treebank's raw text with UD's scorer: F1, in percent."""
    pipelines = options.Pipelines(lang, tagger, model, base_model)
    gold = options.read_treebanks(corpus, encoding)
    scores = evaluation.evaluate(
        pipelines.for_treebank(gold, corpus[0]), gold, gold_words=gold_words
    )
    table = "\n".join(f"{name:<10}{score:6.2f}" for name, score in scores.items())
    print(json.dumps(scores) if as_json else table)
