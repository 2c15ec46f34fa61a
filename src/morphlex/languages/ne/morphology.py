"""Nepali morphemes, features, paradigms and stems."""

from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from morphlex.documents.morphemes import (
    DERIVATIONAL,
    INFLECTIONAL,
    PREFIX,
    SUFFIX,
    Form,
    Morpheme,
    Morphemes,
)
from morphlex.documents.tags import Tag
from morphlex.languages.language import read_items, read_rows
from morphlex.languages.morphology import CONTENT_WORDS, Morphology, affix, clitic, merged, whole
from morphlex.languages.ne import conjugation
from morphlex.languages.ne.cleaning import clean_lines, fold
from morphlex.languages.ne.verbs import Verb

if TYPE_CHECKING:
    from morphlex.languages.ne import Nepali  # noqa: F401

_FUNCTION_WORDS = {
    (form, upos): (gloss, feats.strip("-"))
    for upos, gloss, feats, *forms in read_rows(__file__, "function_words.txt")
    for form in forms
}
_LISTED_AS = {"DET": "PRON", "VERB": "AUX"}
_POSTPOSITIONS = frozenset(read_items(__file__, "postpositions.txt"))
_CASES = ("ले", "लाई", "को", "मा", "बाट", "सँग", "द्वारा", "तिर", "सम्म")
# Many a word merely ends like these: अमेरिका, जानकी, सिनेमा.
_DOUBTFUL = frozenset(
    {"का", "की", "कै", "मै", "भर", "बीच", "यता", "ताका", "प्रति", "साथ", "उपर", "जना"}
)
_AGREEMENT = {
    "ो": ("M", "Gender=Masc|Number=Sing"),
    "ा": ("PL", "Number=Plur"),
    "ी": ("F", "Gender=Fem|Number=Sing"),
}
_XPOS_OF_GLOSS = {"INF": "VBI", "PRF": "VBKO", "PROSP": "VBNE"}
_VERB_FORMS = {
    "VBF": "Fin",
    "VBX": "Fin",
    "VBI": "Inf",
    "VBKO": "Part",
    "VBNE": "Part",
    "VBO": "Conv",
}
_LENGTHENED = {"ा": "", "ै": "ि", "ौ": "ु"}  # समाज, सामाजिक


class NepaliMorphology(Morphology["Nepali"]):
    inflecting = ("VERB", "NOUN", "ADJ", "PRON")
    upos_of_xpos = {
        **dict.fromkeys(_VERB_FORMS.keys() - {"VBX"}, "VERB"),
        "NN": "NOUN",
        "JJM": "ADJ",
    }

    def features(self, norm: str, tag: Tag) -> str:
        if listed := _listed(norm, tag.upos):
            return listed[1]
        if _is_verbal(tag) and (verb := self._language.verbs.analyse(norm)):
            wanted = f"VerbForm={_VERB_FORMS.get(tag.xpos)}"
            return next((it for it in verb.readings if wanted in it), verb.readings[0])
        if tag.xpos in ("JJM", "OD") and norm[-1] in _AGREEMENT:
            return merged(_AGREEMENT[norm[-1]][1], "NumType=Ord" * (tag.xpos == "OD"))
        return {"CD": "NumType=Card", "OD": "NumType=Ord", "JJD": "Degree=Cmp"}.get(tag.xpos, "")

    def classes(self, lemma: str) -> list[str]:
        if lemma.removesuffix("नु") in self._language.verbs.roots:
            return ["VERB"]
        if (lemma, "PRON") in _FUNCTION_WORDS:
            return ["PRON"]
        if lemma.endswith("नु") and lemma not in self._language.words:
            return ["VERB"]
        return ["ADJ", "NOUN"] if self._agrees(lemma) else ["NOUN"]

    def paradigm(self, lemma: str, upos: str) -> list[Form]:
        if upos == "VERB":
            start, tail = conjugation.split_root(lemma.removesuffix("नु"))
            return [
                Form(clean_lines("न" * it.is_prefixed + start + it.text), upos, _xpos(it), it.feats)
                for it in conjugation.cells(tail)
            ]
        if upos == "ADJ":
            endings = _AGREEMENT.items()
            stems = {end: lemma[:-1] + end if lemma.endswith("ो") else lemma for end, _ in endings}
            return [Form(stems[end], upos, "JJM", feats) for end, (_, feats) in endings]
        return [
            Form(self._declined(lemma, upos, plural, case), upos, "NN" * (upos == "NOUN"), feats)
            for plural, number in (("", "Number=Sing"), ("हरू", "Number=Plur"))
            for case in ("", *_CASES)
            for feats in [
                merged(
                    number, _FUNCTION_WORDS[case, "ADP"][1].split("|")[0] if case else "Case=Nom"
                )
            ]
        ]

    def stem(self, norm: str) -> str:
        """Without postpositions and endings; for a verb, its root."""
        if (
            norm in self._language.words
            and not self._language.cuts(norm)
            and not norm.endswith(("ा", "ी", "े", "न"))
        ):
            return fold(norm)
        host = self._without_clitics(norm)[0] if self._language.cuts(norm) else norm
        if verb := self._likely_verb(host):
            return fold(verb.root)
        return fold(self._masculine(host))

    def headwords(self, norm: str) -> list[str]:
        host, _ = self._without_clitics(norm)
        verb = self._language.verbs.known(host)
        return [self._masculine(host), *([verb.infinitive] if verb else [])]

    def _morphemes(self, norm: str, tag: Tag, lemma: str) -> Morphemes:
        if not tag.upos:
            host, clitics = self._without_clitics(norm)
            upos = next((it for it in ("PRON", "AUX", "ADP") if _listed(host, it)), "NOUN")
            upos = "VERB" if upos == "NOUN" and self._likely_verb(host) else upos
            base = (
                self._masculine(host) if upos == "NOUN" else self._language.lemma(host, Tag(upos))
            )
            return self._morphemes(host, Tag(upos), base) + clitics
        if tag.upos in ("ADP", "PART") and norm in _POSTPOSITIONS:
            return (_ending(norm),)
        if listed := _listed(norm, tag.upos):
            return (whole(norm, tag, "हु" if _is_verbal(tag) else lemma, listed[0]),)
        if _is_verbal(tag) and (verb := self._language.verbs.analyse(norm)):
            return verb.morphemes
        if tag.upos not in CONTENT_WORDS or tag.upos == "PROPN":
            return (whole(norm, tag),)
        host, clitics = (norm, ()) if norm in self._language.words else self._without_clitics(norm)
        if clitics and self._spelling(host):  # the segmenter left a postposition on a known word
            return self._derived(host) + clitics
        base = self._masculine(norm) if tag.upos == "NOUN" else lemma
        if norm[-1] in _AGREEMENT and (base != norm or (tag.xpos == "JJM" and norm[-1] == "ो")):
            gloss = _AGREEMENT[norm[-1]][0]
            return Morpheme(norm[:-1], base), affix(norm[-1], SUFFIX, INFLECTIONAL, gloss)
        return self._derived(norm)

    def _derived(self, word: str, depth: int = 3) -> Morphemes:
        """A root that the dictionary lacks is given as it stands, and as not free."""
        listed = self._spelling(word)
        for text, suffix in self._affixes[SUFFIX].items() if depth else ():
            stem = word.removesuffix(text)
            # A listed word keeps a short suffix, which is too often an accident: पानी, नेता.
            if stem != word and len(stem) > 2 and (not listed or len(text) > 2 or len(stem) > 4):
                plain = (
                    stem[0] + _LENGTHENED[stem[1]] + stem[2:]
                    if text == "िक" and stem[1] in _LENGTHENED
                    else stem
                )
                if base := self._spelling(stem) or self._spelling(plain):
                    return *(
                        self._derived(stem, depth - 1) if plain == stem else [Morpheme(stem, base)]
                    ), suffix
        for text, prefix in self._affixes[PREFIX].items() if depth else ():
            stem = word.removeprefix(text)
            if (
                stem != word
                and len(stem) > 2 + bool(listed)
                and self._spelling(stem)
                and (not listed or text != "ना")
            ):
                return prefix, *self._derived(stem, depth - 1)
        if listed:
            return (Morpheme(word, listed),)
        if word.endswith("ै") and (
            base := self._spelling(word[:-1]) or self._spelling(word[:-1] + "ो")
        ):
            return Morpheme(word[:-1], base), clitic("ै", "EMPH")
        if verb := self._language.verbs.known(word):
            return verb.morphemes
        for cut in range(len(word) - 2, 1, -1) if depth else ():
            left, right = word[:cut], word[cut:]
            if (base := self._spelling(left.rstrip("-"))) and (cut > 2 or len(right) > 3):
                rest = self._derived(right, depth - 1)
                if len(right) > 2 and all(it.free for it in rest if it.kind == "root"):
                    return Morpheme(left, base), *rest
        return (Morpheme(word, word, free=False),)

    def _without_clitics(self, norm: str) -> tuple[str, Morphemes]:
        """As few are taken off as leave a known word or, failing that, all but the doubtful."""
        cuts = [len(norm), *self._language.cuts(norm)]
        hosts = [norm[:cut] for cut in cuts]
        known = (n for n, host in enumerate(hosts) if self._is_host(host, is_whole=not n))
        if (count := next(known, None)) is None:
            endings = [norm[start:end] for end, start in pairwise(cuts)]
            is_sure = [it not in _DOUBTFUL or "हरू" in norm or "हरु" in norm for it in endings]
            count = [
                *(sure and cut > 1 for sure, cut in zip(is_sure, cuts[1:], strict=True)),
                False,
            ].index(False)
        return hosts[count], tuple(_ending(norm[a:b]) for b, a in pairwise(cuts[: count + 1]))[::-1]

    def _is_host(self, host: str, is_whole: bool) -> bool:
        if host.endswith(("हरू", "हरु")) and len(host) > 3:
            return False
        if _listed(host, "PRON") or (not is_whole and host in self._language.words):
            return True
        if self._language.verbs.known(host):
            return True
        entry = self._language.words.get(
            self._masculine(host) if is_whole else self._spelling(host) or self._masculine(host), ""
        )
        if is_whole and entry == "w" and (cuts := self._language.cuts(host)):
            # Hunspell lists some words with their postposition on: उसले, घरमा.
            start = host[: cuts[0]]
            is_inflected = _listed(start, "PRON") or (
                len(start) > 1
                and "c" in self._language.words.get(start, "")
                and host[cuts[0] :] not in _DOUBTFUL
            )
            return not is_inflected
        return bool(entry)

    def _likely_verb(self, host: str) -> Verb | None:
        """Out of context, a noun of the dictionary is not taken for a verb's form."""
        is_nominal = set(self._language.words.get(host, "")) & set("xpy")
        is_marked = host.endswith(("नु", "्ने", "उने", "्दो", "ियो"))
        verb = None if is_nominal and not is_marked else self._language.verbs.known(host)
        return (
            verb if verb and (len(verb.morphemes) > 1 or host not in self._language.words) else None
        )

    def _masculine(self, word: str) -> str:
        """ठूला and ठूली are forms of ठूलो."""
        masculine = word[:-1] + "ो"
        is_own = set(self._language.words.get(word, "")) & set("x")
        return (
            masculine
            if word.endswith(("ा", "ी")) and self._agrees(masculine) and not is_own
            else word
        )

    def _agrees(self, word: str) -> bool:
        return (
            word.endswith("ो")
            and len(word) > 2
            and bool(set(self._language.words.get(word, "")) & set("oy"))
        )

    def _declined(self, lemma: str, upos: str, plural: str, case: str) -> str:
        if upos == "PRON":
            if not plural and (fused := _FUSED.get((lemma, case))):
                return fused
            stem = (
                _PLURAL_STEMS.get(lemma, lemma)
                if plural
                else _OBLIQUE.get(lemma, lemma)
                if case
                else lemma
            )
            return stem + plural + case
        is_oblique = (
            lemma.endswith("ो") and (plural or case) and lemma[:-1] + "ा" in self._language.words
        )
        return (lemma[:-1] + "ा" if is_oblique else lemma) + plural + case

    def _spelling(self, word: str) -> str | None:
        """The dictionary's spelling."""
        return word if word in self._language.words else self._spellings.get(fold(word))

    @cached_property
    def _spellings(self) -> dict[str, str]:
        words = list(self._language.words)
        return dict(zip(map(fold, words), words, strict=True))

    @cached_property
    def _affixes(self) -> dict[str, dict[str, Morpheme]]:
        affixes: dict[str, dict[str, Morpheme]] = {PREFIX: {}, SUFFIX: {}}
        for kind, gloss, change, *texts in self._language.rows("affixes.txt"):
            for text in texts:
                affixes[kind][text] = Morpheme(
                    text, text, kind, DERIVATIONAL, False, gloss, change.strip("-")
                )
        return {
            kind: dict(sorted(it.items(), key=lambda item: -len(item[0])))
            for kind, it in affixes.items()
        }


_OBLIQUE = {"ऊ": "उस", "यो": "यस", "त्यो": "त्यस", "उनी": "उन", "जो": "जस", "को": "कस", "कोही": "कसै"}
_PLURAL_STEMS = {"म": "हामी", "तँ": "तिमी", "ऊ": "उनी", "यो": "यिनी", "त्यो": "तिनी"}
_FUSED = {
    ("म", "ले"): "मैले",
    ("तँ", "ले"): "तैँले",
    **{
        (it, "को"): own
        for it, own in map(str.split, ["म मेरो", "तँ तेरो", "हामी हाम्रो", "तिमी तिम्रो", "आफू आफ्नो"])
    },
}


def _listed(norm: str, upos: str) -> tuple[str, str] | None:
    return _FUNCTION_WORDS.get((norm, _LISTED_AS.get(upos, upos)))


def _is_verbal(tag: Tag) -> bool:
    return tag.upos in ("VERB", "AUX") or tag.xpos in _VERB_FORMS


def _ending(text: str) -> Morpheme:
    gloss, _ = _listed(text, "ADP") or _listed(text, "PART") or ("POSTP", "")
    if gloss == "PL":
        return affix(text, SUFFIX, INFLECTIONAL, gloss, "हरू")
    return clitic(text, gloss, "को" if gloss.startswith("GEN") else text)


def _xpos(cell: conjugation.Cell) -> str:
    if "VerbForm=Fin" in cell.feats:
        return "VBF"
    return _XPOS_OF_GLOSS.get(cell.endings[-1].gloss.partition(".")[0], "VBO")
