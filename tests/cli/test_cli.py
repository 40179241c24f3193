import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from jupyter_server.base.websocket import WebSocketMixin

from workbench.cli import main
from workbench.servers.lab import copy_notebooks
from workbench.servers.site import config_of


def test_simulate_prints_one_json_object(design):
    arguments = (
        "--games 40 --seed 3 --bots steady,random --rotate --set G.cost=3 --set starting_health=9 --workers 1"
    )
    command = [sys.executable, "-m", "workbench", "simulate", "auto_battler", *arguments.split(), "--json"]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    changed = design.change({"G.cost": 3, "starting_health": 9})
    expected = changed.simulate(40, seed=3, bots="steady,random", rotate=True, progress=False).to_dict()
    for key in ("games", "wins", "bot_wins", "draws", "unfinished", "mean_rounds", "moves"):
        assert printed[key] == expected[key]
    assert printed["seconds"] > 0 and printed["engine"] in ("plain", "compiled")


def test_simulate_reads_another_sheet(capsys):
    Path("harmless.csv").write_text("name,count,cost,attack,health\nLamb,9,1,0,1\n", encoding="utf-8")
    assert main(["simulate", "auto_battler", "--games", "3", "--cards", "harmless.csv"]) == 0
    assert "Unfinished    100.0%" in capsys.readouterr().out


def test_another_sheets_mapping_can_be_corrected(capsys):
    Path("lambs.csv").write_text("name,count,cost,attack,health,Bite\nLamb,9,1,5,1,0\n", encoding="utf-8")
    assert (
        main(["simulate", "auto_battler", "--games", "3", "--cards", "lambs.csv", "--column", "attack=Bite"])
        == 0
    )
    assert "Unfinished    100.0%" in capsys.readouterr().out


def test_a_reader_that_stops_early_gets_no_traceback():
    Path("many.csv").write_text(
        "name,cost\n" + "".join(f"Card {at},1\n" for at in range(9000)), encoding="utf-8"
    )
    command = [sys.executable, "-m", "workbench", "cards", "many.csv", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_options_are_not_abbreviated(capsys):
    with pytest.raises(SystemExit):
        main(["simulate", "pig", "--gam", "3"])
    assert "--gam" in capsys.readouterr().err


def test_simulate_says_when_it_uses_a_saved_copy(design, capsys):
    design.change({"round_limit": 1}).save()
    main(["simulate", "auto_battler", "--games", "3", "--json"])
    printed = capsys.readouterr()
    assert json.loads(printed.out)["mean_rounds"] == 1 and "saved copy" in printed.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate chess", "Choose from: auto_battler"),
        ("simulate .", "is not a design"),
        ("simulate auto_battler --bots human", "Choose from: steady"),
        ("simulate auto_battler --set G.cost", "--set G.cost: Write KEY=VALUE"),
        ("simulate auto_battler --set G.cost=x", "--set G.cost=x: Row G, column cost"),
        ("simulate auto_battler --games -1", "games is -1"),
        ("simulate auto_battler --cards missing.csv", "Cannot read missing.csv"),
        ("serve chess", "Choose from: auto_battler"),
        ("serve --port 70000", "--port 70000"),
    ],
)
def test_bad_input_exits_2_with_the_cure(arguments, message, capsys):
    assert main(arguments.split()) == 2
    printed = capsys.readouterr()
    assert message in printed.err and not printed.out


def test_a_busy_port_is_reported(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["serve", "--port", str(busy.getsockname()[1])]) == 2
    assert "Choose another port" in capsys.readouterr().err


def test_lab_copies_the_notebooks_once_and_keeps_your_changes(home):
    copy_notebooks()
    tour = home / "notebooks" / "tour.ipynb"
    assert "A tour" in tour.read_text(encoding="utf-8")
    tour.write_text("mine", encoding="utf-8")
    copy_notebooks()
    assert tour.read_text(encoding="utf-8") == "mine"


def test_a_page_that_answers_every_ping_is_never_cut_off():
    """Jupyter looks for a pong only as it sends the next ping, a whole interval later."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        pinger = WebSocketMixin()
        pinger.settings = config_of([listener], "token").Voila.tornado_settings
    assert pinger.ping_timeout > 1.5 * pinger.ping_interval > 0


def test_text_that_the_terminal_cannot_show_does_not_end_a_command(design):
    design.save_version("v1", "猫 → 犬")
    command = [sys.executable, "-m", "workbench", "versions", "auto_battler"]
    run = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert run.returncode == 0 and b"\\u732b" in run.stdout
