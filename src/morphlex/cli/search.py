"""`morphlex index` and `morphlex search`."""

import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

import morphlex
from morphlex.cli import options
from morphlex.cli.inputs import paths_of, reader_of
from morphlex.documents.cells import to_json
from morphlex.errors import InputError
from morphlex.formats import escaping
from morphlex.formats.sources import Source
from morphlex.languages.scripts import language_of
from morphlex.search.records import Id, Record
from morphlex.search.storage import Storage
from morphlex.search.updates import SOURCE, Update
from morphlex.search.weighting import WEIGHTINGS

_USUAL_FOLDER = Path(".morphlex-index")
_SAMPLE_DOCUMENTS = 50
Folder = Annotated[Path, typer.Option("--index", help="The index's folder.")]
Weighting = Annotated[
    str | None, typer.Option(help=f"One of {', '.join(WEIGHTINGS)}. [default: bm25]")
]


def index(
    files: Annotated[list[Path] | None, typer.Argument(help="Files or folders.")] = None,
    folder: Folder = _USUAL_FOLDER,
    lang: options.Lang = None,
    weighting: Weighting = None,
    senses: Annotated[
        bool, typer.Option("--senses", help="Match nouns only in the same sense.")
    ] = False,
    concepts: options.Concepts = None,
    remove: Annotated[
        list[str] | None, typer.Option(help="Remove the document with this id.")
    ] = None,
    input_format: options.Input = None,
    field: options.Field = "text",
    encoding: options.Encoding = "utf-8",
) -> None:
    """Make an index of documents, or bring it up to date with them."""
    if not files and not remove:
        raise InputError("name the files or folders to index")
    paths = list(paths_of(files or []))
    documents: Iterator[tuple[Path, str, Record]] = (
        it for path in paths for it in _documents(path, input_format, field, encoding)
    )
    if Storage("index").head(folder).exists() or not files:
        found = morphlex.Index.open(folder)
        if (
            lang not in (None, found.lang)
            or weighting not in (None, found.weighting)
            or senses
            or concepts
        ):
            raise InputError(
                f"{folder} keeps its own options; leave them out, or name a new --index"
            )
    else:
        first = list(islice(documents, _SAMPLE_DOCUMENTS))
        code = (
            lang
            or language_of(" ".join(it.text[:2000] for _, _, it in first), str(files[0]))
            or "en"
        )
        found = morphlex.Index(
            code, weighting=weighting or "bm25", senses=senses, concepts=concepts
        )
        documents = chain(first, documents)

    update = Update(found, folder)
    update.add(documents)
    removed = {_id_in(found, name) for name in remove or ()}
    found.remove(*removed)
    dropped = update.drop_missing(files or (), paths)
    found.save(folder, overwrite=False)
    options.say(
        f"{len(found)} documents in {folder} ({found.lang}): "
        f"{update.changed} added or changed, {dropped + len(removed)} removed"
    )


def _documents(
    path: Path, input_format: str | None, field: str, encoding: str
) -> Iterator[tuple[Path, str, Record]]:
    source = Source.of_path(path, encoding)
    for document in reader_of(source, input_format)(source, field):
        yield path, document.name, Record(document.text(), dict(document.fields))


def _id_in(index: "morphlex.Index", name: str) -> Id:
    """The command line has only strings, while an index made in Python may have numbers."""
    is_number = name.removeprefix("-").isdecimal()
    return int(name) if is_number and name not in index and int(name) in index else name


def search(
    query: Annotated[str, typer.Argument(help='Words, and "phrases in quotes".')] = "",
    folder: Folder = _USUAL_FOLDER,
    k: Annotated[int, typer.Option("-k", "--top", min=0, help="How many hits.")] = 10,
    expand: Annotated[bool, typer.Option(help="Go beyond the query's own terms.")] = True,
    weighting: Weighting = None,
    like: Annotated[
        str | None, typer.Option(help="Find documents like the one with this id.")
    ] = None,
    keywords: Annotated[
        str | None, typer.Option(help="Show the key words of this document.")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show each term's share.")] = False,
    as_json: options.Json = False,
) -> None:
    """Find documents, whatever the inflection, the spelling or the synonym."""
    found = morphlex.Index.open(folder)
    if keywords is not None:
        for word, weight in found.keywords(_id_in(found, keywords), k):
            print(
                to_json({"word": word, "weight": weight})
                if as_json
                else f"{weight:7.3f}  {escaping.line(word)}"
            )
        return
    hits = (
        found.search(query, k, expand=expand, weighting=weighting)
        if like is None
        else found.similar(_id_in(found, like), k)
    )
    marks = ("\033[1m", "\033[0m") if sys.stdout.isatty() else ("**", "**")
    for hit in hits:
        shares = hit.explanation if explain else []
        if as_json:
            fields = {name: value for name, value in hit.fields.items() if name != SOURCE}
            record = {"id": hit.id, "score": hit.score, "snippet": hit.snippet, "fields": fields}
            print(
                to_json(
                    record | ({"explanation": [it._asdict() for it in shares]} if explain else {})
                )
            )
            continue
        pieces = ((escaping.printable(text), is_match) for text, is_match in hit.highlights)
        print(f"{hit.score:7.3f}  {escaping.line(str(hit.id))}")
        print(
            " " * 8,
            "".join(text.join(marks) if is_match else text for text, is_match in pieces).strip(),
        )
        for share in shares:
            print(f"{share.score:16.3f}  {escaping.line(f'{share.term} ({share.origin})')}")
    if not hits:
        options.say("no document matches")
