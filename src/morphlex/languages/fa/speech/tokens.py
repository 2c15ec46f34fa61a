"""The sounds of one token, out of context: from the user's words, the lexicon or the network."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from morphlex.documents.morphemes import Pronunciation
from morphlex.languages.fa.cleaning import ZWNJ
from morphlex.languages.fa.speech.endings import Context
from morphlex.languages.fa.speech.homographs import Homographs
from morphlex.languages.fa.speech.lexicon import Lexicon, read_entries
from morphlex.languages.fa.speech.notation import NOTATION
from morphlex.languages.fa.speech.numbers import SaidWord
from morphlex.languages.fa.speech.sounds import (
    STRESS,
    VOWELS,
    Part,
    Parts,
    Role,
    joined,
    pronounced,
    stressed,
    with_ezafe,
)
from morphlex.languages.fa.speech.spelling import (
    HAMZA_ABOVE,
    KASRA,
    LETTERS,
    TANWIN,
    key_of,
    plain,
    with_marks,
)
from morphlex.languages.fa.speech.words import WordReader
from morphlex.networks.letters import LetterNetwork
from morphlex.store import Model

if TYPE_CHECKING:
    from morphlex.languages.fa import Persian

_MOST_ENTRIES, _LONGEST_WORD = 200_000, 48
_LETTER_RUN = re.compile(f"[{LETTERS}]+")
_MARKS = re.compile("[\u064b-\u0652]")
_VOWEL = re.compile(f"[{VOWELS}]")


@dataclass(slots=True)
class TokenReading:
    """A token's form under one class of tag."""

    form: str
    text: str  # its norm
    parts: Parts
    is_notation: bool = False
    stem: str = ""  # what it is to the homographs near it
    homograph: int = -1  # the first reading of the part that has several
    said: dict[tuple[int, bool], Pronunciation | None] = field(default_factory=dict)


class TokenReader:
    def __init__(
        self, language: "Persian", model: Model, homographs: Homographs, own: Mapping[str, str]
    ) -> None:
        keys = [key_of(norm).lower() for norm in language.clean(list(own))]
        self.own = dict(zip(keys, map(stressed, own.values()), strict=True))
        rows = read_entries("lexicon.txt")
        self.stems = {key: sounds for key, sounds, *_ in rows} | homographs.usual() | self.own
        adjectives = {key for key, _, *classes in rows if "ADJ" in classes}
        self._first = {key: it for key, it in homographs.first.items() if key not in self.own}
        self._homographs = homographs
        self.lexicon = Lexicon(self.stems, adjectives, model.table("stems"))
        self._reader = WordReader(self.lexicon, language.words)
        self._network = LetterNetwork(model)
        self._entries: dict[tuple[str, Context], TokenReading] = {}

    def entries(
        self, forms: Sequence[str], norms: Sequence[str], contexts: Sequence[Context]
    ) -> list[TokenReading]:
        if len(self._entries) > _MOST_ENTRIES:
            self._entries = {}
        known, keys = self._entries, list(zip(forms, contexts, strict=True))
        new = {
            key: self._entry(key[0], norm, key[1])
            for key, norm in zip(keys, norms, strict=True)
            if key not in known
        }
        # The network is far quicker on many words at once.
        unsure = [entry for entry in new.values() if not all(it.sounds for it in entry.parts)]
        stems = list({it.key: None for entry in unsure for it in entry.parts if not it.sounds})
        guessed = dict(zip(stems, self._guess(stems), strict=True))
        for entry in unsure:
            entry.parts = tuple(
                it._replace(sounds=it.sounds or guessed[it.key]) for it in entry.parts
            )
        known.update(new)
        return list(map(known.__getitem__, keys))

    def _guess(self, stems: Sequence[str]) -> list[str]:
        guesses = map("".join, self._network(stems, [False] * len(stems)))
        return [it if _VOWEL.search(it) else f"{it[:1]}e{it[1:]}" for it in guesses]

    def _entry(self, form: str, norm: str, context: Context) -> TokenReading:
        is_notation = bool(NOTATION.match(norm))
        word = ZWNJ.join(_LETTER_RUN.findall(plain(norm[:_LONGEST_WORD])))
        if not word or (is_notation and len(norm) > 2 and "." in norm):
            return TokenReading(form, norm.strip(ZWNJ), (), is_notation)
        key = word.replace(ZWNJ, "")
        if TANWIN in form:
            context = context._replace(has_tanwin=True)
        if key in self.own or (key in self._first and not context.has_tanwin):
            parts: Parts = (Part(key, self.stems[key]),)
        else:
            parts = self._reader(word, context)
        entry = TokenReading(form, norm, parts, is_notation, _stem_of(parts))
        for part in parts:
            if part.key in self._first and (part.role is Role.STEM or "-" in part.key):
                entry.homograph = self._first[part.key]
        return entry

    def say(self, entry: TokenReading, choice: int, has_ezafe: bool) -> Pronunciation | None:
        """`choice` is the number of the reading of its homograph, if it has one."""
        case = choice, has_ezafe
        if case not in entry.said:
            entry.said[case] = self._say(entry, choice, has_ezafe)
        return entry.said[case]

    def alone(self, text: str) -> list[SaidWord]:
        """A Persian word that is written as one with a Latin word."""
        [entry] = self.entries([text], [text], [Context()])
        return [SaidWord(text, self.sounds(entry, entry.homograph))] if entry.parts else []

    def sounds(self, entry: TokenReading, choice: int, has_ezafe: bool = False) -> str:
        """Without the ezafe itself, and whatever vowels the writer marked."""
        parts = entry.parts
        if choice >= 0:
            key, sounds, _ = self._homographs.readings[choice]
            at = max(n for n, it in enumerate(parts) if it.key == key)
            parts = (*parts[:at], parts[at]._replace(sounds=sounds), *parts[at + 1 :])
        if has_ezafe and parts[-1].sounds in ("i", "ʔi"):  # the indefinite -i takes none
            parts = (*parts[:-1], parts[-1]._replace(role=Role.SUFFIX))
        return joined(parts)

    def _say(self, entry: TokenReading, choice: int, has_ezafe: bool) -> Pronunciation | None:
        if not entry.parts:
            return None
        form = entry.form
        is_marked = entry.text.endswith("ه" + HAMZA_ABOVE) or (
            form[-1] == KASRA and len(entry.text) > 1
        )
        sounds = self.sounds(entry, choice, has_ezafe or is_marked)
        if _MARKS.search(form):
            others = self._homographs.alternatives(entry.homograph) if choice >= 0 else ()
            options = [sounds, *(self.sounds(entry, it, has_ezafe) for it in others)]
            fitting = (it for it in options if with_marks(it, form) == it)
            sounds = next(fitting, None) or with_marks(sounds, form)
        if not _VOWEL.search(sounds):
            return None
        if not (has_ezafe or is_marked or sounds[-1] == "e"):
            return pronounced(sounds)
        return self._linked(entry, choice, sounds, has_ezafe, is_marked)

    def _linked(
        self, entry: TokenReading, choice: int, sounds: str, has_ezafe: bool, is_marked: bool
    ) -> Pronunciation:
        """With an ezafe, unless it has one already, or is a word that can take none."""
        last = entry.parts[-1]
        is_written = sounds[-1] == "e" and not entry.text.rstrip(HAMZA_ABOVE).endswith("ه")
        is_closed = STRESS not in sounds or (last.role is Role.CLITIC and last.sounds[-1] != "i")
        is_closed |= choice >= 0 and "VERB" in self._homographs.readings[choice].cues
        if is_written and entry.text[-1] != "ی" and STRESS in sounds[:-2]:
            # The lexicon has it with its ezafe, which it is never without.
            return pronounced(sounds)._replace(citation=pronounced(sounds[:-1]))
        if is_written or not (is_marked or (has_ezafe and not is_closed)):
            return pronounced(sounds)
        linked = pronounced(with_ezafe(sounds))
        return linked._replace(citation=pronounced(sounds))


def together(words: Sequence[SaidWord], written: str) -> Pronunciation:
    """Several words as the reading of one token. The last one has its stress."""
    each = [pronounced(it.sounds) for it in words]
    syllables = [syllable for it in each for syllable in it.syllables]
    stress = each[-1].stress
    if stress is not None:
        stress += len(syllables) - len(each[-1].syllables)
    spoken = " ".join(it.text for it in words)
    is_as_written = spoken.replace(" ", "").replace("-", "") == written.replace("-", "")
    return Pronunciation(syllables, stress, "" if is_as_written else spoken, tuple(each))


def _stem_of(parts: Parts) -> str:
    """The last stem, or the verb's; a word of prefixes alone has none."""
    for part in reversed(parts):
        if part.role is Role.STEM and part.key:
            return part.key.rstrip("-")
    stems = (it.key.rstrip("-") for it in parts if it.role is Role.SUFFIX)
    return next(stems, "")
