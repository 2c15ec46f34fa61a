"""Information content: how surprising it is to meet a concept, or anything below it."""

import re
from collections.abc import Mapping

import numpy as np

from morphlex.documents.word_types import Array
from morphlex.errors import InputError
from morphlex.formats.sources import TextFile
from morphlex.wordnet.database import CLASSES, NOUN, VERB
from morphlex.wordnet.taxonomy import ANCESTOR, CLASS, END, FIRST, OFFSET

MEASURES = {name: n for n, name in enumerate(("path", "wup", "lch", "res", "lin", "jcn"))}
PATH, WUP, LCH, RES, LIN, JCN = MEASURES.values()
INFINITE = 1e300  # as in NLTK

# As in NLTK: by part of speech and offset, with the total at offset 0.
Counts = Mapping[str, Mapping[int, float]]
_DAT_LINE = re.compile(
    r"(?P<offset>[0-9]{1,9})(?P<pos>[nv])\s+"
    r"(?P<count>[0-9]+\.?[0-9]*(?:e[+-]?[0-9]{1,2})?)(?P<root>\s+ROOT)?"
)


def propagated(nodes: Array, ancestors: Array, uses: Array, smoothing: float) -> Counts:
    """Each synset's `uses`, added to those of the synsets above it."""
    weights = np.repeat(uses, nodes[:, END] - nodes[:, FIRST])
    sums = np.bincount(ancestors[:, ANCESTOR], weights, len(nodes)) + smoothing
    return {
        pos: dict(zip(nodes[own, OFFSET].tolist(), sums[own].tolist(), strict=True))
        | {0: float(uses[own].sum() + smoothing)}
        for kind, pos in enumerate(CLASSES)
        for own in [nodes[:, CLASS] == kind]
    }


def content_of(nodes: Array, counts: Counts) -> Array:
    """For each synset; NaN for a part of speech with no counts."""
    content = np.full(len(nodes), np.nan)
    for kind, pos in enumerate(CLASSES):
        if total := counts.get(pos, {}).get(0):
            own, get = nodes[:, CLASS] == kind, counts[pos].get
            shares = np.array([get(offset, 0) for offset in nodes[own, OFFSET].tolist()]) / total
            content[own] = np.where(shares > 0, -np.log(shares.clip(1e-300)), INFINITE)
    return content


def read_dat(file: TextFile, nodes: Array) -> Counts:
    """A file of WordNet::Similarity."""
    counts: dict[str, dict[int, float]] = {pos: {0: 0.0} for pos in (NOUN, VERB)}
    known = {(offset, CLASSES[kind]) for kind, offset in nodes[:, [CLASS, OFFSET]].tolist()}
    for number, line in enumerate(map(str.strip, file.lines), 1):
        if line and not line.startswith("wnver"):
            if not (match := _DAT_LINE.fullmatch(line)):
                raise InputError.at(file.name, number, "write a synset and a count: 1740n 128767")
            offset, pos, count = int(match["offset"]), match["pos"], float(match["count"])
            if (offset, pos) not in known:
                problem = f"WordNet 3.0 has no synset {offset}{pos}; use a file for that version"
                raise InputError.at(file.name, number, problem)
            counts[pos][offset] = count
            if match["root"]:
                counts[pos][0] += count
    if not any(each[0] for each in counts.values()):
        raise InputError(f"{file.name} has no count marked ROOT; give the whole .dat file")
    return counts
