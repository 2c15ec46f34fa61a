"""From a command's files and folders to documents, each with its language."""

import glob
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from morphlex.choosing import Pipelines
from morphlex.cli.options import choose, say
from morphlex.documents.records import SentenceRecord
from morphlex.errors import ForeignTextError, InputError
from morphlex.formats.readers import INPUT_OF_SUFFIX, READERS, InputDocument, input_format_of
from morphlex.formats.sources import Source, files_in
from morphlex.languages.chooser import LanguageChooser
from morphlex.languages.scripts import identify, language_of
from morphlex.streaming import Assignment

_MOST_NAMED = 10
_SAMPLE_SENTENCES = 200


class Found(NamedTuple):
    source: Source
    document: InputDocument
    code: str | None  # the language that prevails at its start, if that was sought and shows


def expanded(path: Path) -> list[Path]:
    """The files that a wildcard stands for."""
    if os.path.lexists(path):
        return [path]
    pattern = str(path).replace("[", "[[]")  # only * and ? are wildcards
    return sorted(map(Path, glob.glob(pattern, recursive=True))) or [path]


def sources_of(
    arguments: list[Path],
    encoding: str = "utf-8",
    passed_over: list[Path] | None = None,
) -> list[Source]:
    """The files that a command's arguments name, and those in its folders.

    Args:
        arguments: Files, folders, or `-` for standard input.
        encoding: That of the files that have no byte-order mark.
        passed_over: Gains the files of other kinds, and the files and folders that can't be read.
    """
    sources = []
    for argument in arguments:
        if argument.is_dir():
            paths = _paths_in(argument, [] if passed_over is None else passed_over)
            sources += [replace(Source.of_path(it, encoding), is_in_folder=True) for it in paths]
        else:
            sources.append(Source.of_path(argument, encoding))
    return sources


def _paths_in(folder: Path, passed_over: list[Path]) -> list[Path]:
    paths, others, unreadable = files_in(folder, INPUT_OF_SUFFIX)
    if folder in unreadable:
        raise InputError(f"{folder}: {unreadable[folder]}; check its permissions")
    for path, reason in unreadable.items():
        say(f"passing over {path}: {reason}")
    known = ", ".join(filter(None, INPUT_OF_SUFFIX))
    if not paths:
        raise InputError(f"{folder} has no file ending in {known}; name the files themselves")
    if others:
        names = ", ".join(map(str, others[:_MOST_NAMED]))
        more = " and others" if len(others) > _MOST_NAMED else ""
        say(f"skipping {len(others)} file(s) not ending in {known}: {names}{more}")
    passed_over += [*others, *unreadable]
    return paths


def reader_of(source: Source, name: str | None) -> Callable[[Source, str], Iterator[InputDocument]]:
    return choose("input format", input_format_of(source, name), READERS)


def find_documents(
    sources: Iterable[Source],
    input_format: str | None,
    field: str,
    *,
    with_language: bool,
    passed_over: list[Path] | None = None,
) -> Iterator[Found]:
    """The documents of the sources, less those that are named on standard error instead.

    Those are the foreign records of a file, and the files of a folder that are foreign,
    binary or malformed from their start. A file
    that was named itself is refused if nothing in it is left, and so is a folder.

    Args:
        sources: As `sources_of` gives them.
        input_format: One of `READERS`; by default each file's suffix decides.
        field: The text's field in a record.
        with_language: Whether to find each document's language, and leave out the foreign ones.
        passed_over: Gains each file that is passed over whole.
    """
    has_found = has_passed_over = False
    for source in sources:
        documents = reader_of(source, input_format)(source, field)
        found = (_identified if with_language else _unidentified)(source, documents)
        try:
            first = next(found, None)
        except InputError as error:
            if not (source.is_in_folder and source.path):
                raise
            say(f"passing over {error}")
            has_passed_over = True
            if passed_over is not None:
                passed_over.append(source.path)
            continue
        if first:
            has_found = True
            yield first
            yield from found
    if has_passed_over and not has_found:
        raise InputError("every file was passed over, so there is nothing to read")


def _unidentified(source: Source, documents: Iterator[InputDocument]) -> Iterator[Found]:
    for document in documents:
        yield Found(source, _opened(document)[0], None)


def _identified(source: Source, documents: Iterator[InputDocument]) -> Iterator[Found]:
    for first in documents:
        follow = _sentences if isinstance(first.content, SentenceRecord) else _records
        yield from follow(source, chain([first], documents))


def _sentences(source: Source, documents: Iterator[InputDocument]) -> Iterator[Found]:
    """A treebank is one text, which stays whole though it has a foreign sentence."""
    first = list(islice(documents, _SAMPLE_SENTENCES))
    code = LanguageChooser(source.name).prevailing("\n\n".join(it.text() for it in first))
    for document in chain(first, documents):
        finding = identify(document.text(), code)
        if finding.objection:
            say(f"{document.name}: the sentence {finding.objection}; it is kept all the same")
        code = finding.code or code
        yield Found(source, document, code)


def _records(source: Source, documents: Iterator[InputDocument]) -> Iterator[Found]:
    code: str | None = None
    refusals, has_found = 0, False
    held: ForeignTextError | None = None  # not named yet, since it may be the file's only text
    for document in documents:
        if held:
            say(f"passing over {held}")
            held = None
        document, sample = _opened(document)
        try:
            code = _language(sample, document.name, code)
        except ForeignTextError as error:
            refusals, held = refusals + 1, error
            continue
        has_found = True
        yield Found(source, document, code)
    if held and not has_found and refusals == 1:
        raise held
    if held:
        say(f"passing over {held}")
    if refusals and not has_found:
        raise ForeignTextError(
            f"{source.name}: all {refusals} records are in other languages; "
            "to analyse them anyway, give --lang"
        )


def _language(sample: str, place: str, previous: str | None) -> str | None:
    """Of several paragraphs, the language that has most of the text."""
    if "\n" not in sample and "\r" not in sample:
        return language_of(sample, place, previous)
    return LanguageChooser(place, previous).prevailing(sample)


def _opened(document: InputDocument) -> tuple[InputDocument, str]:
    """With its text or, if that comes in blocks, the first, where a binary file shows itself."""
    if isinstance(document.content, str):
        return document, document.content
    if not isinstance(document.content, Iterator):
        return document, document.text()
    blocks = list(islice(document.content, 2))  # a short file shows a broken end only after it
    return document._replace(content=chain(blocks, document.content)), "".join(blocks[:1])


def read_documents(
    sources: list[Source], input_format: str | None, field: str, pipelines: Pipelines
) -> Iterator[Assignment]:
    """What `find_documents` gives, each with the pipeline that is named or of its language."""
    for found in find_documents(sources, input_format, field, with_language=not pipelines.named):
        yield pipelines.assign(found.document, found.code)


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
