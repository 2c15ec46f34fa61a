"""`morphlex index`, run again: it loses no document that is there, and keeps none that is gone."""

import json
import os
import shutil
from pathlib import Path

import pytest

from morphlex import Index
from morphlex.search.updates import SOURCE, Update


def indexed(folder=".morphlex-index"):
    return sorted(Index.open(folder))


@pytest.fixture
def project(cli, write, tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    write("project/notes/a.txt", "An owl.")
    write("project/notes/b.txt", "A hen.")
    write("project/notes/rows.jsonl", '{"id": "r1", "text": "ox"}\n{"id": "r2", "text": "elk"}')
    monkeypatch.chdir("project")
    return tmp_path / "project"


def test_two_commands_cannot_both_make_one_index(cli, refusal, project, monkeypatch):
    add = Update.add

    def overtaken(*arguments):
        monkeypatch.setattr(Update, "add", add)
        cli("index", "notes/b.txt")
        add(*arguments)

    monkeypatch.setattr(Update, "add", overtaken)
    assert "another writer" in refusal("index", "notes/a.txt")
    assert indexed() == ["notes/b.txt"]


def test_a_folder_that_cannot_be_read_keeps_its_documents(cli, write, project, monkeypatch):
    write("project/notes/private/c.txt", "A yak.")
    cli("index", "notes")

    def guarded(call, is_closed):
        def checked(path=".", *arguments, **options):
            if not isinstance(path, int) and is_closed(Path(path)):
                raise PermissionError(13, "Permission denied", str(path))
            return call(path, *arguments, **options)

        return checked

    monkeypatch.setattr(os, "scandir", guarded(os.scandir, lambda it: it.name == "private"))
    monkeypatch.setattr(os, "stat", guarded(os.stat, lambda it: it.parent.name == "private"))
    assert "0 removed" in cli("index", "notes").err
    assert "notes/private/c.txt" in indexed()


def test_a_file_that_was_indexed_by_name_stays_until_it_is_gone(cli, write, project):
    path = write("project/notes/c.log", "A yak.")
    cli("index", "notes/c.log")
    cli("index", "notes")
    assert "notes/c.log" in indexed()
    path.unlink()
    assert "1 removed" in cli("index", "notes").err


@pytest.mark.parametrize(
    ("carry", "folder", "has_whole_paths"),
    [
        (shutil.move, ".morphlex-index", False),
        (shutil.move, ".morphlex-index", True),
        (shutil.move, "../index", False),
        (shutil.copytree, ".morphlex-index", False),
        (shutil.copytree, ".morphlex-index", True),
    ],
)
def test_a_project_that_was_moved_or_copied(
    cli, write, project, monkeypatch, carry, folder, has_whole_paths
):
    write("project/more/c.txt", "A yak.")
    cli("index", "notes", "more", "--index", folder)
    if has_whole_paths:  # as in format 1
        index = Index.open(folder)
        paths = {id: os.path.abspath(Path(folder, index[id][SOURCE])) for id in index}
        index.add({id: {**index[id], SOURCE: path} for id, path in paths.items()})
        index.save(folder)
    monkeypatch.chdir(carry(project, project.with_name("new")))
    write("new/notes/rows.jsonl", '{"id": "r1", "text": "ox"}')
    Path("notes/b.txt").unlink()
    Path("more/c.txt").rename("more/d.txt")
    cli("index", "notes", "--index", folder)
    assert indexed(folder) == ["more/c.txt", "notes/a.txt", "r1"]
    cli("index", "more", "--index", folder)
    assert indexed(folder) == ["more/d.txt", "notes/a.txt", "r1"]


@pytest.mark.parametrize("deleted", ["notes/link.txt", "outside.txt"])
def test_a_link_to_a_file(cli, write, project, deleted):
    Path("notes/link.txt").symlink_to(write("project/outside.txt", "A yak."))
    assert "5 documents" in cli("index", "notes").err
    Path(deleted).unlink()
    assert "1 removed" in cli("index", "notes").err


def test_a_folder_by_another_name(cli, project):
    Path("link").symlink_to("notes")
    cli("index", "link")
    Path("notes/b.txt").unlink()
    cli("index", "notes")
    assert indexed() == ["notes/a.txt", "r1", "r2"]


def test_files_outside_the_paths_given_keep_their_documents(cli, write, project):
    cli("index", "notes")
    shutil.rmtree("notes")
    cli("index", write("project/later/rows.jsonl", '{"id": "r1", "text": "ox"}').parent.name)
    assert indexed() == ["notes/a.txt", "notes/b.txt", "r1", "r2"]


def test_an_id_that_another_file_still_has_is_refused(cli, refusal, write, project):
    cli("index", "notes")
    assert "the id 'r1'" in refusal("index", write("other.jsonl", '{"id": "r1", "text": "ox"}'))


def test_a_title_column_is_searched(cli, write):
    cli("index", write("rows.csv", "Id,Title,Text\nr1,Harbour,Two boats.\n"))
    assert "r1" in cli("search", "harbour").out


FRENCH = "Nous avons mangé dans le jardin avec les enfants, et elle est partie pour la gare."


def test_another_language_is_refused_unless_it_is_named(cli, refusal, write):
    assert "--lang" in refusal("index", write("a.txt", FRENCH))
    assert "1 documents" in cli("index", "a.txt", "--lang", "en").err


def test_what_is_passed_over_keeps_its_documents(cli, write, project):
    rows = '{"id": "r1", "text": "ox"}\n' + json.dumps({"id": "fr", "text": FRENCH})
    write("project/notes/rows.jsonl", rows + '\n{"id": "r2", "text": "elk"}')
    write("project/notes/fr.txt", FRENCH)
    cli("index", "notes", "--lang", "en")
    write("project/notes/rows.jsonl", rows)
    write("project/notes/b.txt", b"%PDF-1.7\n\0")
    assert cli("index", "notes").err.count("passing over") == 3
    assert indexed() == ["fr", "notes/a.txt", "notes/b.txt", "notes/fr.txt", "r1"]


def test_a_folder_that_has_been_emptied(cli, refusal, project):
    cli("index", "notes")
    for path in Path("notes").iterdir():
        path.unlink()
    assert "4 removed" in cli("index", "notes").err
    assert "has no file" in refusal("index", "notes")


def test_a_project_is_followed_when_it_moves_with_an_index_deep_inside(cli, project, monkeypatch):
    monkeypatch.chdir(project.parent)
    cli("index", "project/notes", "--index", "project/build/index")
    project.rename("moved")
    Path("moved/notes/a.txt").unlink()
    cli("index", "moved/notes", "--index", "moved/build/index")
    assert indexed("moved/build/index") == ["moved/notes/b.txt", "r1", "r2"]


def test_a_renamed_folder_leaves_nothing_under_its_old_name(cli, project):
    cli("index", "notes")
    Path("notes").rename("papers")
    cli("index", "papers")
    assert indexed() == ["papers/a.txt", "papers/b.txt", "r1", "r2"]


def test_one_file_in_common_is_no_move(cli, project, write):
    cli("index", "notes")
    Path("notes").rename("../unplugged")
    write("project/other/a.txt", "An owl.")
    cli("index", "other")
    assert indexed() == ["notes/a.txt", "notes/b.txt", "other/a.txt", "r1", "r2"]


def test_a_number_is_one_id_in_a_program_and_in_a_file(cli, write):
    index = Index("en")
    index.add({1: "An owl."})
    index.save(".morphlex-index")
    path = write("a.jsonl", '{"id": 1, "text": "A hen."}')
    for _ in range(2):
        cli("index", path)
        assert indexed() == [1]
