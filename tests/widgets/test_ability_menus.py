"""What the editor's ability menus offer suits the card, is taken, and can be played by every bot."""

import random
from pathlib import Path

import pytest
from page_requests import ask

import workbench as wb
from workbench.bots import seat_bots
from workbench.checks import triggers
from workbench.designs import edits
from workbench.engine import legality
from workbench.simulation import plain
from workbench.simulation.batch import Job

MARKET = str(Path(__file__).parents[2] / "examples" / "market")
WITH_ABILITIES = ["auto_battler", "exilecon", "siege", "summon", MARKET]


def menus_for(editor, card):
    ask(editor, "select", card=card)
    return next(column["menus"] for column in editor.state["cards"]["columns"] if "menus" in column)


def offered_triggers(editor, card):
    unsuited = ask(editor, "suit_triggers", card=card)["result"]
    ruled_out = [*unsuited.get("never", ()), *unsuited.get("unseen", ())]
    return [text for text in menus_for(editor, card)["triggers"] if text not in ruled_out]


def test_a_spell_is_offered_only_what_happens_to_a_spell_and_is_told_of_the_rest():
    design = wb.load("summon")
    editor = design.edit()
    assert offered_triggers(editor, "Volley") == ["on cast"]
    assert "on cast" not in offered_triggers(editor, "Zombie")
    design["Volley.ability"] = "on death: draw 1 card"
    ask(editor, "select", card="Volley")
    assert editor.state["cards"]["chosen"]["idle"] == ["On death: draw 1 card."]


def test_rules_that_do_not_say_are_watched_in_random_games():
    design = wb.load(MARKET)
    editor, first = design.edit(), {kind: name for name, kind in design.cards["kind"][::-1].items()}
    editor._observed = (design._snapshot.rules, triggers.observed(design._snapshot, seconds=600))
    assert offered_triggers(editor, first["errand"]) == ["on play"]
    assert "on your turn" in offered_triggers(editor, first["stall"])


@pytest.mark.parametrize("game", ["siege", "summon"])
def test_no_trigger_that_happens_is_ruled_out(game, monkeypatch):
    monkeypatch.setattr(triggers, "_GAMES", 3)
    snapshot = wb.load(game)._snapshot
    seen = triggers.observed(snapshot, seconds=600)
    assert len(seen) > 3
    for card in snapshot.cards:
        assert seen.get(triggers.kind_of(card), set()) <= triggers.declared_for(snapshot, card), card


def test_a_clause_that_would_be_refused_is_known_before_it_is_added():
    design = wb.load("summon")
    editor = design.edit()
    cards = menus_for(editor, "Zombie")["cards"]
    assert "Blast" in cards["place {card} on {target}"] and "Zombie" not in cards["place {card} on {target}"]
    for text, problem in {
        "on death: summon Volley on the spot": "is a spell",
        "action: draw 1 card; action: draw 2 cards": "more than one",
        "on death: place Zombie on the spot": "wrong kind",
    }.items():
        assert problem in ask(editor, "try_ability", card="Zombie", column="ability", text=text)["result"]
    assert (
        ask(editor, "try_ability", card="Zombie", column="ability", text="on death: draw 1 card")["result"]
        == ""
    )
    assert design.changes() == []


def clauses_from(menus, dice):
    """Every effect with every target, each plain, after "you may", or as one of two."""
    steps = []
    for effect in menus["effects"]:
        for target in effect["targets"] if "{target}" in effect["text"] else [""]:
            names = menus["cards"].get(effect["text"]) or [""]
            steps.append(
                effect["text"].replace("{target}", target).replace("{card}", f'"{dice.choice(names)}"')
            )
    dice.shuffle(steps)
    return [
        dice.choice([step, f"you may {step}", f"you may {step} or {dice.choice(steps)}"]) for step in steps
    ]


@pytest.mark.parametrize("game", WITH_ABILITIES)
def test_the_games_own_bots_cope_with_every_phrase(game):
    design, dice = wb.load(game), random.Random(0)
    editor, snapshot = design.edit(), design._snapshot
    cards = [card.name for card in snapshot.cards if hasattr(card, "ability")]
    suited = {card: offered_triggers(editor, card) for card in cards}
    clauses, played = clauses_from(menus_for(editor, cards[0]), dice), 0
    while clauses:
        changed = edits.change(snapshot, {"round_limit": 6})
        for card in cards[: len(clauses)]:
            edited = edits.set_cell(changed, card, "ability", f"{dice.choice(suited[card])}: {clauses.pop()}")
            changed = changed if legality.problems_of(edited) else edited
        for bot in snapshot.rules.bots:
            played += len(plain.play_batch(Job(changed, seat_bots(changed, bot.__name__)), 0, 2).moves)
    assert played


@pytest.mark.parametrize("bot", ["steady", "random", "greedy", "search:20"])
@pytest.mark.parametrize("engine", ["plain", "compiled"])
def test_every_bot_can_decline(design, bot, engine):
    changed = design.change({"A.ability": "on play: you may draw 1 card", "round_limit": 3})
    results = changed.simulate(4, bots=bot, engine=engine, workers=1, progress=False)
    assert len(results.games) == 4 and "ability" in results.events.index
