"""The steps of the Upkeep phase: cards, income, upgrades, timers and presence."""

from workbench.games.siege import events
from workbench.games.siege.every_phase import EveryPhase
from workbench.games.siege.pieces import Commander


class Upkeep(EveryPhase):
    def draw_up(self, side: Commander) -> None:
        size = self.settings.hand_size + self.bonus(events.HAND_SIZE, side)
        if self.morale_of(side) >= self.settings.full_morale:
            size += self.settings.full_morale_cards
            self.announce(events.FULL_MORALE, side)
        for _ in range(size - len(side.hand)):
            self.draw(side)

    def take_income(self, side: Commander, income: int) -> None:
        kept = side.resources if self.settings.carry_over else 0
        side.resources = max(kept + income + side.windfall + self.bonus(events.EARNINGS, side), 0)
        side.windfall = 0
        self.announce(events.INCOME, side, side.resources)

    def upgrade_marked(self) -> None:
        for lane in self.lanes:
            building = lane.building
            marked, building.marked = building.marked, False
            if marked and self.defender.resources >= self.settings.upgrade_cost:
                self.defender.resources -= self.settings.upgrade_cost
                building.upgrades += 1
                self.announce(events.UPGRADED, self.defender, building)
        self.settle()

    def drop_timers(self, side: Commander) -> None:
        for post in side.posts:
            self.count_down(post, 1)
        if side.reserve is not None:
            self.count_down(side.reserve, 1)

    def compare_presence(self) -> None:
        lead = self.presence(self.attacker) - self.presence(self.defender)
        if lead:
            leader = self.attacker if lead > 0 else self.defender
            self.announce(events.PRESENCE, leader, abs(lead))
            self.gain_morale(leader, self.settings.presence_morale)
