"""What is derived from WordNet with the pipeline's help: topical links, and kinds of places."""

from collections import Counter, defaultdict

import numpy as np

from morphlex import store, wordnet
from morphlex.documents.word_types import Array
from morphlex.languages import SHIPPED, get_language
from morphlex.loading import load
from morphlex.store import MODELS
from morphlex.wordnet import Synset
from morphlex.wordnet.reader import shared

_LEAST_LIKENESS, _MOST_LINKS = 0.3, 24
_GOVERNED = ("administrative_district.n.01", "municipality.n.01", "village.n.02")
_PLACES = (
    "location.n.01",
    "body_of_water.n.01",
    "geological_formation.n.01",
    "land.n.04",
    "structure.n.01",
    "celestial_body.n.01",
)


def compile_related() -> store.Draft:
    synsets = list(map(shared(None).at, range(shared(None).database.size)))
    files = {f"places-{code}.tsv": store.table_file(_places(synsets, code)) for code in SHIPPED}
    return store.Draft(
        files | {"links.safetensors.gz": store.arrays_file(**_links(synsets))}, kind="related"
    )


def _links(synsets: list[Synset]) -> dict[str, Array]:
    """Between a synset and the senses in its definition, if they are alike and not yet linked."""
    vectors = MODELS.open("wordnet", "senses").arrays("scores.safetensors.gz")["vectors"]
    vectors = vectors / np.linalg.norm(vectors.astype(np.float32), axis=1, keepdims=True)
    docs = load("en").pipe(
        f"{it.lemma_names()[0].replace('_', ' ')}: {it.definition()}" for it in synsets
    )
    mentions = [
        {
            it.number
            for it in doc.column("sense")[
                doc.column("text").index(":") if ":" in doc.column("text") else 0 :
            ]
            if it
        }
        for doc in docs
    ]
    counts = Counter(number for each in mentions for number in each)
    links: dict[int, dict[int, float]] = defaultdict(dict)
    for synset, mentioned in zip(synsets, mentions, strict=True):
        own = synset.number
        linked = {own, *(it.target for it in synset.wordnet.database.record(own).pointers)}
        for other in mentioned - linked - {it.number for it in synset.closure(Synset.hypernyms)}:
            if (likeness := float(vectors[own] @ vectors[other])) > _LEAST_LIKENESS:
                links[own][other] = likeness
                links[other][own] = likeness - 0.1 * (not counts[own])  # the better known first
    lists = [
        sorted(links[n], key=lambda it: (-links[n][it], it))[:_MOST_LINKS]
        for n in range(len(synsets))
    ]
    return {
        "bounds": np.cumsum([0, *map(len, lists)]).astype(np.int32),
        "targets": np.array([it for each in lists for it in each], np.int32),
    }


def _places(synsets: list[Synset], code: str) -> dict[str, str]:
    """By a name's words: GPE if any place of that name is a country, a state or a town."""
    governed, places = (set(map(wordnet.synset, names)) for names in (_GOVERNED, _PLACES))
    language, labels = get_language(code), dict[str, str]()
    for synset in (it for it in synsets if it.instance_hypernyms()):
        above = {each for path in synset.hypernym_paths() for each in path}
        for name in synset.lemma_names(code) if above & places else ():
            key = "_".join(map(language.fold, language.clean(name.split("_"))))
            labels[key] = "GPE" if above & governed else labels.get(key, "LOC")
    return labels
