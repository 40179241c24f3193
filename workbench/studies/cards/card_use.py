"""How a bot uses each card: in its opening hand, when it holds it, and when it may choose it."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from workbench.designs.snapshot import DesignSnapshot
from workbench.engine.checkpoints import text_code
from workbench.kit import DRAWN, PLAYED
from workbench.kit.moves import Verb
from workbench.kit.nodes import nodes_in
from workbench.kit.state import classes_in
from workbench.simulation.batch import Batch
from workbench.simulation.journals import Journal, Rows
from workbench.studies.core.evidence import Evidence
from workbench.studies.core.measures import team_count
from workbench.studies.core.runner import Runner

_MOST_PICK_ORDERS = 3
_FEWEST_OFFERS = 20
_PICKY = 0.55


class CardUse:
    """Each count is by card, of *hands*: one seat in one game."""

    def __init__(self, runner: Runner, snapshot: DesignSnapshot) -> None:
        self._snapshot, self._count = snapshot, len(snapshot.cards)
        self.sample = runner.sample(
            snapshot, on_batch=self._note, count_events=True, journal=True, offers=True
        )
        self.counts = defaultdict[str, Any](lambda: np.zeros(self._count, np.int64))
        """Of "drawn", "drawn_played", "opening", "opening_won", "offered" and "chosen"."""
        self._picks = defaultdict[int, Any](lambda: np.zeros((2, self._count), np.int64))
        """By the hash of a move's name: how often each card was one of several to choose from, and was chosen."""
        self._seen = defaultdict[int, Any](lambda: np.zeros(2, np.int64))
        """By the same hash: in how many hands a card was offered at all, and was chosen at last."""
        self._examples = np.full((2, self._count), -1)
        """The first game in which a seat used each card and did not win, and in which one won."""

    def _note(self, batch: Batch) -> None:
        journal = batch.journal
        assert journal is not None
        drawn, played, offers = journal.events(DRAWN.name), journal.events(PLAYED.name), journal.offers
        first_moves = np.full(len(batch), np.iinfo(np.int64).max)
        np.minimum.at(first_moves, journal.moves.game, journal.moves.place)
        opening = self._hands(drawn, (drawn.round == 0) | (drawn.place < first_moves[drawn.game]))
        chosen, held = self._hands(offers, offers.amount & 1 == 1), self._hands(drawn)
        found = {
            "drawn": held,
            "drawn_played": np.intersect1d(held, self._hands(played), assume_unique=True),
            "opening": opening,
            "opening_won": opening[self._won(batch, opening)],
            "offered": self._hands(offers),
            "chosen": chosen,
        }
        for name, hands in found.items():
            self.counts[name] += np.bincount(hands % self._count, minlength=self._count)
        self._note_picks(journal)
        self._note_examples(batch, np.union1d(chosen, self._hands(played)))

    def _hands(self, rows: Rows, wanted: Any = True) -> Any:
        """One number for each game, seat and card in the rows."""
        kept = (rows.subject >= 0) & wanted
        return np.unique(
            (rows.game[kept] * self._snapshot.seats + rows.seat[kept]) * self._count + rows.subject[kept]
        )

    def _won(self, batch: Batch, hands: Any) -> Any:
        games, seats = np.divmod(hands // self._count, self._snapshot.seats)
        return batch.winners[games] == seats % team_count(self._snapshot)

    def _note_picks(self, journal: Journal) -> None:
        offers = journal.offers
        decisions = np.searchsorted(journal.moves.place, offers.place)
        for kind in np.unique(offers.amount >> 1).tolist():
            own = offers.amount >> 1 == kind
            is_taken = own & (offers.amount & 1 == 1)
            self._seen[kind] += len(self._hands(offers, own)), len(self._hands(offers, is_taken))
            decision, card = np.divmod(
                np.unique(decisions[own] * self._count + offers.subject[own]), self._count
            )
            is_pick = np.bincount(decision, minlength=len(journal.moves.place)) > 1
            is_pick &= np.bincount(decisions[is_taken], minlength=len(is_pick)) > 0
            self._picks[kind][0] += np.bincount(card[is_pick[decision]], minlength=self._count)
            self._picks[kind][1] += np.bincount(
                offers.subject[is_taken & is_pick[decisions]], minlength=self._count
            )

    def _note_examples(self, batch: Batch, hands: Any) -> None:
        won = self._won(batch, hands)
        for outcome, examples in enumerate(self._examples):
            these = hands[won == outcome]
            cards, firsts = np.unique(these % self._count, return_index=True)
            games = batch.first + these[firsts] // self._count // self._snapshot.seats
            examples[cards] = np.where(examples[cards] < 0, games, examples[cards])

    def evidence(self, name: str, *, won: bool) -> Evidence:
        """A game in which a seat used the card, and if possible had this result."""
        games = self._examples[:, self._snapshot.by_name[name].index]
        return self.sample.evidence(games[int(won)] if games[int(won)] >= 0 else max(games.max(), 0))

    def of(self, count: str, names: list[str]) -> Any:
        return self.counts[count][[self._snapshot.by_name[name].index for name in names]]

    def rates(self, names: list[str]) -> dict[str, Any]:
        """Those that this game has, as columns for these cards."""
        pairs = {
            "win_rate_in_opening_hand": ("opening_won", "opening"),
            "played_when_held": ("drawn_played", "drawn"),
        }
        return {
            column: self.of(part, names) / np.where(self.of(whole, names), self.of(whole, names), np.nan)
            for column, (part, whole) in pairs.items()
            if self.counts[part].any()
        }

    def kind_of_pick(self) -> int:
        """The hash of the commonest move that takes one of several cards, most of which a seat never takes; or 0."""
        kinds = [
            kind for kind in self._commonest_picks() if self._seen[kind][1] <= _PICKY * self._seen[kind][0]
        ]
        return kinds[0] if kinds else 0

    def _commonest_picks(self) -> list[int]:
        offers = {kind: int(counts[0].sum()) for kind, counts in self._picks.items()}
        return sorted(filter(offers.get, offers), key=lambda kind: (-offers[kind], kind))

    def pick_orders(self) -> dict[str, pd.DataFrame]:
        """For each kind of move that chooses among cards, how often each is taken when it is one of several."""
        program = getattr(self._snapshot.settings_for_rules, "program", None)
        verbs = [node.name for node in nodes_in(program) if isinstance(node, Verb)]
        own = [name for cls in classes_in(self._snapshot.rules) for name in dir(cls)]
        methods = {text_code(name) >> 1: name for name in (*own, *verbs)}
        tables = {}
        for kind in self._commonest_picks()[:_MOST_PICK_ORDERS]:
            (offered, taken), names = self._picks[kind], [card.name for card in self._snapshot.cards]
            table = pd.DataFrame({"taken": taken / np.maximum(offered, 1), "times_offered": offered}, names)
            table = table[offered >= _FEWEST_OFFERS].sort_values("taken", ascending=False, kind="stable")
            table.attrs["shares"] = ["taken"]
            if len(table) > 1 and kind in methods:
                tables[f"Pick order: {methods[kind].replace('_', ' ').strip()}"] = table.rename_axis("card")
        return tables
