from workbench.kit import PLAYED, Card, Game, Move, Player, Settings, Sheet, column, move, setting


class RaceSettings(Settings):
    goal: int = setting(12, "Squares to the finish.", low=1, high=99)


class Mount(Card):
    speed: int = column("The sides of its die.", low=1, high=9)


class Rider(Player):
    square: int


class Race(Game):
    settings: RaceSettings
    cards: Sheet[Mount]
    players: list[Rider]

    def setup(self):
        self.begin_round()

    def legal_moves(self):
        return [Move(self.ride, card) for card in self.cards]

    @move("Ride {card}")
    def ride(self, card):
        self.player.square += self.roll(card.speed)
        self.announce(PLAYED, self.player, card)
        if self.player.square >= self.settings.goal:
            self.finish(self.player)
        self.player = self.after(self.player)
