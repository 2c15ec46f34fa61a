"""`morphlex concordance`."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer

from morphlex import streaming
from morphlex.cli import options
from morphlex.cli.inputs import expanded, read_documents, sources_of
from morphlex.documents.batch import Batch
from morphlex.errors import InputError
from morphlex.formats import escaping
from morphlex.formats.escaping import to_json
from morphlex.languages import get_language
from morphlex.languages.language import Language

_COLUMNS = {
    "form": ["norm"],
    "lemma": ["lemma"],
    "tag": ["xpos", "upos"],
    "upos": ["upos"],
    "xpos": ["xpos"],
}


class Line(NamedTuple):
    """A word in its context."""

    part: int  # of the task
    start: int
    left: str
    word: str
    right: str


def concordance(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORD] [FILE]...",
            help="What to find, unless --frequencies; then files or folders.",
        ),
    ] = None,
    by: Annotated[str, typer.Option(help=f"One of {', '.join(_COLUMNS)}.")] = "form",
    frequencies: Annotated[
        bool, typer.Option("--frequencies", help="Count every word instead.")
    ] = False,
    width: Annotated[
        int, typer.Option(min=0, max=2000, help="Characters of context on each side.")
    ] = 40,
    top: Annotated[int | None, typer.Option(min=0, help="Show only this many lines.")] = None,
    lang: options.Lang = None,
    tagger: options.Tagger = None,
    model: options.Model = None,
    input_format: options.Input = None,
    field: options.Field = "text",
    encoding: options.Encoding = "utf-8",
    jobs: options.Jobs = 1,
    as_json: options.Json = False,
) -> None:
    """Show a word in its contexts, or count words: by form, lemma or tag."""
    columns, given = options.choose("column", by, _COLUMNS), arguments or []
    if not frequencies and not (given and given[0].strip()):
        raise InputError("name a word to find, or give --frequencies")
    files = given if frequencies else given[1:]
    sources = sources_of([path for it in files or ["-"] for path in expanded(Path(it))], encoding)
    documents = read_documents(
        sources, input_format, field, options.pipelines_of(lang, tagger, model)
    )
    if frequencies:
        counts = Counter[str]()
        for _, more in streaming.in_tasks(documents, partial(_count, columns[0]), jobs):
            counts.update(more)
        for word, count in counts.most_common(top):
            print(
                to_json({by: word, "count": count})
                if as_json
                else f"{count}\t{escaping.line(word)}"
            )
        return
    tasks = streaming.in_tasks(documents, partial(_find, given[0], columns, width), jobs)
    lines = ((owners, line) for owners, found in tasks for line in found)
    for owners, (part, start, left, word, right) in islice(lines, top):
        name = owners[part].document.name
        if as_json:
            print(
                to_json(
                    {"document": name, "start": start, "left": left, "word": word, "right": right}
                )
            )
        else:
            cells = (escaping.printable(each) for each in (left, word, right, f"{name}:{start}"))
            print("{:>{width}}[{}]{:<{width}}  {}".format(*cells, width=width))


def _count(column: str, task: streaming.Task) -> Counter[str]:
    """Forms are counted in lower case, and words without a letter or a digit are not counted."""
    counts = Counter[str]()
    for sheet in streaming.sheets(task):
        values = sheet.batch.column(column)
        counts.update(map(str.lower, values) if column == "norm" else values)
    return (
        counts
        if column.endswith("pos")
        else Counter({it: n for it, n in counts.items() if any(map(str.isalnum, it))})
    )


def _find(wanted: str, columns: list[str], width: int, task: streaming.Task) -> list[Line]:
    lines = []
    for batch, code, indices, firsts, origins, _ in streaming.sheets(task):
        starts, ends = batch.column("start"), batch.column("end")
        for place in _places(wanted, columns, batch, get_language(code)):
            part = np.searchsorted(firsts, place, side="right") - 1
            start, end, first, last = starts[place], ends[place], firsts[part], firsts[part + 1] - 1
            left = batch.text[max(start - width, starts[first]) : start]
            right = batch.text[end : min(end + width, ends[last])]
            offset = start - int(origins[part])
            lines.append(Line(indices[part], offset, left, batch.text[start:end], right))
    return sorted(lines)


def _places(wanted: str, columns: list[str], batch: Batch, language: Language) -> Iterator[int]:
    """A form or a lemma matches in any case and spelling, and a tag only as it is."""
    key = language.fold(language.clean([wanted.strip()])[0])
    found = set()
    for name in columns:
        values = batch.column(name)
        fitting = (
            {wanted}
            if name.endswith("pos")
            else {it for it in set(values) if language.fold(it) == key}
        )
        found |= {place for place, value in enumerate(values) if value in fitting}
    return iter(sorted(found))
