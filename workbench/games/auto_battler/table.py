"""The state of a game, and the helpers that every part of the rules uses."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from workbench.games.auto_battler import events
from workbench.games.auto_battler.cards import BattlerSettings, Decks, MinionCard, MinionList, Type
from workbench.games.auto_battler.pieces import Column, Minion, Side, Summoned
from workbench.kit import AbilityGame, Hidden, Pile, Sheet


class Table(AbilityGame):
    settings: BattlerSettings
    cards: Sheet[MinionCard]
    players: list[Side]
    player: Side

    deck: Hidden[Pile[Minion]]
    discards: Pile[Minion]
    columns: list[Column]
    leader: Side
    passes: int  # in a row
    owed: int  # cards still to pay for the minion just played
    parts: list[Minion]  # the minions chosen so far for an upgrade
    lists: Sheet[MinionList]
    own_decks: bool
    clashes: int  # fought in this round
    bouts: int  # finished
    any_abilities: bool  # false if no card has an ability or is a spell, so that the work can be skipped
    blows: dict[Minion, int]  # each minion's attack, fixed before any strikes
    occupied: list[Minion]  # the minions that have used an `on fight` ability in this clash

    if TYPE_CHECKING:

        def end_action(self) -> None:
            """Every action ends with this step of the round, which is in rules.py."""

    # Players

    def standing(self) -> list[Side]:
        """The players who are still in the game."""
        return [side for side in self.players if not side.out]

    def after(self, player: Any) -> Any:
        """The next player who is still in the game."""
        following = self.players[player.seat + 1 - len(self.players)]
        return self.after(following) if following.out else following

    # Cards

    def card_of(self, minion: Minion) -> MinionCard:
        return self.cards[minion.card.index]

    def is_spell(self, minion: Minion) -> bool:
        return self.card_of(minion).type is Type.SPELL

    def attack_of(self, minion: Minion) -> int:
        return (
            max(0, minion.attack + self.bonus(events.ATTACK, minion)) if self.any_abilities else minion.attack
        )

    def health_of(self, minion: Minion) -> int:
        return minion.health + self.bonus(events.HEALTH, minion) if self.any_abilities else minion.health

    # Piles

    def share_a_deck(self) -> bool:
        settings = self.settings
        return settings.decks is Decks.SHARED and settings.list_0 is None and settings.list_1 is None

    def piles_of(self, side: Side) -> tuple[list[Minion], list[Minion]]:
        """The deck and the discard pile that a player uses."""
        if self.own_decks:
            return side.deck, side.discards
        return self.deck, self.discards

    def discard(self, side: Side, minion: Minion) -> None:
        """A discarded minion loses its damage, and an upgrade splits into its cards."""
        if isinstance(minion, Summoned):
            self.destroy(minion)
            return
        while minion.merged:
            self.discard(side, minion.merged.pop())
        minion.damage = 0
        minion.multiplier = 1
        self.piles_of(side)[1].append(minion)

    # The board

    def new_column(self) -> Column:
        return Column([None] * (len(self.players) * self.settings.rows))

    def _back_place(self, side: Side) -> int:
        return len(self.players) + side.seat

    def behind(self, column: Column, side: Side) -> Minion | None:
        return column.places[self._back_place(side)] if self.settings.rows > 1 else None

    def army(self, side: Side) -> list[Minion]:
        """A player's minions on the board: the front row from the left, and then the back row."""
        minions = []
        for column in self.columns:
            minion = column.places[side.seat]
            if minion is not None:
                minions.append(minion)
        if self.settings.rows > 1:
            for column in self.columns:
                minion = self.behind(column, side)
                if minion is not None:
                    minions.append(minion)
        return minions

    def minions_on_board(self) -> list[Minion]:
        return [minion for column in self.columns for minion in column.places if minion is not None]

    def column_of(self, minion: object) -> Column | None:
        return next((column for column in self.columns if minion in column.places), None)

    def _take_off_board(self, minion: Minion) -> None:
        for column in self.columns:
            if minion in column.places:
                column.places[column.places.index(minion)] = None

    def close_up(self) -> None:
        """Move each back-row minion forward if the place in front is empty, and remove empty columns."""
        if self.settings.rows > 1:
            for column in self.columns:
                for side in self.players:
                    if column.places[side.seat] is None:
                        column.places[side.seat] = self.behind(column, side)
                        column.places[self._back_place(side)] = None
        self.columns = [column for column in self.columns if any(column.places)]
