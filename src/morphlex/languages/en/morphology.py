"""English morphemes. The tag and the lemma give the inflection, and the stem is cut apart."""

import re
import threading
import unicodedata
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from morphlex.documents.morphemes import (
    DERIVATIONAL,
    INFIX,
    INFLECTIONAL,
    SUFFIX,
    Form,
    Morpheme,
    Morphemes,
)
from morphlex.documents.tags import Tag
from morphlex.languages.en.affixes import Affixes
from morphlex.languages.en.inflection import CELLS, ENDINGS, Inflector
from morphlex.languages.en.parts import MorphemeCutter, Parts, as_written
from morphlex.languages.morphology import CONTENT_WORDS, Morphology, affix, clitic, whole
from morphlex.networks.letters import LetterNetwork
from morphlex.store import MODELS, Model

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
    "(some|any|every|no)(one|body|thing|where)|(my|your|him|her|it|one|them|thy)(self)"
    "|(our|your|them)(selv)(es)|(in|on)(to)|(up)(on)|(with|through)(in|out)|(in|out|along)(side)"
    "|(what|who|whom|which|when|where|how)(ever)|(an)(other)|(else)(where)"
    "|(where|there|here)(by|in|of|upon)",
    re.IGNORECASE,
)
_PRESENT_OF_BE = {"am": "1SG", "are": "PRS"}
_SPELLINGS = {"s": ("es", "s"), "ed": ("ed", "en", "n"), "ing": ("ing", "in'", "in")}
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


class _Plan(NamedTuple):
    """What is known of a word before its stem is cut."""

    stem: str = ""  # as it is listed; empty if there is none to cut
    text: str = ""  # the stem as the word has it: happi
    upos: str = ""
    gloss: str = ""  # of an inflection that has no ending of its own: geese
    rest: Morphemes = ()


class EnglishMorphology(Morphology["English"]):
    inflecting = tuple(CELLS)
    upos_of_xpos = {xpos: upos for upos in CELLS for xpos, _ in CELLS[upos]} | {"POS": "NOUN"}

    def segment(self, norms: list[str], tags: list[Tag], lemmas: list[str]) -> list[Morphemes]:
        plans = list(map(self._plan, norms, tags, lemmas))
        cuts = iter(self._cutter([plan.stem for plan in plans if plan.stem]))
        return [self._finished(plan, next(cuts)) if plan.stem else plan.rest for plan in plans]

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
                respelled = british.sub(american, word)
                stem = self._local.stem(respelled)
                forms = {respelled, respelled[:-1], stem, stem + "e", stem + "ize"}
                if respelled != word and forms & known.keys():
                    word = respelled
        return str(self._local.stem(word.encode(errors="replace").decode()))

    def _plan(self, norm: str, tag: Tag, lemma: str) -> _Plan:
        word = norm.lower()
        if word in _CLITICS and (word != "nt" or tag.upos == "PART"):
            return _Plan(rest=(_clitic(norm, tag, lemma),))
        if not tag.upos:
            return self._plan_alone(norm)
        gloss = ENDINGS[tag.xpos][1] if tag.xpos in ENDINGS else ""
        if gloss and lemma.lower() != word:
            return _plan_inflected(norm, tag, lemma)
        if word in _PRESENT_OF_BE and tag.upos in ("AUX", "VERB"):
            return _Plan(rest=(whole(norm, tag, "be", _PRESENT_OF_BE[word]),))
        if match := _FUNCTION_COMPOUND.fullmatch(norm):
            return _Plan(rest=_function_compound(match, tag))
        if _is_cut(tag) and (tag.upos != "NUM" or word.replace("-", "").isalpha()):
            return _Plan(norm, norm, tag.upos, gloss)
        return _Plan(rest=(whole(norm, tag, gloss=gloss),))

    def _plan_alone(self, norm: str) -> _Plan:
        """A common word is read with its usual tag."""
        language, word = self._language, norm.lower()
        if usual := self._usual_tags.get(norm) or self._usual_tags.get(word):
            upos, _, xpos = usual.partition(" ")
            tag = Tag(upos, xpos)
            return self._plan(norm, tag, language.lemma(norm, tag) if xpos else norm)
        match = _EXPLETIVE.fullmatch(norm)
        if match and (host := (match[1] + match[3]).replace("-", "").lower()) in language.words:
            infix = Morpheme(match[2], match[2].lower(), INFIX, DERIVATIONAL, True, "INTS")
            start, end = (Morpheme(text, host, free=False) for text in (match[1], match[3]))
            return _Plan(rest=(start, infix, end))
        if "'" in word and (cuts := language.cuts(norm)) and word[cuts[0] :] in _CLITICS:
            plan = self._plan_alone(norm[: cuts[0]])
            return plan._replace(rest=(*plan.rest, _clitic(norm[cuts[0] :], Tag(), "")))
        if word in language.stop_words or _FUNCTION_COMPOUND.fullmatch(word):
            return self._plan(norm, Tag("PART"), word)
        if tag_of_form := self._irregular_tag(word):
            return _plan_inflected(norm, tag_of_form, language.lemma(norm, tag_of_form))
        return _Plan(norm, norm)

    def _finished(self, plan: _Plan, parts: Parts) -> Morphemes:
        upos = plan.upos
        if upos and upos != "ADV" and len(parts) > 1 and parts[-1][1].lower() == "s":
            *leading, (text, _), (ending, _) = parts
            joined = text + ending
            if plan.rest or not leading or joined.lower() in self._affixes.suffixes:
                parts = (*leading, (joined, joined))  # the lemma says that it is no plural
            else:
                # A plural that has no singular: earnings.
                stem = self._affixes.describe(parts[:-1], upos)
                return (*stem, affix(ending, SUFFIX, INFLECTIONAL, "PL", "s"))
        if plan.text != plan.stem:
            parts = as_written(parts, plan.text)
        morphemes = self._affixes.describe(parts, upos)
        if plan.gloss and (len(parts) == 1 or plan.text != plan.stem):
            if morphemes[-1].kind == SUFFIX:  # which an irregular form has changed: analyses
                morphemes = [Morpheme(plan.text, plan.stem)]
            morphemes[-1] = morphemes[-1]._replace(gloss=plan.gloss)
        return (*morphemes, *plan.rest)

    def _irregular_tag(self, word: str) -> Tag | None:
        """For a word that is nothing but another word's irregular form."""
        entry = self._language.words.get(word, "").removeprefix("a")  # broken, too, is a form
        if not entry or entry[0] not in _IRREGULAR:
            return None
        upos, xpos = _IRREGULAR[entry[0]]
        for ending, other in (("ing", "VBG"), ("s", "VBZ"), ("n", "VBN"), ("st", "JJS")):
            if word.endswith(ending) and other[0] == xpos[0] and not word.endswith("an"):
                xpos = other
        return Tag(upos, xpos)

    _local = threading.local()  # a Snowball stemmer is for one thread

    @cached_property
    def _affixes(self) -> Affixes:
        return Affixes(self._language, self._usual_tags)

    @cached_property
    def _model(self) -> Model:
        return MODELS.open("en", "morphemes")

    @cached_property
    def _cutter(self) -> MorphemeCutter:
        stems, rare_words = self._model.table("stems"), self._model.table("rare_words")
        return MorphemeCutter(LetterNetwork(self._model), stems, rare_words, self._affixes.suffixes)

    @cached_property
    def _usual_tags(self) -> dict[str, str]:
        """The UPOS of each common word and, if the word is inflected, its XPOS."""
        return self._model.table("tags")

    @cached_property
    def _inflector(self) -> Inflector:
        return Inflector(MODELS.open("en", "inflections").table("exceptions"))


def _is_cut(tag: Tag) -> bool:
    """Names and function words stay whole."""
    return tag.upos == "NUM" or (tag.upos in CONTENT_WORDS and tag.upos != "PROPN")


def _plan_inflected(norm: str, tag: Tag, lemma: str) -> _Plan:
    (ending, gloss), word, base = ENDINGS[tag.xpos], norm.lower(), lemma.lower()
    if norm.isupper():
        lemma = lemma.upper()
    elif word[0] == base[0] and not lemma.isupper():
        lemma = norm[0] + lemma[1:]
    plan = _Plan(lemma, norm, tag.upos, gloss)
    for spelling in _SPELLINGS.get(ending, (ending,)):
        cut = len(word) - len(spelling)
        if (spelling == "es" and word == base + "s") or (spelling == "en" and base.endswith("ee")):
            cut = len(base)  # the e of horses is the stem's, and that of hoped is the ending's
        is_participle = spelling == "en" and len(word) > len(base) > 3  # broken has a new vowel
        if word.endswith(spelling) and (is_participle or _is_spelling_of(word[:cut], base)):
            listed = "en" if spelling in ("en", "n") else ending
            suffix = affix(norm[cut:], SUFFIX, INFLECTIONAL, gloss, listed)
            plan = _Plan(lemma, norm[:cut], tag.upos, rest=(suffix,))
            break
    if _is_cut(tag):
        return plan
    return _Plan(rest=(whole(plan.text, tag, lemma, plan.gloss), *plan.rest))


def _is_spelling_of(stem: str, base: str) -> bool:
    """Whether a word may be written so before an ending."""
    if stem == base or (stem, base) == ("ha", "have"):
        return True
    if base.endswith("y"):
        return stem == base[:-1] + "i"
    if base.endswith("ie") and stem == base[:-2] + "y":
        return True
    if base.endswith(("f", "fe")) and stem == base.removesuffix("e")[:-1] + "v":
        return True
    short = base.removesuffix("e")
    return bool(stem) and stem in (short, short + short[-1:], base + "k")


def _clitic(norm: str, tag: Tag, lemma: str) -> Morpheme:
    word = norm.lower()
    base, gloss = _CLITICS[word]
    if tag.upos in ("AUX", "VERB", "PRON") and word in ("'s", "'d"):
        base = lemma
        if word == "'s":
            gloss = "1PL" if tag.upos == "PRON" else "3SG"
    return clitic(norm, gloss, base)


def _function_compound(match: re.Match[str], tag: Tag) -> Morphemes:
    texts = [text for text in match.groups() if text]
    if len(texts) == 2:
        return tuple(whole(text, tag) for text in texts)
    owner, selv, plural = texts
    return (
        whole(owner, tag),
        whole(selv, tag, "self"),
        affix(plural, SUFFIX, INFLECTIONAL, "PL", "s"),
    )
