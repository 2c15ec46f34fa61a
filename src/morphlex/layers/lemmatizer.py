"""Lemmas: a table of exceptions learnt from a treebank, then the language's rules."""

from collections.abc import Mapping, Sequence

from morphlex.documents.batch import Batch
from morphlex.documents.tags import Tag
from morphlex.documents.word_types import WordTypes
from morphlex.languages.language import Language
from morphlex.languages.pieces import VERBATIM
from morphlex.layers.overrides import Overrides


class Lemmatizer:
    def __init__(
        self,
        language: Language,
        exceptions: Mapping[str, str],
        tags: Sequence[Tag] = (),
        overrides: Overrides | None = None,
    ) -> None:
        self.tags, self._overrides = tags, overrides
        self._by_rule = language.lemma
        self._listed = exceptions.get

    def __call__(self, batch: Batch) -> list[str]:
        keys = batch.words.type * len(self.tags) + batch.tagging.ids
        lemmas = batch.types.cache(self._new_cache)
        return list(map(lemmas.__getitem__, keys.tolist()))

    def _new_cache(self, types: WordTypes) -> "_Cache":
        return _Cache(self, types.norms)

    @staticmethod
    def keys(norm: str, tag: Tag) -> tuple[str, str]:
        """Where an exception may be listed, the more specific place first."""
        return f"{norm} {tag.upos} {tag.xpos}", f"{norm.lower()} {tag.upos}"

    def lemma(self, norm: str, tag: Tag) -> str:
        if self._overrides and (own := self._overrides.lemma(norm, tag)):
            return own
        if ("." in norm or "@" in norm or ":" in norm) and VERBATIM.fullmatch(norm):
            return norm  # an address
        specific, general = self.keys(norm, tag)
        return self._listed(specific) or self._listed(general) or self._by_rule(norm, tag) or norm


class _Cache(dict[int, str]):
    """Lemmas by word type and tag, as one number."""

    def __init__(self, lemmatizer: Lemmatizer, norms: list[str]) -> None:
        self._lemma, self._tags, self._norms = lemmatizer.lemma, lemmatizer.tags, norms

    def __missing__(self, key: int) -> str:
        word_type, tag = divmod(key, len(self._tags))
        lemma = self[key] = self._lemma(self._norms[word_type], self._tags[tag])
        return lemma
