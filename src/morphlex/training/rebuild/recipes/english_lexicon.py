"""Compile the English lexicon, and choose the treebanks' lemmas that are worth learning."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from morphlex.documents.records import Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.languages.en import forms
from morphlex.languages.en.inflection import regular
from morphlex.languages.en.lemmas import EnglishLemmatizer, stems
from morphlex.training.rebuild import manifest
from morphlex.training.rebuild.corpora import read_lines

_WORDNET = "en/wordnet-3.0/dict"
_CLASS_OF_FILE = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_IRREGULAR_CLASS = {"n": "s", "v": "t", "a": "g"}  # a plural, a tense, a grade
_TAGS = {"n": ("NNS",), "v": ("VBZ", "VBD", "VBG"), "a": ("JJR", "JJS")}
_UPOS = {"n": "NOUN", "v": "VERB", "a": "ADJ"}
_RAW_TEXT = ("en/raw", "en/raw-modern", "en/raw-fiction")
_LEAST_USES = 3
_BY_RULE = ("NOUN", "PROPN", "ADJ", "ADV", "INTJ", "X", "PUNCT", "SYM")
_CLITICS = ("s", "m", "nt", "re", "ve", "ll", "d")


def compile_lexicon() -> dict[str, dict[str, str]]:
    """WordNet's word classes, and the lemmas that neither the rules nor `forms.txt` give."""
    words = _classes()
    by_rule, listed = EnglishLemmatizer(words, {}), forms.lemma_table()
    found = {**dict(_rare_forms(words)), **dict(_stems_by_use(words))}
    irregular = {
        f"{form} {kind}": lemma
        for (form, kind), lemma in found.items()
        if f"{form} {kind}" not in listed
        and by_rule(form, Tag(_UPOS[kind], _TAGS[kind][0])).lower() != lemma
    }
    return {"words": words, "irregular": irregular}


def wordnet_exceptions(name: str) -> Iterator[tuple[str, list[str]]]:
    """Each form in WordNet's list for noun, verb, adj or adv, and its lemmas."""
    for form, *lemmas in map(str.split, read_lines(f"{_WORDNET}/{name}.exc")):
        yield form, lemmas


@cache
def word_counts() -> Counter[str]:
    """Of the raw text's words in lower case, which leaves names out."""
    counts: Counter[str] = Counter()
    for folder in _RAW_TEXT:
        for file in manifest.sources()[folder].files:
            counts.update(re.findall(r"\b[a-z]+\b", "\n".join(read_lines(f"{folder}/{file}"))))
    return counts


def is_headword(classes: str) -> bool:
    return bool(classes.strip("".join(_IRREGULAR_CLASS.values())))


def _classes() -> dict[str, str]:
    """A capital marks a word that always has one. Trained models read these: keep them stable."""
    classes: dict[str, str] = defaultdict(str)
    irregular: dict[tuple[str, str], None] = {}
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
        for form, lemmas in wordnet_exceptions(name):
            irregular[form, letter.replace("r", "a")] = None
            # A rare word's irregular plural yields to a common word's regular one: not taxis.
            if form.endswith("s") and uses[form[:-1]] > max(map(uses.__getitem__, lemmas)):
                del irregular[form, letter.replace("r", "a")]
    for form, letter in irregular:
        if form.isalpha():
            classes[form] += _IRREGULAR_CLASS[letter]
    return dict(classes)


def _rare_forms(words: Mapping[str, str]) -> Iterator[tuple[tuple[str, str], str]]:
    """WordNet's irregular forms, less those that are also something more ordinary.

    So cola is no plural of colon, nor ottomans of Othman.
    """
    for name in ("noun", "verb", "adj"):
        kind = _CLASS_OF_FILE[name]
        for form, lemmas in wordnet_exceptions(name):
            known = [it for it in lemmas if kind in words.get(it, "") and it[:2] == form[:2]]
            is_regular = any(is_headword(words.get(it, "")) for it in stems(form, kind))
            if known and not (is_regular or "_" in form or is_headword(words.get(form, ""))):
                yield (form, kind), max(known, key=word_counts().__getitem__)


def _stems_by_use(words: Mapping[str, str]) -> Iterator[tuple[tuple[str, str], str]]:
    """The commonest stem, where WordNet has several (rout, route) or none (selfie)."""
    counts = word_counts()
    for kind in "nv":
        headwords = {word for word, classes in words.items() if kind in classes}
        for form in {regular(word, xpos) for word in headwords for xpos in _TAGS[kind]}:
            sources = [it for it in stems(form, kind) if it in headwords and _gives(it, form, kind)]
            if len(sources) > 1 and len(form) > 3:
                yield (form, kind), max(sources, key=counts.__getitem__)
    for form, count in counts.items():
        kind = "n" if form.endswith("s") else "v"
        options = stems(form, kind)
        is_new = not any(is_headword(words.get(it, "")) for it in (form, *options))
        if count >= _LEAST_USES and is_new and form.endswith(("s", "ed", "ing")):
            sources = [it for it in options if counts[it] >= _LEAST_USES and _gives(it, form, kind)]
            if sources and len(form) > 5:
                yield (form, kind), max(sources, key=counts.__getitem__)


def _gives(stem: str, form: str, kind: str) -> bool:
    return any(regular(stem, xpos) == form for xpos in _TAGS[kind])


def conventional(treebank: Treebank) -> Iterator[WordRecord]:
    """The function words whose lemma several documents agree on. The rest is left to the rules."""
    documents: dict[tuple[str, str, str], set[int]] = defaultdict(set)
    words, number = [], 0
    for sentence in treebank:
        number += any(line.startswith("# newdoc") for line in sentence.comments)
        for word in sentence.words:
            # The treebanks call it a typo when a clitic lacks its apostrophe.
            is_typo = "Typo=Yes" in word.tag.feats and word.form.lower() not in _CLITICS
            if word.tag.upos not in _BY_RULE and word.tag.xpos != "NNP" and not is_typo:
                key = word.form.lower(), word.tag.upos, word.lemma
                documents[key].add(number)
                words.append((key, word))
    for key, word in words:
        if len(documents[key]) >= _LEAST_USES:
            yield word
            if word.tag.upos == "PRON":  # the lemma of her depends on its tag, in any case
                yield word._replace(form=word.form.upper())
