"""The kit's names: none can be hidden by accident, and each public one is in the docs."""

import ast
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


def test_no_other_package_touches_the_kits_underscore_attributes():
    classes = (kit.Game, kit.AbilityGame, kit.Record, kit.Piece, kit.Player)
    names = {
        name for cls in classes for name in [*vars(cls), *cls.__annotations__] if re.match("_[a-z]", name)
    }
    package = Path(kit.__file__).parents[1]
    touched = [
        f"{path.relative_to(package)}:{node.lineno}"
        for path in package.rglob("*.py")
        if path.relative_to(package).parts[0] != "kit"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute)
        and node.attr in names - {"_fields"}  # which a NamedTuple has too
        and ast.unparse(node.value) != "self"
    ]
    assert "_dice" in names and touched == []
