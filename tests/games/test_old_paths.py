"""A variant written for 0.1 may import a game's names from modules that have since been merged or split."""

import pkgutil

import pytest

MOVED = [
    ("auto_battler.questions.levers:AnyCard", "auto_battler.cards:MinionCard"),
    ("auto_battler.questions.levers:AllSettings", "auto_battler.cards:BattlerSettings"),
    ("auto_battler.questions.levers:Contender", "auto_battler.pieces:Side"),
    ("auto_battler.questions.levers:Payment", "auto_battler.cards:Payment"),
    ("auto_battler.questions.cards:SPENT", "auto_battler.events:SPENT"),
    ("auto_battler.questions.formation:REORDERED", "auto_battler.events:REORDERED"),
    ("auto_battler.questions.loops:BOUT_WON", "auto_battler.events:BOUT_WON"),
    ("auto_battler.questions.spells:ON_DEATH", "auto_battler.events:ON_DEATH"),
    ("auto_battler.questions.spells:Summoned", "auto_battler.pieces:Summoned"),
    ("auto_battler.questions.spells:Spells", "auto_battler.rules:Rules"),
    ("auto_battler.questions.phrases:HEALED", "auto_battler.events:HEALED"),
    ("auto_battler.rules:End", "auto_battler.pieces:End"),
    ("auto_battler.rules:HIT", "auto_battler.events:HIT"),
    ("auto_battler.rules:BattlerSettings", "auto_battler.cards:BattlerSettings"),
    ("siege.wildcard:Wildcard", "siege.rules:Rules"),
]


@pytest.mark.parametrize(("old", "new"), MOVED)
def test_an_old_path_gives_the_same_object(old, new):
    assert pkgutil.resolve_name(f"workbench.games.{old}") is pkgutil.resolve_name(f"workbench.games.{new}")


def test_a_module_that_never_existed_is_not_found():
    with pytest.raises(ModuleNotFoundError):
        pkgutil.resolve_name("workbench.games.auto_battler.questions.tokens:SPENT")
