"""The reference page is made from the docstrings, and those leave nothing out."""

import inspect
import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import morphlex

reference = SimpleNamespace(**runpy.run_path(Path(__file__).parents[1] / "docs/make_reference.py"))


def test_the_page_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run make_reference.py"


def test_it_has_every_name_of_the_package():
    assert {getattr(morphlex, name) for name in morphlex.__all__} <= {*reference.PUBLIC.values()}


def test_each_public_call_describes_its_arguments():
    calls = {name: it for name, it in reference.PUBLIC.items() if it not in reference.RESULTS}
    for name, thing in reference.PUBLIC.items():
        calls |= {f"{name}.{own}": it for own, it in reference.members(thing) if callable(it)}
    assert len(calls) > 30
    assert [name for name, call in calls.items() if not inspect.getdoc(call)] == []
    missing = [
        f"{name}({parameter.name})"
        for name, call in calls.items()
        for parameter in reference.parameters(call)
        if not re.search(rf"^ +\**{parameter.name}:", inspect.getdoc(call), re.M)
    ]
    assert missing == []
