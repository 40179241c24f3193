"""A program that reads a release's `--json` keeps finding its keys."""

import json
from pathlib import Path

import pytest
from raid_game import write_raid

from workbench.cli import main

PLAIN = "--engine plain --workers 1"
QUICK = f"{PLAIN} --no-trust --bots random"
ANSWER = "basis design findings interrupted patches tables verdict version"
RELEASED = {
    "cards cards.csv": "cards mapping warnings worksheets",
    "templates": "templates",
    f"simulate pig --games 5 {PLAIN}": "bot_wins bots design draws engine games interrupted mean_payoffs "
    "mean_rounds moves note rotate seconds seed unfinished version wins",
    f"train raid --games 5 {PLAIN}": "beats design engine games interrupted is_best notes seconds seed "
    "stopped_improving total_games",
    f"compare pig --set target=10 --games 20 {QUICK}": f"{ANSWER} different games",
    f"diagnose pig --set target=10 --games 100 --no-fix {QUICK}": f"{ANSWER} broke fix games",
    f"rank kuhn_poker --games 20 --stronger none {QUICK}": f"{ANSWER} cards",
    f"tune pig --set target=10 --target rounds=1:50 --move target=1 --games 20 {QUICK}": f"{ANSWER} met patch",
    f"decks raid --games 500 {QUICK}": f"{ANSWER} decks diversity in_every_good_deck in_no_good_deck",
    "solve kuhn_poker --engine plain": f"{ANSWER} endings engine exploitability information_states "
    "is_guaranteed iterations values wins",
    f"trust kuhn_poker --games 20 {QUICK}": f"{ANSWER} bot exploitability gain",
    f"secrets kuhn_poker --games 20 {PLAIN}": f"{ANSWER} gains",
}


@pytest.mark.slow
@pytest.mark.parametrize("command", RELEASED, ids=lambda command: command.split()[0])
def test_a_commands_keys_are_kept(command, capsys):
    Path("cards.csv").write_text("name,cost\nImp,1\n", encoding="utf-8")
    write_raid("raid")
    assert main([*command.split(), "--json"]) == 0
    assert {*RELEASED[command].split()} <= json.loads(capsys.readouterr().out).keys()
