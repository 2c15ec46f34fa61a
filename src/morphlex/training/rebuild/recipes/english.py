"""The English corpora and recipe."""

from collections import defaultdict
from collections.abc import Iterable

from morphlex.documents.records import SentenceRecord, Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.training import noise
from morphlex.training.rebuild.corpora import fold_rare_tags, read_lines, read_treebank
from morphlex.training.rebuild.recipes import english_spans, english_text, english_tokenizer
from morphlex.training.rebuild.recipes.english_inflections import learn_inflections
from morphlex.training.rebuild.recipes.english_lexicon import compile_lexicon, conventional
from morphlex.training.rebuild.recipes.english_morphemes import train_morphemes
from morphlex.training.rebuild.recipes.recipe import Corpus, Lesson, Recipe, TreebankTeaching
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


class EnglishRecipe(Recipe):
    code, base = "en", "FacebookAI/roberta-base"
    tokenizer = english_tokenizer.SHAPE
    respellings = (
        (str.lower, 0.04),
        (str.upper, 0.01),
        (_headline_case, 0.02),
        (noise.typo, 0.04),
        (noise.replacing({"'": "", "’": ""}), 0.01),
    )
    emoji, url = Tag("SYM", "NFP"), Tag("PROPN", "ADD")
    unshipped = ()
    treebank_teaching = TreebankTeaching(
        epochs=4, respellings=((str.lower, 0.03), (_headline_case, 0.015), (str.upper, 0.005))
    )
    lessons = {"chunks": english_spans.chunks, "entities": english_spans.entities}
    own_models = {
        "inflections": learn_inflections,
        "morphemes": train_morphemes,
    }
    needs = {
        "inflections": ("lexicon",),
        "morphemes": ("lexicon", "lemmas", "tokenizer", "compact", "wordnet/synsets"),
    }

    def gold(self) -> Treebank:
        sentences = ewt("train") + usable_gum("train")
        fold_rare_tags(sentences, least=12)
        return sentences

    def lexicon(self) -> dict[str, dict[str, str]]:
        return compile_lexicon()

    def lemma_sources(self) -> tuple[Treebank, Iterable[WordRecord]]:
        words = conventional(ewt("train"))
        return [SentenceRecord.of_words(words)], conventional(usable_gum("train"))

    def tokenizer_corpora(self) -> list[Corpus]:
        return english_tokenizer.corpora(ewt("train"), usable_gum("train"))

    def tags(self) -> Lesson:
        gold = self.gold()
        return Lesson(
            teacher_corpora=[gold],
            teacher_epochs=3,
            corpora=[Corpus(gold, 0.2)],
            variants=self._with_symbols(gold),
            shape=Shape(width=80, dilations=(1, 2, 1), steps=32_000, most_features=90_000),
            raw_paragraphs=english_text.varied(),
            words_to_label=5_200_000,
        )
