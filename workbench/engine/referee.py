"""The game loop: `new_game`, `start`, `legal_moves`, `apply` and `returns`. Both lanes run this code."""

from collections.abc import Sequence

from workbench.designs.snapshot import DesignSnapshot
from workbench.engine import histories, peeks
from workbench.engine.agents import Policy, fault_in
from workbench.engine.checkpoints import collect_garbage
from workbench.engine.knowledge import note_what_is_seen
from workbench.engine.probes import Probe
from workbench.kit import Game, Move, Player, internals
from workbench.kit.dice import LARGEST_SEED, Dice, blend, bot_stream, scramble, seed_after
from workbench.kit.game import GameOver, Listener, team_count
from workbench.kit.stock.asking import AskingGame, carry_on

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


def teams_of(snapshot: DesignSnapshot) -> tuple[str, ...]:
    """The names of those who can win: the teams, or else the seats. Seat s belongs to number s % len(teams)."""
    return tuple(snapshot.rules.team_names) or snapshot.seat_names


def new_game(snapshot: DesignSnapshot, seed: int, listener: Listener | None = None) -> Game:
    """A game with its players seated, before `setup`."""
    game = snapshot.rules()
    use_design(game, snapshot)
    for seat, name in enumerate(snapshot.seat_names):
        player = snapshot.schema.player(seat)
        internals.set_label(player, name)
        game.players.append(player)
    game.player = game.players[0]
    internals.set_dice(game, Dice(0))
    internals.set_listener(game, listener)
    seed_dice(game, seed)
    return game


def use_design(game: Game, snapshot: DesignSnapshot) -> None:
    game.settings = snapshot.settings_for_rules
    for sheet, cards in snapshot.cards_for_rules.items():
        setattr(game, sheet, cards)


def seed_dice(game: Game, seed: int) -> None:
    internals.seed_dice(game, scramble(seed))


def start(game: Game) -> None:
    """Run the set-up, as far as the first decision."""
    try:
        game.setup()
        if isinstance(game, AskingGame):
            carry_on(game)
    except GameOver:
        decide_winner(game)
    if histories.is_followed(game):
        _end_followed_step(game)
    if internals.tracks_knowledge(game):
        note_what_is_seen(game)


def _end_followed_step(game: Game) -> None:
    peeks.let_others_plan_first(game)
    histories.end_step(game)


def apply(game: Game, move: Move) -> None:
    """Make a legal move."""
    round_before = game.round
    apply_remembered(game, move)
    if internals.count_move(game, round_before) >= MOVES_PER_ROUND and not game.over:
        give_up(game)
    if internals.tracks_knowledge(game):
        note_what_is_seen(game)


def apply_remembered(game: Game, move: Move) -> None:
    """For a playout in a sampled game, by bots that read its recent lines."""
    if histories.is_followed(game):
        histories.begin_move(game, move)
    apply_unrecorded(game, move)
    if histories.is_followed(game):
        _end_followed_step(game)


def apply_unrecorded(game: Game, move: Move) -> None:
    """For a bounded playout in a sampled game, where nothing reads the count of moves or what seats have seen."""
    try:
        move.make()
        if isinstance(game, AskingGame):
            carry_on(game)
    except GameOver:
        decide_winner(game)


def returns(game: Game) -> list[float]:
    """Each seat's payoff, which is 0 until the game is over."""
    return [payoff(game, player) if game.over else 0.0 for player in game.players]


def play_out(game: Game, bots: Sequence[Policy], trace: bool, probe: Probe | None = None) -> int:
    """Play a new game to its end. If traced, it returns a hash of every decision."""
    scored_round = trace_hash = 0
    start(game)
    while not game.over:
        bot = bots[game.player.seat]
        collect_garbage(bot)
        if probe is not None:
            if game.round != scored_round:
                scored_round = game.round
                probe.recorder.note_scores(game)
            probe.ablation.swap_cards(game, probe.recorder)
        moves = legal_moves(game)
        forced = -1 if probe is None else probe.steerer.forced(game, moves)
        if probe is not None and probe.ablation.pick_chance:
            forced = probe.ablation.forced(game, moves, probe.recorder)
        chosen = ask(bot, game, moves) if forced < 0 else moves[forced]
        if probe is not None:
            probe.recorder.note_move(game, moves, chosen)
        if trace:
            trace_hash = blend(
                blend(blend(trace_hash, moves.index(chosen)), len(moves)), internals.dice_of(game).state
            )
        apply(game, chosen)
    if probe is not None:
        probe.recorder.end_game(game)
    return trace_hash


def decide_winner(game: Game) -> None:
    """If the rules named no winner, it is the team with the single best payoff."""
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


def ask(bot: Policy, game: Game, moves: list[Move]) -> Move:
    """A bot's choice. While it thinks, the game rolls the bot's dice, so it cannot foresee the real ones."""
    real_dice = use_bots_dice(game)
    chosen = bot.pick(game, moves)
    internals.dice_of(game).state = real_dice
    return chosen


def use_bots_dice(game: Game) -> int:
    """Returns the real dice's state. A bot's depend only on the seed and the move number, so a game can resume."""
    dice, first = internals.dice_of(game), internals.first_dice_state(game)
    real, dice.state = dice.state, bot_stream(first, game.player.seat, internals.moves_made(game))
    return real
