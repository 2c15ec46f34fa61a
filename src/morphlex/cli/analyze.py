"""`morphlex analyze`."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from morphlex import store
from morphlex.cli import options
from morphlex.cli.options import Pipelines, choose, say
from morphlex.documents.conllu import SentenceRecord
from morphlex.errors import InputError
from morphlex.formats import stream
from morphlex.formats.readers import INPUT_OF_SUFFIX, READERS, Document
from morphlex.formats.writers import WRITERS
from morphlex.pipeline import LAYERS, USUAL_LAYERS, Pipeline, check_layers
from morphlex.sources import Source, files_in


def analyze(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Files or folders. [default: standard input]")
    ] = None,
    text: Annotated[str | None, typer.Option(help="Analyse this text instead of files.")] = None,
    lang: options.Lang = None,
    tagger: options.Tagger = None,
    model: options.Model = None,
    order: options.Order = None,
    rules: options.Rules = None,
    lexicon: options.Lexicon = None,
    base_model: options.BaseModel = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say why each word got its tag.")
    ] = False,
    layers: Annotated[
        str | None,
        typer.Option(help=f"Of {', '.join(LAYERS)}; or `words` for none. [default: tags,lemmas]"),
    ] = None,
    input_format: Annotated[
        str | None,
        typer.Option(
            "--input", help=f"One of {', '.join(READERS)}. [default: by suffix, else text]"
        ),
    ] = None,
    field: Annotated[str, typer.Option(help="The text's field in JSON Lines or CSV.")] = "text",
    encoding: options.Encoding = "utf-8",
    output_format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            help=f"One of {', '.join(WRITERS)}. "
            "[default: by the output's suffix, else table on a terminal, else conllu]",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to this file, whole or not at all.")
    ] = None,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, help="Processes to use.")] = 1,
) -> None:
    """Split text into sentences and words, and give their tags, features and lemmas."""
    output = None if str(output) == "-" else output
    on_terminal = output is None and sys.stdout.isatty()
    suffix = output.suffix[1:].lower() if output else ""
    usual = suffix if suffix in WRITERS else "table" if on_terminal or explain else "conllu"
    writer = choose("format", output_format or usual, WRITERS)
    if input_format is not None:
        choose("input format", input_format, READERS)
    if text is not None and files:
        raise InputError("both files and --text were given; give one or the other")
    if text is None:
        sources = [Source.of_path(path, encoding) for path in _paths(files or [Path("-")], output)]
    else:
        sources = [Source.of_text(text)]
    pipelines = Pipelines(
        lang, tagger, model, order=order, rules=rules, lexicon=lexicon, base_model=base_model
    )
    names = _layers(layers, pipelines) + ["explanation"] * explain

    with ExitStack() as stack:
        file = stack.enter_context(store.whole_or_nothing(output)) if output else sys.stdout.buffer
        if sys.stderr.isatty() and not on_terminal and text is None:
            sources = _with_progress(sources, stack)
        documents = _documents(sources, input_format, field, pipelines)
        try:
            file.writelines(
                stack.enter_context(closing(stream.analyze(documents, writer, names, jobs)))
            )
            file.flush()
        except BrokenPipeError:
            # The reader has had enough. Python would complain when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), file.fileno())


def _layers(given: str | None, pipelines: Pipelines) -> list[str]:
    if given is not None:
        return check_layers(name for name in given.replace(",", " ").split() if name != "words")
    if pipelines.named and not pipelines.named.has_upos:
        say("the model's tags have no UPOS, so there are no lemmas; train it with --upos-map")
        return ["tags"]
    return list(USUAL_LAYERS)


def _paths(arguments: list[Path], output: Path | None) -> Iterator[Path]:
    def is_output(path: Path) -> bool:
        return output is not None and output.is_file() and path.exists() and path.samefile(output)

    for argument in arguments:
        paths, skipped = (
            files_in(argument, INPUT_OF_SUFFIX) if argument.is_dir() else ([argument], [])
        )
        if any(map(is_output, paths)):
            raise InputError(f"{output} is also an input, and would be lost; write elsewhere")
        known = ", ".join(filter(None, INPUT_OF_SUFFIX))
        if not paths:
            raise InputError(f"{argument} has no file ending in {known}; name the files themselves")
        if skipped:
            say(f"skipping {len(skipped)} file(s) not ending in {known}, such as {skipped[0]}")
        yield from paths


def _documents(
    sources: list[Source], input_format: str | None, field: str, pipelines: Pipelines
) -> Iterator[tuple[Document, Pipeline]]:
    for source in sources:
        pipelines.previous = None
        read = READERS[
            input_format or INPUT_OF_SUFFIX.get(Path(source.name).suffix.lower(), "text")
        ]
        for document in read(source, field):
            match document.content:
                case str(sample):
                    pass
                case list(words):
                    sample = " ".join(words)
                case SentenceRecord() as sentence:
                    sample = sentence.text
                case blocks:
                    sample = next(blocks, "")
                    document = document._replace(content=chain([sample], blocks))
            yield document, pipelines.for_text(sample, document.name)


def _with_progress(sources: list[Source], stack: ExitStack) -> list[Source]:
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    columns = *Progress.get_default_columns(), DownloadColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    sizes = [source.size for source in sources if source.size is not None]
    task = stack.enter_context(bar).add_task(
        "Analysing", total=sum(sizes) if len(sizes) == len(sources) else None
    )
    return [replace(source, on_read=lambda size: bar.advance(task, size)) for source in sources]
