"""Labels for the ezafe: derived from the treebanks' trees, and read from vowelled text."""

from itertools import groupby
from typing import NamedTuple

from morphlex.documents.records import SentenceRecord, Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.loading import load
from morphlex.training.rebuild.corpora import read_lines

WITH, WITHOUT = Tag(xpos="ezafe"), Tag(xpos="O")
_KASRA, _HAMZA = "\u0650", "\u0654"
_NOMINAL = {"NOUN", "PROPN", "ADJ"}
_LINKED = {"nmod", "amod", "nmod:poss", "nummod", "det"}
# The other prepositions were nouns once, and take the ezafe as nouns do.
_PLAIN_PREPOSITIONS = set("به از در با بر تا را رو و بی جز بجز چون همچون الی الا مگر راجع".split())
_LINKED_DETERMINERS = {"همه", "همهٔ", "تمام", "تمامی", "کل", "کلیه", "کلیهٔ", "سایر", "اکثر", "اغلب"}


class _Node(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str
    head: int
    relation: str
    is_clitic: bool


def from_trees(name: str) -> Treebank:
    rows = (line.split("\t") for line in read_lines(f"fa/{name}.conllu") if line[:1] != "#")
    trees = (_nodes(list(group)) for full, group in groupby(rows, lambda it: len(it) > 1) if full)
    return [
        SentenceRecord.of_words(
            WordRecord(node.form, WITH if place in linked else WITHOUT)
            for place, node in enumerate(nodes)
        )
        for nodes in trees
        for linked in [_linked(nodes)]
    ]


def from_vowels(split: str) -> Treebank:
    """A kasra is often left out, so only the sentences with a fair number of them are kept."""
    lines = read_lines(f"fa/updt_diacritics/{split}.txt")
    docs = load("fa").pipe(line for line in lines if 9 * line.count(_KASRA + " ") > line.count(" "))
    return [
        SentenceRecord.of_words(
            WordRecord(word.norm, WITH if _is_marked(word.text, word.norm) else WITHOUT)
            for word in doc.words
        )
        for doc in docs
    ]


def _is_marked(text: str, norm: str) -> bool:
    return len(norm) > 1 and text.endswith((_KASRA, _HAMZA, "های")) and norm[-1] != "ه"


def _nodes(rows: list[list[str]]) -> list[_Node]:
    clitics = {int(row[0].split("-")[1]) for row in rows if "-" in row[0]}
    return [
        _Node(form, lemma, upos, xpos, int(head) - 1, relation, int(number) in clitics)
        for number, form, lemma, upos, xpos, _, head, relation, *_ in rows
        if number.isdigit()
    ]


def _linked(nodes: list[_Node]) -> set[int]:
    """The word just before a noun's later modifier links the two, unless a preposition does."""
    starts = list(range(len(nodes)))
    for place in range(len(nodes)):
        head = nodes[place].head
        while head >= 0:
            starts[head], head = min(starts[head], place), nodes[head].head
    linked = set()
    for place, node in enumerate(nodes):
        first, governor = nodes[starts[place]], nodes[node.head]
        is_name = node.relation == "flat:name" and nodes[place - 1].xpos != "IDEN"
        if 0 <= node.head < place and governor.upos in _NOMINAL:
            is_direct = first.upos not in ("ADP", "PUNCT", "CCONJ", "SCONJ") and not first.is_clitic
            if is_direct and (node.relation in _LINKED or is_name):
                linked |= {starts[place] - 1} if _can_link(nodes[starts[place] - 1]) else set()
        following = nodes[place + 1] if place + 1 < len(nodes) else node
        if following.upos not in ("ADP", "PUNCT", "VERB", "AUX") and not following.is_clitic:
            is_preposition = node.upos == "ADP" and node.form not in _PLAIN_PREPOSITIONS
            if is_preposition or (node.upos == "DET" and node.form in _LINKED_DETERMINERS):
                linked.add(place)
    return linked


def _can_link(node: _Node) -> bool:
    """The indefinite ی takes the ezafe's place: مردی بزرگ."""
    is_indefinite = node.form.endswith(("هایی", "\u200cای")) or (
        node.form[-1] == "ی" and not node.lemma.endswith("ی") and node.form[-2:-1] not in "او\u200c"
    )
    return node.upos in (*_NOMINAL, "NUM") and not (is_indefinite and node.upos == "NOUN")
