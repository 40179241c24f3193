"""Rulebooks: their speed against the same games in Python, how soon an edit plays, and whether the templates are fair."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import workbench as wb
from benchmarks import rulebook_peers
from benchmarks.rows import Row, ratio
from workbench.bots import seat_bots
from workbench.designs import files, templates
from workbench.simulation.compilations import QUICK, compilation_of

_PEERS = {
    "trick_taker": rulebook_peers.Tricks,
    "push_your_luck": rulebook_peers.Digging,
    "creature_duel": rulebook_peers.Duel,
}
_TRAINING_GAMES = 30_000


def measure() -> Iterator[Row]:
    for name, peer in _PEERS.items():
        design = wb.new(files.home() / name, name)
        design.update({f"{card}.ability": "" for card in design.cards.index})
        by_hand = wb.load(peer, cards=templates.folder_of(name) / "cards.csv")
        ours, theirs = (_played(each, "random", 500).games[["winner", "moves"]] for each in (design, by_hand))
        if not ours.equals(theirs):
            raise SystemExit(f"{name} and its peer do not play the same games.")
        yield ratio(
            f"{name}, `random`: rulebook against Python",
            _rate(design, "random"),
            _rate(by_hand, "random"),
            0.2,
        )
    for each in (design, by_hand):
        each.train(2000, progress=False)
    yield ratio(
        f"{name}, `learned`: rulebook against Python",
        _rate(design, "learned"),
        _rate(by_hand, "learned"),
        0.2,
    )

    started = time.perf_counter()
    design.rulebook = f"{design.rulebook}Action Rest, once a turn: pay 2 Mana; gain 1 Life\n"
    _played(design, "random", 1000)
    yield Row(
        "A new action, to 1,000 compiled games", "", time.perf_counter() - started, 1, "s", at_most=True
    )


def _played(design: wb.Design, bot: str, games: int) -> wb.Results:
    return design.simulate(games, bots=bot, engine="compiled", workers=1, progress=False)


def _rate(design: wb.Design, bot: str) -> Callable[[], float]:
    compilation_of(design._snapshot.rules, seat_bots(design._snapshot, bot)).variant(QUICK).wait()

    def rate(games: int) -> float:
        started = time.perf_counter()
        _played(design, bot, games)
        return games / (time.perf_counter() - started)

    games = int(rate(2000))
    return lambda: rate(games)


def measure_templates() -> Iterator[Row]:
    """A game is fair if no seat or team wins 5 points more or less than its share. One team should win about half."""
    for name in wb.templates()[:-1]:
        design = wb.new(Path(files.home(), name), name)
        design.train(_TRAINING_GAMES, progress=False)
        games = design.simulate(4000, bots="learned", progress=False).games
        teams = len(design._snapshot.rules.team_names) or design._snapshot.seats
        wins = list(games["result"].value_counts(normalize=True, sort=False))[:teams]
        gap = abs(wins[0] - 0.5) if teams == 1 else max(abs(share - sum(wins) / teams) for share in wins)
        shares = f"wins {', '.join(f'{share:.0%}' for share in wins)}; {games['rounds'].mean():.1f} rounds"
        yield Row(
            f"{name}: furthest from a fair share",
            shares,
            100 * gap,
            20 if teams == 1 else 5,
            " points",
            at_most=True,
            digits=1,
        )
