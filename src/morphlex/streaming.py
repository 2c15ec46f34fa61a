"""Analyse documents as they come, so that memory doesn't grow with the corpus."""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import pairwise
from typing import Any, BinaryIO, NamedTuple, TypeVar, cast

import numpy as np

from morphlex import parallel
from morphlex.batching import BATCH_CHARACTERS, Batcher
from morphlex.documents.batch import SENTENCE, Layout
from morphlex.documents.records import SentenceRecord
from morphlex.documents.tags import Tag
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers.base import Owner, Plan, Sheet, Writer
from morphlex.languages.chooser import LanguageChooser
from morphlex.pipeline import Pipeline, batcher_of
from morphlex.tokenizing.passages import Passage

T = TypeVar("T")
Content = Passage | list[str] | SentenceRecord
Task = list[tuple[Batcher, Content]]


class Assignment(NamedTuple):
    """A document and its pipeline. With `for_language`, each paragraph may get another."""

    document: InputDocument
    nlp: Pipeline
    for_language: Callable[[str], Pipeline] | None = None
    tell: Callable[[str], object] | None = None  # of foreign paragraphs, which are kept

    def parts(self) -> Iterator[tuple[Batcher, Content]]:
        content = self.document.content
        if isinstance(content, list | SentenceRecord):
            return iter([(batcher_of(self.nlp), content)])
        return self.passages()

    def passages(self) -> Iterator[tuple[Batcher, Passage]]:
        """Of a document that is running text."""
        content, batcher = cast(str | Iterator[str], self.document.content), batcher_of(self.nlp)
        passages = batcher.passages([content] if isinstance(content, str) else content)
        if not self.for_language or (isinstance(content, str) and content.isprintable()):
            yield from ((batcher, passage) for passage in passages)  # one line is one paragraph
            return
        chooser = LanguageChooser(self.document.name, self.nlp.language.code, self.tell)
        for text, offset in passages:
            runs = [(run.start, self.for_language(run.code)) for run in chooser.runs(text)]
            for (start, nlp), (end, _) in pairwise([*runs, (len(text), self.nlp)]):
                yield batcher_of(nlp), Passage(text[start:end], offset + start)


def write(
    assignments: Iterable[Assignment],
    format: type[Writer[Any]],
    plan: Plan,
    file: BinaryIO,
    jobs: int = 1,
) -> None:
    writer = format(plan)
    with closing(in_tasks(assignments, partial(_encode, format, plan), jobs)) as tasks:
        writer.write(tasks, file)


def in_tasks(
    assignments: Iterable[Assignment], work: Callable[[Task], T], jobs: int
) -> Generator[tuple[list[Owner], T], None, None]:
    """The owners of each task's parts, which stay in this process, and what `work` made of it."""
    under_way: deque[list[Owner]] = deque()

    def tasks() -> Iterator[Task]:
        for parts in parallel.groups(_parts(assignments), _size, BATCH_CHARACTERS):
            under_way.append([part.owner for part in parts])
            yield [(part.batcher, part.content) for part in parts]

    return ((under_way.popleft(), it) for it in parallel.ordered_map(work, tasks(), jobs))


def sheets(task: Task) -> Iterator[Sheet]:
    """Parts of one language and kind share a batch."""
    alike = defaultdict(list)
    for place, (batcher, content) in enumerate(task):
        alike[batcher, type(content)].append(place)
    for (batcher, kind), places in alike.items():
        contents: list[Any] = [task[place][1] for place in places]
        if kind is Passage:
            batch = batcher.of_passages(contents)
            starts, firsts = Layout.of((len(it.text) for it in contents), batch.words.start)
            origins = starts[:-1] - [passage.offset for passage in contents]
        else:
            batch = batcher.of_words(contents) if kind is list else batcher.of_records(contents)
            firsts = np.array(batch.bounds(SENTENCE))
            origins = batch.words.start[firsts[:-1]]
        unfilled = frozenset(Tag._fields) - batcher.setup.tag_parts
        yield Sheet(batch, batcher.setup.language.code, places, firsts, origins, unfilled)


class _Part(NamedTuple):
    owner: Owner
    batcher: Batcher
    content: Content


def _parts(assignments: Iterable[Assignment]) -> Iterator[_Part]:
    for number, assignment in enumerate(assignments):
        owner = Owner(number, assignment.document)
        for batcher, content in assignment.parts():
            yield _Part(owner, batcher, content)


def _size(part: _Part) -> int:
    """Roughly, in characters. Carried fields wait in memory too."""
    content, fields = part.content, part.owner.document.fields
    if isinstance(content, Passage):
        return len(content.text) + 10 + (len(str(fields)) // 20 if fields else 0)
    return 5 * len(content if isinstance(content, list) else content.tokens)


def _encode(format: type[Writer[T]], plan: Plan, task: Task) -> T:
    return format(plan).encode(list(sheets(task)))
