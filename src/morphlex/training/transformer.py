"""Train LoRA adapters and a tagging head on a pretrained transformer."""

import random
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path

import peft.helpers
import safetensors.torch
import torch

from morphlex import store
from morphlex.documents.records import Treebank
from morphlex.languages.language import Language
from morphlex.taggers.encoder import Encoder, Window, best_device, by_length
from morphlex.training.loop import fast_dtype, optimize

_SUBWORDS_A_STEP = 512
_LEARNING_RATE = 1e-3


def train_transformer(
    language: Language,
    corpora: Sequence[Treebank],
    *,
    base: str,
    epochs: int,
    seed: int = 0,
    checkpoint: Path | None = None,
) -> store.Draft:
    """Learn with a head for each corpus, and keep the first corpus's head."""
    torch.manual_seed(seed)
    device = best_device()
    dtype = fast_dtype(device)
    encoder = Encoder(base)
    for weights in encoder.parameters():
        if not weights.requires_grad:
            weights.data = weights.data.to(dtype)

    # The heads are slices of one layer; a word competes only within its own corpus's slice.
    labels = [
        (n, word.tag) for n, corpus in enumerate(corpora) for each in corpus for word in each.words
    ]
    commonest = [label for label, _ in Counter(labels).most_common()]
    classes = {label: n for n, label in enumerate(sorted(commonest, key=itemgetter(0)))}
    targets = torch.tensor([classes[label] for label in labels], device=device)
    corpus_of = torch.tensor([corpus for corpus, _ in classes], device=device)
    head = torch.nn.Linear(encoder.width, len(classes))
    model = torch.nn.ModuleDict({"encoder": encoder, "head": head}).to(device)

    shuffler = random.Random(seed)
    forms = [[word.form for word in sentence.words] for corpus in corpora for sentence in corpus]
    windows = list(encoder.windows(list(map(language.clean, forms))))
    batches = []
    for _ in range(epochs):
        shuffler.shuffle(windows)
        epoch = by_length(windows, Window.length, _SUBWORDS_A_STEP)
        batches += shuffler.sample(epoch, len(epoch))

    def loss_at(step: int) -> torch.Tensor:
        with torch.autocast(device.type, dtype, enabled=dtype != torch.float32):
            vectors, positions = encoder(batches[step])
        wanted = targets[positions]
        scores = head(torch.nn.functional.dropout(vectors.float(), 0.1))
        scores = scores.masked_fill(corpus_of != corpus_of[wanted, None], -torch.inf)
        return torch.nn.functional.cross_entropy(scores, wanted)

    learnt = [weights for weights in model.parameters() if weights.requires_grad]
    optimizer = torch.optim.AdamW(learnt, lr=_LEARNING_RATE, betas=(0.9, 0.98), fused=True)
    with peft.helpers.disable_input_dtype_casting(encoder):  # autocast would cast it back
        optimize(model, [optimizer], loss_at, len(batches), checkpoint, seed)

    tags = [tag for corpus, tag in classes if corpus == 0]
    arrays = {name: it.data for name, it in encoder.named_parameters() if it.requires_grad}
    arrays |= {f"head.{name}": value[: len(tags)] for name, value in head.named_parameters()}
    data = safetensors.torch.save({name: value.half().cpu() for name, value in arrays.items()})
    files = {"adapters.safetensors": data}
    return store.Draft(files, kind="transformer", language=language.code, base=base, tags=tags)
