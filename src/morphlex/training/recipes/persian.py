"""The Persian corpora and recipe."""

from collections.abc import Iterable

from morphlex.documents.batch import SENTENCE
from morphlex.documents.conllu import SentenceRecord, Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.languages.fa.cleaning import ZWNJ
from morphlex.training import noise
from morphlex.training.corpora import fold_rare_tags, read_lines, read_treebank, shuffled
from morphlex.training.recipes.persian_lexicon import compile_lexicon
from morphlex.training.recipes.recipe import Corpus, Recipe, Shape


def perdt(split: str) -> Treebank:
    """PerDT has no tagged training part here: nine tenths of its dev train, and a tenth tunes."""
    if split == "test":
        return read_treebank("fa/ud_perdt/test")
    sentences = read_treebank("fa/ud_perdt/dev")
    return [each for index, each in enumerate(sentences) if (index % 10 == 9) == (split == "dev")]


def _treebank(name: str) -> Treebank:
    """Without the sentences in which a token is not the concatenation of its words."""
    sentences = read_treebank(f"fa/{name}")
    return [each for each in sentences if all(token.is_concatenation for token in each.tokens)]


def _gold() -> tuple[Treebank, Treebank, Treebank]:
    """PerDT, Seraji and iPerUDT, whose tags follow different conventions."""
    formal, informal = perdt("train"), _treebank("iperudt/train")
    fold_rare_tags(formal, least=3)
    fold_rare_tags(informal, least=3)
    return formal, _treebank("ud_seraji/train_upos"), informal


def _untagged_perdt() -> Treebank:
    lines = read_lines("fa/ud_perdt/train_text.txt")
    return [
        SentenceRecord.of_words(map(WordRecord, line.split())) for line in lines if line.strip()
    ]


class PersianRecipe(Recipe):
    code, base = "fa", "FacebookAI/xlm-roberta-base"
    words_to_label = 800_000
    tagger = Shape(width=128, dilations=(1, 2, 1), steps=8_000, most_features=60_000)
    segmenter = Shape(width=48, dilations=(1, 2), steps=3_000, most_features=30_000)
    # Cleaning undoes Arabic letters and most detached affixes before the networks see them.
    respellings = (
        (noise.replacing({ZWNJ: ""}), 0.05),
        (noise.replacing({"آ": "ا", "أ": "ا", "ؤ": "و", "ئ": "ی", "\u0654": ""}), 0.15),
        (noise.replacing({"،": ",", "؟": "?", "؛": ";", "«": '"', "»": '"'}), 0.05),
        (noise.typo, 0.02),
    )
    emoji, url = Tag("SYM", "PUNC"), Tag("X", "N_IANM")

    def gold(self) -> Treebank:
        return _gold()[0]

    def lexicon(self) -> dict[str, dict[str, str]]:
        return compile_lexicon()

    def lemma_sources(self) -> tuple[Treebank, Iterable[WordRecord]]:
        # The treebanks disagree on verbs, but iPerUDT's nouns and adjectives follow PerDT.
        words = (word for sentence in _treebank("iperudt/train") for word in sentence.words)
        return perdt("train"), (word for word in words if word.tag.upos in ("NOUN", "ADJ"))

    def teacher_corpora(self) -> list[Treebank]:
        formal, seraji, informal = _gold()
        return [formal * 8, seraji, informal]

    def tagger_corpora(self) -> list[Corpus]:
        return list(map(Corpus, _gold(), (0.04, 0.04, 0.02)))

    def segmenter_corpora(self) -> list[Corpus]:
        return [
            *map(Corpus, _gold(), (0.2, 0.35, 0.1)),
            Corpus(_untagged_perdt(), 0.35, SENTENCE),
        ]

    def raw_paragraphs(self) -> list[str]:
        _, seraji, informal = _gold()
        sentences = [each.text for each in _untagged_perdt() + seraji + informal]
        articles = read_lines("fa/raw_wikipedia/paragraphs.txt") + read_lines(
            "fa/raw_wikipedia/biology_articles.txt"
        )
        return shuffled(sentences) + shuffled(articles)
