"""`where=`: the documents whose fields have some values."""

import datetime
import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from morphlex.arguments import plain
from morphlex.documents.word_types import Flags, Ints
from morphlex.errors import ArgumentError, ChoiceError, InputError
from morphlex.search.records import Records, field_named

Where = Mapping[str, Any]
_NUMBER = re.compile(r"-?(?:0|(?!0)\d{1,30})(?:\.\d+)?")  # 007 is a code
_DATE = re.compile(r"\d{4}-\d\d(?:-\d\d(?:[T ]\d|$)|$)")
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}


class Filter:
    """The fields are read when it is first used, and each distinct value is tested once."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._columns: dict[str, tuple[list[Any], Ints, Ints]] = {}

    def __call__(self, where: Where) -> Flags:
        if not isinstance(where, Mapping) or not all(isinstance(it, str) for it in where):
            raise ArgumentError('where takes fields and their values, as in {"year": 2024}')
        allowed = np.ones(len(self._records.ends), np.bool_)
        for name, condition in where.items():
            conditions = condition.items() if isinstance(condition, Mapping) else [("=", condition)]
            for sign, wanted in conditions:
                if sign not in COMPARISONS:
                    raise ChoiceError.among("comparison", sign, COMPARISONS)
                test = _test("=" if sign == "!=" else sign, wanted)
                if len(allowed):
                    has_it = self._having(name, test)
                    allowed &= ~has_it if sign == "!=" else has_it
        return allowed

    def _having(self, name: str, test: Callable[[Any], bool]) -> Flags:
        if name not in self._columns:
            self._columns[name] = self._read_column(name)
        values, numbers, documents = self._columns[name]
        has_it = np.zeros(len(self._records.ends), np.bool_)
        has_it[documents[np.fromiter(map(test, values), np.bool_, len(values))[numbers]]] = True
        return has_it

    @cached_property
    def _fields(self) -> list[dict[str, Any]]:
        return list(map(self._records.fields, range(len(self._records.ends))))

    def _read_column(self, name: str) -> tuple[list[Any], Ints, Ints]:
        """A field's distinct values; then, for each time one occurs, its number and document."""
        names = dict.fromkeys(it for fields in self._fields for it in fields)
        if not (spellings := [it for it in names if field_named(name, [it])]):
            known = [it for it in names if not it.startswith("morphlex:")]
            raise InputError(f"no document has a field {name!r}; the fields are {known}")
        values: dict[Any, int] = defaultdict(lambda: len(values))
        numbers, documents = [], []
        for document, fields in enumerate(self._fields):
            cell = fields.get(name, next((fields[it] for it in spellings if it in fields), None))
            for value in cell if isinstance(cell, list) else [cell]:
                if not isinstance(value, list | dict):
                    numbers.append(values[_comparable(value)])
                    documents.append(document)
        return list(values), np.array(numbers, np.int64), np.array(documents, np.int64)


def parse_conditions(conditions: Iterable[str]) -> dict[str, dict[str, Any]]:
    """From the command line's year>=2020. A field that is to equal several values may have any."""
    where: dict[str, dict[str, Any]] = defaultdict(dict)
    for condition in conditions:
        found = [
            (condition.find(sign), -len(sign), sign) for sign in COMPARISONS if sign in condition
        ]
        name, sign, value = condition.partition(min(found)[2]) if found else ("", "", "")
        if not name.strip():
            raise InputError(
                f"{condition!r} is no condition; write it as year=2024 or 'year>=2020'"
            )
        own, value = where[name.strip()], value.removeprefix("=").strip()
        own[sign] = [*own.get(sign, []), value] if sign in ("=", "!=") else value
    return dict(where)


def _test(sign: str, wanted: Any) -> Callable[[Any], bool]:
    wanted = plain(wanted)
    if sign == "=" and isinstance(wanted, range):
        return lambda value: (
            isinstance(value, int | float) and value % 1 == 0 and int(value) in wanted
        )
    if sign == "=" and isinstance(wanted, list | set | frozenset):
        tests = [_test(sign, it) for it in wanted]
        return lambda value: any(test(value) for test in tests)
    if not isinstance(wanted, str | int | float | datetime.date | None):
        raise InputError(
            f"can't compare a field with {wanted!r:.80}; give a value, a list of values, "
            'or a range as in {">=": 2020, "<": 2025}'
        )
    own, compare = _comparable(wanted), COMPARISONS[sign]
    if sign == "=" and not _is_date(own):
        return lambda value: value == own

    def test(value: Any) -> bool:
        if isinstance(value, str) and own is not None and (_is_date(own) or _is_date(value)):
            # A day holds all its times, and a year all its days.
            return compare(value[: len(str(own))], str(own))
        is_alike = isinstance(value, str) == isinstance(own, str)
        return value is not None and own is not None and is_alike and compare(value, own)

    return test


def _comparable(value: Any) -> Any:
    """CSV has only strings, so one that spells a number or a truth value is taken as that."""
    if isinstance(value, datetime.date):
        return value.isoformat()
    if not isinstance(value, str):
        return value
    if not (text := value.strip()):
        return None
    if _NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    if _is_date(text):
        return text.replace(" ", "T", 1)
    return {"true": True, "false": False}.get(text.lower(), text)


def _is_date(value: Any) -> bool:
    return isinstance(value, str) and bool(_DATE.match(value))
