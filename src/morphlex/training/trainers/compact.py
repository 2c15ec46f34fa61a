"""Train the compact tagger on gold tags alone."""

from morphlex import store
from morphlex.training.examples import Examples, TrainingSettings
from morphlex.training.export import export
from morphlex.training.shape import Shape
from morphlex.training.student import WORDS_A_STEP, Sampler, Stream, Target, train

_EPOCHS, _LEAST_STEPS = 20, 300


def train_compact(examples: Examples, settings: TrainingSettings) -> store.Draft:
    types, ids, opens = examples.sentences
    steps = (settings.epochs or _EPOCHS) * len(ids) // WORDS_A_STEP
    steps = max(steps, 1 if settings.epochs else _LEAST_STEPS)
    shape = Shape(width=96, dilations=(1, 2, 1), steps=steps, most_features=60_000, dropout=0.2)
    stream = Stream(ids, opens, opens, {"tags": Target.of(examples.tags)})
    sampler = Sampler.of_words([stream], types, examples.language, (), shape)
    student = train(sampler, shape, {"tags": len(examples.labels.tags)}, seed=settings.seed)
    return examples.draft("compact").plus(**export(student, sampler, ["tags"]).manifest)
