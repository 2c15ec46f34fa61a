"""English morphemes. The tag and the lemma give the inflection, and a network gives the rest."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from morphlex.documents.morphemes import (
    DERIVATIONAL,
    INFIX,
    INFLECTIONAL,
    PREFIX,
    ROOT,
    SUFFIX,
    Form,
    Morpheme,
    Morphemes,
)
from morphlex.documents.tags import Tag
from morphlex.languages.en.inflection import CELLS, ENDINGS, Inflector
from morphlex.languages.en.parts import MorphemeCutter, Parts
from morphlex.languages.morphology import CONTENT_WORDS, Morphology, affix, clitic, whole
from morphlex.store import MODELS

if TYPE_CHECKING:
    from morphlex.languages.en import English  # noqa: F401

_CLITICS = {
    "n't": ("not", "NEG"),
    "nt": ("not", "NEG"),
    "'s": ("'s", "POSS"),
    "'": ("'s", "POSS"),
    "'re": ("be", "PRS"),
    "'m": ("be", "1SG"),
    "'ve": ("have", "PRS"),
    "'ll": ("will", "FUT"),
    "'d": ("would", "COND"),
}
_EXPLETIVE = re.compile(
    r"(\w{2,}?-?)(bloody|blooming|bleeding|damn|diddly|flipping|fr[ei]a?[gk]+ing|fuckin[g']?|goddamn)"
    r"(-?\w{2,})",
    re.IGNORECASE,
)
_FUNCTION_COMPOUND = re.compile(
    "(some|any|every|no)(one|body|thing|where)|(my|your|him|her|it|one)(self)|(in|on)(to)|(up)(on)"
    "|(with|through)(in|out)|(what|who|which|when|where|how)(ever)|(an)(other)",
    re.IGNORECASE,
)
_SPELLINGS = {"s": ("es", "s"), "ed": ("ed", "en", "n"), "ing": ("ing", "in'", "in")}
_XPOS_OF_ENDING = {"s": "NNS", "ed": "VBD", "ing": "VBG", "er": "JJR", "est": "JJS"}
_IRREGULAR = {"s": ("NOUN", "NNS"), "t": ("VERB", "VBD"), "g": ("ADJ", "JJR")}
_BRITISH = [
    (re.compile(british), american)
    for british, american in {
        "(?<=...)([iy])s(?=e[drs]?$|ers$|ing$|ations?$)": r"\1z",
        "(?<=..)our(?=s?$|ed$|ing$|a[bl]|ful|ite|hood|less)": "or",
        "(?<=[bt])re(?=s?$)": "er",
        "(?<=log)ue(?=s?$)": "",
        "(?<=fen|cen)ce(?=s?$)": "se",
    }.items()
]


class EnglishMorphology(Morphology["English"]):
    inflecting = tuple(CELLS)
    upos_of_xpos = {xpos: upos for upos in CELLS for xpos, _ in CELLS[upos]} | {"POS": "NOUN"}

    def segment(self, norms: list[str], tags: list[Tag], lemmas: list[str]) -> list[Morphemes]:
        plans = list(map(self._plan, norms, tags, lemmas))
        splits = iter(self._split([stem for stem, _, _ in plans if stem]))
        return [
            (*self._described(next(splits), text, tag), *rest) if stem else rest
            for (stem, text, rest), tag in zip(plans, tags, strict=True)
        ]

    def paradigm(self, lemma: str, upos: str) -> list[Form]:
        return self._inflector.paradigm(lemma, upos)

    def stem(self, norm: str) -> str:
        """Snowball's, of the American spelling without accents, or of an irregular form's lemma."""
        word, known = norm.lower(), self._language.words
        if not word.isascii():
            letters = unicodedata.normalize("NFD", word)
            word = unicodedata.normalize("NFC", re.sub("(?<=[a-z])[\u0300-\u036f]+", "", letters))
        if tag := self._irregular_tag(word):
            word = self._language.lemma(word, tag)
        if not hasattr(self._local, "stem"):
            from Stemmer import Stemmer

            self._local.stem = Stemmer("english", 0).stemWord
        if re.search("[iy]s[eia]|our|[bt]re|ogue|ence", word):
            for british, american in _BRITISH:
                spelt = british.sub(american, word)
                stem = self._local.stem(spelt)
                if (
                    spelt != word
                    and {spelt, spelt[:-1], stem, stem + "e", stem + "ize"} & known.keys()
                ):
                    word = spelt
        return str(self._local.stem(word.encode(errors="replace").decode()))

    def _plan(self, norm: str, tag: Tag, lemma: str) -> tuple[str, str, Morphemes]:
        """A stem for the network and how it is written, if there is one; then what follows it."""
        word = norm.lower()
        if word in _CLITICS and (word != "nt" or tag.upos == "PART"):
            base, gloss = _CLITICS[word]
            is_verb = tag.upos in ("AUX", "VERB", "PRON") and word in ("'s", "'d")
            gloss = (
                {"PRON": "1PL", "AUX": "3SG", "VERB": "3SG"}[tag.upos]
                if is_verb and word == "'s"
                else gloss
            )
            return "", "", (clitic(norm, gloss, lemma if is_verb else base),)
        if not tag.upos:
            return self._plan_alone(norm)
        if tag.xpos in ENDINGS and lemma.lower() != word:
            return self._plan_inflected(norm, tag, lemma)
        if tag.upos in CONTENT_WORDS and tag.upos != "PROPN":
            return norm, norm, ()
        if match := _FUNCTION_COMPOUND.fullmatch(norm):
            return "", "", tuple(whole(each, tag) for each in match.groups() if each)
        return "", "", (whole(norm, tag, gloss=ENDINGS.get(tag.xpos, ("", ""))[1]),)

    def _plan_inflected(self, norm: str, tag: Tag, lemma: str) -> tuple[str, str, Morphemes]:
        (ending, gloss), word, base = ENDINGS[tag.xpos], norm.lower(), lemma.lower()
        lemma = norm[0] + lemma[1:] if word[0] == base[0] and not lemma.isupper() else lemma
        stems = {base, base + base[-1], base + "k", base.removesuffix("e"), base[:-2] + "y"}
        stems |= {base[:-1] + "i"} if base.endswith("y") else set()
        stems |= {"ha"} if word == "has" else set()
        for spelling in _SPELLINGS.get(ending, (ending,)):
            # The e of horses is the stem's, and that of hoped is the ending's.
            cut = len(word) - len(spelling) + (spelling == "es" and base.endswith("e"))
            if word.endswith(spelling) and word[:cut] in stems:
                suffix = affix(
                    norm[cut:],
                    SUFFIX,
                    INFLECTIONAL,
                    gloss,
                    "en" if spelling in ("en", "n") else ending,
                )
                if tag.upos in CONTENT_WORDS and tag.upos != "PROPN":
                    return lemma, norm[:cut], (suffix,)
                return "", "", (whole(norm[:cut], tag, lemma), suffix)
        return "", "", (whole(norm, tag, lemma, gloss),)

    def _plan_alone(self, norm: str) -> tuple[str, str, Morphemes]:
        language, word = self._language, norm.lower()
        match = _EXPLETIVE.fullmatch(norm)
        if match and (host := (match[1] + match[3]).replace("-", "").lower()) in language.words:
            infix = Morpheme(match[2], match[2].lower(), INFIX, DERIVATIONAL, True, "INTS")
            ends = [Morpheme(match[n], host, free=False) for n in (1, 3)]
            return "", "", (ends[0], infix, ends[1])
        if (cuts := language.cuts(norm)) and word[cuts[0] :] in _CLITICS and "'" in word:
            stem, text, rest = self._plan_alone(norm[: cuts[0]])
            return stem, text, rest + self._plan(norm[cuts[0] :], Tag(), "")[2]
        if word in language.stop_words or _FUNCTION_COMPOUND.fullmatch(word):
            return self._plan(norm, Tag("PART"), word)
        if tag := self._irregular_tag(word):
            return self._plan_inflected(norm, tag, language.lemma(norm, tag))
        return norm, norm, ()

    def _irregular_tag(self, word: str) -> Tag | None:
        """For a word that is nothing but another word's irregular form."""
        entry = self._language.words.get(word, "").removeprefix("a")  # broken, too, is a form
        if not entry or entry[0] not in _IRREGULAR:
            return None
        upos, xpos = _IRREGULAR[entry[0]]
        for ending, other in (("ing", "VBG"), ("s", "VBZ"), ("n", "VBN"), ("st", "JJS")):
            xpos = (
                other
                if word.endswith(ending) and other[0] == xpos[0] and word[-2:] != "an"
                else xpos
            )
        return Tag(upos, xpos)

    def _described(self, parts: Parts, text: str, tag: Tag) -> Iterator[Morpheme]:
        """Each part's kind and role. `text` is the stem as the word has it: happi, for happy."""
        if tag.upos and len(parts) > 1 and parts[-1][1] == "s":  # but the tag says it is no plural
            parts = [*parts[:-2], (parts[-2][0] + parts[-1][0],) * 2]
        start = sum(len(each) for each, _ in parts[:-1])
        if (
            start >= len(text)
            or "".join(each for each, _ in parts[:-1]).lower() != text[:start].lower()
        ):
            parts, start = [("", "".join(each for each, _ in parts))], 0
        kinds = [self._affixes.get((PREFIX, base.lower())) for _, base in parts[:-1]] + [None]
        first = next(n for n, kind in enumerate(kinds) if not kind)
        if (
            first
            and (SUFFIX, parts[first][1]) in self._affixes
            and parts[first][1] not in self._language.words
        ):
            first -= 1  # over + ly
        position = 0
        for number, (written, base) in enumerate(parts):
            written = (
                text[position:] if number == len(parts) - 1 else text[position:][: len(written)]
            )
            position += len(written)
            key, is_last = base.lower(), number == len(parts) - 1
            if (
                number > first
                and is_last
                and not tag.upos
                and (gloss := self._gloss(key, parts[-2][1]))
            ):
                yield affix(written, SUFFIX, INFLECTIONAL, gloss, key)
            elif (
                known := self._affixes.get((PREFIX if number < first else SUFFIX, key))
                if number != first
                else None
            ):
                yield known._replace(text=written)
            elif number > first and key == "s":  # as in sportsman
                yield affix(written, SUFFIX, DERIVATIONAL, "LNK", key)
            else:
                classes = self._language.words.get(key, "")
                yield Morpheme(written, base, ROOT, free=bool(classes) or len(parts) == 1)

    def _gloss(self, ending: str, stem: str) -> str:
        """Of a last ending, if it is an inflection of what stands before it."""
        classes = self._language.words.get(stem.lower(), "")
        if ending == "er" and (
            "a" not in classes or self._inflector.form(stem, "JJR")[:5] == "more "
        ):
            return ""
        if ending == "er" and "v" in classes and not stem.endswith("y") and "r" not in classes:
            return ""
        is_verb = "v" in classes and "n" not in classes
        xpos = "VBZ" if ending == "s" and is_verb else _XPOS_OF_ENDING.get(ending)
        return ENDINGS[xpos][1] if xpos else ""

    _local = threading.local()  # a Snowball stemmer is for one thread

    @cached_property
    def _affixes(self) -> dict[tuple[str, str], Morpheme]:
        return {
            (kind, base): Morpheme(base, base, kind, DERIVATIONAL, False, gloss, change.strip("-"))
            for kind, gloss, change, *bases in self._language.rows("affixes.txt")
            for base in bases
        }

    @cached_property
    def _split(self) -> MorphemeCutter:
        return MorphemeCutter(MODELS.open("en", "morphemes"))

    @cached_property
    def _inflector(self) -> Inflector:
        return Inflector(MODELS.open("en", "inflections").table("exceptions"))
