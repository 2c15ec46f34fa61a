"""Where a user's model may be saved, so that nothing of theirs is lost."""

import logging
from itertools import count
from pathlib import Path

from morphlex.errors import InputError, ModelError
from morphlex.formats.sources import TextFile
from morphlex.store import MANIFEST, RULES, Draft, Model
from morphlex.taggers import vocabulary

log = logging.getLogger(__name__)
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "lost+found"}
_MANIFEST_START = b'{"format": 1, "'


def check(folder: Path, own_rules: TextFile | None, writes_rules: bool) -> None:
    """Only a model may be replaced, and not one with edits that would be lost."""
    if not folder.exists():
        return
    model = _intact_model(folder)
    if model is None:
        if not folder.is_dir() or not _is_empty_or_damaged_model(folder):
            raise InputError(f"{folder} holds something other than a model; choose a new folder")
        return
    path = folder / RULES
    is_at_risk = path.exists() and (writes_rules or RULES in model.manifest["files"])
    if not is_at_risk or _has_rules_as_saved(model):
        return
    if own_rules is None or own_rules.text != TextFile.read(path).text:
        raise InputError(f"{path} was edited; keep it with --rules {path}, or choose a new folder")


def save(draft: Draft, folder: Path) -> None:
    """A damaged model can't tell whether its rules were edited, so they are kept aside."""
    rules = folder / RULES
    may_be_edited = rules.is_file() and _intact_model(folder) is None
    if may_be_edited and draft.rules and draft.read(RULES) != rules.read_bytes():
        names = (rules.with_suffix(f".old{number}.txt") for number in count(1))
        copy = next(path for path in names if not path.exists())
        copy.write_bytes(rules.read_bytes())
        log.info("kept the damaged model's rules as %s", copy)
    draft.save(folder)


def _intact_model(folder: Path) -> Model | None:
    try:
        return Model.open(folder)
    except ModelError:
        return None


def _has_rules_as_saved(model: Model) -> bool:
    try:
        model.read(RULES)
    except (ModelError, KeyError):
        return False
    return True


def _is_empty_or_damaged_model(folder: Path) -> bool:
    """Hidden files don't count. Another program's model.json is not a damaged one of ours."""
    visible = [path.name for path in folder.iterdir() if not path.name.startswith(".")]
    names = {name for name in visible if name.lower() not in _SYSTEM_FILES}
    if vocabulary.FILE in names:  # every trained model has one
        has_weights = any(name.endswith((".safetensors", ".safetensors.gz")) for name in names)
        return MANIFEST in names or RULES in names or has_weights
    if MANIFEST in names:
        start = (folder / MANIFEST).read_bytes()[: len(_MANIFEST_START)]
        return _MANIFEST_START.startswith(start)
    return not names
