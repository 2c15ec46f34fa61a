"""Persian, whose models depend on each other most, is rebuilt from nothing and then used."""

import json
import os
import subprocess
import sys

import pytest
import tiny_persian

from morphlex.store import MODELS
from morphlex.training.rebuild.recipes import RECIPES

pytestmark = pytest.mark.slow
USE = """
import json, sys, morphlex
doc = morphlex.load("fa")(sys.argv[1])
print(json.dumps({
    "words": list(zip(*map(doc.column, ["norm", "upos", "lemma"]))),
    "ezafe": [word.text for word in doc if word.ezafe],
    "entities": [[span.text, span.label] for span in doc.entities],
    "sounds": doc.tokens[2].pronunciation.ipa,
    "known": len(morphlex.load("fa").language.words),
}))
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs in a folder that has the corpora, and the base model under its usual name."""
    folder = tmp_path_factory.mktemp("rebuild")
    tiny_persian.write_corpora(folder / "corpora")
    tiny_persian.write_base_model(folder / RECIPES["fa"].base)

    def run(*arguments, **variables):
        environment = os.environ | {"MORPHLEX_CORPORA": "corpora", "HF_HUB_OFFLINE": "1"}
        result = subprocess.run(
            [sys.executable, *arguments],
            cwd=folder,
            env=environment | variables,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stderr[-3000:]
        return result

    run.folder = folder
    return run


def rebuild(python):
    options = "--output", "models", "--cache", "cache", "--steps", "40"
    # No model is to be found anywhere else, even while the command starts.
    return python("-m", "morphlex.training.rebuild", "fa", *options, MORPHLEX_MODELS="nothing")


@pytest.fixture(scope="module")
def models(python):
    rebuild(python)
    return python.folder / "models"


def test_every_model_that_ships_is_built(models):
    def names(root):
        return {path.parent.name for path in root.glob("fa/*/model.json")}

    assert names(models) == names(MODELS.root)


def test_the_new_models_analyse_text(python, models):
    (models / "wordnet").symlink_to(MODELS.root / "wordnet")  # it has the kinds of places
    text = "مریم سبد سبز را می خرد ."
    found = json.loads(python("-c", USE, text, MORPHLEX_MODELS="models").stdout)
    assert found.pop("known") < 100
    assert found == {
        "words": [
            ["مریم", "PROPN", "مریم"],
            ["سبد", "NOUN", "سبد"],
            ["سبز", "ADJ", "سبز"],
            ["را", "ADP", "را"],
            ["می\u200cخرد", "VERB", "خرید"],
            [".", "PUNCT", "."],
        ],
        "ezafe": ["سبد"],
        "entities": [["مریم", "PERSON"]],
        "sounds": "sæbz",
    }


def test_a_second_run_has_nothing_to_do(python, models):
    assert "building" not in rebuild(python).stderr
