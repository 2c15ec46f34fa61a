"""One spelling for the ways that Persian is typed: letters, digits and joiners."""

import unicodedata

import regex

ZWNJ = "\u200c"
NON_JOINING = "اآأإدذرزژوؤةء"
PERSIAN_DIGITS = "۰۱۲۳۴۵۶۷۸۹"

_LETTERS = {
    "ي": "ی",
    "ى": "ی",
    "ې": "ی",
    "ك": "ک",
    "ڪ": "ک",
    "ھ": "ه",
    "ٱ": "ا",
    "ۀ": "هٔ",
    "ە": "ه",
}
_PRESENTATION_FORMS = regex.compile("[\ufb50-\ufdff\ufe70-\ufefc]+")
_MARKS = regex.compile("[\u0640\u064b-\u0652\u0656-\u065f\u0670\u200d]+")  # tatweel, vowels, ZWJ
# Digits beside Latin letters are part of a name or code, such as B52.
_DIGITS = regex.compile(
    "[A-Za-z][A-Za-z0-9]*+(*SKIP)(*FAIL)|[0-9]++[A-Za-z](*SKIP)(*FAIL)|[0-9٠-٩]+"
)
_TO_PERSIAN_DIGITS = str.maketrans("0123456789٠١٢٣٤٥٦٧٨٩", PERSIAN_DIGITS * 2)
_FOLDED = str.maketrans("آأإؤئة" + PERSIAN_DIGITS, "اااویه0123456789", ZWNJ + "ء\u0654")
_STRAY_ZWNJ = regex.compile(
    rf"{ZWNJ}(?:(?<=[{NON_JOINING}\n{ZWNJ}].|^.){ZWNJ}*+|{ZWNJ}*+(?![\p{{L}}\p{{N}}]))"
)


def clean_characters(lines: str) -> str:
    """Clean what needs no lexicon. A space inside a token stands for a ZWNJ."""
    lines = regex.sub(r"[^\S\n]+", ZWNJ, lines)
    lines = _PRESENTATION_FORMS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), lines)
    lines = lines.replace("ی\u0654", "ئ")
    for typed, clean in _LETTERS.items():
        lines = lines.replace(typed, clean)
    lines = _DIGITS.sub(lambda run: run[0].translate(_TO_PERSIAN_DIGITS), _MARKS.sub("", lines))
    return _STRAY_ZWNJ.sub("", lines)


def fold(norm: str) -> str:
    """Without what writers often leave out: joiners, the madda and the hamza."""
    return norm.translate(_FOLDED).lower() or norm


def attach(left: str, right: str) -> str:
    """Write two parts of a word together, with a ZWNJ unless the first can't join anyway."""
    return left + right if left[-1] in NON_JOINING else left + ZWNJ + right
