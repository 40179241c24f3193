"""The records in which a game keeps abilities under way, changes to stats, and limited uses."""

from workbench.kit.clauses import Clause
from workbench.kit.grids import Square
from workbench.kit.state import Player, Record


class Use(Record):
    """One use of an ability. Every effect, target and condition is handed it."""

    source: Record
    """The piece whose ability it is."""
    owner: Player
    other: Record | None
    """Whatever else the trigger was about, such as the attacker."""
    clause: Clause
    number: int
    aim: Record | Square | None
    """The target that was named in advance, for its first "a chosen"."""
    quiet: bool
    begun: bool
    steps_done: int
    settled: bool
    """Whether the "you may" or the "or" of its next step has been decided."""


class Modifier(Record):
    stat: str
    kind: int
    target: Record
    amount: int
    last_round: int


class Spent(Record):
    """How often a clause has been used."""

    source: Record
    number: int
    times: int
    round: int
    times_that_round: int
