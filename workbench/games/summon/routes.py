"""How far each square is from each summoner, kept up to date for the bots. No rule reads it."""

from workbench.games.summon.phrases import Phrases
from workbench.games.summon.pieces import Side, Unit
from workbench.games.summon.terrain import route_cost
from workbench.kit import Square


class Routes(Phrases):
    routes: list[tuple[int, ...]]
    """By seat, the steps on foot to that seat's summoner."""

    def setup(self) -> None:
        super().setup()
        self.routes = [self._routes_to(side) for side in self.players]

    def move_unit(self, unit: Unit, square: Square) -> None:
        super().move_unit(unit, square)
        if unit.is_summoner:
            self.routes[unit.owner.seat] = self._routes_to(unit.owner)

    def destroy_terrain(self, side: Side, source: object, square: Square) -> None:
        before = self.ground(square)
        super().destroy_terrain(side, source, square)
        if self.ground(square) is not before:
            self.routes = [self._routes_to(each) for each in self.players]

    def _routes_to(self, side: Side) -> tuple[int, ...]:
        terrain = self.terrain
        return tuple(self.area.distances([side.summoner.square], lambda place: route_cost(terrain[place])))
