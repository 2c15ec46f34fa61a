"""A pretrained transformer with LoRA adapters, as a function from words to vectors."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import peft
import torch
import transformers

from morphlex.errors import ModelError

# The commits that the shipped models were made with. Any other model is taken at its newest.
REVISIONS = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
T = TypeVar("T")
RANK = 8
# A window of (_CORE + 2 * _MARGIN) words of (_HEAD + _TAIL) subwords fits in 512 positions.
_CORE, _MARGIN = 56, 8
_HEAD, _TAIL = 4, 3


class Window(NamedTuple):
    """Subwords that the transformer sees at once, and the words that it answers for."""

    subwords: list[int]
    firsts: list[int]
    lasts: list[int]
    position: int  # of the first such word, among the words of all the sentences

    def length(self) -> int:
        return len(self.subwords)


class Encoder(torch.nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        self._tokenizer, model = pretrained(base, hidden_dropout_prob=0)
        self.width: int = model.config.hidden_size
        adapters = peft.LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear")
        self.model: Any = peft.get_peft_model(model, adapters)
        self._subwords = subword_finder(self._tokenizer)

    def windows(self, sentences: Sequence[Sequence[str]]) -> Iterator[Window]:
        """Cut sentences of any length into windows that answer for each word once."""
        position = 0
        for words in sentences:
            for start in range(0, len(words), _CORE):
                window = Window([self._tokenizer.cls_token_id], [], [], position + start)
                for index in range(
                    max(start - _MARGIN, 0), min(start + _CORE + _MARGIN, len(words))
                ):
                    first = len(window.subwords)
                    window.subwords.extend(self._subwords(f" {words[index]}"))
                    if start <= index < start + _CORE:
                        window.firsts.append(first)
                        window.lasts.append(len(window.subwords) - 1)
                window.subwords.append(self._tokenizer.sep_token_id)
                yield window
            position += len(words)

    def forward(self, windows: Sequence[Window]) -> tuple[torch.Tensor, torch.Tensor]:
        """The vectors of the words that `windows` answer for, and those words' positions."""
        device, pad = self.model.device, self._tokenizer.pad_token_id
        length = max(len(window.subwords) for window in windows)
        ids = [window.subwords + [pad] * (length - len(window.subwords)) for window in windows]
        subwords = torch.tensor(ids, device=device)
        states = self.model(input_ids=subwords, attention_mask=subwords != pad).last_hidden_state
        rows = [row for row, window in enumerate(windows) for _ in window.firsts]
        firsts = [first for window in windows for first in window.firsts]
        lasts = [last for window in windows for last in window.lasts]
        positions = [w.position + index for w in windows for index in range(len(w.firsts))]
        # The last subword carries the inflection, the first the stem.
        return (states[rows, firsts] + states[rows, lasts]) / 2, torch.tensor(positions)


def pretrained(base: str, **settings: Any) -> tuple[Any, Any]:
    """A Hugging Face tokenizer and its model, with these changes to its configuration."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    revision = REVISIONS.get(base)
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(base, revision=revision)
        model = transformers.AutoModel.from_pretrained(
            base,
            revision=revision,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0,
            attn_implementation="eager",  # the fused kernel is slower on short sentences
            **settings,
        )
    except (OSError, ValueError) as error:
        raise ModelError(
            f"can't load the base model {base!r}; check the connection to Hugging Face, "
            "or name a folder that holds it with --base-model (base_model= in Python)"
        ) from error
    return tokenizer, model


def subword_finder(tokenizer: Any) -> Callable[[str], list[int]]:
    """Gives a word's subwords: at least one, and of a long word only the first and last few."""

    @lru_cache(maxsize=200_000)
    def subwords(word: str) -> list[int]:
        ids: list[int] = tokenizer.encode(word, add_special_tokens=False, split_special_tokens=True)
        return ids[:_HEAD] + ids[_HEAD:][-_TAIL:] or [tokenizer.unk_token_id]

    return subwords


def by_length(windows: Iterable[T], length: Callable[[T], int], subwords: int) -> list[list[T]]:
    """Group windows of like length into batches of about `subwords`, to waste little padding."""
    batches: list[list[T]] = []
    for window in sorted(windows, key=length):
        if not batches or len(batches[-1]) * length(window) >= subwords:
            batches.append([])
        batches[-1].append(window)
    return batches


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
