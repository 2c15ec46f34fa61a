"""Inputs of the kinds that users of other tools have reported. They are model-labelled."""

import json
from pathlib import Path

import pytest

import morphlex
from morphlex import wordnet

LINES = Path(__file__).with_name("traps.jsonl").read_text(encoding="utf-8").splitlines()


def observed(nlp, area, text, expect):
    """What the product gives, under the keys of `expect`."""
    match area:
        case "inflect":
            return {"form": nlp.inflect(text, expect["xpos"])}
        case "morphemes":
            return {"morphemes": [each.text for each in nlp.segment(text)]}
        case "chunk":
            pairs = zip(text.split(), expect["tags"], strict=True)
            return {
                "chunks": [it.text for it in morphlex.ChunkGrammar(expect["grammar"]).parse(pairs)]
            }
        case "wordnet":
            pair = wordnet.synset(text), wordnet.synset(expect["other"])
            there, back = (
                wordnet.word_similarity(*it, expect["measure"]) for it in (pair, pair[::-1])
            )
            return {"value": there, "symmetric": there == back}
        case "search":
            index = morphlex.Index(nlp.language.code)
            index.add(enumerate(expect["docs"]))
            return {
                "hits": sorted(
                    it.id for it in index.search(text, expect.get("k", 10), expand=False)
                )
            }
    doc = nlp(text)
    pieces = doc.words if nlp.language.code == "en" else doc.tokens
    texts = [piece.text for piece in pieces]
    found = {
        "tokens": texts,
        "has_tokens": [each for each in texts if each in expect.get("has_tokens", ())],
        "offsets_exact": texts == [text[piece.start : piece.end] for piece in pieces],
        "sentences": len(doc.sentences),
        "normalized": doc.normalized,
    }
    for key, same in (
        ("same_normalized_as", lambda it: it.normalized),
        ("same_lemmas_as", lambda it: it.column("lemma")),
    ):
        found[key] = key in expect and same(nlp(expect[key])) == same(doc) and expect[key]
    found["normalized_contains"] = (
        part := expect.get("normalized_contains", "")
    ) in doc.normalized and part
    for word in (word for word in doc.words if word.text == expect.get("word")):
        found |= {"lemma": word.lemma, "upos": word.upos}
        for key, value in ("lemma_in", word.lemma), ("synset_in", word.sense and word.sense.name()):
            found[key] = expect[key] if value in expect.get(key, ()) else value
    return found


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["kind"])
def test_trap(load, case):
    inputs = {"word", "xpos", "tags", "grammar", "measure", "other", "docs", "k"}
    wanted = {key: value for key, value in case["expect"].items() if key not in inputs}
    found = observed(load(case["lang"]), case["area"], case["text"], case["expect"])
    assert {key: found.get(key) for key in wanted} == wanted
