"""What the commands share: options, messages, and the choice of a pipeline."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from morphlex.choosing import Pipelines
from morphlex.errors import ChoiceError, InputError
from morphlex.formats import escaping
from morphlex.formats.readers import READERS
from morphlex.formats.tagged_corpus import FORMATS
from morphlex.languages import SHIPPED
from morphlex.layers import senses, tags
from morphlex.loading import load
from morphlex.pipeline import Pipeline
from morphlex.taggers import TAGGERS

T = TypeVar("T")

Lang = Annotated[
    str | None, typer.Option(help=f"One of {', '.join(SHIPPED)}. [default: by the text]")
]
Tagger = Annotated[
    str | None, typer.Option(help=f"One of {', '.join(TAGGERS)}. [default: compact]")
]
Model = Annotated[Path | None, typer.Option(help="The folder of a model from `morphlex train`.")]
BaseModel = Annotated[str | None, typer.Option(help=tags.BASE_MODEL.help)]
Encoding = Annotated[str, typer.Option(help="The encoding of input that has no byte-order mark.")]
Order = Annotated[int | None, typer.Option(help=tags.ORDER.help)]
Rules = Annotated[Path | None, typer.Option(help=tags.RULES.help)]
Lexicon = Annotated[Path | None, typer.Option(help=tags.LEXICON.help)]
Concepts = Annotated[Path | None, typer.Option(help=senses.CONCEPTS.help)]
Jobs = Annotated[int, typer.Option("--jobs", "-j", min=1, help="Processes to use.")]
Json = Annotated[bool, typer.Option("--json", help="Write JSON.")]
Input = Annotated[
    str | None,
    typer.Option("--input", help=f"One of {', '.join(READERS)}. [default: by suffix, else text]"),
]
Field = Annotated[str, typer.Option(help="The text's field in JSON Lines or CSV.")]
Layer = Annotated[str, typer.Option(help="tags; or chunks or entities, for a corpus of IOB tags.")]
Corpus = Annotated[list[Path], typer.Argument(help="Tagged files or folders.", metavar="CORPUS...")]
CorpusFormat = Annotated[
    str | None, typer.Option("--input", help=f"One of {', '.join(FORMATS)}. [default: by content]")
]


def say(message: str) -> None:
    print("morphlex:", escaping.line(message), file=sys.stderr)


def choose(kind: str, name: str, choices: Mapping[str, T]) -> T:
    if name not in choices:
        raise ChoiceError.among(kind, name, choices)
    return choices[name]


def pipelines_of(
    lang: str | None, tagger: str | None, model: Path | None = None, **options: Any
) -> Pipelines:
    """What a command's options name."""
    if lang is not None and not model:
        choose("language", lang, dict.fromkeys(SHIPPED))
    if tagger is not None:
        choose("tagger", tagger, dict.fromkeys(TAGGERS))
    if model and not model.is_dir():
        raise InputError(f"{model}: no such folder; give --model the output of morphlex train")

    def load_named(name: str | Path) -> Pipeline:
        return load(name, tagger=tagger, **options)

    name = model or lang
    named = load_named(name) if name else None
    if named and lang not in (None, named.language.code):
        raise InputError(f"{model} is a model for {named.language.name}; leave out --lang")
    return Pipelines(load_named, named, say)
