"""Persian, by the conventions of the Persian Dependency Treebank (PerDT)."""

import json
from functools import cached_property

import regex

from morphlex import pieces
from morphlex.documents.tags import Tag
from morphlex.formats.sources import TextFile
from morphlex.languages.fa.cleaning import ZWNJ, attach, clean_characters, fold
from morphlex.languages.fa.joiner import PLURALS, QUESTIONS, Joiner
from morphlex.languages.fa.lemmas import PREVERB, PersianLemmatizer, frequency, has_class
from morphlex.languages.fa.nominals import ALL_POSSESSORS
from morphlex.languages.language import Language, Speaker, read_tag_meanings
from morphlex.languages.morphology import Morphology
from morphlex.languages.tree import DecisionTree
from morphlex.store import MODELS

_DEGREES = ["تر", "تری", "ترین", "ترها"]
_AFTER_VOWELS = ["ام", "ات", "اش", "ای", "ایم", "اید", "اند"]
_UPOS_OF_CLASS = {"N": "NOUN", "A": "ADJ", "D": "ADV"}
_POSSESSOR = "|".join(reversed(ALL_POSSESSORS))
_CLITIC_ENDS = ("م", "ت", "ش", "ان", "ون", "ند", "ید", "را")

# The patterns that mend a missing ZWNJ find their candidates among lines; the lexicon decides.
_IMPERFECTIVE = regex.compile(f"^((?:{PREVERB.pattern})?)(ن?می)([^{ZWNJ}\n].+)", regex.MULTILINE)
_SUFFIXED = regex.compile(
    f"(?r)^(.+[^{ZWNJ}\n])({'|'.join(PLURALS + _DEGREES)}|(?<=ه)(?:{'|'.join(_AFTER_VOWELS)}))$",
    regex.MULTILINE,
)


class Persian(Language):
    code, name = "fa", "Persian"
    piece_pattern = pieces.compile_pieces(
        word=rf"[A-Za-z][A-Za-z0-9]*+{pieces.END}|\p{{L}}{pieces.LETTER}*+",
        special=rf"(?:هـ?\u200d?\.[شق]|ق\.م){pieces.END}",
    )
    clitic_pattern = regex.compile(
        f"(?r)(?<=^م)را|(?<={ZWNJ})ا(?:م|ت|ش|یم|ید|ند)|(?<=[اوی{ZWNJ}]|^[آا]ی?ن)ست"
        f"|(?<=.[او])(?<!ها|^برا|^پا)ی(?:{_POSSESSOR}|ند)|(?<=..[^او])(?:یم|ید|ند)(?<!(?:های|برای|پای)م)"
        f"|(?<=..)(?:{_POSSESSOR})"
    )
    ends_in_verb = True
    upos_of_class = _UPOS_OF_CLASS
    tag_meanings = read_tag_meanings(__file__)

    def clean_lines(self, lines: str) -> str:
        lines = _IMPERFECTIVE.sub(self._mend_prefix, clean_characters(lines))
        norms = _SUFFIXED.sub(self._mend_suffix, lines).split("\n")
        return "\n".join(map(self._spellings.get, norms, norms))

    def fold(self, norm: str) -> str:
        return fold(norm)

    def _mend_prefix(self, match: "regex.Match[str]") -> str:
        preverb, prefix, verb = match.groups()
        mended = prefix + ZWNJ + verb
        is_verb = mended in self.verbs and not self._is_headword(match[0])
        return preverb + mended if is_verb else match[0]

    def _mend_suffix(self, match: "regex.Match[str]") -> str:
        stem, suffix = match.groups()
        stem = self._spellings.get(stem, stem)
        if self._is_headword(match[0]):
            return match[0]
        if suffix in PLURALS:
            fits = stem in self.words and not self._is_headword(stem + "ها")
        elif suffix in _DEGREES:
            fits = "A" in self.words.get(stem, "") and not self._is_headword(stem + "تر")
        else:
            fits = stem in self.words or stem in self.verbs
        return attach(stem, suffix) if fits else match[0]

    def _is_headword(self, norm: str) -> bool:
        return has_class(self.words.get(norm, "a"))

    def cuts(self, norm: str) -> list[int]:
        return super().cuts(norm) if norm.endswith(_CLITIC_ENDS) else []

    def hints(self, norms: list[str]) -> list[list[str]]:
        known, verbs = self.words.get, self.verbs
        own = [("V" if norm in verbs else "") + known(norm, "a") for norm in norms]
        hosts = [
            self._host_hint(norm[: cuts[0]].rstrip(ZWNJ), hint) if cuts else ""
            for norm, cuts, hint in zip(norms, map(self.cuts, norms), own, strict=True)
        ]
        stems = [known(norm[:-1], "?")[:-1] if norm[-1] in "ی\u0654" else "" for norm in norms]
        return [own, hosts, stems]

    def _host_hint(self, host: str, own: str) -> str:
        """How the word and its would-be host compare as words."""
        known = self.words.get
        entry = known(host)
        if not entry and host.endswith(("ان", "ات", "ی")):  # a plural or an ezafe, perhaps
            entry = known(host[:-1]) or known(host.removesuffix("ی")[:-2])
        if not entry:
            return "none"
        is_commoner = frequency(entry) - frequency(own) > 2
        own_class = own[0] if has_class(own) else ""
        is_unknown = own == "a"
        return f"{own_class}/{has_class(entry)}/{is_commoner}/{is_unknown}"

    def classes(self, word: str) -> list[str]:
        classes = super().classes(word)
        return [*classes, "VERB"] if word in self.verbs else classes

    def lemma(self, norm: str, tag: Tag) -> str:
        return self._lemmas(norm, tag)

    @cached_property
    def morphology(self) -> Morphology["Persian"]:
        from morphlex.languages.fa.morphology import PersianMorphology

        return PersianMorphology(self)

    @cached_property
    def joiner(self) -> Joiner:
        model = MODELS.open(self.code, "joiner")
        tree = DecisionTree(json.loads(model.read("tree.json")), QUESTIONS)
        return Joiner(self, model.table("habits"), tree)

    def speaker(self, own: TextFile | None = None) -> Speaker:
        from morphlex.languages.fa.speech import speaker

        return speaker.Speaker(self, own)

    @cached_property
    def verbs(self) -> dict[str, str]:
        return self.lexicon.table("verbs")

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return self.lexicon.table("spellings")

    @cached_property
    def _lemmas(self) -> PersianLemmatizer:
        return PersianLemmatizer(self.words, self.verbs)


LANGUAGE = Persian()
