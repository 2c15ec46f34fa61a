"""Labels for the ezafe: derived from the treebanks' trees, and read from vowelled text."""

from itertools import accumulate, pairwise

from morphlex.documents.records import SentenceRecord, Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.training.rebuild.corpora import heads_of, read_lines, read_treebank
from morphlex.training.rebuild.recipes.span_corpora import cut_into_words

WITH, WITHOUT = Tag(xpos="ezafe"), Tag(xpos="O")
_KASRA, _HAMZA = "\u0650", "\u0654"
_NOMINAL = {"NOUN", "PROPN", "ADJ"}
_CONNECTIVES = {"ADP", "PUNCT", "CCONJ", "SCONJ"}
_NO_OBJECTS = {"ADP", "PUNCT", "VERB", "AUX"}
_LINKED = {"nmod", "amod", "nmod:poss", "nummod", "det"}
# The other prepositions were nouns once, and take the ezafe as nouns do.
_PLAIN_PREPOSITIONS = set("به از در با بر تا را رو و بی جز بجز چون همچون الی الا مگر راجع".split())
_LINKED_DETERMINERS = {"همه", "همهٔ", "تمام", "تمامی", "کل", "کلیه", "کلیهٔ", "سایر", "اکثر", "اغلب"}


def from_trees(name: str) -> Treebank:
    sentences = []
    for sentence in read_treebank(f"fa/{name}"):
        linked = _linked(sentence)
        sentences.append(
            SentenceRecord.of_words(
                WordRecord(word.form, WITH if place in linked else WITHOUT)
                for place, word in enumerate(sentence.words)
            )
        )
    return sentences


def from_vowels(split: str) -> Treebank:
    """A kasra is often left out, so only the sentences with a fair number of them are kept."""
    lines = read_lines(f"fa/updt_diacritics/{split}.txt")
    marked = (line for line in lines if 9 * line.count(_KASRA + " ") > line.count(" "))
    return [
        SentenceRecord.of_words(
            WordRecord(word.norm, WITH if _is_marked(word.text, word.norm) else WITHOUT)
            for word in doc.words
        )
        for doc in cut_into_words("fa", marked)
    ]


def _is_marked(text: str, norm: str) -> bool:
    return len(norm) > 1 and text.endswith((_KASRA, _HAMZA, "های")) and norm[-1] != "ه"


def _linked(sentence: SentenceRecord) -> set[int]:
    """The word just before a noun's later modifier links the two, unless a preposition does."""
    words, heads = sentence.words, heads_of(sentence)
    token_ends = accumulate(len(token.words) for token in sentence.tokens)
    clitics = {
        end - 1
        for token, end in zip(sentence.tokens, token_ends, strict=True)
        if len(token.words) > 1
    }
    starts = _phrase_starts(heads)
    linked = set()
    for place, (word, head, start) in enumerate(zip(words, heads, starts, strict=True)):
        is_name = word.deprel == "flat:name" and words[place - 1].tag.xpos != "IDEN"
        follows_nominal = 0 <= head < place and words[head].tag.upos in _NOMINAL
        is_modifier = follows_nominal and (word.deprel in _LINKED or is_name)
        is_direct = words[start].tag.upos not in _CONNECTIVES and start not in clitics
        if is_modifier and is_direct and _can_link(words[start - 1]):
            linked.add(start - 1)
    for place, (word, following) in enumerate(pairwise(words)):
        is_preposition = word.tag.upos == "ADP" and word.form not in _PLAIN_PREPOSITIONS
        is_determiner = word.tag.upos == "DET" and word.form in _LINKED_DETERMINERS
        has_object = following.tag.upos not in _NO_OBJECTS and place + 1 not in clitics
        if has_object and (is_preposition or is_determiner):
            linked.add(place)
    return linked


def _phrase_starts(heads: list[int]) -> list[int]:
    """For each word, the place of the first word under it, or its own."""
    starts = list(range(len(heads)))
    for place, head in enumerate(heads):
        while head >= 0:
            starts[head], head = min(starts[head], place), heads[head]
    return starts


def _can_link(word: WordRecord) -> bool:
    """The indefinite ی takes the ezafe's place: مردی بزرگ."""
    form, upos = word.form, word.tag.upos
    is_indefinite = form.endswith(("هایی", "\u200cای")) or (
        form[-1] == "ی" and not word.lemma.endswith("ی") and form[-2:-1] not in "او\u200c"
    )
    return upos in (*_NOMINAL, "NUM") and not (is_indefinite and upos == "NOUN")
