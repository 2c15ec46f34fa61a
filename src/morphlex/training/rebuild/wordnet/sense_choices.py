"""Learn which entries SemCor's annotators chose, where the rules would choose others."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from morphlex.documents.batch import Batch
from morphlex.layers.senses.entries import CLASS_OF, EntryFinder, choice_key, continues_name
from morphlex.pipeline import Pipeline, batcher_of
from morphlex.training.rebuild.wordnet import semcor
from morphlex.training.rebuild.wordnet.semcor import AnnotatedWord, Document

# In how many more documents than the rules' own answer a choice must have been made.
_LEAD = 2
Spans = Mapping[tuple[int, int], AnnotatedWord]


class Vote(NamedTuple):
    key: str
    choice: str
    by_rule: str
    general_key: str = ""  # whose choice, if it has one, stands in for the rule


def learn_choices(nlp: Pipeline, documents: list[Document], finder: EntryFinder) -> dict[str, str]:
    """For a word and its tag, an entry's name. For a phrase its class, or nothing if it is none."""
    word_votes: list[Vote] = []
    phrase_votes: list[Vote] = []
    # Some documents have only their verbs annotated, and so say nothing about other phrases.
    complete = [it for it in documents if any(w.synsets and w.upos == "NOUN" for w in chain(*it))]
    for sentences in complete:
        batch = batcher_of(nlp).of_words(
            [" ".join(it.text for it in each).split() for each in sentences]
        )
        words = list(chain.from_iterable(sentences))
        spans = {(first, last): word for word, first, last in semcor.split_words(words)}
        word_votes += dict.fromkeys(_word_votes(finder, batch, spans))
        phrase_votes += dict.fromkeys(_phrase_votes(finder, batch, spans))
    for_words = {key: choice for key, choice in _elected(word_votes).items() if choice}
    return for_words | _elected(phrase_votes)


def _word_votes(finder: EntryFinder, batch: Batch, spans: Spans) -> Iterator[Vote]:
    words = finder.words(batch)
    in_name = continues_name(batch, words)
    for (first, last), given in spans.items():
        word = words[first]
        if last > first + 1 or in_name[first] or in_name[last]:
            continue
        key, by_rule = f"{word.form} {word.upos}", word.entry.name if word.entry else ""
        if not given.synsets:
            if word.upos == "PROPN":  # it was taken for a name
                yield Vote(key, "", by_rule)
        elif word.upos == "NUM" or CLASS_OF.get(word.upos) == CLASS_OF[given.upos]:
            is_own = given.lemma in (word.form, word.lemma) or word.form.endswith(".")
            if is_own or word.form.endswith(("a", "i")):  # or an abbreviation, or a Latin plural
                yield Vote(key, f"{given.lemma} {CLASS_OF[given.upos]}", by_rule)


def _phrase_votes(finder: EntryFinder, batch: Batch, spans: Spans) -> Iterator[Vote]:
    words = finder.words(batch)
    for first, last, key in finder.matches(batch, words):
        whole, own = spans.get((first, last)), words[first:last]
        is_apart = all((place, place + 1) in spans for place in range(first, last))
        if is_apart or (whole and whole.synsets):
            entry, choice = finder.phrase(key, own), CLASS_OF[whole.upos] if whole else ""
            by_rule = entry.name[-1] if entry else ""
            yield Vote(key, choice, by_rule)
            yield Vote(choice_key(key, own), choice, by_rule, key)


def _elected(votes: list[Vote]) -> dict[str, str]:
    ballots: dict[str, list[Vote]] = defaultdict(list)
    for vote in sorted(votes, key=lambda vote: bool(vote.general_key)):
        ballots[vote.key].append(vote)
    choices: dict[str, str] = {}
    for key, own in ballots.items():
        counts = Counter(vote.choice for vote in own)
        [(choice, count)] = counts.most_common(1)
        [(by_rule, _)] = Counter(vote.by_rule for vote in own).most_common(1)
        if count >= counts[choices.get(own[0].general_key, by_rule)] + _LEAD:
            choices[key] = choice
    return choices
