"""What is said aloud: the ezafe, which isn't written, and each token's pronunciation."""

from pathlib import Path

import numpy as np

from morphlex.documents.batch import WORD, Batch
from morphlex.documents.bracketing import OUTSIDE
from morphlex.documents.columns import Column, TokenColumn
from morphlex.documents.layer import Layer, Option
from morphlex.documents.morphemes import Pronunciation
from morphlex.layers.setup import Setup, read_file
from morphlex.layers.tags import Tags, run_tagger
from morphlex.store import MODELS
from morphlex.taggers import open_tagger
from morphlex.taggers.tagger import TaggerOptions

PRONUNCIATIONS = Option(
    "pronunciations", Path, read_file, "Your own Persian words and their sounds, which win."
)
_ONLY_PERSIAN = "it is for Persian, so leave it out"
_FIELDS = {"ipa": str, "syllables": list[str], "stress": np.int32, "spoken": str}


class Ezafe(Layer[list[bool]]):
    name, rank = "ezafe", 20
    columns = (
        Column[bool]("ezafe", bool, misc={"Ezafe": lambda has: "Yes" if has else ""}, on_page={}),
    )

    @classmethod
    def why_missing(cls, setup: Setup) -> str:
        return "" if MODELS.has(setup.language.code, cls.name) else _ONLY_PERSIAN

    def __init__(self, setup: Setup) -> None:
        model = MODELS.open(setup.language.code, self.name)
        self._tagger = open_tagger(model, setup.language, TaggerOptions())
        self._is_marked = np.array([tag.short != OUTSIDE for tag in self._tagger.labels.tags])

    def __call__(self, batch: Batch) -> list[bool]:
        return self._is_marked[run_tagger(self._tagger, batch)].tolist()


class Speech(Layer[list[Pronunciation | None]]):
    name, rank = "pronunciation", 21
    columns = (
        TokenColumn[Pronunciation](
            "pronunciation",
            _FIELDS,
            as_data=lambda sound: {name: getattr(sound, name) for name in _FIELDS},
            cells={"pronunciation": str},
        ),
    )
    needs = (Tags, Ezafe)
    options = (PRONUNCIATIONS,)

    @classmethod
    def why_missing(cls, setup: Setup) -> str:
        return "" if MODELS.has(setup.language.code, cls.name) else _ONLY_PERSIAN

    def __init__(self, setup: Setup) -> None:
        self._speak = setup.language.speaker(setup.option(PRONUNCIATIONS))

    def __call__(self, batch: Batch) -> list[Pronunciation | None]:
        result: list[Pronunciation | None] = [None] * len(batch)
        firsts = np.flatnonzero(batch.words.opens > WORD).tolist()
        sounds = self._speak(batch, Tags.of(batch), Ezafe.of(batch))
        for first, sound in zip(firsts, sounds, strict=True):
            result[first] = sound
        return result
