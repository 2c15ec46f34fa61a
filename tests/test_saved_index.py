import subprocess
import sys
import time

import pytest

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
    assert b"geese" not in (folder / storage.FILE).read_bytes()


def test_an_empty_index(tmp_path):
    Index("fa").save(tmp_path)
    assert Index.open(tmp_path).search("کتاب") == []


def test_it_is_rebuilt_when_the_analysis_changes(folder, monkeypatch):
    monkeypatch.setattr(Analyser, "fingerprint", 1)
    monkeypatch.setattr(Analyser, "term_of", lambda self, norm: norm[:2].lower())
    assert [hit.id for hit in Index.open(folder).search("large", expand=False)] == ["a"]
    assert storage.load(folder).facts["fingerprint"] == 1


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
    assert not list(folder.glob("*.partial"))


def test_damage_anywhere_is_reported(folder):
    path = folder / storage.FILE
    data = path.read_bytes()
    places = [0, 20, 60, data.index(b"geese"), len(data) - 1]
    for damaged in [
        b"",
        data[:-9],
        *(data[:n] + bytes([data[n] ^ 1]) + data[n + 1 :] for n in places),
    ]:
        path.write_bytes(damaged)
        with pytest.raises(MorphlexError, match=r"morphlex\.index is damaged"):
            Index.open(folder)


def test_a_newer_format_is_refused(folder, monkeypatch):
    monkeypatch.setattr(storage, "FORMAT", 0)
    with pytest.raises(MorphlexError, match="upgrade morphlex"):
        Index.open(folder)
