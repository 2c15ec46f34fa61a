"""The output formats, by name and by a file's suffix."""

from pathlib import Path
from typing import Any

from morphlex.errors import InputError
from morphlex.formats.sources import suffix_of
from morphlex.formats.writers import conllu, lines, parquet, records, speech, table
from morphlex.formats.writers.base import Writer

WRITERS: dict[str, type[Writer[Any]]] = {
    "table": table.Table,
    "conllu": conllu.Conllu,
    "jsonl": records.JsonLines,
    "json": records.Json,
    "xml": records.Xml,
    "csv": records.Csv,
    "tsv": records.Tsv,
    "parquet": parquet.Parquet,
    "tagged": lines.Tagged,
    "brackets": lines.Brackets,
    "phonemes": speech.Phonemes,
    "spoken": speech.Spoken,
    "espeak": speech.Espeak,
    "piper": speech.Piper,
    "festival": speech.Festival,
    "latin": lines.Latin,
}
# A file with one of these suffixes would be taken for something that it isn't.
_OTHERS_SUFFIXES = frozenset(
    "xlsx xlsm xlsb xls ods numbers doc docx odt rtf pdf epub html htm xhtml tei yaml yml toml "
    "arrow feather avro orc h5 hdf5 npy npz pkl pickle spacy sqlite sqlite3 db sav dta rds "
    "zip tar tgz 7z rar zst png jpg jpeg svg wav mp3".split()
)


def format_of(path: Path) -> str | None:
    """The format that a suffix names, if it names any."""
    suffix = suffix_of(path).removeprefix(".")
    if suffix in _OTHERS_SUFFIXES:
        raise InputError(
            f"{path}: .{suffix} files can't be written; "
            "end the name in .csv, .tsv, .conllu, .jsonl, .json, .xml or .parquet"
        )
    return next((name for name, it in WRITERS.items() if suffix in (name, *it.suffixes)), None)


__all__ = ["WRITERS", "Writer", "format_of"]
