"""The steps that decide what happens next: jumps, loops, calls, turns and the end."""

from enum import Enum

from workbench.kit import mechanics
from workbench.kit.abilities import USED
from workbench.kit.events import Event
from workbench.kit.nodes import inlined
from workbench.kit.rulebook.groups import copied, copies_in
from workbench.kit.rulebook.program import (
    Group,
    Number,
    Step,
    Test,
    Word,
    first_of,
    holds,
    members_of,
    text_of,
    value_of,
)
from workbench.kit.rulebook.table import FIRST, TURN, Limit, Seat, Table, Until, is_in, words_of_column

SAT_OUT = Event("sat_out", "{player} is out of the round")
REVERSED = Event("reversed", "The order of play is reversed")
BECOMES = Event("", "{player} is now the {marker}")
SCORED = Event("scored", "{player} scores {points}", total="points")
TEAM_SCORED = Event("", "The score is {points}")
MOST_STEPS = 50_000
"""Between one decision or round and the next."""
ON_PLAY = "on play"


class Jump(Step):
    """Unless the test holds. With none, it always jumps."""

    unless: Test | None
    to: int

    def do(self, game: Table) -> None:
        if self.unless is None or not holds(self.unless, game):
            game.run.at = self.to


class Hold(Step):
    slot: int
    group: Group

    def do(self, game: Table) -> None:
        game.slot(self.slot).thing = first_of(self.group, game)


class HoldNumber(Step):
    slot: int
    number: Number

    def do(self, game: Table) -> None:
        game.slot(self.slot).number = value_of(self.number, game)


class HoldWord(Step):
    slot: int
    word: Word

    def do(self, game: Table) -> None:
        game.slot(self.slot).word = text_of(self.word, game)


class Remember(Step):
    """A group as it is now, or so many of it at random. The slot's number is set to 0, for `Next`."""

    slot: int
    group: Group
    at_random: Number | None

    def do(self, game: Table) -> None:
        slot, things = game.slot(self.slot), copied(self.group, game)
        if self.at_random is None:
            slot.group = things
        else:
            count = min(value_of(self.at_random, game), len(things))
            slot.group = [things.pop(game.roll(len(things)) - 1) for _ in range(count)]
        slot.number = 0


class Next(Step):
    """Hold the next of a slot's group, or jump when there are no more."""

    slot: int
    to: int

    def do(self, game: Table) -> None:
        slot = game.slot(self.slot)
        if slot.number < len(slot.group):
            slot.thing = slot.group[slot.number]
            slot.number += 1
        else:
            game.run.at = self.to


class NextWord(Step):
    """Hold the next word that a card has in a column, or jump when there are no more."""

    slot: int
    column: int
    to: int

    def do(self, game: Table) -> None:
        slot, words = game.slot(self.slot), words_of_column(game, self.column)
        if slot.number < len(words):
            slot.word = words[slot.number]
            slot.number += 1
        else:
            game.run.at = self.to


class Collect(Step):
    """Add to a slot's group."""

    slot: int
    group: Group

    def do(self, game: Table) -> None:
        if (thing := first_of(self.group, game)) is not None:
            game.slot(self.slot).group.append(thing)


class CountDown(Step):
    slot: int
    to: int

    def do(self, game: Table) -> None:
        slot = game.slot(self.slot)
        slot.number -= 1
        if slot.number < 0:
            game.run.at = self.to


# Routines


class Call(Step):
    routine: int
    player: Group

    def do(self, game: Table) -> None:
        game.call(game.program.routines[self.routine], game.seat_in(self.player), None)


class Return(Step):
    def do(self, game: Table) -> None:
        game.go_back()


class Leave(Step):
    """End a routine of the rulebook's, such as the turn, from however deep inside it."""

    routine: int
    ends_round: bool
    """Whether nobody is to have another turn in this round."""

    def do(self, game: Table) -> None:
        run, routine = game.run, game.program.routines[self.routine]
        run.is_round_over |= self.ends_round
        if run.routine is routine or any(frame.routine is routine for frame in run.frames):
            while run.routine is not routine:
                game.go_back()
            game.go_back()


class Use(Step):
    """Carry out what a card does at a trigger. Its third and fourth slots get what `it` and `they` mean to it."""

    player: Group
    card: Group
    trigger: str
    other_card: Group | None
    other_player: Group | None

    def do(self, game: Table) -> None:
        copy = game.copy_in(self.card)
        if copy is None:
            return
        for routine in copy.card.ability.routines:
            if routine.trigger == self.trigger:
                player, other_player = game.seat_in(self.player), game.seat_in(self.other_player)
                other_card = None if self.other_card is None else game.copy_in(self.other_card)
                if player is not None:
                    if self.trigger != ON_PLAY:
                        game.announce(USED, player, copy)
                    game.call(routine, player, copy)
                    game.slot(2).thing, game.slot(3).thing = other_card or copy, other_player
                return


class Recount(Step):
    """Work out again what the lasting abilities of the cards in play change. They make no decisions."""

    cards: Group

    def do(self, game: Table) -> None:
        run = game.run
        if not run.has_lasting:
            return
        game.undo_changes(Until.RECOUNT)
        for copy in copies_in(self.cards, game):
            for routine in copy.card.ability.routines:
                if routine.trigger == "always":
                    depth = len(run.frames)
                    game.call(routine, game.owner_of(copy) or game.players[0], copy)
                    game.slot(2).thing = copy
                    while len(run.frames) > depth:
                        take_step(game)


@inlined
def take_step(game: Table) -> None:
    run = game.run
    run.at += 1
    run.steps_left -= 1
    if run.steps_left < 0:
        game.fail(Limit.STEPS)
    run.routine.steps[run.at - 1].do(game)


# Turns and rounds


class BeginRound(Step):
    def do(self, game: Table) -> None:
        game.run.steps_left, game.run.next_player, game.run.is_round_over = MOST_STEPS, None, False
        game.undo_changes(Until.TURN)
        game.undo_changes(Until.ROUND)
        game.begin_round()


class BeginPhase(Step):
    name: str

    def do(self, game: Table) -> None:
        game.begin_phase(self.name)


class PassTurn(Step):
    """Give the turn to the next who may take it, or jump if there is none.

    The slot holds who began, and its number says whether anyone has been reached yet.
    """

    slot: int
    goes_round_once: bool
    to: int

    def do(self, game: Table) -> None:
        run, slot = game.run, game.slot(self.slot)
        game.undo_changes(Until.TURN)
        while not run.is_round_over and (run.is_usual_order or any(is_in(player) for player in game.players)):
            player = game.markers[TURN if slot.number else FIRST] or game.players[0]
            if slot.number:
                last, player = player, run.next_player or mechanics.seat_from(game, player, game.direction)
                if self.goes_round_once and player is slot.thing and run.next_player is not last:
                    run.next_player = None
                    break
            else:
                slot.thing = player
            slot.number, run.next_player, game.markers[TURN] = 1, None, player
            if not player.resting and not mechanics.misses_turn(game, player):
                return
        run.at = self.to


class Standing(Enum):
    SKIPS = 0
    GOES_NEXT = 1
    OUT = 2
    SITS_OUT = 3
    REJOINS = 4


class Stand(Step):
    players: Group
    standing: Standing

    def do(self, game: Table) -> None:
        for player in members_of(self.players, game):
            if isinstance(player, Seat):
                self._apply(game, player)
        game.note_order()

    def _apply(self, game: Table, player: Seat) -> None:
        if self.standing is Standing.SKIPS:
            player.skips += 1
        elif self.standing is Standing.GOES_NEXT:
            game.run.next_player = player
        elif self.standing is Standing.OUT:
            mechanics.eliminate(game, player)
        elif self.standing is Standing.REJOINS:
            player.resting = False
        elif is_in(player):
            player.resting = True
            game.announce(SAT_OUT, player)


class Mark(Step):
    marker: int
    player: Group

    def do(self, game: Table) -> None:
        player = game.seat_in(self.player)
        if player is not None and game.markers[self.marker] is not player:
            game.markers[self.marker] = player
            if self.marker > FIRST:
                game.announce(BECOMES, player, game.program.markers[self.marker])


class Reverse(Step):
    def do(self, game: Table) -> None:
        game.direction = -game.direction
        game.note_order()
        game.announce(REVERSED)


# The end


class FinishIfOneIsLeft(Step):
    def do(self, game: Table) -> None:
        if any(player.out for player in game.players):
            mechanics.finish_if_one_team_is_left(game)


class Finish(Step):
    """These players win, if they are of one team. Otherwise nobody does."""

    winners: Group | None

    def do(self, game: Table) -> None:
        winners = (
            []
            if self.winners is None
            else [each for each in copied(self.winners, game) if isinstance(each, Seat)]
        )
        if self.winners is not None and not winners:
            return
        if winners and all(game.team_of(each) == game.team_of(winners[0]) for each in winners):
            game.finish(winners[0])
        game.finish()


class Score(Step):
    points: Number

    def do(self, game: Table) -> None:
        game.result = value_of(self.points, game)
        game.announce(TEAM_SCORED, game.result)


class TellScores(Step):
    players: Group
    slot: int
    score: Number

    def do(self, game: Table) -> None:
        for player in copied(self.players, game):
            game.slot(self.slot).thing = player
            game.announce(SCORED, player, value_of(self.score, game))
