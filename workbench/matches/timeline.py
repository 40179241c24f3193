"""The current frame of a game, and stepping back and forth from it."""

import math
import time
from collections.abc import Callable

from workbench.engine.frames import Frame, Playthrough
from workbench.engine.views import Viewer
from workbench.kit.errors import pick

_CONTINUES: dict[str, Callable[[Frame, Frame], bool]] = {
    "event": lambda frame, following: False,
    "move": lambda frame, following: not frame.settled,
    "phase": lambda frame, following: following.kind not in ("phase", "round") or frame.kind == "round",
    "round": lambda frame, following: following.kind != "round",
}
UNITS = tuple(_CONTINUES)


class Timeline:
    """Steps land on the last frame of an event, move, phase or round, among those the viewer knows of."""

    def __init__(self, playthrough: Playthrough, viewer: Viewer = None) -> None:
        self.playthrough = playthrough
        self.viewer = viewer
        self.index = 0

    def known(self) -> list[int]:
        return [index for index, frame in enumerate(self.playthrough.frames) if frame.known_to(self.viewer)]

    @property
    def shown(self) -> int:
        """The frame that the viewer sees now: the last that they know of."""
        frames = self.playthrough.frames
        return next(index for index in range(self.index, -1, -1) if frames[index].known_to(self.viewer))

    @property
    def latest(self) -> int:
        """The last frame that looks the same as this one to the viewer: secret moves may lie between."""
        frames, index = self.playthrough.frames, self.index
        while index + 1 < len(frames) and not frames[index + 1].known_to(self.viewer):
            index += 1
        return index

    def forward(self, unit: str) -> bool:
        continues = _CONTINUES[pick("step", unit, UNITS)]
        frames, index = self.playthrough.frames, self._following(self.index)
        if index is None:
            return False
        while not (frames[index].settled and unit in ("event", "move")):
            following = self._following(index)
            if following is None or not continues(frames[index], frames[following]):
                break
            index = following
        self.index = index
        return True

    def backward(self, unit: str) -> bool:
        continues = _CONTINUES[pick("step", unit, UNITS)]
        frames, later = self.playthrough.frames, self.shown
        if later == 0:
            return False
        for index in range(later - 1, -1, -1):
            if frames[index].known_to(self.viewer):
                self.index = index
                if not continues(frames[index], frames[later]):
                    break
                later = index
        return True

    def play_ahead(self, seconds: float = math.inf) -> None:
        deadline = time.monotonic() + seconds
        while self.playthrough.extend() and time.monotonic() < deadline:
            pass

    def to_end(self) -> None:
        """Go to the end of the game, or to where a person must decide."""
        self.play_ahead()
        self.index = len(self.playthrough.frames) - 1

    def _following(self, index: int) -> int | None:
        frames = self.playthrough.frames
        while index + 1 < len(frames) or self.playthrough.extend() or index + 1 < len(frames):
            index += 1
            if frames[index].known_to(self.viewer):
                return index
        return None
