"""Compile a language's lexicon, and learn the lemmas that its rules get wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from morphlex import store
from morphlex.documents.records import Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.languages.language import Language
from morphlex.layers.lemmas import Lemmatizer
from morphlex.store import MODELS


def save_tables(language: Language, part: str, tables: Mapping[str, Mapping[str, str]]) -> None:
    files = {f"{name}.tsv": store.table_file(table) for name, table in tables.items()}
    store.Draft(files, kind=part, language=language.code).save(MODELS.folder(language.code, part))


def learn_lemma_exceptions(
    language: Language, treebank: Treebank, more: Iterable[WordRecord] = ()
) -> dict[str, str]:
    """The commonest lemma of each word and tag, wherever the rules give another.

    `more` follows other conventions, so it speaks only for the words that the treebank lacks.
    """
    words = [word for sentence in treebank for word in sentence.words]
    own = {word.form.lower() for word in words}
    words += [word for word in more if word.form.lower() not in own]
    words = [word for word in words if word.lemma and " " not in word.form]
    norms = language.clean([word.form for word in words])
    seen: dict[tuple[str, Tag], Counter[str]] = defaultdict(Counter)
    for norm, word in zip(norms, words, strict=True):
        if "Typo=Yes" in word.tag.feats and word.tag.upos not in ("AUX", "PART", "PRON"):
            continue  # the lemma of the word that was meant would be wrong for the word as written
        seen[norm, word.tag][word.lemma.strip("\u200c")] += 1

    exceptions: dict[str, str] = {}
    # From the most general key to the most specific, each mending what those before it left.
    for level in reversed(range(len(Lemmatizer.keys("", Tag())))):
        lemmatizer = Lemmatizer(language, exceptions)
        right: dict[str, int] = Counter()
        lemmas: dict[str, Counter[str]] = defaultdict(Counter)
        for (norm, tag), counts in seen.items():
            key = Lemmatizer.keys(norm, tag)[level]
            lemmas[key] += counts
            right[key] += counts[lemmatizer.lemma(norm, tag)]
        for key, counts in lemmas.items():
            [(lemma, count)] = counts.most_common(1)
            # Treebanks have slips, so an unlisted lemma doesn't replace a verb's listed one.
            norm, upos, *_ = key.split(" ")
            by_rule = language.lemma(norm, Tag(upos))
            is_slip = (
                upos == "VERB" and by_rule in language.words and lemma.lower() not in language.words
            )
            if count > right[key] and not is_slip:
                exceptions[key] = lemma
    return exceptions
