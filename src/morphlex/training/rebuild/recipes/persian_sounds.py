"""What pronunciation learns: unknown stems from the lexicon, homographs, and English words."""

import re

from morphlex import store
from morphlex.languages.fa.cleaning import clean_characters
from morphlex.languages.fa.speech.lexicon import read_entries
from morphlex.languages.fa.speech.sounds import VOWELS, from_roman, unstressed
from morphlex.languages.fa.speech.spelling import aligned, key_of
from morphlex.training.rebuild.corpora import read_lines
from morphlex.training.rebuild.recipes.persian_homographs import train_homographs
from morphlex.training.shape import Shape

_SHAPE = Shape(width=96, dilations=(1, 2, 1, 2), steps=2_000, most_features=16_000, dropout=0.25)
_OF_ARPABET = dict(
    pair.split(":")
    for pair in (
        "AA:ɒ AE:æ AH:ɒ AO:o AW:ɒv AY:ɒj EH:e ER:er EY:ej IH:i IY:i OW:o OY:oj UH:u UW:u"
        " CH:ʧ DH:d HH:h JH:ʤ NG:ng SH:ʃ TH:t W:v Y:j ZH:ʒ"
    ).split()
)
# Persians give some vowels the value of their letter, and so every one that English reduces.
_BY_LETTER = {
    "AH0": {"a": "ɒ", "e": "e", "i": "i", "o": "o", "u": "u", "y": "i", "": "e"},
    "IH0": {"e": "e", "a": "e"},
    "ER0": {"o": "or", "a": "ɒr"},
    "AA1": {"o": "o"},
    "AA2": {"o": "o"},
    "AA0": {"o": "o"},
    "AO1": {"a": "ɒ", "au": "ɒ"},
}


def train_pronunciation() -> store.Draft:
    return with_tables(train_network(wiktionary_stems() | listed_stems()))


def with_tables(network: store.Draft) -> store.Draft:
    listed = listed_stems()
    stems = {key: sounds for key, sounds in wiktionary_stems().items() if key not in listed}
    files = {"stems.tsv.gz": store.table_file(stems), "english.tsv.gz": store.table_file(english())}
    return train_homographs(network.plus(files, kind="pronunciation", language="fa"))


def listed_stems() -> dict[str, str]:
    rows = [*reversed(read_entries("homographs.txt")), *read_entries("lexicon.txt")]
    return {key: unstressed(sounds).lstrip("-") for key, sounds, *_ in rows}


def wiktionary_stems() -> dict[str, str]:
    """The first reading of each word that is Iranian and fits its spelling."""
    stems: dict[str, str] = {}
    for line in read_lines("fa/pron_wiktionary/lexicon.tsv"):
        word, readings, _ = line.split("\t")
        key = key_of(clean_characters(word))
        for reading in readings.lower().replace("ğ", "q").split("|"):
            sounds = re.sub(f"i(?=[{VOWELS}])", "ij", from_roman(reading.replace("-", "")))
            if aligned(key, sounds.lstrip("ʔ")):
                stems.setdefault(key, sounds.lstrip("ʔ"))
    return stems


def train_network(stems: dict[str, str], shape: Shape = _SHAPE) -> store.Draft:
    from morphlex.training.rebuild.letters import LetterExample, train_letters

    examples = [
        LetterExample(key, reading)
        for key, sounds in stems.items()
        if len(key) > 1 and (reading := aligned(key, sounds))
    ]
    # Seeing a verb's stem inside a word helps to tell where its parts meet.
    known = {key: 1 for _, key, _ in read_entries("verbs.txt") if len(key) > 2}
    return train_letters(examples, known, (), shape)


def english() -> dict[str, str]:
    """The first reading of each word of CMUdict, in Persian sounds."""
    rows = (line.partition("#")[0].split() for line in read_lines("en/cmudict/cmudict.dict"))
    return {
        word: _in_persian_sounds(word, phones)
        for word, *phones in rows
        if re.fullmatch("[a-z]+(?:'[a-z]+)?", word)
    }


def _in_persian_sounds(word: str, phones: list[str]) -> str:
    vowels = [it for it in phones if it[-1].isdigit()]
    letters = re.findall("[aeiou]+|y(?![aeiou])", re.sub("(?<=[^aeiou])le$", "el", word))
    if len(letters) == len(vowels) + 1 and re.search("e[sd]?$", word):
        letters.pop()
    spellings = iter(letters if len(letters) == len(vowels) else [""] * len(vowels))
    sounds = ""
    for phone in phones:
        name = phone.rstrip("012")
        usual = _OF_ARPABET.get(name, name.lower())
        if name != phone:
            by_letter = _BY_LETTER.get(phone, {})
            usual = by_letter.get(next(spellings)) or by_letter.get("") or usual
        sounds += usual
    return re.sub("ng(?=[gk])", "n", sounds)
