"""`workbench new` with a template, and with sheets whose columns are not the expected ones."""

import json

import pytest
import sheet_files

import workbench as wb
from workbench.cli import main

DUEL = ["--template", "creature_duel"]
STATS = ["cost", "attack", "health"]


def test_the_templates_are_listed(capsys):
    assert main(["templates", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["templates"] == wb.templates()


@pytest.mark.parametrize("start", [DUEL, []], ids=["a rulebook", "python"])
def test_no_stat_is_made_up(home, capsys, start):
    sheet_files.write("mine.csv", [["Card", "Sparks", "Bite", "Hide"], ["Imp", 2, 3, 4], ["Ogre", 5, 6, 7]])
    command = ["new", "game", "--cards", "mine.csv", *start]
    assert main(command) == 2
    said = capsys.readouterr().err
    assert all(f"--column {stat}=" in said or f'--column "{stat}=' in said for stat in STATS)
    assert "Sparks" in said and not (home / "game").exists()

    assert (
        main([*command, "--column", "cost=Sparks", "--column", "attack=Bite", "--column", "health=Hide"]) == 0
    )
    assert wb.load("game").cards.loc["Ogre", STATS].tolist() == [5, 6, 7]


def test_a_stat_that_the_sheet_lacks_can_be_left_out():
    sheet_files.write("mine.csv", [["Name", "Attack", "Health"], ["Imp", 3, 4]])
    assert main(["new", "game", "--cards", "mine.csv", *DUEL, "--column", "cost="]) == 0
    assert wb.load("game").cards.loc["Imp", STATS].tolist() == [0, 3, 4]


def test_costs_in_symbols_on_a_named_worksheet_become_numbers_when_asked(capsys):
    heading = ["Name", "Cost", "Attack", "Health"]
    sheet_files.write("mine.xlsx", Old=[heading, ["Rat", 1, 1, 1]], New=[heading, ["Imp", "{2}{R}{R}", 3, 4]])
    command = ["new", "game", "--cards", "mine.xlsx", "--sheet", "New", *DUEL]
    assert main(command) == 2 and "--as-number cost" in capsys.readouterr().err
    assert main([*command, "--as-number", "cost"]) == 0
    assert wb.load("game").cards["cost"].to_dict() == {"Imp": 4}


def test_a_free_table_takes_any_columns():
    sheet_files.write("mine.csv", [["Name", "Fuel", "Crew", "Effect"], ["Skiff", 2, "two or so", "Flee!"]])
    design = wb.new("game", "free_table", cards="mine.csv")
    assert design.cards.loc["Skiff", ["fuel", "crew", "flavour"]].tolist() == [2, "two or so", "Flee!"]


def test_a_misspelt_template_is_put_right(capsys):
    assert main(["new", "game", "--template", "creature_dual"]) == 2
    assert "creature_duel" in capsys.readouterr().err
