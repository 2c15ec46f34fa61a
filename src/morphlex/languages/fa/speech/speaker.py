"""Read a batch aloud. Each word type is worked out once; only homographs look at each token."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from morphlex.documents.batch import TOKEN, Batch
from morphlex.documents.morphemes import Pronunciation
from morphlex.documents.tags import Tagging
from morphlex.documents.word_types import Flags, Ints
from morphlex.formats.sources import TextFile
from morphlex.languages.fa.speech import numbers
from morphlex.languages.fa.speech.endings import Context
from morphlex.languages.fa.speech.foreign import LatinReader
from morphlex.languages.fa.speech.homographs import Homographs, Setting
from morphlex.languages.fa.speech.notation import (
    MEASURES,
    ORDINAL_ENDINGS,
    NotationReader,
    Stretch,
)
from morphlex.languages.fa.speech.own import read_pronunciations
from morphlex.languages.fa.speech.tokens import TokenReader, TokenReading, together
from morphlex.store import MODELS, Model

if TYPE_CHECKING:
    from morphlex.languages.fa import Persian

_CLASSES = {"AUX": "VERB", **{it: it for it in ("VERB", "NOUN", "PROPN", "ADJ", "ADV")}}
_CONTEXTS = [Context("VERB", is_past=True), *map(Context, ["", *dict.fromkeys(_CLASSES.values())])]
_MOST_TOKENS_IN_STRETCH = 40


class Tokens(NamedTuple):
    """The tokens of a batch."""

    entries: list[TokenReading]
    entry_ids: Ints
    setting: Setting
    first_words: Ints
    last_words: Ints


class Speaker:
    def __init__(
        self, language: "Persian", own: TextFile | None = None, model: Model | None = None
    ) -> None:
        """`own` has the user's words and their sounds, which win."""
        model = model or MODELS.open(language.code, "pronunciation")
        self.homographs = Homographs(model.table("homographs"), model.manifest["cue_weights"])
        own_words = read_pronunciations(own) if own else {}
        self.words = TokenReader(language, model, self.homographs, own_words)
        self._notation = NotationReader(LatinReader(model, self.words.own), self.words.alone)
        self._stretch = lru_cache(maxsize=20_000)(self._read_stretch)

    def __call__(
        self, batch: Batch, tagging: Tagging, ezafe: Sequence[bool]
    ) -> list[Pronunciation | None]:
        """One for each token. `ezafe` says of each word whether it has one."""
        if not len(batch):
            return []
        tokens = self.tokens(batch, tagging, ezafe)
        entries, setting = tokens.entries, tokens.setting
        choices = np.array([it.homograph for it in entries])[tokens.entry_ids]
        places = np.flatnonzero(choices >= 0)
        if len(places):
            choices[places] = self.homographs.choose(setting, places, choices[places])
        span = len(self.homographs.readings) + 1
        codes = (tokens.entry_ids * span + choices + 1) * 2 + setting.has_ezafe
        distinct, ids = np.unique(codes, return_inverse=True)
        rest, links = np.divmod(distinct, 2)
        cases = zip(*(it.tolist() for it in (*np.divmod(rest, span), links)), strict=True)
        said = [self.words.say(entries[entry], choice - 1, link) for entry, choice, link in cases]
        result = list(map(said.__getitem__, ids.tolist()))
        self._add_notation(batch, tokens, result)
        return result

    def tokens(self, batch: Batch, tagging: Tagging, ezafe: Sequence[bool]) -> Tokens:
        firsts = np.flatnonzero(batch.words.opens >= TOKEN)
        lasts = np.append(firsts[1:], len(batch)) - 1
        tags, tag_ids = tagging.tags, tagging.ids[firsts]
        tenses = ["".join(re.findall("Tense=(Past|Pres)", tag.feats)).upper() for tag in tags]
        classes = [_CLASSES.get(tag.upos, "") for tag in tags]
        contexts = [
            _CONTEXTS.index(Context(name, name == "VERB" and tense == "PAST"))
            for name, tense in zip(classes, tenses, strict=True)
        ]
        codes = batch.words.token_type[firsts] * len(_CONTEXTS) + np.array(contexts)[tag_ids]
        distinct, ids = np.unique(codes, return_inverse=True)
        types, context_ids = np.divmod(distinct, len(_CONTEXTS))
        entries = self.words.entries(
            batch.types.forms_of(types),
            batch.types.norms_of(types),
            [_CONTEXTS[it] for it in context_ids.tolist()],
        )
        number = self.homographs.number
        setting = Setting(
            stems=np.array([number(it.stem) for it in entries])[ids],
            upos=np.array([number(tag.upos) for tag in tags])[tag_ids],
            tenses=np.array(list(map(number, tenses)))[tag_ids],
            has_ezafe=np.array(ezafe, np.bool_)[lasts],
            is_inflected=np.array([len(it.parts) > 1 for it in entries])[ids],
            sentences=np.cumsum(batch.opens_sentence, dtype=np.int64)[firsts],
        )
        return Tokens(entries, ids, setting, firsts, lasts)

    def _add_notation(self, batch: Batch, tokens: Tokens, result: list[Any]) -> None:
        entries, ids = tokens.entries, tokens.entry_ids
        is_notation = np.array([it.is_notation for it in entries])[ids]
        if not is_notation.any():
            return
        is_attached = (
            batch.words.start[tokens.first_words[1:]] == batch.words.end[tokens.last_words[:-1]]
        )
        texts = [entries[it].text for it in ids.tolist()]
        opens_sentence = batch.opens_sentence[tokens.first_words]
        is_attached &= ~opens_sentence[1:]
        is_word = np.array([bool(it.parts) for it in entries])[ids] & ~is_notation
        for first, last in _stretches(texts, is_notation, is_word, is_attached, opens_sentence):
            before = texts[first - 1] if first and not opens_sentence[first] else ""
            after = texts[last] if last < len(texts) and not opens_sentence[last] else ""
            stretch = Stretch("", before[-1:].isdecimal(), after[:1].isdecimal(), after in MEASURES)
            has_ezafe = bool(tokens.setting.has_ezafe[last - 1])
            for offset, said in self._stretch(tuple(texts[first:last]), stretch, has_ezafe):
                result[first + offset] = said

    def _read_stretch(
        self, texts: tuple[str, ...], stretch: Stretch, has_ezafe: bool
    ) -> list[tuple[int, Pronunciation | None]]:
        """The tokens to be replaced, by their places. One that reads several stands first."""
        ends = list(accumulate(map(len, texts)))
        words: dict[int, list[numbers.SaidWord]] = {}
        covered: dict[int, int] = {}  # each token that is read, and the one that reads it
        for start, end, said in self._items(texts, stretch):
            first, last = bisect_right(ends, start), bisect_right(ends, end - 1)
            reader = covered.get(first, first)
            words.setdefault(reader, []).extend(said)
            covered |= dict.fromkeys(range(first, last + 1), reader)
        result: list[tuple[int, Pronunciation | None]] = [(it, None) for it in covered]
        for reader, said in words.items():
            places = [place for place, it in covered.items() if it == reader]
            written = "".join(texts[it] for it in places)
            sound = together(said, written)._replace(tokens=len(places))
            if has_ezafe and places[-1] == len(texts) - 1:
                linked = together(numbers.linked(said), written)
                sound = linked._replace(tokens=len(places), citation=sound)
            result.append((reader, sound))
        return result

    def _items(
        self, texts: tuple[str, ...], stretch: Stretch
    ) -> Iterator[tuple[int, int, list[numbers.SaidWord]]]:
        text = "".join(texts)
        for start, end in _without_edges(text) if self.words.own else ():
            if sounds := self.words.own.get(text[start:end].lower()):
                return iter([(start, end, [numbers.SaidWord(text[start:end], sounds)])])
        return self._notation(stretch._replace(text=text))


def _without_edges(text: str) -> Iterator[tuple[int, int]]:
    """The text's span, and its spans less a mark or two at either end."""
    for start, cut in product(range(2), range(3)):
        end = len(text) - cut
        if not any(map(str.isalnum, text[:start] + text[end:])):
            yield start, end


def _stretches(
    texts: list[str], is_notation: Flags, is_word: Flags, is_attached: Flags, opens_sentence: Flags
) -> Iterator[tuple[int, int]]:
    """Notation with the punctuation that touches it, and a number with its ordinal ending."""
    continues = np.append(False, is_attached & ~is_word[1:] & ~is_word[:-1]).tolist()
    end = 0
    for place in np.flatnonzero(is_notation).tolist():
        if place < end:
            continue
        start = place
        while start > end and continues[start] and place - start < 3:
            start -= 1
        end = place + 1
        while end < len(texts) and continues[end] and end - start < _MOST_TOKENS_IN_STRETCH:
            end += 1
        if end < len(texts) and texts[end] in ORDINAL_ENDINGS and texts[end - 1].isdecimal():
            is_ending = is_attached[end - 1] or texts[end].startswith("ام")
            if is_ending and not opens_sentence[end]:
                end += 1
        yield start, end
