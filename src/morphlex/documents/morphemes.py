"""What the morphology says about a word."""

from typing import NamedTuple

ROOT, PREFIX, SUFFIX, INFIX, CLITIC = "root", "prefix", "suffix", "infix", "clitic"
LEXICAL, GRAMMATICAL = "lexical", "grammatical"
DERIVATIONAL, INFLECTIONAL = "derivational", "inflectional"


class Morpheme(NamedTuple):
    text: str  # as it is written in the word: happi
    base: str  # as it is listed: happy
    kind: str = ROOT
    role: str = LEXICAL  # a clitic's role is CLITIC too
    free: bool = True  # whether it can be a word by itself
    gloss: str = ""
    derives: str = ""  # the change of class that an affix makes: ADJ>NOUN

    @property
    def bound(self) -> bool:
        return not self.free


Morphemes = tuple[Morpheme, ...]


class Form(NamedTuple):
    """One cell of a paradigm."""

    text: str
    upos: str
    xpos: str
    feats: str


class Pronunciation(NamedTuple):
    syllables: list[str]
    stress: int | None  # the index of the stressed syllable; None for an unstressed word
    spoken: str = ""  # the words that a number or an abbreviation is read as
    words: tuple["Pronunciation", ...] = ()  # of each of those words
    tokens: int = 1  # how many tokens it reads: its own, and those after it
    citation: "Pronunciation | None" = None  # without the ezafe, if it has an unwritten one

    @property
    def ipa(self) -> str:
        return "".join(self.syllables)

    def __str__(self) -> str:
        marked = (f"ˈ{it}" if n == self.stress else it for n, it in enumerate(self.syllables))
        return ".".join(marked)
