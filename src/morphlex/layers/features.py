"""The tags again, with the features that the language's morphology adds to the treebank's."""

from collections.abc import Iterable

from morphlex.documents.batch import Batch
from morphlex.documents.columns import TagColumn
from morphlex.documents.layer import Layer
from morphlex.documents.tags import Tag, Tagging
from morphlex.documents.word_types import Numbering
from morphlex.languages.morphology import Morphology, merged
from morphlex.layers.readings import ByReading, Readings
from morphlex.layers.setup import Setup
from morphlex.layers.tags import Tags


class Features(Layer[Tagging]):
    """Apart from `Tags`, so that those who read only parts of speech don't wait for it."""

    name, rank = "features", 3
    columns = (TagColumn("feats"),)
    needs, part_of = (Tags,), Tags

    def __init__(self, setup: Setup) -> None:
        self._morphology = setup.language.morphology
        self._enriched = ByReading(self._enrich)

    def __call__(self, batch: Batch) -> Tagging:
        if type(self._morphology).features is Morphology.features:
            return Tags.of(batch)
        numbering = Numbering()
        ids = numbering(self._enriched(batch))
        return Tagging(ids, [Tag(*each.split("\t")) for each in numbering.since(0)])

    def _enrich(self, batch: Batch, readings: Readings) -> Iterable[str]:
        for norm, tag in zip(readings.norms, readings.tags, strict=True):
            more = self._morphology.features(norm, tag)
            yield "\t".join(tag._replace(feats=merged(tag.feats, more)) if more else tag)
