"""One spelling for the ways that Nepali is typed."""

import regex

_NUKTA_LETTERS = {"ऩ": "न", "ऴ": "ळ", "ऱ्य": "र्\u200dय", "ऱ्ह": "र्\u200dह", "ऱ": "र", "\u093c": ""}
# Two signs that only look like one.
_LOOKALIKES = {"ाे": "ो", "ाै": "ौ", "अा": "आ", "अो": "ओ", "अौ": "औ", "||": "॥", "|": "।"}
_STRAY_JOINER = regex.compile("\u200c|\u200d(?:(?<!र्\u200d)|(?![यह]))")
_RA_WITH_JOINERS = regex.compile("र्[\u200c\u200d]{2,}")
# Verbs in र् take the eyelash before य: गर्‍यो, पुर्‍याउनु. Loans such as सूर्य and पर्याप्त don't.
_MISSING_EYELASH = regex.compile("र्(?=य(?:[ोौ][ँं]?$|ा(?:[उइएई]|यो)))", regex.MULTILINE)


def clean_lines(lines: str) -> str:
    for typed, clean in _NUKTA_LETTERS.items():
        lines = lines.replace(typed, clean)
    lines = _STRAY_JOINER.sub("", _RA_WITH_JOINERS.sub("र्\u200d", lines))
    for typed, clean in _LOOKALIKES.items():
        lines = lines.replace(typed, clean)
    return _MISSING_EYELASH.sub("र्\u200d", lines)
