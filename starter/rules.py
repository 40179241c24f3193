"""A small duel to start from. Change anything: open editors and dashboards follow each save."""

from workbench.kit import (
    DRAWN,
    PLAYED,
    Card,
    Event,
    Game,
    Hidden,
    Image,
    Move,
    Moves,
    Piece,
    Pile,
    Player,
    Private,
    Settings,
    Sheet,
    column,
    copies,
    move,
    setting,
)

# An event is a line of the log. The results count each one, by its {card} and its {player}.
HIT = Event("hit", "{player}'s {card} hits {target} for {damage}", total="damage", effect="harm")
DIED = Event("died", "{player}'s {card} dies")


class DuelSettings(Settings):
    """Each setting gets a slider."""

    starting_life: int = setting(15, "Lose it all, and you lose the game.", low=1, high=999, slider=40)
    starting_hand: int = setting(3, "Cards dealt to each player.", high=20, slider=8)
    head_start: int = setting(1, "Extra mana for the second player, each turn.", high=9, slider=3)
    lanes: int = setting(4, "The most creatures that a player may have.", low=1, high=8)


class Creature(Card):
    """One row of the sheet. Every sheet also has the columns `name` and `count`."""

    cost: int = column("The mana that it takes to play.", default=1, high=999, slider=8)
    attack: int = column("The damage that it deals each turn.", default=1, high=9999, slider=8)
    health: int = column("The damage that kills it.", default=1, high=9999, slider=8)
    text: str = column("Printed on the card.", default="")
    image: Image = column("A picture in this folder, such as art/wolf.png.")


class Copy(Piece):
    """One physical card. Whatever changes in play belongs here, as the sheet is read-only."""

    card: Creature
    damage: int


class Duellist(Player):
    """A pile's mark says who sees it. The board, the log and the bots all keep to that."""

    life: int
    mana: int
    field: Pile[Copy]
    hand: Private[Pile[Copy]]
    deck: Hidden[Pile[Copy]]


class Duel(Game):
    """Play creatures, and strike at whatever stands opposite until a player falls."""

    title = "My Game"
    default_bot = "greedy"

    settings: DuelSettings
    cards: Sheet[Creature]  # read from the file called "cards"
    players: list[Duellist]

    def setup(self) -> None:
        for player in self.players:
            player.life = self.settings.starting_life
            player.deck = [Copy(card) for card in copies(self.cards)]
            self.shuffle(player.deck)  # take all chance from self.shuffle and self.roll
            for _ in range(self.settings.starting_hand):
                self.draw(player)
        self.begin_turn()

    def begin_turn(self) -> None:
        player = self.player
        if player.seat == 0:
            self.begin_round()
        player.mana = self.round + (self.settings.head_start if player.seat == 1 else 0)
        self.draw(player)

    def draw(self, player: Duellist) -> None:
        """With an empty deck, a player loses a life instead."""
        if player.deck:
            player.hand.append(player.deck.pop())
            self.announce(DRAWN, player, player.hand[-1])  # the other seat reads "a card"
        else:
            player.life -= 1
            self.check_life(player)

    def legal_moves(self) -> Moves:
        """All that `self.player` may do. People and bots both choose from these."""
        if len(self.player.field) < self.settings.lanes:
            for copy in self.player.hand:
                if copy.card.cost <= self.player.mana:
                    yield Move(self.play, copy)
        yield Move(self.fight)

    @move("Play {copy}")
    def play(self, copy: Copy) -> None:
        self.player.mana -= copy.card.cost
        self.player.hand.remove(copy)
        self.player.field.append(copy)
        self.announce(PLAYED, self.player, copy)

    @move("Fight, and end the turn")
    def fight(self) -> None:
        """Each creature strikes the one opposite, or else the other player."""
        enemy = self.after(self.player)
        for lane, copy in enumerate(self.player.field):
            if lane < len(enemy.field):
                enemy.field[lane].damage += copy.card.attack
                self.announce(HIT, self.player, copy, enemy.field[lane], copy.card.attack)
            else:
                enemy.life -= copy.card.attack
                self.announce(HIT, self.player, copy, enemy, copy.card.attack)
        for copy in [each for each in enemy.field if each.damage >= each.card.health]:
            self.announce(DIED, enemy, copy)
            enemy.field.remove(copy)
            self.destroy(copy)
        self.check_life(enemy)
        self.player = enemy
        self.begin_turn()

    def check_life(self, player: Duellist) -> None:
        if player.life <= 0:
            self.finish(winner=self.after(player))

    def score(self, player: Duellist) -> float:
        """How well a player is doing. This is all that the bots need to be told."""
        return strength(player) - strength(self.after(player))


def strength(player: Duellist) -> int:
    return player.life + sum(2 * copy.card.attack + copy.card.health - copy.damage for copy in player.field)
