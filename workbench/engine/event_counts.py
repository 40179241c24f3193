"""The layout of event counts, which both lanes fill in."""

TIMES, TOTAL, HANDS, HANDS_WON = range(4)
"""The columns of an event's counts: how often it happened, the sum of its `total`, in how many
(game, seat) pairs it happened, and how many of those the seat won."""
