"""Read manifest.toml: the corpora that the shipped models learn from, and where they come from."""

import textwrap
import tomllib
from collections.abc import Collection, Sequence
from fnmatch import filter as matching
from functools import cache
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).with_suffix(".toml")


class CorpusSource(NamedTuple):
    """One entry. The head of manifest.toml explains the fields."""

    folder: str
    name: str
    origin: str
    terms: str
    stages: Sequence[str]
    files: Sequence[str]
    derivation: str

    def describe(self, missing: Collection[str] = ()) -> str:
        files = (f"{it} (missing)" if it in missing else it for it in self.files)
        fields = {
            "From": self.origin,
            "Terms": self.terms,
            "Files": ", ".join(files),
            "Made so": self.derivation,
        }
        lines = [
            textwrap.fill(
                f"{label}: {' '.join(text.split())}",
                width=100,
                initial_indent="  ",
                subsequent_indent="    ",
                break_on_hyphens=False,
            )
            for label, text in fields.items()
        ]
        return "\n".join([f"{self.folder}: {self.name}", *lines])


@cache
def sources() -> dict[str, CorpusSource]:
    entries = tomllib.loads(PATH.read_text(encoding="utf-8"))
    return {folder: CorpusSource(folder, **fields) for folder, fields in entries.items()}


def source_of(file: str) -> CorpusSource | None:
    """The entry for the folder of a file such as "en/ud-ewt/train.conllu"."""
    return next((it for it in sources().values() if file.startswith(f"{it.folder}/")), None)


def is_listed(file: str) -> bool:
    source = source_of(file)
    return source is not None and file.removeprefix(f"{source.folder}/") in source.files


def needed_by(stages: Collection[str]) -> list[CorpusSource]:
    return [
        source
        for source in sources().values()
        if any(matching(stages, pattern) for pattern in source.stages)
    ]
