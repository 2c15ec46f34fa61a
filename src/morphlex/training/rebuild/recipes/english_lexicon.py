"""Compile the English lexicon."""

from collections import Counter, defaultdict

from morphlex.training.rebuild.corpora import read_lines

_WORDNET = "en/wordnet-3.0/dict"
_CLASS_OF_FILE = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_IRREGULAR_CLASS = {"n": "s", "v": "t", "a": "g"}  # a plural, a tense, a grade


def compile_lexicon() -> dict[str, dict[str, str]]:
    """Word classes and irregular forms from WordNet. A capital marks a word that always has one."""
    classes: dict[str, str] = defaultdict(str)
    irregular = {}
    uses: Counter[str] = Counter()
    for key, _, count in map(str.split, read_lines(f"{_WORDNET}/cntlist.rev")):
        uses[key.partition("%")[0]] += int(count)
    for name, letter in _CLASS_OF_FILE.items():
        spellings = set()
        for line in read_lines(f"{_WORDNET}/data.{name}"):
            if not line.startswith(" "):
                cells = line.split()
                spellings |= {
                    word.partition("(")[0] for word in cells[4 : 4 + 2 * int(cells[3], 16) : 2]
                }
        for word in sorted({word.lower() for word in spellings if word.replace("-", "").isalpha()}):
            classes[word] += letter if word in spellings else letter.upper()
        for form, *lemmas in map(str.split, read_lines(f"{_WORDNET}/{name}.exc")):
            irregular[f"{form} {letter.replace('r', 'a')}"] = max(lemmas, key=uses.__getitem__)
            # A rare word's irregular plural yields to a common word's regular one: not taxis.
            if form.endswith("s") and uses[form[:-1]] > max(map(uses.__getitem__, lemmas)):
                del irregular[f"{form} {letter.replace('r', 'a')}"]
    for form, letter in map(str.split, irregular):
        if form.isalpha():
            classes[form] += _IRREGULAR_CLASS[letter]
    return {"words": classes, "irregular": irregular}
