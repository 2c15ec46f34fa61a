"""The values of the later layers as plain data and as text, for whatever shows or stores them."""

import json
from collections.abc import Iterable
from typing import Any

from morphlex.documents.batch import LAYER_OF_COLUMN
from morphlex.documents.morphemes import Morpheme

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def columns_of(layers: Iterable[str]) -> list[str]:
    """The columns that `layers` add to the usual ones."""
    wanted = set(layers) - {"lemmas"}
    return [column for column, layer in LAYER_OF_COLUMN.items() if layer in wanted]


def as_data(column: str, value: Any) -> Any:
    """What JSON can hold."""
    if value is None:
        return None
    match column:
        case "morphemes":
            return [morpheme._asdict() for morpheme in value]
        case "pronunciation":
            return {"ipa": value.ipa, **value._asdict()}
        case "sense":
            return value.name()
    return value


def field_names(column: str) -> list[str]:
    return [column, "gloss"] if column == "morphemes" else [column]


def as_text(column: str, value: Any) -> dict[str, str]:
    """By `field_names`."""
    if column == "morphemes":
        return {column: "+".join(each.text for each in value), "gloss": gloss_of(value)}
    if value is None:
        return {column: ""}
    return {column: str(value) if column == "pronunciation" else spelt(as_data(column, value))}


def gloss_of(morphemes: Iterable[Morpheme]) -> str:
    """A root is glossed by its base: NEG+happy+NMLZ, goose.PL."""
    glosses = (
        ".".join(filter(None, [it.base, it.gloss])) if it.kind == "root" else it.gloss or it.base
        for it in morphemes
    )
    return "+".join(glosses)


def spelt(value: Any) -> str:
    return value if isinstance(value, str) else to_json(value)
