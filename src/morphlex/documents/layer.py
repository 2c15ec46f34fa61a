"""What a layer of analysis is. Subclassing `Layer` declares one to the whole product."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from morphlex.documents import views
from morphlex.documents.batch import Batch
from morphlex.documents.columns import COLUMNS, Column
from morphlex.documents.word_types import Ints
from morphlex.errors import MissingLayerError

R = TypeVar("R")
V = TypeVar("V", bound=Hashable)
L = TypeVar("L", bound="Layer[Any]")

DECLARED: dict[str, "type[Layer[Any]]"] = {}


@dataclass(frozen=True)
class Option(Generic[V]):
    """A keyword of `morphlex.load`, which is an option of `morphlex analyze` too.

    Args:
        name: The keyword.
        type: What the command line takes: str, int or Path.
        read: From what the user gives to what travels with the pipeline, such as a file's text.
        help: One sentence.
    """

    name: str
    type: type
    read: Callable[[Any], V]
    help: str


class Layer(ABC, Generic[R]):
    """A function of a batch, made once for each pipeline and run when its result is first read."""

    name: ClassVar[str]
    columns: ClassVar[Sequence[Column[Any]]]  # views of its one result, so all of one kind
    needs: ClassVar[Sequence["type[Layer[Any]]"]] = ()
    options: ClassVar[Sequence[Option[Any]]] = ()
    # A layer that has one of these isn't asked for by name: it comes with that one.
    part_of: ClassVar["type[Layer[Any]] | None"] = None
    rank: ClassVar[int] = 100  # layers are listed and written from the lowest up

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for column in cls.columns:
            if column.name in COLUMNS or cls.name in DECLARED:
                raise TypeError(f"{cls.name} or its column {column.name} is declared twice")
            column.layer = cls
            COLUMNS[column.name] = column
            views.add_attribute(column)
        DECLARED[cls.name] = cls

    def __init__(self, setup: Any) -> None:
        """Load what the layer works with. `setup` is the pipeline's `layers.setup.Setup`."""

    @classmethod
    def why_missing(cls, setup: Any) -> str:
        """If this pipeline can't have the layer, the cause and the remedy. It loads nothing."""
        return ""

    @abstractmethod
    def __call__(self, batch: Batch) -> R: ...

    @classmethod
    def of(cls, batch: Batch) -> R:
        """The result for a batch, worked out once. Threads may race, to the same end."""
        if cls not in batch.results:
            if batch.layers is None:
                remedy = "it was read from a file; add them with a pipeline's annotate(doc)"
                raise MissingLayerError.of(cls.name, "this document", remedy)
            batch.results[cls] = batch.layers.layer(cls)(batch)
        return batch.results[cls]

    @classmethod
    def is_in(cls, batch: Batch) -> bool:
        """Whether `of` can give a result."""
        return cls in batch.results or (batch.layers is not None and batch.layers.has(cls))

    @classmethod
    def sliced(cls, result: R, words: Ints) -> R:
        [sliced] = {column.sliced for column in cls.columns}
        return sliced(result, words)


class Layers(Protocol):
    """A pipeline's layers, as its batches know them."""

    def layer(self, kind: type[L]) -> L: ...

    def has(self, kind: type[Layer[Any]]) -> bool: ...
