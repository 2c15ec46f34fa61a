"""Nepali, by the conventions of the PAN Localization corpus."""

from functools import cached_property

import regex

from morphlex import pieces
from morphlex.documents.tags import Tag
from morphlex.languages.language import Language, read_items, read_rows, read_tag_meanings
from morphlex.languages.morphology import Morphology
from morphlex.languages.ne import cleaning
from morphlex.languages.ne.verbs import Verbs

_POSTPOSITIONS = sorted(read_items(__file__, "postpositions.txt"), key=len, reverse=True)
_BY_LAST_LETTERS = {
    it[-2:]: [each for each in _POSTPOSITIONS if each.endswith(it[-2:])] for it in _POSTPOSITIONS
}
_ABBREVIATION = "|".join(read_items(__file__, "abbreviations.txt"))
_PART = rf"\p{{L}}{pieces.ALPHANUMERIC}*+"
_UPOS_OF_CLASS = {"x": "NOUN", "p": "NOUN", "y": "ADJ", "o": "ADJ", "z": "ADV"}
_NELRALEC_TAG = regex.compile(
    "N[NP]|J[MFOXT]|M(?:M|[OL][MFOX])|I(?:[IHEA]|K[MFOX])|V(?:[IENQS]|D[MFOX]|C[NMH]|R|[VO][MTY][XNM][12]F?)"
    "|P(?:MX|T[NMHR]|X[HR]|RF)(?:K[MFOX])?|D[DKJG][MFOX]|R[RDKJ]|CC|CS[AB]|TT|QQ|UU|Y[FMQB]|F[FSBOZU]|NULL"
)
_IRREGULAR = {
    (form, upos): lemma
    for tags, lemma, *forms in read_rows(__file__, "irregular.txt")
    for upos in tags.split(",")
    for form in forms
}


def _read_upos() -> tuple[dict[str, str], dict[str, str]]:
    """The UPOS of PAN's tags, and of the first letters of Nelralec's."""
    of_pan: dict[str, str] = {}
    of_nelralec: dict[str, str] = {}
    for upos, *tags in read_rows(__file__, "upos.txt"):
        pan, _, nelralec = " ".join(tags).partition("|")
        of_pan |= dict.fromkeys(pan.split(), upos)
        of_nelralec |= dict.fromkeys(nelralec.split(), upos)
    return of_pan, of_nelralec


UPOS_OF_PAN, _UPOS_OF_NELRALEC = _read_upos()


class Nepali(Language):
    code, name = "ne", "Nepali"
    piece_pattern = pieces.compile_pieces(
        word=rf"{_PART}(?:-{pieces.ALPHANUMERIC}++|['’]{_PART})*+",
        special=rf"(?:(?:{_ABBREVIATION})\.(?!\.))++",
    )
    most_clitics = 3
    ends_in_verb = True
    full_stops = frozenset("।॥")
    upos_of_class = _UPOS_OF_CLASS
    tag_meanings = read_tag_meanings(__file__)

    def clean_lines(self, lines: str) -> str:
        return cleaning.clean_lines(lines)

    def fold(self, norm: str) -> str:
        return cleaning.fold(norm)

    def cuts(self, norm: str) -> list[int]:
        """The longest postposition each time, but never one after a virama or a hyphen."""
        cuts: list[int] = []
        while len(cuts) < self.most_clitics:
            for ending in _BY_LAST_LETTERS.get(norm[-2:], ()):
                if norm.endswith(ending) and not norm.endswith(("्", "-"), 0, -len(ending)):
                    norm = norm[: -len(ending)]
                    break
            else:
                break
            if norm:
                cuts.append(len(norm))
        return cuts

    def hints(self, norms: list[str]) -> list[list[str]]:
        known = self.words.get
        hosts = [
            " ".join([known(norm[:cut], "?")[0] + norm[cut : cut + 2] for cut in cuts])
            if cuts
            else ""
            for norm, cuts in zip(norms, map(self.cuts, norms), strict=True)
        ]
        return [[known(norm, "") for norm in norms], hosts]

    def classes(self, word: str) -> list[str]:
        classes = super().classes(word)
        return [*classes, "VERB"] if word in self.verbs.roots else classes

    def upos_of(self, xpos: str) -> str | None:
        if not _NELRALEC_TAG.fullmatch(xpos):
            return None
        return _UPOS_OF_NELRALEC[max(filter(xpos.startswith, _UPOS_OF_NELRALEC), key=len)]

    def lemma(self, norm: str, tag: Tag) -> str:
        if irregular := _IRREGULAR.get((norm, tag.upos)):
            return irregular
        if tag.upos in ("VERB", "AUX"):
            verb = self.verbs.analyse(norm)
            return verb.infinitive if verb else norm
        if tag.upos == "ADJ" and norm.endswith(("ा", "ी")):
            masculine = norm[:-1] + "ो"
            agrees = tag.xpos in ("JJM", "OD") or "o" in self.words.get(masculine, "")
            if agrees and masculine in self.words and (tag.xpos != "JJ" or norm not in self.words):
                return masculine
        return norm

    @cached_property
    def morphology(self) -> Morphology["Nepali"]:
        from morphlex.languages.ne.morphology import NepaliMorphology

        return NepaliMorphology(self)

    @cached_property
    def verbs(self) -> Verbs:
        endings = [
            (ending, lost.strip("0"))
            for ending, losses in self.lexicon.table("endings").items()
            for lost in losses.split()
        ]
        return Verbs(self.lexicon.table("roots"), endings)


LANGUAGE = Nepali()
