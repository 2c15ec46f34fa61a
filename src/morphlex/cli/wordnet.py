"""`morphlex wordnet`."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from math import isnan
from typing import Annotated

import typer

from morphlex.cli import options
from morphlex.errors import WordNetError
from morphlex.formats import escaping
from morphlex.languages.scripts import language_of
from morphlex.wordnet import Synset, WordNet
from morphlex.wordnet.information import MEASURES

_RELATED = 6


def wordnet(
    word: Annotated[str, typer.Argument(help="A word, a phrase, or a synset such as car.n.01.")],
    other: Annotated[str | None, typer.Argument(help="A second one, to compare with.")] = None,
    pos: Annotated[str | None, typer.Option(help="Only n, v, a or r.")] = None,
    lang: options.Lang = None,
    concepts: options.Concepts = None,
) -> None:
    """Show a word's senses and what they are kinds of, or how alike two words are."""
    net = WordNet(concepts)

    def senses(text: str) -> tuple[list[Synset], str]:
        code = lang or language_of(text, "the word") or "en"
        with suppress(WordNetError):
            return [net.synset(text)], code
        if found := net.synsets(text, pos, code):
            return found, code
        raise WordNetError(
            f"WordNet has no entry for {text!r}; check the spelling, or add it with --concepts"
        )

    synsets, code = senses(word)
    if other is None:
        lines = _described(synsets, code)
    else:
        others, _ = senses(other)
        lines = _compared(net, synsets, others)
    print("\n".join(lines))


def _described(synsets: list[Synset], code: str) -> Iterator[str]:
    for synset in synsets:
        names = dict.fromkeys([*synset.lemma_names(code), *synset.lemma_names()])
        yield escaping.line(
            f"{synset.name()} ({synset.lexname()}): {', '.join(names).replace('_', ' ')}"
        )
        yield f"  {escaping.line(synset.definition())}"
        yield from (f'  "{example}"' for example in synset.examples())
        yield from _tree(synset, "  ")
        if related := synset.related(_RELATED):
            yield f"  related: {', '.join(each.name() for each in related)}"
        yield ""


def _tree(synset: Synset, indent: str) -> Iterator[str]:
    above = synset.hypernyms() + synset.instance_hypernyms()
    for each in above:
        yield f"{indent}{'└' if each is above[-1] else '├'} {escaping.line(each.name())}"
        yield from _tree(each, indent + ("  " if each is above[-1] else "│ "))


def _compared(net: WordNet, first: list[Synset], second: list[Synset]) -> Iterator[str]:
    """By each measure, the two closest senses."""
    pairs = list(product(first, second))
    for measure in MEASURES:
        values = net.similarity_matrix(first, second, measure).ravel().tolist()
        if known := [place for place, value in enumerate(values) if not isnan(value)]:
            best = max(known, key=values.__getitem__)
            one, other = pairs[best]
            above = one.lowest_common_hypernyms(other)
            shared = f", below {above[0].name()}" if above else ""
            names = escaping.line(f"{one.name()} and {other.name()}{shared}")
            yield f"{measure:<5}{values[best]:>9.4g}  {names}"
        else:
            yield f"{measure:<5}{'none':>9}"
