"""Read corpora from the folder `MORPHLEX_CORPORA`. manifest.toml says where they come from."""

import lzma
import os
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from morphlex.documents.records import SentenceRecord, Treebank, retag
from morphlex.documents.tags import Tag
from morphlex.errors import InputError
from morphlex.formats import conllu
from morphlex.training.rebuild import manifest

FOLDER = Path(named).resolve() if (named := os.environ.get("MORPHLEX_CORPORA")) else None
# These describe the writer's slip or the word's place in the tree, not the word.
_UNLEARNT_FEATURES = ("Typo=", "ExtPos=", "Style=")
_ONLY_LISTED = ContextVar("only_listed", default=False)


@contextmanager
def only_listed() -> Iterator[None]:
    """Refuse what the manifest doesn't list, such as the test sets, which benchmarks may read."""
    token = _ONLY_LISTED.set(True)
    try:
        yield
    finally:
        _ONLY_LISTED.reset(token)


def locate(name: str) -> Path:
    if _ONLY_LISTED.get() and not manifest.is_listed(name):
        raise InputError(f"a recipe may not read {name}; if it should, list it in {manifest.PATH}")
    if path := _find(name):
        return path
    source = manifest.source_of(name)
    raise _missing([name], f"\n{source.describe()}" if source else "")


def missing_files(source: manifest.CorpusSource) -> list[str]:
    return [file for file in source.files if not _find(f"{source.folder}/{file}")]


def require(sources: Iterable[manifest.CorpusSource]) -> None:
    """Raise unless all their files are there, with the origin of each that isn't."""
    lacking = [source for source in sources if missing_files(source)]
    if lacking:
        details = "".join(f"\n\n{it.describe(missing_files(it))}" for it in lacking)
        raise _missing([it.folder for it in lacking], details)


def _find(name: str) -> Path | None:
    candidates = [FOLDER / name, FOLDER / f"{name}.xz"] if FOLDER else []
    return next((path for path in candidates if path.exists()), None)


def _missing(names: Sequence[str], details: str) -> InputError:
    remedy = (
        f"add what is missing to {FOLDER}" if FOLDER else "set MORPHLEX_CORPORA to their folder"
    )
    return InputError(f"the corpora lack {', '.join(names)}; {remedy}{details}")


def read_lines(name: str) -> list[str]:
    path = locate(name)
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return data.decode("utf-8-sig").splitlines()


def read_treebank(name: str) -> Treebank:
    return list(conllu.parse(read_lines(f"{name}.conllu"), name))


def heads_of(sentence: SentenceRecord) -> list[int]:
    """The place of each word's head, counted from 0, and -1 for the root."""
    return [int(word.head) - 1 for word in sentence.words]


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
