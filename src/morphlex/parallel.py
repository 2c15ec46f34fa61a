"""Work in order on several cores, with bounded memory."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TypeVar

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
        total += size(item)
        if total >= limit:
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
    first = list(islice(tasks, 2))
    if len(first) < 2:  # not worth starting a process for
        yield from map(work, first)
        return

    from concurrent.futures import ThreadPoolExecutor
    from multiprocessing import Pipe

    # Unlike multiprocessing, loky needs neither a fork nor a `__main__` guard in users' scripts.
    import loky

    lifeline, our_end = Pipe(duplex=False)
    executor = loky.ProcessPoolExecutor(
        jobs, env=_ONE_THREAD, initializer=_prepare_worker, initargs=(lifeline,)
    )
    waiting: deque[loky.Future] = deque()
    is_finished = False
    try:
        # Ctrl-C interrupts only the main thread, so another one leaves no worker half started.
        with ThreadPoolExecutor(1) as starter:
            starter.submit(_start_workers, executor).result()
        for task in chain(first, tasks):
            waiting.append(executor.submit(work, task))
            if len(waiting) >= jobs * _WAITING_PER_JOB:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
        is_finished = True
    except loky.BrokenProcessPool as error:
        raise MorphlexError("a worker died, perhaps for lack of memory; use fewer jobs") from error
    finally:
        with lifeline, our_end:
            executor.shutdown(kill_workers=not is_finished)


def _start_workers(executor: Any) -> None:
    """They inherit this thread's mask, and so are deaf to Ctrl-C from their first instruction."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # now, since starting it clears the mask
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    executor.submit(int)  # the first task starts them all


def _prepare_worker(lifeline: Any) -> None:
    """Ctrl-C is the parent's to handle: it stops the workers. If it is killed, they leave."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, args=(lifeline,), daemon=True).start()


def _leave_with_parent(lifeline: Any) -> None:
    """Nothing is ever sent: the read ends when the system closes the parent's end of the pipe."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)
