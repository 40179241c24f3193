"""The rules of Summon. What abilities can say is in `phrases`, and what the ground costs in `terrain`."""

from workbench.games.summon import pieces
from workbench.games.summon.cards import (
    Army,
    Class,
    Creature,
    DeckCard,
    EffectCard,
    Stacking,
    SummonSettings,
    TokenCard,
    Type,
)
from workbench.games.summon.layers import Layers
from workbench.games.summon.pieces import Copy, Effect, Side, Unit
from workbench.games.summon.terrain import DESTRUCTIBLE, STARTS, Battlefield, Ground, Travel
from workbench.kit import (
    BLOCKED,
    PLAYED,
    Area,
    Event,
    Move,
    Moves,
    Sheet,
    Square,
    Stat,
    Trigger,
    Use,
    mechanics,
    move,
)

ACTION = Trigger("action")
PAID_ACTION = Trigger("action for {mana} mana")
ON_CAST = Trigger("on cast")
ON_SUMMON = Trigger("on summon")
ON_TURN = Trigger("on turn")
ON_MOVE = Trigger("on move")
ON_ATTACK = Trigger("on attack")
ON_DEATH = Trigger("on death")
ON_EXPIRY = Trigger("on expiry")
UNIT_STARTS = Trigger("when a unit starts here")
FRIEND_STARTS = Trigger("when a friend starts here")
ENEMY_STOPS = Trigger("when an enemy stops here")
SPECTRAL = Stat("only spells hurt {target}")


class Rules(Layers):
    triggers = (
        *(ACTION, PAID_ACTION, ON_CAST, ON_SUMMON, ON_TURN, ON_MOVE, ON_ATTACK, ON_DEATH),
        *(ON_EXPIRY, UNIT_STARTS, FRIEND_STARTS, ENEMY_STOPS),
    )
    stats = (SPECTRAL,)

    settings: SummonSettings
    cards: Sheet[DeckCard]
    classes: Sheet[Class]
    tokens: Sheet[TokenCard]
    effects: Sheet[EffectCard]
    decks: Sheet[Army]
    maps: Sheet[Battlefield]

    # Before the game

    def classes_and_decks(self) -> list[tuple[Class, Army | None]]:
        """Each seat's class and deck. A class's own deck is the first that is for it."""
        settings, made = self.settings, []
        for chosen, deck in (
            (settings.first_class, settings.first_deck),
            (settings.second_class, settings.second_deck),
        ):
            made.append((chosen, deck or next((own for own in self.decks if own.summoner is chosen), None)))
        return made

    def decks_in_use(self) -> list[Army]:
        return [deck for _, deck in self.classes_and_decks() if deck is not None]

    def setup(self) -> None:
        battlefield = self.settings.map
        self.area, self.terrain = Area(battlefield.width, battlefield.height), list(battlefield.tiles)
        for side, (chosen, deck) in zip(self.players, self.classes_and_decks(), strict=True):
            assert deck is not None
            side.summoner = self.new_unit(
                side, chosen, self.area.square(self.terrain.index(STARTS[side.seat]))
            )
            side.deck = [Copy(card) for card in deck.cards]
            self.shuffle(side.deck)
        self.players[1].mana = self.settings.second_seat_mana
        for side in self.players:
            for _ in range(min(self.settings.opening_hand, len(side.deck))):
                self.draw(side)
        self.begin_turn(self.players[0])

    # The start of a turn

    def begin_turn(self, side: Side) -> None:
        self.player = side
        if side.seat == 0:
            self.begin_round()
        for unit in side.units:
            self.reset_stats(unit)
            self.drop_counters(unit)
            unit.may_move = unit.may_act = True
        self.take_mana(side)
        self.begin_phase("Seat 1's turn" if side.seat else "Seat 0's turn")
        self.draw(side)
        for unit in side.units:
            self.trigger(ON_TURN, unit)
        for effect in list(self.placed):
            self.run_effect(effect, side)
        self.resolve()

    def reset_stats(self, unit: Unit) -> None:
        card = unit.card
        unit.attack = unit.after_reset(unit.attack, card.attack)
        unit.movement = unit.after_reset(unit.movement, card.movement)
        unit.attack_range = unit.after_reset(unit.attack_range, card.attack_range)
        unit.ability_range = unit.after_reset(unit.ability_range, card.ability_range)
        if not unit.is_summoner:
            unit.defence = unit.after_reset(unit.defence, card.defence)
        if not unit.boon:
            unit.movement_bonus = 0

    def drop_counters(self, unit: Unit) -> None:
        """After the reset, so that one turn of boon protects one reset."""
        unit.boon, unit.affliction = max(unit.boon - 1, 0), max(unit.affliction - 1, 0)

    def stacked(self, turns: int, more: int) -> int:
        """The turns of boon or affliction that a unit has once it is given more."""
        if self.settings.stacking is Stacking.REFRESH:
            return max(turns, more)
        if self.settings.stacking is Stacking.CAP:
            return min(turns + more, self.settings.stacking_cap)
        return turns + more

    def take_mana(self, side: Side) -> None:
        side.mana = min(side.mana + self.settings.mana_per_turn, self.settings.most_mana)

    def draw(self, side: Side) -> None:
        if not mechanics.draw(self, side, side.deck, side.hand) and self.settings.fatigue:
            self.take_fatigue(side)

    def take_fatigue(self, side: Side) -> None:
        side.fatigue += self.settings.fatigue
        side.summoner.defence -= side.fatigue
        self.announce(pieces.FATIGUE, side, side.summoner, side.fatigue)
        self.bury_the_dead()

    def run_effect(self, effect: Effect, side: Side) -> None:
        unit = self.unit_on(effect.square)
        if unit is not None and unit.owner is side:
            self.trigger(UNIT_STARTS, effect, other=unit)
            if effect.owner is side:
                self.trigger(FRIEND_STARTS, effect, other=unit)
        if effect.owner is side:
            effect.turns -= 1
            if not effect.turns:
                self.trigger(ON_EXPIRY, effect)
                self.placed.remove(effect)
                self.destroy(effect)

    # What a player may do, in any order

    def legal_moves(self) -> Moves:
        side, moves = self.player, []
        for unit in side.units:
            if unit.may_act:
                moves += [Move(self.attack, unit, enemy) for enemy in self.victims(unit)]
                moves += [Move(self.attack_obstacle, unit, square) for square in self.obstacles(unit)]
                if (use := self.ability_of(unit)) is not None:
                    if use.clause.aimed_step() is None:
                        moves.append(Move(self.use_ability_unaimed, unit))
                    moves += [Move(self.use_ability, unit, aim) for aim in self.aims(use)]
            if unit.may_move:
                moves += [Move(self.move_unit, unit, square) for square in self.destinations(unit)]
        for copy in side.hand:
            if copy.card.cost > side.mana:
                continue
            if copy.card.type is Type.UNIT:
                if self.has_room(side):
                    moves += [
                        Move(self.summon, copy, square) for square in self.summoning_squares(side, copy.card)
                    ]
            elif (use := self.spell_of(copy)) is not None:
                if use.clause.aimed_step() is None:
                    moves.append(Move(self.cast_unaimed, copy))
                moves += [Move(self.cast, copy, aim) for aim in self.aims(use)]
        moves.append(Move(self.end_turn))
        return moves

    @move("End the turn")
    def end_turn(self) -> None:
        self.begin_turn(self.after(self.player))

    # Summoning and spells

    def has_room(self, side: Side) -> bool:
        return len(side.units) <= self.settings.most_units

    def summoning_squares(self, side: Side, card: Creature) -> list[Square]:
        """Units are summoned within the summoner's ability range."""
        return self.free(self.area.within(side.summoner.square, side.summoner.ability_range), card.travel)

    @move("Summon {copy} on {square}")
    def summon(self, copy: Copy, square: Square) -> None:
        self.pay_for(copy)
        self.player.discards.remove(copy)  # it stays with its unit
        self.enter(self.player, copy.card, square, copy)
        self.resolve()

    def pay_for(self, copy: Copy) -> None:
        self.player.mana -= copy.card.cost
        self.player.hand.remove(copy)
        self.player.discards.append(copy)
        self.announce(PLAYED, self.player, copy)

    def enter(self, side: Side, card: Creature, square: Square, copy: Copy | None = None) -> None:
        """A new unit can neither move nor act until its owner's next turn."""
        unit = self.new_unit(side, card, square)
        unit.copy = copy
        self.announce(pieces.SUMMONED, side, unit, square)
        self.trigger(ON_SUMMON, unit)

    def new_unit(self, side: Side, card: Creature, square: Square) -> Unit:
        unit = Unit(
            card,
            side,
            square,
            card.attack,
            card.defence,
            card.movement,
            card.attack_range,
            card.ability_range,
        )
        side.units.append(unit)
        self.reveal(unit)
        return unit

    def spell_of(self, copy: Copy) -> Use | None:
        for use in self.usable(ON_CAST, copy):
            return use
        return None

    @move("Cast {copy} on {aim}")
    def cast(self, copy: Copy, aim: Unit | Square | None) -> None:
        self.pay_for(copy)
        self.announce(pieces.CAST, self.player, copy, self.player.summoner if aim is None else aim)
        self.trigger(ON_CAST, copy, aim=aim)
        self.resolve()

    @move("Cast {copy}")
    def cast_unaimed(self, copy: Copy) -> None:
        self.cast(copy, None)

    # Moving

    def destinations(self, unit: Unit) -> list[Square]:
        """A unit passes through friends, and only a flier passes over enemies."""
        area, terrain, travel = self.area, self.terrain, unit.card.travel
        drag = [0] * len(terrain)
        for effect in self.placed:
            drag[area.place(effect.square)] = effect.card.drag
        if travel is not Travel.FLIES:
            for enemy in self.after(unit.owner).units:
                drag[area.place(enemy.square)] = unit.movement

        def cost(place: int) -> int:
            step = self.step_cost(terrain[place], travel)
            return BLOCKED if step == BLOCKED else step + drag[place]

        taken = self._taken()
        return [square for square in area.reachable(unit.square, unit.movement, cost) if square not in taken]

    @move("Move {unit} to {square}")
    def move_unit(self, unit: Unit, square: Square) -> None:
        start, unit.square, unit.may_move = unit.square, square, False
        self.announce(pieces.MOVED, unit.owner, unit, start, square)
        self.trigger(ON_MOVE, unit)
        effect = self.effect_on(square)
        if effect is not None and effect.owner is not unit.owner:
            self.trigger(ENEMY_STOPS, effect, other=unit)
        self.resolve()

    # Attacking, or else using an ability

    def victims(self, unit: Unit) -> list[Unit]:
        return [
            enemy
            for enemy in self.after(unit.owner).units
            if unit.square.distance(enemy.square) <= unit.attack_range
            and unit.attack
            and not self.is_spectral(enemy)
        ]

    def is_spectral(self, unit: Unit) -> bool:
        return self.bonus(SPECTRAL, unit) > 0

    @move("Attack {enemy} with {unit}")
    def attack(self, unit: Unit, enemy: Unit) -> None:
        unit.may_act = False
        self.wound(pieces.BLOW, unit.owner, unit, enemy, unit.attack)
        self.trigger(ON_ATTACK, unit, other=enemy)
        self.bury_the_dead()
        self.resolve()

    def wound(self, event: Event, side: Side, source: object, unit: Unit, damage: int) -> None:
        if isinstance(source, Copy) or not self.is_spectral(unit):
            unit.defence -= damage
            self.announce(event, side, source, unit, damage)

    def obstacles(self, unit: Unit) -> list[Square]:
        """Any blow destroys a tree or a wooden bridge that nobody is on."""
        return [
            square
            for square in self.area.within(unit.square, unit.attack_range if unit.attack else 0)
            if self.ground(square) in DESTRUCTIBLE and self.unit_on(square) is None
        ]

    @move("Destroy {square} with {unit}")
    def attack_obstacle(self, unit: Unit, square: Square) -> None:
        unit.may_act = False
        self.destroy_terrain(unit.owner, unit, square)

    def destroy_terrain(self, side: Side, source: object, square: Square) -> None:
        """A walker on a wrecked bridge drowns, but a bridge holds under a summoner."""
        ground, unit = self.ground(square), self.unit_on(square)
        if ground not in DESTRUCTIBLE or (unit is not None and unit.is_summoner):
            return
        self.terrain[self.area.place(square)] = Ground.GRASS if ground is Ground.TREE else Ground.WATER
        self.announce(pieces.DESTROYED, side, source, ground, square)
        if unit is not None and self.step_cost(self.ground(square), unit.card.travel) == BLOCKED:
            unit.defence = 0
            self.announce(pieces.DROWNED, unit.owner, unit)

    def ability_of(self, unit: Unit) -> Use | None:
        """The ability that a unit could use now."""
        if unit.card.ability.clauses:
            for use in self.usable(ACTION, unit) + self.usable(PAID_ACTION, unit):
                if mana_for(use) <= unit.owner.mana:
                    return use
        return None

    @move("Use the ability of {unit} on {aim}")
    def use_ability(self, unit: Unit, aim: Unit | Square | None) -> None:
        use = self.ability_of(unit)
        assert use is not None
        unit.may_act = False
        unit.owner.mana -= mana_for(use)
        self.activate(unit, use.number, aim)
        self.resolve()

    @move("Use the ability of {unit}")
    def use_ability_unaimed(self, unit: Unit) -> None:
        self.use_ability(unit, None)

    # Death

    def after_effect(self, use: Use) -> None:
        self.bury_the_dead()

    def bury_the_dead(self) -> None:
        for side in self.players:
            for unit in [unit for unit in side.units if unit.defence <= 0]:
                self.announce(pieces.DIED, side, unit)
                if not unit.is_summoner:
                    side.units.remove(unit)
                    if unit.copy is not None:
                        side.discards.append(unit.copy)
                    self.destroy(unit)
                    self.trigger(ON_DEATH, unit)
        self.check_for_win()

    def check_for_win(self) -> None:
        """Kill the enemy summoner to win. If both die at once, it is a draw."""
        alive = [side for side in self.players if side.summoner.defence > 0]
        if len(alive) < 2:
            self.finish(alive[0] if alive else None)


def mana_for(use: Use) -> int:
    return 0 if use.clause.trigger is None else sum(use.clause.trigger.numbers)
