"""The map in play: terrain, units and effects, with at most one of each on a square."""

from collections.abc import Iterable

from workbench.games.summon.pieces import Effect, Side, Unit
from workbench.games.summon.terrain import Ground, Travel, step_cost
from workbench.kit import BLOCKED, AbilityGame, Area, Pile, Square


class Layers(AbilityGame):
    players: list[Side]
    player: Side

    area: Area
    terrain: list[Ground]
    placed: Pile[Effect]

    step_cost = staticmethod(step_cost)  # as a method, so that a subclass can change it

    def ground(self, square: Square) -> Ground:
        return self.terrain[self.area.place(square)]

    def sources(self) -> list[Unit]:
        return self.players[0].units + self.players[1].units

    def _taken(self) -> list[Square]:
        return [unit.square for side in self.players for unit in side.units]

    def unit_on(self, square: Square) -> Unit | None:
        return next((unit for side in self.players for unit in side.units if unit.square == square), None)

    def effect_on(self, square: Square) -> Effect | None:
        return next((effect for effect in self.placed if effect.square == square), None)

    def free(self, squares: Iterable[Square], travel: Travel) -> list[Square]:
        """Those on which such a unit could be put."""
        taken = self._taken()
        return [
            each
            for each in squares
            if each not in taken and self.step_cost(self.ground(each), travel) != BLOCKED
        ]
