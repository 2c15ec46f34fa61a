"""English, by the conventions of the English Web Treebank."""

from functools import cached_property
from itertools import groupby
from operator import itemgetter

import regex

from morphlex import pieces
from morphlex.documents.tags import Tag
from morphlex.languages.en.lemmas import EnglishLemmatizer
from morphlex.languages.language import Language, read_rows, read_tag_meanings
from morphlex.languages.morphology import Morphology

# Trained models read these as hints, so a new abbreviation belongs in sentences.txt.
ABBREVIATIONS = {
    f"{form}.": kind for kind, *forms in read_rows(__file__, "abbreviations.txt") for form in forms
}
_ABBREVIATION = "|".join(  # by first letter, so that few are tried
    f"{letter}(?:{'|'.join(regex.escape(form[1:]) for form in forms)})"
    for letter, forms in groupby(sorted(ABBREVIATIONS), itemgetter(0))
)
_PLAIN = {"'": "‘’‚‛ʼ´′", '"': "“”„‟″", "": "\u200c\u200d", "fi": "ﬁ", "fl": "ﬂ", "ff": "ﬀ"}
_UPOS_OF_CLASS = {"n": "NOUN", "N": "PROPN", "v": "VERB", "a": "ADJ", "A": "ADJ", "r": "ADV"}
_APOSTROPHE = "['’‘´`]"
_CLITIC = "(?:s|re|ve|ll|d|m)"
# After a full stop these more likely start a carelessly typed sentence than go on with a name.
_NO_FUNCTION_WORD = (
    r"(?!(?:the[ny]?|there|this|that|i[fnst]?|its|s?he|we|you|my|and?|a[st]?|but|so|to|of|not?"
    r"|wh(?:o|y|at|en)|how|also|just|thanks?|please|lol)\b)"
)
_NAMES = (
    r"(?!(?i:vs|etc|cf|mrs?|ms|dr|st|no|inc|ltd|approx)\.)"
    r"(?:[A-Za-z][A-Za-z0-9]{1,39}+|[a-z](?=\.[a-z]{3}))"  # os.path, Math.floor, x.shape
    rf"(?:\.{_NO_FUNCTION_WORD}[a-z][a-z0-9]{{1,39}}+){{1,9}}+(?:\.[A-Z][A-Za-z]++)?(?!['’][^s ])"
    r"|[b-df-hj-np-tv-xz]{2,3}+(?<!vs|mr|mrs|ms|dr|st|cf|ft|mt)\.[A-Z][a-z]++"  # pd.Series
    r"|(?<!\.)[A-Za-z](?:\.[A-Za-z]){1,9}+(?!\.)"  # U.S.A
    rf"|{pieces.AT_START}(?:\.{_NO_FUNCTION_WORD}[a-z][\w-]{{1,39}}+|\.NET|\.Net)(?:\.[a-z]++)*+"
    rf"|(?<![^ (\[`])--{_NO_FUNCTION_WORD}[a-z]{{2,20}}+(?:-[a-z]++)*+"  # an option
    r"|(?<![\w*])[A-Za-z]{1,3}+\*{1,3}+[a-z]{1,5}+(?!\*)"  # a word with its letters starred out
)


class English(Language):
    code, name = "en", "English"
    piece_pattern = pieces.compile_pieces(
        word=rf"\p{{L}}{pieces.ALPHANUMERIC}*+(?:(?:{_APOSTROPHE}|_)\p{{L}}{pieces.LETTER}*+)*+",
        special=(
            rf"(?=[A-Za-z]{{1,6}}+\.)(?:{_ABBREVIATION})(?!\.\.)"
            rf"|(?i:\d++(?:st|nd|rd|th|{_APOSTROPHE}?s)|{_APOSTROPHE}{_CLITIC}){pieces.END}"
            r"|[A-Z]{1,2}&[A-Z]{1,2}(?![A-Za-z])"
        ),
        names=_NAMES,
        plain=(
            r"[A-Za-z]++(?:(?=(?:-[A-Za-z]++){1,3}+[,;.]?+ )"  # the well of well-known
            r"|['’][a-z]++(?=[,;.]?+ )|(?<=[a-z]{7})(?=\.[\"”]?+ ))"  # too long for an abbreviation
            r"|[0-9]++(?=[,;.)]?+ )"
        ),
    )
    clitic_pattern = regex.compile(
        rf"(?ri)n't|'{_CLITIC}|(?<=[sxz])'"
        # Without an apostrophe, only after the words that take each clitic.
        r"|(?<=^can)not|(?<=^(?:gon|wan))na|(?<=^(?:got|out))ta"
        r"|(?<=^(?:do|does|did|ca|wo|is|are|was|were|has|have|had|[cw]ould|should|ai))nt"
        r"|(?<=^(?:it|that|what|there|here|he|she|let))s|(?<=^i)m|(?<=^(?:i|you|we|they))ve"
        r"|(?<=^(?:you|they))(?:re|ll)"
    )
    most_clitics = 2
    has_open_sentences = is_wordnets_own = True
    upos_of_class = _UPOS_OF_CLASS
    tag_meanings = read_tag_meanings(__file__)

    def clean_lines(self, lines: str) -> str:
        for plain, typographic in _PLAIN.items():
            for character in typographic:
                lines = lines.replace(character, plain)
        return lines

    def hints(self, norms: list[str]) -> list[list[str]]:
        known, abbreviation = self.words.get, ABBREVIATIONS.get
        return [[known(norm.lower()) or abbreviation(norm, "") for norm in norms]]

    @cached_property
    def sentence_cues(self) -> dict[str, str]:
        return super().sentence_cues | ABBREVIATIONS

    def lemma(self, norm: str, tag: Tag) -> str:
        return self._lemmas(norm, tag)

    @cached_property
    def morphology(self) -> Morphology["English"]:
        from morphlex.languages.en.morphology import EnglishMorphology

        return EnglishMorphology(self)

    @cached_property
    def _lemmas(self) -> EnglishLemmatizer:
        return EnglishLemmatizer(self.words, self.lexicon.table("irregular"))


LANGUAGE = English()
