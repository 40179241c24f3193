"""Start a game, list its moves, make them and settle it. Everything that plays goes through here."""

from collections.abc import Callable

from workbench.designs.blueprint import Blueprint
from workbench.designs.faults import RuleError
from workbench.kit import Game, Move
from workbench.kit.dice import MASK, STEP, Dice, scramble
from workbench.kit.game import Bot, GameOver, Listener

GAMES_PER_RUN = 10**9
LARGEST_SEED = 2**63 - 1
MOVES_PER_ROUND = 20_000
"""A round with more moves than this is going nowhere, and the game is unfinished."""
BOT_STRIDE = 0xD1B54A32D192ED03


def game_seed(run_seed: int, number: int) -> int:
    """The seed of a run's game `number`. Game 17 of run 3 reads as 3000000017."""
    return (run_seed * GAMES_PER_RUN + number) & LARGEST_SEED


def game_number(run_seed: int, seed: int) -> int:
    return (seed - run_seed * GAMES_PER_RUN) & LARGEST_SEED


def stream(seed: int, number: int) -> int:
    """The start of one of a game's streams of chance: 0 for the rules, then one for each seat's bot."""
    return scramble(scramble(seed & MASK) + (number + 1) * STEP & MASK)


def bot_dice(seat_stream: int, moves_made: int) -> int:
    """A bot's dice for one decision. They carry nothing over, so a game can be resumed from its moves."""
    return seat_stream + moves_made * BOT_STRIDE & MASK


def new_game(blueprint: Blueprint, seed: int, listener: Listener | None = None) -> Game:
    """A game with its players seated, before `setup`."""
    game = blueprint.rules()
    use_design(game, blueprint)
    player = blueprint.outline.player
    for seat, name in enumerate(blueprint.seat_names):
        game.players.append(player(seat))
        game.players[seat]._label = name
    game.player = game.players[0]
    game._dice = Dice(stream(seed, 0))
    game._listener = listener
    return game


def use_design(game: Game, blueprint: Blueprint) -> None:
    game.settings = blueprint.settings_for_rules
    for sheet, cards in blueprint.cards_for_rules.items():
        setattr(game, sheet, cards)


def run(game: Game, rule: Callable[..., None], *args: object) -> None:
    """Call set-up or a move, and settle the game if that ends it."""
    try:
        rule(*args)
    except GameOver:
        settle(game)


def settle(game: Game) -> None:
    if game.winner is None and not game.unfinished:
        payoffs = [game.payoff(player) for player in game.players]
        best = max(payoffs)
        if payoffs.count(best) == 1 and (len(payoffs) > 1 or best > 0):
            game.winner = game.players[payoffs.index(best)]


def give_up(game: Game) -> None:
    game.over = game.unfinished = True


def legal_moves(game: Game) -> list[Move]:
    moves = list(game.legal_moves())
    if not moves:
        raise fault_in(
            type(game).legal_moves,
            f"{game.player} has no legal move, but the game is not over. Offer a pass, or call finish().",
        )
    return moves


def ask(bot: Bot, game: Game, moves: list[Move], dice: Dice) -> Move:
    """A bot's choice. While it thinks, the game rolls the bot's dice, so it cannot foresee the real ones."""
    chance, game._dice = game._dice, dice
    chosen = bot(game, moves)
    game._dice = chance
    if chosen not in moves:
        raise fault_in(bot, f"The bot chose {chosen!r}, which is not a legal move. Return one of `moves`.")
    return chosen


def fault_in(function: object, problem: str) -> RuleError:
    code = getattr(function, "__code__", None)
    return (
        RuleError(problem, code.co_filename, code.co_firstlineno, code.co_name)
        if code
        else RuleError(problem)
    )
