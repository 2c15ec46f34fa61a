"""Persian stress on words that the model didn't learn from: `python benchmarks/stress.py`.

The shipped model learnt from all of Wiktionary's words, so another is rebuilt without a part of
them. That takes a minute or two, and the extra `train`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unicodedata
import zlib
from pathlib import Path

from morphlex.languages.fa.cleaning import ZWNJ, clean_characters
from morphlex.store import MODELS
from morphlex.training.rebuild import manifest
from morphlex.training.rebuild.corpora import read_lines

ACCENT, VOWELS = "\u0301", "aæeiouɑɒ"
PARTS = 3  # of which one is held out
PRONOUNCE = """
import json, sys, morphlex
docs = morphlex.load("fa").pipe_words([word] for word in json.load(sys.stdin))
said = [doc.tokens[0].pronunciation for doc in docs]
print(json.dumps([it and [it.stress, len(it.syllables)] for it in said]))
"""


def key(word):
    return clean_characters(word).replace(ZWNJ, "")


def accented():
    """The place of the stress, and the number of syllables, in each word of several."""
    found = {}
    for line in read_lines("fa/pron_wikipron/fas_arab_narrow.tsv"):
        word, ipa = line.split("\t")
        vowels = [it for it in unicodedata.normalize("NFD", ipa).split() if it[0] in VOWELS]
        stressed = [place for place, vowel in enumerate(vowels) if ACCENT in vowel]
        if len(vowels) > 1 and len(stressed) == 1:
            found.setdefault(clean_characters(word), (stressed[0], len(vowels)))
    return found


def held_out(words):
    """A part of those that the vowelled text, which is also learnt from, doesn't have."""
    text = key("\n".join(read_lines("fa/updt_diacritics/train.txt")))
    in_text = set(re.findall(r"\w+", text))
    return [
        word
        for word in words
        if key(word) not in in_text and zlib.crc32(key(word).encode()) % PARTS == 0
    ]


def rebuild_without(words, folder):
    """Copy the corpora, less any row that starts with one of `words`, and rebuild from the copy."""
    hidden = set(map(key, words))
    for source in manifest.needed_by(["fa/pronunciation"]):
        for name in (f"{source.folder}/{file}" for file in source.files):
            lines = [it for it in read_lines(name) if key(it.partition("\t")[0]) not in hidden]
            path = folder / "corpora" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines), encoding="utf-8")
    shutil.copytree(MODELS.root, folder / "models")
    command = [sys.executable, "-m", "morphlex.training.rebuild", "fa", "--only", "pronunciation"]
    command += ["--output", folder / "models", "--cache", folder / "cache"]
    subprocess.run(command, env=os.environ | {"MORPHLEX_CORPORA": folder / "corpora"}, check=True)
    return folder / "models"


def pronounced(words, models):
    output = subprocess.check_output(
        [sys.executable, "-c", PRONOUNCE],
        input=json.dumps(words),
        env=os.environ | {"MORPHLEX_MODELS": models},
        text=True,
    )
    return [it or [None, 0] for it in json.loads(output)]


def show(name, results):
    print(f"{name}: {100 * sum(results) / len(results):.1f} of {len(results)} words")


if __name__ == "__main__":
    gold = accented()
    words = held_out(gold)
    wanted = [gold[word] for word in words]
    with tempfile.TemporaryDirectory() as scratch:
        said = pronounced(words, rebuild_without(words, Path(scratch)))
    pairs = list(zip(said, wanted, strict=True))
    show("The same syllable from the start", [a == b for (a, _), (b, _) in pairs])
    show("Always the last syllable", [count - 1 == stress for (_, count), (stress, _) in pairs])
