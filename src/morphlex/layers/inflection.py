"""Choose forms from a word's paradigms."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from morphlex.documents.morphemes import Form
from morphlex.errors import ChoiceError, InputError, MissingLayerError
from morphlex.languages.language import Language


def paradigm(language: Language, lemma: str, upos: str | None = None) -> list[Form]:
    """An XPOS stands for its class."""
    return list(_forms(language, lemma, upos and language.morphology.upos_of_xpos.get(upos, upos)))


def inflect(
    language: Language, lemma: str, tag: str | None, features: Mapping[str, str | int]
) -> str:
    """`tag` is an XPOS, a UPOS, or features as in CoNLL-U."""
    wanted = {f"{name}={value}" for name, value in features.items()}
    if tag and "=" in tag:
        wanted, tag = wanted | set(tag.split("|")), None
    upos = tag and language.morphology.upos_of_xpos.get(tag, tag)
    for form in _forms(language, lemma, upos):
        if tag in (None, upos, form.xpos) and (not wanted or wanted <= set(form.feats.split("|"))):
            return form.text
    values: dict[str, dict[str, None]] = {}
    for form in _forms(language, lemma, upos):
        for name, _, value in (part.partition("=") for part in form.feats.split("|") if part):
            values.setdefault(name, {})[value] = None
    known = ", ".join(f"{name}={'/'.join(each)}" for name, each in sorted(values.items()))
    request = " ".join([tag or "", "|".join(sorted(wanted))]).strip()
    raise InputError(f"{lemma!r} has no form for {request}; its features are {known}")


def _forms(language: Language, lemma: str, upos: str | None) -> Iterator[Form]:
    morphology = language.morphology
    if not morphology.inflecting:
        raise MissingLayerError(f"there is no inflection for {language.name}")
    if upos is not None and upos not in morphology.inflecting:
        raise ChoiceError.among("tag", upos, [*morphology.upos_of_xpos, *morphology.inflecting])
    norm = _norm(language, lemma)
    # An unknown word may be of any class.
    for each in [upos] if upos else morphology.classes(norm) or morphology.inflecting:
        yield from _paradigm(language, norm, each)


@lru_cache(maxsize=4096)
def _norm(language: Language, lemma: str) -> str:
    if not (words := lemma.split()):
        raise InputError("the word is empty; give a lemma")
    return lemma if lemma.isascii() and lemma.isalpha() else " ".join(language.clean(words))


@lru_cache(maxsize=1024)
def _paradigm(language: Language, norm: str, upos: str) -> list[Form]:
    return language.morphology.paradigm(norm, upos)
