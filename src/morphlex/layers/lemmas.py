"""Lemmas: a table of exceptions learnt from a treebank, then the language's rules."""

from collections.abc import Mapping

from morphlex.documents.batch import Batch
from morphlex.documents.columns import Column
from morphlex.documents.layer import Layer
from morphlex.documents.tags import Tag
from morphlex.languages.language import Language
from morphlex.layers.overrides import Overrides
from morphlex.layers.readings import ByReading
from morphlex.layers.setup import Setup
from morphlex.layers.tags import Tags
from morphlex.pieces import VERBATIM
from morphlex.store import MODELS

NO_UPOS = "its tags have no UPOS, so train it with --upos-map"


class Lemmas(Layer[list[str]]):
    name, rank = "lemmas", 1
    columns = (Column[str]("lemma"),)
    needs = (Tags,)

    @classmethod
    def why_missing(cls, setup: Setup) -> str:
        return "" if "upos" in setup.tag_parts else NO_UPOS

    def __init__(self, setup: Setup) -> None:
        source = MODELS.find(setup.language.code, self.name) or setup.model
        has_table = "exceptions.tsv" in source.manifest["files"]
        exceptions = source.table("exceptions") if has_table else {}
        self.lemma = Lemmatizer(setup.language, exceptions, setup.layer(Tags).overrides).lemma
        self._by_reading = ByReading(lambda _, new: map(self.lemma, new.norms, new.tags))

    def __call__(self, batch: Batch) -> list[str]:
        return self._by_reading(batch)


class Lemmatizer:
    def __init__(
        self,
        language: Language,
        exceptions: Mapping[str, str],
        overrides: Overrides | None = None,
    ) -> None:
        self._overrides = overrides
        self._by_rule = language.lemma
        self._listed = exceptions.get
        self._listed_words = {key.partition(" ")[0].lower() for key in exceptions}

    @staticmethod
    def keys(norm: str, tag: Tag) -> tuple[str, str]:
        """Where an exception may be listed, the more specific place first."""
        return f"{norm} {tag.upos} {tag.xpos}", f"{norm.lower()} {tag.upos}"

    def lemma(self, norm: str, tag: Tag) -> str:
        if self._overrides and (own := self._overrides.lemma(norm, tag)):
            return own
        if ("." in norm or "@" in norm or ":" in norm) and VERBATIM.fullmatch(norm):
            return norm  # an address
        if norm.lower() in self._listed_words:
            specific, general = self.keys(norm, tag)
            if listed := self._listed(specific) or self._listed(general):
                return listed
        return self._by_rule(norm, tag) or norm
