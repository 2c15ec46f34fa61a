"""What the commands share: options, messages, and the choice of a pipeline."""

import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from morphlex.errors import ChoiceError, InputError
from morphlex.formats import escaping
from morphlex.formats.readers import READERS
from morphlex.formats.tagged_corpus import FORMATS
from morphlex.languages import DEFAULT, SHIPPED
from morphlex.languages.scripts import language_of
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
BaseModel = Annotated[
    str | None,
    typer.Option(help="The transformer's pretrained model: a folder, or a name on Hugging Face."),
]
Encoding = Annotated[str, typer.Option(help="The encoding of input that has no byte-order mark.")]
Order = Annotated[
    int | None, typer.Option(help="How many tags in a row count: 1, 2 or 3. [default: 3]")
]
Rules = Annotated[Path | None, typer.Option(help="Your own rule file, for rules or hybrid.")]
Lexicon = Annotated[
    Path | None, typer.Option(help="Your own words, tags and lemmas, which win over the tagger's.")
]
Concepts = Annotated[Path | None, typer.Option(help="Your own concepts, to add to WordNet.")]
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


class Pipelines:
    """The pipeline that the options name or, where they name no language, one for each language."""

    def __init__(
        self, lang: str | None, tagger: str | None, model: Path | None = None, **options: Any
    ) -> None:
        self._load = cache(lambda name: load(name, tagger=tagger, **options))
        self._announced: set[str] = set()
        if lang is not None and not model:
            choose("language", lang, dict.fromkeys(SHIPPED))
        if tagger is not None:
            choose("tagger", tagger, dict.fromkeys(TAGGERS))
        if model and not model.is_dir():
            raise InputError(f"{model}: no such folder; give --model the output of morphlex train")
        self.named: Pipeline | None = self._load(model or lang) if model or lang else None
        if self.named and lang not in (None, self.named.language.code):
            raise InputError(f"{model} is a model for {self.named.language.name}; leave out --lang")

    def for_text(self, sample: str, place: str) -> Pipeline:
        """For one text, which is refused if no language is named and it is plainly foreign."""
        return self.named or self.for_language(language_of(sample, place), place)

    def for_language(self, code: str | None, place: str) -> Pipeline:
        """For a language that was found in the text at `place`. Each is announced once."""
        if self.named:
            return self.named
        nlp: Pipeline = self._load(code or DEFAULT)
        if code and code not in self._announced:
            self._announced.add(code)
            say(f"reading {place} as {nlp.language.name} ({code}), by its script and words")
        return nlp
