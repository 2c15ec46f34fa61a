"""Unrepeated text for the benchmarks, as files of paragraphs with blank lines between."""

from itertools import chain, zip_longest

from morphlex import parallel
from morphlex.training.rebuild.corpora import read_lines

SOURCES = {
    "en": [
        f"en/raw/oanc-{name}"
        for name in ("slate", "government", "biomed", "travel", "plos", "nonfiction")
    ],
    "fa": ["fa/raw_news/farsnews", "fa/raw_news/varzesh3", "fa/raw_news/namnak"],
    "ne": [f"ne/raw_nnc_rejoined/{name}" for name in ("books", "periodicals", "webtext")],
}
_PARAGRAPHS_IN_A_ROW = 100


def paragraphs(language):
    """Every distinct paragraph, in runs from each genre in turn."""
    genres = [
        parallel.groups(read_lines(f"{name}.txt"), lambda line: 1, _PARAGRAPHS_IN_A_ROW)
        for name in SOURCES[language]
    ]
    lines = chain.from_iterable(chain.from_iterable(zip_longest(*genres, fillvalue=[])))
    return [
        line for line in dict.fromkeys(lines) if line.strip() and not line.startswith("# newdoc")
    ]


def write(path, texts, words=None):
    """Write the first `words` words of the texts, counted between spaces, or all of them."""
    if words:
        texts = next(parallel.groups(texts, lambda text: len(text.split()), words))
    path.write_text("\n\n".join(texts), encoding="utf-8")
    return path
