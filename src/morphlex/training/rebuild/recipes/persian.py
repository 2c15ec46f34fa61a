"""The Persian corpora and recipe."""

from collections.abc import Iterable

from morphlex.documents.batch import SENTENCE
from morphlex.documents.records import SentenceRecord, Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.languages.fa.cleaning import ZWNJ
from morphlex.training import noise
from morphlex.training.rebuild.corpora import fold_rare_tags, read_lines, read_treebank, shuffled
from morphlex.training.rebuild.recipes.persian_ezafe import from_trees, from_vowels
from morphlex.training.rebuild.recipes.persian_joiner import train_joiner
from morphlex.training.rebuild.recipes.persian_lexicon import compile_lexicon
from morphlex.training.rebuild.recipes.persian_sounds import train_pronunciation
from morphlex.training.rebuild.recipes.recipe import Corpus, Lesson, Recipe
from morphlex.training.rebuild.recipes.span_corpora import NAMES, mostly_with_spans, read_iob
from morphlex.training.shape import Shape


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


def _articles() -> list[str]:
    names = "paragraphs", "biology_articles"
    return shuffled([line for it in names for line in read_lines(f"fa/raw_wikipedia/{it}.txt")])


def parstwiner(split: str) -> Treebank:
    """Political groups count as organisations."""
    return read_iob(f"fa/ner_parstwiner/{split}.tsv", NAMES | {"POG": "ORG"})


def _entities() -> Lesson:
    tweets, news = parstwiner("train"), read_iob("fa/ner_perdt/dev.tsv", NAMES)
    sentences = [each.text for each in _treebank("ud_seraji/train_upos") + _untagged_perdt()[::3]]
    return Lesson(
        teacher_corpora=[tweets + mostly_with_spans(tweets, 0)[::3], mostly_with_spans(news, 0.2)],
        teacher_epochs=1,
        corpora=[Corpus(tweets, 0.25), Corpus(news, 0.02)],
        shape=Shape(80, (1, 2, 1, 2), steps=5_000, most_features=36_000, dropout=0.15),
        raw_paragraphs=shuffled(sentences + _articles()[::2]),
        words_to_label=600_000,
    )


def _ezafe() -> Lesson:
    formal = from_trees("ud_perdt/dev") + from_trees("ud_seraji/dev")
    derived, vowelled = formal * 2 + from_trees("iperudt/train"), from_vowels("train")
    sentences = [each.text for each in _treebank("ud_seraji/train_upos") + _untagged_perdt()[::2]]
    return Lesson(
        teacher_corpora=[derived, vowelled[::2]],
        teacher_epochs=1,
        corpora=[Corpus(derived, 0.1), Corpus(vowelled, 0.08)],
        shape=Shape(64, (1, 2, 1), steps=5_000, most_features=24_000, dropout=0.15),
        raw_paragraphs=shuffled(sentences + _articles()[::8]),
        words_to_label=400_000,
    )


class PersianRecipe(Recipe):
    code, base = "fa", "FacebookAI/xlm-roberta-base"
    tokenizer = Shape(width=48, dilations=(1, 2), steps=3_000, most_features=30_000)
    # Cleaning undoes Arabic letters and most detached affixes before the networks see them.
    respellings = (
        (noise.replacing({ZWNJ: ""}), 0.05),
        (noise.replacing({"آ": "ا", "أ": "ا", "ؤ": "و", "ئ": "ی", "\u0654": ""}), 0.15),
        (noise.replacing({"،": ",", "؟": "?", "؛": ";", "«": '"', "»": '"'}), 0.05),
        (noise.typo, 0.02),
    )
    emoji, url = Tag("SYM", "PUNC"), Tag("X", "N_IANM")
    lessons = {"entities": _entities, "ezafe": _ezafe}
    own_models = {"joiner": train_joiner, "pronunciation": train_pronunciation}
    needs = {
        "joiner": ("lexicon", "crf"),
        "tokenizer": ("lexicon", "joiner"),
        "pronunciation": ("lexicon", "tokenizer", "compact", "ezafe"),
    }

    def gold(self) -> Treebank:
        return _gold()[0]

    def lexicon(self) -> dict[str, dict[str, str]]:
        return compile_lexicon()

    def lemma_sources(self) -> tuple[Treebank, Iterable[WordRecord]]:
        # The treebanks disagree on verbs, but iPerUDT's nouns and adjectives follow PerDT.
        words = (word for sentence in _treebank("iperudt/train") for word in sentence.words)
        return perdt("train"), (word for word in words if word.tag.upos in ("NOUN", "ADJ"))

    def tokenizer_corpora(self) -> list[Corpus]:
        return [
            *map(Corpus, _gold(), (0.2, 0.35, 0.1)),
            Corpus(_untagged_perdt(), 0.35, SENTENCE),
        ]

    def tags(self) -> Lesson:
        formal, seraji, informal = _gold()
        sentences = [each.text for each in _untagged_perdt() + seraji + informal]
        return Lesson(
            teacher_corpora=[formal * 8, seraji, informal],
            teacher_epochs=1,
            corpora=[Corpus(formal, 0.04), Corpus(seraji, 0.04), Corpus(informal, 0.02)],
            variants=self._with_symbols(formal),
            shape=Shape(width=80, dilations=(1, 2, 1), steps=12_000, most_features=60_000),
            raw_paragraphs=shuffled(sentences) + _articles(),
            words_to_label=800_000,
        )
