"""Learn the rarer English forms that `forms.txt` lacks: Latin plurals, doubled letters."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from morphlex import store
from morphlex.languages import get_language
from morphlex.languages.en import forms
from morphlex.languages.en.inflection import regular
from morphlex.languages.en.lemmas import stems
from morphlex.training.rebuild.recipes.english_lexicon import (
    is_headword,
    word_counts,
    wordnet_exceptions,
)

# A singular and its plural, as in the Latin and Greek of the sciences, where nobody adds an s.
_LEARNED = re.compile(r"(\w+)(?:us \1i|(?:um|on) \1a|is \1es|[ei]x \1ices)")
_ABSTRACT = ("ing", "ism", "ity", "ance", "ence", "ency", "tion", "ship", "ology", "ia")
_LEAST_USES, _COMMON = 3, 40


def learn_inflections() -> store.Draft:
    words, listed = get_language("en").words, forms.form_table()
    table = dict(chain(_uncounted(words), _plurals(words), _doubled(words)))
    kept = {key: form for key, form in table.items() if key not in listed}
    return store.Draft(
        {"exceptions.tsv": store.table_file(kept)}, kind="inflections", language="en"
    )


def _uncounted(words: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Common abstract nouns that the raw text never has in the plural."""
    counts = word_counts()
    for word, classes in words.items():
        is_abstract = "n" in classes and word.endswith(_ABSTRACT) and len(word) > 5
        is_plural = "s" in classes  # bacteria
        if (
            is_abstract
            and not is_plural
            and counts[word] >= _COMMON
            and not counts[regular(word, "NNS")]
        ):
            yield f"{word} NNS", word


def _plurals(words: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """WordNet's, where the raw text prefers them, or has neither and the word is a learned one."""
    counts = word_counts()
    for form, lemmas in wordnet_exceptions("noun"):
        for lemma in lemmas:
            plain = regular(lemma, "NNS")
            is_taken = is_headword(words.get(form, "")) or any(
                stem != lemma and is_headword(words.get(stem, "")) for stem in stems(form, "n")
            )
            is_own = form.isalpha() and form[:3] == lemma[:3] and not is_taken
            if is_own and form != plain and "n" in words.get(lemma, ""):
                is_learned = _LEARNED.fullmatch(f"{lemma} {form}") and not counts[plain]
                if is_learned or counts[form] >= max(counts[plain] + 1, _LEAST_USES):
                    yield f"{lemma} NNS", form


def _doubled(words: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The verbs that double their last letter, or add a k, in American spelling too."""
    counts = word_counts()
    in_wordnet = {form for form, _ in wordnet_exceptions("verb")}
    for verb in {
        *(it for it in words if "v" in words[it]),
        *(it for it in counts if it not in words),
    }:
        if not re.search("(?:[^aeiou]|qu|[ui](?=[ae]l))[aeiou][bdfglmnprt]$", verb):
            continue
        past, present = (verb + verb[-1] + ending for ending in ("ed", "ing"))
        doubled, single = counts[past] + counts[present], counts[verb + "ed"] + counts[verb + "ing"]
        if past == regular(verb, "VBD") or verb + verb[-1] in words:
            continue
        if verb.endswith("l"):  # travelled is British, and controlled is not
            doubles = doubled > 10 * single + 20
        else:
            doubles = doubled + (past in in_wordnet or present in in_wordnet) * 2 > single + 1
        if doubles:
            yield from ((f"{verb} VBD", past), (f"{verb} VBN", past), (f"{verb} VBG", present))
