"""The languages, each a folder of data and a little code."""

import pkgutil
from functools import cache
from importlib import import_module

from morphlex.errors import ChoiceError
from morphlex.languages.language import Language

# The languages whose models ship, each imported only when it is used. Several may share a script.
SHIPPED = ("en", "fa", "ne")
DEFAULT = "en"  # for text that shows no language, such as a number
GENERIC = "generic"


def codes() -> list[str]:
    """Any folder here is a language, whether or not models ship for it."""
    return [*(each.name for each in pkgutil.iter_modules(__path__) if each.ispkg), GENERIC]


@cache
def get_language(code: str) -> Language:
    if code not in SHIPPED and code not in codes():
        raise ChoiceError.among("language", code, codes())
    language: Language = import_module(f"{__name__}.{code}").LANGUAGE
    return language
