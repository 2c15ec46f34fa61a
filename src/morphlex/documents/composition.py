"""Unicode's composed form, in time that a long run of combining marks can't blow up."""

import unicodedata
from functools import partial
from itertools import chain, groupby

import regex

_LONG_RUN = regex.compile(r"\p{M}{32,}")


def composed(text: str) -> str:
    """NFC. Python orders a run of marks in quadratic time, so long runs are sorted first."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return unicodedata.normalize("NFC", _LONG_RUN.sub(_in_order, text))


def _in_order(run: regex.Match[str]) -> str:
    marks = "".join(map(partial(unicodedata.normalize, "NFD"), run[0]))
    groups = groupby(marks, lambda mark: unicodedata.combining(mark) > 0)  # the others stay put
    return "".join(chain.from_iterable(sorted(it, key=unicodedata.combining) for _, it in groups))
