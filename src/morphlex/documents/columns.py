"""Columns: what a layer says of each word, token or span, and how that is written."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar

from morphlex.documents.bracketing import Bracketing
from morphlex.documents.tags import Tagging
from morphlex.documents.word_types import Ints, once_each
from morphlex.errors import ChoiceError

if TYPE_CHECKING:
    from morphlex.documents.batch import Batch
    from morphlex.documents.layer import Layer

T = TypeVar("T")
Cells = Mapping[str, Callable[[T], str]]  # a value as text, under one name or several


@dataclass(eq=False)
class Column(Generic[T]):
    """A value for each word, from a layer whose result is the list of them.

    None is written as nothing, and is never passed to the functions here.

    Args:
        name: The attribute of `Word`, and the key in JSON and Arrow.
        type: That of the plain data: str, int, float, bool, or a list, dict or record of these.
        as_data: From a value to plain data, unless it is that already.
        cells: In CSV, XML and the table. By default, the data under the column's name.
        misc: In CoNLL-U's MISC. By default, `cells` with capitals.
        on_page: The rows below a word on the web page and in a notebook. By default, `cells`.
        in_line: What stands for the word in the formats that have a line for each sentence.
        note: For a value that is too long for a cell: what the table has below the word.
    """

    unit: ClassVar[Literal["word", "token", "span"]] = "word"
    name: str
    type: Any = str
    _: KW_ONLY
    as_data: Callable[[T], Any] | None = None
    cells: Cells[T] | None = None
    misc: Cells[T] | None = None
    on_page: Cells[T] | None = None
    in_line: Callable[[T], str] | None = None
    note: Callable[[T], str] | None = None
    layer: "type[Layer[Any]]" = field(init=False, repr=False)  # set by the layer's declaration

    def values(self, batch: "Batch") -> list[T]:
        return self.layer.of(batch)

    def value(self, batch: "Batch", word: int) -> T:
        return batch.column(self.name)[word]

    @staticmethod
    def sliced(result: Any, words: Ints, /) -> Any:
        """The layer's result for some words only, which are in order."""
        return list(map(result.__getitem__, words.tolist()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _declared_by, (self.layer, self.name)


class ListColumn(Column[list[T]]):
    """The layer's result has tuples, which words share. Users get lists that they may change.

    Its `type` is that of one item.
    """

    def values(self, batch: "Batch") -> list[list[T]]:
        return once_each(list, self.layer.of(batch))

    def value(self, batch: "Batch", word: int) -> list[T]:
        return list(self.layer.of(batch)[word])


class TokenColumn(Column[T]):
    """A value for each token. It stands at the token's first word, and the others have None."""

    unit = "token"


class SpanColumn(Column[str]):
    """IOB tags, from a layer whose result is a `Bracketing`. A Doc has the spans by its name."""

    unit = "span"
    sliced = staticmethod(Bracketing.sliced)

    def values(self, batch: "Batch") -> list[str]:
        return self.spans(batch).iob(len(batch))

    def spans(self, batch: "Batch") -> Bracketing:
        return self.layer.of(batch)


class TagColumn(Column[str]):
    """One part of each word's tag, from a layer whose result is a `Tagging`."""

    sliced = staticmethod(Tagging.sliced)

    def values(self, batch: "Batch") -> list[str]:
        return self.tagging(batch).described(attrgetter(self.name))

    def tagging(self, batch: "Batch") -> Tagging:
        return self.layer.of(batch)


class _OwnColumn(Column[T]):
    """What a batch knows without any layer."""

    def __init__(self, name: str, type: Any, read: Callable[["Batch"], list[T]]) -> None:
        super().__init__(name, type)
        self._read = read

    def values(self, batch: "Batch") -> list[T]:
        return self._read(batch)


# Each layer's declaration adds its own.
COLUMNS: dict[str, Column[Any]] = {
    "text": _OwnColumn("text", str, lambda batch: batch.types.forms_of(batch.words.type)),
    "norm": _OwnColumn("norm", str, lambda batch: batch.types.norms_of(batch.words.type)),
    "start": _OwnColumn("start", int, lambda batch: batch.words.start.tolist()),
    "end": _OwnColumn("end", int, lambda batch: batch.words.end.tolist()),
}


def column_named(name: str) -> Column[Any]:
    if name not in COLUMNS:
        raise ChoiceError.among("column", name, COLUMNS)
    return COLUMNS[name]


def _declared_by(layer: "type[Layer[Any]]", name: str) -> Column[Any]:
    """Unpickling `layer` has imported its module, and so declared the column."""
    return COLUMNS[name]
