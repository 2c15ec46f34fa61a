"""The languages, each a folder of data and a little code."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

from morphlex.errors import ChoiceError
from morphlex.languages.language import Language

# A language is imported only when it is used, so the script that picks it is listed here.
SCRIPTS = {"en": "Latin", "fa": "Arabic", "ne": "Devanagari"}
GENERIC = "generic"


def codes() -> list[str]:
    """Any folder here is a language, whether or not models ship for it."""
    return [*(each.name for each in pkgutil.iter_modules(__path__) if each.ispkg), GENERIC]


def transliteration() -> ModuleType:
    """The one script that has a Latin spelling here: `to_latin` and `from_latin`."""
    return import_module(f"{__name__}.fa.latin")


@cache
def get_language(code: str) -> Language:
    if code not in SCRIPTS and code not in codes():
        raise ChoiceError.among("language", code, codes())
    language: Language = import_module(f"{__name__}.{code}").LANGUAGE
    return language
