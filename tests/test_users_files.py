"""Files as people really save them give the clean file's result, or a message with the cause."""

import bz2
import gzip
import io
import json
import lzma
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import morphlex
from morphlex.cli.inputs import find_documents, sources_of
from morphlex.errors import InputError
from morphlex.formats import html, sources
from morphlex.formats.readers import READERS
from morphlex.formats.sources import Source, TextFile
from morphlex.formats.tagged_corpus import read_corpus

EN = "The geese were flying over the lake when we came home."
FR = "Nous avons pris le train pour aller voir la mer avec les enfants."
PDF = b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n"
COMPRESSORS = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}
seeded = settings(derandomize=True, deadline=None, max_examples=200)


def office(part):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in ("[Content_Types].xml", "_rels/.rels", part):
            archive.writestr(name, "<a/>")
    return data.getvalue()


def texts(path):
    found = find_documents(sources_of([path]), None, "text", with_language=False)
    return [it.document.text() for it in found]


def pairs(corpus, **options):
    sentences = read_corpus(corpus, **options)
    return [[(word.form, word.tag.short) for word in it.words] for it in sentences]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("suffix", ["", *COMPRESSORS])
def test_every_reader_opens_compressed_files_and_follows_the_mark(write, suffix, encoding):
    def saved(name, text):
        data = f"\ufeff{text}".encode(encoding)
        return write(name + suffix, COMPRESSORS.get(suffix, bytes)(data))

    assert texts(saved("in/a.CSV", "id,text\r\n1,کتاب\r\n").parent) == ["کتاب"]
    assert pairs(saved("corpus/a.tsv", "घर\tNN\n").parent) == [[("घर", "NN")]]
    assert pairs(saved("a.xml", '<s><w ctag="NN">घर</w></s>')) == [[("घर", "NN")]]
    assert TextFile.read(saved("names.txt", "Zoë\tPER")).rows == [(1, ["Zoë", "PER"])]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-be", "utf-32", "latin-1"])
def test_a_named_encoding(write, encoding):
    assert TextFile.read(write("a", "Café".encode(encoding)), encoding).text == "Café"


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_a_damaged_archive_is_refused(write, suffix):
    for data in (COMPRESSORS[suffix](EN.encode())[:-9], EN.encode()):
        with pytest.raises(InputError, match="can't be unpacked"):
            texts(write(f"a.txt{suffix}", data))


@seeded
@given(
    st.text("aé😀\r\n", max_size=30), st.integers(1, 7), st.sampled_from(["utf-8-sig", "utf-16"])
)
def test_lines_do_not_depend_on_where_blocks_end(text, size, encoding):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "_BLOCK", size)
        source = Source("a", lambda: io.BytesIO(text.encode(encoding)))
        assert list(source.lines()) == list(io.StringIO(text, newline=""))


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.pdf", PDF, "a PDF document"),
        ("a.txt", PDF + b"\xe2\xe3\xcf\xd3", "a PDF document"),
        ("a.docx", office("word/document.xml"), "a Word document"),
        ("a.csv", office("xl/workbook.xml"), "an Excel workbook"),
        ("a.rtf", rb"{\rtf1\ansi Geese fly.}", "an RTF document"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", r"a binary file \(image/png\)"),
        ("a.txt", gzip.compress(b"Geese"), "compressed"),
        ("a.bin", b"\1\2\0\3", "binary data"),
    ],
    ids=range(8),
)
@pytest.mark.parametrize("read", [texts, read_corpus, TextFile.read])
def test_binary_files_are_refused_as_what_they_are(write, read, name, content, kind):
    with pytest.raises(InputError, match=f"{name}: this is {kind}"):
        read(write(name, content))


def test_text_that_starts_like_a_binary_file_is_text(write):
    assert texts(write("a.txt", "BMW and MZ make motorcycles.")) == ["BMW and MZ make motorcycles."]


def table(text, name="a.tsv"):
    source = Source(name, lambda: io.BytesIO(text.encode()))
    return [(it.fields.get("id"), it.text()) for it in READERS["csv"](source, "text")]


@pytest.mark.parametrize("form", ["{}\t{}\n", "{1}\t{0}\r\n", "{}\t{}\tx\n"])
def test_each_line_of_a_tsv_with_stray_quotes_is_a_row(form):
    cells = ['"Never again', "Fine", 'A 5" nail"', '"Yes," I said', '"', "So, so", '"Last']
    rows = [(str(n), cell) for n, cell in enumerate(cells)]
    assert table("".join(form.format(*row) for row in [("id", "text"), *rows])) == rows


def test_a_tsv_that_a_spreadsheet_quoted():
    text = 'id\ttext\n1\t"Say ""hi"""\n2\t"Two\n\nlines"\n3\t"A\ttab"\n4\t"Three\nb\tc\nlines"\n'
    assert [cell for _, cell in table(text)] == [
        'Say "hi"',
        "Two\n\nlines",
        "A\ttab",
        "Three\nb\tc\nlines",
    ]


def test_a_tsv_of_one_column_keeps_its_commas():
    assert table("text\nYes, geese.\n") == [(None, "Yes, geese.")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,text\n1,Hi\n2\n", "line 3: the row has only 1 of the header's 2 cells"),
        ("a.jsonl", '{"text": "Hi"}\n{"id": 2}\n', "line 2: this object has no 'text'"),
    ],
)
def test_a_short_record_is_not_blamed_on_the_field(refusal, write, name, content, message):
    line = refusal("analyze", write(name, content))
    assert message in line
    assert "--field" not in line


PAGE = """<!DOCTYPE html><html><head><title>Geese</title><style>p { color: red }</style>
<script>if (a < b) write("<p>No</p>")</script></head><body><!-- nor this -->
<h1>Wild <i>gee</i>se</h1><p>They   fly
 south &amp; <b>back</b>.<br>Yearly.<p>Caf&eacute;<svg><title>icon</title></svg>
<ul><li>One<li>Two</ul><pre>a\n b</pre><table><tr><td>x<td>y</table>The end"""


@pytest.mark.parametrize("size", [1, 7, len(PAGE)])
def test_a_page_gives_its_text_in_paragraphs(size):
    blocks = [PAGE[n : n + size] for n in range(0, len(PAGE), size)]
    assert "".join(html.text_of(blocks)).split("\n\n") == [
        *["Geese", "Wild geese", "They fly south & back.\nYearly.", "Café"],
        *["One", "Two", "a\n b", "x", "y", "The end"],
    ]


def test_pages_are_read_by_their_suffix(write):
    assert texts(write("site/a.htm", "<p>One</p><p>Two</p>").parent) == ["One\n\nTwo"]


@pytest.mark.parametrize(
    "content",
    [
        "tag\tword\nDT\tThe\nNN\tword\n\nVB\tGo\n",
        "My corpus\n\nPOS,Token\nDT,The\nNN,word\n,\nVB,Go\n",
        "ID;Lemma;XPOS;Form\n1;the;DT;The\n2;word;NN;word\n\n1;go;VB;Go\n",
        "\tword\tpos_tag\tnote\n0\tThe\tDT\n1\tword\tNN\tx\n\n2\tGo\tVB\n",
        "sentence_id,word,tag\n1,The,DT\n1,word,NN\n2,Go,VB\n",
        "Sentence #,Word,POS,Tag\nSentence: 1,The,DT,O\n,word,NN,O\nSentence: 2,Go,VB,O\n",
        '"word"\t"tag"\n"The"\t"DT"\n"word"\t"NN"\n\n"Go"\t"VB"\n',
        "\tThe\tDT\n\tword\tNN\n\n\tGo\tVB\n",
    ],
)
def test_a_corpus_s_header_names_its_columns(write, content):
    assert pairs(write("a.tsv", content)) == [[("The", "DT"), ("word", "NN")], [("Go", "VB")]]


def test_a_layer_takes_the_column_of_its_name(write):
    path = write("a.tsv", "ner\tword\tchunk\tpos\nB-LOC\tRome\tB-NP\tNNP\n")
    found = [pairs(path, layer=layer)[0][0][1] for layer in ("tags", "chunks", "entities")]
    assert found == ["NNP", "B-NP", "B-LOC"]


def test_quotes_in_a_corpus(write):
    path = write("a.tsv", '"\tQ\n""""\tQ\n","\tP\n"so\tRB\n')
    assert [form for form, _ in pairs(path)[0]] == ['"', '"', ",", '"so']


def test_tags_before_words_need_a_header(write):
    with pytest.raises(InputError, match="add the header"):
        read_corpus(write("a.tsv", "".join(f"NN\t{word}\n" for word in EN.split())))


def test_a_corpus_s_folder_may_hold_a_binary_file(write):
    write("corpus/a.txt", PDF)
    with pytest.warns(UserWarning, match=r"passing over .*a\.txt: this is a PDF"):
        assert pairs(write("corpus/b.txt", "Go/VB").parent) == [[("Go", "VB")]]


@pytest.fixture
def locked(monkeypatch):
    """Folders named `locked` can't be listed. Permissions would not stop an administrator."""
    iterdir = Path.iterdir

    def guarded(path):
        if path.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", guarded)


@pytest.mark.usefixtures("locked")
def test_what_a_folder_holds_besides_our_texts_is_named_and_passed_over(write, capsys):
    folder = write("in/z.txt", EN).parent
    others = {"a.txt": PDF, "b.txt": FR, "c.docx": b"PK", "locked/d.txt": EN}
    for name, content in others.items():
        write(f"in/{name}", content)
    passed_over = []
    listed = sources_of([folder], passed_over=passed_over)
    [found] = find_documents(listed, None, "text", with_language=True, passed_over=passed_over)
    assert (found.source.path.name, found.code, found.document.text()) == ("z.txt", "en", EN)
    assert sorted(path.name for path in passed_over) == ["a.txt", "b.txt", "c.docx", "locked"]
    messages = capsys.readouterr().err
    assert all(it in messages for it in ["a PDF", "French", "c.docx", "locked: it can't be read"])


@pytest.mark.usefixtures("locked")
def test_a_corpus_with_an_unreadable_folder_is_refused(write):
    folder = write("corpus/a.txt", "Go/VB").parent
    write("corpus/locked/b.txt", "Go/VB")
    with pytest.raises(InputError, match="locked: it can't be read"):
        read_corpus(folder)


def test_a_foreign_text_is_refused_unless_a_language_is_named(cli, refusal, write):
    for path in (write("a.txt", f"{FR}\n\n{FR}\n"), write("a.csv", f"text\n{FR}\n")):
        assert "looks like French" in refusal("analyze", path)
        assert "enfants" in cli("analyze", path, "--lang", "en").out


def test_a_foreign_record_is_named_and_passed_over(cli, write):
    result = cli("analyze", write("a.tsv", f"text\n{FR}\n{EN}\nOK\n{FR}\n"), "-f", "jsonl")
    assert result.status == 0
    assert [json.loads(line)["text"] for line in result.out.splitlines()] == [EN, "OK"]
    assert all(f"a.tsv:{line}: the text looks like French" in result.err for line in (2, 5))


def test_it_is_a_failure_when_everything_is_passed_over(cli, write):
    for path in (write("a.tsv", f"text\n{FR}\n{FR}\n"), write("in/a.txt", FR).parent):
        result = cli("analyze", path)
        assert (result.status, result.out) == (1, "")


def test_a_treebank_keeps_its_foreign_sentence(cli, write):
    def conllu(text):
        return "".join(f"{n}\t{it}" + "\t_" * 8 + "\n" for n, it in enumerate(text.split(), 1))

    result = cli("analyze", write("a.conllu", "\n".join(map(conllu, [FR, EN, EN]))))
    assert "enfants" in result.out
    assert "#1: the sentence looks like French" in result.err
    assert cli("analyze", write("b.conllu", conllu(FR))).status == 1


def test_a_stray_nul_is_named_with_its_line(write):
    with pytest.raises(InputError, match="line 2: there is a NUL"):
        texts(write("a.txt", f"{EN}\n{EN}\0"))


def test_a_csv_typed_with_spaces():
    assert table('text, id\n"Yes, geese.", 7\nNo, "8"\n', "a.csv") == [
        ("7", "Yes, geese."),
        ("8", "No"),
    ]


@pytest.mark.parametrize(
    "content", ["N\tNOUN\n", "mine,UPOS\nN,noun\n", "note\tupos\ttag\nx\tNOUN\tN\n"]
)
def test_a_upos_map_s_header_names_its_columns(write, tmp_path, content):
    options = {"lang": "generic", "tagger": "frequency", "upos_map": write("map.tsv", content)}
    nlp = morphlex.train([[("Hund", "N")]], tmp_path / "model", **options)
    assert nlp("Hund").column("upos") == ["NOUN"]
