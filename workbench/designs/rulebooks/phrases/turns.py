"""Actions, turns, rounds, who is in, and who wins."""

from collections.abc import Sequence

from workbench.designs.rulebooks import names
from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.names import Action
from workbench.designs.rulebooks.phrases.choices import taken
from workbench.designs.rulebooks.phrases.common import STOCK, as_count, for_player, phrase
from workbench.designs.rulebooks.phrases.players import leading
from workbench.designs.rulebooks.scope import Draft, Label, Scope
from workbench.designs.rulebooks.selections import How, Kind, Selection, everyone, group_of, in_play
from workbench.kit.rulebook import flow_steps, groups, values
from workbench.kit.rulebook.decisions import Asking
from workbench.kit.rulebook.flow_steps import Call, CountDown, Finish, HoldNumber, Leave, Stand, Standing
from workbench.kit.rulebook.program import Group, Literal, Number
from workbench.kit.rulebook.table import FIRST, TURN
from workbench.kit.rulebook.values import HeldNumber, Sign, Sum


def call(scope: Scope, routine: int, player: Group) -> None:
    if routine in scope.names.routines:
        scope.emit(Call(routine, player))


def check(scope: Scope) -> None:
    """Bring lasting abilities up to date, and apply the sentences that start with `When` and `End`."""
    if scope.routine != names.CHECKS:
        recount(scope)
        call(scope, names.CHECKS, groups.Marked(TURN))


def recount(scope: Scope) -> None:
    if piles := in_play(scope, Selection(How.EACH, everyone(scope, True), are_players=True)):
        scope.emit(flow_steps.Recount(group_of(scope, Selection(How.EACH, Kind(piles)))))


# Actions


@phrase("actions", "{action}", "{actions} (,|or|, or) {action}")
def _listed_actions(_: Scope, action: int, actions: tuple[int, ...] = ()) -> tuple[int, ...]:
    return (*actions, action)


_WHICH = "[(\\( {actions} \\)|(:|from|among) {actions})]"


@phrase("deed", f"take (up to {{count}}|any number of) action {_WHICH}")
def _take_up_to(scope: Scope, count: Number | None = None, actions: tuple[int, ...] = ()) -> None:
    take_actions(scope, _named(scope, actions), count, True)


@phrase("deed", f"take {{count}} action {_WHICH}")
def _take(scope: Scope, count: Number, actions: tuple[int, ...] = ()) -> None:
    take_actions(scope, _named(scope, actions), count, False)


def _named(scope: Scope, actions: tuple[int, ...]) -> list[Action]:
    if not scope.names.actions:
        raise scope.error("There are no actions yet. Add a sentence such as `Action Rest: gain 1 Gold`.")
    return [scope.names.actions[at] for at in dict.fromkeys(actions)] or scope.names.actions


def take_actions(scope: Scope, actions: Sequence[Action], count: Number | None, may_stop: bool) -> None:
    player, left, again, end = scope.now.actor, scope.slot(), Label(), Label()
    drafts = [Draft(action.name, player, True) for action in actions]
    times = {action.name: scope.slot() for action in actions if action.most_times}
    for slot in times.values():
        scope.emit(HoldNumber(slot, Literal(0)))
    if count is not None:
        scope.emit(HoldNumber(left, count))
    scope.place(again)
    check(scope)
    if count is not None:
        scope.emit(lambda: CountDown(left, end.at))
    scope.jump(end, values.IsIn(player))

    def way_out() -> str:
        return "End the turn" if scope.routine == names.TURN and scope.last_way_out is end else "Done"

    scope.last_way_out = end
    prompt = actions[0].name if len(actions) == 1 else "Choose an action"
    remaining = Sum(Sign.PLUS, HeldNumber(left), Literal(1)) if count and as_count(count) else None
    asking = Asking.ALWAYS if may_stop else Asking.IF_ANY
    scope.menu(drafts, lambda: asking, end, prompt, way_out if may_stop else None, remaining)
    for action, draft in zip(actions, drafts, strict=True):
        if action.steps in scope.now.inside:
            raise scope.error(
                f"The action {action.name} would be a part of itself. Name the actions to take here."
            )
        inside = (*scope.now.inside, action.steps)
        ends = dict.fromkeys(("stop", "cancel", "skip"), again)
        with (
            taken(scope, draft),
            scope.apart(you=player, actions_end=end, chosen=(), deed=None, inside=inside, **ends),
        ):
            if action.most_times:
                used = HeldNumber(times[action.name])
                draft.require(values.Not(values.AtLeast(used, Literal(action.most_times))))
                scope.emit(HoldNumber(used.slot, Sum(Sign.PLUS, used, Literal(1))), picks_may_follow=True)
            scope.build(action.steps)
        scope.jump(again)
    scope.place(end)


@phrase("deed", "take no more action")
def _no_more_actions(scope: Scope) -> None:
    if scope.now.actions_end is None:
        raise scope.error("Only an action can say this. Elsewhere, use `your turn ends`.")
    check(scope)
    scope.jump(scope.now.actions_end)


# Turns


@phrase("whole_step", "(each player|everyone) take (a|one) turn")
def go_round(scope: Scope) -> None:
    _take_turns(scope, once=True)


@phrase("whole_step", "[the] players take turns [until {*condition}]")
def _take_turns(scope: Scope, condition: Tree | None = None, once: bool = False) -> None:
    if scope.routine not in (names.SET_UP, names.ROUND, names.AFTER_ROUND):
        raise scope.error("Turns can only be taken in `Round`. For one more, use `take another turn`.")
    slot, end, active = scope.slot(), Label(), groups.Marked(TURN)
    scope.emit(HoldNumber(slot, Literal(0)))
    again = scope.place(Label())
    scope.emit(lambda: flow_steps.PassTurn(slot, once, end.at))
    scope.emit(Call(names.TURN, active))
    call(scope, names.AFTER_TURN, active)
    check(scope)
    with scope.apart(you=active, actor=active):
        scope.jump(again, scope.build(condition) if condition else None)
    scope.place(end)


@phrase("step", "(your|the|their) turn end")
@phrase("deed", "end (your|the|their) turn")
def _end_turn(scope: Scope) -> None:
    scope.emit(Leave(names.TURN, False))


@phrase("step", "the round (end|be over)", "end the round")
def _end_round(scope: Scope) -> None:
    """In a turn, it ends the taking of turns, so that the rest of `Round` can score them."""
    scope.emit(Leave(names.ROUND if scope.routine == names.ROUND else names.TURN, True))


STOCK.constants(
    "standing",
    {
        "(skip|miss|lose) (a|[(your|their)] next|your|their) turn": Standing.SKIPS,
        "be skipped": Standing.SKIPS,
        "(go next|(take|get) (another|a extra|the next) turn|go again)": Standing.GOES_NEXT,
        "((be|drop) out (of|for) (the|this) round|(sit out|leave) (the|this) round)": Standing.SITS_OUT,
        "(be (out [of the game]|eliminated)|lose [the game])": Standing.OUT,
    },
)


@phrase("deed", "{standing}")
def _stand(scope: Scope, standing: Standing, players: Group | None = None) -> None:
    scope.emit(Stand(players or scope.now.actor, standing))
    if standing is Standing.OUT:
        scope.emit(flow_steps.FinishIfOneIsLeft())


@phrase("whole_step", "(each|every) {people} (be (out [of the game]|eliminated)|lose [the game])")
def _all_out(scope: Scope, people: Group) -> None:
    """All at once, so that the last of them does not win."""
    _stand(scope, Standing.OUT, people)


@phrase("whole_step", "(everyone|everybody|each player|all players) (rejoin|be back in) [the round]")
def _rejoin(scope: Scope) -> None:
    _stand(scope, Standing.REJOINS, everyone(scope, True))


@phrase("deed", "(go first|lead|start) [next [round]]", "become [the] {marker}")
def _mark(scope: Scope, marker: int = FIRST) -> None:
    if marker == TURN:
        raise scope.error("To give someone the turn, say that they go next.")
    scope.emit(flow_steps.Mark(marker, scope.now.actor))


@phrase("step", "reverse the (order|direction) [of play]", "reverse [the] turn order")
def _reverse(scope: Scope) -> None:
    scope.emit(flow_steps.Reverse())


# The end


@phrase("whole_step", "the game (end|be over)", "end the game")
def end_game(scope: Scope) -> None:
    if scope.routine != names.WINNER:
        call(scope, names.WINNER, groups.Marked(FIRST))
    scope.emit(Finish(None))


@phrase(
    "whole_step",
    "(everyone|everybody|you all|all players|the (team|players)) lose [the game]",
    "(nobody win|the game be (a draw|drawn|lost))",
)
def _nobody_wins(scope: Scope) -> None:
    scope.emit(Finish(None))


@phrase("whole_step", "(everyone|everybody|you all|all players|the (team|players)) win [the game]")
def _all_win(scope: Scope) -> None:
    scope.emit(Finish(everyone(scope, True)))


@phrase("whole_step", "(the team|everyone|the players) score {number}", "the score be {number}")
def _team_scores(scope: Scope, number: Number) -> None:
    """Bots then play for the highest score."""
    if not scope.names.is_one_team or scope.routine is None:
        raise scope.error(
            "Only the rules of a solo game, or of one with one team, can give a score. Use a counter."
        )
    scope.names.is_scored = True
    scope.emit(flow_steps.Score(number))


Score = tuple[int, Tree]


@phrase("ties", "[;|,] [and] (tie go to|then) the [player with the] {extreme} {*number} [{ties}]")
def _ties(_: Scope, extreme: int, number: Tree, ties: tuple[Score, ...] = ()) -> tuple[Score, ...]:
    return (extreme, number), *ties


@phrase("whole_step", "[the] [player with the] {extreme} {*number} win [{ties}]")
@phrase("ranking", "[the] [player with the] {extreme} {*number} [{ties}]")
def _best_wins(scope: Scope, extreme: int, number: Tree, ties: tuple[Score, ...] = ()) -> None:
    """A tie that nothing breaks is a draw."""
    if scope.names.is_one_team:
        raise scope.error(
            "Players on one team have no rival to beat. Say `everyone wins`, or `the team scores` a number."
        )
    _rejoin(scope)
    best, each = everyone(scope), scope.held()
    scope.emit(flow_steps.TellScores(best, each.slot, for_player(scope, number, each)))
    for sign, score in ((extreme, number), *ties):
        best = leading(scope, best, sign, score)
    scope.emit(Finish(best))


@phrase("whole_step", "(each|every) {people} win [the game]")
def _each_wins(scope: Scope, people: Group) -> None:
    scope.emit(Finish(people))


@phrase("deed", "win [the game]")
def _win(scope: Scope) -> None:
    scope.emit(Finish(scope.now.actor))
