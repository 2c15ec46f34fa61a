"""Rebuild a language's models, or WordNet's: `python -m morphlex.training.rebuild en`."""

import logging
import os
from pathlib import Path
from typing import Annotated

import typer

from morphlex.errors import ChoiceError, InputError, MorphlexError, require_extra
from morphlex.store import MODELS
from morphlex.training.rebuild import corpora, manifest
from morphlex.training.rebuild.builder import Builder
from morphlex.training.rebuild.stages import GROUPS, all_stages

_CACHE = Path.home() / ".cache" / "morphlex"


def rebuild(
    groups: Annotated[list[str], typer.Argument(help=f"Any of {', '.join(GROUPS)}.")],
    output: Annotated[
        Path | None, typer.Option(help="The model folder. By default, the one in use.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(help="Redo only this model, such as compact.")
    ] = None,
    list_corpora: Annotated[
        bool, typer.Option("--list", help="Show the stages and their corpora, and build nothing.")
    ] = False,
    steps: Annotated[
        int | None, typer.Option(min=1, help="A trial: train each network for so many steps.")
    ] = None,
    cache: Annotated[Path, typer.Option(help="Where labels and checkpoints are kept.")] = _CACHE,
) -> None:
    """Rebuild models from their corpora. A stopped run goes on from its last checkpoint."""
    if steps and not output:
        raise InputError(
            "a trial makes poor models; give --output, to keep them from the real ones"
        )
    builder = Builder(all_stages(), (output or MODELS.root).resolve(), cache, steps)
    wanted = [name for group in groups for name in _chosen(list(builder.stages), group, only)]
    plan = builder.plan(wanted)
    sources = manifest.needed_by(plan)
    if list_corpora:
        print("Stages:", ", ".join(plan))
        for source in sources:
            print(f"\n{source.describe(corpora.missing_files(source))}")
        return

    corpora.require(sources)  # now, and not after hours of training
    require_extra("train", "torch", "transformers", "peft", "onnx", "sklearn")
    from morphlex.training.loop import MOST_STEPS

    MOST_STEPS.set(steps)
    # Later stages load what earlier ones made, here and in any worker process.
    MODELS.root = builder.models
    os.environ["MORPHLEX_MODELS"] = str(builder.models)
    with corpora.only_listed():
        builder.run(plan, again=wanted if only else ())


def _chosen(stages: list[str], group: str, only: list[str] | None) -> list[str]:
    if group not in GROUPS:
        raise ChoiceError.among("language", group, GROUPS)
    names = [it.removeprefix(f"{group}/") for it in stages if it.startswith(f"{group}/")]
    for name in only or ():
        if name not in names:
            raise ChoiceError.among("stage", name, names)
    return [f"{group}/{name}" for name in only or names]


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("morphlex").setLevel(logging.INFO)
    try:
        typer.run(rebuild)
    except MorphlexError as error:
        raise SystemExit(f"morphlex: {error}") from None
