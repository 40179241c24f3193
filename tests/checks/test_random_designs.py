"""Any design that is not refused plays, and plays the same on both lanes: extremes and odd abilities included."""

import random
import re
from contextlib import suppress
from functools import partial

import pytest

import workbench as wb
from workbench.bots import seat_bots
from workbench.designs import edits, references
from workbench.designs.abilities.menus import menus_of
from workbench.engine import legality
from workbench.simulation import compiled, plain
from workbench.simulation.batch import Job
from workbench.simulation.compilations import compilation_of
from workbench.simulation.crosscheck import first_difference

DESIGNS = 4
COLUMNS_CHANGED = 12
MOST_PLAIN_MOVES = 1000


def ability(dice, snapshot):
    """Put together from the editor's menus."""
    menus = menus_of(snapshot.rules)
    effect = dice.choice(menus["effects"])
    text = effect["text"].replace("{target}", dice.choice(effect["targets"] or [""]))
    if menus["triggers"] and (not effect["is_stat"] or dice.random() < 0.5):
        text = f"{dice.choice(menus['triggers'])}: {text}"
    text = re.sub(r"\b1\b", lambda _: dice.choice(["0", "1", "3", "999"]), text)
    return text.replace("{card}", f'"{dice.choice(snapshot.names)}"')


def value(dice, snapshot, spec):
    if spec.kind == "ability":
        others = [row.get(spec.name, "") for cards in snapshot.sheets.values() for row in cards.rows]
        return dice.choice([ability(dice, snapshot), dice.choice(others)])
    if spec.kind in ("int", "float"):
        low, high = int(spec.low), int(spec.high)
        return dice.choice([low, high, dice.randint(low, high), dice.randint(low, min(high, low + 5))])
    if spec.kind == "card":
        return dice.choice(references.cards_for(snapshot, spec))
    return dice.choice(spec.choices or [True, False])


def random_edits(dice, snapshot):
    for name, spec in snapshot.schema.setting_specs.items():
        if dice.random() < 0.3:
            yield partial(edits.change, changes={name: value(dice, snapshot, spec)})
    columns = [
        (spec, snapshot.sheets[sheet].rows)
        for sheet in snapshot.schema.card_sheets
        for spec in snapshot.columns(sheet).values()
        if spec.kind != "text"
    ]
    for spec, rows in dice.choices(columns, k=COLUMNS_CHANGED) if columns else ():
        chosen = dice.sample(rows, 1 if spec.kind == "ability" else dice.randint(1, len(rows)))
        cells = {f"{row['name']}.{spec.name}": value(dice, snapshot, spec) for row in chosen}
        yield partial(edits.change, changes=cells)
        yield partial(edits.remove_card, card=dice.choice(rows)["name"])


def random_design(name, seed):
    """An edit that is refused, or that makes the design illegal, is left out."""
    snapshot = wb.load(name)._snapshot
    for edit in list(random_edits(random.Random(seed), snapshot)):
        with suppress(wb.InputError):
            legality.check_design(edited := edit(snapshot))
            snapshot = edited
    return edits.change(snapshot, {"round_limit": min(3, snapshot.settings["round_limit"])})


@pytest.mark.parametrize("name", wb.bundled_games())
def test_random_designs_play_the_same_on_both_lanes(name):
    compared = 0
    for seed in range(DESIGNS):
        snapshot = random_design(name, seed)
        job = Job(snapshot, seat_bots(snapshot, "random"), seed, trace=True)
        compilation = compilation_of(snapshot.rules, job.bots)
        compilation.wait()
        fast = compiled.play_batch(compilation.code_for(job.bots), job, 0, 1)
        if fast.moves.sum() <= MOST_PLAIN_MOVES:
            assert first_difference(fast, plain.play_batch(job, 0, 1)) is None, f"seed {seed}"
            compared += 1
    assert compared
