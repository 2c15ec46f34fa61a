"""Rebuild a language's models, or WordNet's: `python -m morphlex.training.rebuild en`."""

import logging
import shutil
from pathlib import Path
from typing import Annotated

import typer

from morphlex import store
from morphlex.errors import ChoiceError, MorphlexError, require_extra
from morphlex.languages import get_language
from morphlex.store import MODELS
from morphlex.training import lexicons, trainers
from morphlex.training.examples import Examples, Settings
from morphlex.training.rebuild.recipes import RECIPES, Recipe
from morphlex.training.rebuild.recipes.recipe import Lesson

log = logging.getLogger("morphlex")
_CACHE = Path.home() / ".cache" / "morphlex"


def rebuild(
    language: str,
    only: Annotated[
        list[str] | None, typer.Option(help="Redo only this model, such as compact.")
    ] = None,
    cache: Annotated[Path, typer.Option(help="Where labels and checkpoints are kept.")] = _CACHE,
) -> None:
    """Rebuild the models in place. A stopped run goes on from its last checkpoint."""
    require_extra("train", "torch", "transformers", "peft", "onnx")
    if language not in (*RECIPES, "wordnet"):
        raise ChoiceError.among("language", language, [*RECIPES, "wordnet"])
    recipe = RECIPES.get(language)
    stages = _stages(recipe) if recipe else ["synsets", "senses", "related"]
    if unknown := set(only or ()) - set(stages):
        raise ChoiceError.among("stage", unknown.pop(), stages)
    cache /= language
    cache.mkdir(parents=True, exist_ok=True)
    for stage in only or stages:
        done, checkpoint = cache / f"{stage}.done", cache / f"{stage}.checkpoint"
        if only or not done.exists():
            log.info("building %s/%s", language, stage)
            done.unlink(missing_ok=True)
            if recipe:
                _build(stage, recipe, cache, checkpoint)
            else:
                _build_wordnet(stage, cache).save(MODELS.folder(language, stage))
            checkpoint.unlink(missing_ok=True)
            done.touch()


def _stages(recipe: Recipe) -> list[str]:
    """In an order in which each finds those that it needs."""
    early = ["lexicon", *(it for it in recipe.own_models if it == "joiner"), "lemmas", "tokenizer"]
    stages = [
        *early,
        "transformer",
        "labels",
        *trainers.TRAINERS,
        *recipe.lessons,
        *recipe.own_models,
    ]
    return [each for each in dict.fromkeys(stages) if each not in recipe.unshipped]


def _build_wordnet(stage: str, cache: Path) -> store.Draft:
    from morphlex.training.rebuild.wordnet import database, related, senses

    if stage == "senses":
        return senses.train_senses(cache)
    return database.compile_database() if stage == "synsets" else related.compile_related()


def _build(stage: str, recipe: Recipe, cache: Path, checkpoint: Path) -> None:
    from morphlex.training.rebuild.distillation import distil
    from morphlex.training.rebuild.labels import label
    from morphlex.training.rebuild.tokenizer import train_tokenizer

    language, output = get_language(recipe.code), MODELS.folder(recipe.code, stage)
    tagged = cache / "labels"
    match stage:
        case "lexicon":
            lexicons.save_tables(language, stage, recipe.lexicon())
        case "lemmas":
            exceptions = lexicons.learn_lemma_exceptions(language, *recipe.lemma_sources())
            lexicons.save_tables(language, stage, {"exceptions": exceptions})
        case "tokenizer":
            train_tokenizer(recipe, output, checkpoint)
        case "transformer":
            _teach(recipe, recipe.tags(), output, tagged, checkpoint)
        case "labels":
            label(MODELS.open(recipe.code, "transformer"), recipe.tags(), tagged)
        case "compact":
            distil(recipe, recipe.tags(), tagged, checkpoint).save(output)
        case _ if stage in recipe.own_models:
            recipe.own_models[stage]().save(output)
        case _ if stage in recipe.lessons:
            # These teachers don't ship. They and their labels stay in the cache for the next run.
            lesson, teacher = recipe.lessons[stage](), cache / f"{stage}-teacher"
            labels = cache / f"{stage}-labels"
            if not teacher.exists():
                _teach(recipe, lesson, teacher, labels, checkpoint)
            label(store.Model.open(teacher), lesson, labels)
            distil(recipe, lesson, labels, checkpoint, tagged).plus(layer=stage).save(output)
        case _:
            examples = Examples.of(recipe.gold(), language)
            trainers.fit(stage, examples, Settings(rules=recipe.rules)).save(output)


def _teach(recipe: Recipe, lesson: Lesson, output: Path, labels: Path, checkpoint: Path) -> None:
    from morphlex.training.transformer import train_transformer

    shutil.rmtree(labels, ignore_errors=True)  # they were another teacher's
    train_transformer(
        get_language(recipe.code),
        lesson.teacher_corpora,
        base=recipe.base,
        epochs=lesson.teacher_epochs,
        checkpoint=checkpoint,
    ).save(output)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    try:
        typer.run(rebuild)
    except MorphlexError as error:
        raise SystemExit(f"morphlex: {error}") from None
