"""What `morphlex analyze` reads, and what it refuses."""

import io
import json

import pytest

CONLLU = """\
# sent_id = a
1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_
1\tDo\t_\t_\t_\t_\t_\t_\t_\t_
2\tn't\t_\t_\t_\t_\t_\t_\t_\t_
3\tgo.\t_\t_\t_\t_\t_\t_\t_\t_
"""


@pytest.fixture
def records(cli):
    def call(*arguments):
        result = cli("analyze", "--format", "jsonl", *arguments)
        assert result.status == 0, result.err
        return [json.loads(line) for line in result.out.splitlines()]

    return call


def words(record, name="text"):
    return [word[name] for sentence in record["sentences"] for word in sentence["words"]]


def test_standard_input(records, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"The geese fly.")))
    assert words(*records(), "lemma") == ["the", "goose", "fly", "."]


def test_a_folder_with_each_file_in_its_own_language(cli, write):
    write("texts/a.txt", "Geese fly.")
    write("texts/b.txt", "म घर जान्छु।")
    write("texts/c.png", b"\x89PNG")
    result = cli("analyze", "texts")
    assert result.out.count("# newdoc") == 2
    assert all(part in result.err for part in ["English (en)", "Nepali (ne)", "skipping 1"])


def test_offsets_start_after_the_byte_order_mark_and_count_line_ends(records, write):
    assert words(*records(write("a.txt", "\ufeffGeese\r\nfly")), "start") == [0, 7]


def test_a_long_file_gets_the_library_s_result(records, write, en):
    text = "".join(f"Goose {n} wasn't\nflying. " + "\n\n" * (n % 7000 == 0) for n in range(12_000))
    [record], doc = records(write("a.txt", text)), en(text)
    assert all(words(record, name) == doc.column(name) for name in ("start", "xpos", "lemma"))
    assert [each["start"] for each in record["sentences"]] == [s.start for s in doc.sentences]


def test_a_document_a_line(records, write):
    found = records(write("a.txt", "Geese fly.\n\nWe don't.\n"), "--input", "lines")
    assert [words(each, "start") for each in found] == [[0, 6, 9], [], [0, 3, 5, 8]]


def test_ready_split_tokens(records, write):
    assert words(*records(write("a", "We don't go.\n"), "--input", "tokens")) == [
        "We",
        "don't",
        "go.",
    ]


def test_conllu_keeps_its_words_and_comments(cli, write):
    lines = cli("analyze", write("a.conllu", CONLLU)).out.splitlines()
    assert lines[:2] == ["# sent_id = a", "# text = Don't go."]
    assert [line.split("\t")[1] for line in lines[2:6]] == ["Don't", "Do", "n't", "go."]
    assert lines[4].split("\t")[2:4] == ["not", "PART"]


def test_json_lines_carry_their_other_fields(records, write):
    path = write("a.jsonl", '{"id": [7], "body": "Geese fly.", "sentences": 1}\n\n')
    [record] = records(path, "--field", "body")
    assert (record["id"], record["body"], record["input_sentences"]) == ([7], "Geese fly.", 1)
    assert words(record) == ["Geese", "fly", "."]


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n7,"Yes, geese."\n',
        '\ufeffid,text\r\n7,"Yes, geese."\r\n\r\n,\r\n',
        "id;text\n7;Yes, geese.\n",
        "id\ttext\n7\tYes, geese.\n",
        'My survey\n\nid,Text \n7,"Yes, geese."\n',
    ],
)
def test_csv_as_people_save_it(records, write, content):
    [record] = records(write("a.csv", content))
    assert (record["id"], words(record)) == ("7", ["Yes", ",", "geese", "."])


def test_another_encoding(records, write):
    path = write("a.txt", "Café life".encode("utf-16"))
    assert words(*records(path, "--encoding", "utf-16")) == ["Café", "life"]


def test_an_empty_file_is_an_empty_document(records, write):
    assert words(*records(write("a.txt", ""))) == []


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"Fine.\nCaf\xe9", "a.txt, line 2: this is not UTF-8 text; save it as"),
        ("a.txt", "Hello".encode("utf-16-le"), "--encoding"),
        ("a.txt", "Привет, мир", "give --lang"),
        ("a.jsonl", '{"text": "Hi"}\n{"text": \n', "a.jsonl, line 2: this is not JSON"),
        ("a.jsonl", '{"body": "Hi"}', "line 1: there is no field 'text', only ['body']"),
        ("a.jsonl", '{"text": "\\ud83d"}', "surrogate"),
        ("a.csv", "id,text\n1,a\n2,b,c\n", "a.csv, line 3: the row has more cells"),
        ("a.csv", 'id,text\n1,"a\n', "a.csv, line 2: this is not CSV"),
        ("a.csv", "id,body\n1,a\n", "--field"),
        ("a.conllu", CONLLU.replace("3\t", "3 "), "a.conllu, line 5: CoNLL-U needs 10 columns"),
    ],
)
def test_bad_input_is_refused_in_one_line(refusal, write, name, content, message):
    assert message in refusal("analyze", write(name, content))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.txt"], "gone.txt: no such file"),
        (["--lang", "de"], "choose from en, fa, ne"),
        (["--format", "pdf"], "choose from table, conllu"),
        (["--input", "pdf"], "choose from text, lines"),
        (["--layers", "x"], "unknown layer"),
        (["--colour"], "--colour. See morphlex --help."),
        (["--text", "a", "--output", "gone/a"], "gone/a: No such file"),
    ],
)
def test_bad_options_are_refused_in_one_line(refusal, arguments, message):
    assert message in refusal("analyze", *arguments)


def test_another_script_is_analysed_when_a_language_is_given(records):
    assert words(*records("--text", "Привет, мир", "--lang", "en")) == ["Привет", ",", "мир"]
