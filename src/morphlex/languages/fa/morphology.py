"""Persian morphemes, features, paradigms and stems."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from morphlex.documents.morphemes import DERIVATIONAL, PREFIX, Form, Morpheme, Morphemes
from morphlex.documents.tags import Tag
from morphlex.languages.fa.cleaning import ZWNJ, fold
from morphlex.languages.fa.conjugation import EXIST, Cell, Conjugator, with_preverb
from morphlex.languages.fa.lemmas import LISTED_PLURALS, PREVERB, PREVERBS, frequency, has_class
from morphlex.languages.fa.nominals import CLITICS, POSSESSORS, Nominals, VerbStem, inflections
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
        _, cell = found
        # The tagger's tense, person and voice stand; it knows the context.
        kept = ("Aspect", "Polarity=Neg", "Style", "Evident")
        more = [part for part in cell.feats.split("|") if part.startswith(kept)]
        if cell.has_subjunctive_prefix:
            more.append("Mood=Sub")
        return merged(*more)

    def classes(self, lemma: str) -> list[str]:
        *nouns, last = lemma.split()
        _, stem = self._without_preverb(last)
        if stem not in self.conjugator.stems:
            return [upos for upos in super().classes(last) if upos != "VERB"] or ["NOUN", "ADJ"]
        others = [] if nouns else super().classes(lemma)
        return ["VERB", *(upos for upos in others if upos != "VERB")]

    def paradigm(self, lemma: str, upos: str) -> list[Form]:
        """A verb is named by its past stem or its infinitive, with any preverb and any noun."""
        if upos != "VERB":
            return self._nominals.paradigm(lemma, upos)
        nouns, _, last = lemma.rpartition(" ")
        preverb, stem = self._without_preverb(last)
        usual, *others = self.conjugator.stems_of(stem)
        colloquial = [stems for stems in others if stems.style != "formal"]
        cells = [it for stems in (usual, *colloquial) for it in self.conjugator.cells(stem, stems)]
        if preverb:
            cells = [cell for cell in cells if not cell.has_subjunctive_prefix]
        elif nouns and stem in ("کرد", "شد"):  # these mostly do without ب
            cells.sort(key=lambda cell: cell.has_subjunctive_prefix)
        forms = []
        for cell in cells:
            xpos = "V_PASS" if "Pass" in cell.feats else "V_ACT"
            forms.append(Form(with_preverb(cell, preverb, nouns), upos, xpos, cell.feats))
        return list(dict.fromkeys(forms))

    def stem(self, norm: str) -> str:
        """Without inflections and clitics; for a verb, its past stem."""
        if len(norm) < 3 or not norm[0].isalpha():
            return fold(norm)
        if self._is_likely_verb(norm):
            return fold(self._infinitive(norm)[:-1])
        stem, endings = self._nominals.cut(norm)
        if endings and endings[0].text == "گان":
            stem += "ه"
        # The ی that derives a word can't be told from the indefinite one without context.
        if stem.endswith("ی") and len(stem) > 3:
            if stem.endswith(("ایی", "ویی")):
                shorter = stem.removesuffix("یی")
            else:
                shorter = stem.removesuffix("ی").removesuffix(f"{ZWNJ}ا")
            stem = shorter if shorter in self._language.words else stem
        return fold(_HAMZA_ON_ALEF.sub("أ", LISTED_PLURALS.get(stem, stem)))

    def headwords(self, norm: str) -> list[str]:
        stem, _ = self._nominals.cut(norm)
        nominals = [stem, self._language.lemma(stem, Tag("NOUN", feats="Number=Plur"))]
        return [self._infinitive(norm), *nominals] if self._is_verb(norm) else nominals

    def citation(self, norm: str, tag: Tag, lemma: str) -> str:
        if tag.upos not in _VERBAL or lemma.endswith(("دن", "تن")):
            return lemma
        preverb = "" if norm in self._language.verbs else _preverb(norm)
        return "بودن" if lemma in ("است", EXIST) else f"{preverb}{lemma}ن"

    def _infinitive(self, norm: str) -> str:
        verb = Tag("VERB")
        return self.citation(norm, verb, self._language.lemma(norm, verb))

    def _morphemes(self, norm: str, tag: Tag, lemma: str) -> Morphemes:
        if not tag.upos:
            return self._alone(norm)
        may_be_clitic = tag.xpos == "PR_JOPER" or tag.upos == "AUX"
        if may_be_clitic and (base := _clitic_base(norm)):
            is_copula = tag.upos == "AUX" and base in _COPULAS
            gloss = f"COP.{_COPULAS[base]}" if is_copula else CLITICS.get(base, "")
            return (clitic(norm, gloss, base),)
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
        if norm not in self._language.words:
            for ending, gloss in POSSESSORS.items():
                host = norm.removesuffix(ending)
                if host != norm and len(host) > 3 and self._is_likely_verb(host):  # دیدمش
                    return *self._as_verb(host, Tag("VERB")), clitic(ending, gloss)
        if norm.startswith(_FUSED_DEGREES):
            end = norm.index("تر")
            endings = inflections(norm, end)
            stem = norm[:end] if endings else norm
        else:
            stem, endings = self._nominals.cut(norm)
        if not endings and (singular := LISTED_PLURALS.get(stem)):
            return (Morpheme(stem, singular, gloss="PL"),)
        return self._nominals.with_endings(stem, endings)

    def _as_verb(self, norm: str, tag: Tag) -> Morphemes:
        if norm == "است":
            return (whole(norm, Tag("AUX"), gloss="COP.3SG"),)
        if not (found := self._verb(norm, tag)):
            return ()
        preverb, cell = found
        [morphemes] = cell.words
        return (affix(preverb, PREFIX, DERIVATIONAL, "PV"), *morphemes) if preverb else morphemes

    def _verb(self, norm: str, tag: Tag) -> tuple[str, Cell] | None:
        """Any preverb, and the reading that agrees best with the tag."""
        preverb = "" if norm in self._language.verbs else _preverb(norm)
        form = norm[len(preverb) :].lstrip(ZWNJ)
        if form not in self._language.verbs:
            preverb, form = "", norm
        cells = self.conjugator.readings(self._language.lemma(form, tag)).get(form)
        if not cells:
            return None
        given = set(tag.feats.split("|"))
        return preverb, max(cells, key=lambda cell: len(given.intersection(cell.feats.split("|"))))

    def _is_verb(self, norm: str) -> bool:
        verbs = self._language.verbs
        return norm in verbs or norm[len(_preverb(norm)) :].lstrip(ZWNJ) in verbs

    def _is_likely_verb(self, norm: str) -> bool:
        """Out of context, the dictionary's own word wins over a form of a rarer verb."""
        if not self._is_verb(norm):
            return False
        if ZWNJ in norm:
            return True
        if norm.startswith(("است", "هست", "نیست")):
            return norm in self._language.verbs
        words = self._language.words
        infinitive = words.get(self._language.lemma(norm, Tag("VERB")) + "ن", "a")
        entry = words.get(norm)
        if not entry:
            stem, _ = self._nominals.cut(norm)
            entry = words.get(stem, "a")
        head_start = 0 if has_class(entry) else 3
        return frequency(infinitive) + head_start >= frequency(entry)

    def _without_preverb(self, verb: str) -> tuple[str, str]:
        stem = verb[:-1] if verb.endswith(("دن", "تن")) else verb
        if stem not in self.conjugator.stems:
            for preverb in PREVERBS:
                if stem.startswith(preverb) and stem[len(preverb) :] in self.conjugator.stems:
                    return preverb, stem[len(preverb) :]
        return "", "بود" if stem == "است" else stem

    @cached_property
    def conjugator(self) -> Conjugator:
        return Conjugator(self._language.lexicon.table("stems"))

    @cached_property
    def _nominals(self) -> Nominals:
        words = self._language.words
        stems: dict[str, VerbStem] = {}
        counts = {
            it: max(frequency(words.get(it + end, "a")) for end in "نه")
            for it in self.conjugator.stems
        }
        for lemma in sorted(counts, key=counts.__getitem__):
            past, present, _ = self.conjugator.stems_of(lemma)[0]
            if counts[lemma] >= _COMMON_VERB and len(present) > 1:
                bare = present[:-1] if present.endswith(("ای", "وی")) else present
                stems[bare] = stems[present] = VerbStem(lemma, "PRS")
                stems[past] = VerbStem(lemma, "PST")
        return Nominals(words, stems)


def _preverb(norm: str) -> str:
    match = PREVERB.match(norm)
    return match[0].rstrip(ZWNJ) if match else ""


def _clitic_base(norm: str) -> str:
    """The clitic that a word is, without the letter that links it to a vowel. Empty if none."""
    if norm == "است":
        return ""
    bare = norm.lstrip(ZWNJ)
    if bare in CLITICS or bare in _COPULAS:
        return bare
    link, base = bare[:1], bare[1:]
    if (base in CLITICS or base in _COPULAS) and link in ("ا", "ی", base[0]):
        return base
    return ""
