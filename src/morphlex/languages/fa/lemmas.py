"""Persian lemmas as in PerDT: a verb's past stem without its preverb, a noun's bare singular."""

from collections.abc import Iterator, Mapping

import regex

from morphlex.documents.tags import Tag
from morphlex.languages.fa.cleaning import PERSIAN_DIGITS, ZWNJ
from morphlex.languages.language import read_items

# What stands before a verb's own prefixes: برمی‌گردد. The PV row of affixes.txt is another list,
# of the prefixes that derive nouns and adjectives: پیش‌بینی, پس‌انداز.
PREVERBS = ("بر", "در", "باز", "فرا", "فرو", "وا", "ور")
PREVERB = regex.compile(f"(?:{'|'.join(PREVERBS)}){ZWNJ}?")
_UNKNOWN_VERB = regex.compile(
    f"(?:ن?می{ZWNJ})?(?:(.+[تد])(?:ه(?:{ZWNJ}ا(?:م|ی|یم|ید|ند))?|م|ی|یم|ند)?|(.+?)(?:م|ی|یم|ند))"
)
_PLURAL_HA = regex.compile(f"(.{{2,}}?){ZWNJ}?ها(?:ی|یی|ئی)?")
_DEGREE = regex.compile(f"(.{{2,}}?){ZWNJ}?تر(?:ین|ی)?(?:{ZWNJ}?ها(?:ی|یی)?)?")
_PLAIN_SUFFIX = regex.compile(f"(?r)\u0654|{ZWNJ}ا?ی")
# A plural ending, and what the singular has in its place.
_SOUND_PLURALS = [
    ("گان", "ه"), ("ایان", "ا"), ("ویان", "و"), ("ان", ""), ("جات", ""),
    ("ات", ""), ("ات", "ه"), ("ات", "ت"), ("ین", ""), ("ون", ""),
]  # fmt: skip
# A pattern of broken plurals, and the singulars that it may have.
_BROKEN_PLURALS = [
    (regex.compile(plural), singulars.split())
    for plural, singulars in {
        "ا(.)(.)ا(.)": "{0}{1}{2}",
        "(.)وا(.)(.)": "{0}ا{1}{2}ه {0}ا{1}{2}",
        "(.)(.)ا[یئ](.)": "{0}{1}ی{2}ه {0}{1}ی{2}ت {0}{1}ی{2}",
        "م(.)ا(.)(.)": "م{0}{1}{2} م{0}{1}{2}ه",
        "([مت])(.)ا(.)ی(.)": "{0}{1}{2}ی{3} {0}{1}{2}و{3}",
        "(.)(.)و(.)": "{0}{1}{2}",
        "(.)(.)(.)اء?": "{0}{1}ی{2}",
    }.items()
]
LISTED_PLURALS = dict(item.split(":") for item in read_items(__file__, "plurals.txt"))
_TANWIN = "\u064b"
_TO_ASCII_DIGITS = str.maketrans(PERSIAN_DIGITS, "0123456789")


def frequency(entry: str) -> int:
    """The last letter of a word's entry gives its count, in steps of √10 from a."""
    return ord(entry[-1]) - ord("a")


def has_class(entry: str) -> bool:
    """A dictionary's word has its classes first, as capitals. A word merely seen has none."""
    return entry[0].isupper()


class PersianLemmatizer:
    def __init__(self, words: Mapping[str, str], verbs: Mapping[str, str]) -> None:
        """`words` holds class letters and a `frequency`; `verbs`, "past-reading,other"."""
        self._words, self._verbs = words, verbs

    def __call__(self, norm: str, tag: Tag) -> str:
        if tag.upos in ("VERB", "AUX"):
            return self._verb(norm, is_past="Tense=Past" in tag.feats)
        if tag.upos in ("NOUN", "PROPN"):
            if "Number=Plur" in tag.feats or (not tag.feats and norm not in self._words):
                return self._singular(norm, tag.upos)
            return self._bare(norm, tag.upos)
        if tag.upos == "ADJ":
            degree = _DEGREE.fullmatch(norm)
            if degree and (tag.xpos in ("ADJ_AJCM", "ADJ_AJSUP") or degree[1] in self._words):
                return degree[1]
            return self._bare(norm, "ADJ")
        if tag.upos == "ADV" and norm + _TANWIN in self._words:
            return norm + _TANWIN
        return norm.translate(_TO_ASCII_DIGITS) if norm[0].isdigit() else norm

    def _verb(self, norm: str, is_past: bool) -> str:
        readings = self._verbs.get(norm)
        if not readings and (preverb := PREVERB.match(norm)):
            readings = self._verbs.get(norm[preverb.end() :])
        if readings:
            past, _, other = readings.partition(",")
            return (past or other) if is_past else (other or past)
        if guess := _UNKNOWN_VERB.fullmatch(norm):
            past_stem, present_stem = guess.groups()
            return past_stem or present_stem + "ید"
        return norm

    def _singular(self, norm: str, upos: str) -> str:
        if plural := _PLURAL_HA.fullmatch(norm):
            return plural[1]
        plurals, listable = [norm], [norm]
        if norm.endswith(("ی", "\u0654")):  # an ezafe or an indefinite, of one letter or two
            plurals = [norm, norm[:-1]]
            listable = [*plurals, norm[:-2]]
        for word in listable:
            if word in LISTED_PLURALS:
                return LISTED_PLURALS[word]
        guesses = [guess for word in plurals for guess in _singulars(word)]
        if known := [guess for guess in guesses if guess in self._words]:
            return max(known, key=self._weight_as_singular)
        has_ending = norm.removesuffix("ی").endswith(("ان", "ات"))
        return guesses[0] if guesses and has_ending else self._bare(norm, upos)

    def _weight_as_singular(self, word: str) -> int:
        """Of two singulars, the feminine in ه is the likelier unless it is far rarer."""
        return self._frequency(word) + (2 if word.endswith("ه") else 0)

    def _bare(self, norm: str, upos: str) -> str:
        """Without the ezafe or the indefinite ی, which look like the ی that derives words."""
        if norm[0].isdigit():
            return norm.translate(_TO_ASCII_DIGITS)
        if suffix := _PLAIN_SUFFIX.match(norm, 1):
            is_derived = upos != "NOUN" and norm in self._words
            return norm if is_derived else norm[: suffix.start()]
        if not norm.endswith("ی") or len(norm) < 3:
            return norm
        stem = norm[:-2] if norm.endswith(("ایی", "ویی")) else norm[:-1]
        entry = self._words.get(stem, "")
        if not entry:
            return norm
        # A derived word has a life of its own, while an indefinite is much rarer than its stem.
        rarity = self._frequency(stem) - self._frequency(norm)
        if norm.endswith(("ای", "وی")):
            is_ezafe = rarity >= 0 and (norm[-2] == "ا" or upos == "NOUN")
            return stem if is_ezafe else norm
        if upos == "NOUN":
            return stem if "N" in entry and rarity >= (3 if "A" in entry else 2) else norm
        if upos == "ADJ":
            return stem if "A" in entry and rarity >= (1 if "D" in entry else 4) else norm
        return norm

    def _frequency(self, word: str) -> int:
        return frequency(self._words.get(word, "a"))


def _singulars(plural: str) -> Iterator[str]:
    for ending, replacement in _SOUND_PLURALS:
        if plural.endswith(ending) and len(plural) > len(ending) + 1:
            yield plural[: -len(ending)].rstrip(ZWNJ) + replacement
    if not plural.endswith(("ان", "ات")):
        for pattern, singulars in _BROKEN_PLURALS:
            if root := pattern.fullmatch(plural):
                yield from (singular.format(*root.groups()) for singular in singulars)
