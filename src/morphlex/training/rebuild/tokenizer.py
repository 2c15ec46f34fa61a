"""Train the tokenizer: what each piece opens, and how many clitics each token has."""

import random
from collections.abc import Sequence
from itertools import islice, product
from pathlib import Path

import numpy as np

from morphlex.documents.batch import PARAGRAPH, SENTENCE, TOKEN, WORD, Batch
from morphlex.documents.records import Treebank
from morphlex.documents.tags import UPOS
from morphlex.documents.word_types import Array, WordTypes
from morphlex.languages import get_language
from morphlex.languages.language import Language
from morphlex.tokenizing.clitics import cuts_as_written
from morphlex.tokenizing.piece_finder import PieceFinder
from morphlex.tokenizing.tokenizer import JOINED
from morphlex.training import noise
from morphlex.training.export import export
from morphlex.training.rebuild.labels import shards
from morphlex.training.rebuild.recipes.recipe import Corpus, Recipe
from morphlex.training.student import Sampler, Stream, Target, train

_WORDS_A_CORPUS = 600_000  # small corpora are repeated, with other noise, to about this size
_UPOS_WEIGHT = 0.3
_SHARDS = 12  # of labels: about 700,000 words
_LEAST_DOUBT = 1e-4  # since a word whose first class has no weight teaches nothing


def train_tokenizer(
    recipe: Recipe, output: Path, checkpoint: Path | None = None, labels: Path | None = None
) -> None:
    """`labels` is the folder of a treebank teacher's, which say where sentences start."""
    language = get_language(recipe.code)
    types, chance = WordTypes(language.clean), random.Random(0)
    streams = [
        _stream(language, corpus._replace(sentences=_noisy(corpus, recipe, chance)), types)
        for corpus in recipe.tokenizer_corpora()
    ]
    if labels:
        share = (1 - sum(stream.share for stream in streams)) / _SHARDS
        for text, arrays in islice(shards(labels), _SHARDS):
            streams.append(_taught(language, text, arrays, types, share))
    sampler = Sampler.of_words(streams, types, language, recipe.respellings, recipe.tokenizer)
    # Tags are learnt only to give the embeddings some grammar.
    heads = {"opens": SENTENCE + 1, "clitics": language.most_clitics + 1, "upos": len(UPOS)}
    student = train(sampler, recipe.tokenizer, heads, checkpoint)
    classes = list(product(range(heads["opens"]), range(heads["clitics"])))
    draft = export(student, sampler, ["opens", "clitics"])
    draft.plus(kind="tokenizer", language=language.code, classes=classes).save(output)


def _noisy(corpus: Corpus, recipe: Recipe, chance: random.Random) -> Treebank:
    if corpus.smallest_unit == PARAGRAPH:
        return corpus.sentences
    copies = max(_WORDS_A_CORPUS // sum(len(sentence.tokens) for sentence in corpus.sentences), 1)
    sentences = []
    for _ in range(min(copies, 6)):
        for sentence in noise.in_paragraphs(corpus.sentences, chance):
            if chance.random() < 0.02:
                sentence = noise.with_symbols(sentence, chance, recipe.emoji, recipe.url)
            sentences.append(noise.respaced(sentence, chance))
    return sentences


def _taught(
    language: Language, text: str, arrays: dict[str, Array], types: WordTypes, share: float
) -> Stream:
    pieces = PieceFinder(language)(text, types)
    words = arrays["start"].searchsorted(pieces.start).clip(max=len(arrays["start"]) - 1)
    chance = arrays["sentence"][words].astype(np.float32)
    # Where pieces touch and no sentence starts, the teacher can't say whether they are one token.
    is_known = (arrays["start"][words] == pieces.start) & (~pieces.touching | (chance > 0.5))
    is_known &= ~np.isnan(chance)
    chance = np.nan_to_num(chance).clip(_LEAST_DOUBT, 1 - _LEAST_DOUBT)
    weights = np.column_stack([1 - chance, chance])
    weights[~is_known] = 0
    target = Target(np.tile([TOKEN, SENTENCE], (len(chance), 1)), weights)
    return Stream(pieces.type, pieces.opens_paragraph, pieces.touching, {"opens": target}, share)


def _stream(language: Language, corpus: Corpus, types: WordTypes) -> Stream:
    gold = Batch.of_records(corpus.sentences, types, None)
    pieces = PieceFinder(language)(gold.text, types)
    words = np.searchsorted(gold.words.start, pieces.start, side="right") - 1
    starts_word = gold.words.start[words] == pieces.start
    opens = np.where(starts_word, gold.words.opens[words].clip(max=SENTENCE), JOINED)
    stream = Stream(pieces.type, pieces.opens_paragraph, pieces.touching, share=corpus.share)
    if corpus.smallest_unit == SENTENCE:
        stream.targets["opens"] = Target.of(opens.clip(TOKEN))
        return stream
    if corpus.smallest_unit == PARAGRAPH:
        # Raw text has no sentence just after a plain word or a comma, unless one is marked.
        is_open = np.array([norm[-1].isalnum() or norm in ",;" for norm in types.norms])
        goes_on = np.roll(is_open[pieces.type], 1) & ~pieces.touching & (opens < SENTENCE)
        is_marked = (opens == SENTENCE) & ~pieces.opens_paragraph
        stream.targets["opens"] = Target.of(np.select([is_marked, goes_on], [SENTENCE, TOKEN], -1))
        return stream

    # A piece inside a multiword token is joined only if the token can be cut again: dogs + '.
    for index in np.flatnonzero(starts_word & (opens == WORD)):
        if not language.cuts(types.norms[gold.words.token_type[words[index]]]):
            opens[index] = TOKEN
    opens[~pieces.touching & (opens == JOINED)] = TOKEN
    joined = opens == JOINED
    tokens = pieces.merged(joined, gold.text, types)
    word_starts = set(gold.words.start.tolist())
    cuts = {
        index: cuts_as_written(language, types.forms[index], types.norms[index])
        for index in set(tokens.type.tolist())
    }
    inner_words = np.diff(
        np.searchsorted(gold.words.start, [tokens.start + 1, tokens.end]), axis=0
    )[0]
    clitics = np.zeros(len(opens), np.int64)
    clitics[np.append(~joined[1:], True)] = [
        _clitics([start + cut in word_starts for cut in cuts[index]], inner)
        for start, index, inner in zip(
            tokens.start.tolist(), tokens.type.tolist(), inner_words.tolist(), strict=True
        )
    ]
    upos = np.array(
        [list(UPOS).index(word.tag.upos) for each in corpus.sentences for word in each.words]
    )
    classes, weights = Target.of(np.where(starts_word, upos[words], -1))
    stream.targets = {
        "opens": Target.of(opens),
        "clitics": Target.of(clitics),
        "upos": Target(classes, weights * _UPOS_WEIGHT),
    }
    return stream


def _clitics(are_right: Sequence[bool], wanted: int) -> int:
    """How many cuts to make, from the end: unknown if the token is cut elsewhere instead."""
    count = [*are_right, False].index(False)
    return count if count or not wanted else -1
