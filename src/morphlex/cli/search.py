"""`morphlex index` and `morphlex search`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import morphlex
from morphlex.cli import options
from morphlex.cli.inputs import Found, find_documents, sources_of
from morphlex.errors import InputError
from morphlex.formats import escaping
from morphlex.formats.escaping import to_json
from morphlex.formats.sources import Source
from morphlex.languages import DEFAULT
from morphlex.search.filters import parse_conditions
from morphlex.search.markup import MARKUP, MARKUP_OF_SUFFIX
from morphlex.search.records import Id, Record
from morphlex.search.storage import Storage
from morphlex.search.updates import SOURCE, Arrival, Update
from morphlex.search.weighting import BM25, WEIGHTINGS

if TYPE_CHECKING:  # these load Numba, which the other commands must not wait for
    from morphlex.search.hits import Hit
    from morphlex.search.snippets import Piece

_STYLES = {"query": "\033[1m", "wordnet": "\033[4m"}  # bold, and underlined
_INDENT = " " * 9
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
    arrivals = _arrivals(documents, input_format, codes)
    first = list(islice(arrivals, _SAMPLE_DOCUMENTS))
    code = lang or max(codes, key=codes.__getitem__, default=DEFAULT)
    found = saved
    if found is None:
        found = morphlex.Index(code, weighting=weighting or BM25, senses=senses, concepts=concepts)

    def read_again(source: Source) -> Iterator[Arrival]:
        """With the records that were passed over for their language."""
        documents = find_documents([source], input_format, field, with_language=False)
        return _arrivals(documents, input_format, Counter())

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


def _arrivals(
    documents: Iterable[Found], input_format: str | None, codes: Counter[str]
) -> Iterator[Arrival]:
    """`codes` gains the length of the text in each language."""
    for source, document, code in documents:
        text = document.text()
        if code:
            codes[code] += len(text)
        path = source.path if _is_file(source) else None
        fields = dict(document.fields)
        markup = MARKUP_OF_SUFFIX.get(source.suffix) if input_format is None else None
        if path and "html" in (markup, input_format):  # its lines and headings are in the markup
            text, markup = "".join(source.blocks()), "html"
        if markup:
            fields[MARKUP] = markup
        yield Arrival(path, document.name, Record(text, fields))


def _is_file(source: Source) -> bool:
    """A pipe can't be read again, and its name says nothing of what came through it."""
    return source.size is not None or (source.path is not None and source.path.is_file())


def _id_in(index: "morphlex.Index", name: str) -> Id:
    """The command line has only strings, while an index made in Python may have numbers."""
    is_number = name.removeprefix("-").isdecimal()
    return int(name) if is_number and name not in index and int(name) in index else name


def search(
    query: Annotated[
        str, typer.Argument(help='Words, with "a phrase", +required, -excluded, prefix*.')
    ] = "",
    folder: Folder = _USUAL_FOLDER,
    k: Annotated[int, typer.Option("-k", "--top", min=0, help="How many hits.")] = 10,
    offset: Annotated[int, typer.Option(min=0, help="How many better hits to leave out.")] = 0,
    where: Annotated[
        list[str] | None, typer.Option(help="A field's value, as in year=2024 or 'year>=2020'.")
    ] = None,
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
    conditions = parse_conditions(where or ())
    if like is None:
        hits = found.search(
            query, k, offset=offset, where=conditions, expand=expand, weighting=weighting
        )
    else:
        hits = found.similar(_id_in(found, like), k, offset=offset, where=conditions)
    for hit in hits:
        print(to_json(_as_data(hit, explain)) if as_json else _as_text(hit, explain))
    if not hits.total:
        options.say("no document matches")
    elif len(hits) < hits.total:
        shown = f"hits {offset + 1} to {offset + len(hits)}" if hits else "none"
        options.say(f"showing {shown} of {hits.total}")
    if hits.suggestion:
        options.say(f"did you mean: {hits.suggestion}")


def _as_data(hit: "Hit", explain: bool) -> dict[str, Any]:
    data = {
        "id": hit.id,
        "score": hit.score,
        "snippet": hit.snippet,
        "fields": {name: it for name, it in hit.fields.items() if name not in (SOURCE, MARKUP)},
        "title": hit.title,
        "section": hit.section,
        "line": hit.line,
    }
    if explain:
        data["explanation"] = [it._asdict() for it in hit.explanation]
    return data


def _as_text(hit: "Hit", explain: bool) -> str:
    lines = [f"{hit.score:7.3f}  {escaping.line(str(hit.id))}"]
    section = "" if hit.section == hit.title else escaping.line(hit.section)
    heading = " > ".join(filter(None, [_shown(hit.title_pieces), section]))
    line = f"line {hit.line}" if hit.line > 1 else ""
    place = ", ".join(filter(None, [heading, line]))
    lines += [_INDENT + it for it in (place, _shown(hit.pieces)) if it]
    for term, origin, score in hit.explanation if explain else ():
        lines.append(f"{score:16.3f}  {escaping.line(f'{term} ({origin})')}")
    return "\n".join(lines)


def _shown(pieces: "list[Piece]") -> str:
    from morphlex.search.hits import marked_up

    pieces = [it._replace(text=escaping.printable(it.text)) for it in pieces]
    if not sys.stdout.isatty():
        return marked_up(pieces).strip()
    return "".join(f"{_STYLES[mark]}{it}\033[0m" if mark else it for it, mark in pieces).strip()
