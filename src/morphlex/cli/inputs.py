"""From a command's files and folders to documents, each with its pipeline."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path

from morphlex.cli.options import Pipelines, choose, say
from morphlex.documents.records import SentenceRecord
from morphlex.errors import InputError
from morphlex.formats.readers import INPUT_OF_SUFFIX, READERS, InputDocument
from morphlex.formats.sources import Source, files_in
from morphlex.pipeline import Pipeline


def paths_of(arguments: list[Path], output: Path | None = None) -> Iterator[Path]:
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


def reader_of(source: Source, name: str | None) -> Callable[[Source, str], Iterator[InputDocument]]:
    usual = INPUT_OF_SUFFIX.get(Path(source.name).suffix.lower(), "text")
    return choose("input format", name or usual, READERS)


def read_documents(
    sources: list[Source], input_format: str | None, field: str, pipelines: Pipelines
) -> Iterator[tuple[InputDocument, Pipeline]]:
    for source in sources:
        pipelines.previous = None
        for document in reader_of(source, input_format)(source, field):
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


def with_progress(sources: list[Source], stack: ExitStack) -> list[Source]:
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    columns = *Progress.get_default_columns(), DownloadColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    sizes = [source.size for source in sources if source.size is not None]
    task = stack.enter_context(bar).add_task(
        "Analysing", total=sum(sizes) if len(sizes) == len(sources) else None
    )
    return [replace(source, on_read=lambda size: bar.advance(task, size)) for source in sources]
