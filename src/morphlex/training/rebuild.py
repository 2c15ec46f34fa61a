"""Rebuild a language's shipped models: `python -m morphlex.training.rebuild en`."""

import logging
import shutil
from pathlib import Path
from typing import Annotated

import typer

from morphlex import store
from morphlex.errors import ChoiceError, MorphlexError, require_extra
from morphlex.languages import get_language
from morphlex.training import lexicons, trainers
from morphlex.training.examples import Examples, Settings
from morphlex.training.recipes import RECIPES, Recipe

log = logging.getLogger("morphlex")
STAGES = ("lexicon", "lemmas", "segmenter", "transformer", "labels", *trainers.TRAINERS)
_CACHE = Path.home() / ".cache" / "morphlex"


def rebuild(
    language: str,
    only: Annotated[
        list[str] | None, typer.Option(help=f"Redo one of: {', '.join(STAGES)}.")
    ] = None,
    cache: Annotated[Path, typer.Option(help="Where labels and checkpoints are kept.")] = _CACHE,
) -> None:
    """Rebuild the models in place. A stopped run goes on from its last checkpoint."""
    require_extra("train", "torch", "transformers", "peft", "onnx")
    for kind, name, choices in [
        ("language", language, RECIPES),
        *(("stage", each, STAGES) for each in only or ()),
    ]:
        if name not in choices:
            raise ChoiceError.among(kind, name, choices)
    cache /= language
    cache.mkdir(parents=True, exist_ok=True)
    for stage in only or [each for each in STAGES if each not in RECIPES[language].unshipped]:
        done, checkpoint = cache / f"{stage}.done", cache / f"{stage}.checkpoint"
        if only or not done.exists():
            log.info("building %s/%s", language, stage)
            done.unlink(missing_ok=True)
            _build(stage, RECIPES[language], cache / "labels", checkpoint)
            checkpoint.unlink(missing_ok=True)
            done.touch()


def _build(stage: str, recipe: Recipe, label_folder: Path, checkpoint: Path) -> None:
    language, output = get_language(recipe.code), store.SHIPPED / recipe.code / stage
    match stage:
        case "lexicon":
            lexicons.save_tables(language, stage, recipe.lexicon())
        case "lemmas":
            exceptions = lexicons.learn_lemma_exceptions(language, *recipe.lemma_sources())
            lexicons.save_tables(language, stage, {"exceptions": exceptions})
        case "segmenter":
            from morphlex.training.segmenter import train_segmenter

            train_segmenter(recipe, output, checkpoint)
        case "transformer":
            from morphlex.training.transformer import train_transformer

            shutil.rmtree(label_folder, ignore_errors=True)  # they were another teacher's
            corpora, epochs = recipe.teacher_corpora(), recipe.teacher_epochs
            train_transformer(
                language, corpora, base=recipe.base, epochs=epochs, checkpoint=checkpoint
            ).save(output)
        case "labels":
            from morphlex.training.labels import label

            label(recipe, label_folder)
        case "compact":
            from morphlex.training.distillation import distil

            distil(recipe, recipe.tagger, label_folder, checkpoint).save(output)
        case _:
            examples = Examples.of(recipe.gold(), language)
            trainers.fit(stage, examples, Settings(rules=recipe.rules)).save(output)


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    try:
        typer.run(rebuild)
    except MorphlexError as error:
        raise SystemExit(f"morphlex: {error}") from None
