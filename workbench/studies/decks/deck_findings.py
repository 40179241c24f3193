"""A metagame as findings, tables and figures."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from workbench import stats
from workbench.charts import style
from workbench.simulation.summary import lineup_text
from workbench.studies.core.result import Finding, FoundDeck, Level, StudyResult, names_text, plural
from workbench.studies.decks.archetypes import names_for
from workbench.studies.decks.contest import NOBODY, Build, Contest
from workbench.studies.decks.diversity import DIVERSITY, LOW_DIVERSITY
from workbench.studies.decks.metagame import Archetype, Metagame

_PLAYED = 0.05
"""The least share of an archetype that counts as played."""
_NEARLY = 0.1
"""A deck is good if it comes so near to the best one's win rate against the mix."""


def deck_findings(
    title: str, final: Metagame, confirmations: Sequence[Metagame], searched: int
) -> StudyResult:
    contest, archetypes = final.pairings.contest, final.archetypes()
    builds = [
        build
        for build in dict.fromkeys([*(each.best for each in archetypes), *final.rows, *final.columns])
        if build != NOBODY
    ]
    names = names_for(contest, builds) | {NOBODY: "the game"}
    basis = _basis_of(final, "fresh")
    found = StudyResult(title, contest.snapshot, f"{plural(searched, 'deck')} were tried. Then {basis}")
    diversity = final.diversity()
    found.data = {
        "decks": [_as_data(contest, each, names) for each in archetypes],
        DIVERSITY: diversity.value,
    }
    found.decks = {
        names[each.best]: FoundDeck(
            contest.example(each.best), contest.copies(each.best), _summary(contest, each)
        )
        for each in archetypes
    }
    _add_archetypes(found, final, archetypes, names)
    _add_matchups(found, final, names)
    found.findings = [
        _verdict(contest, archetypes, names, diversity),
        *(_confirmation(each, names) for each in confirmations),
        *_about_cards(found, contest, archetypes, names),
    ]
    if any(rules.is_unbounded for rules in contest.rules.values()):
        text = "The rules set no largest deck, so the search kept to the sizes of your lists. Give the deck `limits`."
        found.findings.append(Finding(Level.FINE, text))
    return found


def _basis_of(metagame: Metagame, deals: str) -> str:
    job = next(iter(metagame.samples.values())).job
    bots = (
        "played by learned, which was taught such decks" if metagame.pairings.can_train else lineup_text(job)
    )
    return f"{plural(metagame.games, 'game')} a pairing and seating, on {deals} deals, {bots}."


def _as_data(contest: Contest, archetype: Archetype, names: dict[Build, str]) -> dict[str, object]:
    sheet, at = contest.snapshot.places[contest.example(archetype.best)]
    row = contest.snapshot.sheets[sheet].rows[at]
    return {
        "name": names[archetype.best],
        "cards": contest.copies(archetype.best),
        "share": round(archetype.share.value, 6),
        "win_rate": archetype.win_rate,
        "side": contest.side_name(archetype.best.side),
        "columns": {key: cell for key, cell in row.items() if key != "name" and cell in archetype.best.kind},
        "saved": archetype.best in contest.saved,
    }


def _summary(contest: Contest, archetype: Archetype) -> str:
    kind = [str(cell) for cell in archetype.best.kind[1:] if cell] or [contest.side_name(archetype.best.side)]
    figures = f"{archetype.share.value:.0%} of the metagame, wins {archetype.win_rate:.0%} against the others"
    return ", ".join(filter(None, [*kind, figures]))


def _verdict(
    contest: Contest, archetypes: Sequence[Archetype], names: dict[Build, str], diversity: stats.Estimate
) -> Finding:
    said = []
    for side in contest.sides:
        played = [each for each in archetypes if each.best.side == side and each.share.value >= _PLAYED]
        whose = f" for {name}" if (name := contest.side_name(side)) else ""
        listed = names_text([f"{names[each.best]} ({each.share.value:.0%})" for each in played])
        if len(played) == 1:
            rivals = ", with others close behind" * (
                diversity.value >= LOW_DIVERSITY and len(contest.sides) == 1
            )
            said.append(f"One deck is best{whose}: {names[played[0].best]}{rivals}.")
        else:
            said.append(f"{len(played)} archetypes are worth playing{whose}: {listed}.")
    figure = f"The metagame's diversity is {diversity.value:.1f} archetypes ({diversity.low:.1f} to {diversity.high:.1f})."
    text, replay = " ".join([*said, figure]), names[archetypes[0].best]
    if diversity.value < LOW_DIVERSITY:
        return Finding(Level.WARNING, text, replay, target=(DIVERSITY, "2", ""))
    return Finding(Level.NOTE, text, replay)


def _confirmation(games: Metagame, names: dict[Build, str]) -> Finding:
    """Against each saved deck; or with two sides, beside each saved deck of its side against those of the other."""
    contest = games.pairings.contest
    build = next(
        each for each in (*games.rows, *games.columns) if each != NOBODY and each not in contest.saved
    )
    peers, rivals = (games.columns, games.rows) if build.side else (games.rows, games.columns)
    peers = [each for each in peers if each != build]
    basis = _basis_of(games, "further fresh")
    if contest.is_symmetric:
        rates = {names[each]: _rate(games.results(build, each)) for each in peers}
        is_better = all(rate.low > 0.5 for rate in rates.values())
        figures = "it wins " + names_text([f"{_text(rate)} against {name}" for name, rate in rates.items()])
    else:
        rates = {
            names[each]: _rate(np.concatenate([games.results(each, rival) for rival in rivals]))
            for each in [build, *peers]
        }
        own, best = rates.pop(names[build]), max(rates, key=lambda name: rates[name].value)
        is_better = own.low > rates[best].high
        against = "" if rivals == [NOBODY] else " against your other side's decks"
        figures = f"it wins {_text(own)}{against}, and {best} wins {_text(rates[best])}"
    is_every = all(each in peers for each in contest.saved if each.side == build.side)
    which = "every saved deck" if is_every else f"the first {len(peers)} saved decks"
    verb = "beats" if is_better else "is not surely better than"
    return Finding(Level.NOTE, f"{names[build]} {verb} {which}: {figures}.", names[build], basis)


def _rate(results: np.ndarray) -> stats.Estimate:
    return stats.share(float(results.sum()), len(results))


def _text(rate: stats.Estimate) -> str:
    return f"{rate.value:.0%} ({rate.low:.0%} to {rate.high:.0%})"


def _about_cards(
    found: StudyResult, contest: Contest, archetypes: Sequence[Archetype], names: dict[Build, str]
) -> Iterator[Finding]:
    """A card is judged only by the good decks that may hold it."""
    best = {
        side: max(each.against_the_mix for each in archetypes if each.best.side == side)
        for side in contest.sides
    }
    good = [each.best for each in archetypes if each.against_the_mix >= best[each.best.side] - _NEARLY]
    counts, cards = np.array([build.counts for build in good]), np.array(contest.snapshot.names)
    may = np.array([contest.rules[build.side, build.kind].most > 0 for build in good])
    is_legal = np.any([rules.most > 0 for rules in contest.rules.values()], axis=0)
    holding = (counts > 0).sum(axis=0)
    staples, unplayed = (
        cards[(holding >= min(may.sum(axis=0).max(), 2)) & (holding == may.sum(axis=0))].tolist(),
        cards[is_legal & (holding == 0)].tolist(),
    )
    table = pd.DataFrame(counts.T, pd.Index(cards, name="card"), [names[build] for build in good])
    found.tables["Copies in the good decks"] = table.iloc[np.argsort(-holding, kind="stable")].loc[
        lambda rows: rows.index.isin(cards[is_legal])
    ]
    found.data |= {"in_every_good_deck": staples, "in_no_good_deck": unplayed}
    basis = f"Of {plural(len(good), 'deck')} within {100 * _NEARLY:.0f} points of the best against the equilibrium mix."
    if staples and len(good) > len(contest.sides):
        yield Finding(
            Level.NOTE, f"In every good deck that may hold it: {names_text(staples, 10)}.", basis=basis
        )
    if unplayed:
        yield Finding(Level.NOTE, f"In no good deck: {names_text(unplayed, 10)}.", basis=basis)


def _add_archetypes(
    found: StudyResult, final: Metagame, archetypes: Sequence[Archetype], names: dict[Build, str]
) -> None:
    rows = {names[each.best]: (*each.share, each.win_rate, each.against_the_mix) for each in archetypes}
    table = pd.DataFrame.from_dict(
        rows, "index", columns=["share", "low", "high", "win_rate", "against_the_mix"]
    )
    table.attrs["shares"] = list(table.columns)
    found.tables["Archetypes"] = table.rename_axis("deck")
    for each in archetypes:
        rivals = [rival for rival in (final.rows if each.best.side else final.columns) if rival != each.best]
        found.replays[names[each.best]] = final.evidence(each.best, (rivals or [each.best])[0])
    figure = style.intervals("Equilibrium share", table["share"], table["low"], table["high"], ".0%")
    found.figures["Archetypes"] = figure
    found.link(figure.data[0], list(table.index))


def _add_matchups(found: StudyResult, final: Metagame, names: dict[Build, str]) -> None:
    contest = final.pairings.contest
    rows, columns = ([names[build] for build in side] for side in (final.rows, final.columns))
    table = pd.DataFrame(
        final.win_rates(),
        pd.Index(rows, name=contest.side_name(0) or "deck"),
        pd.Index(columns, name="against"),
    )
    table.attrs["shares"] = columns
    found.tables["Matchups"] = table
    labels = [[f"{row} against {column}" for column in columns] for row in rows]
    for row, keys in zip(final.rows, labels, strict=True):
        found.replays |= {
            key: final.evidence(row, column) for key, column in zip(keys, final.columns, strict=True)
        }
    figure = found.figures["Matchups"] = style.heat("How often each row wins", table, ".0%", 0.5)
    # Long names stand upright under the table, and would squash its rows.
    figure.update_layout(height=figure.layout.height + 7 * max(map(len, columns)))
    found.link(figure.update_yaxes(autorange="reversed").data[0], labels)
