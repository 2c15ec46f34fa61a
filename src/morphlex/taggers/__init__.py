"""The taggers, behind one interface."""

from importlib import import_module

from morphlex.errors import InputError, require_extra
from morphlex.languages.language import Language
from morphlex.store import Model
from morphlex.taggers.tagger import Tagger, TaggerOptions

# Each is imported only when it is used: some need Numba or PyTorch, which are slow to load.
TAGGERS = {
    "compact": "compact.CompactTagger",
    "rules": "rule_based.RuleTagger",
    "frequency": "counting.FrequencyTagger",
    "ngram": "counting.NgramTagger",
    "hmm": "hmm.HmmTagger",
    "hybrid": "hybrid.HybridTagger",
    "maxent": "maxent.MaxentTagger",
    "crf": "crf.CrfTagger",
    "bilstm-crf": "crf.BilstmCrfTagger",
    "transformer": "transformer.TransformerTagger",
}
_TAKERS = {
    "order": ("ngram", "hmm", "hybrid"),
    "rules": ("rules", "hybrid"),
    "base_model": ("transformer",),
}


def open_tagger(model: Model, language: Language, options: TaggerOptions) -> Tagger:
    kind = model.manifest["kind"]
    if kind == "transformer":
        require_extra("transformer", "torch", "transformers", "peft")
    module, name = TAGGERS[kind].split(".")
    tagger: Tagger = getattr(import_module(f"{__name__}.{module}"), name)(model, language, options)
    return tagger


def takes(kind: str, option: str) -> bool:
    return kind in _TAKERS.get(option, TAGGERS)


def check_options(kind: str, options: TaggerOptions) -> None:
    for name, value in options._asdict().items():
        if value is not None and not takes(kind, name):
            raise InputError(
                f"the {kind} tagger takes no {name.replace('_', ' ')}; "
                f"leave that out, or choose {' or '.join(_TAKERS[name])}"
            )
    if options.order not in (None, 1, 2, 3):
        raise InputError(f"the order must be 1, 2 or 3, not {options.order!r}")
