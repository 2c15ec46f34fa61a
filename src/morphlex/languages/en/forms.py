"""The irregular forms of `forms.txt`, for both lemmas and inflection."""

from collections.abc import Iterator
from functools import cache

from morphlex.languages.language import read_rows

# The tags of the forms that follow a row's lemma, and the lexicon's letter for their class.
_COLUMNS = {
    "verbs": (("VBD", "VBN", "VBG", "VBZ"), "v"),
    "modals": (("VBD", "VBN", "VBG"), "v"),
    "nouns": (("NNS",), "n"),
    "adjectives": (("JJR", "JJS"), "a"),
    "adverbs": (("RBR", "RBS"), "r"),
}


@cache
def _sections() -> dict[str, list[list[str]]]:
    sections: dict[str, list[list[str]]] = {}
    for row in read_rows(__file__, "forms.txt"):
        if row[0].startswith("["):
            rows = sections[" ".join(row).strip("[]")] = []
        else:
            rows.append(row)
    return sections


def listed(section: str) -> frozenset[str]:
    """The words of a section that is a plain list."""
    return frozenset(word for row in _sections()[section] for word in row)


def modals() -> frozenset[str]:
    return frozenset(row[0] for row in _sections()["modals"])


def short_names() -> dict[str, str]:
    return {it: name for name, *abbreviations in _sections()["short names"] for it in abbreviations}


def informal_spellings() -> dict[str, dict[str, str]]:
    """The lemma of each, by its UPOS."""
    lemmas: dict[str, dict[str, str]] = {}
    for upos, lemma, *spellings in _sections()["informal"]:
        for spelling in spellings:
            lemmas.setdefault(spelling, {})[upos] = lemma
    return lemmas


def form_table() -> dict[str, str]:
    """From "goose NNS" to geese."""
    table = {f"{word} NNS": word for word in listed("unchanging nouns")}
    table |= {f"{word} NNS": f"{word}s" for word in listed("plural in -s")}
    table |= {f"{word} NNS": f"{word}es" for word in listed("counted nouns")}
    for lemma, xpos, _, start, forms in _cells():
        table[f"{lemma} {xpos}"] = start + forms[0].strip("()")
    return table


def lemma_table() -> dict[str, str]:
    """From "geese n" to goose."""
    table = {f"{word} n": word for word in listed("unchanging nouns")}
    table |= {f"{word}es n": word for word in listed("counted nouns")}
    for lemma, _, letter, start, forms in _cells():
        for form in forms:
            if not form.startswith("("):
                table.setdefault(f"{start}{form} {letter}", lemma)
    return table


def _cells() -> Iterator[tuple[str, str, str, str, list[str]]]:
    """A lemma, a tag, its class's letter, the start of a compound, and the forms after that."""
    for section, (tags, letter) in _COLUMNS.items():
        for base, *cells in _sections()[section]:
            plus = cells.index("+") if "+" in cells else len(cells)
            for xpos, cell in zip(tags, cells[:plus], strict=False):
                forms = cell.split("/")
                for start in ("", *cells[plus + 1 :]):
                    yield start + base, xpos, letter, start, forms
