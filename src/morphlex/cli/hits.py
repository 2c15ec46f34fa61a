"""A hit as `morphlex search` prints it."""

import sys
from typing import Any

from morphlex.formats import escaping
from morphlex.search.hits import Hit, marked_up
from morphlex.search.markup import MARKUP
from morphlex.search.snippets import QUERY, WORDNET, Piece
from morphlex.search.updates import SOURCE

_STYLES = {QUERY: "\033[1m", WORDNET: "\033[4m"}  # bold, and underlined
_INDENT = " " * 9


def as_data(hit: Hit, explain: bool) -> dict[str, Any]:
    data: dict[str, Any] = {
        "id": hit.id,
        "score": hit.score,
        "snippet": hit.snippet,
        "fields": {name: it for name, it in hit.fields.items() if name not in (SOURCE, MARKUP)},
        "title": hit.title,
        "section": hit.section,
        "line": hit.line,
    }
    if explain:
        data["explanation"] = [it._asdict() for it in hit.explanation]
    return data


def as_text(hit: Hit, explain: bool) -> str:
    lines = [f"{hit.score:7.3f}  {escaping.line(str(hit.id))}"]
    section = "" if hit.section == hit.title else escaping.line(hit.section)
    heading = " > ".join(filter(None, [_shown(hit.title_pieces), section]))
    line = f"line {hit.line}" if hit.line > 1 else ""
    place = ", ".join(filter(None, [heading, line]))
    lines += [_INDENT + it for it in (place, _shown(hit.pieces)) if it]
    for term, origin, score in hit.explanation if explain else ():
        lines.append(f"{score:16.3f}  {escaping.line(f'{term} ({origin})')}")
    return "\n".join(lines)


def _shown(pieces: list[Piece]) -> str:
    pieces = [it._replace(text=escaping.printable(it.text)) for it in pieces]
    if not sys.stdout.isatty():
        return marked_up(pieces).strip()
    return "".join(f"{_STYLES[mark]}{it}\033[0m" if mark else it for it, mark in pieces).strip()
