"""Compile the Persian lexicon."""

import math
from collections import defaultdict
from collections.abc import Iterator

from morphlex.languages.fa.cleaning import ZWNJ, clean_characters
from morphlex.training.corpora import read_lines

_FUNCTION_TAGS = {"P", "CONJ", "POSTP", "DET", "PRO"}
_PERSONS = ("م", "ی", "یم", "ید", "ند")
_COLLOQUIAL_PERSONS = ("ین", "ن")
_PERFECT_PERSONS = ("ام", "ای", "است", "ایم", "اید", "اند")


def compile_lexicon() -> dict[str, dict[str, str]]:
    """Word classes, verb forms and the spellings of compounds, from Hazm and Shekar."""
    counts: dict[str, int] = defaultdict(int)
    for word, count in _rows("fa/lexicon_shekar/vocab.csv", ","):
        counts[word] += int(count)
    classes: dict[str, str] = {}
    for word, _, tags in _rows("fa/lexicon_hazm/words.txt", "\t"):
        if tags != "0":
            classes[word] = _class_letters(set(tags.split(",")))
    compounds = {
        row[0].replace("#", "") for row in _rows("fa/lexicon_shekar/compound_words.csv", ",")
    }
    verbs = _verbs(counts)
    words = {
        word: classes.get(word, "") + chr(ord("a") + int(2 * math.log10(counts.get(word, 0) + 1)))
        for word in {*counts, *classes, *compounds}
        if word
        and " " not in word
        and (word in classes or word.replace("می", f"می{ZWNJ}", 1) not in verbs or word in verbs)
    }
    # An adverb's lemma has its tanwin, which cleaning removes: مثلاً.
    headwords = (line.partition("\t")[0] for line in read_lines("fa/lexicon_hazm/words.txt"))
    words |= {word: "Da" for word in headwords if word.endswith("اً") and " " not in word}
    return {
        "words": words,
        "verbs": verbs,
        "spellings": _spellings(classes, compounds, counts, verbs),
    }


def _rows(name: str, separator: str) -> list[list[str]]:
    """A resource's rows, cleaned like any text."""
    rows = [line.strip().split(separator) for line in read_lines(name) if line.strip()]
    firsts = clean_characters("\n".join(row[0] for row in rows)).split("\n")
    return [[first, *row[1:]] for first, row in zip(firsts, rows, strict=True)]


def _class_letters(tags: set[str]) -> str:
    """F: a function word, N: a noun, A: an adjective, D: an adverb, L: a plural, O: another."""
    is_function_word = tags & _FUNCTION_TAGS and not tags & {"N", "AJ"}
    letters = {
        "F": is_function_word,
        "N": "N" in tags,
        "A": "AJ" in tags,
        "D": "ADV" in tags,
        "L": "PL" in tags,
    }
    return "".join(letter for letter, holds in letters.items() if holds) or "O"


def _spellings(
    classes: dict[str, str], compounds: set[str], counts: dict[str, int], verbs: dict[str, str]
) -> dict[str, str]:
    """For each word written both with and without a ZWNJ, the other spelling and the usual one."""
    spellings = {}
    for apart in sorted(word for word in {*classes, *compounds} if ZWNJ in word):
        fused = apart.replace(ZWNJ, "")
        # A short or listed word may be another word altogether: بهار is not به‌ار.
        is_usual = 2 * counts.get(apart, 0) >= counts.get(fused, 0)
        if is_usual and len(fused) > 5 and fused not in verbs and fused not in classes:
            spellings[fused] = apart
    for degree in ("تر", "تری", "ترین"):
        spellings |= {stem + ZWNJ + degree: stem + degree for stem in ("به", "بیش", "کم")}
    return spellings


def _verbs(counts: dict[str, int]) -> dict[str, str]:
    """Each verb form's lemma when it is a past form and when it is not, as "past,other"."""
    stems = [(past, past, present, False) for past, present in _formal_stems() if past]
    for present, past, loose_present, loose_past in _rows("fa/lexicon_shekar/verbs.csv", ","):
        stems += [
            (past, past, present, False),
            (past, loose_past or past, loose_present or present, True),
        ]
    for line in read_lines("fa/lexicon_hazm/iverbs.txt"):
        past = line.partition("#")[0]
        stems.append((past, past, line.split()[1], True))
    lemmas = {lemma for lemma, *_ in stems}
    stems = [stem for stem in stems if _without_preverb(stem[0], lemmas) == stem[0]]
    # Where forms collide, the formal verb wins, and then the commoner one.
    stems.sort(
        key=lambda stem: (
            stem[3],
            -counts.get(stem[0] + "ن", 0) - counts.get(stem[0] + "ه", 0),
            stem,
        )
    )
    readings: dict[str, list[str]] = defaultdict(lambda: ["", ""])
    for lemma, past, present, is_colloquial in stems:
        for column, forms in enumerate(
            [_past_forms(past, is_colloquial), _present_forms(present, is_colloquial)]
        ):
            for form in forms:
                readings[form][column] = readings[form][column] or lemma
    for ending in ("", *_PERSONS, *_COLLOQUIAL_PERSONS):
        readings["هست" + ending] = readings["نیست" + ending] = ["", "هست"]
    readings["است"] = ["", "است"]
    return {form: ",".join(lemmas) for form, lemmas in readings.items()}


def _formal_stems() -> Iterator[tuple[str, str]]:
    for line in read_lines("fa/lexicon_hazm/verbs.txt"):
        past, _, presents = line.strip().partition("#")
        for present in presents.split(" یا "):
            if " " not in past + present:
                yield past, present


def _without_preverb(lemma: str, lemmas: set[str]) -> str:
    for preverb in ("بر", "در", "باز", "فرا", "فرو", "وا"):
        if lemma.startswith(preverb) and lemma[len(preverb) :] in lemmas:
            return lemma[len(preverb) :]
    return lemma


def _past_forms(stem: str, is_colloquial: bool) -> list[str]:
    endings = ["", "ه", *_PERSONS, *(f"ه{ZWNJ}{person}" for person in _PERFECT_PERSONS)]
    endings += _COLLOQUIAL_PERSONS * is_colloquial
    return [start + ending for start in _prefixed(stem, "ن") for ending in endings]


def _present_forms(stem: str, is_colloquial: bool) -> list[str]:
    # Some stems in a vowel take a glide (گو, گوید), and some in و are consonants (رو, رود).
    stems = {stem, stem + "ی"} if stem.endswith(("ا", "آ", "و")) else {stem}
    if stem.endswith(("ای", "آی", "وی")):
        stems.add(stem[:-1])
    endings = ["د", *_PERSONS, *(("ه", *_COLLOQUIAL_PERSONS) * is_colloquial)]
    starts = [start for each in sorted(stems) for start in _prefixed(each, "نب")]
    if is_colloquial and len(stem) < 3:  # ر and ش are verbs only after a prefix
        starts = [start for start in starts if start not in stems]
    imperatives = [] if is_colloquial else [start for start in starts if ZWNJ not in start]
    return [start + ending for start in starts for ending in endings] + imperatives


def _prefixed(stem: str, prefixes: str) -> list[str]:
    """The stem bare, imperfective, and after one-letter prefixes, before which a vowel glides."""
    glided = (
        ["یا" + stem[1:]]
        if stem[0] == "آ"
        else ["ی" + stem[1:], "یا" + stem[1:], stem]
        if stem[0] == "ا"
        else [stem]
    )
    return [
        stem,
        f"می{ZWNJ}{stem}",
        f"نمی{ZWNJ}{stem}",
        *(p + each for p in prefixes for each in glided),
    ]
