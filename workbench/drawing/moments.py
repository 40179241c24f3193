"""A board with its part of the log, as a picture that a notebook keeps."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.drawing import svg
from workbench.drawing.boards import board_svg
from workbench.engine.frames import Frame, Scene

_MOST_LINES = 22


def heading(frame: Frame) -> str:
    parts = [
        f"Round {frame.round}" if frame.round else "",
        "Game over" if frame.kind == "end" else frame.phase,
    ]
    return " · ".join(filter(None, parts)) or ("In play" if frame.moves else "Set-up")


def caption(frame: Frame, seat: int) -> str:
    return heading(frame) if frame.kind in ("round", "phase") else f"{heading(frame)}: {frame.text(seat)}"


@dataclass(frozen=True)
class Moment:
    """The board as it stood after a step, and what happened in that step. It never changes."""

    heading: str
    lines: Sequence[str]
    _scene: Scene

    @property
    def svg(self) -> str:
        return board_svg(self._scene, f"The board: {self.heading}")

    def __repr__(self) -> str:
        return "\n".join([self.heading, *self.lines])

    def _repr_html_(self) -> str:
        skipped = len(self.lines) - _MOST_LINES
        lines = [f"… {skipped} earlier lines", *self.lines[skipped:]] if skipped > 0 else self.lines
        # An <img> needs no kernel and no script, so it shows wherever the notebook is opened.
        picture = b64encode(self.svg.encode()).decode()
        return (
            '<div style="display:flex;flex-wrap:wrap;gap:8px 18px;align-items:flex-start">'
            f'<img alt="{svg.safe(self.heading)}" style="width:540px;max-width:100%;height:auto;margin:0" '
            f'src="data:image/svg+xml;base64,{picture}">'
            f'<div style="flex:1 1 160px;font-size:13px;line-height:1.5"><b>{svg.safe(self.heading)}</b><br>'
            f"{'<br>'.join(map(svg.safe, lines))}</div></div>"
        )
