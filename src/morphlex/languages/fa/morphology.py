"""Persian morphemes, features, paradigms and stems."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from morphlex.documents.morphemes import DERIVATIONAL, PREFIX, Form, Morpheme, Morphemes
from morphlex.documents.tags import Tag
from morphlex.languages.fa.cleaning import ZWNJ, fold
from morphlex.languages.fa.conjugation import EXIST, Cell, Conjugator, with_preverb
from morphlex.languages.fa.lemmas import LISTED_PLURALS, PREVERB, PREVERBS, frequency
from morphlex.languages.fa.nominals import CLITICS, POSSESSORS, Nominals, inflections
from morphlex.languages.morphology import CONTENT_WORDS, Morphology, affix, clitic, merged, whole

if TYPE_CHECKING:
    from morphlex.languages.fa import Persian  # noqa: F401

_VERBAL = ("VERB", "AUX")
_DEGREE_OF_XPOS = {"ADJ_AJP": "Pos", "ADJ_AJCM": "Cmp", "ADJ_AJSUP": "Sup"}
_COPULAS = {"م": "1SG", "ی": "2SG", "ه": "3SG", "ست": "3SG", "یم": "1PL", "ید": "2PL", "ند": "3PL"}
_FUSED_DEGREES = ("بهتر", "بیشتر", "کمتر")
_COMMON_VERB = 4  # the least frequency of an infinitive whose stems are looked for in compounds
_HAMZA_ON_ALEF = re.compile("(?<=[^او])ئ(?=[لت])")  # مسئله and هیئت are also مسأله and هیأت


class PersianMorphology(Morphology["Persian"]):
    inflecting = ("VERB", "NOUN", "ADJ")
    upos_of_xpos = {
        **dict.fromkeys(["V_ACT", "V_PASS"], "VERB"),
        **dict.fromkeys(_DEGREE_OF_XPOS, "ADJ"),
    }

    def features(self, norm: str, tag: Tag) -> str:
        if tag.upos == "ADJ":
            return f"Degree={_DEGREE_OF_XPOS.get(tag.xpos, 'Pos')}"
        if tag.upos not in _VERBAL or not (found := self._verb(norm, tag)):
            return ""
        # The tagger's tense, person and voice stand; it knows the context.
        kept = ("Aspect", "Polarity=Neg", "Style", "Evident")
        more = [part for part in found[1].feats.split("|") if part.startswith(kept)]
        return merged("|".join(more), "Mood=Sub" * (found[1].words[0][0].gloss == "SBJV"))

    def classes(self, lemma: str) -> list[str]:
        *nouns, last = lemma.split()
        _, stem = self._without_preverb(last)
        if stem in self.conjugator.stems:
            return ["VERB"] + [it for it in super().classes(lemma) if it != "VERB" and not nouns]
        return [upos for upos in super().classes(last) if upos != "VERB"] or ["NOUN", "ADJ"]

    def paradigm(self, lemma: str, upos: str) -> list[Form]:
        """A verb is named by its past stem or its infinitive, with any preverb and any noun."""
        if upos != "VERB":
            return self._nominals.paradigm(lemma, upos)
        nouns, _, last = lemma.rpartition(" ")
        preverb, stem = self._without_preverb(last)
        cells = [
            cell
            for number, stems in enumerate(self.conjugator.stems_of(stem))
            if not number or stems.style != "formal"
            for cell in self.conjugator.cells(stem, stems)
        ]
        if preverb or (nouns and stem in ("کرد", "شد")):  # these mostly do without ب
            plain = [it for it in cells if it.words[0][0].gloss != "SBJV"]
            cells = plain if preverb else plain + [it for it in cells if it not in plain]
        forms = (
            Form(
                with_preverb(it, preverb, nouns),
                upos,
                "V_PASS" if "Pass" in it.feats else "V_ACT",
                it.feats,
            )
            for it in cells
        )
        return list(dict.fromkeys(forms))

    def stem(self, norm: str) -> str:
        """Without inflections and clitics; for a verb, its past stem."""
        if len(norm) < 3 or not norm[0].isalpha():
            return fold(norm)
        if self._is_likely_verb(norm):
            return fold(
                self.citation(norm, Tag("VERB"), self._language.lemma(norm, Tag("VERB")))[:-1]
            )
        stem, endings = self._nominals.cut(norm)
        stem += "ه" * (bool(endings) and endings[0].text == "گان")
        # The ی that derives a word can't be told from the indefinite one without context.
        if stem.endswith("ی") and len(stem) > 3:
            shorter = (
                stem[:-2] if stem.endswith(("ایی", "ویی")) else stem[:-1].removesuffix(f"{ZWNJ}ا")
            )
            stem = shorter if shorter in self._language.words else stem
        return fold(_HAMZA_ON_ALEF.sub("أ", LISTED_PLURALS.get(stem, stem)))

    def headwords(self, norm: str) -> list[str]:
        lemma, verb = self._language.lemma, Tag("VERB")
        as_verb = [self.citation(norm, verb, lemma(norm, verb))] * self._is_verb(norm)
        stem = self._nominals.cut(norm)[0]
        return [*as_verb, stem, lemma(stem, Tag("NOUN", feats="Number=Plur"))]

    def citation(self, norm: str, tag: Tag, lemma: str) -> str:
        if tag.upos not in _VERBAL or lemma.endswith(("دن", "تن")):
            return lemma
        preverb = "" if norm in self._language.verbs else _preverb(norm)
        return "بودن" if lemma in ("است", EXIST) else f"{preverb}{lemma}ن"

    def _morphemes(self, norm: str, tag: Tag, lemma: str) -> Morphemes:
        if not tag.upos:
            return self._alone(norm)
        bare = norm.lstrip(ZWNJ)
        base = next((it for it in (bare, bare[1:]) if it in CLITICS or it in _COPULAS), "")
        if (
            base
            and bare[0] in f"ای{base[0]}"
            and (tag.xpos == "PR_JOPER" or tag.upos == "AUX")
            and norm != "است"
        ):
            is_copula = tag.upos == "AUX" and base in _COPULAS
            return (
                clitic(norm, f"COP.{_COPULAS[base]}" if is_copula else CLITICS.get(base, ""), base),
            )
        # The morphemes overrule a tag that the word can't have.
        if tag.upos in _VERBAL or (self._is_verb(norm) and f"می{ZWNJ}" in norm):
            return self._as_verb(norm, tag) or self._alone(norm)
        if tag.upos not in CONTENT_WORDS:
            return (whole(norm, tag),)
        stem = lemma[:-1] if lemma.endswith("ه") and norm.startswith(lemma[:-1] + "گان") else lemma
        endings = inflections(norm, len(stem)) if norm.startswith(stem) else ()
        if tag.upos == "PROPN":
            return (Morpheme(stem, lemma), *endings) if endings else (Morpheme(norm, norm),)
        if endings:
            return self._nominals.with_endings(stem, endings)
        if lemma != norm and "Number=Plur" in tag.feats:
            return (Morpheme(norm, lemma, gloss="PL"),)
        stem, endings = (norm, ()) if norm in self._language.words else self._nominals.cut(norm)
        return self._nominals.with_endings(stem, endings)

    def _alone(self, norm: str) -> Morphemes:
        if self._is_likely_verb(norm) and (morphemes := self._as_verb(norm, Tag("VERB"))):
            return morphemes
        for ending, gloss in POSSESSORS.items() if norm not in self._language.words else ():
            host = norm.removesuffix(ending)
            if host != norm and len(host) > 3 and self._is_likely_verb(host):  # دیدمش
                return *self._as_verb(host, Tag("VERB")), clitic(ending, gloss)
        stem, endings = self._nominals.cut(norm)
        if norm.startswith(_FUSED_DEGREES):
            stem, endings = norm.partition("تر")[0], inflections(norm, norm.index("تر"))
            stem = stem if endings else norm
        if not endings and (singular := LISTED_PLURALS.get(stem)):
            return (Morpheme(stem, singular, gloss="PL"),)
        return self._nominals.with_endings(stem, endings)

    def _as_verb(self, norm: str, tag: Tag) -> Morphemes:
        if norm == "است":
            return (whole(norm, Tag("AUX"), gloss="COP.3SG"),)
        if not (found := self._verb(norm, tag)):
            return ()
        preverb, cell = found
        return (affix(preverb, PREFIX, DERIVATIONAL, "PV"),) * bool(preverb) + cell.words[0]

    def _verb(self, norm: str, tag: Tag) -> tuple[str, Cell] | None:
        """Any preverb, and the reading that agrees best with the tag."""
        preverb = "" if norm in self._language.verbs else _preverb(norm)
        form = norm[len(preverb) :].lstrip(ZWNJ)
        if form not in self._language.verbs:
            preverb, form = "", norm
        cells = self.conjugator.readings(self._language.lemma(form, tag)).get(form)
        given = set(tag.feats.split("|"))
        best = cells and max(cells, key=lambda cell: len(given.intersection(cell.feats.split("|"))))
        return (preverb, best) if best else None

    def _is_verb(self, norm: str) -> bool:
        verbs = self._language.verbs
        return norm in verbs or norm[len(_preverb(norm)) :].lstrip(ZWNJ) in verbs

    def _is_likely_verb(self, norm: str) -> bool:
        """Out of context, the dictionary's own word wins over a form of a rarer verb."""
        if not self._is_verb(norm):
            return False
        words = self._language.words
        infinitive = words.get(self._language.lemma(norm, Tag("VERB")) + "ن", "a")
        entry = words.get(norm) or words.get(self._nominals.cut(norm)[0], "a")
        if ZWNJ in norm or norm.startswith(("است", "هست", "نیست")):
            return ZWNJ in norm or norm in self._language.verbs
        return frequency(infinitive) + 3 * (not entry[0].isupper()) >= frequency(entry)

    def _without_preverb(self, verb: str) -> tuple[str, str]:
        stem = verb[:-1] if verb.endswith(("دن", "تن")) else verb
        for preverb in PREVERBS if stem not in self.conjugator.stems else ():
            if stem.startswith(preverb) and stem[len(preverb) :] in self.conjugator.stems:
                return preverb, stem[len(preverb) :]
        return "", "بود" if stem == "است" else stem

    @cached_property
    def conjugator(self) -> Conjugator:
        return Conjugator(self._language.lexicon.table("stems"))

    @cached_property
    def _nominals(self) -> Nominals:
        words, stems = self._language.words, dict[str, tuple[str, str]]()
        counts = {
            it: max(frequency(words.get(it + end, "a")) for end in "نه")
            for it in self.conjugator.stems
        }
        for lemma in sorted(counts, key=counts.__getitem__):
            past, present, _ = self.conjugator.stems_of(lemma)[0]
            if counts[lemma] >= _COMMON_VERB and len(present) > 1:
                bare = present[:-1] if present.endswith(("ای", "وی")) else present
                stems |= {bare: (lemma, "PRS"), present: (lemma, "PRS"), past: (lemma, "PST")}
        return Nominals(words, stems)


def _preverb(norm: str) -> str:
    return match[0].rstrip(ZWNJ) if (match := PREVERB.match(norm)) else ""
