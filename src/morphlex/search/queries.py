"""A query's words, and what its quotes and signs ask of them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from morphlex.search.analysis import Analyser
from morphlex.search.words import IndexedWord

_QUOTED = re.compile('["“„]([^"“”]+)["”“]')
_SIGNED = re.compile(r'(?<!\S)([-+])(?:["“„]([^"“”]+)["”“]|([#@]?[^\W\d_]\S*))')
_STARRED = re.compile(r"\*(?=[\s\"”]|$)")
_EMPHASIS = re.compile(r"(?<!\S)\*++[^\s*][^*]*+\*++")
_ANY_SIGN = re.compile(r'["“„*]|(?<!\S)[-+]')
_RUN = r"[A-Za-z]++(?:['’](?:s|t|d|m|re|ve|ll)(?![A-Za-z]))?+|[0-9]++"
_RUNS = re.compile(f"({_RUN})(-(?=[A-Za-z0-9]))?")
# Text whose words are just those runs.
_PLAIN = re.compile(rf"(?:[\"“($]?+(?:(?:{_RUN})(?:--?[A-Za-z]++)*+)?+[,;:.?!)\"”]*+(?: ++|\Z))*+")
_QUOTES_IN_PROSE = 5  # other terms; among so many, quotes only mention words, as in any sentence
_SIGNS_IN_PROSE = 4  # other words
_MOST_IN_A_NAME, _SHORTEST_PREFIX = 3, 2


class Asked(NamedTuple):
    """A word as a query asks for it."""

    word: IndexedWord
    written: str
    is_name: bool = False  # a stop word that is meant as a name or an acronym
    is_prefix: bool = False


Phrase = tuple[Asked, ...]


class QueryToken(NamedTuple):
    asked: Asked
    start: int
    end: int
    is_hyphenated: bool = False


class Query(NamedTuple):
    text: str
    tokens: list[QueryToken]  # those that add to a score, stop words among them
    required: list[Phrase]
    excluded: list[Phrase]


class QueryReader:
    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser

    def __call__(self, texts: Sequence[str]) -> list[Query]:
        return list(map(_query, texts, map(_with_names, texts, self.tokens(texts))))

    def tokens(self, texts: Sequence[str]) -> list[list[QueryToken]]:
        """Arrays cost more than they save on a few plain words, so those are read one by one."""
        analyser, read = self._analyser, self._analyser.reader.read
        found: list[list[QueryToken]] = [[] for _ in texts]
        others: dict[object, list[int]] = {}
        for number, text in enumerate(texts):
            if analyser.senses or not _PLAIN.fullmatch(text):
                others.setdefault(analyser.reader.language_of(text), []).append(number)
            else:
                found[number] = [
                    QueryToken(Asked(read(run[1]), run[1]), run.start(), run.end(1), bool(run[2]))
                    for run in _RUNS.finditer(text)
                ]
        for numbers in others.values():
            for number, tokens in zip(
                numbers, self._split([texts[n] for n in numbers]), strict=True
            ):
                found[number] = tokens
        return found

    def _split(self, texts: list[str]) -> list[list[QueryToken]]:
        analyser = self._analyser
        split = analyser.split.split(texts, analyser.reader.language_of(texts[0]))
        words = [split.words[place] for place in split.places.tolist()]
        if analyser.senses:
            numbers, readings = analyser.readings(split, texts)
            words = [
                it._replace(sense=readings[n].sense) for it, n in zip(words, numbers, strict=True)
            ]
        columns = split.start.tolist(), split.end.tolist(), split.is_hyphenated.tolist()
        rows = list(zip(words, *columns, strict=True))
        return [
            [
                QueryToken(Asked(word, text[start:end]), start, end, is_hyphenated)
                for word, start, end, is_hyphenated in rows[first:last]
            ]
            for text, (first, last) in zip(texts, pairwise(split.bounds.tolist()), strict=True)
        ]


def _with_names(text: str, tokens: list[QueryToken]) -> list[QueryToken]:
    """IT and May are no stop words, unless all is in capitals or they only start a sentence."""
    names = [n for n, it in enumerate(tokens) if it.asked.word.name]
    if not names:
        return tokens
    stop_words = sum(it.asked.word.is_stop for it in tokens)
    if text.isupper() and (stop_words > 1 or len(tokens) > _MOST_IN_A_NAME):
        return tokens
    for number in names:
        token, word = tokens[number], tokens[number].asked.word
        if len(word.name) == 1:  # vitamin A, but not "a list of things I like"
            is_name = (
                number > 0
                and len(tokens) <= _MOST_IN_A_NAME
                and not tokens[number - 1].asked.word.is_stop
            )
        else:
            opens_question = number == 0 and any(it.asked.word.is_stop for it in tokens[1:2])
            is_name = not (word.needs_context and opens_question)
        tokens[number] = token._replace(asked=token.asked._replace(is_name=is_name))
    return tokens


def _query(text: str, tokens: list[QueryToken]) -> Query:
    if not _ANY_SIGN.search(text):
        return Query(text, tokens, [], [])
    if "*" in text:
        tokens = _with_prefixes(text, tokens)

    def within(span: tuple[int, int]) -> list[QueryToken]:
        return [it for it in tokens if span[0] <= it.start < span[1]]

    signed = list(_SIGNED.finditer(text))
    under_signs = {it for sign in signed for it in within(sign.span())}
    plain = [it for it in tokens if it not in under_signs]
    required: list[Phrase] = []
    excluded: list[Phrase] = []
    taken, unscored = set[QueryToken](), set[QueryToken]()
    for sign in signed:
        if (own := within(sign.span())) and not _is_prose(sign, plain):
            (required if sign[1] == "+" else excluded).append(tuple(it.asked for it in own))
            taken.update(own)
            unscored.update(own if sign[1] == "-" else ())
    quoted = [own for it in _QUOTED.finditer(text) if (own := within(it.span(1)))]
    quoted = [own for own in quoted if own[0] not in taken]
    taken.update(it for own in quoted for it in own)
    if sum(it not in taken and not it.asked.word.is_stop for it in tokens) < _QUOTES_IN_PROSE:
        required += [tuple(it.asked for it in own) for own in quoted]
    return Query(text, [it for it in tokens if it not in unscored], required, excluded)


def _with_prefixes(text: str, tokens: list[QueryToken]) -> list[QueryToken]:
    """A star that closes *emphasis* asks for nothing."""
    emphasised = [range(*it.span()) for it in _EMPHASIS.finditer(text)]
    stars = {it.start() for it in _STARRED.finditer(text)}
    stars -= {star for star in stars for span in emphasised if star in span}
    return [
        it._replace(asked=it.asked._replace(is_prefix=True))
        if it.end in stars and it.end - it.start >= _SHORTEST_PREFIX
        else it
        for it in tokens
    ]


def _is_prose(sign: re.Match[str], plain: list[QueryToken]) -> bool:
    """A command's option, a pair of dashes, or a sign in the middle of a sentence."""
    word = sign[3] or ""
    is_option = (
        sign[1] == "-" and word.isascii() and len(word.rstrip(".,?!")) == 1 and word.islower()
    )
    is_sentence = len(plain) >= _SIGNS_IN_PROSE and any(it.asked.word.is_stop for it in plain)
    is_inside = bool(plain) and plain[0].start < sign.start() < plain[-1].start
    return is_option or word.endswith("-") or (is_sentence and is_inside)
