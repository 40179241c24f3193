"""Prints today's public names, a line for each class or module. At a release, add its output to names.txt."""

import argparse
import inspect
from enum import Enum
from importlib import import_module

import workbench as wb
from workbench import cli, kit, testing
from workbench.api.inbox import Inbox
from workbench.games.battle_kittens.decks import random_stats
from workbench.kit.state import classes_in

MODULES = ["workbench", "workbench.testing", "workbench.kit"]
MODULES += [
    f"workbench.kit.{name}" for name in ("layout", "mechanics", "rulebook", "shapes", "stock", "tools")
]
NEVER_CALLED = (wb.Answer, wb.CardSheet, wb.Design, Inbox, wb.Match, wb.Results, testing.Table, Exception)
NEVER_CALLED += (kit.Card, kit.Record, kit.Settings, Enum)
INTERPRETER = {"workbench.kit.rulebook.RulebookGame": ("add_to", "counter", "move_to", "number", "pile")}
"""Only these members are for designers. The others run a rulebook."""


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("workbench")


def entry(name, thing):
    """A name with its parameters, if it has any. Defaults are left blank."""
    is_made = inspect.isclass(thing) and is_ours(thing) and not issubclass(thing, (*NEVER_CALLED, str))
    if not (is_made or inspect.isfunction(thing)):
        return name
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else "")
        for each in inspect.signature(thing).parameters.values()
    ]
    return name + str(inspect.Signature(bare)).replace("''", "").replace(" ", "")


def public_classes_and_functions():
    things = {
        "workbench.api.inbox.Inbox": Inbox,
        "workbench.games.battle_kittens.decks.random_stats": random_stats,
    }
    for path in MODULES:
        module = import_module(path)
        things |= {f"{path}.{name}": getattr(module, name) for name in module.__all__}
    for name in wb.bundled_games():
        snapshot = wb.load(name, original=True)._snapshot
        rules, schema = snapshot.rules, snapshot.schema
        for cls in {rules, schema.settings, *schema.sheets.values(), *classes_in(rules)} - {*things.values()}:
            things[f"{cls.__module__}.{cls.__name__}"] = cls
    return things


def python_lines():
    things, lines = public_classes_and_functions(), {}
    for path, thing in things.items():
        module, _, name = path.rpartition(".")
        lines.setdefault(module, set()).add(entry(name, thing))
        if inspect.isclass(thing):
            listed = [base for base in thing.__mro__[1:] if base in things.values()]
            for layer in filter(is_ours, thing.__mro__):
                for member in [*vars(layer), *vars(layer).get("__annotations__", ())]:
                    if member[0] != "_" and not any(layer in base.__mro__ for base in listed):
                        lines.setdefault(path, set()).add(entry(member, getattr(thing, member, None)))
    for path, promised in INTERPRETER.items():
        lines[path] = {each for each in lines[path] if each.partition("(")[0] in promised}
    return lines


def command_lines():
    commands = next(each for each in cli._parser()._actions if isinstance(each, argparse._SubParsersAction))
    return {
        f"workbench {name}": {
            flag + (f"={choice}" if choice else "")
            for action in command._actions
            for flag in {*action.option_strings} - {"-h", "--help"}
            for choice in action.choices or [""]
        }
        for name, command in commands.choices.items()
    }


if __name__ == "__main__":
    for owner, names in sorted((python_lines() | command_lines()).items()):
        print(f"{owner}:", *sorted(names))
