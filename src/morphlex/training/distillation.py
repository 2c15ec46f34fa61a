"""Train the compact tagger on gold tags and on the transformer's distributions."""

import random
from collections import Counter
from pathlib import Path

import numpy as np

from morphlex import store
from morphlex.documents.batch import SENTENCE, Batch
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import WordTypes
from morphlex.languages import get_language
from morphlex.layers.features import Features
from morphlex.training import labels, noise
from morphlex.training.corpora import Treebank
from morphlex.training.export import export
from morphlex.training.recipes.recipe import Recipe
from morphlex.training.student import Sampler, Stream, Target, train

_MAIN = "corpus0"
_SYMBOLS_SHARE = 0.01


def distil(
    recipe: Recipe, label_folder: Path, output: Path, checkpoint: Path | None = None
) -> None:
    language, corpora = get_language(recipe.code), recipe.tagger_corpora()
    types, chance = WordTypes(language.clean), random.Random(0)
    symbols = [
        noise.with_symbols(each, chance, recipe.emoji, recipe.url) for each in corpora[0].sentences
    ]
    tags = {
        f"corpus{n}": _tags(corpus.sentences if n else symbols) for n, corpus in enumerate(corpora)
    }
    streams = [
        _gold(corpus.sentences, corpus.share, head, tags[head], types)
        for corpus, head in zip(corpora, tags, strict=True)
    ]
    streams.append(_gold(symbols, _SYMBOLS_SHARE, _MAIN, tags[_MAIN], types))

    teacher = store.Model.open(store.SHIPPED / language.code / "transformer")
    renumbered = np.array([tags[_MAIN][tag] for tag in teacher.tags])
    shards = list(labels.shards(label_folder))
    ids = np.concatenate([types.ids(shard.norms) for shard in shards])
    opens = np.concatenate([shard.opens_sentence for shard in shards])
    classes, weights = map(np.concatenate, zip(*(shard.target for shard in shards), strict=True))
    share = 1 - sum(stream.share for stream in streams)
    streams.append(Stream(ids, opens, opens, {_MAIN: Target(renumbered[classes], weights)}, share))

    sampler = Sampler(streams, types, Features(language), recipe.respellings, recipe.tagger)
    student = train(sampler, recipe.tagger, {head: len(tags[head]) for head in tags}, checkpoint)
    export(
        student,
        sampler,
        [_MAIN],
        output,
        kind="compact",
        language=language.code,
        tags=list(tags[_MAIN]),
    )


def _tags(sentences: Treebank) -> dict[Tag, int]:
    """The commonest first, so that it wins a tie of 8-bit scores."""
    counts = Counter(word.tag for sentence in sentences for word in sentence.words)
    return {tag: index for index, (tag, _) in enumerate(counts.most_common())}


def _gold(
    sentences: Treebank, share: float, head: str, tags: dict[Tag, int], types: WordTypes
) -> Stream:
    words = Batch.of_records(sentences, types, {}).words
    target = Target.of([tags[word.tag] for sentence in sentences for word in sentence.words])
    opens = words.opens >= SENTENCE
    return Stream(words.type, opens, opens, {head: target}, share)
