"""Train a compact network on gold tags and on a transformer's distributions."""

from pathlib import Path

import numpy as np

from morphlex import store
from morphlex.documents.word_types import WordTypes
from morphlex.languages import get_language
from morphlex.training.examples import Examples
from morphlex.training.export import export
from morphlex.training.rebuild import labels
from morphlex.training.rebuild.recipes.recipe import Lesson, Recipe
from morphlex.training.student import Sampler, Stream, Target, train

_MAIN, _GRAMMAR = "corpus0", "grammar"
_GRAMMAR_SHARE = 0.12


def distil(
    recipe: Recipe,
    lesson: Lesson,
    label_folder: Path,
    checkpoint: Path | None = None,
    grammar: Path | None = None,
) -> store.Draft:
    """`grammar` has the labels of the part-of-speech teacher, which help a later layer too."""
    language, (first, *others) = get_language(recipe.code), lesson.corpora
    types, variants = WordTypes(language.clean), lesson.variants
    main = Examples.of(first.sentences + (variants.sentences if variants else []), language, types)
    is_plain = np.cumsum(main.sentences.opens) <= len(first.sentences)
    streams = [_stream(main.only(is_plain), _MAIN, first.share)]
    if variants:
        streams.append(_stream(main.only(~is_plain), _MAIN, variants.share))
    heads = {_MAIN: len(main.labels.tags)}
    for number, corpus in enumerate(others, 1):
        examples = Examples.of(corpus.sentences, language, types)
        heads[f"corpus{number}"] = len(examples.labels.tags)
        streams.append(_stream(examples, f"corpus{number}", corpus.share))

    if grammar:
        tagged = labels.read(grammar, types)
        names, classes = np.unique([tag.short for tag in tagged.tags], return_inverse=True)
        heads[_GRAMMAR] = len(names)
        streams.append(tagged.stream(_GRAMMAR, classes, _GRAMMAR_SHARE))
    taught = labels.read(label_folder, types)
    classes = np.array([main.labels.tags.index(tag) for tag in taught.tags])
    streams.append(taught.stream(_MAIN, classes, 1 - sum(stream.share for stream in streams)))

    sampler = Sampler.of_words(streams, types, language, recipe.respellings, lesson.shape)
    draft = export(train(sampler, lesson.shape, heads, checkpoint), sampler, [_MAIN])
    return draft.plus(kind="compact", language=language.code, tags=main.labels.tags)


def _stream(examples: Examples, head: str, share: float) -> Stream:
    _, ids, opens = examples.sentences
    return Stream(ids, opens, opens, {head: Target.of(examples.tags)}, share)
