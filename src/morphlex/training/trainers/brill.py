"""Learn rules for the rule-based and hybrid taggers, by Brill's error-driven method."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from morphlex import store
from morphlex.documents.word_types import Flags, Ints, Numbering, WordTypes
from morphlex.formats.sources import TextFile
from morphlex.languages.language import Language
from morphlex.taggers import open_tagger
from morphlex.taggers.labels import Labels
from morphlex.taggers.rule_based import RuleTagger
from morphlex.taggers.rules import syntax
from morphlex.taggers.rules.engine import Compiled, PaddedSentences, can_be
from morphlex.taggers.rules.syntax import NO_WORD, Rule, Test
from morphlex.taggers.tagger import TaggerOptions
from morphlex.taggers.vocabulary import SHAPES, shape
from morphlex.training.examples import Examples, TrainingSettings
from morphlex.training.trainers.counting import train_hmm

log = logging.getLogger(__name__)
_FOLDS, _BLOCK = 8, 40  # held-out parts, and the sentences in a row that go to one part
_MOST_RULES, _PROPOSALS = 300, 60
_LEAST_GAIN_OVER_HMM = 4  # smaller gains are luck
_REACH, _ALTERNATIVES, _BUCKET_BITS = 3, 4, 21
# What a learnt rule may ask, besides the word's own tag.
_TEMPLATES = [
    next(syntax.parse(TextFile("", f"{line} -> X"))).tests
    for line in """
    tag[-1]=X, tag[+1]=X, tag[-2..-1]=X, tag[+1..+2]=X, tag[-3..-1]=X, tag[+1..+3]=X,
    tag[-1]=X tag[+1]=X, tag[-2]=X tag[-1]=X, tag[+1]=X tag[+2]=X,
    word[-1]=X, word[+1]=X, word[-2..-1]=X, word[+1..+2]=X, word[-2]=X tag[-1]=X,
    word=X tag[-1]=X, word=X tag[+1]=X, word=X tag[+2]=X, word=X word[-1]=X, word=X word[+1]=X,
    word=X tag[+1]=X tag[+2]=X, word[-1]=X tag[+1]=X, tag[-1]=X word[+1]=X,
    shape=plain tag[-1]=X, shape=plain tag[+1]=X, shape=plain shape[-1]=plain shape[+1]=plain,
    found=nowhere tag[-1]=X, found=nowhere tag[+1]=X
    """.replace("\n", " ").split(",")
]


def train_rules(examples: Examples, settings: TrainingSettings) -> store.Draft:
    least_gain = 2 + len(examples.tags) // 150_000

    def untrained(part: Examples) -> store.Draft:
        morphemes = syntax.section_text("learnt morphemes", _morpheme_rules(part, least_gain))
        return _with_rules(part.draft("rules"), _written(settings), morphemes)

    return _with_context_rules(untrained, examples, settings, least_gain)


def train_hybrid(examples: Examples, settings: TrainingSettings) -> store.Draft:
    def untrained(part: Examples) -> store.Draft:
        return _with_rules(train_hmm(part, settings).plus(kind="hybrid"), _written(settings))

    return _with_context_rules(untrained, examples, settings, _LEAST_GAIN_OVER_HMM)


def _written(settings: TrainingSettings) -> str:
    return syntax.written_part(settings.rules) if settings.rules else ""


def _with_rules(draft: store.Draft, *parts: str) -> store.Draft:
    return draft.plus({store.RULES: "\n\n".join(filter(None, parts)).encode() + b"\n"})


def _with_context_rules(
    untrained: Callable[[Examples], store.Draft],
    examples: Examples,
    settings: TrainingSettings,
    least_gain: int,
) -> store.Draft:
    # The user's rules are checked first as their own file, so that an error names it.
    name = settings.rules.name if settings.rules else ""
    bare = _with_rules(examples.draft("rules"))
    open_tagger(bare, examples.language, TaggerOptions(rules=TextFile(name, _written(settings))))
    draft = untrained(examples)
    labels = open_tagger(draft, examples.language, TaggerOptions()).labels
    rules = _context_rules(*_held_out(untrained, examples), labels, examples.language, least_gain)
    return _with_rules(
        draft, draft.text(store.RULES).strip(), syntax.section_text("learnt context", rules)
    )


def _morpheme_rules(examples: Examples, least_gain: int) -> Iterator[Rule]:
    """For each ending of rare words that suggests another tag than the shorter endings do."""
    norms, names = examples.sentences.norms, examples.labels.names
    uses = Counter(norms)
    endings: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for norm, label in zip(norms, examples.answers.tolist(), strict=True):
        if uses[norm] <= 2:
            kind, word = shape(norm), norm.lower()
            for length in range(min(len(word), 5)):
                endings[kind, word[len(word) - length :]][label] += 1
    usual: dict[tuple[str, str], int] = {}
    rules = []
    lengths = {(kind, ending): len(ending) for kind, ending in endings}
    for kind, ending in sorted(endings, key=lengths.__getitem__):
        counts = endings[kind, ending]
        [(best, count)], shorter = counts.most_common(1), usual.get((kind, ending[1:]))
        is_new = count - counts[shorter] >= least_gain if shorter is not None else True
        usual[kind, ending] = best if is_new or shorter is None else shorter
        if is_new and (ending or kind != "plain"):
            tags = (names[label] for label, n in counts.most_common() if n > 0.02 * counts.total())
            tests = [Test("shape", (kind,))]
            if ending:
                tests.append(Test("suffix", (ending,)))
            rules.append(Rule("learnt morphemes", tuple(tests), tuple(tags)))
    return reversed(rules)


def _held_out(
    untrained: Callable[[Examples], store.Draft], examples: Examples
) -> tuple[PaddedSentences, Ints]:
    """The corpus before any context rule, and each place's right label or -1.

    Each part is tagged by a model of the other parts, so that it has new text's mistakes.
    """
    numbers = np.cumsum(examples.sentences.opens) - 1
    folds = numbers // np.clip(numbers[-1] // _FOLDS, 1, _BLOCK) % _FOLDS
    texts, answers, rows_used = [], [], 0
    for fold in np.unique(folds):
        log.info("tagging held-out part %d of %d", fold + 1, folds.max() + 1)
        part, rest = (
            examples.only(folds == fold),
            examples.only((folds != fold) | (not folds.any())),
        )
        tagger = open_tagger(untrained(rest), examples.language, TaggerOptions())
        assert isinstance(tagger, RuleTagger)
        types = WordTypes()
        sentences = part.sentences._replace(types=types, ids=types.ids(part.sentences.norms))
        text, places = tagger.before_context(sentences, _REACH)
        texts.append(
            PaddedSentences(text.facts[: len(types.forms)], text.rows + rows_used, text.labels)
        )
        rows_used += len(types.forms)
        answers.append(np.full(len(text.rows), -1))
        answers[-1][places] = part.answers
    return PaddedSentences(*map(np.concatenate, zip(*texts, strict=True))), np.concatenate(answers)


def _context_rules(
    text: PaddedSentences, answers: Ints, labels: Labels, language: Language, least_gain: int
) -> list[Rule]:
    """In rounds: estimate every rule's gain by counting, then try the most promising ones."""
    proposer = _Proposer(text, answers, labels, least_gain)
    rules: list[Rule] = []
    tried: set[Rule] = set()
    while len(rules) < _MOST_RULES:
        known = len(rules)
        for estimate, rule in proposer.best():
            compiled = Compiled(rule, labels, language)
            places = compiled.matches(text, np.flatnonzero(text.labels == _own_label(rule, labels)))
            places = places[can_be(text, places, compiled.needs)]
            chosen, right = compiled.choose(text, places), answers[places]
            mended, broken = (chosen == right).sum(), (text.labels[places] == right).sum()
            # A rule that has lost ground to this round's others waits for the next round.
            least = least_gain if rule in tried else max(least_gain, 0.7 * estimate)
            tried.add(rule)
            if mended - broken >= least and mended >= 1.5 * broken and len(rules) < _MOST_RULES:
                text.labels[places] = chosen
                rules.append(rule)
            elif least == least_gain:
                proposer.rejected.add(rule)
        accuracy = (text.labels == answers).sum() / (answers >= 0).sum()
        log.info("%d rules: %.2f%% right on held-out text", len(rules), 100 * accuracy)
        if len(rules) == known:
            break
    return rules


def _own_label(rule: Rule, labels: Labels) -> int:
    return labels.names.index(rule.tests[0].values[0])


class _Proposer:
    def __init__(
        self, text: PaddedSentences, answers: Ints, labels: Labels, least_gain: int
    ) -> None:
        self._least_gain = least_gain
        self._text, self._answers, self._names = text, answers, labels.names
        self.rejected: set[Rule] = set()
        words = Numbering()
        self._columns = {
            "tag": text.labels,
            "word": words(text.facts["form"].tolist())[text.rows],
            **{key: text.facts[key][text.rows].astype(np.int64) for key in ("shape", "found")},
        }
        values = {
            "tag": labels.names,
            "word": words.since(0),
            "shape": SHAPES,
            "found": syntax.FOUND,
        }
        self._values = {key: [*names, NO_WORD] for key, names in values.items()}
        # Each word, paired with each of its best candidates.
        ranks = text.facts["ranks"]
        best = np.argsort(-ranks, axis=1, kind="stable")[:, :_ALTERNATIVES]
        self._places, columns = np.nonzero((np.take_along_axis(ranks, best, 1) > 0)[text.rows])
        self._targets = best[text.rows[self._places], columns]

    def best(self) -> list[tuple[int, Rule]]:
        current, right = self._text.labels[self._places], self._answers[self._places]
        gains = (self._targets == right).astype(np.int8) - (current == right)
        places, targets, gains = (each[gains != 0] for each in (self._places, self._targets, gains))
        changes = self._text.labels[places] * len(self._names) + targets
        is_worthwhile = np.bincount(changes, gains > 0)[changes] >= self._least_gain
        pairs = [each[is_worthwhile] for each in (places, targets, gains, changes)]
        found = [each for template in _TEMPLATES for each in self._count(template, *pairs)]
        found = [(gain, rule) for gain, rule in found if rule not in self.rejected]
        return sorted(found, key=lambda each: -each[0])[:_PROPOSALS]

    def _count(
        self, template: tuple[Test, ...], places: Ints, targets: Ints, gains: Ints, keys: Ints
    ) -> Iterator[tuple[int, Rule]]:
        """The template's best rules. Their gains are summed by hash, and so are estimates."""
        span = max((test.offsets for test in template), key=len)
        shifts = np.repeat(np.arange(len(span)), len(places))
        places, targets, gains, keys = (
            np.tile(x, len(span)) for x in (places, targets, gains, keys)
        )
        cells = [self._columns[test.key][places + test.offsets[0] + shifts] for test in template]
        for column in cells:
            keys = (keys * 0x2545F4914F6CDD1D + column) * 0x5851F42D4C957F2D
        buckets = keys.view(np.uint64) >> 64 - _BUCKET_BITS
        mends: Flags = gains > 0
        totals = np.bincount(buckets.astype(np.int64), gains)
        distinct, firsts = np.unique(buckets[mends], return_index=True)
        pairs = np.flatnonzero(mends)[firsts]
        for index in np.argsort(-totals[distinct], kind="stable")[:_PROPOSALS]:
            if (gain := int(totals[distinct[index]])) < self._least_gain:
                return
            pair = pairs[index]
            tests = [Test("tag", (self._names[self._text.labels[places[pair]]],))]
            for test, column in zip(template, cells, strict=True):
                tests.append(test._replace(values=(self._values[test.key][column[pair]],)))
            if not any(NO_WORD in test.values for test in tests if test.key == "shape"):
                yield gain, Rule("learnt context", tuple(tests), (self._names[targets[pair]],))
