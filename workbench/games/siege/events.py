"""What the log says and the results count, and the moments and stats that abilities know."""

from workbench.games.siege.cards import BuildingCard, SiegeCard, Type
from workbench.kit import Card, Event, Stat, Trigger

INCOME = Event("income", "{player}'s resources are {amount}", total="amount")
UPGRADED = Event("upgraded", "{player} upgrades {card}")
DEPLOYED = Event("deployed", "{player}'s {card} deploys")
PRESENCE = Event("more_presence", "{player} has more presence, by {lead}", total="lead")
MORALE = Event("morale_gained", "{player} gains {amount} morale", total="amount")
FULL_MORALE = Event("full_morale", "{player} has full morale")
BID = Event("bid", "{player} bids {card}, worth {cost}", total="cost")
ADVANTAGE_WON = Event("advantage_won", "{player} wins advantage")
ADVANTAGE_KEPT = Event("advantage_kept", "Nobody wins the bid, so {player} keeps advantage")
MARKED = Event("marked", "{player} marks {card} for an upgrade")
LOST = Event("play_lost", "{player}'s {card} is lost, as its target has gone")
REPLACED = Event("replaced", "{player}'s {card} is replaced")
HIT = Event("hit", "{player}'s {card} hits {target} for {damage}", total="damage", effect="harm")
BATTERED = Event("battered", "{player}'s {card} batters {target} for {damage}", total="damage", effect="harm")
MENDED = Event(
    "mended", "{player}'s {card} takes {amount} damage off {target}", total="amount", effect="help"
)
DIED = Event("died", "{player}'s {card} dies")
SCORED = Event("scored", "{player} scores {card}")
RAZED = Event("razed", "{player} razes {card}")
BUILT = Event("built", "{card} now stands in {lane}")
LOCKED_UP = Event("locked_up", "The board is locked up: no unit died, and no building was damaged")

ON_PLAY = Trigger("on play")
ON_DEPLOY = Trigger("on deploy")
ON_UPKEEP = Trigger("on upkeep")
ON_ATTACK = Trigger("on attack")
ON_DEATH = Trigger("on death")
WHEN_SCORED = Trigger("when scored")
WHEN_RAZED = Trigger("when razed")
TRIGGERS = (ON_PLAY, ON_DEPLOY, ON_UPKEEP, ON_ATTACK, ON_DEATH, WHEN_SCORED, WHEN_RAZED)

ATTACK = Stat("{target} get(s) {amount:+} attack")
HEALTH = Stat("{target} get(s) {amount:+} health")
ARMOUR = Stat("{target} take(s) {amount} less damage")
BATTERING = Stat("{target} get(s) {amount:+} against buildings")
EARNINGS = Stat("{target} get(s) {amount:+} income")
HAND_SIZE = Stat("{target} get(s) {amount:+} hand size")
STEALTH = Stat("{target} keep(s) units face down until they deploy")
SPYING = Stat("{target} see(s) the other hand")
STATS = (ATTACK, HEALTH, ARMOUR, BATTERING, EARNINGS, HAND_SIZE, STEALTH, SPYING)


def triggers_for(card: Card) -> tuple[Trigger | None, ...]:
    """A tactic is still in play at upkeep only from the wildcard slot."""
    in_play = (ON_UPKEEP, ON_ATTACK, None)
    if not isinstance(card, SiegeCard):
        return (*in_play, WHEN_SCORED, WHEN_RAZED) if isinstance(card, BuildingCard) else in_play
    return (ON_PLAY, ON_DEPLOY, ON_DEATH, *in_play) if card.type is Type.UNIT else (ON_PLAY, *in_play)
