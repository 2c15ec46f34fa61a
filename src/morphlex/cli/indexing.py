"""The work of `morphlex index`, which the other commands needn't import."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from morphlex.cli import options
from morphlex.cli.inputs import Found, find_documents, sources_of
from morphlex.errors import InputError
from morphlex.formats.sources import Source
from morphlex.languages import DEFAULT
from morphlex.search.index import Index
from morphlex.search.markup import MARKUP, MARKUP_OF_SUFFIX
from morphlex.search.records import Record
from morphlex.search.storage import Storage
from morphlex.search.updates import Arrival, Update, id_in
from morphlex.search.weighting import BM25

_SAMPLE_DOCUMENTS = 50


def update_index(
    files: list[Path],
    folder: Path,
    *,
    lang: str | None,
    weighting: str | None,
    senses: bool,
    concepts: Path | None,
    remove: list[str],
    input_format: str | None,
    field: str,
    encoding: str,
) -> None:
    saved = None
    if Storage("index").head(folder).exists() or not files:
        saved = Index.open(folder)
        differs = lang not in (None, saved.lang) or weighting not in (None, saved.weighting)
        if differs or senses or concepts:
            raise InputError(
                f"{folder} keeps its own options; leave them out, or name a new --index"
            )
    sources, emptied = _sources(files, encoding, may_be_empty=saved is not None)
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
        found = Index(code, weighting=weighting or BM25, senses=senses, concepts=concepts)

    def read_again(source: Source) -> Iterator[Arrival]:
        """With the records that were passed over for their language."""
        documents = find_documents([source], input_format, field, with_language=False)
        return _arrivals(documents, input_format, Counter())

    update = Update(found, folder)
    update.add(chain(first, arrivals))
    removed = {id_in(found, name) for name in remove}
    found.remove(*removed)
    read = {
        it.path: partial(read_again, it)
        for it in sources
        if it.path and _is_file(it) and it.path not in passed_over
    }
    dropped = update.drop_missing(files, read)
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
