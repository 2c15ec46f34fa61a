"""The pipeline for each text and paragraph, where the user has named no language."""

from collections.abc import Callable, Iterable
from functools import partial

from morphlex.errors import MorphlexError
from morphlex.formats.readers import InputDocument
from morphlex.languages import DEFAULT, get_language
from morphlex.languages.scripts import language_of
from morphlex.layers.registry import Kind
from morphlex.pipeline import Pipeline, batcher_of
from morphlex.streaming import Assignment


class Pipelines:
    """The one that was named, or else one for each language, which `tell` hears of once."""

    def __init__(
        self,
        load: Callable[[str], Pipeline],
        named: Pipeline | None,
        tell: Callable[[str], object] = id,
    ) -> None:
        self.named, self._load, self._tell = named, load, tell
        self._kinds: list[Kind] = []
        self._loaded: dict[str, Pipeline] = {}
        self._announced: set[str] = set()
        self._unusable: set[str] = set()

    def require(self, kinds: Iterable[Kind]) -> None:
        """From now on, a pipeline that lacks one of these layers is refused."""
        self._kinds = list(kinds)
        if self.named:
            self._checked(self.named)

    def for_text(self, text: str, place: str) -> Pipeline:
        """For one short text, which is refused if it is plainly foreign."""
        return self.named or self.for_language(language_of(text, place), place)

    def for_language(self, code: str | None, place: str) -> Pipeline:
        """For the language that was found in the text at `place`, if any was."""
        if self.named:
            return self.named
        key = code or DEFAULT
        if key not in self._loaded:
            self._loaded[key] = self._checked(self._load(key))
        if code and code not in self._announced:
            self._announced.add(code)
            name = get_language(code).name
            self._tell(f"reading {place} as {name} ({code}), by its script and words")
        return self._loaded[key]

    def assign(self, document: InputDocument, code: str | None) -> Assignment:
        """`code` is the language that prevails in the document."""
        if self.named:
            return Assignment(document, self.named)
        nlp = self.for_language(code, document.name)
        return Assignment(document, nlp, partial(self._for_paragraph, document, nlp), self._tell)

    def _for_paragraph(self, document: InputDocument, usual: Pipeline, code: str) -> Pipeline:
        """An English paragraph must not stop the pronunciation of the Persian text around it."""
        if code not in self._unusable:
            try:
                return self.for_language(code, f"part of {document.name}")
            except MorphlexError as error:
                self._unusable.add(code)
                name = get_language(code).name
                self._tell(f"{name} paragraphs are read as the text around them is: {error}")
        return usual

    def _checked(self, nlp: Pipeline) -> Pipeline:
        for kind in self._kinds:
            batcher_of(nlp).setup.require(kind)
        return nlp
