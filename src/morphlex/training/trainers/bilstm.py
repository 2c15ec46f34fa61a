"""Train the BiLSTM-CRF in PyTorch, and write its network as ONNX."""

import numpy as np
import onnx
import onnx.parser
import torch
from torch.nn import functional

from morphlex import store
from morphlex.documents.word_types import Array
from morphlex.taggers.crf import of_equal_length
from morphlex.training.examples import Examples, TrainingSettings
from morphlex.training.feature_rows import FeatureRows, hashes_of
from morphlex.training.loop import optimize
from morphlex.training.trainers.sequences import Chain

_EPOCHS, _LEAST_STEPS, _WORDS_A_STEP = 20, 300, 1024
_WIDTH, _HIDDEN, _MOST_FEATURES = 64, 96, 36_000
_LEARNING_RATE, _DROPOUT = 8e-3, 0.3
_GRAPH = f"""
<ir_version: 8, opset_import: ["" : 17]>
bilstm (float[words, sentences, width] vectors) => (float[words, sentences, labels] scores) {{
    both = LSTM<direction = "bidirectional", hidden_size = {_HIDDEN}>
        (vectors, inputs, steps, biases)
    by_word = Transpose<perm = [0, 2, 1, 3]>(both)
    states = Reshape(by_word, shape)
    products = MatMul(states, head)
    scores = Add(products, head_bias)
}}
"""


class _Network(torch.nn.Module):
    def __init__(self, features: int, chain: Chain) -> None:
        super().__init__()
        self.embeddings = torch.nn.Embedding(features, _WIDTH, padding_idx=0, sparse=True)
        torch.nn.init.normal_(self.embeddings.weight[1:], std=0.02)
        self.lstm = torch.nn.LSTM(_WIDTH, _HIDDEN, bidirectional=True)
        self.head = torch.nn.Linear(2 * _HIDDEN, chain.weights.shape[1] - 1)
        self.pairs = torch.nn.Parameter(torch.from_numpy(chain.weights))  # the same memory

    def forward(self, rows: torch.Tensor, sentences: int) -> torch.Tensor:
        """From the features of the words of some equally long sentences, end to end."""
        used, rows = rows.unique(return_inverse=True)
        vectors = functional.embedding_bag(rows, self.embeddings(used), mode="sum")
        vectors = functional.dropout(vectors, _DROPOUT).view(sentences, -1, _WIDTH)
        states = self.lstm(vectors.transpose(0, 1))[0].transpose(0, 1).flatten(0, 1)
        scores: torch.Tensor = self.head(functional.dropout(states, _DROPOUT))
        return scores


def train_bilstm_crf(examples: Examples, settings: TrainingSettings) -> store.Draft:
    torch.manual_seed(settings.seed)
    random = np.random.default_rng(settings.seed)
    (types, ids, opens), answers = examples.sentences, examples.answers
    features = FeatureRows(hashes_of(types, examples.language), ids, _MOST_FEATURES)
    chain = Chain(len(examples.labels))
    network = _Network(len(features.index.keys), chain)

    groups, epochs = of_equal_length(opens), settings.epochs or _EPOCHS
    batches: list[Array] = []
    while epochs > 0 or (not settings.epochs and len(batches) < _LEAST_STEPS):
        epoch = [
            batch
            for group in groups
            for batch in np.array_split(
                random.permutation(group.T), group.size // _WORDS_A_STEP + 1
            )
            if len(batch)
        ]
        batches += [epoch[number] for number in random.permutation(len(epoch))]
        epochs -= 1

    def loss_at(step: int) -> torch.Tensor:
        words = batches[step].ravel()
        scores = network(torch.from_numpy(features.thinned(ids[words], random)), len(batches[step]))
        *gradients, loss = chain.gradients(scores.detach().numpy(), answers[words], opens[words])
        by_score, by_pair = map(torch.from_numpy, gradients)
        # A stand-in that has the CRF's gradients, and the loss as its value.
        slope = ((scores * by_score).sum() + (network.pairs * by_pair).sum()) / _WORDS_A_STEP
        return slope - slope.detach() + loss

    dense = [*network.lstm.parameters(), *network.head.parameters(), network.pairs]
    optimizers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(dense, lr=_LEARNING_RATE, weight_decay=0.02, fused=True),
        torch.optim.SparseAdam(network.embeddings.parameters(), lr=_LEARNING_RATE),
    ]
    optimize(network, optimizers, loss_at, len(batches), seed=settings.seed)

    vectors = network.embeddings.weight.detach().numpy()
    scale = np.quantile(abs(vectors[features.rows].sum(axis=1)), 0.9999).clip(1e-8) / 127
    files = features.embeddings_file(vectors / scale) | chain.file()
    return examples.draft("bilstm-crf").plus(files | {"network.onnx": _graph(network, scale)})


def _graph(network: _Network, scale: float) -> bytes:
    arrays = {name: value.detach().numpy() for name, value in network.named_parameters()}

    def gates(name: str) -> Array:
        """Both directions, from PyTorch's order of gates (i, f, c, o) to ONNX's (i, o, f, c)."""
        both = np.stack([arrays[f"lstm.{name}_l0"], arrays[f"lstm.{name}_l0_reverse"]])
        return both[:, np.arange(4 * _HIDDEN).reshape(4, -1)[[0, 3, 1, 2]].ravel()]

    constants = {
        "inputs": gates("weight_ih") * np.float32(scale),
        "steps": gates("weight_hh"),
        "biases": np.hstack([gates("bias_ih"), gates("bias_hh")]),
        "shape": np.array([0, 0, -1]),
        "head": arrays["head.weight"].T,
        "head_bias": arrays["head.bias"],
    }
    model = onnx.parser.parse_model(_GRAPH)
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(value, name) for name, value in constants.items()
    )
    return bytes(model.SerializeToString())
