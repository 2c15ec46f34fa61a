"""`morphlex analyze`."""

import inspect
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from morphlex import streaming
from morphlex.choosing import Pipelines
from morphlex.cli import options
from morphlex.cli.inputs import read_documents, sources_of, with_progress
from morphlex.cli.options import choose, pipelines_of, say
from morphlex.cli.outputs import check_apart
from morphlex.errors import InputError
from morphlex.formats.destinations import output_file
from morphlex.formats.readers import input_format_of
from morphlex.formats.sources import Source
from morphlex.formats.writers import WRITERS, Writer, format_of
from morphlex.formats.writers.base import Plan
from morphlex.layers import registry
from morphlex.layers.lemmas import Lemmas
from morphlex.layers.reasons import Explanation
from morphlex.layers.tags import Tags
from morphlex.pipeline import batcher_of

_LATER_LAYERS = [kind.name for kind in registry.all_layers() if kind not in (Tags, Lemmas)]
_NO_LAYER = "words"


def _with_options_of_layers(command: Callable[..., None]) -> Callable[..., None]:
    """Put an option for each one that a layer declares in place of the command's `**`."""
    *own, _ = inspect.signature(command).parameters.values()
    declared = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[option.type | None, typer.Option(help=option.help)],
        )
        for name, option in registry.all_options().items()
    ]
    command.__signature__ = inspect.Signature([*own, *declared])  # type: ignore[attr-defined]
    return command


@_with_options_of_layers
def analyze(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Files or folders. [default: standard input]")
    ] = None,
    text: Annotated[str | None, typer.Option(help="Analyse this text instead of files.")] = None,
    lang: options.Lang = None,
    tagger: options.Tagger = None,
    model: options.Model = None,
    layers: Annotated[
        str | None,
        typer.Option(
            help=f"Add any of {', '.join(_LATER_LAYERS)}; or give `tags` or `words` for less."
        ),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say why each word got its tag.")
    ] = False,
    input_format: options.Input = None,
    field: options.Field = "text",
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
    jobs: options.Jobs = 1,
    **for_layers: Any,
) -> None:
    """Split text into sentences and words, and give their tags, features and lemmas."""
    output = None if str(output) == "-" else output
    on_terminal = output is None and sys.stdout.isatty()
    name = output_format or (output and format_of(output))
    writer = choose("format", name or ("table" if on_terminal or explain else "conllu"), WRITERS)
    if on_terminal and not writer.is_text:
        raise InputError(f"{name} is not text; name a file for it with --output")
    if text is not None and files:
        raise InputError("both files and --text were given; give one or the other")
    sources = sources_of(files or [Path("-")], encoding) if text is None else [Source.of_text(text)]
    given = {key: value for key, value in for_layers.items() if value is not None}
    check_apart(output, sources, [model, *given.values()])

    pipelines = pipelines_of(lang, tagger, model, **given)
    kinds = _layers(layers, explain, given, pipelines, writer)
    pipelines.require(kinds)
    has_treebanks = any(input_format_of(source, input_format) == "conllu" for source in sources)
    plan = Plan(registry.columns_of(kinds), not pipelines.named, has_treebanks)
    with ExitStack() as stack:
        file = stack.enter_context(output_file(output)) if output else sys.stdout.buffer
        if sys.stderr.isatty() and not on_terminal and text is None:
            sources = with_progress(sources, stack)
        assignments = read_documents(sources, input_format, field, pipelines)
        streaming.write(assignments, writer, plan, file, jobs)
        file.flush()


def _layers(
    asked: str | None,
    explain: bool,
    given: dict[str, Any],
    pipelines: Pipelines,
    writer: type[Writer[Any]],
) -> list[registry.Kind]:
    """Later layers come on top of tags and lemmas. An option, or a format, brings its own."""
    names = (asked or "").replace(",", " ").split()
    kinds = registry.layers_named(name for name in names if name != _NO_LAYER)
    setup = batcher_of(pipelines.named).setup if pipelines.named else None
    for kind in registry.all_layers():
        has_option = any(option.name in given for option in kind.options)
        if kind is not Tags and (has_option or (setup and setup.has_options_for(kind))):
            kinds.append(kind)
    if explain:
        kinds.append(Explanation)
    if asked is None or set(kinds) - {Tags}:
        kinds.append(Tags)
        if setup and not setup.has(Lemmas):
            say("the model's tags have no UPOS, so there are no lemmas; train it with --upos-map")
        else:
            kinds.append(Lemmas)
    return kinds + registry.layers_named(writer.more_layers(registry.columns_of(kinds)))
