"""From a parsed ability to the data that rules run, and to the text on its card."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from lark import Token, Tree

from workbench.designs.abilities.grammar import member_name, pieces_of, stem
from workbench.designs.abilities.parsing import AbilityError, Parser, number_in
from workbench.kit import Card, Record
from workbench.kit.clauses import Ability, Clause, Phrase, Pick, Step
from workbench.kit.stock import ON_PLAY
from workbench.kit.vocabulary import Hole, Word

LARGEST_NUMBER = 999
Node = Tree[Token]


class Reading:
    """`numbers` lists those in the text as it goes: each one's token, lowest value and a label."""

    def __init__(self, parser: Parser, text: str, cards: Mapping[str, Card]) -> None:
        self._parser, self._text, self._cards = parser, text, cards
        self.numbers: list[tuple[Token, int, str]] = []
        clauses = tuple(self._clause(node) for node in _nodes(parser.parse(text), "clause"))
        self.numbers.sort(key=lambda number: number[0].start_pos or 0)
        self.ability = Ability({"text": " ".join(clause.text for clause in clauses), "clauses": clauses})

    def _clause(self, node: Node) -> Clause:
        trigger = condition = None
        heading, unless = [], False
        for head in _nodes(node, "head"):
            for part in _nodes(head):
                if part.data == "test":
                    unless = stem(str(part.children[0])) == stem("unless")
                    condition, said, _ = self._phrase(_nodes(part)[0])
                    heading.append(f"{'unless' if unless else 'if' if trigger else 'while'} {said}")
                else:
                    trigger, said, _ = self._phrase(part)
                    heading.append(said)
        if trigger is None and self._parser.grammar.is_stock and not self._may_last(node):
            trigger = Phrase({"wording": ON_PLAY.wording, "numbers": (), "cards": ()})
            heading = [text.replace("while ", "if ", 1) for text in heading]
        groups = [self._either(part, lasting=trigger is None) for part in _nodes(node, "either")]
        steps = tuple(step for group in groups for step in group)
        deeds = " and ".join(
            "you may " * group[0].optional
            + "an opponent chooses: " * group[0].by_opponent
            + " or ".join(step.text for step in group)
            for group in groups
        )
        limit, each_round, limited = 0, False, ""
        for part in _nodes(node, "limit"):
            if trigger is None:
                raise self._error(
                    "Only a clause with a trigger can have a limit. Remove it, or add a trigger.", part
                )
            amount: Any = part.children[1]
            limit = (
                self._number(amount, 1, "uses") if amount.type == "NUMBER" else 1 + (stem(amount) == "twice")
            )
            each_round = bool(_nodes(part, "per_round"))
            limited = f", {({1: 'once', 2: 'twice'}).get(limit, f'{limit} times')}{' a round' * each_round}"
        text = f"{', '.join(heading)}{': ' * bool(heading)}{deeds}{limited}."
        parts = {"trigger": trigger, "condition": condition, "unless": unless, "steps": steps}
        return Clause({"text": text[0].upper() + text[1:], "limit": limit, "each_round": each_round, **parts})

    def _may_last(self, clause: Node) -> bool:
        """Whether a clause with no trigger only changes stats. In a stock game, any other is used on play."""
        steps = [step for either in _nodes(clause, "either") for step in _nodes(either, "step")]
        picks = [each.children[0] for step in steps for each in _nodes(_nodes(step)[0], "whom")]
        is_picked = any(isinstance(first, Token) and stem(first) == "a" for first in picks)
        return not is_picked and all(
            self._word(_nodes(step)[0]).is_stat and not _nodes(step, "duration") for step in steps
        )

    def _either(self, node: Node, lasting: bool) -> list[Step]:
        """One effect, or several of which its owner picks one."""
        steps, optional = _nodes(node, "step"), bool(_nodes(node, "may"))
        if lasting and (optional or len(steps) > 1):
            raise self._error("A clause with no trigger cannot offer a choice. Add a trigger.", node)
        return [
            self._step(
                step, lasting, optional and at == 0, len(steps) - 1 - at, bool(_nodes(node, "by_opponent"))
            )
            for at, step in enumerate(steps)
        ]

    def _step(
        self,
        node: Node,
        lasting: bool,
        optional: bool = False,
        alternatives: int = 0,
        by_opponent: bool = False,
    ) -> Step:
        said_as = _nodes(node)[0]
        word = self._word(said_as)
        effect, text, (pick, target) = self._phrase(said_as)
        if lasting and not word.is_stat:
            triggers = [each.wording for each in self._parser.grammar.words if each.role == "trigger"]
            cure = (
                f"Start the clause with a trigger, as in `{triggers[0]}:`."
                if triggers
                else "This game has no triggers."
            )
            raise self._error(f"This needs a moment at which to happen. {cure}", said_as)
        if lasting and pick in (Pick.CHOSEN, Pick.RANDOM):
            raise self._error(
                "A clause with no trigger cannot pick one target. Say `each`, or add a trigger.", said_as
            )
        rounds = 0
        for duration in _nodes(node, "duration"):
            if lasting or not word.is_stat:
                raise self._error(
                    "Only a triggered change to a stat can have a duration. Remove it.", duration
                )
            amount: Any = duration.children[1]
            rounds = self._number(amount, 1, "rounds") if amount.type == "NUMBER" else 1
            text += " this round" if rounds == 1 else f" for {rounds} rounds"
        numbers = {
            hole.name: effect.cards[hole.at].index if issubclass(hole.cls, Card) else effect.numbers[hole.at]
            for hole in word.holes
            if word.is_stat and hole.cls is not Record
        }
        size = numbers.pop("amount", 1)
        parts = {"amount": size, "kind": next(iter(numbers.values()), -1), "rounds": rounds}
        choice = {"optional": optional, "alternatives": alternatives, "by_opponent": by_opponent}
        said, more = self._qualifiers(node, lasting)
        return Step(
            {"text": text + said, "effect": effect, "pick": pick, "target": target, **parts, **choice, **more}
        )

    def _qualifiers(self, step: Node, lasting: bool) -> tuple[str, dict[str, object]]:
        """A step's `for each` and `unless`, with how they read."""
        text, found = "", dict[str, object](for_each=None, unless=None, price=None, is_own_price=False)
        for node in (*_nodes(step, "for_each"), *_nodes(step, "unless")):
            found[node.data], said, _ = self._phrase(_nodes(node)[0])
            text += f" {node.data.replace('_', ' ')} {said}"
        for node in _nodes(step, "price"):
            price, payer = self._step(node, False), str(node.children[1]).casefold()
            if lasting or price.target is not None:
                raise self._error(
                    "After `unless`, say something that a player does, such as `pay 2 gold`.", node
                )
            found |= {"price": price, "is_own_price": payer == "you"}
            text += f" unless {payer} {price.text}"
        return text, found

    def _phrase(self, node: Node) -> tuple[Phrase, str, tuple[Pick, Phrase | None]]:
        """With how it reads, and its target."""
        word, numbers, cards = self._word(node), [], []
        said: list[str] = []
        aim: tuple[Pick, Phrase | None] = (Pick.NOBODY, None)
        plural, pieces = False, pieces_of(word)
        for at, (piece, child) in enumerate(zip(pieces, node.children, strict=True)):
            if isinstance(piece, str):
                said.append(piece.replace("(s)", "s" * plural))
            elif isinstance(child, Token) and issubclass(piece.cls, Card):
                if not isinstance(self._cards[child], piece.cls):
                    raise self._error(
                        f"{child} is the wrong kind of card for this. Name one from another sheet.", child
                    )
                cards.append(self._cards[child])
                said.append(str(child))
            elif isinstance(child, Token) and child.type != "NUMBER":
                numbers.append(1)
                said.append(child.casefold())
                plural = False
            elif isinstance(child, Token):
                numbers.append(self._number(child, -LARGEST_NUMBER * piece.signed, _label(pieces, at)))
                said.append(f"{numbers[-1]:+}" if piece.signed else str(numbers[-1]))
                plural = abs(numbers[-1]) != 1
            elif issubclass(piece.cls, Enum):
                numbers.append(int(child.data.removeprefix("member_")))
                said.append(member_name(piece.members[numbers[-1]]))
            else:
                aim, whom = self._whom(child, word)
                said.append(whom)
                plural = whom != "you"  # as in "self gets", but "you get"
        text = " ".join(said).replace(" ,", ",")
        return Phrase({"wording": word.wording, "numbers": tuple(numbers), "cards": tuple(cards)}), text, aim

    def _whom(self, node: Node, effect: Word) -> tuple[tuple[Pick, Phrase], str]:
        named = _nodes(node)[0]
        target, said, _ = self._phrase(named)
        if not self._word(named).can_give(effect):
            takes = effect.classes if isinstance(effect.classes, tuple) else (effect.classes,)
            kinds = " or ".join(cls.__name__.lower() for cls in takes)
            raise self._error(
                f"This effect works on a {kinds}, which {said!r} never is. Pick another target.", node
            )
        words = [stem(child) for child in node.children if isinstance(child, Token)]
        pick = Pick.RANDOM if "random" in words else Pick.CHOSEN if "a" in words else Pick.EACH
        if words == ["a"]:
            return (pick, target), f"{str(node.children[0]).casefold()} {said}"
        return (pick, target), f"{pick.value} {said}" if words else said

    def _number(self, token: Token, lowest: int, label: str) -> int:
        if not lowest <= number_in(token) <= LARGEST_NUMBER:
            raise self._error(f"Use a whole number from {lowest} to {LARGEST_NUMBER}.", token)
        self.numbers.append((token, lowest, label))
        return number_in(token)

    def _word(self, node: Node) -> Word:
        return self._parser.grammar.words[int(node.data.removeprefix("word_"))]

    def _error(self, problem: str, place: Node | Token) -> AbilityError:
        tokens: list[Any] = [place] if isinstance(place, Token) else list(place.scan_values(lambda _: True))
        return AbilityError(
            problem,
            self._text,
            min(token.start_pos for token in tokens),
            max(token.end_pos for token in tokens),
        )


def _nodes(node: Node, kind: str = "") -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree) and kind in ("", child.data)]


def _label(pieces: list[str | Hole], at: int) -> str:
    """The word that best says what a number is: "attack" in "gets 2 attack", but "deal" in "deal 2 to"."""
    around = [pieces[place] for place in (at + 1, at - 1) if 0 <= place < len(pieces)]
    words = [piece.replace("(s)", "s") for piece in around if isinstance(piece, str) and len(piece) > 3]
    hole = pieces[at]
    return words[0] if words else getattr(hole, "name", "number")
