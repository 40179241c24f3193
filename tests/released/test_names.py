"""A program written against a release keeps working: each name in names.txt still takes what it took."""

import inspect
import pkgutil
from inspect import Parameter
from pathlib import Path

import pytest

from workbench.cli import main

LINES = Path(__file__).with_name("names.txt").read_text(encoding="utf-8").splitlines()
RELEASED = [(owner, names.split()) for owner, _, names in (line.partition(": ") for line in LINES)]


def breaks(released, function):
    """Whether any call that the released parameters, such as `a,b=,*,c=`, allowed now fails or means another thing."""
    signature = inspect.signature(function)
    kinds = {each.kind for each in signature.parameters.values()}
    placed, _, named = f",{released}".partition(",*")
    if named[:1].isalpha() and Parameter.VAR_POSITIONAL not in kinds:
        return True
    if "**" in released and Parameter.VAR_KEYWORD not in kinds:
        return True
    placed = [name for name in placed.split(",") if name not in ("", "/")]
    named = named.split(",")[1:]
    named = [name for name in named if name[0] != "*"]
    try:
        signature.bind(
            *(name for name in placed if "=" not in name), **{name: 0 for name in named if "=" not in name}
        )
        signature.bind(*placed, **{name.rstrip("="): 0 for name in named})
    except TypeError:
        return True
    return [name.rstrip("=") for name in placed] != list(signature.parameters)[: len(placed)]


def is_kept(owner, entry):
    name, call, released = entry.rstrip(")").partition("(")
    if call:
        return hasattr(owner, name) and not breaks(released, getattr(owner, name))
    layers = getattr(owner, "__mro__", ())
    return hasattr(owner, name) or any(name in inspect.get_annotations(layer) for layer in layers)


def test_classes_functions_and_parameters_are_kept():
    gone = [
        f"{owner}.{entry}"
        for owner, entries in RELEASED
        for entry in entries
        if " " not in owner and not is_kept(pkgutil.resolve_name(owner), entry)
    ]
    assert gone == []


@pytest.mark.parametrize(("command", "options"), [each for each in RELEASED if " " in each[0]])
def test_commands_and_their_options_are_kept(command, options, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command.split()[1], "--help"])
    words = capsys.readouterr().out.translate(str.maketrans(",[]{}", "     ")).split()
    assert [option for option in options if not {*option.split("=")} <= {*words}] == []


@pytest.mark.parametrize(
    ("function", "is_broken"),
    [
        (lambda a, b=0, new=0, *, c=0, more=0: 0, False),
        (lambda a=0, b=0, c=0: 0, False),
        (lambda a, b, *, c=0: 0, True),
        (lambda a, new=0, b=0, *, c=0: 0, True),
        (lambda a, *, b=0, c=0: 0, True),
        (lambda a, b=0, *, d=0: 0, True),
        (lambda a, b=0, *, c=0, new: 0, True),
    ],
)
def test_only_a_change_that_breaks_a_caller_is_a_break(function, is_broken):
    assert breaks("a,b=,*,c=", function) == is_broken
