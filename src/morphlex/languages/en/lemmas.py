"""English lemmas: undo the inflection that the tag names, and let WordNet choose the spelling."""

import re
from collections.abc import Mapping

from morphlex.documents.tags import Tag
from morphlex.languages.en import forms

_CLASS_OF = {"NOUN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
_INFLECTED = frozenset({"NNS", "NNPS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS", "RBR", "RBS"})
_ENDINGS = {
    "n": ("s",),
    "v": ("s", "ed", "ing", "in'", "in", "'d"),
    "a": ("er", "est"),
    "r": ("er", "est"),
}
# Stems that would lack their silent e: hop(e)d has one short syllable, and no word ends in v.
_WANTS_E = re.compile(
    r"^[^aeiouy]*[aeiouy][^aeiouwxy]$|(?:[cvu]|[^z]z|[^s]s|[^aeo]at|[bcdfgkptz]l|[dr]g|ag|y[lp]"
    r"|[^aeiou](?:ur|ir|ar|ut|in|id|ud|od|ad|ak|ik|ok|ib|um|ap|il))$"
)
_DRAWN_OUT = re.compile(r"([a-z])\1\1+")  # soooo
_THOUSANDS = re.compile(r",(?=\d\d\d|\d\d,)")
_DECADE = re.compile(r"(?:mid-)?'?\d*\d0'?s")
_ROMAN_NUMERAL = re.compile("[IVXLC]+")
_IDENTIFIER = re.compile(r"[#@].|.*\w[._/\\]\w\w")  # a hashtag, a handle, a file, a dotted name
_SINGULAR_ENDINGS = ("ss", "sis", "itis", "ous")
_SIBILANTS = ("ses", "xes", "zes", "ches", "shes")
_ACRONYMS = re.compile(r"[A-Z][A-Z\d&]+'?s")
_ORDINARY_CLASSES = frozenset("nvar")
_ONLY_A_NAME = ("N", "NA")
_PREFIXES = ("anti", "non", "post", "pre", "pro", "un")
_PEOPLE = ("ians", "ists", "ites", "men")
_AS_WRITTEN = frozenset({"PROPN", "X", "SYM", "PUNCT"})


class EnglishLemmatizer:
    def __init__(self, words: Mapping[str, str], rare_forms: Mapping[str, str]) -> None:
        """`words` has class letters, as capitals for a word that always has one.

        `rare_forms` is by "cirri n", and is asked only about what `forms.txt` lacks.
        """
        self._classes, self._rare_form = words.get, rare_forms.get
        self._listed = forms.lemma_table().get
        self._informal = forms.informal_spellings()
        self._full_name = forms.short_names().get
        self._with_a_capital = forms.listed("with a capital")
        self._without_a_capital = forms.listed("without a capital")

    def __call__(self, norm: str, tag: Tag) -> str:
        upos, xpos, feats = tag
        if upos in _AS_WRITTEN or xpos == "NNP":
            if xpos == "NNPS" and "Ptan" not in feats:
                norm = self._singular_name(norm)
            if upos == "PROPN" and len(norm) > 3 and self._classes(norm) in _ONLY_A_NAME:
                return norm.capitalize()  # mexico
            return self._full_name(norm, norm)
        word = norm.lower()
        if word in self._informal and upos in self._informal[word]:
            return self._informal[word][upos]
        if upos == "NUM":
            return norm if _ROMAN_NUMERAL.fullmatch(norm) else _THOUSANDS.sub("", word)
        if not word.isalpha():
            if _IDENTIFIER.match(word):
                return norm
            if _DECADE.fullmatch(word):
                return word.replace("'s", "s")
        elif not self._classes(word) and _DRAWN_OUT.search(word):
            spellings = (_DRAWN_OUT.sub(r"\1" * count, word) for count in (2, 1))
            word = next(filter(self._classes, spellings), word)
        if not (kind := _CLASS_OF.get(upos)):
            return word
        lemma = word if "Ptan" in feats else self._base(word, kind, xpos)
        if kind in "na" and not norm.islower():
            if kind == "n" and xpos != "NN" and _ACRONYMS.fullmatch(norm):
                return norm[:-1].removesuffix("'")
            lemma = self._with_capitals(lemma, norm, kind)
        is_of_name = kind == "a" and "A" in self._classes(word, "")
        if is_of_name and norm not in self._without_a_capital:
            return "-".join(it if it in _PREFIXES else it.capitalize() for it in word.split("-"))
        return lemma

    def _base(self, word: str, kind: str, xpos: str) -> str:
        if xpos in _INFLECTED:
            return self._uninflected(word, kind)
        is_headword = kind in self._classes(word, "")
        if not xpos:
            listed = self._listed(f"{word} {kind}")
            return listed or (word if is_headword else self._uninflected(word, kind))
        if kind in "nv" and not is_headword:  # geese, though it is tagged as a singular
            return self._listed(f"{word} {kind}", word)
        return word

    def _uninflected(self, word: str, kind: str) -> str:
        key = f"{word} {kind}"
        if lemma := self._listed(key) or self._rare_form(key):
            return lemma
        options = stems(word, kind)
        for letter in (kind, kind.upper()):  # a name comes last: oases are not of the OAS
            for stem in options:
                if letter in self._classes(stem, ""):
                    return stem
        if "-" in word[1:-1]:
            start, _, last = word.rpartition("-")
            return f"{start}-{self._uninflected(last, kind)}"
        if kind == "n" and "n" in self._classes(word, "").lower():  # measles, specimen
            return word
        for stem in options:  # of a class that WordNet doesn't give it: texted
            if len(stem) > 3 and self._is_ordinary(stem):
                return stem
        is_own_lemma = not options or self._is_ordinary(word)  # beloved, yonder
        return word if is_own_lemma else options[0]

    def _is_ordinary(self, word: str) -> bool:
        """Whether WordNet has it without a capital."""
        return not _ORDINARY_CLASSES.isdisjoint(self._classes(word, ""))

    def _singular_name(self, name: str) -> str:
        """The plural of a word or an acronym loses its ending: Americans and NGOs, not Davies."""
        if _ACRONYMS.fullmatch(name):
            return name[:-1].removesuffix("'")
        word = name.lower()
        singular = self._uninflected(word, "n")
        classes = self._classes(singular, "")
        is_of_name = "N" in classes and word.startswith(singular) and not self._classes(word)
        if "n" in classes or is_of_name or word.endswith(_PEOPLE):
            return _cased_like(singular, name)
        return name

    def _with_capitals(self, lemma: str, norm: str, kind: str) -> str:
        """A noun or adjective keeps the capitals that are its own, and not the sentence's."""
        is_ordinary = self._is_ordinary(lemma)
        if "-" in lemma and lemma.count("-") == norm.count("-") and not is_ordinary:
            parts = zip(lemma.split("-"), norm.split("-"), strict=True)
            return "-".join(self._with_capitals(part, written, kind) for part, written in parts)
        if norm.isupper():  # shouting, or an acronym, whose S is no ending
            return lemma if is_ordinary and len(lemma) > 2 else norm
        if not norm[1:].islower():  # iPhone, mL
            return _cased_like(lemma, norm)
        classes = self._classes(lemma, "")
        if kind == "a":
            is_name = "A" in classes or not is_ordinary
        else:
            is_name = "N" in classes and not is_ordinary
        return _cased_like(lemma, norm) if is_name or lemma in self._with_a_capital else lemma


def stems(word: str, kind: str) -> list[str]:
    """What a regular form of a class may have come from, the likeliest first."""
    for ending in _ENDINGS[kind]:
        if word.endswith(ending) and len(word) > len(ending) + 1:
            return _without_s(word) if ending == "s" else _restored(word[: -len(ending)], ending)
    return [word[:-3] + "man"] if kind == "n" and word.endswith("men") else []


def _without_s(word: str) -> list[str]:
    if word.endswith(_SINGULAR_ENDINGS):
        return [word]
    if word.endswith("'s"):
        return [word[:-2]]
    if word.endswith("ies"):
        return [word[:-3] + "y", word[:-1], word[:-2]] if len(word) > 4 else [word[:-1]]
    if word.endswith(("sses", "zzes", "xes", "ches", "shes")):
        return [word[:-2], word[:-1]]
    if word.endswith(_SIBILANTS):
        return [word[:-1], word[:-2], word[:-2] + "is"]
    return [word[:-1], word[:-2]] if word.endswith("oes") else [word[:-1]]


def _restored(stem: str, ending: str) -> list[str]:
    """The spellings that `stem` may have had before an ending in a vowel."""
    if ending == "'d":
        return [stem, stem + "e"]
    if stem.endswith("i") and ending[0] == "e":
        return [stem[:-1] + "y", stem + "e", stem]
    if len(stem) > 2 and stem[-1] == stem[-2] and stem[-1] not in "aeiou":
        if stem[-1] in "lsfz" or len(stem) == 3:
            return [stem, stem[:-1], stem + "e"]
        return [stem[:-1], stem, stem + "e"]
    if stem.endswith("ick") and len(stem) > 5:
        return [stem, stem[:-1]]
    if stem.endswith("e") and ending[0] == "e":
        return [stem + "e", stem]
    if stem.endswith("y") and ending[0] == "i":
        return [stem, stem[:-1] + "ie"]
    return [stem + "e", stem] if _WANTS_E.search(stem) else [stem, stem + "e"]


def _cased_like(lemma: str, norm: str) -> str:
    """Each letter that the two share is as `norm` has it."""
    if norm.isupper():
        return lemma.upper()
    pairs = zip(lemma, norm.ljust(len(lemma)), strict=False)
    return "".join([written if written.lower() == letter else letter for letter, written in pairs])
