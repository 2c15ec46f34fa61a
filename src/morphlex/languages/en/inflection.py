"""English inflection: spelling rules, and a table of the forms that they get wrong."""

import re
from collections.abc import Mapping

from morphlex.documents.morphemes import Form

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
_TO_BE = [
    "be",
    *"am are is are are are was were was were were were".split(),
    "being",
    "being",
    "been",
    "be",
]
_SIBILANT = re.compile(r"(?:[sxz]|[cs]h)$")
_CONSONANT_Y = re.compile(r"(?:[^aeiou]|qu)y$")
_ONE_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][bdfgklmnprtvz]")
_SYLLABLE = re.compile(r"[aeiouy]+(?<![^aeioul]e$)|(?<=^.)e$")


class Inflector:
    def __init__(self, exceptions: Mapping[str, str]) -> None:
        """`exceptions` is by "goose NNS"."""
        self._listed = exceptions.get

    def paradigm(self, lemma: str, upos: str) -> list[Form]:
        cells = CELLS[upos]
        texts = {xpos: self.form(lemma, xpos) for xpos in dict(cells)}
        forms = [Form(texts[xpos], upos, xpos, feats) for xpos, feats in cells]
        if upos == "VERB" and lemma.lower() == "be":
            return [
                it._replace(text=_cased(to, lemma)) for it, to in zip(forms, _TO_BE, strict=True)
            ]
        for text, _, xpos, feats in forms[:] if upos in ("NOUN", "PROPN") else ():
            mark = "'" if text.endswith("s") and xpos.endswith("S") else "'s"
            forms.append(Form(text + mark, upos, "POS", f"Case=Gen|{feats}|Poss=Yes"))
        return forms

    def form(self, lemma: str, xpos: str) -> str:
        if xpos not in ENDINGS:
            return lemma
        word, is_name = lemma.lower(), xpos == "NNPS"
        if listed := self._listed(f"{word} {'NNS' if is_name and word.endswith('man') else xpos}"):
            return _cased(listed, lemma)
        if " " in lemma and xpos[0] in "NV":  # a verb inflects at its start, a noun at its end
            words, place = lemma.split(), 0 if xpos[0] == "V" else -1
            words[place] = self.form(words[place], xpos)
            return " ".join(words)
        if is_name and not _SIBILANT.search(word):
            return lemma + "s"  # the Kennedys
        return _cased(regular(word, xpos), lemma)


def regular(word: str, xpos: str) -> str:
    ending = ENDINGS[xpos][0]
    if ending in ("er", "est"):
        syllables = len(_SYLLABLE.findall(word))
        is_short = syllables < 2 or (syllables == 2 and word.endswith(("y", "ow", "le")))
        if not is_short or word.endswith("ly" if xpos[0] == "R" else "able"):
            return f"{'more' if ending == 'er' else 'most'} {word}"
    if ending != "ing" and _CONSONANT_Y.search(word):
        return word[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        if xpos != "VBZ" and word.endswith("sis"):
            return word[:-2] + "es"
        takes_e = _SIBILANT.search(word) or (xpos == "VBZ" and re.search("[^aeiou]o$", word))
        return word + "e" * bool(takes_e) + ending
    if ending == "ing" and word.endswith("ie"):
        return word[:-2] + "ying"
    if word.endswith("e") and (ending != "ing" or (len(word) > 2 and word[-2] not in "eoy")):
        return word[:-1] + ending
    if _ONE_SHORT_SYLLABLE.fullmatch(word):
        return word + word[-1] + ending
    return word + "k" * (word.endswith("ic") and xpos[0] == "V") + ending


def _cased(form: str, lemma: str) -> str:
    """With the lemma's capitals. An acronym's ending stays small: CDs."""
    if lemma.islower():
        return form
    if form.startswith(lemma.lower()):
        return lemma + form[len(lemma) :]
    return form.upper() if lemma.isupper() else form.capitalize() if lemma[0].isupper() else form
