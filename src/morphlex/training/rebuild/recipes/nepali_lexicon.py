"""Compile the Nepali lexicon."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import regex

from morphlex.languages import get_language
from morphlex.languages.ne.verbs import Verbs
from morphlex.training.rebuild.corpora import read_lines

_GENRES = ("books", "periodicals", "webtext")
_VERBAL_END = regex.compile("(?:[्उँि]|न्)(?:छ|छन्|दै|दा|दैन|ने|नु|न|थ्यो)$|[ेए](?:को|का|र)$|[्ाि]\u200d?यो$")
_NO_ROOT = regex.compile("^न|\u200d|(?:रह्|नुपर्|सक्|्दि)$")  # negatives and compounds
_LEAST_ENDINGS = 3
_VERB_FLAGS = {"1", "8", "9", "10", "11", "12"}
# Hunspell's flags for words that take a plural, take postpositions, or agree (ठूलो, ठूला).
_CLASS_OF_FLAG = {"18": "p", "15": "c", "14": "o"}


def compile_lexicon() -> dict[str, dict[str, str]]:
    """Words, verb roots and verb endings from Hunspell, and word classes from the thesaurus."""
    clean = get_language("ne").clean
    lines = read_lines("ne/hunspell/ne_NP.dic")[1:]  # a note may follow an entry, after a tab
    entries = [line.split("\t")[0].strip().partition("/") for line in lines]
    classes: dict[str, set[str]] = defaultdict(set)
    roots = {"हु": ""}
    for word, (_, _, flags) in zip(clean([entry[0] for entry in entries]), entries, strict=True):
        if _VERB_FLAGS & set(flags.split(",")):
            roots[word] = ""
        elif word:
            classes[word] |= {_CLASS_OF_FLAG.get(flag, "w") for flag in flags.split(",")}
    headword = ""
    for line in read_lines("ne/thesaurus/th_ne_NP_v2.dat")[1:]:
        label = line.partition("|")[0]
        if not line.startswith("("):
            headword = clean([label.strip()])[0]
        elif letter := {"(ना)": "x", "(वि)": "y", "(क्रिवि)": "z"}.get(label):
            classes[headword].add(letter)
    losses: dict[str, set[str]] = defaultdict(set)
    for cells in map(str.split, read_lines("ne/hunspell/ne_NP.aff")):
        if len(cells) > 4 and cells[0] == "SFX" and cells[1] in _VERB_FLAGS:
            losses[clean([cells[3].partition("/")[0]])[0].strip("0")].add(cells[2])
    roots |= dict.fromkeys(_attested_roots(roots), "")
    return {
        "words": {word: "".join(sorted(letters)) for word, letters in classes.items()},
        "roots": roots,
        "endings": {ending: " ".join(sorted(lost)) for ending, lost in losses.items()},
    }


def _attested_roots(listed: Iterable[str]) -> list[str]:
    """Roots that Hunspell lacks, and that the National Corpus has with several endings."""
    verbs, endings = Verbs(listed, ()), defaultdict(set)
    text = "\n".join(line for it in _GENRES for line in read_lines(f"ne/raw_nnc_rejoined/{it}.txt"))
    words = Counter(regex.findall(r"[\p{Devanagari}\u200d--\p{P}]+", text, flags=regex.V1))
    for word in get_language("ne").clean([it for it, count in words.items() if count > 1]):
        if _VERBAL_END.search(word) and (verb := verbs.analyse(word)) and not verb.is_known:
            endings[verb.root].add(verb.morphemes[-1].gloss)
    return [
        root
        for root, glosses in endings.items()
        if len(glosses) >= _LEAST_ENDINGS and not _NO_ROOT.search(root)
    ]
