"""`morphlex index` and `morphlex search`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

import morphlex
from morphlex.cli import options
from morphlex.cli.inputs import Found, find_documents, sources_of
from morphlex.errors import InputError
from morphlex.formats import escaping
from morphlex.formats.escaping import to_json
from morphlex.formats.sources import Source
from morphlex.languages import DEFAULT
from morphlex.search.records import Id, Record
from morphlex.search.storage import Storage
from morphlex.search.updates import SOURCE, Arrival, Update
from morphlex.search.weighting import BM25, WEIGHTINGS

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
    saved = None
    if Storage("index").head(folder).exists() or not files:
        saved = morphlex.Index.open(folder)
        differs = lang not in (None, saved.lang) or weighting not in (None, saved.weighting)
        if differs or senses or concepts:
            raise InputError(
                f"{folder} keeps its own options; leave them out, or name a new --index"
            )
    sources, emptied = _sources(files or [], encoding, may_be_empty=saved is not None)
    passed_over: list[Path] = []
    documents = find_documents(
        sources, input_format, field, with_language=lang is None, passed_over=passed_over
    )
    codes: Counter[str] = Counter()
    arrivals = _arrivals(documents, codes)
    first = list(islice(arrivals, _SAMPLE_DOCUMENTS))
    code = lang or max(codes, key=codes.__getitem__, default=DEFAULT)
    found = saved
    if found is None:
        found = morphlex.Index(code, weighting=weighting or BM25, senses=senses, concepts=concepts)

    def read_again(source: Source) -> Iterator[Arrival]:
        """With the records that were passed over for their language."""
        documents = find_documents([source], input_format, field, with_language=False)
        return _arrivals(documents, Counter())

    update = Update(found, folder)
    update.add(chain(first, arrivals))
    removed = {_id_in(found, name) for name in remove or ()}
    found.remove(*removed)
    read = {
        it.path: partial(read_again, it)
        for it in sources
        if it.path and _is_file(it) and it.path not in passed_over
    }
    dropped = update.drop_missing(files or (), read)
    if emptied and not dropped:
        raise emptied[0]
    found.save(folder, overwrite=False)
    options.say(
        f"{len(found)} documents in {folder} ({found.lang}): "
        f"{update.changed} added or changed, {dropped + len(removed)} removed"
    )


def _sources(
    paths: list[Path], encoding: str, may_be_empty: bool
) -> tuple[list[Source], list[InputError]]:
    """A folder with nothing to read is a mistake, unless its files have just been deleted."""
    sources, refusals = [], []
    for path in paths:
        try:
            sources += sources_of([path], encoding)
        except InputError as error:
            if not (may_be_empty and path.is_dir()):
                raise
            refusals.append(error)
    return sources, refusals


def _arrivals(documents: Iterable[Found], codes: Counter[str]) -> Iterator[Arrival]:
    """`codes` gains the length of the text in each language."""
    for source, document, code in documents:
        text = document.text()
        if code:
            codes[code] += len(text)
        path = source.path if _is_file(source) else None
        yield Arrival(path, document.name, Record(text, dict(document.fields)))


def _is_file(source: Source) -> bool:
    """A pipe can't be read again, and its name says nothing of what came through it."""
    return source.size is not None or (source.path is not None and source.path.is_file())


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
