"""One spelling for the ways that Nepali is typed."""

import regex

_NUKTA_LETTERS = {"ऩ": "न", "ऴ": "ळ", "ऱ्य": "र्\u200dय", "ऱ्ह": "र्\u200dह", "ऱ": "र", "\u093c": ""}
# Two signs that only look like one.
_LOOKALIKES = {"ाे": "ो", "ाै": "ौ", "अा": "आ", "अो": "ओ", "अौ": "औ", "||": "॥", "|": "।"}
_STRAY_JOINER = regex.compile("\u200c|\u200d(?:(?<!र्\u200d)|(?![यह]))")
_RA_WITH_JOINERS = regex.compile("र्[\u200c\u200d]{2,}")
# Verbs in र् take the eyelash before य: गर्‍यो, पुर्‍याउनु. Loans such as सूर्य and पर्याप्त don't.
_MISSING_EYELASH = regex.compile("र्(?=य(?:[ोौ][ँं]?$|ा(?:[उइएई]|यो)))", regex.MULTILINE)
# Long and short vowels, the sibilants, and ब and व sound alike, and so are often mixed up.
_FOLDED = str.maketrans("ीूईऊँशषव०१२३४५६७८९", "िुइउंससब0123456789", "\u200d")
_NASAL = regex.compile("ङ्(?=[क-घ])|ञ्(?=[च-झ])|ण्(?=[ट-ढ])|न्(?=[क-घच-झट-ढत-धस])|म्(?=[प-भ])")


def fold(norm: str) -> str:
    return _NASAL.sub("ं", norm.translate(_FOLDED)).removesuffix("्").lower() or norm


def clean_lines(lines: str) -> str:
    for typed, clean in _NUKTA_LETTERS.items():
        lines = lines.replace(typed, clean)
    lines = _STRAY_JOINER.sub("", _RA_WITH_JOINERS.sub("र्\u200d", lines))
    for typed, clean in _LOOKALIKES.items():
        lines = lines.replace(typed, clean)
    return _MISSING_EYELASH.sub("र्\u200d", lines)
