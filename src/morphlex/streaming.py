"""Analyse documents and write them as they come, so that memory doesn't grow with the corpus."""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np

from morphlex import parallel
from morphlex.documents.batch import SENTENCE, Batch, Tagging
from morphlex.documents.records import SentenceRecord
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Ints
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers import Writer
from morphlex.pipeline import BATCH_CHARACTERS, Pipeline, offsets_in_batch
from morphlex.tokenizing.passages import Passage

T = TypeVar("T")
Content = Passage | list[str] | SentenceRecord
Task = list[tuple[Pipeline, Content]]


class Part(NamedTuple):
    """A document, or one passage of a long one."""

    number: int
    document: InputDocument
    nlp: Pipeline
    content: Content


def analyze(
    documents: Iterable[tuple[InputDocument, Pipeline]],
    format: type[Writer],
    layers: Sequence[str],
    jobs: int = 1,
) -> Generator[bytes, None, None]:
    """The output, in small pieces."""
    writer, work = format(layers), partial(_spell, format, layers)
    spelt = (each for done in in_tasks(documents, work, jobs) for each in zip(*done, strict=True))
    opening = writer.opening  # held back, so that input that is refused at once leaves no output
    for (_, document), group in groupby(spelt, lambda each: each[0][:2]):
        yield opening
        opening = b""
        yield from writer.document(document, (each for _, sentences in group for each in sentences))
    yield opening + writer.closing


def in_tasks(
    documents: Iterable[tuple[InputDocument, Pipeline]], work: Callable[[Task], T], jobs: int
) -> Iterator[tuple[list[Part], T]]:
    """The parts of each task, which stay in this process, and what `work` made of them."""
    under_way: deque[list[Part]] = deque()

    def tasks() -> Iterator[Task]:
        for parts in parallel.groups(_parts(documents), _size, BATCH_CHARACTERS):
            under_way.append(parts)
            yield [(part.nlp, part.content) for part in parts]

    return ((under_way.popleft(), it) for it in parallel.ordered_map(work, tasks(), jobs))


def batches(task: Task) -> Iterator[tuple[list[int], Batch, Ints, Ints]]:
    """Parts of one language and kind share a batch.

    With it come their places in the task, their first words and the end, and their documents'
    starts in its text.
    """
    alike = defaultdict(list)
    for index, (nlp, content) in enumerate(task):
        alike[nlp, type(content)].append(index)
    for (nlp, kind), indices in alike.items():
        batch, starts, offsets = _BATCHES[kind](nlp, [task[index][1] for index in indices])
        firsts = np.append(np.searchsorted(batch.words.start, starts), len(batch))
        yield indices, batch, firsts, starts - offsets


def _parts(documents: Iterable[tuple[InputDocument, Pipeline]]) -> Iterator[Part]:
    for number, (document, nlp) in enumerate(documents):
        content = document.content
        if isinstance(content, list | SentenceRecord):
            yield Part(number, document, nlp, content)
        else:
            for passage in nlp.passages([content] if isinstance(content, str) else content):
                yield Part(number, document, nlp, passage)


def _size(part: Part) -> int:
    """Roughly, in characters. Carried fields wait in memory too."""
    content, fields = part.content, part.document.fields
    if isinstance(content, Passage):
        return len(content.text) + 10 + (len(str(fields)) // 20 if fields else 0)
    return 5 * len(content if isinstance(content, list) else content.tokens)


def _spell(format: type[Writer], layers: Sequence[str], task: Task) -> list[list[bytes]]:
    """The sentences of each part."""
    spelt: list[list[bytes]] = [[]] * len(task)
    for indices, batch, firsts, starts in batches(task):
        if "lemmas" not in layers:
            batch.results["lemmas"] = [""] * len(batch)
        if not layers:
            batch.results["features"] = Tagging(np.zeros(len(batch), np.int64), [Tag()])
        origins = np.repeat(starts, np.diff(firsts))
        sentences = list(map(str.encode, format(layers).sentences(batch, origins)))
        bounds = np.searchsorted(batch.bounds(SENTENCE), firsts).tolist()
        for index, (first, last) in zip(indices, pairwise(bounds), strict=True):
            spelt[index] = sentences[first:last]
    return spelt


def _of_passages(nlp: Pipeline, passages: list[Passage]) -> tuple[Batch, Ints, Ints | int]:
    """A batch, where each part starts in it, and where each starts in its own document."""
    batch = nlp.batch_of_passages(passages)
    starts = offsets_in_batch(len(passage.text) for passage in passages)[:-1]
    return batch, np.array(starts), np.array([passage.offset for passage in passages])


def _of_sentences(batch: Batch) -> tuple[Batch, Ints, Ints | int]:
    return batch, batch.words.start[batch.bounds(SENTENCE)[:-1]], 0


_BATCHES: dict[type, Callable[[Pipeline, Any], tuple[Batch, Ints, Ints | int]]] = {
    list: lambda nlp, sentences: _of_sentences(nlp.batch_of_words(sentences)),
    SentenceRecord: lambda nlp, sentences: _of_sentences(nlp.batch_of_records(sentences)),
    Passage: _of_passages,
}
