"""Compile the Persian lexicon."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from morphlex.languages.fa.cleaning import ZWNJ, clean_characters
from morphlex.languages.fa.conjugation import BE, EXIST, Conjugator, Stems
from morphlex.languages.fa.lemmas import PREVERBS
from morphlex.training.rebuild.corpora import read_lines

_FUNCTION_TAGS = {"P", "CONJ", "POSTP", "DET", "PRO"}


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
    stems = _stems(counts)
    verbs = _verbs(stems)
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
        "stems": stems,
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


def _stems(counts: dict[str, int]) -> dict[str, str]:
    """Each verb's stems, as the conjugator takes them. The commonest verb comes first."""

    def uses(stems: Stems) -> int:
        return sum(counts.get(f"می{ZWNJ}{stems.present}{end}", 0) for end in ("د", "ند", "م"))

    def glided(past: str, present: str) -> Stems:
        """Some stems in a vowel take a glide (گو, گوید), and some in و are consonants (رو, رود)."""
        plain, longer = Stems(past, present), Stems(past, present + "ی")
        by_use = counts.get(f"می{ZWNJ}{present}یند", 0) > uses(plain) or past.endswith("ویید")
        return longer if present.endswith(("ا", "آ")) or (present[-1] == "و" and by_use) else plain

    stems: dict[str, list[Stems]] = defaultdict(list)
    shekar = _rows("fa/lexicon_shekar/verbs.csv", ",")
    for past, present in [*((row[1], row[0]) for row in shekar), *_formal_stems()]:
        if past.endswith(("د", "ت")) and present:
            stems[past].append(glided(past, present))
    for present, past, loose_present, loose_past in shekar:
        stems[past].append(Stems(loose_past or past, loose_present or present, "colloquial"))
    for line in read_lines("fa/lexicon_hazm/iverbs.txt"):
        if (past := line.partition("#")[0]) in stems:
            stems[past].append(Stems(past, line.split()[1], "colloquial"))
    for options in stems.values():
        options.sort(key=lambda it: (it.style != "formal", -uses(it)))
    stems[BE], stems[EXIST] = (
        [Stems(past, present, style) for style in ("formal", "colloquial")]
        for past, present in ((BE, "باش"), (EXIST, EXIST))
    )
    simple = [lemma for lemma in stems if _without_preverb(lemma, set(stems)) == lemma]
    simple.sort(key=lambda it: (-counts.get(it + "ن", 0) - counts.get(it + "ه", 0), it))
    return {it: " ".join(dict.fromkeys(map(",".join, stems[it]))) for it in simple}


def _verbs(stems: dict[str, str]) -> dict[str, str]:
    """Each finite form's lemma when it is a past form and when it is not, as "past,other"."""
    conjugator = Conjugator(stems)
    readings: dict[str, list[str]] = defaultdict(lambda: ["", ""])
    # Where forms collide, the formal verb wins, and then the commoner one.
    for is_colloquial, lemma in product((False, True), [EXIST, *stems]):
        for form, cells in conjugator.readings(lemma).items():
            for [morphemes], _, feats in cells:
                # A short colloquial form without a prefix or an ending is mostly another word.
                is_short = "Mood=Imp" in feats or (morphemes[0].gloss == "PRS" and len(form) < 5)
                if ("Style=Coll" in feats) != is_colloquial or (is_colloquial and is_short):
                    continue
                column = not any(each.gloss == "PST" for each in morphemes)
                if morphemes[-1].gloss not in ("INF", "AGT"):
                    readings[form][column] = readings[form][column] or lemma
    readings["است"] = ["", "است"]
    return {form: ",".join(lemmas) for form, lemmas in readings.items()}


def _formal_stems() -> Iterator[tuple[str, str]]:
    for line in read_lines("fa/lexicon_hazm/verbs.txt"):
        past, _, presents = line.strip().partition("#")
        for present in presents.split(" یا "):
            if " " not in past + present:
                yield past, present


def _without_preverb(lemma: str, lemmas: set[str]) -> str:
    for preverb in PREVERBS:
        if lemma.startswith(preverb) and lemma[len(preverb) :] in lemmas:
            return lemma[len(preverb) :]
    return lemma
