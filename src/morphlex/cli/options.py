"""What the commands share: options, messages, and the choice of a pipeline."""

import sys
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from morphlex.documents import conllu
from morphlex.documents.conllu import SentenceRecord
from morphlex.errors import ChoiceError, InputError
from morphlex.formats import escaping
from morphlex.formats.sources import Source
from morphlex.languages import SCRIPTS
from morphlex.languages.scripts import language_of
from morphlex.layers.taggers import TAGGERS
from morphlex.pipeline import Pipeline, load

T = TypeVar("T")

Lang = Annotated[
    str | None, typer.Option(help=f"One of {', '.join(SCRIPTS)}. [default: by script]")
]
Tagger = Annotated[
    str | None, typer.Option(help=f"One of {', '.join(TAGGERS)}. [default: compact]")
]
Model = Annotated[Path | None, typer.Option(help="The folder of a model from `morphlex train`.")]
BaseModel = Annotated[
    str | None,
    typer.Option(help="The transformer's pretrained model: a folder, or a name on Hugging Face."),
]
Encoding = Annotated[str, typer.Option(help="The encoding of the input.")]
Treebanks = Annotated[list[Path], typer.Argument(help="CoNLL-U files.", metavar="CORPUS...")]

_SAMPLE_SENTENCES = 200


def say(message: str) -> None:
    print("morphlex:", escaping.line(message), file=sys.stderr)


def choose(kind: str, name: str, choices: Mapping[str, T]) -> T:
    if name not in choices:
        raise ChoiceError.among(kind, name, choices)
    return choices[name]


class Pipelines:
    """The pipeline that the options name or, where they name no language, one for each script."""

    def __init__(
        self,
        lang: str | None,
        tagger: str | None,
        model: Path | None = None,
        base_model: str | None = None,
    ) -> None:
        self._load = cache(lambda name: load(name, tagger=tagger, base_model=base_model))
        self._announced: set[str] = set()
        self.previous: str | None = None  # the language of the last text in the same file
        if lang is not None:
            choose("language", lang, SCRIPTS)
        if tagger is not None:
            choose("tagger", tagger, dict.fromkeys(TAGGERS))
        if model and not model.is_dir():
            raise InputError(f"{model}: no such folder; give --model the output of morphlex train")
        self.named: Pipeline | None = self._load(model or lang) if model or lang else None
        if self.named and lang not in (None, self.named.language.code):
            raise InputError(f"{model} is a model for {self.named.language.name}; leave out --lang")

    def for_text(self, sample: str, place: str) -> Pipeline:
        if self.named:
            return self.named
        code = self.previous = language_of(sample, place, self.previous)
        nlp: Pipeline = self._load(code or next(iter(SCRIPTS)))
        if code and code not in self._announced:
            self._announced.add(code)
            say(f"reading {place} as {nlp.language.name} ({code}), by its script")
        return nlp

    def for_treebank(self, sentences: list[SentenceRecord], place: Path) -> Pipeline:
        return self.for_text(
            " ".join(each.text for each in sentences[:_SAMPLE_SENTENCES]), str(place)
        )


def read_treebanks(paths: Iterable[Path], encoding: str) -> list[SentenceRecord]:
    sentences = []
    for source in (Source.of_path(path, encoding) for path in paths):
        if not (found := list(conllu.parse(source.lines(), source.name))):
            raise InputError(f"{source.name} has no sentences; give a CoNLL-U file with some")
        sentences += found
    return sentences
