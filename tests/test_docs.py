"""Every example of the manual is run, a page at a time, in an empty folder."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SLOW = {"spacy.md", "spark.md"}
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    """Each one's kind, the name of the file that it shows, and its text."""
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(it, id=it.name, marks=[pytest.mark.slow] if it.name in SLOW else [])
        for it in PAGES
        if it.name not in ("new-language.md", "layers.md")  # which add a module to the package
    ],
)
def test_examples(page, cli, write, monkeypatch):
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    names, report = {}, []
    for kind, name, text in blocks(page):
        if name:
            write(name, text)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            # Left to itself, doctest would take pytest's -v for its own.
            runner = doctest.DocTestRunner(verbose=False, optionflags=FLAGS)
            runner.run(test, out=report.append, clear_globs=False)
            names = test.globs
        elif kind == "console":
            for command, _, wanted in (
                it.partition("\n") for it in re.split(r"^\$ ", text, flags=re.M)[1:]
            ):
                result = cli(*shlex.split(command)[1:])
                is_right = not wanted.strip() or doctest.OutputChecker().check_output(
                    wanted, result.out, FLAGS
                )
                if result.status or not is_right:
                    report.append(f"{command}\n{result.out}{result.err}")
    assert not report, "\n".join(report)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_adding_a_language_needs_no_change_to_the_engine(tmp_path):
    """Its folder is put on the package's path, which is as if it stood inside the package."""
    examples = ""
    for kind, name, text in blocks(ROOT / "docs/new-language.md"):
        if kind == "pycon":
            examples += text
        if name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "examples.txt").write_text(examples, encoding="utf-8")
    script = (
        "import doctest, morphlex.languages as it; it.__path__.append('src/morphlex/languages');"
        "print(doctest.testfile('examples.txt', False, encoding='utf-8'))"
    )
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert re.fullmatch(r"TestResults\(failed=0, attempted=[1-9].*\)\n", result.stdout), (
        result.stdout + result.stderr
    )
