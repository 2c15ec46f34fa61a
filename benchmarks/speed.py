"""Speed beside spaCy: `python benchmarks/speed.py [SECTION...]`, on an idle machine."""

import http.client
import json
import os
import subprocess
import sys
from functools import cache, partial
from itertools import chain

import texts
import tools
from tools import median, run, seconds, words_a_second

import morphlex
from morphlex import parallel

WORDS = 500_000
LAYERS = {
    "en": ["morphemes", "chunk+entity", "sense"],
    "fa": ["morphemes", "chunk+entity", "sense", "pronunciation"],
    "ne": ["morphemes", "chunk+entity", "sense"],
}
paragraphs = cache(texts.paragraphs)
_spacy = {}


def text(folder, code, words=WORDS):
    return texts.write(folder / f"{code}{words}.txt", paragraphs(code), words)


def spacy_speed(folder, tool="spacy", words=WORDS):
    if tool not in _spacy:
        best = max((8, 32, 128), key=partial(run, words_a_second, tool, text(folder, "en", 20_000)))
        _spacy[tool] = run(words_a_second, tool, text(folder, "en", words), best)
        print(f"{tool}, batches of {best}: {_spacy[tool]:,.0f} words/s")
    return _spacy[tool]


def analyze(path, *options):
    command = [sys.executable, "-m", "morphlex", "analyze", path, *options]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def throughput(folder):
    peer = spacy_speed(folder)
    for code in texts.SOURCES:
        speed = median(run, words_a_second, code, text(folder, code))
        print(f"{code}: {speed:,.0f} words/s, {speed / peer:.1f} times spaCy")


def layers(folder):
    """Each with tags and lemmas, and with the loading of its model in the time."""
    peer, full = spacy_speed(folder), spacy_speed(folder, "spacy-full", WORDS // 10)
    for code, names in LAYERS.items():
        alone = run(words_a_second, code, text(folder, code))
        for name in names:
            speed = run(words_a_second, f"{code}+{name}", text(folder, code))
            ratio = (
                f"{speed / full:.1f} times full spaCy"
                if "+" in name
                else f"{speed / peer:.1f} times spaCy"
            )
            print(f"{code}, {name}: {speed:,.0f} words/s, {speed / alone:.0%} of tagging, {ratio}")


def arrow(folder):
    for code in texts.SOURCES:
        ours, least, same = (
            median(run, words_a_second, code + columns, text(folder, code))
            for columns in ("+arrow", "", "+text+start+end+norm+upos+feats")
        )
        print(f"Arrow, {code}: {ours / least:.0%} of tagging, {ours / same:.0%} of its own columns")


def latency(folder):
    def short(code):
        docs = morphlex.load(code).pipe(paragraphs(code)[:3000])
        found = [it.text for doc in docs for it in doc.sentences if 6 <= len(it.words) <= 14]
        return texts.write(folder / f"short-{code}.txt", found[:600])

    peer = run(tools.seconds_a_call, "spacy", short("en"))
    print(f"One sentence, spaCy: {peer * 1e3:.2f} ms")
    for code in texts.SOURCES:
        ours = median(run, tools.seconds_a_call, code, short(code))
        print(f"One sentence, {code}: {ours * 1e3:.2f} ms, {peer / ours:.1f} times spaCy")
    for name in LAYERS["en"]:
        ours = run(tools.seconds_a_call, f"en+{name}", short("en"))
        print(f"One sentence, en, {name}: {ours * 1e3:.2f} ms")


def start(folder):
    paths = {code: texts.write(folder / code, paragraphs(code)[:1]) for code in texts.SOURCES}
    # Where PyTorch is installed spaCy imports it, which would flatter us.
    peer = median(
        seconds,
        tools.python,
        "-c",
        "import sys; sys.modules['torch'] = None; import spacy;"
        "spacy.load('en_core_web_sm', exclude=['parser', 'ner', 'senter'])('It rains.')",
    )
    print(f"Start to first result, spaCy: {peer:.2f} s")
    starts = {code: partial(run, tools.first_result, code, path) for code, path in paths.items()}
    for name, action in (starts | {"command line": partial(analyze, paths["en"])}).items():
        ours = median(seconds, action, runs=5)
        print(f"Start to first result, {name}: {ours:.2f} s, {ours / peer:.2f} of spaCy's")


def jobs(folder):
    def library(count):
        for doc in morphlex.load("en").pipe(paragraphs("en"), jobs=count):
            doc.column("xpos"), doc.column("lemma")

    path = text(folder, "en", None)
    for name, action in ("library", library), ("command line", lambda n: analyze(path, f"-j{n}")):
        one, two = (seconds(action, count) for count in (1, 2))
        print(f"Two jobs, {name}: {one:.1f} s to {two:.1f} s, {one / two:.2f} times")


def formats(folder):
    """The command line's time includes its start."""
    for code in texts.SOURCES:
        path = text(folder, code, 2 * WORDS)
        words = sum(
            map(len, morphlex.load(code).pipe(path.read_text(encoding="utf-8").split("\n\n")))
        )
        library = run(words_a_second, f"{code}+feats", path)
        names = ("conllu", "jsonl", "xml", "csv", "tagged", "table", "parquet")
        shares = (words / seconds(analyze, path, "-f", name) / library for name in names)
        print(f"{code}, {library:,.0f} words/s:", ", ".join(map("{} {:.0%}".format, names, shares)))


def web(folder):
    peer, docs = spacy_speed(folder), morphlex.load("en").pipe(paragraphs("en")[:4000])
    sentences = [sentence for doc in docs for sentence in doc.sentences]
    command = [sys.executable, "-m", "morphlex", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        connection = http.client.HTTPConnection(server.stderr.readline().split("/")[-2])

        def post(group):
            body = json.dumps({"text": "\n\n".join(each.text for each in group), "lang": "en"})
            connection.request("POST", "/api/analyze", body, {"Content-Type": "application/json"})
            connection.getresponse().read()

        post(sentences[:1])
        for size in (1, 20, 2000):
            some = sentences[1 : 1 + 400 * size]
            taken = sum(seconds(post, it) for it in parallel.groups(some, lambda _: 1, size))
            speed = sum(len(each.words) for each in some) / taken
            print(f"HTTP, {size} sentences: {speed:,.0f} words/s, {speed / peer:.1f} times spaCy")
        server.terminate()


def spark(folder):
    from pyspark.sql import SparkSession, functions

    from morphlex.adapters.spark import analyze as with_words

    os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    path, nlp = text(folder, "en", 4 * WORDS), morphlex.load("en")
    with (
        SparkSession.builder.master("local[1]")
        .config("spark.ui.enabled", "false")
        .getOrCreate() as session
    ):

        def count(lines):
            frame = (
                session.createDataFrame([(it,) for it in lines], "text string").coalesce(1).cache()
            )
            frame.count()
            total = with_words(frame, nlp).select(functions.sum(functions.size("words")))
            found = []
            taken = seconds(lambda: found.extend(chain(*total.collect())))
            return found[0] / taken

        count(paragraphs("en")[-200:])
        speed = count(path.read_text(encoding="utf-8").split("\n\n"))
    share = speed / run(words_a_second, "en", path)
    print(f"Spark, one core: {speed:,.0f} words/s, {share:.0%} of the library's")


if __name__ == "__main__":
    tools.main([throughput, layers, arrow, latency, start, jobs, formats, web, spark])
