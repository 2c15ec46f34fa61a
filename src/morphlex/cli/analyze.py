"""`morphlex analyze`."""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, Any

import typer

import morphlex
from morphlex import streaming
from morphlex.cli import options
from morphlex.cli.inputs import read_documents, sources_of, with_progress
from morphlex.cli.options import Pipelines, choose, say
from morphlex.errors import InputError, require_extra
from morphlex.formats.destinations import whole_or_nothing
from morphlex.formats.sources import Source
from morphlex.formats.writers import WRITERS
from morphlex.layers.stack import LAYERS, USUAL_LAYERS
from morphlex.pipeline import check_layers

_FORMATS = {**WRITERS, "parquet": None}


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
    grammar: Annotated[
        Path | None, typer.Option(help="Find chunks by this grammar, as for NLTK's RegexpParser.")
    ] = None,
    loop: Annotated[int, typer.Option(min=1, help="How often the grammar's stages run.")] = 1,
    names: Annotated[
        Path | None, typer.Option(help="Your own names and patterns, with their entity labels.")
    ] = None,
    senses: Annotated[
        str | None, typer.Option(help="Choose senses by learnt, graph, lesk or first.")
    ] = None,
    concepts: options.Concepts = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say why each word got its tag.")
    ] = False,
    layers: Annotated[
        str | None,
        typer.Option(
            help=f"Add any of {', '.join(LAYERS[2:])}; or give `tags` or `words` for less."
        ),
    ] = None,
    input_format: options.Input = None,
    field: options.Field = "text",
    encoding: options.Encoding = "utf-8",
    output_format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            help=f"One of {', '.join(_FORMATS)}. "
            "[default: by the output's suffix, else table on a terminal, else conllu]",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to this file, whole or not at all.")
    ] = None,
    jobs: options.Jobs = 1,
) -> None:
    """Split text into sentences and words, and give their tags, features and lemmas."""
    output = None if str(output) == "-" else output
    on_terminal = output is None and sys.stdout.isatty()
    suffix = output.suffix[1:].lower() if output else ""
    usual = suffix if suffix in _FORMATS else "table" if on_terminal or explain else "conllu"
    writer = choose("format", output_format or usual, _FORMATS)
    if not writer:
        require_extra("arrow", "pyarrow")
        if on_terminal:
            raise InputError("Parquet is not text; name a file for it with --output")
    if text is not None and files:
        raise InputError("both files and --text were given; give one or the other")
    if text is None:
        sources = sources_of(files or [Path("-")], encoding, output)
    else:
        sources = [Source.of_text(text)]
    for_tags = {"order": order, "rules": rules, "lexicon": lexicon, "base_model": base_model}
    later = {
        "grammar": _grammar(grammar, loop),
        "names": names,
        "senses": senses,
        "concepts": concepts,
    }
    pipelines = Pipelines(lang, tagger, model, **for_tags, **later)
    implied = {
        "chunks": grammar,
        "entities": names,
        "senses": senses or concepts,
        "explanation": explain,
    }
    wanted = _layers(
        layers, [name for name, is_implied in implied.items() if is_implied], pipelines
    )

    with ExitStack() as stack:
        file = stack.enter_context(whole_or_nothing(output)) if output else sys.stdout.buffer
        if sys.stderr.isatty() and not on_terminal and text is None:
            sources = with_progress(sources, stack)
        documents = read_documents(sources, input_format, field, pipelines)
        if writer:
            pieces = streaming.analyze(documents, writer, wanted, jobs)
            file.writelines(stack.enter_context(closing(pieces)))
        else:
            from morphlex.formats.writers import parquet

            parquet.write(documents, wanted, jobs, file)
        file.flush()


def _grammar(path: Path | None, loop: int) -> Any:
    return path and morphlex.ChunkGrammar.read(path, loop=loop)


def _layers(given: str | None, implied: list[str], pipelines: Pipelines) -> list[str]:
    """The later layers come on top of the usual ones."""
    nlp, names = pipelines.named, (given or "").replace(",", " ").split()
    implied += [name for name in ("chunks", "entities") if nlp and getattr(nlp.choices, name)]
    wanted = check_layers([name for name in names if name != "words"] + implied)
    if given is not None and set(wanted) <= {"tags"}:
        return wanted
    if nlp and not nlp.has_upos:
        say("the model's tags have no UPOS, so there are no lemmas; train it with --upos-map")
        return ["tags", *wanted]
    return [*USUAL_LAYERS, *wanted]
