"""From a rulebook's text to its program."""

from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache

from workbench.designs.rulebooks import declarations, names, own_phrases, sliders
from workbench.designs.rulebooks.declarations import Seating
from workbench.designs.rulebooks.matching import Grammar, Tree, constant
from workbench.designs.rulebooks.names import Action, Names
from workbench.designs.rulebooks.phrases import STOCK, control, turns
from workbench.designs.rulebooks.scope import Label, Scope
from workbench.designs.rulebooks.tokens import (
    NUMBER,
    QUOTED,
    SLIDER,
    Passage,
    RulebookError,
    Sentence,
    Token,
    keys_of,
    sentences_in,
)
from workbench.kit.rulebook import RulebookGame, flow_steps, groups, values
from workbench.kit.rulebook.flow_steps import ON_PLAY
from workbench.kit.rulebook.program import Held, Literal, Number, Program, Routine
from workbench.kit.rulebook.table import FIRST

FORMAT = 1
FILE = "rulebook.txt"
LONGEST = 100_000
HEADINGS = {
    "Set-up": names.SET_UP,
    "Round": names.ROUND,
    "Turn": names.TURN,
    "After each turn": names.AFTER_TURN,
    "After each round": names.AFTER_ROUND,
    "Winner": names.WINNER,
}
OTHER_HEADINGS = (
    "Title",
    "About",
    "Players",
    "Columns",
    "Action",
    "When",
    "End",
    "Define",
    "To",
    "Note",
    "Format",
)
_ROUTINES = {" ".join(keys_of(heading)): routine for heading, routine in HEADINGS.items()} | {
    "setup": names.SET_UP
}
_TIMES = {"once": 1, "twice": 2}

STOCK.add("winner", "({ranking}|{steps})", control.nothing)
STOCK.constants(
    "moment",
    {
        "(after|at the end of) (a|each|the|any) turn": names.AFTER_TURN,
        "(after|at the end of) (a|each|the|any) round": names.AFTER_ROUND,
    },
)
_THEN = "[[;|,|:] {*steps}]"


@STOCK.phrase(
    "ending",
    f"(when|if|once|as soon as) {{*condition}} {_THEN}",
    f"{{moment}} [,] (in which|if|when) {{*condition}} {_THEN}",
    f"after ({{*rounds:count}} round|round {{*rounds:count}}) {_THEN}",
)
def _ending(
    _: Scope,
    moment: int = names.CHECKS,
    condition: Tree | None = None,
    rounds: Tree | None = None,
    steps: Tree | None = None,
) -> tuple[int, Tree | None, Tree | None, Tree | None]:
    return names.AFTER_ROUND if rounds else moment, condition, rounds, steps


def role_of(heading: Passage) -> str:
    """Its key among the usual headings, or "" for the name of a pile or the like."""
    keys = heading.keys
    whole = " ".join(keys)
    if whole in _ROUTINES or whole in (*sliders.PROSE, "end"):
        return whole
    return keys[0] if keys[0] in ("action", "when", "whenever", "define", "to") and len(keys) > 1 else ""


class Rulebook:
    """`text` has been read and found sound. `base` is the game class whose Python phrases it may use."""

    def __init__(self, text: str, base: type[RulebookGame] = RulebookGame) -> None:
        if len(text) > LONGEST:
            raise RulebookError(
                f"A rulebook may have {LONGEST:,} letters. Shorten it.", text, LONGEST, LONGEST + 1
            )
        self.text, self.base, self.sentences = text, base, sentences_in(text)
        self._check_format()
        self.names = Names(Grammar(STOCK), sliders.sliders_in(text, self.sentences))
        self._scopes = [
            Scope(
                self.names,
                groups.Marked(FIRST)
                if at in (names.GAME, names.SET_UP, names.ROUND, names.AFTER_ROUND)
                else Held(0),
                at,
            )
            for at in range(names.WINNER + 1)
        ]
        self.title, self.about = (self._prose(role) for role in ("title", "about"))
        self._declare()
        self.program = self._program()

    def _with_role(self, *roles: str) -> list[Sentence]:
        return [sentence for sentence in self.sentences if role_of(sentence.heading) in roles]

    def _only(self, *roles: str) -> Sentence | None:
        found = self._with_role(*roles)
        if len(found) > 1:
            line = found[0].heading.tokens[0].line
            raise found[1].heading.error(f"Line {line} has this heading too. Put the two together.")
        return found[0] if found else None

    def _prose(self, role: str) -> str:
        return sentence.prose if (sentence := self._only(role)) else ""

    def _check_format(self) -> None:
        if (sentence := self._only("format")) and (said := sentence.body.written) != str(FORMAT):
            is_newer = said.isdecimal() and said.strip("0")
            problem = (
                "This rulebook is from a newer workbench. Upgrade to open it."
                if is_newer
                else f"Write {FORMAT} here."
            )
            raise sentence.body.error(problem)

    def _declare(self) -> None:
        known, game = self.names, self._scopes[names.GAME]
        players = self._only("player")
        self.seating = declarations.seating_of(players, game) if players else Seating()
        known.is_one_team = self.seating.teams == 1 or self.seating.most == 1
        for sentence in self._with_role("column"):
            declarations.declare_columns(sentence, known)
        self.components = [(self._symbol_of(sentence), sentence) for sentence in self._with_role("")]
        declarations.declare_names(self.components, known)
        own_phrases.add_python_phrases(self.base, known)
        self._procedures = [own_phrases.Procedure(sentence, known) for sentence in self._with_role("to")]
        self._actions = [self._action_heading(sentence) for sentence in self._with_role("action")]
        for at, (name, _, sentence) in enumerate(self._actions):
            if keys_of(name) in [keys_of(other) for other, _, _ in self._actions[:at]]:
                raise sentence.heading.error("Another action has this name. Choose another.")
            known.grammar.add_name("action", name, constant(at))
        for sentence in self._with_role("define"):
            own_phrases.define(sentence, known)

    def _symbol_of(self, sentence: Sentence) -> str:
        if symbol := declarations.symbol_of(sentence, self.names):
            return symbol
        headings, first = (
            {each.casefold(): each for each in (*HEADINGS, *OTHER_HEADINGS)},
            sentence.heading.tokens[0],
        )
        for said, last in ((sentence.heading.written, None), (first.text, 1)):
            for close in get_close_matches(said.casefold(), headings, 1, 0.7):
                raise sentence.heading.error(
                    f"There is no such heading. Did you mean {headings[close]!r}?", 0, last, headings[close]
                )
        for at, token in enumerate(sentence.body.tokens):
            for close in get_close_matches(token.key, ["pile", "counter", "marker"], 1, 0.74):
                raise sentence.body.error(
                    f"{token.text!r} does not fit here. Did you mean {close!r}?", at, at + 1, close
                )
        raise sentence.heading.error(
            f"There is no such heading. Use one of {', '.join(headings.values())}; "
            "or say that this is a pile, a counter or a marker, as in `Gold: a counter for each player`."
        )

    def _action_heading(self, sentence: Sentence) -> tuple[str, int, Sentence]:
        name, comma, limit = own_phrases.name_in(sentence.heading).partition(",")
        words = keys_of(limit)
        times = _TIMES.get(words[0], int(words[0][:6]) if words[0].isdecimal() else 0) if words else 0
        if comma and not times:
            raise sentence.heading.error(
                "After the comma, say how often: `once a turn`, `twice a turn` or `3 times a turn`."
            )
        return name.strip(), times, sentence

    def _steps(self, sentence: Sentence, symbol: str = "steps") -> Tree:
        if not sentence.body.tokens:
            raise sentence.heading.error("Nothing follows this heading. Write what happens, or remove it.")
        return self.names.grammar.parse(symbol, sentence.body)

    def _program(self) -> Program:
        known, scopes = self.names, self._scopes
        game = scopes[names.GAME]
        fill = declarations.declare_components(self.components, game)
        for procedure in self._procedures:
            procedure.read(known)
        known.actions += [
            Action(name, self._steps(sentence), times) for name, times, sentence in self._actions
        ]
        written = {
            routine: self._steps(sentence, "winner" if routine == names.WINNER else "steps")
            for routine in HEADINGS.values()
            if (sentence := self._only(*(key for key, each in _ROUTINES.items() if each == routine)))
        }
        whens = [
            (self._condition_in(each.heading), self._steps(each))
            for each in self._with_role("when", "whenever")
        ]
        endings = [
            (game.build(tree), tree)
            for tree in (self._steps(each, "ending") for each in self._with_role("end"))
        ]
        known.routines |= {
            names.ROUND,
            names.TURN,
            *written,
            *(parts[0] for parts, _ in endings),
            *[names.CHECKS] * bool(whens),
        }

        for routine, tree in written.items():
            scopes[routine].build(tree)
        self._add_usual(written)
        for condition, steps in whens:
            _when(scopes[names.CHECKS], condition, steps)
        for (routine, condition, rounds, steps), tree in endings:
            if steps is None and names.WINNER not in written:
                raise tree.error(
                    "Say who wins: add `; they win` or the like, or a sentence such as `Winner: the most Gold`."
                )
            _end(scopes[routine], condition, rounds, steps)
        fill()
        _whole_game(game)
        routines: list[Routine] = [scope.finish(FILE) for scope in scopes]
        teams = self.seating.teams
        return Program(
            tuple(known.piles),
            tuple(known.counters),
            tuple(known.columns),
            known.printed_columns,
            tuple(known.markers),
            tuple(known.notes),
            ("The team",) if teams == 1 else tuple(f"Team {number + 1}" for number in range(teams)),
            known.is_scored,
            tuple(routines),
        )

    def _condition_in(self, heading: Passage) -> Tree:
        return self.names.grammar.parse("condition", Passage(self.text, heading.tokens[1:], heading.end))

    def _add_usual(self, written: dict[int, Tree]) -> None:
        """With no `Round`, each player takes a turn, and with no `Turn`, that is one action."""
        if names.ROUND not in written:
            if names.TURN not in written and not self._actions:
                end = len(self.text.rstrip())
                raise RulebookError(
                    "Nothing happens in this game yet. Add a sentence such as `Turn: draw a card`.",
                    self.text,
                    end,
                    end,
                )
            turns.go_round(self._scopes[names.ROUND])
        if names.TURN not in written and self._actions:
            turns.take_actions(self._scopes[names.TURN], self.names.actions, Literal(1), False)

    @property
    def outline(self) -> str:
        """Its rules without their numbers, prose or layout."""
        rules = (
            each
            for each in self.sentences
            if role_of(each.heading) not in ("format", "title", "about", "note")
        )
        tokens = (token for each in rules for token in (*each.heading.tokens, *each.body.tokens))
        return " ".join(
            NUMBER if token.key == SLIDER else token.text if token.key == QUOTED else token.key
            for token in tokens
        )

    @property
    def card_names(self) -> dict[str, tuple[Tree, Token]]:
        return {name: place for scope in self._scopes for name, place in scope.card_names.items()}

    @property
    def triggers(self) -> list[str]:
        """The moments that a card's text may name, the usual one first."""
        lasting = ["always"] * any(pile.is_in_play for pile in self.names.piles)
        return sorted(self.names.triggers, key=lambda trigger: trigger != ON_PLAY) + lasting

    def problems_with(self, cards: Sequence[object]) -> Iterator[tuple[None, str]]:
        names = {str(card).casefold(): str(card) for card in cards}
        for name, (_, token) in self.card_names.items():
            if name.casefold() not in names:
                close = get_close_matches(name.casefold(), names, 1)
                cure = (
                    f"Did you mean {names[close[0]]!r}?" if close else "Add it to the sheet, or name another."
                )
                yield None, f"{FILE}, line {token.line}: There is no card called {name!r}. {cure}"


def _when(scope: Scope, condition: Tree, steps: Tree) -> None:
    """It happens once for each card or player that the condition is true of, or else once."""
    done = Label()
    with scope.apart():
        test = scope.build(condition)
        if isinstance(test, values.Exists):
            met, found = scope.slot(), Held(test.slot)
            scope.jump(done, test)  # it is seldom so, and this costs least
            scope.emit(flow_steps.Remember(met, groups.Together(()), None))
            again = scope.place(Label())
            is_new = values.Not(values.Among(found, groups.Remembered(met)))
            scope.jump(done, values.Exists(test.group, test.slot, values.Both(is_new, test.test or is_new)))
            scope.emit(flow_steps.Collect(met, found))
            with scope.meaning(stop=again, cancel=again, skip=again):
                scope.build(steps)
            turns.recount(scope)
            scope.jump(again)
        else:
            scope.jump(done, test)
            with scope.meaning(stop=done, cancel=done, skip=done):
                scope.build(steps)
            turns.recount(scope)
    scope.place(done)


def _end(scope: Scope, condition: Tree | None, rounds: Tree | None, steps: Tree | None) -> None:
    """The ends come after whatever else happens at their moment, even if that says `stop`."""
    done = Label()
    if scope.now.stop is scope.end:
        scope.place(scope.end)
        scope.end = Label()
    with scope.apart(stop=done, cancel=done, skip=done):
        limit: Number | None = rounds and scope.build(rounds)
        scope.jump(
            done,
            scope.build(condition)
            if condition
            else values.AtLeast(values.RoundNumber(), limit or Literal(0)),
        )
        if steps is not None:
            scope.build(steps)
        turns.end_game(scope)
    scope.place(done)


def _whole_game(scope: Scope) -> None:
    first = groups.Marked(FIRST)
    turns.call(scope, names.SET_UP, first)
    again = scope.place(Label())
    scope.emit(flow_steps.BeginRound())
    turns.call(scope, names.ROUND, first)
    scope.emit(flow_steps.Stand(groups.Seats(first, True), flow_steps.Standing.REJOINS))
    turns.call(scope, names.AFTER_ROUND, first)
    turns.check(scope)
    scope.jump(again)


_read: Callable[..., Rulebook] = lru_cache(maxsize=64)(Rulebook)


def read(text: str, base: type[RulebookGame] = RulebookGame) -> Rulebook:
    return _read(text, base)
