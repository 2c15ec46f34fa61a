"""Models that users trained with version 0.1.0 must read words as they did then.

`released/` holds what `record` gave under that version, which also tagged the sentences below.
A change of the code is never a reason to write it anew.
"""

import gzip
import json
import zlib
from pathlib import Path

import numpy as np
import pytest

import morphlex
from morphlex.documents.word_types import WordTypes
from morphlex.languages import get_language
from morphlex.networks.features import FeatureHasher

FOLDER = Path(__file__).parent / "released"
TAGGERS = ("crf", "hmm")
TRAINING = {
    "en": "The old baker opened his shop early. Two children bought warm bread. She quickly "
    "counted the coins. They were walking to Leeds. A small dog followed them home.",
    "fa": "نانوای پیر مغازه را باز کرد. دو کودک نان گرم خریدند. او سکه‌ها را شمرد. "
    "آنها به شیراز می‌رفتند. سگ کوچکی در خانه خوابیده است.",
    "ne": "बुढो मान्छेले पसल खोल्यो। दुई केटाहरूले तातो रोटी किने। उनी पोखरामा बस्छिन्। "
    "हामी भोलि बजार जान्छौं। सानो कुकुर घरमा सुतेको छ।",
}
UNSEEN = {
    "en": "Three tired farmers slowly carried heavy sacks to York and sold the grain there",
    "fa": "سه کشاورز خسته کیسه‌های سنگین را به تبریز بردند و گندم می‌فروشند",
    "ne": "तीन किसान हरू ले गह्रौं बोरा धरान मा लगे र गहुँ बेच्छन्",
}


def unseen_tags(folder, code):
    return morphlex.load(folder)(UNSEEN[code]).column("xpos")


def readings(code, words):
    """All that a trained model is told of each word."""
    language, types = get_language(code), WordTypes(get_language(code).clean)
    norms = language.clean(words)
    features = FeatureHasher(language)(types, np.asarray(types.ids(words)))
    hints = language.hints(norms)
    return {
        word: [
            norm if norm != word else "",
            [column[place] for column in hints],
            language.classes(norm.lower()),
            zlib.crc32(features[place].astype("<u4").tobytes()),
        ]
        for place, (word, norm) in enumerate(zip(words, norms, strict=True))
    }


def recorded(code):
    return json.loads((FOLDER / f"{code}.json").read_bytes())


@pytest.mark.parametrize("tagger", TAGGERS)
@pytest.mark.parametrize("code", TRAINING)
def test_a_model_gives_the_tags_that_it_gave(code, tagger):
    assert unseen_tags(FOLDER / f"{code}-{tagger}", code) == recorded(code)["tags"][tagger]


@pytest.mark.parametrize("code", TRAINING)
def test_models_are_told_the_same_of_each_word(code):
    wanted = recorded(code)["words"]
    assert readings(code, list(wanted)) == wanted


def record(code):
    sentences = morphlex.load(code)(TRAINING[code]).sentences
    corpus = [[(word.text, word.xpos) for word in each.words] for each in sentences]
    tags = {}
    for tagger in TAGGERS:
        morphlex.train(corpus * 3, FOLDER / f"{code}-{tagger}", tagger=tagger, lang=code)
        tags[tagger] = unseen_tags(FOLDER / f"{code}-{tagger}", code)
    words = f"{UNSEEN[code]} U.S. don’t 3.5 ۱۲ १२ كتابي گفتـم 🙂 a@b.org re\u00adad".split()
    vocabulary = Path(morphlex.__file__).parent / "models" / code / "frequency/vocabulary.tsv.gz"
    rows = gzip.decompress(vocabulary.read_bytes()).decode().split("\n")
    for source in ({row.partition("\t")[0] for row in rows}, get_language(code).words):
        words += sorted(source, key=lambda word: zlib.crc32(word.encode()))[:110]
    facts = {"tags": tags, "words": readings(code, words)}
    text = json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
    (FOLDER / f"{code}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    for code in TRAINING:
        record(code)
