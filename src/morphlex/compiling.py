"""The one way in which a loop is handed to Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Machine code that releases the GIL, and is kept on disk where Numba has a folder for it."""
    return _compiled(function, nogil=True)


def inlined(function: Function) -> Function:
    """As `compiled`, for a function that becomes part of each compiled caller."""
    return _compiled(function, inline="always")


def _compiled(function: Function, **options: Any) -> Function:
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # a read-only install and no home: each process compiles for itself
        return cast(Function, numba.njit(**options)(function))
