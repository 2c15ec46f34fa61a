"""Each tool as a function from texts to its results, and one timed run of it.

A run is a process of its own on one core, so that caches are cold:
`python benchmarks/tools.py MEASURE TOOL FILE BATCH_SIZE` prints one number.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def load(tool, batch_size=256):
    """Two functions: for one text, and for many.

    `tool` is spacy, spacy-full, or MODEL[:TAGGER][+COLUMN...], where the column arrow is a table.
    """
    if tool.startswith("spacy"):
        import spacy

        unused = ["parser", "ner", "senter"] if tool == "spacy" else ["senter"]
        nlp = spacy.load("en_core_web_sm", exclude=unused)

        def read(doc):
            return [token.tag_ for token in doc], [token.lemma_ for token in doc]

        def many(texts):
            return map(read, nlp.pipe(texts, batch_size=batch_size))

        return lambda text: read(nlp(text)), many

    import morphlex

    model, *columns = tool.split("+")
    name, _, tagger = model.partition(":")
    nlp = morphlex.load(name, tagger=tagger or None)
    if columns == ["arrow"]:
        nlp.to_arrow([""])
        return None, lambda texts: [[nlp.to_arrow(texts)]]

    def read(doc):
        return doc.column("xpos"), doc.column("lemma"), *map(doc.column, columns)

    return lambda text: read(nlp(text)), lambda texts: map(read, nlp.pipe(texts))


def words_a_second(one, many, texts):
    start = time.perf_counter()
    words = sum(len(result[0]) for result in many(texts))
    return words / (time.perf_counter() - start)


def seconds_a_call(one, many, texts):
    """The median, over sentences that the process has not seen."""
    return statistics.median(seconds(one, text) for text in texts)


def first_result(one, many, texts):
    return len(one(texts[0])[0])


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def median(measure, *arguments, runs=3):
    return statistics.median(measure(*arguments) for _ in range(runs))


def pin_to_one_core():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def python(*arguments):
    """What a new process prints, on one core."""
    command, environment = [sys.executable, *map(str, arguments)], os.environ | ONE_THREAD
    return subprocess.check_output(command, env=environment, preexec_fn=pin_to_one_core, text=True)


def run(measure, tool, path, batch_size=256):
    return float(python(__file__, measure.__name__, tool, path, batch_size))


def peak_memory(*arguments):
    """Of the command line, in MB. A child inherits its parent's peak, so a small one starts it."""
    watcher = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    command = [
        sys.executable,
        "-c",
        watcher,
        sys.executable,
        "-m",
        "morphlex",
        *map(str, arguments),
    ]
    return float(subprocess.check_output(command))


def main(sections):
    """Run the sections that the command line names, or all of them, each with a scratch folder."""
    import tempfile

    for section in (each for each in sections if each.__name__ in sys.argv[1:] or not sys.argv[1:]):
        with tempfile.TemporaryDirectory() as folder:
            section(Path(folder))


if __name__ == "__main__":
    measure, tool, path, batch_size = sys.argv[1:]
    texts = Path(path).read_text(encoding="utf-8").split("\n\n")
    print(globals()[measure](*load(tool, int(batch_size)), texts))
