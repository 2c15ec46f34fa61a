"""The Nepali corpora and recipe."""

from functools import cache
from itertools import product

from morphlex.documents.records import SentenceRecord, TokenRecord, Treebank, WordRecord, retag
from morphlex.documents.tags import Tag
from morphlex.languages import get_language, ne
from morphlex.training import noise
from morphlex.training.rebuild.corpora import fold_rare_tags, read_lines, read_treebank, shuffled
from morphlex.training.rebuild.recipes.nepali_lexicon import compile_lexicon
from morphlex.training.rebuild.recipes.recipe import Corpus, Lesson, Recipe
from morphlex.training.rebuild.recipes.span_corpora import NAMES, read_iob
from morphlex.training.shape import Shape

_LEFT_ON_IN_NNC = tuple("अनुसार अन्तर्गत समेत साथ साथै पटक अगाडि पछाडि लगायत बमोजिम बाहिर".split())


def pan(split: str) -> Treebank:
    sentences = read_treebank(f"ne/pan_pos/{split}")
    retag(sentences, lambda tag: Tag(ne.UPOS_OF_PAN[tag.xpos], tag.xpos))
    return sentences


def nnc(split: str) -> Treebank:
    """The core of the National Corpus, with its own tags and with words cut as in PAN."""
    sentences = read_treebank(f"ne/nnc_core/{split}")
    upos_of = cache(ne.LANGUAGE.upos_of)
    for sentence in sentences:
        sentence.tokens[:] = [_cut_as_in_pan(token) for token in sentence.tokens]
    retag(sentences, lambda tag: Tag(upos_of(tag.xpos.removesuffix("+K")) or "X", tag.xpos))
    return sentences


def _cut_as_in_pan(token: TokenRecord) -> TokenRecord:
    words = token.words[:1]
    for word in token.words[1:]:
        host = words[-1]
        is_participle = host.tag.xpos == "VE" and word.tag.xpos.startswith("IK")
        if is_participle or host.form == "एउ" or host.form.endswith("्"):
            xpos = (
                "VE+K" if is_participle else word.tag.xpos if host.form == "एउ" else host.tag.xpos
            )
            words[-1] = WordRecord(host.form + word.form, Tag(xpos=xpos))
        else:
            words.append(word)
    return token._replace(words=words)


def _nnc_with_trusted_cuts() -> Treebank:
    """The sentences whose cuts, which were made by rule, neither PAN nor the lexicon doubts."""
    language = get_language("ne")
    cuts_in_pan = {token.form: len(token.words) for each in pan("train") for token in each.tokens}

    def is_trusted(token: TokenRecord) -> bool:
        if token.form in cuts_in_pan:
            return cuts_in_pan[token.form] == len(token.words)
        host = token.words[0].form
        if len(token.words) > 1 and host + token.words[1].form in language.words:
            return False
        return host in language.words or not host.endswith(_LEFT_ON_IN_NNC)

    return [
        _with_quotes_closed_up(each) for each in nnc("train") if all(map(is_trusted, each.tokens))
    ]


def _with_quotes_closed_up(sentence: SentenceRecord) -> SentenceRecord:
    """The corpus sets every quote between spaces, which hides whether it opens or closes."""
    tokens = sentence.tokens
    quotes = [index for index, token in enumerate(tokens) if token.words[0].tag.xpos == "YQ"]
    for count, index in enumerate(quotes):
        closes = index > 0 and (count % 2 or index == len(tokens) - 1)
        before_gap = index - 1 if closes else index
        tokens[before_gap] = tokens[before_gap]._replace(space_after=False)
    tokens[-1] = tokens[-1]._replace(space_after=True)
    return sentence


def _headwords() -> Treebank:
    """Nouns that only look as if they had a postposition (आमा), alone and with a real one."""
    language, noun, postposition = get_language("ne"), Tag("NOUN"), Tag("ADP")
    words = shuffled(
        sorted(word for word, kind in language.words.items() if "c" in kind and language.cuts(word))
    )
    sentences = []
    for word, ending in product(words, ("", "", "को", "ले", "लाई")):
        parts = [WordRecord(word, noun)]
        if ending:
            parts.append(WordRecord(ending, postposition))
        sentences.append(SentenceRecord([TokenRecord(word + ending, parts)]))
    return sentences


def _lines(folder: str, *names: str) -> list[str]:
    return [line for name in names for line in read_lines(f"ne/{folder}/{name}.txt") if line]


def ebiquity(split: str) -> Treebank:
    return read_iob(f"ne/ner_ebiquity/split_{split}.bio", NAMES)


def _entities() -> Lesson:
    gold = ebiquity("train")
    news = _lines("raw_nnc_rejoined", "periodicals", "webtext")
    return Lesson(
        teacher_corpora=[gold],
        teacher_epochs=3,
        corpora=[Corpus(gold, 0.25)],
        shape=Shape(80, (1, 2, 1, 2), steps=4_000, most_features=36_000, dropout=0.15),
        raw_paragraphs=shuffled(shuffled(news, 0.3) + _lines("raw_open", "ntrex")),
        words_to_label=500_000,
    )


class NepaliRecipe(Recipe):
    code, base = "ne", "FacebookAI/xlm-roberta-base"
    tokenizer = Shape(width=48, dilations=(1, 2), steps=3_000, most_features=40_000, dropout=0.2)
    respellings = (
        (noise.replacing({"ू": "ु", "ँ": "ं"}), 0.06),
        (noise.replacing({"ी": "ि", "व": "ब"}), 0.01),
        (noise.typo, 0.02),
    )
    emoji, url = Tag("SYM", "SYM"), Tag("X", "FW")
    lessons = {"entities": _entities}

    def gold(self) -> Treebank:
        sentences = pan("train")
        fold_rare_tags(sentences, least=3)
        return sentences

    def lexicon(self) -> dict[str, dict[str, str]]:
        return compile_lexicon()

    def tokenizer_corpora(self) -> list[Corpus]:
        return [
            Corpus(pan("train"), 0.3),
            Corpus(_nnc_with_trusted_cuts(), 0.68),
            Corpus(_headwords(), 0.02),
        ]

    def tags(self) -> Lesson:
        gold, native = self.gold(), nnc("train")
        return Lesson(
            teacher_corpora=[gold * 4, native[::9]],
            teacher_epochs=1,
            corpora=[Corpus(gold, 0.15), Corpus(native, 0.12)],
            variants=self._with_symbols(gold),
            shape=Shape(width=80, dilations=(1, 2, 1), steps=7_000, most_features=60_000),
            raw_paragraphs=shuffled(_lines("raw_open", "flores_v1", "ntrex", "tico19"))
            + shuffled(_lines("raw_nnc_rejoined", "books", "periodicals", "webtext")),
            words_to_label=500_000,
        )
