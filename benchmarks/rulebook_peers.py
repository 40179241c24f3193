"""Three rulebooks' games written again by hand, move for move, as a programmer would for speed."""

from enum import Enum

from workbench.kit import (
    DRAWN,
    PLAYED,
    Card,
    Game,
    Hidden,
    Move,
    Piece,
    Pile,
    Player,
    Private,
    Sheet,
    column,
    copies,
    mechanics,
)

Suit = Enum("Suit", "ACORNS BELLS KEYS MOONS")


class Suited(Card):
    suit: Suit = column("")
    rank: int = column("")
    points: int = column("", low=-9)


class Played(Piece):
    card: Suited


class Partner(Player):
    points: int
    hand: Private[Pile[Played]]


class Tricks(Game):
    seats = 4
    team_names = ("Team 1", "Team 2")
    cards: Sheet[Suited]
    players: list[Partner]
    deck: Hidden[Pile[Played]]
    trick: Pile[Played]
    discards: Pile[Played]
    trumps: Suit | None
    leader: Partner | None

    def setup(self) -> None:
        self.deck = [Played(card) for card in copies(self.cards)]
        self.deal()

    def deal(self) -> None:
        self.begin_round()
        self.deck += self.discards
        self.discards.clear()
        self.shuffle(self.deck)
        first = self.players[(self.round - 1) % 4]
        start = self.leader or first
        mechanics.deal(self.deck, [mechanics.seat_from(self, start, step).hand for step in range(4)], 8)
        self.leader, self.player, self.trumps = first, mechanics.seat_from(self, first, -1), None

    def legal_moves(self) -> list[Move]:
        if self.trumps is None:
            return [Move(self.name, suit) for suit in Suit]
        hand = self.player.hand
        if self.trick:
            hand = mechanics.following_suit(hand, self.trick[0].card.suit, lambda copy: copy.card.suit)
        return [Move(self.play, copy) for copy in hand]

    def name(self, suit: Suit) -> None:
        self.trumps, self.player = suit, self.leader

    def play(self, copy: Played) -> None:
        mechanics.transfer(copy, self.player.hand, self.trick)
        self.announce(PLAYED, self.player, copy)
        self.player = self.after(self.player)
        if len(self.trick) == 4:
            best = mechanics.trick_winner(
                self.trick, lambda each: each.card.suit, lambda each: each.card.rank, self.trumps
            )
            self.player = self.leader = mechanics.seat_from(self, self.player, self.trick.index(best))
            self.player.points += 1 + sum(each.card.points for each in self.trick)
            self.discards += self.trick
            self.trick.clear()
            if not self.player.hand:
                if self.round == 4:
                    lead = sum(player.points * (1 - 2 * (player.seat % 2)) for player in self.players)
                    self.finish(self.players[lead < 0] if lead else None)
                self.deal()


class Find(Card):
    kind: str = column("")
    points: int = column("")


class Dug(Piece):
    card: Find


class Digger(Player):
    points: int


class Digging(Game):
    cards: Sheet[Find]
    players: list[Digger]
    deck: Hidden[Pile[Dug]]
    haul: Pile[Dug]
    discards: Pile[Dug]

    def setup(self) -> None:
        self.deck = [Dug(card) for card in copies(self.cards)]
        self.shuffle(self.deck)
        self.begin_round()
        self.dig()

    def legal_moves(self) -> list[Move]:
        return [Move(self.dig), Move(self.stop)]

    def dig(self) -> None:
        mechanics.draw(self, self.player, self.deck, self.haul, 1, self.discards)
        if sum(each.card.kind == self.haul[-1].card.kind for each in self.haul) > 1:
            self.end_turn()

    def stop(self) -> None:
        self.player.points += sum(each.card.points for each in self.haul)
        self.end_turn()

    def end_turn(self) -> None:
        self.discards += self.haul
        self.haul.clear()
        self.player = self.after(self.player)
        if self.player.seat == 0:
            if self.round >= 30 or any(player.points >= 40 for player in self.players):
                best = mechanics.leaders(self.players, lambda player: player.points)
                self.finish(best[0] if len(best) == 1 else None)
            self.begin_round()
        self.dig()


class Creature(Card):
    cost: int = column("")
    attack: int = column("")
    health: int = column("")
    keywords: str = column("", default="")


class Summoned(Piece):
    card: Creature
    damage: int
    tired: bool


class Duellist(Player):
    life: int = 18
    mana: int
    deck: Hidden[Pile[Summoned]]
    hand: Private[Pile[Summoned]]
    field: Pile[Summoned]
    discards: Pile[Summoned]


class Duel(Game):
    cards: Sheet[Creature]
    players: list[Duellist]

    def setup(self) -> None:
        for player in self.players:
            player.deck = [Summoned(card) for card in copies(self.cards)]
            self.shuffle(player.deck)
            mechanics.draw(self, player, player.deck, player.hand, 3 + 2 * player.seat)
        self.begin_turn()

    def begin_turn(self) -> None:
        player = self.player
        if player.seat == 0:
            self.begin_round()
        player.mana = min(self.round, 8) + (player.seat if self.round == 1 else 0)
        for copy in player.field:
            copy.tired = False
        if player.deck:
            player.hand.append(player.deck.pop())
            self.announce(DRAWN, player, player.hand[-1])
        else:
            self.hurt(player, 2)

    def legal_moves(self) -> list[Move]:
        player, enemy = self.player, self.after(self.player)
        paid = [copy for copy in player.hand if copy.card.cost <= player.mana]
        moves = [Move(self.summon, copy) for copy in paid if copy.card.health and len(player.field) < 5]
        moves += [Move(self.cast, copy) for copy in paid if not copy.card.health]
        ready = [copy for copy in player.field if not copy.tired]
        guards = [copy for copy in enemy.field if copy.card.keywords == "guard"]
        moves += [Move(self.attack, copy, target) for copy in ready for target in guards or enemy.field]
        if not guards:
            moves += [Move(self.raid, copy) for copy in ready]
        moves.append(Move(self.end_turn))
        return moves

    def summon(self, copy: Summoned) -> None:
        mechanics.transfer(copy, self.player.hand, self.player.field)
        self.announce(PLAYED, self.player, copy)
        self.player.mana -= copy.card.cost
        copy.tired = copy.card.keywords != "swift"

    def cast(self, copy: Summoned) -> None:
        mechanics.transfer(copy, self.player.hand, self.player.discards)
        self.announce(PLAYED, self.player, copy)
        self.player.mana -= copy.card.cost

    def attack(self, copy: Summoned, target: Summoned) -> None:
        copy.tired = True
        for player, hurt, striker in ((self.player, copy, target), (self.after(self.player), target, copy)):
            hurt.damage += striker.card.attack
            self.announce(mechanics.HIT, player, striker, hurt, striker.card.attack)
            if hurt.damage >= hurt.card.health:
                mechanics.transfer(hurt, player.field, player.discards)

    def raid(self, copy: Summoned) -> None:
        copy.tired = True
        self.announce(mechanics.HIT, self.player, copy, self.after(self.player), copy.card.attack)
        self.hurt(self.after(self.player), copy.card.attack)

    def hurt(self, player: Duellist, damage: int) -> None:
        player.life -= damage
        if player.life <= 0:
            self.finish(self.after(player))

    def end_turn(self) -> None:
        self.player = self.after(self.player)
        self.begin_turn()
