"""Write reference.md from the docstrings of the public names: `python docs/make_reference.py`."""

import inspect
import re
from functools import cached_property
from pathlib import Path

import morphlex
from morphlex.adapters import sklearn, spark
from morphlex.documents.views import Spans
from morphlex.layers import registry
from morphlex.search.hits import Hit, Hits
from morphlex.server.api import create_app

PAGE = Path(__file__).with_name("reference.md")
INTRODUCTION = """\
# Reference

The public names are those on this page, those of [`morphlex.wordnet`](wordnet.md),
and any that another page shows.
All else may change in any release.
`docs/make_reference.py` makes this page from the docstrings.
"""
# Users get these from other calls, so their constructors are not shown.
RESULTS = [
    morphlex.Pipeline,
    morphlex.Doc,
    morphlex.Span,
    morphlex.Token,
    morphlex.Word,
    Spans,
    Hits,
    Hit,
]
PUBLIC = {
    **{f"morphlex.{it}": getattr(morphlex, it) for it in ("load", "train", "evaluate")},
    **{it.__name__: it for it in RESULTS},
    **{
        f"morphlex.{it}": getattr(morphlex, it) for it in ("ChunkGrammar", "Index", "MorphlexError")
    },
    "morphlex.adapters.sklearn.Analyzer": sklearn.Analyzer,
    "morphlex.adapters.spark.analyze": spark.analyze,
    "morphlex.server.api.create_app": create_app,
}


def page():
    sections = [INTRODUCTION]
    for name, thing in PUBLIC.items():
        sections.append(f"## {name}\n")
        if thing not in RESULTS and parameters(thing):
            sections.append(f"`{thing.__name__}{signature(thing)}`\n")
        sections.append(described(thing))
        if thing is morphlex.load:
            options = registry.all_options().values()
            sections.append("".join(f"- `{it.name}`: {it.help}\n" for it in options))
        for member_name, member in members(thing):
            call = signature(member) if callable(member) else ""
            sections.append(f"**`{member_name}{call}`** {described(member)}")
    return "\n".join(sections)


def members(thing):
    """The public methods and the described properties that morphlex gives a class."""
    found = {}
    for owner in thing.__mro__ if inspect.isclass(thing) else ():
        for name, value in vars(owner).items() if owner.__module__.startswith("morphlex") else ():
            is_public = not name.startswith("_") or name == "__call__"
            if is_public and isinstance(value, property | cached_property) and value.__doc__:
                found.setdefault(name, value)
            elif is_public and (inspect.isfunction(value) or isinstance(value, classmethod)):
                found.setdefault(name, getattr(thing, name))
    return found.items()


def parameters(function):
    if inspect.isclass(function) and issubclass(function, Exception):
        return []
    return [it for it in inspect.signature(function).parameters.values() if it.name != "self"]


def signature(function):
    plain = [it.replace(annotation=it.empty) for it in parameters(function)]
    return str(inspect.Signature(plain))


def described(thing):
    """Its docstring, with each entry of a section such as Args as an item of a list."""
    text = re.sub(r"\n {8,}", " ", inspect.getdoc(thing) or "")
    text = re.sub(r"^(?:Args|Attributes):\n", "", text, flags=re.M)
    text = re.sub(r"^(Returns|Raises):\n {4}", r"\1: ", text, flags=re.M)
    return re.sub(r"^ {4}\**(\w+):", r"- `\1`:", text, flags=re.M) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
