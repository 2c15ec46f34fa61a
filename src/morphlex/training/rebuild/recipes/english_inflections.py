"""Learn the English inflections that the rules get wrong."""

import re
from collections import Counter, defaultdict

from morphlex import store
from morphlex.documents.records import Treebank
from morphlex.languages import get_language
from morphlex.languages.en.inflection import ENDINGS, regular
from morphlex.training.rebuild.corpora import read_lines
from morphlex.training.rebuild.recipes import english_text

_XPOS_OF_UNIMORPH = {
    "V;3;SG;PRS": "VBZ",
    "V;PST": "VBD",
    "V;V.PTCP;PST": "VBN",
    "V;V.PTCP;PRS": "VBG",
}


def learn_inflections(treebank: Treebank) -> store.Draft:
    """Of the forms that the sources give, the commonest; a treebank's own count for the most."""
    language, counts = (
        get_language("en"),
        Counter(re.findall(r"\b[a-z]+\b", "\n".join(english_text.everything()))),
    )
    options: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for cells in (line.split("\t") for line in read_lines("en/unimorph/eng.tsv")):
        if (
            len(cells) == 3
            and cells[2] in _XPOS_OF_UNIMORPH
            and "VERB" in language.classes(cells[0])
        ):
            options[cells[0], _XPOS_OF_UNIMORPH[cells[2]]][cells[1]] = counts[cells[1]]
    for key, lemma in language.lexicon.table("irregular").items():
        form, kind = key.split()
        grade = "S" if form.endswith("st") else "R"
        for xpos in {"n": ["NNS"], "a": [f"JJ{grade}", f"RB{grade}"]}.get(kind, ()):
            options[lemma, xpos] |= {
                form: counts[form] + 0.5,
                (it := regular(lemma, xpos)): counts[it],
            }
    for word, classes in language.words.items():
        if (
            "n" in classes
            and word.endswith("man")
            and counts[word + "s"] <= counts[word[:-2] + "en"]
        ):
            options[word, "NNS"][word[:-2] + "en"] = counts[word[:-2] + "en"] + 0.5
        for xpos in ("JJR", "JJS") if "a" in classes and "v" not in classes else ():
            form = word.removesuffix("e") + ENDINGS[xpos][0]
            if counts[form] and counts[word.removesuffix("e") + "est"] > 1:
                options[word, xpos][form] = counts[form]
    for text, tag, lemma, *_ in (each for sentence in treebank for each in sentence.words):
        if tag.xpos in ENDINGS and lemma.isalpha() and not re.search("Typo|Abbr|Style", tag.feats):
            cell, form = (lemma.lower(), tag.xpos), text.lower()
            # A form that is its lemma is mostly a slip, unless the regular one is rare: sheep, cut.
            if form != cell[0] or form.endswith("s") or counts[regular(*cell)] <= counts[form] / 20:
                options[cell][form] = options[cell].get(form, 0) + 1e6 * form.isalpha()
    best = {key: max(forms, key=forms.__getitem__) for key, forms in options.items() if forms}
    table = {
        " ".join(key): form
        for key, form in best.items()
        if form != regular(*key) and form.isalpha()
    }
    return store.Draft(
        {"exceptions.tsv": store.table_file(table)}, kind="inflections", language="en"
    )
