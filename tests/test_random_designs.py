"""Any design that is not refused plays, and plays the same on both lanes: extremes and odd abilities included."""

import random
import re
from contextlib import suppress
from functools import partial

import pytest

import workbench as wb
from workbench.analysis.conformance import _first_difference
from workbench.bots import seat_bots
from workbench.designs import edits, references
from workbench.designs.abilities.menus import menus_of
from workbench.engine import compiled, plain, referee
from workbench.engine.batch import Job
from workbench.engine.compilations import compilation_of

DESIGNS = 4
COLUMNS_CHANGED = 12
MOST_PLAIN_MOVES = 1000


def ability(dice, blueprint):
    """Put together from the editor's menus."""
    menus = menus_of(blueprint.rules)
    effect = dice.choice(menus["effects"])
    text = effect["text"].replace("{target}", dice.choice(effect["targets"] or [""]))
    if menus["triggers"] and (not effect["is_stat"] or dice.random() < 0.5):
        text = f"{dice.choice(menus['triggers'])}: {text}"
    text = re.sub(r"\b1\b", lambda _: dice.choice(["0", "1", "3", "999"]), text)
    return text.replace("{card}", f'"{dice.choice(blueprint.names)}"')


def value(dice, blueprint, spec):
    if spec.kind == "ability":
        others = [row.get(spec.name, "") for cards in blueprint.sheets.values() for row in cards.rows]
        return dice.choice([ability(dice, blueprint), dice.choice(others)])
    if spec.kind in ("int", "float"):
        low, high = int(spec.low), int(spec.high)
        return dice.choice([low, high, dice.randint(low, high), dice.randint(low, min(high, low + 5))])
    if spec.kind == "card":
        return dice.choice(references.cards_for(blueprint, spec))
    return dice.choice(spec.choices or [True, False])


def random_edits(dice, blueprint):
    for name, spec in blueprint.outline.setting_specs.items():
        if dice.random() < 0.3:
            yield partial(edits.change, changes={name: value(dice, blueprint, spec)})
    columns = [
        (spec, blueprint.sheets[sheet].rows)
        for sheet in blueprint.outline.card_sheets
        for spec in blueprint.columns(sheet).values()
        if spec.kind != "text"
    ]
    for spec, rows in dice.choices(columns, k=COLUMNS_CHANGED) if columns else ():
        chosen = dice.sample(rows, 1 if spec.kind == "ability" else dice.randint(1, len(rows)))
        cells = {f"{row['name']}.{spec.name}": value(dice, blueprint, spec) for row in chosen}
        yield partial(edits.change, changes=cells)
        yield partial(edits.remove_card, card=dice.choice(rows)["name"])


def random_design(name, seed):
    """An edit that is refused, or that makes the design illegal, is left out."""
    blueprint = wb.load(name)._blueprint
    for edit in list(random_edits(random.Random(seed), blueprint)):
        with suppress(wb.InputError):
            referee.check_design(edited := edit(blueprint))
            blueprint = edited
    return edits.change(blueprint, {"round_limit": min(3, blueprint.settings["round_limit"])})


@pytest.mark.parametrize("name", wb.bundled_games())
def test_random_designs_play_the_same_on_both_lanes(name):
    compared = 0
    for seed in range(DESIGNS):
        blueprint = random_design(name, seed)
        job = Job(blueprint, seat_bots(blueprint, "random"), seed, trace=True)
        compilation = compilation_of(blueprint.rules, job.bots)
        compilation.wait()
        fast = compiled.play_batch(compilation.code_for(job.bots), job, 0, 1)
        if fast.moves.sum() <= MOST_PLAIN_MOVES:
            assert _first_difference(fast, plain.play_batch(job, 0, 1)) is None, f"seed {seed}"
            compared += 1
    assert compared
