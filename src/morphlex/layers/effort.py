"""A limit on the work that a user's regular expression may do."""

import math
from collections.abc import Callable
from time import thread_time
from typing import TypeVar

import regex

T = TypeVar("T")
_SECONDS = 2.0
_MOST_COPIES = 10_000


def compiled(pattern: str) -> "regex.Pattern[str]":
    """The regex module copies a repeat's body for each round that it must make, and once more."""
    counts = [max(int(count), 1) for count in regex.findall(r"\{(\d{1,9})", pattern)]
    if max(math.prod(counts), 2 ** _depth_of_repeats(pattern)) > _MOST_COPIES:
        raise regex.error("its counts are too large, or its repeats too deeply nested")
    return regex.compile(pattern)


def _depth_of_repeats(pattern: str) -> int:
    """How many groups that must repeat stand within one another."""
    depths = [0]  # within each group that is still open
    for part in regex.findall(r"\\.|\(|\)[+{]?", pattern):
        if part == "(":
            depths.append(0)
        elif part.startswith(")") and len(depths) > 1:
            depth = depths.pop() if part == ")" else depths.pop() + 1
            depths[-1] = max(depths[-1], depth)
    return max(depths)


def bounded(match: Callable[[float], T]) -> T:
    """`match(timeout)`, which raises TimeoutError only if one try has cost this thread seconds.

    The regex module counts no steps, and its timeout reads the wall clock, which also runs while
    the machine is busy or the process is stopped. Such a try is made again, with more time.
    """
    timeout = 2 * _SECONDS
    while True:
        start = thread_time()
        try:
            return match(timeout)
        except TimeoutError:
            if thread_time() - start >= _SECONDS:
                raise
            timeout *= 2
