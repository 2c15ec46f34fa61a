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
from typing import NamedTuple

from morphlex.languages.fa import LANGUAGE
from morphlex.languages.fa.cleaning import ZWNJ, clean_characters
from morphlex.store import MODELS
from morphlex.training.rebuild import manifest
from morphlex.training.rebuild.corpora import read_lines

ACCENT, VOWELS = "\u0301", "aæeiouɒ"
# The vowels of Dari, Tajik and classical readings, which the source mixes with Iranian ones.
NOT_IRANIAN = re.compile("[ɔɵɪʊɑ\u0308]|[eo]\u0301?ː|[iu](?!\u0301?ː)")
PARTS = 3  # of which one is held out
PRONOUNCE = """
import json, sys, morphlex
docs = morphlex.load("fa").pipe_words([word] for word in json.load(sys.stdin))
said = [doc.tokens[0].pronunciation for doc in docs]
print(json.dumps([it and [it.stress, len(it.syllables)] for it in said]))
"""


class Stress(NamedTuple):
    place: int | None
    syllables: int

    @property
    def from_end(self):
        return None if self.place is None else self.syllables - self.place


def key(word):
    return clean_characters(word).replace(ZWNJ, "")


def accented():
    """The stress of each word of several syllables, in its first Iranian reading."""
    found = {}
    for line in read_lines("fa/pron_wikipron/fas_arab_narrow.tsv"):
        word, _, ipa = line.partition("\t")
        ipa = unicodedata.normalize("NFD", ipa)
        vowels = [it for it in ipa.split() if it[0] in VOWELS]
        stressed = [place for place, vowel in enumerate(vowels) if ACCENT in vowel]
        if len(vowels) > 1 and len(stressed) == 1 and not NOT_IRANIAN.search(ipa):
            found.setdefault(clean_characters(word), Stress(stressed[0], len(vowels)))
    return found


def held_out(words):
    """A part of those that are in neither the vowelled text nor the language's own lists."""
    texts = read_lines("fa/updt_diacritics/train.txt")
    texts += [path.read_text(encoding="utf-8") for path in LANGUAGE.folder.rglob("*.txt")]
    in_text = set(re.findall(r"\w+", key("\n".join(texts))))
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
    return [Stress(*it) if it else Stress(None, 0) for it in json.loads(output)]


def show(name, results):
    print(f"{name}: {100 * sum(results) / len(results):.1f} of {len(results)} words")


if __name__ == "__main__":
    gold = accented()
    words = held_out(gold)
    wanted = [gold[word] for word in words]
    with tempfile.TemporaryDirectory() as scratch:
        said = pronounced(words, rebuild_without(words, Path(scratch)))
    pairs = list(zip(said, wanted, strict=True))
    show("The right syllable, counted from the start", [a.place == b.place for a, b in pairs])
    show("Counted from the end", [a.from_end == b.from_end for a, b in pairs])
    show("Always the last syllable, counted from the end", [it.from_end == 1 for it in wanted])
