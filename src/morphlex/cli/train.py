"""`morphlex train`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from morphlex import store
from morphlex.cli import options
from morphlex.documents.conllu import SentenceRecord
from morphlex.errors import InputError, require_extra
from morphlex.pipeline import Pipeline


def train(
    corpus: options.Treebanks,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the model.")],
    tagger: Annotated[str, typer.Option(help="The tagger to train.")] = "transformer",
    lang: options.Lang = None,
    base_model: options.BaseModel = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the corpus.")] = 3,
    seed: int = 0,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Train a tagger on your own treebank, for `--model` and `morphlex.load`."""
    options.choose("tagger to train", tagger, {"transformer": None})
    require_extra("transformer", "torch", "transformers", "peft")
    if (
        output.exists()
        and not (output / store.MANIFEST).exists()
        and (output.is_file() or any(output.iterdir()))
    ):
        raise InputError(f"{output} holds something that is not a model; choose a new folder")
    sentences = options.read_treebanks(corpus, encoding)
    shipped = options.Pipelines(lang, None).for_treebank(sentences, corpus[0])
    if not any(any(word.tag) for sentence in sentences for word in sentence.words):
        raise InputError(f"{corpus[0]} has no tags; fill in its UPOS or XPOS column")
    _supply_upos(sentences, shipped)
    if base_model is None:
        base_model = store.Model.open(store.SHIPPED / shipped.language.code / tagger).manifest[
            "base"
        ]
    elif Path(base_model).is_dir():
        base_model = str(Path(base_model).resolve())
    output.mkdir(parents=True, exist_ok=True)  # a bad path should fail before the long part

    from morphlex.training.transformer import train_transformer

    logging.basicConfig(format="morphlex: %(message)s")
    logging.getLogger("morphlex").setLevel(logging.INFO)
    train_transformer(
        shipped.language, [sentences], output, base=base_model, epochs=epochs, seed=seed
    )
    options.say(f"saved the model in {output}")


def _supply_upos(sentences: list[SentenceRecord], shipped: Pipeline) -> None:
    """Lemmas need UPOS. A corpus with only the shipped model's XPOS can borrow its mapping."""
    from morphlex.training.corpora import retag

    upos = {tag.xpos: tag.upos for tag in reversed(shipped.tags)}
    tags = [word.tag for sentence in sentences for word in sentence.words]
    if not any(tag.upos for tag in tags) and sum(tag.xpos in upos for tag in tags) > 0.99 * len(
        tags
    ):
        retag(sentences, lambda tag: tag._replace(upos=upos.get(tag.xpos, "X")))
