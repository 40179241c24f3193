"""The kit's names: none can be hidden by accident, and each public one is in the docs."""

import inspect
import re
from pathlib import Path

import pytest

import workbench as wb
from workbench import kit

DOCS = Path(__file__).parents[2] / "docs"


def methods_of(cls):
    return [name for name, _ in inspect.getmembers(cls, inspect.isfunction) if not name.startswith("_")]


@pytest.mark.parametrize("name", ["board", "score", "card_face", "bonus", "choices"])
def test_a_field_cannot_hide_a_method(name):
    rules = type("Clash", (kit.AbilityGame,), {"__annotations__": {"players": list[kit.Player], name: int}})
    with pytest.raises(wb.InputError, match=rf"Clash\.{name} has the name of the method \w*Game\.{name}"):
        wb.load(rules)


def test_every_public_name_is_in_the_docs():
    text = "\n".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    code = " ".join(re.findall(r"```.*?```|`[^`\n]+`", text, re.DOTALL))
    names = {*kit.__all__, *kit.layout.__all__, *kit.shapes.__all__}
    for cls in (kit.AbilityGame, kit.Area, kit.Square, kit.Deck, kit.Map, kit.Move):
        names.update(methods_of(cls))
    assert names - set(re.findall(r"\w+", code)) == set()
