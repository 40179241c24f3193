"""Solve a design, and get the bot `solved` ready for it."""

from workbench.bots import Lineup, names_in
from workbench.bots.learned.store import design_hash
from workbench.bots.solved import agents
from workbench.designs.snapshot import DesignSnapshot
from workbench.solving.building import Builder
from workbench.solving.solver import Solution, solve
from workbench.solving.work import Work


def solved_design(snapshot: DesignSnapshot, work: Work, target: float | None = None) -> Solution:
    """From then on, `solved` plays this solution."""
    solution = solve(Builder(snapshot, work).build(), work, target)
    agents.remember(solution.strategy(design_hash(snapshot)))
    return solution


def needs_solving(snapshot: DesignSnapshot, lineup: Lineup) -> bool:
    return agents.is_solved_named(snapshot, names_in(lineup)) and agents.find(snapshot) is None
