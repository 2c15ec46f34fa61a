"""English inflection: spelling rules, and tables of the forms that they get wrong."""

import re
from collections.abc import Mapping

from morphlex.documents.morphemes import Form
from morphlex.languages.en import forms

# For each inflected tag: the regular ending, and its gloss.
ENDINGS = {
    **dict.fromkeys(["NNS", "NNPS"], ("s", "PL")),
    "VBZ": ("s", "3SG"),
    "VBD": ("ed", "PST"),
    "VBN": ("ed", "PST.PTCP"),
    "VBG": ("ing", "PROG"),
    **dict.fromkeys(["JJR", "RBR"], ("er", "CMPR")),
    **dict.fromkeys(["JJS", "RBS"], ("est", "SUPL")),
}
_PRESENT, _PAST = "Mood=Ind|{}Tense=Pres|VerbForm=Fin", "Mood=Ind|{}Tense=Past|VerbForm=Fin"
_PERSONS = [f"Number={number}|Person={person}|" for number in ("Sing", "Plur") for person in "123"]
_GRADES = ("Degree=Pos", "Degree=Cmp", "Degree=Sup")
CELLS = {
    "NOUN": [("NN", "Number=Sing"), ("NNS", "Number=Plur")],
    "VERB": [
        ("VB", "VerbForm=Inf"),
        *(("VBZ" if n == 2 else "VBP", _PRESENT.format(it)) for n, it in enumerate(_PERSONS)),
        *(("VBD", _PAST.format(each)) for each in _PERSONS),
        ("VBG", "Tense=Pres|VerbForm=Part"),
        ("VBG", "VerbForm=Ger"),
        ("VBN", "Tense=Past|VerbForm=Part"),
        ("VB", "Mood=Imp|VerbForm=Fin"),
    ],
    "ADJ": list(zip(("JJ", "JJR", "JJS"), _GRADES, strict=True)),
    "ADV": list(zip(("RB", "RBR", "RBS"), _GRADES, strict=True)),
    "PROPN": [("NNP", "Number=Sing"), ("NNPS", "Number=Plur")],
}
# The forms of be, for each of a verb's cells.
_TO_BE = "be am are is are are are was were was were were were being being been be".split()
# What follows the head of a noun: mother-in-law, point of view, attorney general.
_AFTER_HEAD = re.compile("[- ](?:at|de|in|of|to)[- ]|(?<=ney|ary) general$| martial$")
_SIBILANT = re.compile(r"(?:[sxz]|[cs]h)$")
_CONSONANT_Y = re.compile(r"(?:[^aeiou]|qu)y$")
_CONSONANT_O = re.compile(r"[^aeiou]o$")
_ONE_SHORT_SYLLABLE = re.compile(r"(?:y?[^aeiouy]*|s?qu)[aeiouy][bdfgklmnprtvz]")
_VOWELS = re.compile(r"[aeiouy]+")
_SILENT_E = re.compile(r"(?<=[aeiouy])[^aeiouy]*(?<![^aeiouyl]l)(?<=[^aeiouy])e$")
_NEVER_SHORT = ("ed", "ing", "ism", "ist")


class Inflector:
    def __init__(self, rare_forms: Mapping[str, str]) -> None:
        """`rare_forms` is by "cirrus NNS", and yields to `forms.txt`."""
        self._listed = {**rare_forms, **forms.form_table()}.get
        self._modals = forms.modals()
        self._graded_adjectives = forms.listed("adjectives in -er")
        self._graded_adverbs = forms.listed("adverbs in -er")
        self._ungraded = forms.listed("adjectives without -er")

    def paradigm(self, lemma: str, upos: str) -> list[Form]:
        cells, word = CELLS[upos], lemma.lower()
        if upos == "VERB" and word in self._modals and not self._listed(f"{word} VBG"):
            cells = [(xpos, feats) for xpos, feats in cells if xpos not in ("VBG", "VBN")]
        texts = {xpos: self.form(lemma, xpos) for xpos in dict(cells)}
        plain = [Form(texts[xpos], upos, xpos, feats) for xpos, feats in cells]
        if upos == "VERB" and word.partition(" ")[0] == "be":
            return [
                form._replace(text=_cased(text + word[2:], lemma))
                for form, text in zip(plain, _TO_BE, strict=True)
            ]
        return [*plain, *map(_possessive, plain)] if upos in ("NOUN", "PROPN") else plain

    def form(self, lemma: str, xpos: str) -> str:
        word = lemma.lower()
        if xpos not in ENDINGS or (xpos == "VBZ" and word in self._modals):
            return lemma
        if xpos == "NNPS":
            return self._plural_name(lemma)
        if listed := self._listed(f"{word} {xpos}"):
            return _cased(listed, lemma)
        if xpos[0] in "JR":
            if not self._takes_er(word, xpos):
                return f"{'more' if xpos.endswith('R') else 'most'} {lemma}"
        elif parts := _around_head(lemma, xpos):
            before, head, after = parts
            return before + self.form(head, xpos) + after
        elif xpos == "NNS" and len(lemma) > 1 and lemma.isupper():
            return lemma + "s"  # an acronym
        return _cased(regular(word, xpos), lemma)

    def _plural_name(self, name: str) -> str:
        """A name keeps its spelling: the Kennedys, the Wolfs."""
        word = name.lower()
        if word.endswith(("man", "ese")) or word == "swiss":
            return name if word.endswith("ese") else self.form(name, "NNS")
        return name + ("es" if _SIBILANT.search(word) else "s")

    def _takes_er(self, word: str, xpos: str) -> bool:
        if xpos[0] == "R":
            return word in self._graded_adverbs
        if word in self._graded_adjectives or word == "red":
            return True
        if word in self._ungraded or word.endswith(_NEVER_SHORT) or not word.isalpha():
            return False
        syllables = len(_VOWELS.findall(word)) - bool(_SILENT_E.search(word))
        return syllables == 1 or (syllables == 2 and bool(_CONSONANT_Y.search(word)))


def regular(word: str, xpos: str) -> str:
    """A word in lower case with the ending of a tag, by the rules of spelling alone."""
    ending = ENDINGS[xpos][0]
    if ending != "ing" and _CONSONANT_Y.search(word):
        return word[:-1] + ("ies" if ending == "s" else "i" + ending)
    if xpos == "VBZ":
        return word + ("es" if _SIBILANT.search(word) or _CONSONANT_O.search(word) else "s")
    if ending == "s":
        return _regular_plural(word)
    if ending == "ing" and word.endswith("ie"):
        return word[:-2] + "ying"
    if word.endswith("e") and (ending != "ing" or (len(word) > 2 and word[-2] not in "eoy")):
        return word[:-1] + ending
    if _ONE_SHORT_SYLLABLE.fullmatch(word):
        return word + word[-1] + ending
    if word.endswith("ic") and xpos[0] == "V":
        return word + "k" + ending
    return word + ending


def _regular_plural(noun: str) -> str:
    if noun.endswith("sis"):
        return noun[:-2] + "es"
    if noun.endswith("man"):
        return noun[:-2] + "en"
    # What is not counted, or is a plural already, stays as it is: sadness, optics, archives.
    if noun.endswith(("ness", "ware", "itis")) or re.search("[^aiosu]s$", noun):
        return noun
    return noun + ("es" if _SIBILANT.search(noun) else "s")


def _around_head(lemma: str, xpos: str) -> tuple[str, str, str] | None:
    """For a lemma of several words: what stands before the one that inflects, it, and the rest."""
    if xpos[0] == "V" and " " in lemma:
        head, space, rest = lemma.partition(" ")
        return "", head, space + rest
    rest_of_noun = _AFTER_HEAD.search(lemma) if xpos[0] == "N" else None
    end = rest_of_noun.start() if rest_of_noun else len(lemma)
    start = max(lemma.rfind(" ", 0, end), lemma.rfind("-", 0, end)) + 1
    if start == end or (start, end) == (0, len(lemma)):
        return None
    return lemma[:start], lemma[start:end], lemma[end:]


def _possessive(form: Form) -> Form:
    mark = "'" if form.text.endswith("s") and form.xpos.endswith("S") else "'s"
    return Form(form.text + mark, form.upos, "POS", f"Case=Gen|{form.feats}|Poss=Yes")


def _cased(form: str, lemma: str) -> str:
    """With the lemma's capitals. An ending stays small: iPhones."""
    if lemma.islower():
        return form
    if lemma.isupper() and len(lemma) > 1:
        return form.upper()
    if form.startswith(lemma.lower()):
        return lemma + form[len(lemma) :]
    return form.capitalize() if lemma[0].isupper() else form
