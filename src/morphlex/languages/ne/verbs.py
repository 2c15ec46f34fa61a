"""From a Nepali verb form to its infinitive, by Hunspell's roots and endings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import regex

from morphlex.languages.ne.cleaning import clean_lines

_VIRAMA = "्"
_SUPPLETIVE = {"ग": "जा", "भ": "हु", "थि": "हु", "हो": "हु", "दे": "दि", "ले": "लि"}
# What follows a root in a compound: गरिरहेको, गरिसक्यो, गर्नुभयो, गर्नुपर्छ.
_SECOND_VERB = regex.compile(
    "[िइीई](?:रह|सक|दि|देऊ|हाल|राख|पुग|आ|बस|बक्स)|न[ुू](?:भ|हु|हो|पर|थि|छ)|[दत]ै(?:छ|थि)|[ेए]क[ोाी]छ"
)
_BEFORE_PAST = regex.compile("[यएइई]")  # ग and भ are roots only in गयो and भए, not in भन्छ
_CONTRACTED = regex.compile("^(न?[गभ])ै(?=$|रह|सक|हाल)")  # भैरहेको for भइरहेको
_SHAPE_OF_ROOT = regex.compile("(?:[क-ह]्|उ|ि)$")
_LONGEST_ENDING = 12


class Verbs:
    def __init__(self, roots: Iterable[str], endings: Iterable[tuple[str, str]]) -> None:
        """`endings` pairs each ending with what the root loses before it."""
        self.roots = frozenset(roots)
        self._lost_before: dict[str, list[str]] = defaultdict(list)
        for ending, lost in sorted(set(endings)):
            self._lost_before[ending].append(lost)

    def infinitive(self, form: str) -> str:
        form = form.replace("\u200d", "").replace("ंछ", "ँछ").replace("ंद", "ँद")
        form = _CONTRACTED.sub(r"\1इ", form)
        # Hunspell lists some negative stems as roots, so the affirmative is tried first.
        affirmative = form.removeprefix("न")
        root = self._known_root(affirmative) or self._known_root(form) or self._guess_root(form)
        lemma = root + "नु" if root else form
        return clean_lines(lemma) if "र्य" in lemma else lemma  # with its eyelash again

    def _known_root(self, form: str) -> str | None:
        for root in self._possible_roots(form):
            if root in _SUPPLETIVE and (len(root) > 1 or _BEFORE_PAST.match(form, 1)):
                return _SUPPLETIVE[root]
            if root in self.roots and root not in _SUPPLETIVE:
                return self._active(root)
        return None

    def _guess_root(self, form: str) -> str | None:
        roots = [root for root in self._possible_roots(form) if len(root) > 2]
        shaped = list(filter(_SHAPE_OF_ROOT.search, roots))
        return min(shaped, key=lambda root: (len(root), root[-1] == "ि"), default=None)

    def _possible_roots(self, form: str) -> Iterator[str]:
        if second := _SECOND_VERB.search(form, 1):
            first = form[: second.start()]
            yield from (first + lost for lost in ("", _VIRAMA, "उ", "ि"))
        for cut in range(max(len(form) - _LONGEST_ENDING, 1), len(form) + 1):
            for lost in self._lost_before.get(form[cut:], ()):
                yield form[:cut] + lost

    def _active(self, root: str) -> str:
        """Hunspell lists passive stems (गरि, बताइ) as roots of their own."""
        if root.endswith(("ि", "इ")) and len(root) > 2:
            for active in (root[:-1] + _VIRAMA, root[:-1] + "उ", root[:-1]):
                if active in self.roots:
                    return active
            return _SUPPLETIVE.get(root[:-1], root)
        return {"भइ": "हु", "गइ": "जा", "आइ": "आउ"}.get(root, root)
