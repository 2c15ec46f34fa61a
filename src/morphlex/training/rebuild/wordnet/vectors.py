"""A vector for each synset: its words and gloss as a sentence encoder sees them, and its links'."""

import logging

import numpy as np
import torch
import transformers

from morphlex import parallel
from morphlex.documents.word_types import Array
from morphlex.taggers.encoder import REVISIONS, best_device
from morphlex.training.loop import fast_dtype
from morphlex.wordnet import WordNet

log = logging.getLogger(__name__)
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_SUBWORDS_A_BATCH, _LONGEST = 2048, 36


@torch.inference_mode()
def encode_glosses(wordnet: WordNet) -> Array:
    device, revision = best_device(), REVISIONS[ENCODER]
    tokenizer = transformers.AutoTokenizer.from_pretrained(ENCODER, revision=revision)
    model = transformers.AutoModel.from_pretrained(
        ENCODER, revision=revision, dtype=fast_dtype(device)
    ).to(device)
    texts = [
        f"{', '.join(it.lemma_names()[:4])}: {'; '.join([it.definition(), *it.examples()[:1]])}"
        for it in map(wordnet.at, range(wordnet.database.size))
    ]
    texts = [text.replace("_", " ") for text in texts]
    ids = tokenizer(texts, truncation=True, max_length=_LONGEST)["input_ids"]
    vectors = np.zeros((len(ids), model.config.hidden_size), np.float32)
    order = sorted(range(len(ids)), key=lambda number: len(ids[number]))
    for step, batch in enumerate(parallel.groups(order, lambda n: len(ids[n]), _SUBWORDS_A_BATCH)):
        inputs = tokenizer.pad({"input_ids": [ids[n] for n in batch]}, return_tensors="pt").to(
            device
        )
        sums = (model(**inputs).last_hidden_state.float() * inputs.attention_mask[..., None]).sum(1)
        vectors[batch] = torch.nn.functional.normalize(sums).cpu().numpy()
        if step % 100 == 0:
            log.info("encoded the glosses of up to %d subwords", len(ids[batch[-1]]))
    return vectors
