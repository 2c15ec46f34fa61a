"""Other machines' conditions, each brought about here: Windows, containers, and killed runs."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import morphlex
from morphlex import MorphlexError
from morphlex.store import MODELS

ROOT = Path(__file__).parents[1]
PACKAGE = Path(morphlex.__file__).parent
CORPUS = [[("Der", "ART"), ("Hund", "NN")], [("Die", "ART"), ("Katze", "NN")]] * 3
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs Git")
needs_signals = pytest.mark.skipif(os.name != "posix", reason="needs process groups")


def python(*arguments, cwd=None, **variables):
    result = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=os.environ | variables, capture_output=True
    )
    assert result.returncode == 0, result.stderr.decode(errors="replace")
    return result


def cloned_as_on_windows(folder):
    def git(*arguments):
        identity = "-c", "user.name=A", "-c", "user.email=a@example.org"
        outside = {name: value for name, value in os.environ.items() if name[:4] != "GIT_"}
        env = outside | {"GIT_CONFIG_GLOBAL": os.devnull}
        subprocess.run(["git", *identity, *arguments], cwd=folder, env=env, check=True)

    clone = folder.with_name("clone")
    git("init", "-q")
    git("-c", "core.compression=0", "add", ".")
    git("commit", "-qm", "All")
    git("clone", "-q", "-c", "core.autocrlf=true", ".", clone)
    return clone


def copy_of_the_code(folder):
    ignored = shutil.ignore_patterns("models", "__pycache__")
    return Path(shutil.copytree(PACKAGE, folder / "src/morphlex", ignore=ignored))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


@needs_git
def test_a_clone_on_windows_has_the_same_bytes(tmp_path):
    package = copy_of_the_code(tmp_path / "origin")
    for name in ("ne/lexicon", "ne/rules", "ne/tokenizer"):
        shutil.copytree(MODELS.root / name, package / "models" / name)
    shutil.copy(ROOT / ".gitattributes", tmp_path / "origin")
    clone = cloned_as_on_windows(tmp_path / "origin")
    assert contents(clone / "src/morphlex") == contents(package)


@needs_git
@pytest.mark.parametrize("tagger", ["crf", "rules"])
def test_a_users_model_survives_a_clone_on_windows(tmp_path, tagger):
    words = ["Hunde\tHund", "Katzen\tKatze", "Mäuse\tMaus"]
    text = "".join(f"1\t{it}\tNOUN\tNN\t_\t_\t_\t_\t_\n\n" for it in words)
    (tmp_path / "corpus.conllu").write_text(text, encoding="utf-8")
    options = {"tagger": tagger, "lang": "generic"}
    morphlex.train(tmp_path / "corpus.conllu", tmp_path / "origin/model", **options)
    model = cloned_as_on_windows(tmp_path / "origin") / "model"
    assert b"\r\n" in (model / "exceptions.tsv").read_bytes()
    assert morphlex.load(model)("Mäuse Hunde").column("lemma") == ["Maus", "Hund"]
    morphlex.train(CORPUS, model, **options)  # its rules don't count as edited


def test_data_files_may_have_windows_line_ends(tmp_path, load):
    package = copy_of_the_code(tmp_path)
    for path in (package / "languages").rglob("*"):
        if path.suffix in (".txt", ".tsv", ".grammar"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    texts = {"en": "Dr. Lee paid $5 today.", "fa": "امروز کتاب‌ها را خواندم.", "ne": "आज केटाहरूले गरे।"}
    script = "[(d.column('lemma'), d.chunks.iob(), d.entities.iob()) for d in docs]"
    docs = f"docs = [morphlex.load(code)(text) for code, text in {texts!a}.items()]"
    result = python(
        "-c",
        f"import morphlex; {docs}; print(ascii({script}))",
        PYTHONPATH=str(package.parent),
        MORPHLEX_MODELS=str(MODELS.root),
    )
    wanted = eval(script, {"docs": [load(code)(text) for code, text in texts.items()]})
    assert result.stdout.decode().strip() == ascii(wanted)


@pytest.mark.parametrize(
    "command",
    [
        "analyze --text کتاب --format table",
        "wordnet کتاب",
        "inflect کتاب",
        "search کتاب",
        "concordance کتاب note.txt",
        "evaluate tagged.txt --lang fa --by-tag",
    ],
    ids=lambda command: command.split()[0],
)
def test_redirected_output_is_utf8_on_any_code_page(cli, write, tmp_path, command):
    write("tagged.txt", "خانه/کتاب")
    assert cli("index", write("note.txt", "این کتاب خوب است.")).status == 0
    result = python("-m", "morphlex", *command.split(), cwd=tmp_path, PYTHONIOENCODING="cp1252")
    assert "کتاب" in result.stdout.decode()


def test_wildcards_that_the_shell_left_are_expanded(cli, write, refusal):
    write("[old]/b.txt", "Mice ran.")
    write("[old]/a.txt", "Geese ran.")
    named = cli("analyze", "[old]/a.txt", "[old]/b.txt").out
    assert "Geese" in named
    assert cli("analyze", "[old]/*.txt").out == cli("analyze", "**/?.txt").out == named
    assert cli("index", "*/*.txt").status == 0
    assert "Mice" in cli("search", "mouse").out
    write("tagged1.txt", "Der/ART Hund/NN")
    assert cli("train", "tagged?.txt", "--tagger", "frequency", "-o", "model").status == 0
    assert "*.csv: no such file" in refusal("analyze", "*.csv")


def test_only_files_are_expanded(cli, write):
    write("a.txt", "Geese ran.")
    assert "a.txt" not in cli("analyze", "--text", "a*", "--lang", "en").out


def test_numba_needs_no_folder_to_write_in(tmp_path):
    """A file stands wherever a cache would go, which stops even root."""
    package = copy_of_the_code(tmp_path)
    for init in list(package.rglob("__init__.py")):
        init.with_name("__pycache__").touch()
    users = [path for path in package.rglob("*.py") if b"morphlex.compiling" in path.read_bytes()]
    modules = [".".join(path.relative_to(package.parent).with_suffix("").parts) for path in users]
    script = (
        f"import {', '.join(modules)}; from morphlex.wordnet import word_similarity;"
        "print(word_similarity('car', 'auto', 'path'))"
    )
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], os.devnull)
    paths = {"PYTHONPATH": str(package.parent), "MORPHLEX_MODELS": str(MODELS.root)}
    assert python("-c", script, **nowhere, **paths).stdout.strip() == b"1.0"


def test_every_loop_is_compiled_in_one_way():
    sources = {path.name: path.read_bytes() for path in PACKAGE.rglob("*.py")}
    assert [name for name, code in sources.items() if b"njit" in code] == ["compiling.py"]


WORKERS = """
import itertools, sys
from morphlex import parallel
try:
    for _ in parallel.ordered_map(abs, itertools.count(), 2):
        print("working", flush=True)
        sys.stdin.read()
except KeyboardInterrupt:
    print("interrupted")
"""
# A worker's interpreter runs this first, and waits there, at a pipe that nobody opens.
SLOW_START = """
import os, sys
if any("popen_loky" in it for it in sys.orig_argv):
    os.write(1, b"starting\\n")
    with open(os.environ["GATE"]) as gate:
        gate.read()
"""


@pytest.fixture
def start():
    started = []

    def call(**variables):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        # Whoever started the tests may have had Ctrl-C ignored.
        listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
        command, env = [sys.executable, "-c", listen + WORKERS], os.environ | variables
        started.append(subprocess.Popen(command, env=env, start_new_session=True, **pipes))
        return started[-1]

    yield call
    for process in started:
        if not process.stdout.closed:  # something of its group still holds the pipe
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@needs_signals
def test_workers_leave_when_their_parent_is_killed(start):
    process = start()
    assert process.stdout.readline() == b"working\n"
    process.kill()
    process.communicate(timeout=120)  # it ends when nobody holds the pipes
    assert process.returncode == -signal.SIGKILL


@needs_signals
def test_ctrl_c_while_workers_start_is_quiet(start, write, tmp_path):
    write("sitecustomize.py", SLOW_START)
    os.mkfifo(tmp_path / "gate")
    path = os.pathsep.join([str(tmp_path), str(PACKAGE.parent)])
    process = start(PYTHONPATH=path, GATE=str(tmp_path / "gate"))
    assert process.stdout.readline() == b"starting\n"
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=120)
    assert (out.replace(b"starting\n", b""), err) == (b"interrupted\n", b"")


def train(folder, tagger="frequency", corpus=CORPUS):
    return morphlex.train(corpus, folder, tagger=tagger, lang="generic")


def test_hidden_files_dont_block_training(write, tmp_path):
    kept = write("model/.gitkeep", ""), write("model/.notes.txt.1.partial", "mine")
    left_over = write("model/.model.json.123.partial", "{")
    assert train(tmp_path / "model")("Die Katze").column("xpos") == ["ART", "NN"]
    assert [path.exists() for path in (*kept, left_over)] == [True, True, False]


@pytest.mark.parametrize("name", ["model.json", "vocabulary.tsv.gz"])
@pytest.mark.parametrize("damage", [None, b"", b'{"form', b"\0\xff"])
def test_a_damaged_model_can_be_retrained(write, tmp_path, name, damage):
    train(tmp_path / "model", "hmm")
    own = write("model/README.md", "mine"), write("model/rules.txt", "mine")
    (tmp_path / "model" / name).unlink()
    if damage is not None:
        write(f"model/{name}", damage)
    assert train(tmp_path / "model", "hmm")("Die Katze").column("xpos") == ["ART", "NN"]
    assert [path.read_text() for path in own] == ["mine", "mine"]


def test_the_rules_of_a_damaged_model_are_kept(write, tmp_path):
    train(tmp_path / "model", "rules")
    write("model/rules.txt", "# mine")
    with pytest.raises(MorphlexError, match="was edited"):
        train(tmp_path / "model")
    write("model/model.json", "")
    train(tmp_path / "model", "rules")
    assert (tmp_path / "model/rules.old1.txt").read_text() == "# mine"


@pytest.mark.parametrize("name", ["model.json", "rules.txt", "vocabulary.tsv.gz", "notes.txt"])
def test_a_folder_of_other_things_is_left_alone(write, name):
    path = write(f"folder/{name}", '{"format": "layers-model"}')
    with pytest.raises(MorphlexError, match="something other than a model"):
        train(path.parent)
    assert contents(path.parent) == {Path(name): b'{"format": "layers-model"}'}


def test_the_manuals_examples_pass_under_pytest_v():
    result = python("-m", "pytest", "-v", "tests/test_docs.py::test_examples[tables.md]", cwd=ROOT)
    assert b"1 passed" in result.stdout


@pytest.mark.parametrize("crash", ["crash()", "atexit.register(crash)"])
def test_a_fatal_error_in_the_tests_leaves_its_trace(write, tmp_path, crash):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    write("tests/conftest.py", (ROOT / "tests/conftest.py").read_bytes())
    write(
        "tests/test_it.py",
        "import atexit, faulthandler, os\n"
        "def crash():\n    os.write(2, b'last words')\n    faulthandler._sigsegv()\n"
        f"def test_it():\n    {crash}\n",
    )
    env = {name: value for name, value in os.environ.items() if name != "PYTHONFAULTHANDLER"}
    command = [sys.executable, "-m", "pytest", "-q"]
    trace = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True).stderr
    assert b"last words" in trace
    assert b"line 4 in crash" in trace
