"""The layers by name. Each module of this package is imported, and so declares its own."""

import pkgutil
from collections.abc import Iterable
from importlib import import_module
from operator import attrgetter
from typing import Any

from morphlex import arguments, layers
from morphlex.documents.batch import Batch
from morphlex.documents.columns import Column
from morphlex.documents.layer import DECLARED, Layer, Option
from morphlex.errors import ChoiceError

Kind = type[Layer[Any]]

for _module in pkgutil.iter_modules(layers.__path__):
    import_module(f"{layers.__name__}.{_module.name}")


def all_layers() -> list[Kind]:
    """Those that can be asked for."""
    return _in_order(kind for kind in DECLARED.values() if not kind.part_of)


def all_options() -> dict[str, Option[Any]]:
    return {option.name: option for kind in all_layers() for option in kind.options}


def layers_named(names: Iterable[str]) -> list[Kind]:
    known = {kind.name: kind for kind in all_layers()}
    names = [names] if isinstance(names, str) else arguments.items("layers", "names", names)
    for name in names:
        if not isinstance(name, str) or name not in known:
            raise ChoiceError.among("layer", name, known)
    return [kind for name, kind in known.items() if name in names]


def columns_of(kinds: Iterable[Kind]) -> list[Column[Any]]:
    """In the order in which they are written."""
    wanted = set(kinds)
    writers = (kind for kind in DECLARED.values() if (kind.part_of or kind) in wanted)
    return [column for kind in _in_order(writers) for column in kind.columns]


def columns_in(batch: Batch) -> list[Column[Any]]:
    """All that it has or can work out."""
    return columns_of(kind for kind in all_layers() if kind.is_in(batch))


def _in_order(kinds: Iterable[Kind]) -> list[Kind]:
    return sorted(kinds, key=attrgetter("rank", "name"))
