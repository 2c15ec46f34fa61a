"""The English corpora and recipe."""

import random
import string
from collections import defaultdict
from collections.abc import Iterable

from morphlex.documents.batch import PARAGRAPH
from morphlex.documents.records import SentenceRecord, TokenRecord, Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.languages.en import ABBREVIATIONS
from morphlex.training import noise
from morphlex.training.rebuild.corpora import fold_rare_tags, read_lines, read_treebank
from morphlex.training.rebuild.recipes import english_spans, english_text
from morphlex.training.rebuild.recipes.english_inflections import learn_inflections
from morphlex.training.rebuild.recipes.english_lexicon import compile_lexicon
from morphlex.training.rebuild.recipes.english_morphemes import train_morphemes
from morphlex.training.rebuild.recipes.recipe import Corpus, Lesson, Recipe
from morphlex.training.shape import Shape

_SMALL_WORDS = frozenset("a an the and or but of in on at to for by with as n't".split())


def ewt(split: str) -> Treebank:
    return read_treebank(f"en/ud-ewt/{split}")


def gum_by_genre(split: str) -> dict[str, Treebank]:
    genres: dict[str, Treebank] = defaultdict(list)
    for sentence in read_treebank(f"en/ud-gum/{split}"):
        identifier = next(line for line in sentence.comments if line.startswith("# sent_id"))
        genres[identifier.split("_")[2]].append(sentence)
    return genres


def usable_gum(split: str) -> Treebank:
    """The genres of GUM whose licences allow commercial use."""
    rows = [line.split("\t") for line in read_lines("en/ud-gum/genres.tsv")]
    usable = {row[0] for row in rows if row[2] == "yes"}
    return [each for genre, part in gum_by_genre(split).items() if genre in usable for each in part]


def _headline_case(form: str) -> str:
    return form if form in _SMALL_WORDS else form[0].upper() + form[1:]


def _with_initials(sentences: Treebank) -> Treebank:
    """Sentences with a name of two words, given a title or an initial, which end no sentence."""
    chance, result = random.Random(0), []
    titles = [form for form, kind in ABBREVIATIONS.items() if kind == "before" and form.istitle()]
    for sentence in sentences:
        tokens = sentence.tokens
        is_name = [token.words[0].tag.xpos == "NNP" and token.form.isalpha() for token in tokens]
        for at in range(len(tokens) - 1):
            if is_name[at] and is_name[at + 1]:
                middle = chance.random() < 0.6
                form = (
                    f"{chance.choice(string.ascii_uppercase)}." if middle else chance.choice(titles)
                )
                added = TokenRecord(form, [WordRecord(form, Tag("PROPN"))])
                result.append(
                    SentenceRecord([*tokens[: at + middle], added, *tokens[at + middle :]])
                )
                break
    return result


class EnglishRecipe(Recipe):
    code, base = "en", "FacebookAI/roberta-base"
    tokenizer = Shape(width=48, dilations=(1, 2), steps=6_000, most_features=30_000)
    respellings = (
        (str.lower, 0.04),
        (str.upper, 0.01),
        (_headline_case, 0.02),
        (noise.typo, 0.04),
        (noise.replacing({"'": "", "’": ""}), 0.01),
    )
    emoji, url = Tag("SYM", "NFP"), Tag("PROPN", "ADD")
    unshipped = ()
    lessons = {"chunks": english_spans.chunks, "entities": english_spans.entities}
    own_models = {
        "inflections": lambda: learn_inflections(ewt("train") + usable_gum("train")),
        "morphemes": train_morphemes,
    }

    def gold(self) -> Treebank:
        sentences = ewt("train") + usable_gum("train")
        fold_rare_tags(sentences, least=12)
        return sentences

    def lexicon(self) -> dict[str, dict[str, str]]:
        return compile_lexicon()

    def lemma_sources(self) -> tuple[Treebank, Iterable[WordRecord]]:
        return ewt("train"), (word for each in usable_gum("train") for word in each.words)

    def tokenizer_corpora(self) -> list[Corpus]:
        gum = usable_gum("train")
        edited = [
            SentenceRecord.of_words(map(WordRecord, text.split()))
            for text in english_text.edited()[:12_000]
        ]
        for paragraph in edited:
            paragraph.comments.append("# newpar")
        return [
            Corpus(ewt("train"), 0.55),
            Corpus(gum, 0.22),
            Corpus(_with_initials(ewt("train") + gum), 0.03),
            Corpus(edited, 0.2, PARAGRAPH),
        ]

    def tags(self) -> Lesson:
        gold = self.gold()
        return Lesson(
            teacher_corpora=[gold],
            teacher_epochs=3,
            corpora=[Corpus(gold, 0.2)],
            variants=self._with_symbols(gold),
            shape=Shape(width=80, dilations=(1, 2, 1), steps=26_000, most_features=90_000),
            raw_paragraphs=english_text.informal() + english_text.edited(),
            words_to_label=3_000_000,
        )
