"""Both errors of telling foreign text from ours.

    python benchmarks/identification.py [dev|test] [FOLDER] [--show]

Lines of our corpora alternate between dev and test. FOLDER holds foreign text: a file for each
language, with a paragraph on each line. `--show` prints some of the errors.
"""

import json
import sys
from itertools import groupby
from pathlib import Path

from morphlex.errors import ForeignTextError
from morphlex.languages.chooser import LanguageChooser
from morphlex.languages.scripts import identify
from morphlex.training.rebuild.corpora import read_lines

MOST = 15_000  # texts of each corpus
LENGTHS = {"4 to 7 words": range(4, 8), "8 to 19": range(8, 20), "20 or more": range(20, 10**9)}


def lines(*names):
    found = (line for name in names for line in read_lines(name))
    return [line for line in found if line.strip() and not line.startswith("# newdoc")]


def sentences(*names):
    rows = (line.split() for name in names for line in read_lines(name))
    return [" ".join(row[0] for row in group) for is_text, group in groupby(rows, bool) if is_text]


def abstracts(*names):
    return [json.loads(line)["text"] for name in names for line in lines(f"{name}/docs.jsonl")]


def first_cells(name, together=1):
    cells = [line.split("\t")[0] for line in lines(name)]
    return [", ".join(cells[n : n + together]) for n in range(0, len(cells), together)]


def python_s_own_code():
    paths = sorted(Path(json.__file__).parents[1].glob("*.py"))
    found = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return [line for line in found if len(line.split()) > 3]


def ours():
    modern = "news-current-events wikipedia-people wikipedia-products docs-npm recipes".split()
    yield "en", "raw", lines("en/raw/masc.txt", *(f"en/raw-modern/{it}.txt" for it in modern))
    yield "en", "fiction", lines("en/raw-fiction/novels.txt")
    yield "en", "tweets", sentences("en/wnut17/train.iob2", "en/tweebank-ner/train.iob2")
    yield "en", "Reddit", lines("en/raw-modern/social-reddit.txt")
    yield "en", "Stack Overflow", sentences("en/stackoverflow-ner/train.iob2")
    yield "en", "abstracts", abstracts("en/ir-medline", "en/ir-cranfield", "en/ir-npl")
    yield "en", "lists of names", first_cells("en/names/places.tsv", 8)
    yield "en", "code", python_s_own_code()
    yield "en", "lists of words", first_cells("en/morphynet/derivational.tsv", 8)
    yield "fa", "raw", lines("fa/raw_news/farsnews.txt", "fa/raw_wikipedia/paragraphs.txt")
    yield "fa", "short sentences", lines("fa/raw_open/common_voice.txt")
    yield "fa", "tweets", sentences("fa/ner_parstwiner/train.tsv")
    yield "fa", "reviews", lines("fa/raw_reviews/sentipers.txt")
    yield "fa", "colloquial", first_cells("fa/shekasteh/dev.tsv")
    yield "fa", "lists of names", first_cells("fa/names/surnames.txt", 8)
    yield "ne", "raw", lines(*(f"ne/raw_nnc_rejoined/{it}.txt" for it in ("books", "webtext")))
    yield "ne", "Wikipedia", lines("ne/raw_open_extra/wikipedia_mlqe.txt")
    yield "ne", "short sentences", lines("ne/raw_open_extra/common_voice.txt")
    yield "ne", "tweets", sentences("ne/ner_danfe/DanfeNER-train-bio.txt")


def is_refused_whole(text):
    try:
        LanguageChooser("").runs(text)
    except ForeignTextError:
        return True
    return False


def false_refusals(split, show):
    for code, name, texts in ours():
        texts = texts[split == "test" :: 2]
        texts = texts[:: -(-len(texts) // MOST)]
        refused = [(why, text) for text in texts if (why := identify(text, code).objection)]
        files = ["\n".join(texts[n : n + 20]) for n in range(0, len(texts), 20)]
        print(
            f"{code} {name}: {len(refused)} of {len(texts)} texts refused, "
            f"and {sum(map(is_refused_whole, files))} of {len(files)} files of 20"
        )
        for why, text in refused[:10] if show else []:
            print("   ", why, "|", text[:110])


def misses(folder, show):
    for path in sorted(folder.iterdir()):
        texts = path.read_text(encoding="utf-8").splitlines()
        figures, examples = [], []
        for name, lengths in LENGTHS.items():
            fitting = [text for text in texts if len(text.split()) in lengths]
            missed = [text for text in fitting if not identify(text, None).objection]
            figures.append(f"{name}: {len(missed)} of {len(fitting)}")
            examples = missed[:: len(missed) // 4 + 1] or examples
        files = ["\n".join(texts[n : n + 20]) for n in range(0, len(texts), 20)]
        passed = sum(not is_refused_whole(file) for file in files)
        print(f"{path.stem} missed. {'; '.join(figures)}; files of 20: {passed} of {len(files)}")
        for text in examples if show else []:
            print("   ", text[:150])


if __name__ == "__main__":
    split, *folders = [it for it in sys.argv[1:] if it != "--show"] or ["dev"]
    if folders:
        misses(Path(folders[0]), "--show" in sys.argv)
    else:
        false_refusals(split, "--show" in sys.argv)
