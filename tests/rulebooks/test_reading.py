"""Mistakes and limits in a rulebook's text, and the ways in which people save one."""

import random

import pytest
from rulebooks import COMPONENTS, TEMPLATES, design_in

import workbench as wb
from workbench.designs.rulebooks import completion, menus, reading, rewording, scripts
from workbench.designs.rulebooks.tokens import RulebookError

TURN = "Turn: take any number of actions\nAction Go: gain 1 Gold\n"


def error_in(text):
    with pytest.raises(RulebookError) as raised:
        reading.read(text)
    return raised.value


@pytest.mark.parametrize(
    ("line", "marked", "suggestion", "told"),
    [
        ("Set-up: drw a card", "drw", "draw", "Did you mean"),
        ("Set-up: draw a crad", "crad", "card", "Did you mean"),
        ("Set-up: gain 1 Glod", "Glod", "Gold", "Did you mean"),
        ("Set-up: challenge them", "challenge", "", "To challenge"),
        ("Set-up: gain 1", "1", "", "stops short"),
        ("Setpu: draw a card", "Setpu", "Set-up", "no such heading"),
        ("Acton Rest: draw a card", "Acton", "Action", "no such heading"),
        ("draw a card", "draw a card", "", "heading and a colon"),
        ("Bank: a shared countr", "countr", "counter", "Did you mean"),
        ("Bank: a counter", "a counter", "", "`shared`"),
        ("Stash: a shared pile", "a shared pile", "", "who sees"),
        ("Hand: a shared counter", "Hand", "", "already means"),
        ("Set-up: discard it", "it", "", "No card has been named"),
        ("Set-up: draw {hand: 9, from 1 to 5} cards", "{hand: 9, from 1 to 5}", "", "not from 1 to 5"),
        ("Set-up: draw {hand: 3} cards; gain {hnad} Gold", "{hnad}", "{hand}", "no such slider"),
        ("Set-up: gain 99999999999999999999 Gold", "99999999999999999999", "", "up to"),
        ("End: when the Deck is empty", "when the Deck is empty", "", "who wins"),
        ("Turn: draw a card", "Turn", "", "this heading too"),
        ("Format: 2", "2", "", "newer workbench"),
        ("Action Again: take an action", "take an action", "", "part of itself"),
        ("To ping: pong\nTo pong: ping\nSet-up: ping", "ping", "", "part of itself"),
    ],
)
def test_a_mistake_is_marked_at_its_word_with_a_cure(line, marked, suggestion, told):
    error = error_in(COMPONENTS + TURN + line)
    assert (error.mark()["marked"], error.suggestion) == (marked, suggestion)
    assert told in error.problem and error.line > (COMPONENTS + TURN).count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "Set-up: gain " + "(" * 600 + "1" + ")" * 600 + " Gold",
        "Set-up: " + "draw a card; " * 2000,
        "Note: " + "long " * 30_000,
        "To a0: draw a card\n"
        + "".join(f"To a{n + 1}: a{n}; a{n}; a{n}\n" for n in range(30))
        + "Set-up: a30",
    ],
    ids=["deep", "long sentence", "long text", "exploding"],
)
def test_a_rulebook_past_a_limit_is_refused(text):
    assert any(
        cure in error_in(COMPONENTS + TURN + text).problem
        for cure in ("Split", "Move", "Shorten", "Simplify")
    )


@pytest.mark.parametrize("engine", ["plain", pytest.param("compiled", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ("while you have 1 Gold: gain 1 Life", "goes round for ever"),
        ('repeat 9000 times: create 1 "Rat"', "more than 5,000 cards"),
        ("repeat 99 times: gain your Gold in Gold", "beyond 1,000,000,000"),
    ],
)
def test_rules_that_never_stop_or_only_grow_name_their_line(tmp_path, engine, steps, told):
    design = design_in(tmp_path, f"Turn: take an action\nAction Go: {steps}")
    with pytest.raises(wb.RuleError, match=f"rulebook.txt, line 16, .*{told}"):
        design.simulate(5, bots="random", engine=engine, workers=1, progress=False)


def test_abilities_that_use_one_another_for_ever_are_named(tmp_path):
    cards = "name,count,ability\nEcho,9,Use this card's ability\n"
    design = design_in(tmp_path, "Turn: draw a card; use its ability", cards)
    with pytest.raises(wb.RuleError, match="The ability “Use this card's ability” sets off"):
        design.simulate(1, bots="random", engine="plain", workers=1, progress=False)


def test_a_rulebook_is_never_run_as_python(tmp_path):
    proof = tmp_path / "ran"
    code = f"__import__('pathlib').Path({str(proof)!r}).touch()"
    design = design_in(
        tmp_path, f"Title: {code}\nNote: <script>{code}</script>\n{TURN}", f'name,ability\nRat,"{code}"\n'
    )
    design.simulate(1, bots="random", engine="plain", workers=1, progress=False)
    assert not proof.exists()
    from workbench.designs import rules_page

    assert "<script>" not in rules_page.html_of(design._snapshot)


SAVED_AS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "notepad unicode": lambda text: text.encode("utf-16"),
    "word processor": lambda text: (
        text.replace("'", "’").replace('"on', "“on").replace('h"', "h”").replace('n"', "n”").encode("cp1252")
    ),
    "tabs": lambda text: text.replace("\n  ", "\n\t").encode(),
    "bullets": lambda text: text.replace("\n  ", "\n- ").encode(),
    "capitals and full stops": lambda text: (
        text.replace("; pay", ". Pay").replace("ability\n", "ability.  \n").encode()
    ),
    "hard spaces and comments": lambda text: (
        text.replace(" a card", "\xa0a card").replace("actions\n", "actions # all\n").encode()
    ),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_rulebook_plays_the_same_however_it_is_saved(tmp_path, how):
    clean = wb.new(tmp_path / "clean", "creature_duel")
    (wb.new(tmp_path / "other", "creature_duel").folder / "rulebook.txt").write_bytes(
        SAVED_AS[how](clean.rulebook)
    )
    first, second = (wb.load(tmp_path / name).play(seed=3, bots="random") for name in ("clean", "other"))
    first.finish(), second.finish()
    assert first.log == second.log


@pytest.mark.parametrize("template", wb.templates())
def test_a_damaged_template_is_played_or_refused_but_never_crashes(template, tmp_path):
    design, dice = wb.new(tmp_path / "game", template), random.Random(template)
    words, played = design.rulebook.split(" "), 0
    for _ in range(40):
        damaged = list(words)
        for _ in range(dice.choice([1, 1, 2])):
            at = dice.randrange(len(damaged) // 5, len(damaged))
            damaged[at : at + dice.choice([0, 1, 1, 2])] = dice.choices(words, k=dice.choice([0, 1, 1]))
        try:
            design.rulebook = " ".join(damaged)
            played += 1
        except wb.WorkbenchError as error:
            assert "rulebook.txt" in str(error) or "row" in str(error), error
    assert 0 < played < 40


@pytest.mark.parametrize(
    ("before", "offered"),
    [
        ("Tu", "Turn:"),
        ("Turn: gain 1 G", "Gold"),
        ("Turn: broken\nAction Go:\n  draw a card\n  disc", "discard"),
        ("When the Deck is em", "empty"),
        ("Bank: a shared counter, st", "starting"),
        ("Turn: move a card to your T", "Table"),
    ],
)
def test_completion_offers_what_fits(before, offered):
    book = reading.read(COMPONENTS + TURN)
    typed, options = completion.completions(book, before)
    assert offered in options and all(option.casefold().startswith(typed.casefold()) for option in options)
    assert (
        completion.completions(book, "Title: The G")[1]
        == completion.completions(book, "Turn: nonsense G")[1]
        == []
    )


@pytest.mark.parametrize("template", wb.templates())
def test_every_sentence_in_the_menus_is_understood(template):
    text = (TEMPLATES / template / "rulebook.txt").read_text()
    offered = menus.menus_of(reading.read(text))
    is_coop = template == "cooperative"
    for sentence in (each for each in offered["sentences"] if not (is_coop and "the most" in each)):
        reading.read(f"{text}{menus.filled(sentence, offered['holes'])}\n")
    assert sum(map(len, offered["steps"].values())) > 15


@pytest.mark.parametrize(
    ("text", "reworded", "counter"),
    [
        ("Battlecry: Deal 2 damage to an enemy minion.", "Deal 2 damage to an enemy card.", ""),
        ("<b>Drw</b> a card", "<b>draw</b> a card", ""),
        ("Summon a Wolf", 'Summon a "Wolf"', ""),
        ("Draw a card. It is most rare.", "Draw a card. (It is most rare.)", ""),
        ("Gain 2 Wood", "", "Wood"),
        ("Cannot be blocked", "", ""),
    ],
)
def test_text_that_is_only_printed_gets_a_way_to_be_understood(text, reworded, counter):
    book = reading.read(COMPONENTS + "Turn: play a card; use its ability")
    assert scripts.reading_of(book, text, ["Wolf"]).error
    assert rewording.rewording_of(book, text, ["Wolf"]) == (reworded, counter)
