"""What `morphlex analyze` writes, and how it ends."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

COMMAND = [sys.executable, "-m", "morphlex", "analyze"]
SPACED = "من کتاب هایم را می\nخوانم."
HOSTILE = 'Say "<b>" & \\ ]]> =SUM(A1) @cmd.'


def test_conllu(cli):
    assert cli("analyze", "--text", "We don't.").out.splitlines() == [
        "# newdoc id = text",
        "# newpar",
        "# sent_id = 1",
        "# lang = en",
        "# text = We don't.",
        "1\tWe\twe\tPRON\tPRP\tCase=Nom|Number=Plur|Person=1|PronType=Prs\t_\t_\t_\t_",
        "2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No",
        "2\tdo\tdo\tAUX\tVBP\tMood=Ind|Number=Plur|Person=1|Tense=Pres|VerbForm=Fin\t_\t_\t_\t_",
        "3\tn't\tnot\tPART\tRB\tPolarity=Neg\t_\t_\t_\t_",
        "4\t.\t.\tPUNCT\t.\t_\t_\t_\t_\t_",
        "",
    ]


@pytest.mark.parametrize("text", [SPACED, HOSTILE, "Cafe\u0301 isn't\u00a0far.", "किताबहरूलाई हेर।"])
def test_conllu_passes_ud_s_validator(cli, text):
    cli("analyze", "--text", text, "--output", "out.conllu")
    command = [sys.executable, "-m", "udtools.cli", "--lang", "ud", "--level", "1", "out.conllu"]
    assert "PASSED" in subprocess.run(command, capture_output=True, text=True).stderr


def test_each_format_spells_a_token_with_a_space(cli):
    def written(name):
        return cli("analyze", "--text", SPACED, "--format", name).out

    assert "\tمی خوانم\t" in written("conllu")
    assert " می_خوانم/VERB " in written("tagged")
    assert '"text":"می\\nخوانم"' in written("jsonl")


def test_users_text_stays_text(cli, en):
    def written(name):
        return cli("analyze", "--text", HOSTILE, "--format", name).out

    forms = en(HOSTILE).column("text")
    assert [word.text for word in ElementTree.fromstring(written("xml")).iter("word")] == forms
    sentences = json.loads(written("jsonl"))["sentences"]
    assert [word["text"] for each in sentences for word in each["words"]] == forms
    cells = [row["text"] for row in csv.DictReader(io.StringIO(written("csv")))]
    assert cells == [form.replace("@cmd", "'@cmd") for form in forms]


def test_carried_fields_can_t_become_formulas_or_lines(cli, write):
    path = write("a.jsonl", json.dumps({"note": "=1+1\n2", "text": "Hi"}))
    [row] = csv.DictReader(io.StringIO(cli("analyze", path, "--format", "csv").out))
    assert row["note"] == "'=1+1\n2"
    assert "# meta::note = =1+1 2\n" in cli("analyze", path).out


def test_the_table_is_aligned(cli):
    lines = cli("analyze", "--text", "Many geese", "--format", "table").out.splitlines()
    assert lines[1:4:2] == [
        "WORD   LEMMA  UPOS  XPOS  FEATURES",
        "geese  goose  NOUN  NNS   Number=Plur",
    ]


def test_layers(cli):
    arguments = "analyze", "--text", "Many geese", "--layers"
    assert cli(*arguments, "words", "--format", "tagged").out == "Many geese\n"
    assert "\tgeese\t_\tNOUN\t" in cli(*arguments, "tags").out


def test_jobs_write_the_same_bytes(cli, write):
    path = write("a.txt", "".join(f"Goose {number} flew.\n\n" for number in range(15_000)))
    assert cli("analyze", path, "--jobs", 2).out == cli("analyze", path).out


def test_output_is_whole_or_not_at_all(cli, write):
    path, output = write("a.txt", b"Geese fly.\n\n" * 30_000 + b"\xff"), write("out", "older")
    assert cli("analyze", path, "--output", output).status == 1
    assert output.read_text() == "older"
    assert sorted(Path().iterdir()) == [Path("a.txt"), Path("out")]


def test_an_input_is_never_overwritten(refusal, write):
    path = write("a.txt", "Geese fly.")
    assert "also an input" in refusal("analyze", path, "--output", path)
    assert path.read_text() == "Geese fly."


def test_a_closed_pipe_ends_quietly(write):
    command = [*COMMAND, "--lang", "en", write("a.txt", "Geese fly.\n\n" * 30_000)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


@pytest.mark.parametrize("format", ["table", "conllu", "jsonl", "xml", "csv", "parquet"])
@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("The geese ran to Paris.", ""),
        ("کتاب‌ها را در تهران می‌خوانم.", ",ezafe,pronunciation"),
        ("म नेपालमा किताब पढ्छु।", ""),
    ],
    ids=["en", "fa", "ne"],
)
def test_every_layer_goes_into_every_format_of_records(cli, format, text, more):
    layers = "morphemes,chunks,entities,senses,confidence,probabilities,explanation" + more
    assert cli("analyze", "--text", text, "--layers", layers, "-f", format, "-o", "out").status == 0
    assert b"GPE" in Path("out").read_bytes()


def test_senses_and_pronunciation_in_a_table(cli):
    assert "goose.n.01" in cli("analyze", "--text", "Geese", "--layers=senses", "-ftable").out
    assert "tɒb" in cli("analyze", "--text", "کتاب", "--layers=pronunciation", "-ftable").out
