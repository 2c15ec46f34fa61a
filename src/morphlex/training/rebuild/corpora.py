"""The corpora that the shipped models learn from, under `MORPHLEX_CORPORA`."""

import lzma
import os
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from morphlex.documents.records import SentenceRecord, Treebank, retag
from morphlex.documents.tags import Tag
from morphlex.errors import InputError
from morphlex.formats import conllu

FOLDER = Path(os.environ.get("MORPHLEX_CORPORA", "../shared/data")).resolve()
# These describe the writer's slip or the word's place in the tree, not the word.
_UNLEARNT_FEATURES = ("Typo=", "ExtPos=", "Style=")


def locate(name: str) -> Path:
    path = FOLDER / name
    for candidate in (path, path.with_name(path.name + ".xz")):
        if candidate.exists():
            return candidate
    raise InputError(f"{path} is missing; set MORPHLEX_CORPORA to the folder of corpora")


def read_lines(name: str) -> list[str]:
    path = locate(name)
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return data.decode("utf-8-sig").splitlines()


def read_treebank(name: str) -> Treebank:
    return list(conllu.parse(read_lines(f"{name}.conllu"), name))


def shuffled(items: Sequence[str], share: float = 1) -> list[str]:
    """A repeatable sample."""
    return random.Random(0).sample(items, round(share * len(items)))


def without_unlearnt_features(tag: Tag) -> Tag:
    kept = (part for part in tag.feats.split("|") if not part.startswith(_UNLEARNT_FEATURES))
    return tag._replace(feats="|".join(kept))


def fold_rare_tags(sentences: Sequence[SentenceRecord], least: int) -> None:
    """Replace each tag seen under `least` times by the nearest common one: classes cost speed."""
    retag(sentences, without_unlearnt_features)
    counts = Counter(word.tag for sentence in sentences for word in sentence.words)
    common = [tag for tag, count in counts.most_common() if count >= least]

    def nearest(tag: Tag) -> Tag:
        features = set(tag.feats.split("|"))
        return min(
            common,
            key=lambda other: (
                other.upos != tag.upos,
                other.xpos != tag.xpos,
                len(features ^ set(other.feats.split("|"))),
            ),
        )

    retag(sentences, {tag: nearest(tag) for tag in counts}.__getitem__)
