"""`morphlex train`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

import morphlex
from morphlex.cli import options
from morphlex.languages import codes
from morphlex.taggers import TAGGERS


class _Progress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        options.say(record.getMessage())


_PROGRESS = _Progress()


def train(
    corpus: options.Corpus,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the model.")],
    tagger: Annotated[str, typer.Option(help=f"One of {', '.join(TAGGERS)}.")] = "crf",
    layer: options.Layer = "tags",
    lang: Annotated[
        str | None, typer.Option(help=f"One of {', '.join(codes())}. [default: by the words]")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same model.")] = 0,
    epochs: Annotated[int | None, typer.Option(help="Passes over the corpus.")] = None,
    order: options.Order = None,
    rules: options.Rules = None,
    upos_map: Annotated[Path | None, typer.Option(help="A file of tags and their UPOS.")] = None,
    base_model: options.BaseModel = None,
    input_format: options.CorpusFormat = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Train a tagger on your own corpus, for `--model` and `morphlex.load`."""
    log = logging.getLogger("morphlex")
    log.addHandler(_PROGRESS)
    log.setLevel(logging.INFO)
    morphlex.train(
        corpus,
        output,
        tagger=tagger,
        layer=layer,
        lang=lang,
        seed=seed,
        epochs=epochs,
        order=order,
        rules=rules,
        upos_map=upos_map,
        base_model=base_model,
        format=input_format,
        encoding=encoding,
    )
