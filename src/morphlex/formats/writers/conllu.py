"""A batch as CoNLL-U."""

import re
from itertools import pairwise

import numpy as np

from morphlex.documents.batch import PARAGRAPH, SENTENCE, TOKEN, Batch
from morphlex.documents.composition import composed
from morphlex.documents.tags import Tag
from morphlex.formats.escaping import one_line

# Stands for a sentence's number, which only the one who puts the batches in order knows.
LABEL = "\0"


def sentences(batch: Batch, misc: list[str] | None = None) -> list[str]:
    """`misc` has more for each word's MISC, with a bar after each item."""
    words, forms = batch.words, one_line(batch.column("text"))
    bounds = batch.bounds(SENTENCE)
    numbers = (np.arange(len(batch)) - np.repeat(bounds[:-1], np.diff(bounds)) + 1).tolist()
    touches = np.append(words.start[1:] == words.end[:-1], False)[: len(batch)]
    spaces = np.array([" ", ""], object)[touches.view(np.uint8)].tolist()

    ranges = {}
    tokens = np.array(batch.bounds(TOKEN))
    several = np.flatnonzero(np.diff(tokens) > 1)
    ends = np.array(["_", "SpaceAfter=No"], object)[touches.view(np.uint8)].tolist()
    for first, last in zip(tokens[several].tolist(), tokens[several + 1].tolist(), strict=True):
        form = "".join(forms[first:last])
        # UD allows no space in a multiword token, so such a token's words stand by themselves.
        if " " not in form and " " not in spaces[first : last - 1]:
            span = f"{numbers[first]}-{numbers[last - 1]}"
            ranges[first] = f"{span}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{ends[last - 1]}\n"
            ends[first:last] = "_" * (last - first)
    if misc:
        ends = [(more + end).removesuffix("|_") for more, end in zip(misc, ends, strict=True)]

    cells = zip(
        numbers, forms, one_line(batch.column("lemma")), batch.by_tag(_cells), ends, strict=True
    )
    lines = [
        f"{number}\t{form}\t{lemma or '_'}\t{tag}{end}\n" for number, form, lemma, tag, end in cells
    ]
    for first, line in ranges.items():
        lines[first] = line + lines[first]
    spelt = list(map(str.__add__, forms, spaces))
    blocks = [
        _comments(batch, first, "".join(spelt[first:last]).rstrip())
        + "".join(lines[first:last])
        + "\n"
        for first, last in pairwise(bounds)
    ]
    return [composed(block) for block in blocks]  # as the format demands


def _cells(tag: Tag) -> str:
    return f"{tag.upos or '_'}\t{tag.xpos or '_'}\t{tag.feats or '_'}\t_\t_\t_\t"


def _comments(batch: Batch, first: int, text: str) -> str:
    given = batch.comments.get(first)
    if given is None:
        paragraph = "# newpar\n" if batch.words.opens[first] == PARAGRAPH else ""
        return f"{paragraph}# sent_id = {LABEL}\n# text = {text}\n"
    lines = [line for line in given if not re.match(r"#\s*text\s*=", line)]
    if not any(re.match(r"#\s*sent_id\s*=", line) for line in given):
        lines.append(f"# sent_id = {LABEL}")
    return "\n".join([*lines, f"# text = {text}\n"])
