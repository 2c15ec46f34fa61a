"""Speed and memory beside spaCy: `python benchmarks/speed.py [SECTION...]`, on an idle machine."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import texts
import tools

import morphlex
from morphlex.formats.writers import WRITERS

WORDS = 500_000
RUNS = 5


def median(measure, runs=RUNS):
    return statistics.median(measure() for _ in range(runs))


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def analyze(path, *options):
    """Run the command line, and return its peak memory in MB."""
    command = [sys.executable, "-m", "morphlex", "analyze", "--lang", "en", str(path), *options]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return usage.ru_maxrss / 1024


def spacy_speed(folder, path):
    sample = texts.write(folder / "sample.txt", texts.paragraphs("en"), WORDS // 10)
    best = max((8, 16, 32, 64, 256), key=partial(tools.run, tools.words_a_second, "spacy", sample))
    speed = tools.run(tools.words_a_second, "spacy", path, best)
    print(f"spaCy, batches of {best}: {speed:,.0f} words/s")
    return speed


def throughput(folder):
    paths = {
        code: texts.write(folder / code, texts.paragraphs(code), WORDS) for code in texts.SOURCES
    }
    peer = spacy_speed(folder, paths["en"])
    for code, path in paths.items():
        speed = median(partial(tools.run, tools.words_a_second, code, path))
        print(f"morphlex, {code}: {speed:,.0f} words/s, {speed / peer:.1f} times spaCy")


def latency(folder):
    docs = morphlex.load("en").pipe(texts.paragraphs("en")[:3000])
    short = [each.text for doc in docs for each in doc.sentences if 6 <= len(each.words) <= 14]
    path = texts.write(folder / "short.txt", short[:1000])
    ours, peer = (
        median(partial(tools.run, tools.seconds_a_call, tool, path), 3) for tool in ("en", "spacy")
    )
    print(f"One sentence: {ours * 1e3:.2f} ms, spaCy {peer * 1e3:.2f} ms, {peer / ours:.1f} times")

    peer = median(lambda: seconds(lambda: tools.run(tools.first_result, "spacy", path)))
    print(f"Start to first result, spaCy: {peer:.2f} s")
    starts = {code: partial(tools.run, tools.first_result, code, path) for code in texts.SOURCES}
    starts["command line"] = partial(analyze, texts.write(folder / "one.txt", short[:1]))
    for name, start in starts.items():
        ours = median(partial(seconds, start))
        print(f"Start to first result, {name}: {ours:.2f} s, {ours / peer:.2f} of spaCy's")


def jobs(folder):
    paragraphs = texts.paragraphs("en")
    path = texts.write(folder / "all.txt", paragraphs)

    def library(count):
        for doc in morphlex.load("en").pipe(paragraphs, jobs=count):
            doc.column("xpos"), doc.column("lemma")

    for name, run in {
        "library": library,
        "command line": lambda count: analyze(path, f"-j{count}"),
    }.items():
        one, two = (median(partial(seconds, partial(run, count)), 3) for count in (1, 2))
        print(f"Two jobs, {name}: {one:.1f} s to {two:.1f} s, {one / two:.2f} times")


def formats(folder):
    path = texts.write(folder / "some.txt", texts.paragraphs("en"), 4 * WORDS)
    words = sum(map(len, morphlex.load("en").pipe(path.read_text(encoding="utf-8").split("\n\n"))))
    library = tools.run(tools.words_a_second, "en", path)
    print(f"Library: {library:,.0f} words/s")
    for name in WRITERS:
        speed = words / seconds(partial(analyze, path, "--format", name))
        print(f"Command line, {name}: {speed:,.0f} words/s, {speed / library:.0%} of the library's")


def memory(folder):
    """The English text again and again, with new words each time, so that the caches fill."""
    text = "\n\n".join(texts.paragraphs("en")) + "\n\n"
    path = folder / "large.txt"
    with path.open("w", encoding="utf-8") as file:
        for letter in "abcdefghijklmnopqrstuvwxyz":
            if file.tell() < 1e9:
                file.write(text.replace("r", "r" + letter))
    del text
    print(f"Peak memory on {path.stat().st_size / 1e9:.2f} GB: {analyze(path):.0f} MB")


SECTIONS = {section.__name__: section for section in (throughput, latency, jobs, formats, memory)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for section in sys.argv[1:] or SECTIONS:
            SECTIONS[section](Path(name))
