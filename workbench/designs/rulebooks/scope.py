"""Building one routine: its steps so far, what its pronouns mean, and the decision that is being put together."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

from workbench.designs.rulebooks import sliders
from workbench.designs.rulebooks.matching import Tree
from workbench.designs.rulebooks.names import Names
from workbench.designs.rulebooks.simplifying import simplified
from workbench.designs.rulebooks.tokens import QUOTED, RulebookError, Token
from workbench.kit.rulebook.decisions import Asking, Menu, Option, Pick
from workbench.kit.rulebook.flow_steps import Jump, Return
from workbench.kit.rulebook.program import Group, Held, Number, Routine, Step, Test, Word
from workbench.kit.rulebook.values import Both

_MOST_PARTS = 30_000
_FIRST_FREE_SLOT = 4
_VERBS = (
    "Play",
    "Discard",
    "Draft",
    "Buy",
    "Gain",
    "Take",
    "Give",
    "Move",
    "Reveal",
    "Trash",
    "Destroy",
    "Name",
    "Bid",
)
"""Those that make sense on a button with nothing but what is picked."""


@dataclass
class Label:
    """A place in the steps, which is known once they are all there."""

    at: int = -1
    is_used: bool = False


@dataclass(frozen=True)
class Meanings:
    you: Group
    actor: Group
    """Who does what is being said."""
    stop: Label
    """The end of the action, ability or sentence."""
    cancel: Label
    """The same, but for a sentence that starts with `To`, where it is the end of whatever uses that."""
    skip: Label
    """Where to go if a cost cannot be paid."""
    they: Group | None = None
    it: Group | None = None
    found_card: Group | None = None
    found_player: Group | None = None
    """What a condition has found, which `that card` and `that player` then mean."""
    given_things: tuple[Group, ...] = ()
    """What `it` and `they` begin as in a card's text. A condition may replace those, but none that the text has named."""
    given_card: Group | None = None
    """The card of a sentence that starts with `To`."""
    this: Group | None = None
    candidate: Group | None = None
    """The card that a description is being tried on."""
    chosen: tuple[Group, ...] = ()
    drawn: Group | None = None
    number: Number | None = None
    roll: Number | None = None
    given: Number | None = None
    """The N of a sentence that starts with `To`."""
    words: Mapping[int, Word] = field(default_factory=dict)
    """The last chosen for each column."""
    numbers: Mapping[int, Number] = field(default_factory=dict)
    which: Mapping[str, Number] = field(default_factory=dict)
    """The last chosen pile of each family."""
    actions_end: Label | None = None
    deed: Tree | None = None
    is_secret: bool = False
    inside: tuple[Tree, ...] = ()
    """The rulebook's own phrases and actions that this is a part of."""


@dataclass
class Draft:
    """An option of a menu. Picks and conditions at the start of its steps become a part of it."""

    name: str
    player: Group
    is_offered: bool
    """Whether it is one that a player may take, and not merely a pick that they must make."""
    start: Label = field(default_factory=Label)
    verb: str = ""
    test: Test | None = None
    picks: list[Pick] = field(default_factory=list)
    can_pick: bool = True
    is_hidden: bool = False
    """Whether what it offers depends on cards that others cannot see."""
    paid: dict[str, Number] = field(default_factory=dict)

    @property
    def plain_name(self) -> str:
        return _plain(self.name)

    def require(self, test: Test) -> None:
        if self.picks:
            last = self.picks[-1]
            both = test if last.test is None else Both(last.test, test)
            self.picks[-1] = Pick(last.slot, last.group, last.low, last.high, last.column, both)
        else:
            self.test = test if self.test is None else Both(self.test, test)

    def option(self, by_verb: bool) -> Option:
        name = self.verb if by_verb and self.picks and self.verb else self.name
        label = name.replace("{", "{{").replace("}", "}}")
        if self.picks:
            label += ":" * (" " in name) + " {first}" + " → {second}" * (len(self.picks) > 1)
        first, second = [*self.picks, None, None][:2]
        return Option(_plain(name), label, self.test, first, second, self.start.at)


def _plain(text: str) -> str:
    """With each slider as its name."""
    return re.sub(r"⟦(\w+)⟧", lambda found: found[1].replace("_", " "), text)


class Scope:
    def __init__(self, names: Names, you: Group, routine: int | None = None) -> None:
        """`routine` is None for a card's ability."""
        self.names, self.routine = names, routine
        self.end = Label()
        self.now = Meanings(you, you, self.end, self.end, self.end)
        self.draft: Draft | None = None
        self.is_lasting = False
        self.card_names: dict[str, tuple[Tree, Token]] = {}
        """Each that is quoted, with where."""
        self.last_way_out: object = None
        self._code: list[Step | Callable[[], Step] | None] = []
        self._lines: list[int] = []
        self._labels: list[Label] = []
        self._slots, self._parts = _FIRST_FREE_SLOT, 0
        self._trees: list[Tree] = []

    def build(self, tree: Tree) -> Any:
        self._parts += 1
        self._trees.append(tree)
        if self._parts > _MOST_PARTS or len(self._trees) > 150:
            raise self._trees[0].error("With all that it uses, this sentence is too large. Simplify it.")
        holes = {
            hole.name: self.build(child) if isinstance(child, Tree) and not hole.is_lazy else child
            for hole, child in zip(tree.rule.holes, tree.children, strict=True)
            if child is not None
        }
        built = tree.rule.build(self, **holes)
        self._trees.pop()
        return built

    @property
    def tree(self) -> Tree:
        """The one that is being built."""
        return self._trees[-1]

    def error(self, problem: str) -> RulebookError:
        return self.tree.error(problem)

    def mean(self, **meanings: Any) -> None:
        found: dict[str, Any] = {"found_card": None} if "it" in meanings else {}
        found |= {"found_player": None} if "they" in meanings else {}
        self.now = replace(self.now, **(found | meanings))

    @contextmanager
    def meaning(self, **meanings: Any) -> Iterator[None]:
        """Afterwards, only these go back to what they were."""
        before = {name: getattr(self.now, name) for name in meanings}
        self.mean(**meanings)
        yield
        self.mean(**before)

    @contextmanager
    def apart(self, **meanings: Any) -> Iterator[None]:
        """Afterwards, every pronoun means what it did."""
        before = self.now
        self.mean(**meanings)
        yield
        self.now = before

    # Steps

    def slot(self) -> int:
        self._slots += 1
        return self._slots - 1

    def held(self) -> Held:
        return Held(self.slot())

    def emit(
        self,
        step: Step | Callable[[], Step],
        *,
        picks_may_follow: bool = False,
        costs_may_follow: bool = False,
    ) -> int:
        """A step that refers to a label is given as a function. Returns its place, for `drop`."""
        if self.draft is not None and not picks_may_follow:
            self.draft.can_pick = False
            if not costs_may_follow:
                self.draft = None
        self._code.append(step)
        self._lines.append(self.tree.passage.tokens[self.tree.first].line if self._trees else 0)
        return len(self._code) - 1

    def is_last_step(self, kind: type, slot: int) -> bool:
        return (
            bool(self._code)
            and isinstance(self._code[-1], kind)
            and getattr(self._code[-1], "slot", None) == slot
        )

    def drop(self, place: int) -> None:
        self._code[place] = None

    def steps_since(self, place: int) -> list[object]:
        return list(self._code[place + 1 :])

    def place(self, label: Label) -> Label:
        self.draft, label.at = None, len(self._code)
        self._labels.append(label)
        return label

    def jump(self, label: Label, unless: Test | None = None) -> None:
        label.is_used = True
        self.emit(lambda: Jump(unless, label.at))

    def finish(self, source: str, trigger: str = "") -> Routine:
        self.place(self.end)
        self.emit(Return())
        places = [0, *accumulate(step is not None for step in self._code)]
        for label in self._labels:
            label.at = places[label.at]
        kept = [(step, line) for step, line in zip(self._code, self._lines, strict=True) if step is not None]
        steps = tuple(simplified(step if isinstance(step, Step) else step()) for step, _ in kept)
        lines = tuple(line * (self.routine is not None) for _, line in kept)
        return Routine(steps, self._slots, source, lines, trigger)

    # Decisions

    def menu(
        self,
        drafts: list[Draft],
        asking: Callable[[], Asking],
        otherwise: Label,
        prompt: str,
        way_out: Callable[[], str] | None = None,
        left: Number | None = None,
        by_verb: bool = False,
    ) -> None:
        """Its options may still grow, as their steps come after it."""
        player, subject, target = self.now.actor, self.now.it, self.now.they

        def made() -> Step:
            options = tuple(draft.option(by_verb) for draft in drafts)
            out = way_out and Option(way_out(), way_out(), None, None, None, otherwise.at)
            return Menu(player, options, out, asking(), otherwise.at, prompt, left, subject, target)

        self.emit(made)

    def begin(self, draft: Draft) -> None:
        self.place(draft.start)
        self.draft = draft

    def pick(
        self, pick: Pick, is_hidden: bool = False, done: Label | None = None, is_optional: bool = False
    ) -> None:
        """With `done`, it is one of several, and the menu is its own."""
        draft, said = self.draft, self.said(self.now.deed or self.tree)
        fits = draft is not None and draft.can_pick and draft.player is self.now.actor and done is None
        if fits and draft and draft.picks:
            fits = (
                draft.is_offered and len(draft.picks) == 1 and None not in (pick.group, draft.picks[0].group)
            )
        if draft is None or not fits:
            own = draft = Draft(said, self.now.actor, False)

            def asking() -> Asking:
                if is_optional:
                    return Asking.ALWAYS if own.is_hidden else Asking.IF_ANY
                is_open = not own.is_hidden and (own.picks[0].test is None or done is not None)
                return Asking.IF_SEVERAL if is_open else Asking.IF_ANY

            self.menu(
                [own],
                asking,
                done or own.start,
                said,
                (lambda: "Done") if is_optional else None,
                by_verb=True,
            )
            self.begin(own)
        draft.picks.append(pick)
        draft.is_hidden |= is_hidden
        verb = said.removeprefix("Secretly ").partition(" ")[0].capitalize()
        draft.verb = draft.verb or (
            verb if verb in _VERBS and (verb != "Give" or " to " in said) else "Choose"
        )

    def require(self, test: Test, is_cost: bool = False) -> None:
        """An option is not offered without it. Anywhere else, what follows is skipped."""
        draft = self.draft
        if draft is not None and (is_cost or draft.can_pick):
            draft.require(test)
            if draft.is_offered:
                return
        skip = self.now.skip
        self.emit(lambda: Jump(test, skip.at), costs_may_follow=True)

    def said(self, tree: Tree) -> str:
        """A deed's words as an order, for a prompt or a button."""
        part = tree.part
        if part.keys == ["say", QUOTED]:
            return part.tokens[1].text[1:-1] or "Say nothing"
        first, text = part.tokens[0], sliders.marked(part.written)
        if first.key != first.text.casefold() and first.text.isalpha() and first.key not in ("a", "be"):
            rest = (
                text[len(first.text) :].replace(" your ", " the other player's ").replace(" their ", " your ")
            )
            text = first.key + rest
        return text[0].upper() + text[1:]
