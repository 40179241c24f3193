"""The dice game Pig: chance, settings, a score for bots, and one to four seats."""

from workbench.kit import Event, Game, Move, Moves, Player, Settings, move, setting

BUST = Event("bust", "{player} rolls a 1 and loses {points}", total="points")
HELD = Event("held", "{player} banks {points}", total="points")


class PigSettings(Settings):
    seats: int = setting(2, "How many play.", low=1, high=4)
    target: int = setting(100, "The points that win.", low=1, high=1000, slider=200)
    die_sides: int = setting(6, "The sides of the die.", low=2, high=20)
    round_limit: int = setting(
        500, "A game still undecided after this many rounds is unfinished.", low=1, high=10_000
    )


class Roller(Player):
    banked: int
    at_risk: int


class Pig(Game):
    """Roll as often as you dare, then bank the total. A 1 loses all that you have not banked."""

    default_bot = "greedy"

    settings: PigSettings
    players: list[Roller]
    player: Roller

    def setup(self) -> None:
        self.begin_round()

    def legal_moves(self) -> Moves:
        if self.player.banked + self.player.at_risk >= self.settings.target:
            return [Move(self.hold)]
        return [Move(self.roll_die), Move(self.hold)]

    @move("Roll")
    def roll_die(self) -> None:
        player, rolled = self.player, self.roll(self.settings.die_sides)
        if rolled == 1:
            self.announce(BUST, player, player.at_risk)
            self.end_turn()
        else:
            player.at_risk += rolled
            self.announce("{player} rolls {number}", player, rolled)

    def hold(self) -> None:
        self.player.banked += self.player.at_risk
        self.announce(HELD, self.player, self.player.at_risk)
        self.end_turn()

    def end_turn(self) -> None:
        self.player.at_risk = 0
        if self.player.banked >= self.settings.target:
            self.finish(self.player)
        self.player = self.after(self.player)
        if self.player.seat == 0:
            self.begin_round()

    def score(self, player: Roller) -> float:
        return (
            player.banked
            + player.at_risk
            - max([other.banked for other in self.players if other is not player], default=0)
        )
