"""What the rules announce, and the figures for each card that are made from it."""

from workbench.kit import Event, Rate

WITHIN_REACH = Event("within_reach", "{card} appears")
TOO_STRONG = Event("too_strong", "{card} appears, too strong for your gear")
CARRIED = Event("played", "You carry {card} into battle")
SLAIN = Event("slain", "You slay {card}")
LOST = Event("lost", "{card} beats you")
WORN = Event("worn", "{card} takes {points} wear", total="points")
WORN_OUT = Event("worn_out", "{card} is worn out")
KEPT = Event("kept", "You keep {card}")
LEFT = Event("left", "You leave {card}")
GAINED = Event("gained", "The loot from {card} has {points} durability", total="points")
KEPT_UP = Event("kept_up", "That makes up for the wear from {card}")
FELL_BEHIND = Event("fell_behind", "That is less than the wear from {card}")
REPAIRED = Event("repaired", "{card} repairs {target} by {points}", total="points", effect="help")
CRAFTED = Event("crafted", "You use {card} on {target}", effect="help")
BARRED = Event("barred", "{card} bars the way")

RATES = (
    Rate("too_strong_when_met", {TOO_STRONG: 1, WITHIN_REACH: 0}),
    Rate("kept_when_drawn", {KEPT: 1, LEFT: 0}),
    Rate("loot_covers_wear", {KEPT_UP: 1, FELL_BEHIND: 0}),
)
