"""The commands that ask a question of a design."""

import argparse
import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from workbench.cli.options import (
    DESIGN_HELP,
    Commands,
    add_design,
    add_play,
    add_running,
    changed_design,
    design_of,
    pairs_in,
)
from workbench.kit.errors import InputError

if TYPE_CHECKING:
    from workbench.api import Design
    from workbench.api.answers import Answer, Play

Options = argparse.Namespace
Question = Callable[["Design", Options, "Play"], "Answer"]


def add_to(commands: Commands) -> None:
    def add(name: str, help: str, question: Question, output: str | None = None) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=help)
        add_design(command)
        add_play(command, None, "for each card, pairing or point (default: enough for most games)")
        command.add_argument(
            "-o", "--output", metavar="FILE", default=output, help="write the answer as an HTML page"
        )
        command.add_argument(
            "--no-trust", action="store_true", help="do not train a bot against the one that answers"
        )
        command.set_defaults(command=lambda options: _ask(question, options))
        return command

    compare = add("compare", "what a change does: --set and --cards make the second design", _compare)
    compare.add_argument("other", nargs="?", metavar="OTHER", help=f"{DESIGN_HELP}; or DESIGN@VERSION")
    compare.add_argument("--measure", action="append", default=[], metavar="NAME", help="one more to compare")
    compare.add_argument("--independent", action="store_true", help="give each design deals of its own")

    diagnose = add("diagnose", "what a change breaks, why, and the smallest fix", _diagnose)
    diagnose.add_argument("other", nargs="?", metavar="OTHER", help=f"{DESIGN_HELP}; or DESIGN@VERSION")
    diagnose.add_argument("--no-fix", action="store_true", help="do not look for a fix")

    rank = add("rank", "what each card is worth", _rank)
    rank.add_argument("--card", action="append", metavar="NAME", help="rank only these")
    rank.add_argument("--stronger", default="auto", metavar="BOT", help="the bot to check with, or none")
    rank.add_argument("--no-pairs", action="store_true", help="do not look for pairs that work together")

    feel = add("feel", "seat advantage, length, swings, choices, skill and luck", _feel)
    feel.add_argument("--ladder", metavar="A,B,C", help="bots, weakest first")

    skill = add("skill-curve", "what changes from beginner to expert", _skill_curve)
    skill.add_argument("--no-cards", action="store_true", help="do not value each card at each level")

    lessons = add("how-to-win", "what a strong bot does that a weak one does not", _how_to_win)
    lessons.add_argument("--weak", metavar="BOT", help="default: the game's own quick bot, or random")

    solve = commands.add_parser("solve", help="best play of a small game, and who wins with it")
    add_design(solve)
    add_running(solve)
    solve.add_argument("--exploitability", type=float, metavar="X", help="stop once it is this low")
    solve.add_argument("-o", "--output", metavar="FILE", help="write the answer as an HTML page")
    solve.set_defaults(command=_solve)

    add("secrets", "what a seat gains by seeing each hidden field", _secrets)
    add("trust", "how much a bot can be exploited", _trust)

    matchups = add("matchups", "decks, classes or factions against each other", _matchups)
    matchups.add_argument("--by", metavar="CHOICE", help="which of the seats' choices, such as deck or class")

    decks = add(
        "decks", "the best legal decks, and how varied they are; --games is for the whole search", _decks
    )
    decks.add_argument(
        "--save", action="store_true", help="save the design with the best deck among its lists"
    )

    sweep = add("sweep", "a measure across one or two stats or settings", _sweep)
    sweep.add_argument(
        "--vary", action="append", required=True, metavar="KEY=VALUES", help="G.cost=1:6, 10:30:5 or a,b,c"
    )
    sweep.add_argument("--measure", default="wins_0", metavar="NAME", help="default: %(default)s")

    tune = add("tune", "the smallest patch that meets your targets", _tune)
    tune.add_argument(
        "--target",
        action="append",
        metavar="MEASURE=LOW:HIGH",
        help="wins_0=48%%:52%% (default: the saved ones)",
    )
    tune.add_argument(
        "--move", action="append", metavar="KEY=REACH", help='"*.cost=1" or starting_health=15:25'
    )
    tune.add_argument(
        "--apply", action="store_true", help="save the design with the best patch, if it meets them"
    )

    hunt = add("hunt", "search for broken play", _hunt)
    hunt.add_argument(
        "--measure", metavar="NAME", help="default: big blows, short and long games, lock-ups, crashes"
    )
    hunt.add_argument("--least", action="store_true", help="look for its lowest value")
    hunt.add_argument("--seat", type=int, metavar="N", help="only this seat hunts, against ordinary bots")
    hunt.add_argument("--replay", metavar="FILE", help="save the first finding's game, for Load replay")

    add("report", "every finding on one page, worst first", _report, "report.html")


def _ask(question: Question, options: Options) -> int:
    play: Play = {"seed": options.seed, "bots": options.bots, "rotate": options.rotate}
    play |= {"engine": options.engine, "workers": options.workers, "trust": not options.no_trust}
    return _print(question(changed_design(options, getattr(options, "other", None)), options, play), options)


def _solve(options: Options) -> int:
    design = changed_design(options)
    return _print(design.solve(exploitability=options.exploitability, engine=options.engine), options)


def _print(answer: "Answer", options: Options) -> int:
    print(json.dumps(answer.to_dict()) if options.json else answer)
    if options.output:
        print(f"Wrote {answer.save(options.output)}.", file=sys.stderr)
    return 130 if answer.interrupted else 0


def _compare(design: "Design", options: Options, play: "Play") -> "Answer":
    from workbench.api import compare

    same_deals = not options.independent
    return compare(
        _before(options), design, options.games, measures=options.measure, same_deals=same_deals, **play
    )


def _diagnose(design: "Design", options: Options, play: "Play") -> "Answer":
    from workbench.api import diagnose

    return diagnose(_before(options), design, options.games, fix=not options.no_fix, **play)


def _before(options: Options) -> "Design":
    if not (options.other or options.cards or options.set or options.sheet or options.column):
        raise InputError(
            "There is nothing to compare it with. Give a second design, --set KEY=VALUE or --cards FILE."
        )
    return design_of(options.design, encoding=None if options.other or options.cards else options.encoding)


def _rank(design: "Design", options: Options, play: "Play") -> "Answer":
    stronger = None if options.stronger.casefold() == "none" else options.stronger
    return design.rank(
        options.games, cards=options.card, stronger=stronger, pairs=not options.no_pairs, **play
    )


def _feel(design: "Design", options: Options, play: "Play") -> "Answer":
    return design.feel(options.games, ladder=options.ladder.split(",") if options.ladder else None, **play)


def _skill_curve(design: "Design", options: Options, play: "Play") -> "Answer":
    return design.skill_curve(options.games, cards=not options.no_cards, **play)


def _how_to_win(design: "Design", options: Options, play: "Play") -> "Answer":
    return design.how_to_win(options.games, weak=options.weak, **play)


def _secrets(design: "Design", options: Options, play: "Play") -> "Answer":
    return design.secrets(options.games, **play)


def _trust(design: "Design", options: Options, play: "Play") -> "Answer":
    return design.trust(options.games, **play)


def _matchups(design: "Design", options: Options, play: "Play") -> "Answer":
    return design.matchups(options.by, options.games, **play)


def _decks(design: "Design", options: Options, play: "Play") -> "Answer":
    answer = design.find_decks(options.games, **play)
    if options.save and not answer.interrupted:
        print(f"Saved the deck {answer.add_deck()} in {design.save()}.", file=sys.stderr)
    return answer


def _sweep(design: "Design", options: Options, play: "Play") -> "Answer":
    from workbench.studies.comparing.sweep import values_in

    vary = {key: values_in(text) for key, text in pairs_in("--vary", options.vary, "G.cost=1:6")}
    return design.sweep(vary, options.measure, options.games, **play)


def _tune(design: "Design", options: Options, play: "Play") -> "Answer":
    from workbench.studies.tuning.parameters import reach_in

    targets: Any = {
        key: tuple(text.split(":")) for key, text in pairs_in("--target", options.target, "rounds=8:12")
    }
    move: Any = {key: reach_in(text) for key, text in pairs_in("--move", options.move, "G.cost=1")}
    answer = design.tune(targets or None, move or None, options.games, **play)
    if options.apply and not answer.interrupted and answer.patches and answer.to_dict()["met"]:
        answer.apply()
        print(f"Saved the patch in {design.save()}.", file=sys.stderr)
    return answer


def _hunt(design: "Design", options: Options, play: "Play") -> "Answer":
    answer = design.hunt(options.measure, options.games, least=options.least, seat=options.seat, **play)
    if options.replay:
        answer.replay().save_replay(options.replay)
    return answer


def _report(design: "Design", options: Options, play: "Play") -> "Answer":
    return design.report(options.games, **play)
