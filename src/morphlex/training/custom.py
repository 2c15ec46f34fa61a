"""Train a tagger on a user's own corpus."""

import logging
from pathlib import Path

from morphlex import arguments, store, taggers
from morphlex.documents.records import Treebank, retag
from morphlex.documents.tags import UPOS
from morphlex.errors import ChoiceError, InputError
from morphlex.formats.sources import FilePath, TextFile
from morphlex.formats.tagged_corpus import TaggedCorpus, read_corpus
from morphlex.languages import GENERIC, SHIPPED, get_language
from morphlex.languages.language import Language
from morphlex.loading import load
from morphlex.pipeline import Pipeline
from morphlex.store import MODELS
from morphlex.taggers.tagger import TaggerOptions
from morphlex.taggers.vocabulary import known_words
from morphlex.training import lexicons, output_folder, trainers
from morphlex.training.examples import Examples, TrainingSettings

log = logging.getLogger(__name__)
MOST_TAGS = 1000
_TRANSFORMER_EPOCHS = 3
_MULTILINGUAL_BASE = "FacebookAI/xlm-roberta-base"


def train(
    corpus: TaggedCorpus,
    output: FilePath,
    *,
    tagger: str = "crf",
    layer: str = "tags",
    lang: str | None = None,
    seed: int = 0,
    epochs: int | None = None,
    order: int | None = None,
    rules: FilePath | None = None,
    upos_map: FilePath | None = None,
    base_model: FilePath | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
) -> Pipeline:
    """Train a tagger, save it in the folder `output`, and return its pipeline.

    Args:
        corpus: Files or folders; or sentences, each a list of (word, tag) or a table of those two
            columns.
        output: A folder that is new, empty, or holds a model, which is then replaced.
        tagger: Which kind to train, such as "crf", "hmm" or "compact".
        layer: "tags"; or "chunks" or "entities", for a corpus of IOB tags.
        lang: The text handling: "en", "fa", "ne" or "generic". By default, by the corpus's words.
        seed: The same seed gives the same model.
        epochs: Passes over the corpus, for the taggers that make them.
        order: How many tags in a row count, from 1 to 3, for "ngram", "hmm" and "hybrid".
        rules: A rule file to start from, for "rules" and "hybrid".
        upos_map: A file of the corpus's tags and their UPOS, which lemmas need.
        base_model: The transformer's pretrained model: a folder, or a name on Hugging Face.
        format: The files' format, such as "conllu" or "word/TAG". By default, by their content.
        encoding: The files' encoding.
    """
    if arguments.text(tagger, "tagger") not in taggers.TAGGERS:
        raise ChoiceError.among("tagger", tagger, taggers.TAGGERS)
    folder, encoding = arguments.path("output", output), arguments.text(encoding, "encoding")
    lang = None if lang is None else arguments.text(lang, "lang")
    seed = arguments.whole_number("seed", seed)
    epochs = None if epochs is None else arguments.whole_number("epochs", epochs, least=1)
    order = None if order is None else arguments.whole_number("order", order)
    upos_file = _file("upos_map", upos_map, encoding)
    if base_model is not None:
        arguments.path("base_model", base_model)
    rule_file = _file("rules", rules, encoding)
    base = None if base_model is None else str(base_model)
    taggers.check_options(tagger, TaggerOptions(order, rule_file, base_model=base))
    trainers.check_installed(tagger)
    output_folder.check(folder, rule_file, taggers.takes(tagger, "rules"))
    sentences = read_corpus(corpus, format, encoding, layer)
    language = get_language(lang or _language_of(sentences))
    _check_tags(sentences)
    if layer == "tags":
        _supply_upos(sentences, language, upos_file)

    examples = Examples.of(sentences, language)
    sizes = len(sentences), len(examples.tags), len(examples.labels)
    log.info("training %s on %d sentences, %d words and %d tags", tagger, *sizes)
    if tagger == "transformer":
        draft = _transformer(examples, sentences, base, epochs or _TRANSFORMER_EPOCHS, seed)
    else:
        draft = trainers.fit(
            tagger, examples, TrainingSettings(seed, epochs, order or 3, rule_file)
        )
    if layer != "tags":
        draft = draft.plus(layer=layer)
    elif language.code not in SHIPPED:
        lemmas = lexicons.learn_lemma_exceptions(language, sentences)
        draft = draft.plus({"exceptions.tsv": store.table_file(lemmas)})
    output_folder.save(draft, folder)
    log.info("saved the model in %s", folder)
    return load(folder)


def _file(name: str, path: FilePath | None, encoding: str) -> TextFile | None:
    return None if path is None else TextFile.read(arguments.path(name, path), encoding)


def _transformer(
    examples: Examples, sentences: Treebank, base: str | None, epochs: int, seed: int
) -> store.Draft:
    from morphlex.training.transformer import train_transformer

    language = examples.language
    if base is None and language.code in SHIPPED:
        base = MODELS.open(language.code, "transformer").manifest["base"]
    elif base is not None and Path(base).is_dir():
        base = str(Path(base).resolve())
    base = base or _MULTILINGUAL_BASE
    draft = train_transformer(language, [sentences], base=base, epochs=epochs, seed=seed)
    return examples.draft("transformer").plus(**draft.manifest)


def _language_of(sentences: Treebank) -> str:
    """The script won't do here: a German corpus must not get English clitics and lemmas."""
    forms = [
        word.form for each in sentences[:2000] for word in each.words if word.form[0].isalpha()
    ]
    code = GENERIC
    for candidate in SHIPPED:
        known = known_words(MODELS.open(candidate, "frequency"))
        norms = get_language(candidate).clean(forms)
        if 2 * sum(norm.lower() in known for norm in norms) > len(forms):
            code = candidate
    log.info(
        "reading the corpus as %s; for other text handling, give --lang", get_language(code).name
    )
    return code


def _check_tags(sentences: Treebank) -> None:
    for number, sentence in enumerate(sentences, 1):
        if untagged := [word.form for word in sentence.words if not word.tag.short]:
            raise InputError(
                f"{untagged[0]!r} in sentence {number} has no tag; give it a UPOS or XPOS"
            )
    labels = {(word.tag.upos, word.tag.xpos) for each in sentences for word in each.words}
    if len(labels) > MOST_TAGS:
        raise InputError(
            f"the corpus has over {MOST_TAGS} tags; check that each word is before its tag"
        )


def _supply_upos(sentences: Treebank, language: Language, upos_map: TextFile | None) -> None:
    """From the user's table, or from the language's own if the tag set is one that it knows."""
    tags = [word.tag for sentence in sentences for word in sentence.words]
    names = dict.fromkeys(tag.xpos for tag in tags)
    if upos_map:
        table = _read_upos_map(upos_map)
        if missing := [name for name in names if name not in table]:
            raise InputError(f"{upos_map.name} lacks the tags {' '.join(missing)}; add their UPOS")
    elif any(tag.upos for tag in tags):
        return
    else:
        shipped = MODELS.open(language.code, "frequency").tags if language.code in SHIPPED else []
        tables = (
            {tag.xpos: tag.upos for tag in reversed(shipped)},
            {
                name: upos
                for name, upos in zip(names, map(language.upos_of, names), strict=True)
                if upos
            },
        )
        fitting = (each for each in tables if sum(t.xpos in each for t in tags) > 0.98 * len(tags))
        if not (table := next(fitting, {})):
            log.info("the tags have no UPOS, so the model gives no lemmas; see --upos-map")
            return
    retag(sentences, lambda tag: tag._replace(upos=table.get(tag.xpos, "X")))


def _read_upos_map(file: TextFile) -> dict[str, str]:
    rows, width, tag, upos = file.rows, 2, 0, 1
    for index, (_, cells) in enumerate(rows[:5]):  # a header may stand below a title
        names = [cell.lower() for cell in cells]
        if "upos" in names and len(names) > 1:
            rows, width, upos = rows[index + 1 :], len(names), names.index("upos")
            others = [column for column in range(width) if column != upos]
            tag = next((it for it in others if names[it] in ("tag", "xpos")), others[0])
            break
    table = {}
    for number, cells in rows:
        is_whole = max(tag, upos) < len(cells) <= width and cells[tag]
        if not is_whole or cells[upos].upper() not in UPOS:
            raise InputError.at(file.name, number, f"give a tag and one of {' '.join(UPOS)}")
        table[cells[tag]] = cells[upos].upper()
    return table
