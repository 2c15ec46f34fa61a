"""Text made noisy on purpose, so that headlines, chat and careless typing hold up."""

import random
from collections.abc import Callable, Mapping, Sequence

from morphlex.documents.records import SentenceRecord, TokenRecord, WordRecord
from morphlex.documents.tags import Tag

# Another spelling of any word, and the share of the training text that has it.
Respelling = tuple[Callable[[str], str], float]
TERMINALS = ".?!؟।॥…"

_EMOJI = [
    chr(code) for code in [*range(0x1F600, 0x1F640), *range(0x1F331, 0x1F37F), 0x2764, 0x2728]
]
_CLOSING = ",;:)،؛" + TERMINALS


def typo(form: str) -> str:
    """One word in five loses, doubles or swaps a letter."""
    chance = random.Random(form)
    if len(form) < 5 or chance.random() > 0.2:
        return form
    at = chance.randrange(1, len(form) - 2)
    slip = chance.choice([form[at], form[at] + form[at : at + 2], form[at + 1] + form[at]])
    return form[:at] + slip + form[at + 2 :]


def replacing(spellings: Mapping[str, str]) -> Callable[[str], str]:
    table = str.maketrans(dict(spellings))
    return lambda form: form.translate(table) or form


def respaced(sentence: SentenceRecord, chance: random.Random) -> SentenceRecord:
    """Mostly with usual spacing; else with spaces before punctuation, or none after it."""
    style = chance.choices(["as given", "usual", "loose", "tight"], [35, 55, 5, 5])[0]
    tokens = list(sentence.tokens)
    for index, token in enumerate(tokens):
        following = tokens[index + 1].form if index + 1 < len(tokens) else "word"
        if style != "as given" and following in _CLOSING:
            tokens[index] = token._replace(space_after=style == "loose")
        elif style == "tight" and token.form in _CLOSING and following[0].isalpha():
            tokens[index] = token._replace(space_after=False)
    return SentenceRecord(tokens, sentence.comments)


def with_symbols(
    sentence: SentenceRecord, chance: random.Random, emoji: Tag, url: Tag
) -> SentenceRecord:
    """With an emoji or an address put in, since the treebanks have few or none."""
    if chance.random() < 0.6:
        word = WordRecord(chance.choice(_EMOJI), emoji)
    else:
        name = "".join(chance.choices("abcdefghijklmnop", k=chance.randint(3, 9)))
        pattern = chance.choice(
            ["https://{0}.org/{0}?id=7", "www.{0}.com", "{0}@{0}.net", "http://{0}.ir"]
        )
        word = WordRecord(pattern.format(name), url)
    tokens = list(sentence.tokens)
    spaced = [index + 1 for index, token in enumerate(tokens) if token.space_after] or [len(tokens)]
    tokens.insert(
        chance.choice([chance.choice(spaced), spaced[-1]]), TokenRecord(word.form, [word])
    )
    return SentenceRecord(tokens, sentence.comments)


def in_paragraphs(
    sentences: Sequence[SentenceRecord], chance: random.Random
) -> list[SentenceRecord]:
    """With some of the paragraph breaks lost or, where none are marked, with some made up."""
    are_marked = any(sentence.starts_paragraph for sentence in sentences)
    result, is_closed = [], True
    for sentence in sentences:
        if are_marked:
            opens = sentence.starts_paragraph and chance.random() > (0.5 if is_closed else 0.1)
        else:
            opens = not is_closed or chance.random() < 0.15
        result.append(SentenceRecord(sentence.tokens, ["# newpar"] if opens else []))
        is_closed = any(token.form[-1] in TERMINALS for token in sentence.tokens[-3:])
    return result
