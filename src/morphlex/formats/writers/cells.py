"""A column's values as plain data and as text: its own way, or else the default one."""

from collections.abc import Callable
from typing import Any

from morphlex.documents.columns import Cells, Column
from morphlex.formats.escaping import to_json


def as_data(column: Column[Any], value: Any) -> Any:
    """What JSON and Arrow can hold."""
    return column.as_data(value) if column.as_data and value is not None else value


def as_text(data: Any) -> str:
    return data if isinstance(data, str) else to_json(data)


def cells_of(column: Column[Any]) -> Cells[Any]:
    if column.cells is None:
        return _with_blanks({column.name: lambda value: as_text(as_data(column, value))})
    return _with_blanks(column.cells)


def misc_of(column: Column[Any]) -> Cells[Any]:
    if column.misc is None:
        return {name.capitalize(): write for name, write in cells_of(column).items()}
    return _with_blanks(column.misc)


def rows_on_page(column: Column[Any]) -> Cells[Any]:
    return cells_of(column) if column.on_page is None else _with_blanks(column.on_page)


def _with_blanks(cells: Cells[Any]) -> Cells[Any]:
    def blank_for_none(write: Callable[[Any], str]) -> Callable[[Any], str]:
        return lambda value: "" if value is None else write(value)

    return {name: blank_for_none(write) for name, write in cells.items()}
