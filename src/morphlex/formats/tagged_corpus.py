"""Read a tagged corpus, in whichever of the usual formats it is."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple
from xml.parsers import expat

from morphlex import arguments
from morphlex.documents.records import SentenceRecord, TokenRecord, Treebank, WordRecord, retag
from morphlex.documents.tags import UPOS, Tag
from morphlex.errors import ArgumentError, ChoiceError, InputError, NotTextError
from morphlex.formats import conllu
from morphlex.formats.sources import FilePath, Source, cell_splitter, files_in
from morphlex.formats.tagged_words import (
    ANY_TAG_NAMES,
    NAMES_OF_LAYER,
    SENTENCE_NAMES,
    TAG_NAMES,
    WORD_NAMES,
    columns_named,
    tagged_words,
)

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
_SAMPLE_LINES = 200
_IOB = re.compile(r"O|[BIESLU]-\S+")


def read_corpus(
    corpus: TaggedCorpus, format: str | None = None, encoding: str = "utf-8", layer: str = "tags"
) -> Treebank:
    """Tags that are all universal ones are read as UPOS, and any others as XPOS."""
    if format is not None and format not in FORMATS:
        raise ChoiceError.among("corpus format", format, FORMATS)
    if layer not in NAMES_OF_LAYER:
        raise ChoiceError.among("layer", layer, NAMES_OF_LAYER)
    sentences: Treebank = []
    for item in _items_of(corpus):
        if isinstance(item, SentenceRecord):
            sentences.append(item)
        elif isinstance(item, str | os.PathLike):
            sentences += _read_path(Path(item), format, encoding, layer)
        elif words := tagged_words(item):
            sentences.append(SentenceRecord.of_words(words))
    if not sentences:
        raise InputError("the corpus has no sentences; give one with some tagged words")
    _check_tags_are_no_lemmas(sentences)
    tags = {word.tag for sentence in sentences for word in sentence.words}
    if layer != "tags" and (other := [it.short for it in tags if not _IOB.fullmatch(it.short)]):
        raise InputError(
            f"{min(other)!r} is not an IOB tag; {layer} need tags like B-NP, I-NP and O"
        )
    if all(not tag.upos and tag.xpos in UPOS for tag in tags):
        retag(sentences, lambda tag: tag._replace(upos=tag.xpos, xpos=""))
    return sentences


def _items_of(corpus: TaggedCorpus) -> list[Any]:
    """Its files and its sentences, whatever holds them."""
    if isinstance(corpus, str | os.PathLike):
        return [corpus]
    if arguments.is_table(corpus) or isinstance(corpus, Mapping):
        raise ArgumentError(
            "the corpus must be files or sentences, not a table; give a table of the words and "
            "the tags for each sentence, as groupby does"
        )
    return arguments.items("the corpus", "files, or sentences of (word, tag)", corpus)


def _looks_like_its_lemma(word: WordRecord) -> bool:
    """Some tags are named after their word, as TO is, but those are in capitals."""
    tag = word.tag.xpos
    return not tag.isupper() and tag.lower()[:3] == word.form.lower()[:3]


def _check_tags_are_no_lemmas(sentences: Treebank) -> None:
    sample = sentences[:_SAMPLE_LINES]
    words = [word for sentence in sample for word in sentence.words if word.form.isalpha()]
    alike = list(filter(_looks_like_its_lemma, words))
    if 2 * len(alike) > len(words):
        raise InputError(
            f"the tags look like lemmas ({alike[0].form}/{alike[0].tag.xpos}); "
            "name the columns in a header, such as `word`, `lemma`, `tag`"
        )


def _read_path(path: Path, format: str | None, encoding: str, layer: str) -> Treebank:
    if not path.is_dir():
        return list(_read(Source.of_path(path, encoding), format, layer))
    files, _, unreadable = files_in(path, _SUFFIXES)
    for other, reason in unreadable.items():  # a model of half the corpus would look whole
        raise InputError(f"{other}: {reason}; mend that, or name the files to read")
    sentences: Treebank = []
    for file in files:
        try:
            sentences += _read_path(file, format, encoding, layer)
        except NotTextError as error:
            warnings.warn(f"passing over {error}", stacklevel=3)
    return sentences


def _word(form: str, tag: str) -> WordRecord:
    return WordRecord(form.strip(), Tag(xpos=tag.strip()))


def _read(source: Source, format: str | None, layer: str) -> Iterator[SentenceRecord]:
    if format == "xml" or (not format and source.suffix == ".xml"):
        return iter(_xml(source))
    lines = source.lines()
    top = list(islice(lines, _SAMPLE_LINES))
    sample = [line.rstrip() for line in top if line.strip() and not _is_aside(line.strip())]
    if not format and source.suffix == ".conllu":
        format = "conllu"
    format = format or _format_of(sample)
    if format == "conllu":
        return conllu.parse(chain(top, lines), source.name)
    numbered = enumerate(map(str.rstrip, chain(top, lines)), 1)
    if format == "columns":
        return _columns(numbered, sample, layer, partial(InputError.at, source.name))
    return _inline(numbered, format, partial(InputError.at, source.name))


def _is_aside(line: str) -> bool:
    """Markup around sentences, or a comment. The word # has a tag of punctuation or capitals."""
    is_comment = line.startswith("# ") and any(map(str.islower, line)) and "\t" not in line
    return is_comment or bool(_MARKUP.fullmatch(line))


def _format_of(sample: Sequence[str]) -> str:
    if any(line.strip().count("\t") == 9 for line in sample):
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
        if not line or _is_aside(line.strip()):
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


class _Layout(NamedTuple):
    """Which columns hold what."""

    width: int
    word: int
    tag: int
    sentence: int | None = None  # its number, in a table with no blank lines between sentences
    heading: frozenset[str] = frozenset()  # the header's line, and any title above it


def _layout(sample: Sequence[str], rows: list[list[str]], layer: str) -> _Layout:
    """By the header if there is one; otherwise a word and its tag, perhaps after a number."""
    [(width, _)] = Counter(len(cells) for cells in rows if cells).most_common(1) or [(2, 0)]
    # IOB tags may stand after other columns, such as the parts of speech.
    fits = Counter(n for cells in rows for n, cell in enumerate(cells) if _IOB.fullmatch(cell))
    iob = [n for n in sorted(fits) if n < width and 2 * fits[n] > len(rows) and layer != "tags"]
    for index, cells in enumerate(rows[:5]):
        words, sentences = columns_named(cells, WORD_NAMES), columns_named(cells, SENTENCE_NAMES)
        any_tags = columns_named(cells, ANY_TAG_NAMES)
        is_first_of_two = index == 0 and len(cells) == 2 and not cells[1].isupper()
        if not words and any_tags == [0] and is_first_of_two:
            words = [1]  # beside the tags' column, whatever it is called
        if words and any_tags:
            tags = (
                columns_named(cells, NAMES_OF_LAYER[layer])
                or iob[-1:]
                or columns_named(cells, TAG_NAMES)
            )
            sentence = sentences[0] if sentences else None
            heading = frozenset(line.strip() for line in sample[: index + 1])
            return _Layout(len(cells), words[0], (tags or any_tags)[0], sentence, heading)
    is_numbered = width > 2 and 2 * sum(cells[0].isdigit() for cells in rows if cells) > len(rows)
    word = 1 if is_numbered else 0
    return _Layout(max(width, 2), word, max([word + 1, *iob]))


def _columns(
    lines: Lines, sample: Sequence[str], layer: str, error: Callable[[int, str], InputError]
) -> Iterator[SentenceRecord]:
    """A word and its tag on each line, and blank lines or a column of numbers for sentences."""
    split = cell_splitter(sample)
    layout = _layout(sample, list(map(split, sample)), layer)
    if not layout.heading:  # a header's first column may be empty, but otherwise it is an indent
        sample = [line.strip() for line in sample]
        layout = _layout(sample, list(map(split, sample)), layer)
        lines = ((number, line.strip()) for number, line in lines)
        if _is_reversed(list(map(split, sample)), layout):
            raise error(1, "the tags seem to stand before the words; add the header `tag`, `word`")
    fewest = max(layout.word, layout.tag) + 1 if layout.heading else layout.width
    words: list[WordRecord] = []
    sentence = ""
    for number, line in lines:
        bare = line.strip()
        if bare.startswith("# ") and _is_aside(bare):
            continue
        cells = [] if bare in layout.heading or _MARKUP.fullmatch(bare) else split(line)
        is_whole = fewest <= len(cells) <= layout.width and cells[layout.word] and cells[layout.tag]
        if cells and not is_whole:
            problem = f"{layout.width} columns are needed, with a word and its tag"
            raise error(number, f"{problem}; mend the line, or name the format with --input")
        before = sentence
        if layout.sentence is not None and layout.sentence < len(cells):
            sentence = cells[layout.sentence] or sentence
        if words and (not cells or sentence != before):
            yield SentenceRecord.of_words(words)
            words = []
        if cells:
            words.append(_word(cells[layout.word], cells[layout.tag]))
    if words:
        yield SentenceRecord.of_words(words)


def _is_reversed(rows: list[list[str]], layout: _Layout) -> bool:
    """Real text has far more kinds of word than of tag."""
    pairs = [(cells[layout.word], cells[layout.tag]) for cells in rows if len(cells) > layout.tag]
    words, tags = {word for word, _ in pairs}, {tag for _, tag in pairs}
    return len(tags) > 2 * len(words) and all(word == word.upper() for word in words)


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
