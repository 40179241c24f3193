"""Start a game, list its moves, make them and settle it. Both lanes run this same code."""

from collections.abc import Callable, Sequence

from workbench.designs import decks
from workbench.designs.blueprint import Blueprint
from workbench.designs.faults import RuleError
from workbench.engine.contestants import Picker, fault_in
from workbench.engine.probes import Probe
from workbench.engine.worlds import tidy
from workbench.kit import Card, Game, Map, Move, Player
from workbench.kit.dice import LARGEST_SEED, Dice, blend, bot_stream, scramble, seed_after
from workbench.kit.errors import InputError, listing
from workbench.kit.game import GameOver, Listener, team_count

DRAW = -1
UNFINISHED = -2
GAMES_PER_RUN = 10**9
MOVES_PER_ROUND = 20_000
"""A round with more moves than this is going nowhere, and the game is unfinished."""


def game_seed(run_seed: int, number: int) -> int:
    """The seed of a run's game `number`. Game 17 of run 3 reads as 3000000017."""
    return seed_after(run_seed * GAMES_PER_RUN, number)


def game_number(run_seed: int, seed: int) -> int:
    return (seed - run_seed * GAMES_PER_RUN) & LARGEST_SEED


def teams_of(blueprint: Blueprint) -> tuple[str, ...]:
    """The names of those who can win: the teams, or else the seats. Seat s belongs to number s % len(teams)."""
    return tuple(blueprint.rules.team_names) or blueprint.seat_names


def new_game(blueprint: Blueprint, seed: int, listener: Listener | None = None) -> Game:
    """A game with its players seated, before `setup`."""
    game = blueprint.rules()
    use_design(game, blueprint)
    for seat, name in enumerate(blueprint.seat_names):
        player = blueprint.outline.player(seat)
        player._label = name
        game.players.append(player)
    game.player = game.players[0]
    game._dice = Dice(0)
    game._listener = listener
    seed_dice(game, seed)
    return game


def problems_of(blueprint: Blueprint) -> list[tuple[Card | None, str]]:
    """What makes a design illegal, with the row at fault. Deck lists and maps count only while in use."""
    try:
        game = new_game(blueprint, 0)
        found = list(game.problems())
        if isinstance(game.team_names, str):
            found.append((None, 'team_names is one text. Give a name for each, as in ("Us", "Them").'))
        elif blueprint.seats % (teams := team_count(game)):
            found.append((None, f"{blueprint.seats} seats do not make {teams} equal teams. Change either."))
        for deck in dict.fromkeys(game.decks_in_use()):
            found += [
                (deck, text)
                for text in decks.problems_of(deck, blueprint.deck_list(deck.name), game.settings)
            ]
        for chosen in (getattr(game.settings, name) for name in blueprint.outline.choices):
            found += [(chosen, text) for text in chosen.problems()] if isinstance(chosen, Map) else []
    except Exception as error:
        raise RuleError.caused_by(error) from error
    return found


def rows_in_use(blueprint: Blueprint) -> list[str]:
    """The deck lists and maps that a game would be played with, and any cards that the settings name."""
    try:
        decks_used = [deck.name for deck in new_game(blueprint, 0).decks_in_use()]
    except Exception as error:
        raise RuleError.caused_by(error) from error
    named = [str(blueprint.settings[name]) for name in blueprint.outline.choices]
    return [name for name in dict.fromkeys([*decks_used, *named]) if name]


def check_design(blueprint: Blueprint) -> None:
    """An editor may pass through illegal designs, but none is played."""
    found = problems_of(blueprint)
    if problems := [
        text if card is None else f"{blueprint.row_of(card.name)}: {text}" for card, text in found
    ]:
        raise InputError(listing(problems, "problems with the design"))


def use_design(game: Game, blueprint: Blueprint) -> None:
    game.settings = blueprint.settings_for_rules
    for sheet, cards in blueprint.cards_for_rules.items():
        setattr(game, sheet, cards)


def seed_dice(game: Game, seed: int) -> None:
    game._first_dice = game._dice.state = scramble(seed)


def play_out(game: Game, bots: Sequence[Picker], trace: bool, probe: Probe | None = None) -> tuple[int, int]:
    """Play a new game to its end. Returns the number of moves and, if traced, a hash of every decision."""
    made = round_began = current_round = trail = 0
    try:
        game.setup()
        while True:
            if game.round != current_round:
                current_round, round_began = game.round, made
                if probe is not None:
                    probe.note_scores(game)
            elif made - round_began >= MOVES_PER_ROUND:
                give_up(game)
                break
            bot = bots[game.player.seat]
            tidy(bot)
            if probe is not None:
                probe.blank_out(game)
            moves = legal_moves(game)
            forced = -1 if probe is None else probe.forced(game, moves)
            chosen = ask(bot, game, moves, made) if forced < 0 else moves[forced]
            if probe is not None:
                probe.note_move(game, moves, chosen)
            if trace:
                trail = blend(blend(blend(trail, moves.index(chosen)), len(moves)), game._dice.state)
            made += 1
            chosen.make()
    except GameOver:
        settle(game)
    if probe is not None:
        probe.end_game(game)
    return made, trail


def run(game: Game, rule: Callable[[], None]) -> None:
    """Call set-up or make a move, and settle the game if that ends it."""
    try:
        rule()
    except GameOver:
        settle(game)


def settle(game: Game) -> None:
    if game.winner is None and not game.unfinished and team_count(game) > 1:
        payoffs = [0.0] * team_count(game)
        for player in game.players:
            payoffs[game.team_of(player)] += game.payoff(player)
        best = max(payoffs)
        if payoffs.count(best) == 1:
            game.winner = game.players[payoffs.index(best)]


def give_up(game: Game) -> None:
    game.over = game.unfinished = True


def outcome(game: Game) -> int:
    """The winner's team, which without teams is its seat; or DRAW or UNFINISHED."""
    if game.unfinished:
        return UNFINISHED
    return DRAW if game.winner is None else game.team_of(game.winner)


def winning_seats(game: Game) -> int:
    """As bits."""
    won, seats = outcome(game), 0
    for player in game.players:
        if game.team_of(player) == won:
            seats |= 1 << player.seat
    return seats


def payoff(game: Game, player: Player) -> float:
    return 0.0 if game.unfinished else float(game.payoff(player))


def legal_moves(game: Game) -> list[Move]:
    offered = game.choices() if game.choosing else game.legal_moves()
    moves = offered if isinstance(offered, list) else list(offered)
    if not moves:
        raise fault_in(
            type(game).legal_moves,
            f"{game.player} has no legal move, but the game is not over. Offer a pass, or call finish().",
        )
    return moves


def moves_for_people(game: Game) -> list[Move]:
    """The legal moves, and then those that take a part of a plan back."""
    return [*legal_moves(game), *(() if game.choosing else game.take_backs())]


def ask(bot: Picker, game: Game, moves: list[Move], made: int) -> Move:
    """A bot's choice. While it thinks, the game rolls the bot's dice, so it cannot foresee the real ones.

    Those dice carry nothing over from one decision to the next, so a game can resume from its moves.
    """
    dice = game._dice
    chance, dice.state = dice.state, bot_stream(game._first_dice, game.player.seat, made)
    chosen = bot.pick(game, moves)
    dice.state = chance
    return chosen
