"""`morphlex index` and `morphlex search`."""

from pathlib import Path
from typing import Annotated

import typer

import morphlex
from morphlex.cli import options
from morphlex.errors import InputError
from morphlex.formats import escaping
from morphlex.formats.escaping import to_json
from morphlex.search.weighting import WEIGHTINGS

_USUAL_FOLDER = Path(".morphlex-index")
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
    from morphlex.cli.indexing import update_index

    update_index(
        files or [],
        folder,
        lang=lang,
        weighting=weighting,
        senses=senses,
        concepts=concepts,
        remove=remove or [],
        input_format=input_format,
        field=field,
        encoding=encoding,
    )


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
    from morphlex.cli.hits import as_data, as_text
    from morphlex.search.filters import parse_conditions
    from morphlex.search.updates import id_in

    found = morphlex.Index.open(folder)
    if keywords is not None:
        for word, weight in found.keywords(id_in(found, keywords), k):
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
        hits = found.similar(id_in(found, like), k, offset=offset, where=conditions)
    for hit in hits:
        print(to_json(as_data(hit, explain)) if as_json else as_text(hit, explain))
    if not hits.total:
        options.say("no document matches")
    elif len(hits) < hits.total:
        shown = f"hits {offset + 1} to {offset + len(hits)}" if hits else "none"
        options.say(f"showing {shown} of {hits.total}")
    if hits.suggestion:
        options.say(f"did you mean: {hits.suggestion}")
