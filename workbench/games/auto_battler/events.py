"""The events that the log shows and results count, and the triggers and stats that abilities use."""

from workbench.kit import Event, Stat, Trigger

PAID = Event("paid", "{player} pays with {card}")
SPENT = Event("spent", "{player} pays {tokens} in tokens", total="tokens")
UPGRADED = Event("upgraded", "{player} merges {number} minions into {card}", effect="help")
REORDERED = Event("reordered", "{player} moves {card} to {column}")
HIT = Event("hit", "{player}'s {card} hits {target} for {damage}", total="damage", effect="harm")
HEALED = Event("healed", "{player}'s {card} heals {target} by {amount}", total="amount", effect="help")
SUMMONED = Event("summoned", "{player} summons {card}")
DIED = Event("died", "{player}'s {card} dies")
BOUT_WON = Event("bout_won", "{player} wins the bout")
KNOCKED_OUT = Event("knocked_out", "{player} is out")

ON_PLAY = Trigger("on play")
ON_UPGRADE = Trigger("on upgrade")
ON_ROUND = Trigger("on round")
ON_FIGHT = Trigger("on fight")
ON_HIT = Trigger("on hit")
ON_HURT = Trigger("on hurt")
ON_DEATH = Trigger("on death")
TRIGGERS = (ON_PLAY, ON_UPGRADE, ON_ROUND, ON_FIGHT, ON_HIT, ON_HURT, ON_DEATH)

ATTACK = Stat("{target} get(s) {amount:+} attack")
HEALTH = Stat("{target} get(s) {amount:+} health")
ARMOUR = Stat("{target} take(s) {amount} less damage")
STATS = (ATTACK, HEALTH, ARMOUR)
