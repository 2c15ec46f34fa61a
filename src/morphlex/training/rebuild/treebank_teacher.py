"""A fully tuned transformer that finds sentences, tags and trees. It teaches, and doesn't ship."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from morphlex.documents.records import SentenceRecord, Treebank
from morphlex.documents.tags import Tag
from morphlex.store import Draft, Model
from morphlex.taggers.encoder import best_device, by_length, pretrained, subword_finder
from morphlex.training.loop import fast_dtype, optimize
from morphlex.training.noise import Respelling

WORDS_A_WINDOW = 80  # sentences are put together up to this many words
_MOST_SUBWORDS = 500
_SUBWORDS_A_STEP, _SUBWORDS_A_BATCH = 640, 1024
_ENCODER_RATE, _HEAD_RATE = 8e-5, 1.5e-3
_ARC_WIDTH, _RELATION_WIDTH = 256, 256
_FARTHEST = 20  # longer arcs share one bias
_WEIGHTS = "weights.safetensors"
_NO_WORD = -100  # cross_entropy passes over this target

Window = list[str]  # words of one paragraph, each with the space before it, if it has one


class Scores(NamedTuple):
    """By window and word."""

    opens_sentence: Tensor
    tags: Tensor
    arcs: Tensor  # for each word of the window as its head. A root is its own head
    vectors: Tensor


class Judgement(NamedTuple):
    """Probabilities, for each word of one window."""

    opens_sentence: Tensor
    tags: Tensor
    heads: Tensor  # within the likeliest sentence
    relations: Tensor  # to the likeliest head


class TreebankTeacher(nn.Module):
    def __init__(self, base: str, tags: Sequence[Tag], relations: Sequence[str]) -> None:
        super().__init__()
        self.base, self.tags, self.relations = base, list(tags), list(relations)
        self._tokenizer, self.encoder = pretrained(base)
        # Most subwords are in no treebank, and would be left behind by those that are.
        self.encoder.get_input_embeddings().requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.heads = nn.ModuleDict(
            {
                "sentence": nn.Linear(width, 1),
                "tag": nn.Linear(width, len(tags)),
                "dependent": _projection(width, _ARC_WIDTH),
                "governor": _projection(width, _ARC_WIDTH),
                "distance": nn.Linear(width, 2 * _FARTHEST + 1),
                "relation": _projection(2 * width, _RELATION_WIDTH, len(relations)),
            }
        )
        self._subwords = subword_finder(self._tokenizer)

    def size(self, window: Window) -> int:
        return sum(len(self._subwords(word)) for word in window)

    def fits(self, window: Window) -> bool:
        return self.size(window) <= _MOST_SUBWORDS

    def forward(self, windows: Sequence[Window]) -> Scores:
        vectors = functional.dropout(self._vectors(windows), 0.1, self.training)
        places = torch.arange(vectors.shape[1], device=vectors.device)
        distances = (places - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        arcs = self.heads["dependent"](vectors) @ self.heads["governor"](vectors).mT
        bias = self.heads["distance"](vectors).gather(2, distances.expand_as(arcs))
        opens = self.heads["sentence"](vectors).squeeze(2)
        return Scores(opens, self.heads["tag"](vectors), arcs / _ARC_WIDTH**0.5 + bias, vectors)

    def _vectors(self, windows: Sequence[Window]) -> Tensor:
        tokenizer, device = self._tokenizer, self.encoder.device
        ids, firsts, lasts = [], [], []
        for window in windows:
            words = list(map(self._subwords, window))
            subwords = [subword for word in words for subword in word]
            ids.append(torch.tensor([tokenizer.cls_token_id, *subwords, tokenizer.sep_token_id]))
            sizes = torch.tensor(list(map(len, words)))
            lasts.append(sizes.cumsum(0))
            firsts.append(sizes.cumsum(0) - sizes + 1)
        padded = pad_sequence(ids, True, tokenizer.pad_token_id).to(device)
        mask = padded != tokenizer.pad_token_id
        dtype = fast_dtype(device)
        with torch.autocast(device.type, dtype, enabled=dtype != torch.float32):
            states = self.encoder(input_ids=padded, attention_mask=mask).last_hidden_state
        rows = torch.arange(len(windows))[:, None]
        first, last = pad_sequence(firsts, True), pad_sequence(lasts, True)
        return (states[rows, first] + states[rows, last]).float() / 2

    def relation_scores(self, vectors: Tensor, heads: Tensor) -> Tensor:
        governors = vectors.gather(1, heads[:, :, None].expand_as(vectors))
        return self.heads["relation"](torch.cat([vectors, governors], dim=2))

    @torch.inference_mode()
    def judge(self, windows: Sequence[Window]) -> list[Judgement]:
        judgements = {}
        for batch in self.batches(windows, _SUBWORDS_A_BATCH):
            sizes = [len(windows[index]) for index in batch]
            scores = self([windows[index] for index in batch])
            arcs = _within_sentences(scores.arcs, scores.opens_sentence > 0, sizes)
            relations = self.relation_scores(scores.vectors, arcs.argmax(2))
            for row, (index, size) in enumerate(zip(batch, sizes, strict=True)):
                judgements[index] = Judgement(
                    scores.opens_sentence[row, :size].sigmoid().cpu(),
                    scores.tags[row, :size].softmax(1).cpu(),
                    arcs[row, :size, :size].softmax(1).cpu(),
                    relations[row, :size].softmax(1).cpu(),
                )
        return [judgements[index] for index in range(len(windows))]

    def batches(self, windows: Sequence[Window], subwords: int) -> list[list[int]]:
        """The windows' numbers, grouped by length so that little is padding."""
        sizes = list(map(self.size, windows))
        return by_length(range(len(windows)), sizes.__getitem__, subwords)

    def draft(self) -> Draft:
        weights = safetensors.torch.save({k: v.cpu() for k, v in self.state_dict().items()})
        facts = {"base": self.base, "tags": self.tags, "relations": self.relations}
        return Draft({_WEIGHTS: weights}, kind="teacher", **facts)

    @classmethod
    def open(cls, model: Model) -> "TreebankTeacher":
        teacher = cls(model.manifest["base"], model.tags, model.manifest["relations"])
        teacher.load_state_dict(safetensors.torch.load(model.read(_WEIGHTS)))
        return teacher.to(best_device()).eval()


def _projection(width: int, hidden: int, out: int | None = None) -> nn.Module:
    return nn.Sequential(nn.Linear(width, hidden), nn.GELU(), nn.Linear(hidden, out or hidden))


def _within_sentences(arcs: Tensor, opens: Tensor, sizes: list[int]) -> Tensor:
    places = torch.arange(opens.shape[1], device=opens.device)
    is_padding = places >= torch.tensor(sizes, device=opens.device)[:, None]
    sentences = (opens | is_padding).cumsum(1)
    return arcs.masked_fill(sentences[:, :, None] != sentences[:, None, :], -torch.inf)


def runs(treebank: Treebank, longest: Callable[[], int]) -> Iterator[Treebank]:
    """Consecutive sentences of one paragraph, with about `longest()` words at most."""
    run: Treebank = []
    room = 0
    for sentence in treebank:
        if run and (sentence.starts_paragraph or len(sentence.words) > room):
            yield run
            run = []
        if not run:
            room = longest()
        run.append(sentence)
        room -= len(sentence.words)
    if run:
        yield run


def window_of(run: Sequence[SentenceRecord]) -> Window:
    window: Window = []
    gap = " "
    for sentence in run:
        for token in sentence.tokens:
            first, *rest = (word.form for word in token.words)
            window += gap + first, *rest
            gap = token.gap
    return window


def train_teacher(
    treebank: Treebank,
    *,
    base: str,
    epochs: int,
    respellings: Sequence[Respelling] = (),
    checkpoint: Path | None = None,
) -> TreebankTeacher:
    """`respellings` change every word of a window, each at its rate."""
    torch.manual_seed(0)
    words = [word for sentence in treebank for word in sentence.words]
    tags = [tag for tag, _ in Counter(word.tag for word in words).most_common()]
    relations = sorted({word.deprel for word in words})
    device = best_device()
    teacher = TreebankTeacher(base, tags, relations).to(device)
    tag_numbers = {tag: number for number, tag in enumerate(tags)}

    chance = random.Random(0)
    steps: list[list[tuple[Window, Treebank]]] = []
    for _ in range(epochs):
        examples = []
        for run in runs(treebank, lambda: chance.randint(WORDS_A_WINDOW // 2, WORDS_A_WINDOW)):
            window = window_of(run)
            for respell, rate in respellings:
                if chance.random() < rate:
                    window = [word.replace(word.strip(), respell(word.strip())) for word in window]
            if teacher.fits(window):
                examples.append((window, run))
        chance.shuffle(examples)
        batches = teacher.batches([window for window, _ in examples], _SUBWORDS_A_STEP)
        chance.shuffle(batches)
        steps += [[examples[index] for index in batch] for batch in batches]

    def targets_of(run: Treebank) -> Tensor:
        rows: list[tuple[bool, int, int, int]] = []
        for sentence in run:
            first = len(rows)
            for word in sentence.words:
                head = len(rows) if word.head == "0" else first + int(word.head) - 1
                relation = relations.index(word.deprel)
                rows.append((len(rows) == first, tag_numbers[word.tag], head, relation))
        return torch.tensor(rows)

    def loss_at(step: int) -> Tensor:
        windows = [window for window, _ in steps[step]]
        targets = pad_sequence([targets_of(run) for _, run in steps[step]], True, _NO_WORD)
        opens, tags, heads, relations = targets.to(device).unbind(2)
        scores, is_word = teacher(windows), tags != _NO_WORD
        arcs = _within_sentences(scores.arcs, opens == 1, list(map(len, windows)))
        relation_scores = teacher.relation_scores(scores.vectors, heads.clamp(min=0))
        opening = scores.opens_sentence[is_word], opens[is_word].float()
        return (
            2 * functional.cross_entropy(scores.tags.mT, tags)
            + functional.cross_entropy(arcs.mT, heads)
            + functional.cross_entropy(relation_scores.mT, relations)
            + 4 * functional.binary_cross_entropy_with_logits(*opening)
        )

    tuned = [weights for weights in teacher.encoder.parameters() if weights.requires_grad]
    groups = [
        {"params": tuned, "lr": _ENCODER_RATE},
        {"params": teacher.heads.parameters(), "lr": _HEAD_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    optimize(teacher, [optimizer], loss_at, len(steps), checkpoint)
    return teacher
