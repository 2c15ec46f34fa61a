import gc
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from morphlex import Index, MorphlexError
from morphlex.search import storage
from morphlex.search.analysis import Analyser

WRITER = """
import sys, morphlex
index = morphlex.Index.open(sys.argv[1])
while True:
    index.add({f"{len(index)}-{n}": "lamp " * 2000 for n in range(10)})
    index.save(sys.argv[1])
    print(flush=True)
"""


@pytest.fixture
def folder(tmp_path):
    index = Index("en")
    index.add({"a": "An old lamp.", 2: {"text": "Two geese 🙂", "year": 2001}})
    index.save(tmp_path)
    return tmp_path


def test_it_opens_whole_and_can_be_changed(folder):
    index = Index.open(folder)
    assert (index[2], index.search("goose")[0].snippet) == (
        {"text": "Two geese 🙂", "year": 2001},
        "Two **geese** 🙂",
    )
    index.add({"b": "A new lamp."})
    index.remove(2)
    index.save(folder)
    assert [hit.id for hit in Index.open(folder).search("lamp")] == ["a", "b"]
    assert not any(b"geese" in path.read_bytes() for path in folder.iterdir())


def test_an_empty_index(tmp_path):
    Index("fa").save(tmp_path)
    assert Index.open(tmp_path).search("کتاب") == []


def test_it_is_rebuilt_when_the_analysis_changes(folder, monkeypatch):
    monkeypatch.setattr(Analyser, "fingerprint", 1)
    monkeypatch.setattr(Analyser, "_entry", lambda self, word, *_: f"{word.form}\t{word.form[:2]}")
    assert [hit.id for hit in Index.open(folder).search("la", expand=False)] == ["a"]
    assert storage.Storage("index").load(folder).facts["fingerprint"] == 1


def test_a_second_writer_cannot_undo_the_first(folder):
    first, second = Index.open(folder), Index.open(folder)
    first.add({"b": "kept"})
    first.save(folder)
    with pytest.raises(MorphlexError, match="another writer has changed"):
        second.save(folder)
    assert "b" in Index.open(folder)


@pytest.mark.parametrize("delay", [0.004, 0.03])
def test_a_killed_writer_leaves_the_last_saved_index(folder, delay):
    with subprocess.Popen([sys.executable, "-c", WRITER, folder], stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        time.sleep(delay)
        writer.kill()
    index = Index.open(folder)
    assert len(index) % 10 == 2
    assert len(index.search("lamp", 10_000, expand=False)) == len(index) - 1
    index.save(folder)
    assert len([it for it in folder.iterdir() if it.suffix != ".lock"]) == 2


@pytest.mark.parametrize("name", ["morphlex.index", "*.safetensors"])
def test_damage_anywhere_is_reported(folder, name):
    [path] = folder.glob(name)
    data = path.read_bytes()
    places = [*range(0, len(data), 17), len(data) - 1]
    for damaged in [
        b"",
        data[:-9],
        *(data[:n] + bytes([data[n] ^ 1]) + data[n + 1 :] for n in places),
    ]:
        path.write_bytes(damaged)
        with pytest.raises(MorphlexError, match=f"{path.name} is damaged"):
            Index.open(folder)


def test_a_newer_format_is_refused(folder, monkeypatch):
    monkeypatch.setattr(storage, "FORMAT", 0)
    with pytest.raises(MorphlexError, match="upgrade morphlex"):
        Index.open(folder)


def test_missing_arrays_are_reported(folder):
    next(folder.glob("*.safetensors")).unlink()
    with pytest.raises(MorphlexError, match="damaged or missing"):
        Index.open(folder)


def test_two_new_indexes_cannot_take_one_folder(tmp_path):
    first, second = Index("en"), Index("en")
    first.add({"a": "kept"})
    first.save(tmp_path)
    with pytest.raises(MorphlexError, match="another writer has saved"):
        second.save(tmp_path)
    assert list(Index.open(tmp_path)) == ["a"]
    second.save(tmp_path, overwrite=True)
    assert list(Index.open(tmp_path)) == []


def test_a_program_may_build_its_index_anew(folder):
    index = Index("en")
    index.add({"new": "A lamp."})
    with pytest.raises(MorphlexError, match="another writer has saved"):
        index.save(folder, overwrite=False)
    index.save(folder)
    assert list(Index.open(folder)) == ["new"]


def test_a_reader_follows_a_save_that_comes_between_its_two_files(folder, monkeypatch):
    writer, mapped = Index.open(folder), storage.Storage._mapped_arrays
    writer.add({"b": "late"})

    def after_a_save(*arguments):
        monkeypatch.undo()
        writer.save(folder)
        return mapped(*arguments)

    monkeypatch.setattr(storage.Storage, "_mapped_arrays", after_a_save)
    assert "b" in Index.open(folder)


def test_a_failed_save_leaves_the_folder_as_it_was(folder, monkeypatch):
    def fail(*arguments):
        raise OSError(28, "the disk is full")

    before, index = sorted(folder.iterdir()), Index.open(folder)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="full"):
        index.save(folder)
    assert sorted(folder.iterdir()) == before


def test_any_arrays_are_saved_as_safetensors_and_come_back_mapped(tmp_path):
    arrays = {
        "flags": np.array([True, False, True]),
        "table": np.arange(12, dtype=np.int16).reshape(3, 4).T,
        "none": np.zeros(0, np.float64),
    }
    storage.Storage("corpus").save(tmp_path, {"size": 3}, arrays)
    saved = storage.Storage("corpus").load(tmp_path)
    [path] = tmp_path.glob("*.safetensors")
    np.testing.assert_equal(saved.arrays, arrays)
    np.testing.assert_equal(safetensors.numpy.load_file(path), arrays)
    assert (saved.facts, saved.arrays["table"].flags.owndata) == ({"size": 3}, False)
    assert path.stat().st_mode == (tmp_path / "morphlex.corpus").stat().st_mode


@pytest.fixture
def as_on_windows(monkeypatch):
    """A file that this process has mapped can be neither replaced nor deleted."""
    if not (maps := Path("/proc/self/maps")).exists():
        pytest.skip("only Linux lists the mapped files")

    def guarded(call):
        def checked(*paths, **options):
            if any(f" {os.path.abspath(path)}\n" in maps.read_text() for path in paths):
                raise PermissionError(13, "the file is in use", str(paths[-1]))
            return call(*paths, **options)

        return checked

    for name in "replace", "rename", "unlink", "remove":
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))


def test_it_is_updated_while_its_file_is_mapped(folder, as_on_windows):
    reader, writer = Index.open(folder), Index.open(folder)
    with pytest.raises(PermissionError):
        next(folder.glob("*.safetensors")).unlink()
    writer.add({"b": "A new lamp."})
    writer.save(folder)
    assert (len(reader.search("lamp")), len(Index.open(folder).search("lamp"))) == (1, 2)


def test_the_command_leaves_no_old_arrays_where_they_were_mapped(
    cli, write, as_on_windows, request
):
    gc.disable()  # the old arrays must be let go at once
    request.addfinalizer(gc.enable)
    for text in "An owl.", "A hen.":
        write("notes/a.txt", text)
        assert "1 added" in cli("index", "notes").err
    assert len(list(Path(".morphlex-index").glob("*.safetensors"))) == 1


def test_an_index_in_format_1_opens_whole(tmp_path, as_on_windows):
    shutil.copy(Path(__file__).with_name("released") / "index/morphlex.index", tmp_path)
    for _ in "as it was", "as it has been saved again":
        index = Index.open(tmp_path)
        assert {id: index[id] for id in index} == {
            "owl": {"text": "An owl sat on the old lamp."},
            7: {"Title": "Harbour notes", "year": 2021, "rating": None, "text": "Two boats 🙂"},
            "zoomer": {"text": "The Zoomer Mini is new."},
        }
        assert (index.lang, index.weighting) == ("en", "tfidf")
        assert [hit.id for hit in index.search("harbour") + index.search("car")] == [7, "zoomer"]
    assert storage.Storage("index").load(tmp_path).format == storage.FORMAT
