"""Every stage of a rebuild, and the stages whose results it reads."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from morphlex import store
from morphlex.languages import get_language
from morphlex.training import lexicons, trainers
from morphlex.training.examples import Examples, TrainingSettings
from morphlex.training.rebuild.recipes import RECIPES, Recipe
from morphlex.training.rebuild.recipes.recipe import Lesson, TreebankTeaching

GROUPS = (*RECIPES, "wordnet")
# What `load` needs to go from text to tags and lemmas.
_PIPELINE = ("lexicon", "lemmas", "tokenizer", "compact")
# What `cut_into_words` needs. Some lessons' corpora are raw text.
_WORDS = ("lexicon", "tokenizer", "frequency")
_DRAFT = "draft-tokenizer"


class Job(NamedTuple):
    """The folders of one run of a stage."""

    output: Path
    scratch: Path  # kept between runs, for as long as the stage's inputs stay the same
    inputs: Mapping[str, Path]  # the output of each stage that it needs, by the name in `needs`
    is_trial: bool = False

    @property
    def checkpoint(self) -> Path:
        return self.scratch / "checkpoint"


class Stage(NamedTuple):
    build: Callable[[Job], None]
    needs: tuple[str, ...] = ()  # as "lexicon" in its own group, and "en/lexicon" in another
    ships: bool = True  # or else its output stays in the cache, as labels do


def all_stages() -> dict[str, Stage]:
    """By their full names, such as "en/compact"."""
    groups = {code: _stages_of(recipe) for code, recipe in RECIPES.items()}
    groups["wordnet"] = _wordnet_stages()
    return {
        f"{group}/{name}": stage
        for group, stages in groups.items()
        for name, stage in stages.items()
    }


def _stages_of(recipe: Recipe) -> dict[str, Stage]:
    stages = {
        "lexicon": Stage(partial(_lexicon, recipe)),
        "lemmas": Stage(partial(_lemmas, recipe), ("lexicon",)),
    }
    for kind in trainers.TRAINERS:
        if kind != "compact":
            stages[kind] = Stage(partial(_classic_tagger, recipe, kind), ("lexicon",))
    stages |= {
        "tokenizer": Stage(partial(_tokenizer, recipe), ("lexicon",)),
        "transformer": Stage(partial(_teacher, recipe, recipe.tags), ("lexicon",)),
        "labels": _labelling(recipe, recipe.tags, "transformer"),
        "compact": Stage(partial(_default_tagger, recipe), ("lexicon", "labels")),
    }
    if teaching := recipe.treebank_teaching:
        stages["teacher"] = Stage(partial(_treebank_teacher, recipe, teaching), ships=False)
        # The tokenizer learns from the labels, so a draft of it cuts the text to be labelled.
        stages[_DRAFT] = stages["tokenizer"]._replace(ships=False)
        stages["labels"] = _labelling(recipe, recipe.tags, "teacher", _DRAFT)
        stages["tokenizer"] = stages["tokenizer"]._replace(needs=("lexicon", "labels"))
    for layer, lesson in recipe.lessons.items():
        teacher, labels = f"{layer}-teacher", f"{layer}-labels"
        stages[teacher] = Stage(partial(_teacher, recipe, lesson), _WORDS, ships=False)
        stages[labels] = _labelling(recipe, lesson, teacher)
        stages[layer] = Stage(partial(_layer_tagger, recipe, layer), (*_WORDS, "labels", labels))
    for name, make in recipe.own_models.items():
        stages[name] = Stage(partial(_save, make), _PIPELINE)
    for name, needs in recipe.needs.items():
        stages[name] = stages[name]._replace(needs=needs)
    return {name: stage for name, stage in stages.items() if name not in recipe.unshipped}


def _wordnet_stages() -> dict[str, Stage]:
    english = tuple(f"en/{name}" for name in _PIPELINE)
    # Persian words are cleaned, to be looked up, with the help of the Persian lexicon.
    return {
        "synsets": Stage(_synsets, ("fa/lexicon",)),
        "senses": Stage(_senses, ("synsets", *english)),
        "related": Stage(_related, ("synsets", "senses", "fa/lexicon", *english)),
    }


def _labelling(
    recipe: Recipe, lesson: Callable[[], Lesson], teacher: str, tokenizer: str = "tokenizer"
) -> Stage:
    return Stage(partial(_labels, recipe, lesson, teacher), (teacher, tokenizer), ships=False)


def _save(make: Callable[[], store.Draft], job: Job) -> None:
    make().save(job.output)


def _lexicon(recipe: Recipe, job: Job) -> None:
    lexicons.save_tables(get_language(recipe.code), "lexicon", recipe.lexicon())


def _lemmas(recipe: Recipe, job: Job) -> None:
    language = get_language(recipe.code)
    exceptions = lexicons.learn_lemma_exceptions(language, *recipe.lemma_sources())
    lexicons.save_tables(language, "lemmas", {"exceptions": exceptions})


def _classic_tagger(recipe: Recipe, kind: str, job: Job) -> None:
    examples = Examples.of(recipe.gold(), get_language(recipe.code))
    trainers.fit(kind, examples, TrainingSettings(rules=recipe.rules)).save(job.output)


# The rest import PyTorch only when they run, so that listing the corpora doesn't need it.


def _tokenizer(recipe: Recipe, job: Job) -> None:
    from morphlex.training.rebuild.tokenizer import train_tokenizer

    train_tokenizer(recipe, job.output, job.checkpoint, job.inputs.get("labels"))


def _teacher(recipe: Recipe, make_lesson: Callable[[], Lesson], job: Job) -> None:
    from morphlex.training.transformer import train_transformer

    lesson = make_lesson()
    train_transformer(
        get_language(recipe.code),
        lesson.teacher_corpora,
        base=recipe.base,
        epochs=lesson.teacher_epochs,
        checkpoint=job.checkpoint,
    ).save(job.output)


def _treebank_teacher(recipe: Recipe, teaching: TreebankTeaching, job: Job) -> None:
    from morphlex.training.rebuild.treebank_teacher import train_teacher

    epochs, respellings = teaching
    train_teacher(
        recipe.gold(),
        base=recipe.base,
        epochs=epochs,
        respellings=respellings,
        checkpoint=job.checkpoint,
    ).draft().save(job.output)


def _labels(recipe: Recipe, make_lesson: Callable[[], Lesson], teacher: str, job: Job) -> None:
    from morphlex.training.rebuild.labels import Labeller, label
    from morphlex.training.rebuild.teacher import TagLabeller
    from morphlex.training.rebuild.treebank_labels import TreebankLabeller

    lesson, language = make_lesson(), get_language(recipe.code)
    if job.is_trial:
        lesson = lesson._replace(words_to_label=1)  # which stops after the first shard
    model = store.Model.open(job.inputs[teacher])
    labeller: Labeller = (
        TreebankLabeller(model) if "relations" in model.manifest else TagLabeller(model, language)
    )
    label(labeller, language, lesson, job.output, job.inputs.get(_DRAFT))


def _default_tagger(recipe: Recipe, job: Job) -> None:
    from morphlex.training.rebuild.distillation import distil

    distil(recipe, recipe.tags(), job.inputs["labels"], job.checkpoint).save(job.output)


def _layer_tagger(recipe: Recipe, layer: str, job: Job) -> None:
    from morphlex.training.rebuild.distillation import distil

    lesson, labels = recipe.lessons[layer](), job.inputs[f"{layer}-labels"]
    draft = distil(recipe, lesson, labels, job.checkpoint, job.inputs["labels"])
    draft.plus(layer=layer).save(job.output)


def _synsets(job: Job) -> None:
    from morphlex.training.rebuild.wordnet.database import compile_database

    compile_database().save(job.output)


def _senses(job: Job) -> None:
    from morphlex.training.rebuild.wordnet.senses import train_senses

    train_senses(job.scratch).save(job.output)


def _related(job: Job) -> None:
    from morphlex.training.rebuild.wordnet.related import compile_related

    compile_related().save(job.output)
