"""What the output formats share.

A writer works in two steps. `sentences` spells a batch, perhaps in another process, and leaves
a `LABEL` wherever the sentence's place in the output belongs. `document` fills those in.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any, ClassVar

from morphlex.documents.batch import Batch
from morphlex.documents.cells import columns_of
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import Ints, once_each
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers.conllu import LABEL

_LABEL = LABEL.encode()


class Writer(ABC):
    opening: ClassVar[bytes] = b""
    closing: ClassVar[bytes] = b""

    def __init__(self, layers: Sequence[str]) -> None:
        self._numbers = count(1)
        self._extras = columns_of(layers)

    @abstractmethod
    def sentences(self, batch: Batch, origins: Ints) -> list[str]:
        """`origins` has, for each word, where its document starts in the batch's text."""

    @abstractmethod
    def document(self, document: InputDocument, sentences: Iterable[bytes]) -> Iterator[bytes]: ...

    def _tags(
        self, batch: Batch, spell: Callable[[Tag], str], spell_extra: Callable[[str, Any], str]
    ) -> list[str]:
        """Each word's tag, followed by its value in each extra column."""
        cells = batch.by_tag(spell)
        for name in self._extras:
            more = once_each(lambda value: spell_extra(name, value), batch.column(name))  # noqa: B023
            cells = list(map(str.__add__, cells, more))
        return cells

    def _numbered(self, sentences: Iterable[bytes], before: bytes = b"") -> Iterator[bytes]:
        for sentence, number in zip(sentences, self._numbers, strict=False):
            yield sentence.replace(_LABEL, b"%s%d" % (before, number))
