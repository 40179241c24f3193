"""The moments of a game as data: what a stepper moves through and a replay stores."""

from typing import Literal, Protocol

from msgspec import Struct

from workbench.engine.views import Viewer, hears
from workbench.kit.events import Effect
from workbench.kit.shapes import Face, Part, Shape

FrameKind = Literal["event", "phase", "round", "note", "end"]


class Frame(Struct, frozen=True):
    """One moment. `texts` has its line of the log for each seat, then for someone who sees everything."""

    kind: FrameKind
    event: str
    texts: tuple[str, ...]
    audience: int
    """The seats, as bits, that know it happened."""
    round: int
    phase: str
    moves: int
    """How many moves had been begun."""
    settled: bool = False
    """Whether its move is complete, so that someone must decide next or the game is over."""

    def text(self, viewer: Viewer) -> str:
        return self.texts[-1 if viewer is None else viewer]

    def known_to(self, viewer: Viewer) -> bool:
        return hears(viewer, self.audience)


class Scene(Part, frozen=True):
    """A frame's board for one viewer, with the keys of the things that its event is about."""

    board: Shape
    actors: tuple[str, ...] = ()
    target: str = ""
    effect: Effect = ""
    amount: str = ""
    back: Face | None = None
    """The cards' back, if a layout gives one."""


class Playthrough(Protocol):
    """A game that can be stepped through, whether it is being played or was loaded."""

    frames: list[Frame]

    @property
    def title(self) -> str: ...

    @property
    def seat_names(self) -> tuple[str, ...]: ...

    def scene(self, index: int, viewer: Viewer) -> Scene: ...

    def extend(self) -> bool:
        """Add the frames of one more move, if there is one to be had."""
