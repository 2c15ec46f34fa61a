"""Persian in ASCII, letter for letter and reversibly, for speech tools.

Text that could be taken for these symbols, such as a real Latin word, stands between { and }.
"""

import re

LETTERS = dict(
    zip(
        "اآبپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیءأإؤئةۀيك\u200c\u064e\u0650\u064f\u0651\u0652\u064b\u0654"
        "۰۱۲۳۴۵۶۷۸۹،؛؟",
        "aAbptUjcHxdDrzJsSCZTVeGfqkglmnvhyEMLWYQXIK_Fio~ONu0123456789,;?",
        strict=True,
    )
)
_TO_LATIN = str.maketrans(LETTERS)
_FROM_LATIN = str.maketrans({symbol: letter for letter, symbol in LETTERS.items()})
_TAKEN = re.escape("".join(LETTERS.values()))
_FOREIGN = re.compile(rf"[{_TAKEN}A-Za-z{{}}](?:[ -~]*[{_TAKEN}A-Za-z{{}}])?")
_ESCAPED = re.compile(r"\{((?:[^{}\\]|\\.)*+)\}|([{}])")


def to_latin(text: str) -> str:
    escaped = _FOREIGN.sub(lambda run: "{" + re.sub(r"[{}\\]", r"\\\g<0>", run[0]) + "}", text)
    return escaped.translate(_TO_LATIN)


def from_latin(text: str) -> str:
    parts, position = [], 0
    for match in _ESCAPED.finditer(text):
        if match[2]:
            raise ValueError(f"the {match[2]} at column {match.start() + 1} has no partner; add it")
        parts += [text[position : match.start()].translate(_FROM_LATIN)]
        parts += [re.sub(r"\\(.)", r"\1", match[1])]
        position = match.end()
    return "".join([*parts, text[position:].translate(_FROM_LATIN)])
