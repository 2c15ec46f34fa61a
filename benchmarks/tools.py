"""Each tool as a function from texts to (tags, lemmas), and one timed run of it.

A run is a process of its own on one core, so that caches are cold:
`python benchmarks/tools.py MEASURE TOOL FILE [BATCH_SIZE]` prints one number.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def load(tool, batch_size=256):
    """Two functions: for one text, and for many. `tool` is spacy or MODEL[:TAGGER]."""
    if tool == "spacy":
        import spacy

        nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner", "senter"])

        def read(doc):
            return [token.tag_ for token in doc], [token.lemma_ for token in doc]

        return lambda text: read(nlp(text)), lambda texts: map(
            read, nlp.pipe(texts, batch_size=batch_size)
        )

    import morphlex

    name, _, tagger = tool.partition(":")
    nlp = morphlex.load(name, tagger=tagger or None)

    def read(doc):
        return doc.column("xpos"), doc.column("lemma")

    return lambda text: read(nlp(text)), lambda texts: map(read, nlp.pipe(texts))


def words_a_second(one, many, texts):
    start = time.perf_counter()
    words = sum(len(tags) for tags, _ in many(texts))
    return words / (time.perf_counter() - start)


def seconds_a_call(one, many, texts):
    """The median, over sentences that the process has not seen."""
    seconds = []
    for text in texts:
        start = time.perf_counter()
        one(text)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def first_result(one, many, texts):
    return len(one(texts[0])[0])


def pin_to_one_core():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def run(measure, tool, path, batch_size=256):
    command = [sys.executable, __file__, measure.__name__, tool, str(path), str(batch_size)]
    return float(
        subprocess.check_output(command, env=os.environ | ONE_THREAD, preexec_fn=pin_to_one_core)
    )


if __name__ == "__main__":
    measure, tool, path, batch_size = sys.argv[1:]
    texts = Path(path).read_text(encoding="utf-8").split("\n\n")
    print(globals()[measure](*load(tool, int(batch_size)), texts))
