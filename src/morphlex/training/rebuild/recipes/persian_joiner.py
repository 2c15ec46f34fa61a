"""Train the tree that joins Persian words, on well-typed text whose joiners are made spaces."""

import json
import logging
import random
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import regex

from morphlex import store
from morphlex.documents.word_types import Array, Flags, WordTypes
from morphlex.languages.fa import LANGUAGE
from morphlex.languages.fa.cleaning import NON_JOINING, ZWNJ
from morphlex.languages.fa.joiner import Joiner
from morphlex.languages.tree import LEAF
from morphlex.loading import load
from morphlex.training.rebuild.corpora import read_lines

log = logging.getLogger(__name__)
_FOLDS = 5
_COMPARATIVES = ("تر", "تری")
_DRINKS = {"شراب", "آب", "چای", "شیر", "باده", "شربت", "غذا", "نان"}
# A sentence's pieces, each with whether it goes on with the one before.
Pieces = list[tuple[str, bool]]


def detached(line: str) -> Pieces:
    """As the line would be typed with spaces for joiners, and with every affix set apart."""
    pieces = []
    for word in LANGUAGE.clean(regex.findall(rf"[\p{{L}}\p{{M}}{ZWNJ}]+|\S", line)):
        parts = [part for part in word.split(ZWNJ) if part]
        if parts:
            parts += _comparative_apart(parts.pop())
        pieces += [(part, number > 0) for number, part in enumerate(parts)]
    return pieces


def _comparative_apart(word: str) -> list[str]:
    """After some letters, the suffix is written with no joiner."""
    for suffix in _COMPARATIVES:
        stem = word.removesuffix(suffix)
        is_adjective = stem != word and "A" in LANGUAGE.words.get(stem, "")
        if is_adjective and len(stem) > 2 and stem[-1] in NON_JOINING:
            return [stem, suffix]
    return [word]


def train_joiner() -> store.Draft:
    from sklearn.tree import DecisionTreeClassifier

    lines = read_lines("fa/ud_perdt/train_text.txt")
    sentences = [pieces for pieces in map(detached, lines) if pieces]
    random.Random(0).shuffle(sentences)
    adjectives = _adjective_shares(sentences)
    rows, answers = [], []
    # The tree must meet the habits as it will in new text, so they come from the other folds.
    for fold in range(_FOLDS):
        others = [each for number, each in enumerate(sentences) if number % _FOLDS != fold]
        own = sentences[fold::_FOLDS]
        features, joined = _triples(
            _habits(others, adjectives), own + _with_free_uses(own, adjectives)
        )
        rows.append(features)
        answers.append(joined)
    features, joined = np.vstack(rows), np.concatenate(answers)
    log.info("learning from %d triples, %d of them joined", len(joined), joined.sum())
    cart = DecisionTreeClassifier(max_leaf_nodes=160, min_samples_leaf=8, random_state=0)
    tree = cart.fit(features, joined).tree_
    joined_class = list(cart.classes_).index(True)
    nodes = {
        "feature": np.where(tree.children_left < 0, LEAF, tree.feature).tolist(),
        "threshold": np.floor(tree.threshold).astype(int).tolist(),
        "no": tree.children_left.tolist(),
        "yes": tree.children_right.tolist(),
        "probability": tree.value.squeeze(axis=1)[:, joined_class].round(3).tolist(),
    }
    files = {
        "tree.json": json.dumps(nodes).encode(),
        "habits.tsv.gz": store.table_file(_habits(sentences, adjectives)),
    }
    return store.Draft(files, kind="joiner", language="fa", triples=len(joined))


def _triples(habits: dict[str, str], sentences: Sequence[Pieces]) -> tuple[Array, Flags]:
    types = WordTypes(LANGUAGE.clean)
    ids = types.ids([text for sentence in sentences for text, _ in sentence])
    joined = np.array([is_joined for sentence in sentences for _, is_joined in sentence])
    is_word = np.array([norm[0].isalpha() for norm in types.norms])[ids]
    spaced = np.array([n > 0 for sentence in sentences for n in range(len(sentence))]) & is_word
    _, places, features = Joiner(LANGUAGE, habits, None).evidence(types, ids, spaced)
    return features, joined[places]


def _adjective_shares(sentences: Sequence[Pieces]) -> dict[str, int]:
    """In percent, by a tagger: the dictionary lets most nouns be adjectives too.

    The default tagger won't do, since it learns from text that the joiner has joined.
    """
    articles = [line.split() for line in read_lines("fa/raw_wikipedia/paragraphs.txt")]
    texts = [[text for text, _ in each] for each in sentences]
    docs = load("fa", tagger="crf").pipe_words(texts + articles)
    pairs = Counter(
        it for doc in docs for it in zip(doc.column("norm"), doc.column("upos"), strict=True)
    )
    uses = Counter[str]()
    for (word, _), count in pairs.items():
        uses[word] += count
    shares = {word: 10 * round(10 * pairs[word, "ADJ"] / count) for word, count in uses.items()}
    return {word: share for word, share in shares.items() if share and word.isalpha()}


def _habits(sentences: Sequence[Pieces], adjectives: dict[str, int]) -> dict[str, str]:
    uses, firsts, seconds, pairs, joins = (Counter[str]() for _ in range(5))
    for sentence in sentences:
        uses.update(text for text, _ in sentence)
        for (left, _), (right, is_joined) in pairwise(sentence):
            pairs[f"{left} {right}"] += 1
            if is_joined:
                firsts[left] += 1
                seconds[right] += 1
                joins[f"{left} {right}"] += 1

    def percent(part: int, whole: float) -> int:
        return max(round(100 * part / whole), int(part > 0))

    listed = [word.split(ZWNJ) for word in LANGUAGE.words if word.count(ZWNJ) == 1]
    starts = {left for left, _ in listed if not LANGUAGE.words.get(left, "").startswith("F")}
    habits = {}
    for word in {*firsts, *seconds, *starts, *adjectives} - {""}:
        as_first = percent(firsts[word], uses[word] + 1)
        as_second = percent(seconds[word], uses[word] + 1)
        if word in starts:
            as_first = max(as_first, 1)
        habits[word] = f"{as_first} {as_second} {adjectives.get(word, 0)}"
    for pair, count in pairs.items():
        left, right = pair.split(" ")
        is_doubtful = left + ZWNJ + right in LANGUAGE.words or (
            count > 1
            and left in firsts
            and right in seconds
            and max(firsts[left] / uses[left], seconds[right] / uses[right]) > 0.3
        )
        if (joins[pair] or is_doubtful) and left != "می" and right not in _COMPARATIVES:
            habits[pair] = str(percent(joins[pair], count))
    return habits


def _with_free_uses(sentences: Sequence[Pieces], adjectives: dict[str, int]) -> list[Pieces]:
    """Free uses are rare in print, so the morphemes also take the place of words like them."""
    chance, result = random.Random(0), []
    for sentence in sentences:
        for place in range(1, len(sentence) - 1):
            (before, _), (text, is_joined), (_, is_followed) = sentence[place - 1 : place + 2]
            morpheme, rate = _stand_in(before, text, adjectives)
            if not is_joined and not is_followed and chance.random() < rate:
                changed = [*sentence[:place], (morpheme, False), *sentence[place + 1 :]]
                result.append(changed[max(place - 2, 0) : place + 3])  # all that the tree sees
    return result


def _stand_in(before: str, word: str, adjectives: dict[str, int]) -> tuple[str, float]:
    """The morpheme whose free use could stand for `word`, and how often it is made to."""
    if word in _DRINKS:
        return "می", 0.5
    if word == "بدون":
        return "بی", 0.5
    if adjectives.get(word, 0) > 50 > adjectives.get(before, 0) and before in LANGUAGE.words:
        return "تر", 0.04
    if before.endswith(("ه", "ی")):  # after these, the endings below are nearly always bound
        return "", 0
    if word.isalpha() and word not in LANGUAGE.words:  # a name, or a foreign letter
        return ("ام", "مان", "ای", "ات")[len(word) % 4], 0.2
    if word in ("این", "آن"):  # the vocative
        return "ای", 0.02
    return "", 0
