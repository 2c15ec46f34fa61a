"""Take a word apart, but only as far as the lexicon needs to know its parts."""

import re
from collections.abc import Callable, Mapping

from morphlex.languages.fa.cleaning import ZWNJ
from morphlex.languages.fa.speech.endings import (
    DERIVED,
    ENDINGS,
    EZAFE,
    Context,
    Cut,
    cuts_of,
    inflected,
    is_sure,
)
from morphlex.languages.fa.speech.lexicon import Lexicon, read_entries
from morphlex.languages.fa.speech.numbers import SAID
from morphlex.languages.fa.speech.sounds import Part, Parts, Role, unstressed
from morphlex.languages.fa.speech.verbs import PERSONS, PREVERBS, SpokenVerbs

_ROWS = read_entries("prefixes.txt")
_TRUE_PREFIXES, _SHORT_WORDS, _PARTICLES, _BEFORE_ARTICLE = (
    {letters: Part("", sounds) for kind, letters, sounds in _ROWS if kind == wanted}
    for wanted in ("PREFIX", "SHORT", "WORD", "ARTICLE")
)
_NAME_STARTS = _TRUE_PREFIXES | _SHORT_WORDS
_STARTS = _NAME_STARTS | _PARTICLES
_TRUE_PREFIX = re.compile(f"(?:{'|'.join(_TRUE_PREFIXES)})(?=...)")
_SHORTEST_IN_COMPOUND = 3
# The words of two letters that often end a compound with no joiner before them.
_SHORT_HEADS = {"که", "را", "به", "در", "از", "جا", "زن", "بر", "کش", "کن", "پا", "گو", "جو", "رو"}
# At the end of a compound these are nouns, though verbs have the same stems.
_NOUN_HEADS = {"در", "سر", "پر", "رو", "ده", "نه", "گرد", "دم", "تن", "شور", "نام", "مان", "ره"}
_AND = Part("", "o", Role.CLITIC)  # as it is said within a word
_SUN_LETTERS = "تثدذرزسشصضطظلن"
_ARTICLE = re.compile("(?<=..)ال(?=..)|(?<=^[بو])ال(?=...)|^ال(?=...)")
_IMPERFECTIVE = re.compile(f"(?:{'|'.join(PREVERBS)})?ن?می{ZWNJ}")
_LETTER_NAMES = {it[0].text: it[0].sounds for key, it in SAID.items() if re.fullmatch("[a-z]", key)}


class WordReader:
    def __init__(self, lexicon: Lexicon, classes: Mapping[str, str]) -> None:
        """`classes` is the language's word list."""
        self._stems, self._adjectives, self._unchecked = lexicon
        self._classes = classes
        self._verbs = SpokenVerbs()
        self._verbal_nouns = self._verbs.nouns()
        heads = self._verbs.compound_heads()
        self._heads = {key: sounds for key, sounds in heads.items() if key not in _NOUN_HEADS}
        self._heads |= {"روی": "rævi", "بردار": "bærdɒr", "گردان": "gærdɒn"}

    def __call__(self, word: str, context: Context) -> Parts:
        """The parts of a word in plain spelling. One that has no sounds is left to be guessed."""
        key = word.replace(ZWNJ, "")
        is_verb = context.upos == "VERB" or (key != word and _IMPERFECTIVE.match(word))
        if is_verb and (parts := self._verb(key, context)):
            return parts
        # A joiner or a tanwin may show that it only looks like a listed word: نامه‌ای, جداً.
        has_ending = word[-3:-2] == ZWNJ and word[-2] == "ا"
        is_adverb = context.has_tanwin and word[-1] == "ا"
        whole = self._known(word)
        if whole and not has_ending and (not is_adverb or whole[-1].sounds.endswith("æn")):
            return whole
        cuts = [] if is_adverb else [Cut(word)]
        for cut in cuts_of(word, context):
            if parts := self._with_endings(self._known(cut.stem), cut, context):
                return parts
            cuts.append(cut)
        if key == word and not is_verb and (parts := self._verb(key, context)):
            return parts
        return whole or self._unlisted(word, cuts, context)

    def _verb(self, key: str, context: Context) -> Parts | None:
        if not key.startswith(("هست", "نیست")):
            return self._verbs.finite(key, context.is_past)
        stem, t, person = key.partition("ت")
        if person not in PERSONS:
            return None
        return Part(stem + t, self._stems[stem + t]), Part(person, PERSONS[person], Role.CLITIC)

    def _known(self, stem: str) -> Parts | None:
        key = stem.replace(ZWNJ, "")
        if key in self._stems:
            return (Part(key, self._stems[key]),)
        if key in self._verbal_nouns:
            return self._verbal_nouns[key]
        if key[0] == "ا" and len(key) > 3:  # typed without the madda
            return self._known("آ" + key[1:])
        return None

    def _with_endings(self, stem: Parts | None, cut: Cut, context: Context) -> Parts | None:
        parts = stem and inflected(stem, cut.endings)
        if parts and cut.endings and self._is_clitic(cut, context):
            return *parts[:-1], parts[-1]._replace(role=Role.CLITIC)
        return parts

    def _is_clitic(self, cut: Cut, context: Context) -> bool:
        """Whether a last -e or -i makes no new word, but is the copula or the indefinite."""
        *others, last = cut.endings
        if last.place != DERIVED or last.part.sounds not in ("e", "i", "ʔi"):
            return False
        if context.upos == "VERB":
            return True
        stem = cut.stem + "".join(it.part.key for it in others)
        stem_classes = self._classes.get(stem, "")
        own_classes = self._classes.get(stem + last.part.key, "")
        is_adjective = stem in self._adjectives or ("A" in stem_classes and "N" not in stem_classes)
        if last.part.sounds == "e":
            return is_adjective and not own_classes[:1].isupper()
        if context.upos == "ADJ":
            return is_adjective and "A" not in own_classes
        if context.upos == "PROPN" or "N" in own_classes:
            return False
        is_noun = "N" in stem_classes or stem.endswith(("ان", "ات"))
        return context.upos != "NOUN" or (is_noun and not is_adjective)

    def _unlisted(self, word: str, cuts: list[Cut], context: Context) -> Parts:
        """A compound, or else a stem for the network with the endings that leave no doubt."""
        pieces = word.split(ZWNJ)
        if len(pieces) > 1 and all(it in _LETTER_NAMES for it in pieces):
            return tuple(Part("", _LETTER_NAMES[it]) for it in pieces)
        starts = _NAME_STARTS if context.upos == "PROPN" else _STARTS
        joined = [it for it in cuts if ZWNJ in it.stem]
        without_clitics = [it for it in joined if not it.endings or it.endings[-1].place <= EZAFE]
        sure = sorted(
            (it for it in cuts if is_sure(it, word, context)), key=lambda it: len(it.stem)
        )
        ways: list[tuple[list[Cut], Callable[[str], Parts | None]]] = [
            (cuts if f"{ZWNJ}ال" in word else [], self._arabic),
            (without_clitics, self._on_last_piece(self._verbal_head)),
            (joined, self._on_last_piece(self._head)),
            (joined[:1], self._on_last_piece(lambda text: self._verb(text, context))),
            (cuts, self._on_last_piece(self._from_wiktionary)),
            (cuts, self._on_last_piece(self._prefixed)),
            (cuts, self._on_last_piece(lambda text: self._compound(text, starts))),
            (sure, self._on_last_piece(self._guess)),
        ]
        for candidates, read in ways:
            for cut in candidates:
                if parts := self._with_endings(read(cut.stem), cut, context):
                    return parts
        # What follows the last joiner is an ending that doesn't fit its stem, or there is no cut.
        first, joiner, last = word.rpartition(ZWNJ)
        ending = ENDINGS[last][0].part if last in ENDINGS else Part(last, "")
        return (*self._first_parts(first), ending) if joiner else (Part(word, ""),)

    def _on_last_piece(self, read: Callable[[str], Parts | None]) -> Callable[[str], Parts | None]:
        def read_stem(stem: str) -> Parts | None:
            first, joiner, last = stem.rpartition(ZWNJ)
            if joiner and last in ENDINGS and last not in self._heads:
                return None
            is_linked = joiner and last[:1] == "و" and last not in self._stems
            rest = self._head(last[1:]) if is_linked and len(last) > 2 else None
            parts = (_AND, *rest) if rest else read(last)
            return (*self._first_parts(first), *parts) if parts and joiner else parts

        return read_stem

    def _first_parts(self, text: str) -> Parts:
        """What stands before a joiner."""
        first, joiner, last = text.rpartition(ZWNJ)
        if joiner and (last in ("ها", "های", "ای", "ی") or self._known(text)):
            return self(text, Context())
        start = _AND if joiner and last == "و" else _STARTS.get(last)
        parts = (start,) if start else self(last, Context())
        return (*self._first_parts(first), *parts) if joiner else parts

    def _verbal_head(self, key: str) -> Parts | None:
        return (Part(f"{key}-", self._heads[key]),) if key in self._heads else None

    def _head(self, key: str) -> Parts | None:
        """The last word of a compound."""
        if key == "الله":
            return (Part("", "ollɒh", Role.SUFFIX),)
        if key.startswith("ال") and self._stems.get(key, "").startswith("o"):
            return (Part(key, self._stems[key], Role.SUFFIX),)
        return self._verbal_head(key) or self._known(key)

    def _from_wiktionary(self, key: str) -> Parts | None:
        return (Part(key, self._unchecked[key]),) if key in self._unchecked else None

    def _prefixed(self, text: str) -> Parts | None:
        prefix = _TRUE_PREFIX.match(text)
        head = prefix and self._head(text[prefix.end() :])
        return (_TRUE_PREFIXES[prefix[0]], *head) if prefix and head else None

    def _compound(self, text: str, starts: Mapping[str, Part]) -> Parts | None:
        """Two known words written as one, perhaps with و between them."""
        for size in range(len(text) - 2, 0, -1):
            first, rest = text[:size], text[size:]
            if first in starts:
                start: Parts | None = (starts[first],)
            elif size < _SHORTEST_IN_COMPOUND:
                continue
            elif first in self._stems:
                start = (Part(first, self._stems[first]),)
            elif size > _SHORTEST_IN_COMPOUND and first[-1] == "و" and first[:-1] in self._stems:
                start = Part(first[:-1], self._stems[first[:-1]]), _AND
            elif not (start := self._verbal_nouns.get(first)):
                continue
            is_short = rest in _SHORT_HEADS and (size > 2 or first in _PARTICLES)
            if (len(rest) >= _SHORTEST_IN_COMPOUND or is_short) and (head := self._head(rest)):
                return *(start or ()), *head
        return self._arabic(text) if "ال" in text else None

    def _guess(self, text: str) -> Parts:
        return self._arabic(text, may_guess=True) or (Part(text, ""),)

    def _arabic(self, stem: str, may_guess: bool = False) -> Parts | None:
        """Two words and the article between them, whose l gives way to a sun letter."""
        text = stem.replace(ZWNJ, "")
        for article in _ARTICLE.finditer(text):
            first, second = text[: article.start()], text[article.end() :]
            is_sure_article = first in ("ابو", "عبد") or f"{first}{ZWNJ}ال" in stem
            noun = (Part("", "lɒh", Role.SUFFIX),) if second == "له" else self._known(second)
            if not noun and may_guess and is_sure_article:
                noun = (Part(second, ""),)
            if not noun:
                continue
            is_sun = second[0] in _SUN_LETTERS and noun[0].sounds
            link = unstressed(noun[0].sounds)[0] if is_sun else "l"
            if first in _BEFORE_ARTICLE:
                return _BEFORE_ARTICLE[first], Part("", link, Role.CLITIC), *noun
            if not first:
                return Part("", "æ" + link, Role.CLITIC), *noun
            start = self._known(first) or ((Part(first, ""),) if is_sure_article else None)
            if start:
                return *start, Part("", "o" + link, Role.CLITIC), *noun
        return None
