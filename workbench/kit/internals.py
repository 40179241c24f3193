"""The engine's access to what the kit keeps in underscore attributes. Rules files do not need it.

These are functions because a new public attribute could collide with a designer's field. Both lanes run them.
"""

from collections.abc import Sequence
from typing import Any

from workbench.kit.dice import Dice
from workbench.kit.game import Game
from workbench.kit.state import Piece, Record

# Chance and events


def dice_of(game: Game) -> Dice:
    return game._dice


def set_dice(game: Game, dice: Dice) -> None:
    game._dice = dice


def first_dice_state(game: Game) -> int:
    return game._first_dice


def seed_dice(game: Game, state: int) -> None:
    game._first_dice = game._dice.state = state


def listener_of(game: Game) -> Any:
    return game._listener


def set_listener(game: Game, listener: Any) -> None:
    game._listener = listener


# Turns


def planners_of(game: Game) -> int:
    """As bits, the seats that have yet to lock their plans in."""
    return game._planners


def set_planners(game: Game, seats: int) -> None:
    game._planners = seats


def moves_made(game: Game) -> int:
    return game._moves_made


def moves_in_round(game: Game) -> int:
    return game._moves_in_round


def count_move(game: Game, round_before: int) -> int:
    """Call it after a move. Returns how many have been made since the round began."""
    game._moves_made += 1
    game._moves_in_round = game._moves_in_round + 1 if game.round == round_before else 0
    return game._moves_in_round


# What seats have seen. Sets of seats are bits.


def revealed_to(piece: Piece) -> int:
    return piece._shown


def concealed_from(piece: Piece) -> int:
    return piece._concealed


def is_destroyed(piece: Piece) -> bool:
    return piece._destroyed


def seen_now_by(piece: Piece) -> int:
    return piece._seen_now


def known_to(piece: Piece) -> int:
    """The seats that have seen it since it was last shuffled."""
    return piece._known


def note_seen(piece: Piece, seats: int) -> None:
    piece._seen_now = seats
    piece._known |= seats


def last_shuffle_of(piece: Piece) -> int:
    """Shuffles count from 1."""
    return piece._shuffle


def shuffles_in(game: Game) -> int:
    return game._shuffles


def shuffle_links(game: Game) -> Sequence[int]:
    return game._shuffle_links


def tracks_knowledge(game: Game) -> bool:
    return game._tracks_knowledge


def track_knowledge(game: Game, is_wanted: bool) -> None:
    """Only games whose hidden state will be sampled need it. Turning it off is for good."""
    game._tracks_knowledge = is_wanted
    if not is_wanted:
        game._shuffle_links, game._held = (), ()


def held_pieces(game: Game) -> Sequence[Piece]:
    """Those that only their holder could see after the last move."""
    return game._held


def set_held_pieces(game: Game, pieces: list[Piece]) -> None:
    game._held = tuple(pieces)


def value_table_of(game: Game) -> Any:
    return game._value_table


def set_value_table(game: Game, table: Any) -> None:
    game._value_table = table


def likelihoods_of(game: Game) -> Any:
    return game._move_likelihoods


def set_likelihoods(game: Game, table: Any) -> None:
    game._move_likelihoods = table


# What seats have been told. `engine/histories.py` explains the lists, which are None unless they are kept.


def set_event_hook(game: Game, hook: Any) -> None:
    game._event_hook = hook


def move_audience(game: Game) -> int:
    """The seats that hear what the move in progress announces now."""
    return game._move_audience


def set_move_audience(game: Game, seats: int) -> None:
    game._move_audience = seats


def move_in_progress(game: Game) -> Any:
    return game._move_in_progress


def set_move_in_progress(game: Game, words: list[int] | None) -> None:
    game._move_in_progress = words


def recent_lines(game: Game) -> Any:
    return game._recent_log_lines


def set_recent_lines(game: Game, words: list[int]) -> None:
    game._recent_log_lines = words


def information_states(game: Game) -> Any:
    return game._information_states


def set_information_states(game: Game, words: list[int] | None) -> None:
    game._information_states = words


def peeked_field(game: Game) -> int:
    return game._peeked_field


def peeking_seats(game: Game) -> int:
    return game._peeking_seats


def set_peek(game: Game, field: int, seats: int) -> None:
    game._peeked_field, game._peeking_seats = field, seats


# Working values of the engine, valid until it next walks the game


def serial_of(record: Record) -> int:
    """Its index among the game's records."""
    return record._serial


def set_serial(record: Record, serial: int) -> None:
    record._serial = serial


def home_of(record: Record) -> int:
    return record._home


def set_home(record: Record, home: int) -> None:
    record._home = home


def place_of(record: Record) -> int:
    """A hash of the fields and indexes that lead to it, or 0."""
    return record._place


def set_place(record: Record, place: int) -> None:
    record._place = place


def count_new_record(game: Game) -> int:
    game._new_records += 1
    return game._new_records


def face_of(piece: Piece) -> int:
    """A hash of its fields."""
    return piece._face


def set_face(piece: Piece, face: int) -> None:
    piece._face = face


def unseen_pieces(game: Game) -> Sequence[Piece]:
    return game._unseen


def set_unseen_pieces(game: Game, pieces: list[Piece]) -> None:
    game._unseen = tuple(pieces)


def masked_records(game: Game) -> Sequence[Record]:
    return game._masked


def set_masked_records(game: Game, records: list[Record]) -> None:
    game._masked = tuple(records)


# Views


def set_key(record: Record, key: str) -> None:
    """`layout.key_of` reads it."""
    record._key = key


def label_of(record: Record) -> str:
    return record._label


def set_label(record: Record, label: str) -> None:
    record._label = label
