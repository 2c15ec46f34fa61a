"""What the English tokenizer learns from: treebanks, variants of their sentences, and raw text."""

import random
import re
import string
from collections.abc import Iterable, Iterator

from morphlex.documents.batch import PARAGRAPH
from morphlex.documents.records import SentenceRecord, TokenRecord, Treebank, WordRecord
from morphlex.documents.tags import Tag
from morphlex.languages.en import ABBREVIATIONS
from morphlex.training.rebuild.corpora import read_lines, shuffled
from morphlex.training.rebuild.recipes import english_text
from morphlex.training.rebuild.recipes.recipe import Corpus
from morphlex.training.shape import Shape

SHAPE = Shape(width=48, dilations=(1, 2), steps=5_000, most_features=30_000, dropout=0.15)

_TITLES = [form for form, kind in ABBREVIATIONS.items() if kind == "before" and form.istitle()]
_FIRMS = ["Inc.", "Ltd.", "Co.", "Corp.", "Bros.", "Jr."]
_OFFICES = ["Chairman", "President", "CEO", "Chief", "Director", "Vice", "Executive", "Board"]
_SURE_END = re.compile(r"(?<=[a-z]{2}[.?!]) +(?=[A-Z])")
_NOVEL_PARAGRAPHS = 6_000
_RUN_ON = 0.25  # the share of informal sentences that lose their full stop


def corpora(ewt: Treebank, gum: Treebank) -> list[Corpus]:
    """The teacher's labels get the share that is left."""
    chance = random.Random(0)
    recent = ["news-current-events", "wikipedia-people", "wikipedia-companies", "docs-npm"]
    edited = [
        *english_text.edited()[:8_000],
        *novels("train"),
        *(text for name in recent for text in shuffled(_paragraphs(f"raw-modern/{name}"))[:2_500]),
    ]
    informal = [*_paragraphs("raw/masc"), *_paragraphs("raw-modern/social-reddit")]
    variants = [
        variant
        for sentence in ewt + gum
        for vary in (_with_initial, _with_firm, _with_dotted_name)
        if (variant := vary(sentence.tokens, chance))
    ]
    chance.shuffle(variants)
    return [
        Corpus(ewt, 0.46),
        Corpus(gum, 0.18),
        Corpus(list(map(SentenceRecord, variants)), 0.05),
        Corpus([_record(text, True) for text in edited], 0.05, PARAGRAPH),
        Corpus(list(_run_together(informal, chance)), 0.04, PARAGRAPH),
    ]


def novels(split: str) -> list[str]:
    """Paragraphs to train on or, for any other `split`, the rest."""
    paragraphs = shuffled(_paragraphs("raw-fiction/novels"))
    return paragraphs[:_NOVEL_PARAGRAPHS] if split == "train" else paragraphs[_NOVEL_PARAGRAPHS:]


def _paragraphs(name: str) -> list[str]:
    lines = read_lines(f"en/{name}.txt")
    return [line for line in lines if line.strip() and not line.startswith("# newdoc")]


def _record(text: str, opens_paragraph: bool) -> SentenceRecord:
    record = SentenceRecord.of_words(map(WordRecord, text.split()))
    if opens_paragraph:
        record.comments.append("# newpar")
    return record


def _run_together(paragraphs: Iterable[str], chance: random.Random) -> Iterator[SentenceRecord]:
    """With some breaks and full stops lost, as in posts and e-mail, but their places known."""
    for paragraph in paragraphs:
        for number, text in enumerate(_SURE_END.split(paragraph)):
            opens = number == 0 and chance.random() < 0.5
            is_open = chance.random() < _RUN_ON and text[-2:-1].isalpha()
            yield _record(text.removesuffix(".") if is_open else text, opens)


def _name(form: str, space_after: bool = True) -> TokenRecord:
    return TokenRecord(form, [WordRecord(form, Tag("PROPN"))], space_after)


def _is_name(token: TokenRecord) -> bool:
    return token.words[0].tag.xpos == "NNP" and token.form.isalpha()


def _full_name(tokens: list[TokenRecord]) -> int | None:
    """Where the first name of two words starts."""
    places = range(len(tokens) - 1)
    return next((at for at in places if _is_name(tokens[at]) and _is_name(tokens[at + 1])), None)


def _with_initial(tokens: list[TokenRecord], chance: random.Random) -> list[TokenRecord]:
    """A name gets a title or an initial, which end no sentence."""
    if (at := _full_name(tokens)) is None:
        return []
    if chance.random() < 0.4:
        return [*tokens[:at], _name(chance.choice(_TITLES)), *tokens[at:]]
    initial = _name(f"{chance.choice(string.ascii_uppercase)}.")
    return [*tokens[: at + 1], initial, *tokens[at + 1 :]]


def _with_firm(tokens: list[TokenRecord], chance: random.Random) -> list[TokenRecord]:
    """A last name gets an Ltd. that ends the sentence, or a person is an Ltd.'s officer."""
    firm = _name(chance.choice(_FIRMS))
    if len(tokens) > 3 and tokens[-1].form == "." and _is_name(tokens[-2]):
        return [*tokens[:-2], tokens[-2]._replace(space_after=True), firm]
    if (at := _full_name(tokens)) is None or chance.random() > 0.1:
        return []
    return [*tokens[:at], tokens[at + 1], firm, _name(chance.choice(_OFFICES)), *tokens[at:]]


def _with_dotted_name(tokens: list[TokenRecord], chance: random.Random) -> list[TokenRecord]:
    """A noun becomes a name such as System.Linq, which only its context tells from a slip."""
    nouns = [at for at, it in enumerate(tokens) if it.words[0].tag.xpos in ("NN", "NNP")]
    nouns = [at for at in nouns if tokens[at].form.isalpha()]
    if len(nouns) < 2 or chance.random() > 0.1:
        return []
    at, other = chance.sample(nouns, 2)
    first = chance.choice([str.lower, str.title])(tokens[at].form)
    name = _name(f"{first}.{tokens[other].form.title()}", tokens[at].space_after)
    return [*tokens[:at], name, *tokens[at + 1 :]]
