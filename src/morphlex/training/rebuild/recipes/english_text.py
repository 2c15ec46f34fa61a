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
    lines = read_lines(f"en/raw/{name}.txt")
    return [line for line in lines if line and not line.startswith("# newdoc")]


def _sentences(name: str) -> list[str]:
    """The text of a corpus that has a word on each line."""
    rows = "\n".join(line.partition("\t")[0] for line in read_lines(name))
    return [sentence.replace("\n", " ") for sentence in rows.split("\n\n")]
