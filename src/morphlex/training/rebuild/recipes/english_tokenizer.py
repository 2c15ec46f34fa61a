"""What the English tokenizer learns from."""

import random
import string

from morphlex.documents.batch import PARAGRAPH
from morphlex.documents.records import SentenceRecord, TokenRecord, Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.languages.en import ABBREVIATIONS
from morphlex.training.rebuild.recipes import english_text
from morphlex.training.rebuild.recipes.recipe import Corpus
from morphlex.training.shape import Shape

SHAPE = Shape(width=48, dilations=(1, 2), steps=6_000, most_features=30_000)


def corpora(ewt: Treebank, gum: Treebank) -> list[Corpus]:
    edited = [
        SentenceRecord.of_words(map(WordRecord, text.split()))
        for text in english_text.edited()[:12_000]
    ]
    for paragraph in edited:
        paragraph.comments.append("# newpar")
    return [
        Corpus(ewt, 0.55),
        Corpus(gum, 0.22),
        Corpus(_with_initials(ewt + gum), 0.03),
        Corpus(edited, 0.2, PARAGRAPH),
    ]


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
