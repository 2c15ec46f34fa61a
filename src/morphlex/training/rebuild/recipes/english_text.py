"""Raw English for the teachers to label, as paragraphs."""

import json

from morphlex.training.rebuild.corpora import read_lines, shuffled

_OANC_SHARES = {
    "slate": 0.5,
    "government": 0.3,
    "biomed": 0.2,
    "travel": 0.3,
    "plos": 0.4,
    "nonfiction": 0.5,
}


# Of each file, the share that the tags are distilled on: 5 million words of many kinds in all.
_VARIED = {
    "raw/masc": 1,
    "raw/onestop-news": 1,
    "raw/oanc-slate": 0.1,
    "raw/oanc-government": 0.22,
    "raw/oanc-biomed": 0.22,
    "raw/oanc-plos": 0.25,
    "raw/oanc-travel": 0.1,
    "raw/oanc-nonfiction": 0.3,
    "raw-fiction/novels": 0.5,
    "raw-modern/social-reddit": 1,
    "raw-modern/news-current-events": 0.27,
    "raw-modern/blog-rust": 0.35,
    "raw-modern/docs-npm": 1,
    "raw-modern/docs-opensource-guide": 1,
    "raw-modern/docs-tts-handbook": 1,
    "raw-modern/howto-govuk": 1,
    "raw-modern/recipes": 1,
    "raw-modern/wikipedia-companies": 0.35,
    "raw-modern/wikipedia-people": 0.25,
    "raw-modern/wikipedia-places-events": 0.35,
    "raw-modern/wikipedia-products": 0.3,
    "raw-modern/wikipedia-sport": 0.2,
}


def varied() -> list[str]:
    samples = (shuffled(_lines_of(name), share) for name, share in _VARIED.items())
    tweets = _sentences("en/wnut17/train.iob2")
    return shuffled([paragraph for sample in (*samples, tweets) for paragraph in sample])


def edited() -> list[str]:
    samples = (shuffled(_paragraphs(f"oanc-{name}"), share) for name, share in _OANC_SHARES.items())
    return shuffled([paragraph for sample in samples for paragraph in sample])


def everything() -> list[str]:
    names = ["masc", "onestop-news", *(f"oanc-{name}" for name in _OANC_SHARES)]
    return [paragraph for name in names for paragraph in _paragraphs(name)]


def informal() -> list[str]:
    tweets = _sentences("en/wnut17/train.iob2")
    return shuffled(_paragraphs("masc") + _paragraphs("onestop-news") + tweets)


def news() -> list[str]:
    return shuffled(_paragraphs("oanc-slate"), 0.3) + shuffled(_paragraphs("oanc-government"), 0.1)


def encyclopedic() -> list[str]:
    records = map(json.loads, read_lines("en/grobid-ner-wikipedia/all.jsonl"))
    return [record["text"] for record in records] + shuffled(_paragraphs("oanc-travel"), 0.15)


def _paragraphs(name: str) -> list[str]:
    return _lines_of(f"raw/{name}")


def _lines_of(name: str) -> list[str]:
    lines = read_lines(f"en/{name}.txt")
    return [line for line in lines if line and not line.startswith("# newdoc")]


def _sentences(name: str) -> list[str]:
    """The text of a corpus that has a word on each line."""
    rows = "\n".join(line.partition("\t")[0] for line in read_lines(name))
    return [sentence.replace("\n", " ") for sentence in rows.split("\n\n")]
