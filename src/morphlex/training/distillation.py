"""Train the compact tagger on gold tags and on the transformer's distributions."""

import random
from pathlib import Path

import numpy as np

from morphlex import store
from morphlex.documents.word_types import WordTypes
from morphlex.languages import get_language
from morphlex.training import labels, noise
from morphlex.training.examples import Examples
from morphlex.training.export import export
from morphlex.training.recipes.recipe import Recipe, Shape
from morphlex.training.student import Sampler, Stream, Target, train

_MAIN = "corpus0"
_SYMBOLS_SHARE = 0.01


def distil(
    recipe: Recipe, shape: Shape, label_folder: Path, checkpoint: Path | None = None
) -> store.Draft:
    language, corpora = get_language(recipe.code), recipe.tagger_corpora()
    types, chance = WordTypes(language.clean), random.Random(0)
    symbols = [
        noise.with_symbols(each, chance, recipe.emoji, recipe.url) for each in corpora[0].sentences
    ]
    main = Examples.of(corpora[0].sentences + symbols, language, types)
    is_plain = np.cumsum(main.sentences.opens) <= len(symbols)
    streams = [
        _stream(main.only(is_plain), _MAIN, corpora[0].share),
        _stream(main.only(~is_plain), _MAIN, _SYMBOLS_SHARE),
    ]
    heads = {_MAIN: len(main.labels.tags)}
    for number, corpus in enumerate(corpora[1:], 1):
        examples = Examples.of(corpus.sentences, language, types)
        heads[f"corpus{number}"] = len(examples.labels.tags)
        streams.append(_stream(examples, f"corpus{number}", corpus.share))

    teacher = store.Model.shipped(language.code, "transformer")
    renumbered = np.array([main.labels.tags.index(tag) for tag in teacher.tags])
    shards = list(labels.shards(label_folder))
    ids = np.concatenate([types.ids(shard.norms) for shard in shards])
    opens = np.concatenate([shard.opens_sentence for shard in shards])
    classes, weights = map(np.concatenate, zip(*(shard.target for shard in shards), strict=True))
    share = 1 - sum(stream.share for stream in streams)
    streams.append(Stream(ids, opens, opens, {_MAIN: Target(renumbered[classes], weights)}, share))

    sampler = Sampler(streams, types, language, recipe.respellings, shape)
    draft = export(train(sampler, shape, heads, checkpoint), sampler, [_MAIN])
    return draft.plus(kind="compact", language=language.code, tags=main.labels.tags)


def _stream(examples: Examples, head: str, share: float) -> Stream:
    _, ids, opens = examples.sentences
    return Stream(ids, opens, opens, {head: Target.of(examples.tags)}, share)
