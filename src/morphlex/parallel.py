"""Work in order on several cores, with bounded memory."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from morphlex.errors import InputError, MorphlexError

T = TypeVar("T")
R = TypeVar("R")

_WAITING_PER_JOB = 3
# NumPy's idle threads would spin at start-up on the cores that the other workers need.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def groups(items: Iterable[T], size: Callable[[T], int], limit: int) -> Iterator[list[T]]:
    """Consecutive items, until their sizes add up to `limit`."""
    group: list[T] = []
    total = 0
    for item in items:
        group.append(item)
        if (total := total + size(item)) >= limit:
            yield group
            group, total = [], 0
    if group:
        yield group


def ordered_map(work: Callable[[T], R], tasks: Iterable[T], jobs: int) -> Iterator[R]:
    """`map(work, tasks)` on `jobs` processes, reading only a few tasks ahead."""
    if jobs < 1:
        raise InputError(f"jobs must be 1 or more, not {jobs}")
    return map(work, tasks) if jobs == 1 else _on_workers(work, iter(tasks), jobs)


def _on_workers(work: Callable[[T], R], tasks: Iterator[T], jobs: int) -> Iterator[R]:
    # Unlike multiprocessing, loky needs neither a fork nor a `__main__` guard in users' scripts.
    import loky

    first = list(islice(tasks, 2))
    if len(first) < 2:  # not worth starting a process for
        yield from map(work, first)
        return
    executor = loky.ProcessPoolExecutor(jobs, env=_ONE_THREAD, initializer=_ignore_interrupts)
    waiting: deque[loky.Future] = deque()
    try:
        for task in chain(first, tasks):
            waiting.append(executor.submit(work, task))
            if len(waiting) >= jobs * _WAITING_PER_JOB:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except loky.BrokenProcessPool as error:
        raise MorphlexError("a worker died, perhaps for lack of memory; use fewer jobs") from error
    finally:
        executor.shutdown(kill_workers=bool(waiting))


def _ignore_interrupts() -> None:
    """Ctrl-C is the parent's to handle: it stops the workers."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
