"""What search makes of one word, whatever its context: its form, its stem and its parts."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from morphlex.documents.tags import Tag
from morphlex.languages import SHIPPED, get_language
from morphlex.languages.language import Language
from morphlex.languages.scripts import identify, is_all_in, written_in
from morphlex.search.settings import Settings

STOP, SENSE = "\0", "#"  # before a stop word's term; between a stem and its sense
_LONGEST, _SHORTEST_NAME, _SHORTEST_IN_HASHTAG = 100, 3, 3
_LETTER = r"[[\p{L}\p{M}\u200c\u200d]--\p{Latin}]"
_PART = regex.compile(
    r"\p{Lu}{2,}+s(?!\p{Ll})"  # URLs
    r"|\p{Lu}?+[[\p{Ll}&&\p{Latin}]']++|[\p{Lu}&&\p{Latin}]+(?!\p{Ll})"
    rf"|\d++|{_LETTER}++|\p{{L}}",
    regex.V1,
)
_THOUSANDS = regex.compile(r"[,٬](?=\d{3}(?!\d))")
_SIGNED = regex.compile(r"([A-Za-z]+)(?:\+\+|#)")  # C++, F#
_MOST_KNOWN = 150_000


class IndexedWord(NamedTuple):
    code: str  # of the language that its script belongs to
    form: str  # as it is written, but folded
    stem: str  # a stop word's is STOP and its form
    is_stop: bool = False
    lemma: str = ""  # the stem of its lemma, if that differs and needs no context
    parts: tuple[str, ...] = ()  # the stems of the words inside it
    name: str = ""  # a stop word's term as an acronym or a name: IT, May
    needs_context: bool = False  # to tell its lemma or, with a `name`, whether it is one
    sense: str = ""  # what follows its stem and its lemma, in an index with senses

    @property
    def is_in_dictionary(self) -> bool:
        language = get_language(self.code)
        return bool(language.classes(self.form) or _possible_lemmas(self.form, language))


class TermReader:
    """Each word is read in the language of its script, so one index serves mixed texts."""

    def __init__(self, code: str) -> None:
        self.language = get_language(code)
        self._script = next(
            (script for script, each in written_in().items() if code in [it.code for it in each]),
            None,
        )
        self.known: dict[str, IndexedWord] = {}  # by how they are written

    def language_of(self, text: str) -> Language:
        """A language that doesn't ship has no script on record, and so takes every text."""
        own = self._script
        if own is None or (len(written_in()[own]) == 1 and is_all_in(own, text)):
            return self.language
        latin = written_in()["Latin"]
        if text.isalpha() and text.isascii() and len(latin) == 1:
            return get_language(latin[0].code)
        return get_language(identify(text, None).code or self.language.code)

    def read(self, written: str, norm: str = "", cleaned_as: Language | None = None) -> IndexedWord:
        """A `norm` that is at hand saves cleaning the word, if it is of the right language."""
        if word := self.known.get(written):
            return word
        if written.isascii() and written.isalpha() and (written.isupper() or written.istitle()):
            word = self.read(written.lower())
            if not word.is_stop:  # only a stop word is told by its capitals
                return self.known.setdefault(written, word)
        if len(self.known) > _MOST_KNOWN:
            self.known.clear()
        language = self.language_of(written)
        if language is not cleaned_as:
            [norm] = language.clean([written])
        word = self.known[written] = self._read(norm, language)
        return word

    def _read(self, norm: str, language: Language) -> IndexedWord:
        norm = norm[:_LONGEST].rstrip(".") or norm[:_LONGEST]
        code, form = language.code, "".join(language.fold(norm).split())
        if signed := norm[-1] in "+#" and _SIGNED.fullmatch(norm):
            return IndexedWord(code, form, form, parts=self._stems([signed[1]], shortest=3))
        if not _PART.fullmatch(norm):
            return self._compound(norm, form, language)
        if form in language.stop_words:
            return self._stop_word(norm, form, language)
        if (lower := norm.lower()) != norm:
            return self.read(lower, lower, language)
        stem = language.morphology.stem(norm) or form
        if code not in SHIPPED:
            return IndexedWord(code, form, stem)
        if not _inflections(language):
            return IndexedWord(code, form, stem, needs_context=True)
        host = norm.partition("'")[0]
        lemmas = {language.morphology.stem(it) for it in _possible_lemmas(host, language)} - {stem}
        if len(lemmas) == 1 and not language.classes(host):
            return IndexedWord(code, form, stem, lemma=lemmas.pop())
        return IndexedWord(code, form, stem, needs_context=bool(lemmas))

    def _compound(self, norm: str, form: str, language: Language) -> IndexedWord:
        """Its stem is that of its parts in one word, so read_csv is ReadCSV, and U.S. is US."""
        if not any(map(str.isalpha, norm)):  # a number
            return IndexedWord(language.code, form, _THOUSANDS.sub("", form))
        parts = list(_parts(norm, language))
        joined = "".join(parts) or norm
        if len(joined) > 1 and _PART.fullmatch(joined):
            whole = self.read(joined)
            stem, name = whole.stem, "" if whole.needs_context else whole.name
        else:
            stem, name = language.morphology.stem(joined) or form, ""
        stems = self._stems(parts, shortest=2)
        return IndexedWord(language.code, form, stem, stem[0] == STOP, parts=stems, name=name)

    def _stop_word(self, norm: str, form: str, language: Language) -> IndexedWord:
        word = IndexedWord(language.code, form, STOP + form, is_stop=True)
        if lemmas := language.stop_words.intersection(_possible_lemmas(form, language)):
            word = word._replace(lemma=STOP + min(lemmas))
        if norm.isupper():
            return word._replace(name=norm)
        may_be_name = norm.istitle() and len(norm) >= _SHORTEST_NAME and language.code in SHIPPED
        if may_be_name and {"NOUN", "PROPN"} & {*language.classes(form)}:
            return word._replace(name=norm.upper(), needs_context=True)
        return word

    def _stems(self, parts: list[str], shortest: int) -> tuple[str, ...]:
        words = [
            self.read(it.lower())
            for it in parts
            if len(it) >= shortest and _PART.fullmatch(it.lower())
        ]
        stems = [it for word in words if not word.is_stop for it in (word.stem, word.lemma) if it]
        return tuple(dict.fromkeys(stems))


@cache
def _inflections(language: Language) -> list[Tag]:
    classes, names = language.morphology.upos_of_xpos, Settings.of(language).inflections
    return [Tag(classes[it], it) if it in classes else Tag(it) for it in names]


def _possible_lemmas(word: str, language: Language) -> list[str]:
    lemmas = ((language.lemma(word, tag), tag.upos) for tag in _inflections(language) if word)
    return [it for it, upos in lemmas if it != word and upos in language.classes(it.lower())]


def _parts(norm: str, language: Language) -> Iterator[str]:
    """Of an identifier, an address or a hashtag."""
    for part in _PART.findall(norm):
        if norm[0] == "#" and part.isascii() and language.code in SHIPPED:
            yield from _unspaced(part, language) or [part]
        else:
            yield part


def _unspaced(letters: str, language: Language) -> list[str]:
    """The fewest known words that spell `letters`, if any do."""
    best: dict[int, list[str]] = {0: []}
    for end in range(1, len(letters) + 1):
        for start in [it for it in best if it < end]:
            word = letters[start:end].lower()
            is_long = len(word) >= _SHORTEST_IN_HASHTAG
            is_known = is_long and (word in language.words or _possible_lemmas(word, language))
            is_shorter = end not in best or len(best[start]) + 1 < len(best[end])
            if is_shorter and (is_known or (len(word) > 1 and word in language.stop_words)):
                best[end] = [*best[start], letters[start:end]]
    return best.get(len(letters), [])
