"""The order of a rebuild, what it passes over, and the manifest of its corpora."""

import re
from fnmatch import filter as matching
from pathlib import Path

import pytest

from morphlex import MorphlexError, store
from morphlex.store import MODELS
from morphlex.training.rebuild import corpora, manifest
from morphlex.training.rebuild.__main__ import rebuild
from morphlex.training.rebuild.builder import Builder
from morphlex.training.rebuild.stages import Stage, all_stages

STAGES = all_stages()


def test_each_shipped_model_has_a_stage():
    shipped = {f"{it.parts[-3]}/{it.parts[-2]}" for it in MODELS.root.glob("*/*/model.json")}
    assert shipped == {name for name, stage in STAGES.items() if stage.ships}


@pytest.mark.parametrize(
    "order",
    [
        ["fa/lexicon", "fa/crf", "fa/joiner", "fa/tokenizer", "fa/compact", "fa/pronunciation"],
        ["fa/lexicon", "wordnet/synsets", "en/morphemes"],
        ["en/labels", "en/compact", "wordnet/senses", "wordnet/related"],
    ],
)
def test_an_empty_folder_gets_what_a_model_needs_first(tmp_path, order):
    plan = Builder(STAGES, tmp_path, tmp_path).plan(order[-1:])
    assert [name for name in plan if name in order] == order


def test_a_needed_model_that_is_there_is_kept(tmp_path):
    assert Builder(STAGES, MODELS.root, tmp_path).plan(["fa/compact"]) == [
        "fa/labels",
        "fa/compact",
    ]


@pytest.fixture
def toy(tmp_path):
    """Runs a chain of three stages, and gives the names of those that were built."""

    def run(models="models", again=(), steps=None, word="cat", failing=None):
        built = []

        def stage(name, *needs, ships=True):
            def build(job):
                if name == failing:
                    raise KeyboardInterrupt
                built.append(name)
                store.Draft({"word.txt": word.encode()}).save(job.output)

            return Stage(build, needs, ships)

        stages = {
            "xx/student": stage("student", "labels"),
            "xx/labels": stage("labels", "teacher", ships=False),
            "xx/teacher": stage("teacher"),
        }
        builder = Builder(stages, tmp_path / models, tmp_path / "cache", steps)
        builder.run(builder.plan(again or stages), again)
        return built

    return run


def test_a_stopped_run_goes_on(toy):
    with pytest.raises(KeyboardInterrupt):
        toy(failing="student")
    assert toy() == ["student"]
    assert toy() == []


def test_what_follows_a_changed_model_is_built_again(toy):
    toy()
    assert toy(again=["xx/teacher"], word="dog") == ["teacher"]
    assert toy(word="dog") == ["labels", "student"]


def test_a_used_cache_leaves_no_gap_in_a_new_folder(toy):
    toy()
    assert toy("other") == ["teacher", "student"]


def test_nothing_of_a_trial_is_taken_for_finished(toy):
    toy(steps=2)
    assert toy() == ["teacher", "labels", "student"]


def test_a_trial_never_replaces_the_models_in_use():
    with pytest.raises(MorphlexError, match="--output"):
        rebuild(["fa"], steps=2)


def test_each_corpus_that_a_recipe_names_is_in_the_manifest():
    named = {
        folder
        for path in manifest.PATH.parent.rglob("*.py")
        for folder in re.findall(r'"((?:en|fa|ne)/[\w.-]+)/', path.read_text(encoding="utf-8"))
    }
    assert len(named) > 20
    assert named - set(manifest.sources()) == set()


@pytest.mark.parametrize("source", manifest.sources().values(), ids=lambda it: it.folder)
def test_an_entry_is_pinned_and_holds_no_test_set(source):
    assert re.search(r" at [0-9a-f]{10}|\d\.\d+\.\d+", " ".join(source.origin.split()))
    assert [it for it in source.stages if not matching(STAGES, it)] == []
    assert [it for it in source.files if re.search(r"(?<![a-z])test", it)] == []


@pytest.mark.slow
@pytest.mark.corpora
def test_each_listed_file_exists():
    assert [it.folder for it in manifest.sources().values() if corpora.missing_files(it)] == []


def test_a_rebuild_can_read_only_what_is_listed(monkeypatch, tmp_path):
    monkeypatch.setattr(corpora, "FOLDER", tmp_path)
    (tmp_path / "en/ud-ewt").mkdir(parents=True)
    for split in ("train", "test"):
        Path(tmp_path, f"en/ud-ewt/{split}.conllu").write_text(split)
    with corpora.only_listed():
        assert corpora.read_lines("en/ud-ewt/train.conllu") == ["train"]
        with pytest.raises(MorphlexError, match=r"may not read .*manifest\.toml"):
            corpora.read_lines("en/ud-ewt/test.conllu")
    assert corpora.read_lines("en/ud-ewt/test.conllu") == ["test"]


@pytest.mark.parametrize("is_set", [True, False])
def test_missing_corpora_are_named_with_their_origins_before_any_work(
    monkeypatch, tmp_path, is_set
):
    monkeypatch.setattr(corpora, "FOLDER", tmp_path if is_set else None)
    with pytest.raises(MorphlexError) as caught:
        rebuild(["ne"], output=tmp_path / "models", cache=tmp_path / "cache")
    message = str(caught.value)
    assert (str(tmp_path) if is_set else "MORPHLEX_CORPORA") in message
    assert "hunspell-ne" in message
    assert "split_train.bio (missing)" in message
    assert list(tmp_path.iterdir()) == []


def test_the_list_has_only_the_corpora_of_the_plan(capsys, tmp_path):
    rebuild(["fa"], only=["lexicon"], output=tmp_path, list_corpora=True)
    folders = re.findall(r"^(\w\w/\S+):", capsys.readouterr().out, re.M)
    assert "fa/lexicon_hazm" in folders
    assert "fa/ner_parstwiner" not in folders
