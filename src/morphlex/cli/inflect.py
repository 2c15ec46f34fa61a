"""`morphlex inflect`."""

from typing import Annotated

import typer

from morphlex.cli import options
from morphlex.formats import escaping
from morphlex.formats.escaping import to_json


def inflect(
    lemma: Annotated[str, typer.Argument(help="A word as a dictionary lists it.")],
    wanted: Annotated[
        list[str] | None,
        typer.Argument(help="A tag, or features such as Number=Plur. [default: the whole table]"),
    ] = None,
    lang: options.Lang = None,
    upos: Annotated[str | None, typer.Option(help="Only this word class, such as VERB.")] = None,
    as_json: options.Json = False,
) -> None:
    """Give one form of a word, or all of them."""
    nlp = options.pipelines_of(lang, None).for_text(lemma, "the word")
    if wanted:
        parts = [part for each in wanted for part in each.split("|")]
        features = dict(part.split("=", 1) for part in parts if "=" in part)
        text = nlp.inflect(lemma, next((it for it in parts if "=" not in it), upos), **features)
        print(to_json(text) if as_json else escaping.line(text))
        return
    for form in nlp.paradigm(lemma, upos):
        print(
            to_json(form._asdict())
            if as_json
            else "\t".join(escaping.line(it) or "_" for it in form)
        )
