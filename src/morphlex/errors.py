"""The errors that morphlex raises for faults that a user can mend."""

import importlib.util
from collections.abc import Iterable


class MorphlexError(Exception):
    """A fault whose message names the cause and the remedy."""


class InputError(MorphlexError, ValueError):
    """Input that can't be read, with the place where it went wrong."""

    @classmethod
    def at(cls, source: str, line: int, problem: str) -> "InputError":
        return cls(f"{source}, line {line}: {problem}")


class ForeignTextError(InputError):
    """Text that is plainly in a language that has no models here."""


class NotTextError(InputError):
    """A file that is not text, such as a PDF or a picture."""


class ArgumentError(MorphlexError, TypeError):
    """An argument of a kind that the call doesn't take."""


class ChoiceError(MorphlexError, ValueError):
    """A name that is not one of the possible ones."""

    @classmethod
    def among(cls, kind: str, name: object, choices: Iterable[str]) -> "ChoiceError":
        return cls(f"unknown {kind} {name!r}; choose from {', '.join(choices)}")


class ModelError(MorphlexError):
    """A model that is missing, damaged or too new."""


class MissingLayerError(MorphlexError):
    """A layer that this model or this document can't give."""

    @classmethod
    def of(cls, layer: str, owner: str, remedy: str) -> "MissingLayerError":
        return cls(f"{owner} has no {layer}; {remedy}")


class WordNetError(MorphlexError, LookupError):
    """A name that WordNet doesn't have."""


class MissingExtraError(MorphlexError, ImportError):
    """A feature whose optional dependencies are not installed."""


def require_extra(extra: str, *modules: str) -> None:
    """Raise with the install command unless all of `modules` can be imported."""
    if missing := [name for name in modules if importlib.util.find_spec(name) is None]:
        raise MissingExtraError(
            f"this needs {', '.join(missing)}; "
            f'in the morphlex source folder, run: pip install ".[{extra}]"'
        )
