"""Compile the Nepali lexicon."""

from collections import defaultdict

from morphlex.languages import get_language
from morphlex.training.corpora import read_lines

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
    return {
        "words": {word: "".join(sorted(letters)) for word, letters in classes.items()},
        "roots": roots,
        "endings": {ending: " ".join(sorted(lost)) for ending, lost in losses.items()},
    }
