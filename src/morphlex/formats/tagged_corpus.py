"""Read a tagged corpus, in whichever of the usual formats it is."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from xml.parsers import expat

from morphlex.documents.records import SentenceRecord, TokenRecord, Treebank, WordRecord, retag
from morphlex.documents.tags import UPOS, Tag
from morphlex.errors import ChoiceError, InputError
from morphlex.formats import conllu
from morphlex.formats.sources import FilePath, Source, cell_splitter, files_in

# Files or folders; or sentences, each a list of words with their tags.
TaggedCorpus = FilePath | Iterable[FilePath] | Iterable[Sequence[tuple[str, str]]] | Treebank
Lines = Iterable[tuple[int, str]]

_INLINE = {
    "word<TAG>": re.compile(r"(.+?)<([^<>]{1,40})>"),
    "word/TAG": re.compile(r"(.+)/([^/]+)"),
    "word_TAG": re.compile(r"(.+?)_([^_a-z][^a-z]{0,39}|[^_]+)\Z"),
}
FORMATS = ("conllu", "columns", *_INLINE, "xml")
_SUFFIXES = ("", ".txt", ".conllu", ".conll", ".tsv", ".csv", ".pos", ".tagged", ".xml")
_MARKUP = re.compile(r"</?(?:Sentence|Corpora|s|p|doc|text)(?:\s[^<>]*)?>\s*|-DOCSTART-.*", re.I)
_HEADER = re.compile(r"(?:word|token|form) (?:tag|[ux]?pos|label|chunk|entity|ner|iob)", re.I)
_SAMPLE_LINES = 200
_LAYERS = ("tags", "chunks", "entities")
_IOB = re.compile(r"O|[BIESLU]-\S+")


def read_corpus(
    corpus: TaggedCorpus, format: str | None = None, encoding: str = "utf-8", layer: str = "tags"
) -> Treebank:
    """Tags that are all universal ones are read as UPOS, and any others as XPOS."""
    if format is not None and format not in FORMATS:
        raise ChoiceError.among("corpus format", format, FORMATS)
    if layer not in _LAYERS:
        raise ChoiceError.among("layer", layer, _LAYERS)
    sentences: Treebank = []
    for item in [corpus] if isinstance(corpus, str | os.PathLike) else corpus:
        if isinstance(item, SentenceRecord):
            sentences.append(item)
        elif isinstance(item, str | os.PathLike):
            for path in files_in(Path(item), _SUFFIXES)[0] if Path(item).is_dir() else [Path(item)]:
                sentences += _read(Source.of_path(path, encoding), format, layer != "tags")
        elif item:
            sentences.append(SentenceRecord.of_words(map(WordRecord.of_pair, item)))
    if not sentences:
        raise InputError("the corpus has no sentences; give one with some tagged words")
    tags = {word.tag for sentence in sentences for word in sentence.words}
    if layer != "tags" and (other := [it.short for it in tags if not _IOB.fullmatch(it.short)]):
        raise InputError(
            f"{min(other)!r} is not an IOB tag; {layer} need tags like B-NP, I-NP and O"
        )
    if all(not tag.upos and tag.xpos in UPOS for tag in tags):
        retag(sentences, lambda tag: tag._replace(upos=tag.xpos, xpos=""))
    return sentences


def _word(form: str, tag: str) -> WordRecord:
    return WordRecord(form.strip(), Tag(xpos=tag.strip()))


def _read(source: Source, format: str | None, is_iob: bool) -> Iterator[SentenceRecord]:
    if format == "xml" or (not format and source.name.lower().endswith(".xml")):
        return iter(_xml(source))
    lines = source.lines()
    top = list(islice(lines, _SAMPLE_LINES))
    sample = [line.strip() for line in top if line.strip() and not _is_aside(line.strip())]
    if not format and source.name.lower().endswith(".conllu"):
        format = "conllu"
    format = format or _format_of(sample)
    if format == "conllu":
        return conllu.parse(chain(top, lines), source.name)
    numbered = enumerate(map(str.strip, chain(top, lines)), 1)
    if format == "columns":
        return _columns(numbered, sample, is_iob, partial(InputError.at, source.name))
    return _inline(numbered, format, partial(InputError.at, source.name))


def _is_aside(line: str) -> bool:
    """Markup around sentences, or a comment. The word # has a tag of punctuation or capitals."""
    is_comment = line.startswith("# ") and any(map(str.islower, line)) and "\t" not in line
    return is_comment or bool(_MARKUP.fullmatch(line))


def _format_of(sample: Sequence[str]) -> str:
    if any(line.count("\t") == 9 for line in sample):
        return "conllu"
    firsts = [line.split()[0][:200] for line in sample]
    votes = {name: sum(map(bool, map(form.match, firsts))) for name, form in _INLINE.items()}
    best = max(votes, key=votes.__getitem__)
    return best if 2 * votes[best] > len(sample) else "columns"


def _inline(
    lines: Lines, format: str, error: Callable[[int, str], InputError]
) -> Iterator[SentenceRecord]:
    """A sentence a line. Words with nothing between them, as in किताब<NN>हरू<HRU>, are one token."""
    pattern = _INLINE[format]
    for number, line in lines:
        if not line or _is_aside(line):
            continue
        sentence = SentenceRecord()
        for cell in line.split():
            words, end = [], 0
            while match := pattern.match(cell, end):
                words.append(_word(*match.groups()))
                end = match.end()
            if end < len(cell):
                raise error(number, f"{cell[:40]!r} is not {format}; give each word its tag")
            sentence.tokens.append(TokenRecord("".join(word.form for word in words), words))
        yield sentence


def _columns(
    lines: Lines, sample: Sequence[str], is_iob: bool, error: Callable[[int, str], InputError]
) -> Iterator[SentenceRecord]:
    """A word and its tag a line, perhaps after the word's number, and blank lines between."""
    split = cell_splitter(sample)
    rows = list(map(split, sample))
    [(width, _)] = Counter(len(cells) for cells in rows if cells).most_common(1) or [(2, 0)]
    first = int(width > 2 and 2 * sum(cells[0].isdigit() for cells in rows if cells) > len(rows))
    # IOB tags may stand after other columns, such as the parts of speech.
    fits = Counter(
        n for cells in rows for n, it in enumerate(cells) if is_iob and _IOB.fullmatch(it)
    )
    tag = max((n for n in fits if first < n < width and 2 * fits[n] > len(rows)), default=first + 1)
    headers = [n for n, cells in enumerate(rows[:5]) if _HEADER.match(" ".join(cells[first:]))]
    heading = {*sample[: headers[0] + 1]} if headers else set()  # with any title above it
    numbered = (
        (number, [] if line in heading or _MARKUP.fullmatch(line) else split(line))
        for number, line in lines
        if not line.startswith("# ") or not _is_aside(line)
    )
    for is_sentence, group in groupby(numbered, lambda row: bool(row[1])):
        if is_sentence:
            words = []
            for number, cells in group:
                if len(cells) != width or width < 2 or not cells[first] or not cells[tag]:
                    problem = f"{max(width, 2)} columns are needed, a word and its tag first"
                    raise error(
                        number, f"{problem}; mend the line, or name the format with --input"
                    )
                words.append(_word(cells[first], cells[tag]))
            yield SentenceRecord.of_words(words)


def _xml(source: Source) -> Treebank:
    """The Nepali National Corpus's: words in <w ctag="NN"> within <s>, in any encoding of XML."""
    parser = expat.ParserCreate()
    sentences: list[list[WordRecord]] = [[]]
    tag, text = "", list[str]()

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal tag
        if name == "w":
            text.clear()
            if not (tag := attributes.get("ctag", "").strip()):
                problem = 'the word has no tag; write it like <w ctag="NN">'
                raise InputError.at(source.name, parser.CurrentLineNumber, problem)

    def end(name: str) -> None:
        if name == "w" and "".join(text).strip():
            sentences[-1].append(_word("".join(text), tag))
        elif name == "s":
            sentences.append([])

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text.append
    try:
        with source.open() as file:
            parser.ParseFile(file)
    except expat.ExpatError as error:
        problem = f"this is not XML ({expat.ErrorString(error.code)}); mend it"
        raise InputError.at(source.name, error.lineno, problem) from None
    return [SentenceRecord.of_words(words) for words in sentences if words]
