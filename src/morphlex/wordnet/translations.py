"""Another language's words for WordNet's synsets."""

from collections import defaultdict
from collections.abc import Iterator

from morphlex.languages import get_language
from morphlex.store import Model


class Translations:
    def __init__(self, model: Model, code: str, lang: str) -> None:
        self.lang, self._language = lang, get_language(code)
        self.names: dict[int, list[str]] = defaultdict(list)
        self._synsets: dict[tuple[str, str], dict[int, None]] = defaultdict(dict)
        rows = [line.split("\t") for line in model.text(f"{code}.tsv.gz").split("\n")]
        self._entries = [(key, pos) for _, pos, _, key in rows]
        for number, pos, name, key in rows:
            self.names[int(number)].append(name)
            self._synsets[key.replace("_", ""), pos][int(number)] = None

    def lookup(self, key: str, pos: str) -> list[int]:
        """Words are the same whether they are written apart or together."""
        return list(self._synsets.get((key.replace("_", ""), pos), ()))

    def entries(self) -> Iterator[tuple[str, str]]:
        return iter(self._entries)

    def key(self, word: str) -> str:
        return key_of(word, self._language.code)

    def headwords(self, word: str) -> list[str]:
        """The keys of what an inflected word may be listed under."""
        language, (*before, last) = self._language, word.replace("_", " ").split() or [""]
        lemmas = language.morphology.headwords(language.clean([last])[0]) if last else []
        return [self.key(" ".join([*before, lemma])) for lemma in lemmas]


def key_of(word: str, code: str) -> str:
    language = get_language(code)
    return "_".join(map(language.fold, language.clean(word.replace("_", " ").split())))
