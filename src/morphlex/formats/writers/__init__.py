"""The output formats that are text."""

from morphlex.formats.writers import lines, records, table
from morphlex.formats.writers.base import Writer

WRITERS: dict[str, type[Writer]] = {
    "table": table.Table,
    "conllu": records.Conllu,
    "jsonl": records.JsonLines,
    "xml": records.Xml,
    "csv": records.Csv,
    "tagged": lines.Tagged,
    "brackets": lines.Brackets,
    "phonemes": lines.Phonemes,
    "festival": lines.Festival,
    "latin": lines.Latin,
}

__all__ = ["WRITERS", "Writer"]
