"""`morphlex index` and `morphlex search`."""

import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import typer

import morphlex
from morphlex.cli import options
from morphlex.cli.inputs import reader_of, sources_of
from morphlex.documents.cells import to_json
from morphlex.errors import InputError
from morphlex.formats import escaping
from morphlex.formats.sources import Source
from morphlex.languages.scripts import language_of
from morphlex.search.storage import FILE
from morphlex.search.weighting import WEIGHTINGS

_USUAL_FOLDER = Path(".morphlex-index")
_SOURCE = "morphlex:source"  # a stored field: the file that the document came from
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
    documents = (
        it
        for source in sources_of(files or [])
        for it in _documents(source.path or Path("-"), input_format, field, encoding)
    )
    if (folder / FILE).exists() or not files:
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
            or language_of(" ".join(it["text"][:2000] for _, it in first), str(files[0]))
            or "en"
        )
        found = morphlex.Index(
            code, weighting=weighting or "bm25", senses=senses, concepts=concepts
        )
        documents = chain(first, documents)  # type: ignore[assignment]

    seen: set[str] = set()
    changed: list[str] = []

    def changes() -> Iterator[tuple[str, dict[str, Any]]]:
        for name, document in documents:
            is_anothers = name in found and found[name].get(_SOURCE) not in (
                None,
                document[_SOURCE],
            )
            if name in seen or (is_anothers and Path(found[name][_SOURCE]).exists()):
                raise InputError(
                    f"{document[_SOURCE]}: another document has the id {name!r}; give each its own"
                )
            seen.add(name)
            if name not in found or found[name] != document:
                changed.append(name)
                yield name, document

    unseen = {name: found[name].get(_SOURCE) for name in found}
    found.add(changes())
    roots = [path.resolve() for path in files or ()]
    gone = [
        name
        for name, source in unseen.items()
        if name not in seen and source and any(map(Path(source).is_relative_to, roots))
    ]
    found.remove(*gone, *remove or ())
    found.save(folder)
    options.say(
        f"{len(found)} documents in {folder} ({found.lang}): "
        f"{len(changed)} added or changed, {len(gone) + len(remove or ())} removed"
    )


def _documents(
    path: Path, input_format: str | None, field: str, encoding: str
) -> Iterator[tuple[str, dict[str, Any]]]:
    """A record's id is its field of that name, or else its file and line."""
    source = Source.of_path(path, encoding)
    for document in reader_of(source, input_format)(source, field):
        text = document.text()
        own = next(
            (it for name, it in document.fields.items() if name.lower() in ("id", "_id")), None
        )
        yield (
            str(document.name if own in (None, "") else own),
            {**document.fields, _SOURCE: str(path.resolve()), "text": text},
        )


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
        for word, weight in found.keywords(keywords, k):
            print(
                to_json({"word": word, "weight": weight})
                if as_json
                else f"{weight:7.3f}  {escaping.line(word)}"
            )
        return
    hits = (
        found.search(query, k, expand=expand, weighting=weighting)
        if like is None
        else found.similar(like, k)
    )
    marks = ("\033[1m", "\033[0m") if sys.stdout.isatty() else ("**", "**")
    for hit in hits:
        shares = hit.explanation if explain else []
        if as_json:
            fields = {name: value for name, value in hit.fields.items() if name != _SOURCE}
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
