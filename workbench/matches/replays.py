"""A game as a JSON file that shows without running any rules."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from workbench.designs import folders
from workbench.designs.files import decode_versioned, read_bytes, shown, write_atomically
from workbench.designs.rules import bundled_rules
from workbench.designs.snapshot import DesignSnapshot
from workbench.designs.stored import StoredDesign
from workbench.designs.versions import label_of
from workbench.engine.agents import Agent
from workbench.engine.frames import Frame, Scene
from workbench.engine.views import Viewer
from workbench.kit import Game, shapes
from workbench.kit.errors import InputError
from workbench.matches.recording import Recording, replayed

FORMAT = 1
_LARGEST_FILE = 200 << 20
_MOST_PARTS_IN_A_SCENE = 500_000
_DEEPEST_SCENE = 40
_PARTS = {part.__name__: part for part in shapes.Part.__subclasses__()}


class ReplayFile(Struct):
    format: int
    name: str
    game: str | None
    version: str
    title: str
    seat_names: tuple[str, ...]
    bots: tuple[str, ...]
    seed: int
    designs: list[StoredDesign]
    picks: list[int]
    labels: list[str]
    frames: list[Frame]
    scenes: list[list[int]]
    """For each frame and viewer, the number of its scene in `parts`."""
    parts: list[dict[str, Any]]
    """Every distinct shape, once. A shape inside another is written {"part": NUMBER}."""
    shown: int = 0
    """The frame that was on the board when it was saved."""


class Replay:
    def __init__(self, stored: ReplayFile, place: str) -> None:
        self.stored = stored
        self.frames = stored.frames
        self.title = stored.title
        self.seat_names = stored.seat_names
        self.bot_names = stored.bots
        self.seed = stored.seed
        try:
            self._parts = _unpack(stored.parts)
            _check(stored, self._parts)
        except (msgspec.MsgspecError, LookupError, RecursionError, TypeError, ValueError) as error:
            raise InputError(f"{place} is a damaged replay ({error}). Save it again from the game.") from None

    def scene(self, index: int, viewer: Viewer) -> Scene:
        scene: Scene = self._parts[self.stored.scenes[index][-1 if viewer is None else viewer]]
        return scene

    @property
    def opening(self) -> int:
        """The frame to show first: the one shown when it was saved, or the last if that one precedes the deal."""
        dealt = next((at for at, frame in enumerate(self.frames) if frame.settled), 0)
        return self.stored.shown if dealt <= self.stored.shown < len(self.frames) else len(self.frames) - 1

    def is_of_game(self, snapshot: DesignSnapshot) -> bool:
        """Whether the replay matches `snapshot` by title, by name or by bundled game."""
        stored, bundled = self.stored, folders.bundled_name(snapshot.rules)
        return (
            stored.title == snapshot.title
            or stored.name == snapshot.name
            or (bundled is not None and stored.game == bundled)
        )

    def extend(self) -> bool:
        return False

    def is_of(self, snapshot: DesignSnapshot) -> bool:
        """Whether it ends with these very cards and settings."""
        return self.stored.designs[-1].holds(snapshot)

    def revive(self, rules: type[Game], bots: Sequence[Agent | None]) -> Recording:
        """Play the stored moves again, so that the game can go on differently."""
        stored = self.stored
        designs = [(design.after_moves, self.snapshot(rules, design)) for design in stored.designs]
        try:
            recording: Recording | None = replayed(designs, stored.seed, bots, stored.picks)
        except InputError:
            recording = None
        # Only the full log is compared, as a release may correct who hears a line.
        told = [frame.text(None) for frame in self.frames]
        if recording is None or [frame.text(None) for frame in recording.frames] != told:
            raise InputError(
                "The rules have changed since this replay was saved. It can be watched, but not forked."
            )
        return recording

    def snapshot(self, rules: type[Game] | None, design: StoredDesign) -> DesignSnapshot:
        if rules is None:
            if self.stored.game is None:
                raise InputError(
                    f"A replay holds no rules. To fork it, open it with the design of {self.title}."
                )
            rules = bundled_rules(self.stored.game)
        try:
            return design.snapshot(self.stored.name, rules)
        except InputError as error:
            raise InputError(
                f"This is a replay of {self.title}. Fork it with a design of that game. {error}"
            ) from None


def replay_bytes(playthrough: Recording | Replay, shown: int = 0) -> bytes:
    stored = playthrough.stored if isinstance(playthrough, Replay) else _store(playthrough)
    return msgspec.json.encode(msgspec.structs.replace(stored, shown=shown))


def save_replay(playthrough: Recording | Replay, path: Path, shown: int = 0) -> None:
    write_atomically({path: replay_bytes(playthrough, shown)})


def load_replay(path: Path) -> Replay:
    return decode_replay(read_bytes(path, _LARGEST_FILE), shown(path))


def decode_replay(data: bytes, place: str) -> Replay:
    return Replay(decode_versioned(data, place, ReplayFile, FORMAT), place)


def _store(recording: Recording) -> ReplayFile:
    numbers: dict[Struct, int] = {}
    parts: list[dict[str, Any]] = []

    def pack(value: Any) -> Any:
        if isinstance(value, tuple):
            return list(map(pack, value))
        if not isinstance(value, Struct):
            return value
        if value not in numbers:
            fields = {name: pack(getattr(value, name)) for name in value.__struct_fields__}
            numbers[value] = len(parts)
            parts.append({"type": type(value).__name__, **fields})
        return {"part": numbers[value]}

    viewers = [*range(len(recording.seat_names)), None]
    scenes: list[list[int]] = []
    for index, frame in enumerate(recording.frames):
        scenes.append(
            [
                pack(recording.scene(index, viewer))["part"] if frame.known_to(viewer) else scenes[-1][at]
                for at, viewer in enumerate(viewers)
            ]
        )
    designs = [StoredDesign.of(made, design) for made, design in recording.designs]
    snapshot = recording.snapshot
    return ReplayFile(
        FORMAT,
        snapshot.name,
        folders.bundled_name(snapshot.rules),
        label_of(snapshot),
        snapshot.title,
        snapshot.seat_names,
        recording.bot_names,
        recording.seed,
        designs,
        recording.picks,
        recording.labels,
        recording.frames,
        scenes,
        parts,
    )


def _unpack(stored: list[dict[str, Any]]) -> list[Any]:
    parts: list[Any] = []
    sizes: list[int] = []
    depths: list[int] = []
    inside: list[int] = []

    def unpack(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(unpack, value))
        if not isinstance(value, dict):
            return value
        inside.append(value["part"])
        return parts[value["part"]]

    for fields in stored:
        inside.clear()
        parts.append(
            msgspec.convert({name: unpack(value) for name, value in fields.items()}, _PARTS[fields["type"]])
        )
        # Parts are shared, so a small file could describe a board too large to draw.
        size, depth = 1 + sum(sizes[at] for at in inside), 1 + max((depths[at] for at in inside), default=0)
        if size > _MOST_PARTS_IN_A_SCENE or depth > _DEEPEST_SCENE:
            raise ValueError("a board is too large")
        sizes.append(size)
        depths.append(depth)
    return parts


def _check(stored: ReplayFile, parts: list[Any]) -> None:
    viewers = len(stored.seat_names) + 1
    if not (stored.frames and stored.designs and stored.frames[0].audience == -1):
        raise ValueError("it has no beginning")
    if not 0 < len(stored.bots) == viewers - 1 or len(stored.labels) != len(stored.picks):
        raise ValueError("its seats or moves do not add up")
    for frame, scenes in zip(stored.frames, stored.scenes, strict=True):
        if not len(frame.texts) == len(scenes) == viewers or not all(
            isinstance(parts[at], Scene) for at in scenes
        ):
            raise ValueError("a moment lacks its board or log")
