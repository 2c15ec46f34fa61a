"""Nepali morphemes, features, paradigms and stems."""

from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from morphlex.documents.morphemes import (
    DERIVATIONAL,
    INFLECTIONAL,
    PREFIX,
    ROOT,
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


class _Meaning(NamedTuple):
    gloss: str
    feats: str


_FUNCTION_WORDS = {
    (form, upos): _Meaning(gloss, feats.strip("-"))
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
    "ो": _Meaning("M", "Gender=Masc|Number=Sing"),
    "ा": _Meaning("PL", "Number=Plur"),
    "ी": _Meaning("F", "Gender=Fem|Number=Sing"),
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
_OBLIQUE = {"ऊ": "उस", "यो": "यस", "त्यो": "त्यस", "उनी": "उन", "जो": "जस", "को": "कस", "कोही": "कसै"}
_PLURAL_STEMS = {"म": "हामी", "तँ": "तिमी", "ऊ": "उनी", "यो": "यिनी", "त्यो": "तिनी"}
_FUSED = {
    ("म", "ले"): "मैले",
    ("तँ", "ले"): "तैँले",
    ("म", "को"): "मेरो",
    ("तँ", "को"): "तेरो",
    ("हामी", "को"): "हाम्रो",
    ("तिमी", "को"): "तिम्रो",
    ("आफू", "को"): "आफ्नो",
}


class NepaliMorphology(Morphology["Nepali"]):
    inflecting = ("VERB", "NOUN", "ADJ", "PRON")
    upos_of_xpos = {
        **dict.fromkeys(_VERB_FORMS.keys() - {"VBX"}, "VERB"),
        "NN": "NOUN",
        "JJM": "ADJ",
    }

    def features(self, norm: str, tag: Tag) -> str:
        if listed := _listed(norm, tag.upos):
            return listed.feats
        if _is_verbal(tag) and (verb := self._language.verbs.analyse(norm)):
            wanted = f"VerbForm={_VERB_FORMS.get(tag.xpos)}"
            return next((it for it in verb.readings if wanted in it), verb.readings[0])
        if tag.xpos in ("JJM", "OD") and norm[-1] in _AGREEMENT:
            agreement = _AGREEMENT[norm[-1]].feats
            return merged(agreement, "NumType=Ord") if tag.xpos == "OD" else agreement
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
        forms = []
        if upos == "VERB":
            start, tail = conjugation.split_root(lemma.removesuffix("नु"))
            for cell in conjugation.cells(tail):
                prefix = "न" if cell.is_prefixed else ""
                text = clean_lines(prefix + start + cell.text)
                forms.append(Form(text, upos, _xpos(cell), cell.feats))
        elif upos == "ADJ":
            for ending, meaning in _AGREEMENT.items():
                text = lemma[:-1] + ending if lemma.endswith("ो") else lemma
                forms.append(Form(text, upos, "JJM", meaning.feats))
        else:
            xpos = "NN" if upos == "NOUN" else ""
            for plural, number in (("", "Number=Sing"), ("हरू", "Number=Plur")):
                for case in ("", *_CASES):
                    text = self._declined(lemma, upos, plural, case)
                    forms.append(Form(text, upos, xpos, merged(number, _case_feature(case))))
        return forms

    def stem(self, norm: str) -> str:
        """Without postpositions and endings; for a verb, its root."""
        host = norm
        if self._language.cuts(norm):
            host, _ = self._without_clitics(norm)
        elif norm in self._language.words and not norm.endswith(("ा", "ी", "े", "न")):
            return fold(norm)
        if verb := self._likely_verb(host):
            return fold(verb.root)
        return fold(self._masculine(host))

    def headwords(self, norm: str) -> list[str]:
        host, _ = self._without_clitics(norm)
        verb = self._language.verbs.known(host)
        masculine = self._masculine(host)
        return [masculine, verb.infinitive] if verb else [masculine]

    def _morphemes(self, norm: str, tag: Tag, lemma: str) -> Morphemes:
        if not tag.upos:
            return self._alone(norm)
        if tag.upos in ("ADP", "PART") and norm in _POSTPOSITIONS:
            return (_ending(norm),)
        if listed := _listed(norm, tag.upos):
            return (whole(norm, tag, "हु" if _is_verbal(tag) else lemma, listed.gloss),)
        if _is_verbal(tag) and (verb := self._language.verbs.analyse(norm)):
            return verb.morphemes
        if tag.upos not in CONTENT_WORDS or tag.upos == "PROPN":
            return (whole(norm, tag),)
        host, clitics = (norm, ()) if norm in self._language.words else self._without_clitics(norm)
        if clitics and self._spelling(host):  # the segmenter left a postposition on a known word
            return self._derived(host) + clitics
        base = self._masculine(norm) if tag.upos == "NOUN" else lemma
        if norm[-1] in _AGREEMENT and (base != norm or (tag.xpos == "JJM" and norm[-1] == "ो")):
            gloss = _AGREEMENT[norm[-1]].gloss
            return Morpheme(norm[:-1], base), affix(norm[-1], SUFFIX, INFLECTIONAL, gloss)
        return self._derived(norm)

    def _alone(self, norm: str) -> Morphemes:
        host, clitics = self._without_clitics(norm)
        upos = next((it for it in ("PRON", "AUX", "ADP") if _listed(host, it)), "")
        if not upos:
            upos = "VERB" if self._likely_verb(host) else "NOUN"
        lemma = self._masculine(host) if upos == "NOUN" else self._language.lemma(host, Tag(upos))
        return self._morphemes(host, Tag(upos), lemma) + clitics

    def _derived(self, word: str, depth: int = 3) -> Morphemes:
        """A root that the dictionary lacks is given as it stands, and as not free."""
        listed = self._spelling(word)
        if depth and (morphemes := self._affixed(word, bool(listed), depth - 1)):
            return morphemes
        if listed:
            return (Morpheme(word, listed),)
        if word.endswith("ै"):
            stem = word[:-1]
            if base := self._spelling(stem) or self._spelling(stem + "ो"):
                return Morpheme(stem, base), clitic("ै", "EMPH")
        if verb := self._language.verbs.known(word):
            return verb.morphemes
        if depth and (morphemes := self._compound(word, depth - 1)):
            return morphemes
        return (Morpheme(word, word, free=False),)

    def _affixed(self, word: str, is_listed: bool, depth: int) -> Morphemes:
        """A known stem with a suffix or else a prefix. Empty if the word is none."""
        for text, suffix in self._affixes[SUFFIX].items():
            stem = word.removesuffix(text)
            # A listed word keeps a short suffix, which is too often an accident: पानी, नेता.
            if stem != word and len(stem) > 2 and (not is_listed or len(text) > 2 or len(stem) > 4):
                if text == "िक" and stem[1] in _LENGTHENED:
                    plain = stem[0] + _LENGTHENED[stem[1]] + stem[2:]
                    if base := self._spelling(stem) or self._spelling(plain):
                        return Morpheme(stem, base), suffix
                elif self._spelling(stem):
                    return *self._derived(stem, depth), suffix
        shortest_stem = 4 if is_listed else 3
        for text, prefix in self._affixes[PREFIX].items():
            stem = word.removeprefix(text)
            if stem == word or len(stem) < shortest_stem or (is_listed and text == "ना"):
                continue
            if self._spelling(stem):
                return prefix, *self._derived(stem, depth)
        return ()

    def _compound(self, word: str, depth: int) -> Morphemes:
        """Two known words, of which the first is as long as can be. Empty if the word is none."""
        for cut in range(len(word) - 2, 1, -1):
            left, right = word[:cut], word[cut:]
            if (base := self._spelling(left.rstrip("-"))) and (cut > 2 or len(right) > 3):
                rest = self._derived(right, depth)
                if len(right) > 2 and all(it.free for it in rest if it.kind == ROOT):
                    return Morpheme(left, base), *rest
        return ()

    def _without_clitics(self, norm: str) -> tuple[str, Morphemes]:
        """As few are taken off as leave a known word or, failing that, all but the doubtful."""
        cuts = [len(norm), *self._language.cuts(norm)]
        hosts = [norm[:cut] for cut in cuts]
        endings = [norm[start:end] for end, start in pairwise(cuts)]  # the outermost first
        known = (n for n, host in enumerate(hosts) if self._is_host(host, is_whole=n == 0))
        count = next(known, None)
        if count is None:
            is_plural = "हरू" in norm or "हरु" in norm
            count = 0
            for host, ending in zip(hosts[1:], endings, strict=True):
                if len(host) < 2 or (ending in _DOUBTFUL and not is_plural):
                    break
                count += 1
        return hosts[count], tuple(map(_ending, reversed(endings[:count])))

    def _is_host(self, host: str, is_whole: bool) -> bool:
        if host.endswith(("हरू", "हरु")) and len(host) > 3:
            return False
        if _listed(host, "PRON") or (not is_whole and host in self._language.words):
            return True
        if self._language.verbs.known(host):
            return True
        spelling = None if is_whole else self._spelling(host)
        entry = self._language.words.get(spelling or self._masculine(host), "")
        if is_whole and entry == "w" and (cuts := self._language.cuts(host)):
            # Hunspell lists some words with their postposition on: उसले, घरमा.
            start, ending = host[: cuts[0]], host[cuts[0] :]
            takes_cases = len(start) > 1 and self._has_class(start, "c")
            is_inflected = _listed(start, "PRON") or (takes_cases and ending not in _DOUBTFUL)
            return not is_inflected
        return bool(entry)

    def _likely_verb(self, host: str) -> Verb | None:
        """Out of context, a noun of the dictionary is not taken for a verb's form."""
        is_marked = host.endswith(("नु", "्ने", "उने", "्दो", "ियो"))
        if not is_marked and self._has_class(host, "xpy"):
            return None
        verb = self._language.verbs.known(host)
        if verb and (len(verb.morphemes) > 1 or host not in self._language.words):
            return verb
        return None

    def _masculine(self, word: str) -> str:
        """ठूला and ठूली are forms of ठूलो."""
        masculine = word[:-1] + "ो"
        if word.endswith(("ा", "ी")) and self._agrees(masculine) and not self._has_class(word, "x"):
            return masculine
        return word

    def _agrees(self, word: str) -> bool:
        return word.endswith("ो") and len(word) > 2 and self._has_class(word, "oy")

    def _has_class(self, word: str, letters: str) -> bool:
        """Whether the lexicon gives the word any of these classes."""
        return not set(letters).isdisjoint(self._language.words.get(word, ""))

    def _declined(self, lemma: str, upos: str, plural: str, case: str) -> str:
        if not plural and not case:
            return lemma
        if upos == "PRON":
            if plural:
                return _PLURAL_STEMS.get(lemma, lemma) + plural + case
            return _FUSED.get((lemma, case)) or _OBLIQUE.get(lemma, lemma) + case
        oblique = lemma[:-1] + "ा"
        has_oblique = lemma.endswith("ो") and oblique in self._language.words
        return (oblique if has_oblique else lemma) + plural + case

    def _spelling(self, word: str) -> str | None:
        """The dictionary's spelling."""
        return word if word in self._language.words else self._spellings.get(fold(word))

    @cached_property
    def _spellings(self) -> dict[str, str]:
        words = list(self._language.words)
        return dict(zip(map(fold, words), words, strict=True))

    @cached_property
    def _affixes(self) -> dict[str, dict[str, Morpheme]]:
        """Of each kind, the longest first."""
        affixes = [
            Morpheme(text, text, kind, DERIVATIONAL, False, gloss, change.strip("-"))
            for kind, gloss, change, *texts in self._language.rows("affixes.txt")
            for text in texts
        ]
        affixes.sort(key=lambda it: len(it.text), reverse=True)
        return {
            kind: {it.text: it for it in affixes if it.kind == kind} for kind in (PREFIX, SUFFIX)
        }


def _listed(norm: str, upos: str) -> _Meaning | None:
    return _FUNCTION_WORDS.get((norm, _LISTED_AS.get(upos, upos)))


def _is_verbal(tag: Tag) -> bool:
    return tag.upos in ("VERB", "AUX") or tag.xpos in _VERB_FORMS


def _case_feature(postposition: str) -> str:
    if not postposition:
        return "Case=Nom"
    feats = _FUNCTION_WORDS[postposition, "ADP"].feats.split("|")
    return next(it for it in feats if it.startswith("Case="))


def _ending(text: str) -> Morpheme:
    listed = _listed(text, "ADP") or _listed(text, "PART")
    gloss = listed.gloss if listed else "POSTP"
    if gloss == "PL":
        return affix(text, SUFFIX, INFLECTIONAL, gloss, "हरू")
    return clitic(text, gloss, "को" if gloss.startswith("GEN") else text)


def _xpos(cell: conjugation.Cell) -> str:
    if "VerbForm=Fin" in cell.feats:
        return "VBF"
    gloss, _, _ = cell.endings[-1].gloss.partition(".")
    return _XPOS_OF_GLOSS.get(gloss, "VBO")
