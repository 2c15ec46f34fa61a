import faulthandler
import os
import sys
from functools import cache
from types import SimpleNamespace

import pytest
from hypothesis import settings

import morphlex
from morphlex.cli.app import run
from morphlex.training.rebuild import corpora

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# pytest traces a fatal error only while it runs. This covers the exit too, and child processes.
faulthandler.enable(sys.__stderr__)
os.environ["PYTHONFAULTHANDLER"] = "1"


def pytest_runtest_setup(item):
    if item.get_closest_marker("corpora") and not corpora.FOLDER:
        pytest.skip("MORPHLEX_CORPORA is not set")


@pytest.fixture(scope="session")
def load():
    return cache(morphlex.load)


@pytest.fixture(scope="session")
def en(load):
    return load("en")


@pytest.fixture(scope="session")
def fa(load):
    return load("fa")


@pytest.fixture(scope="session")
def ne(load):
    return load("ne")


@pytest.fixture(scope="session", params=["en", "fa", "ne"])
def nlp(request, load):
    return load(request.param)


@pytest.fixture
def cli(capsysbinary, tmp_path, monkeypatch):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = run(list(map(str, arguments)))
        out, err = capsysbinary.readouterr()
        return SimpleNamespace(status=status, out=out.decode(), err=err.decode())

    return call


@pytest.fixture
def refusal(cli):
    """The one line with which the command line refuses its arguments."""

    def call(*arguments):
        result = cli(*arguments)
        assert result.status != 0
        [line] = [line for line in result.err.splitlines() if "by its script" not in line]
        return line

    return call


@pytest.fixture
def write(tmp_path):
    def call(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return call
