"""Swapping some cards for blanks while a team holds them, to measure what they are worth."""

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from workbench.engine.checkpoints import Scratch, by_class
from workbench.engine.field_types import field_type_of
from workbench.engine.probes.recorder import HELD, RANDOM_PICK, Recorder, card_in, kind_of
from workbench.kit import Card, Game, Move, Piece, Record, internals
from workbench.kit.dice import blend
from workbench.kit.game import team_count
from workbench.kit.state import Visibility, fields_of

CHANCES = 1000


class Ablation(Scratch):
    game_number: int
    originals: list[Card]
    blanks: list[Card]
    places: list[int]
    """For each card's index, its place in those two lists, or -1."""
    chance: int
    """Out of CHANCES, that a card is a blank for a team in a game. With 0, all are, for one team in turn."""
    seed: int
    skips_hidden: bool
    """Whether a card stays itself until it leaves a face-down pile."""
    pick_kind: int
    pick_chance: int
    """Out of CHANCES, that a choice among cards by this kind of move is made at random."""
    noted: list[int]
    """For each team and card, the number + 1 of the last game in which it held that card."""

    def swap_cards(self, game: Game, recorder: Recorder) -> None:
        """A card that passes to another team becomes what it is for that one."""
        if self.blanks:
            for player in game.players:
                _swap_in_piles(
                    player, _Holder(self, recorder, game.team_of(player), team_count(game), game.round)
                )

    def forced(self, game: Game, moves: list[Move], recorder: Recorder) -> int:
        """The number of a move picked at random, or -1. Each option is noted, a blank as the place after the last."""
        luck = blend(blend(blend(self.seed, self.game_number), -1), internals.moves_made(game)) >> 16
        if luck % CHANCES >= self.pick_chance:
            return -1
        options = [at for at, move in enumerate(moves) if kind_of(move) == self.pick_kind]
        chosen = options[luck // CHANCES % len(options)] if len(options) > 1 else -1
        for at in options:
            card = card_in(moves[at])
            if chosen >= 0 and card is not None and (place := self.places[card.index]) >= 0:
                team = game.team_of(game.player)
                subject = len(self.blanks) if self.is_blank(team, team_count(game), place) else place
                recorder.note(RANDOM_PICK, game.round, team, subject, 2 * len(options) + (at == chosen))
        return chosen

    def is_blank(self, team: int, teams: int, place: int) -> bool:
        if not self.chance:
            return team == self.game_number % teams
        return (blend(blend(blend(self.seed, self.game_number), team), place) >> 20) % CHANCES < self.chance


def blank_places(blanks: Sequence[Card], cards: int) -> Any:
    """Only Python calls this. For each card's index, the place of its blank, or -1."""
    places = array("q", [-1]) * (cards + 1)
    for place, blank in enumerate(blanks):
        places[blank.index] = place
    return places


class _Holder(NamedTuple):
    ablation: Ablation
    recorder: Recorder
    team: int
    teams: int
    round: int


@by_class
def _swap_in_piles(player: Record, holder: _Holder) -> None:
    for field in fields_of(type(player)):
        if field.is_pile and not (field.visibility is Visibility.HIDDEN and holder.ablation.skips_hidden):
            _swap_in(getattr(player, field.name), holder)


def _swap_in(value: Any, holder: _Holder) -> None:
    if isinstance(value, list):
        for item in value:
            _swap_in(item, holder)
    elif isinstance(value, Piece):
        _swap_card(value, holder)


@by_class
def _swap_card(piece: Record, holder: _Holder) -> None:
    for field in fields_of(type(piece)):
        if field.name == "card" and field_type_of(type(piece), field.name).is_card:
            card, ablation = getattr(piece, field.name), holder.ablation
            place = ablation.places[card.index] if isinstance(card, Card) and card.index >= 0 else -1
            if place >= 0 and (card is ablation.originals[place] or card is ablation.blanks[place]):
                twin = ablation.blanks[place] if _note_held(holder, place) else ablation.originals[place]
                assert isinstance(twin, field_type_of(type(piece), field.name).classes)
                setattr(piece, field.name, twin)


def _note_held(holder: _Holder, place: int) -> bool:
    """Returns whether the card is a blank for this team."""
    ablation = holder.ablation
    is_blank, at = ablation.is_blank(holder.team, holder.teams, place), place * holder.teams + holder.team
    if ablation.chance and ablation.noted[at] != ablation.game_number + 1:
        ablation.noted[at] = ablation.game_number + 1
        holder.recorder.note(HELD, holder.round, holder.team, place, int(is_blank))
    return is_blank
