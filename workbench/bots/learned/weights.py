"""Trained weights, the record of their training, and the file that holds both."""

import hashlib
import struct
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any

import msgspec

from workbench.bots.learned import vectors
from workbench.bots.learned.network import ROWS
from workbench.bots.learned.terms import WIDTH
from workbench.bots.learned.vectors import Matrix
from workbench.designs import files
from workbench.kit.errors import InputError

FORMAT = 1
FEATURES = 1
"""The version of the features and the network. Weights from any other mean nothing, and are trained again."""
LARGEST_FILE = 16 << 20
_LARGEST_WEIGHT = 1000.0

Interval = tuple[float, float, float]
_Count = Annotated[int, msgspec.Meta(ge=0, le=1 << 50)]


class Scales(msgspec.Struct, frozen=True):
    """The typical sizes by which training divides what it learns from."""

    returns: float = 1.0
    advantages: float = 1.0
    scores: float = 0.0

    def __post_init__(self) -> None:
        if not (self.returns > 0 and self.advantages > 0 and self.scores >= 0):
            raise ValueError("a scale is not positive")


class Checkpoint(msgspec.Struct, frozen=True):
    """How the bot played after so many `games` of training."""

    games: int
    strength: Interval
    """Its share of wins against the record's `rival`, or in a solo game its mean payoff."""
    gain: float
    """Its share against the checkpoint before, less an even one."""
    measured: Annotated[int, msgspec.Meta(gt=0)]
    """The number of games against itself, from which the rest come."""
    wins: Annotated[tuple[float, ...], msgspec.Meta(min_length=1)]
    rounds: float
    spread: float
    """The standard deviation of `rounds`."""


class Record(msgspec.Struct, frozen=True):
    """What the weights were trained on, and how well they then played."""

    design: str = ""
    rules: str = ""
    """Hashes of the whole design, and of its rules alone."""
    games: _Count = 0
    decisions: _Count = 0
    counts_own_deck: bool = False
    has_secrets: bool = False
    """Whether some seat knows what another does not. The network then reads the log."""
    mixes: bool = False
    """Whether it is trained to mix its moves precisely, as a short game with secrets needs."""
    scales: Scales = Scales()
    unfinished: bool = False
    """Whether the training was stopped before its end."""
    stopped_improving: bool = False
    rival: str = ""
    curve: tuple[Checkpoint, ...] = ()
    beats: dict[str, Interval] = {}
    is_best: bool = False
    """Whether it clearly beat the game's default bot, and clearly lost to no other that does not look ahead."""
    temperatures: dict[str, Annotated[float, msgspec.Meta(ge=1, le=100)]] = {}
    """Of the levels easy and fair."""


@dataclass(frozen=True, eq=False)
class Weights:
    """Only the rows that training reached, each as bytes with a scale of its own."""

    rows: bytes = b""
    scales: bytes = b""
    values: bytes = b""
    record: Record = field(default_factory=Record)

    @classmethod
    def of(cls, matrix: Matrix, rows: Any, record: Record) -> "Weights":
        return cls(*vectors.quantised(matrix, rows, _LARGEST_WEIGHT), record)

    @property
    def trained_rows(self) -> Any:
        return vectors.row_numbers(self.rows)

    def unpacked(self) -> Matrix:
        return vectors.dequantised(self.scales, self.values)

    @cached_property
    def matrix(self) -> Matrix:
        return vectors.stored_matrix(ROWS, self.rows, self.scales, self.values)

    def release_matrix(self) -> None:
        """It is far larger than the packed rows, and is made again if it is asked for."""
        vars(self).pop("matrix", None)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "matrix"}

    def __repr__(self) -> str:
        return f"<Weights after {self.record.games:,} games>"


class _File(msgspec.Struct):
    format: int
    features: int
    sha256: str
    record: Record
    rows: bytes
    scales: bytes
    values: bytes


def _checksum(weights: Weights) -> str:
    """Of the arrays. The record is text that a later release may extend."""
    return hashlib.sha256(weights.rows + weights.scales + weights.values).hexdigest()


def encode(weights: Weights) -> bytes:
    stored = _File(
        FORMAT, FEATURES, _checksum(weights), weights.record, weights.rows, weights.scales, weights.values
    )
    return msgspec.json.encode(stored) + b"\n"


def decode(data: bytes, place: str) -> Weights:
    stored = files.decode_versioned(data, place, _File, FORMAT)
    if stored.features != FEATURES:
        raise InputError(f"{place} was trained by another release of the workbench.")
    weights, count = Weights(stored.rows, stored.scales, stored.values, stored.record), len(stored.rows) // 4
    sizes = (len(stored.rows), len(stored.scales), len(stored.values))
    if stored.sha256 != _checksum(weights) or sizes != (4 * count, 4 * count, WIDTH * count):
        raise InputError(f"{place} is damaged.")
    rows, scales = struct.unpack(f"<{count}i", weights.rows), struct.unpack(f"<{count}f", weights.scales)
    if not (all(0 <= row < ROWS for row in rows) and all(abs(scale) <= _LARGEST_WEIGHT for scale in scales)):
        raise InputError(f"{place} is damaged.")
    return weights
