"""Reporting failures to a page and to the server's terminal."""

import logging
import sys

from workbench.designs.card_faces import CardFaces
from workbench.designs.differences import differences
from workbench.designs.errors import RuleError, quoted
from workbench.designs.snapshot import DesignSnapshot
from workbench.drawing.faces import card_svg
from workbench.kit import Card
from workbench.kit.errors import WorkbenchError
from workbench.kit.shapes import Face


def explain(error: Exception, for_visitors: bool, replay: str = "") -> str:
    if isinstance(error, RuleError) and for_visitors:
        tell_terminal(error, replay)
        game = "" if error.seed is None else f" in the game with seed {error.seed}"
        return f"The rules failed{game}.\n{error.in_brief}\nMend them, or undo the last edit."
    if isinstance(error, WorkbenchError):
        return str(error)
    logging.getLogger("workbench").error("A widget failed", exc_info=error)
    return "Something went wrong in the workbench. Your design is unchanged; the details are in its log."


def face_or_name(snapshot: DesignSnapshot, card: Card, faces: CardFaces | None = None) -> tuple[str, str]:
    """A card as SVG. If the rules fail to draw it, only its name, so that it can still be edited, and why."""
    try:
        return card_svg((faces or CardFaces(snapshot)).face(card)), ""
    except Exception as error:
        problem = f"{card.name} cannot be drawn. {RuleError.caused_by(error).in_brief}"
        return card_svg(Face(card.name, text="This card cannot be drawn.")), problem


def tell_terminal(error: object, replay: str = "") -> None:
    """Print an error to the server's terminal. `replay`, if given, replaces a RuleError's own replay command."""
    if replay and isinstance(error, RuleError):
        place = quoted(error.file, error.line, error.function)
        error = "\n".join([error.problem, *place, f"Replay it with {replay}."])
    print(error, file=sys.__stderr__, flush=True)  # a kernel's own stderr goes to its page


def replay_from_saved(error: Exception, saved: DesignSnapshot, played: DesignSnapshot) -> str:
    """Python code that replays the failed game from the saved design plus the page's unsaved edits, or "" if none."""
    if not isinstance(error, RuleError) or error.seed is None:
        return ""
    changes = [change for change in differences(saved, played) if not change.key.startswith("target ")]
    play = f"play(seed={error.seed}" + f", bots={list(error.bots)}" * bool(error.bots) + ")"
    if any(change.kind != "changed" or change.field == "name" for change in changes):
        return f"design.{play}, once the page's edits are saved"
    return f"design.change({ {change.key: change.after for change in changes} }).{play}" if changes else ""
