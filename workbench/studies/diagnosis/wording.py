"""Symptoms and their causes in a designer's words."""

from workbench.engine.referee import teams_of
from workbench.stats import Contrast
from workbench.studies.core.measures import events_of, plays_cards
from workbench.studies.core.result import names_text
from workbench.studies.diagnosis import early_leads
from workbench.studies.diagnosis.blame import Blame
from workbench.studies.diagnosis.comparison import Comparison
from workbench.studies.diagnosis.edit import Edit
from workbench.studies.diagnosis.profile import Kind
from workbench.studies.diagnosis.reasons import wording
from workbench.studies.diagnosis.symptoms import Symptom


def label_of(symptom: Symptom, comparison: Comparison) -> str:
    """The name of its figure."""
    kind, name = symptom.figure
    if kind is Kind.MEASURE:
        names = {"wins_0": "The share of victories", "choices": "The number of real choices a round"}
        names |= {"rounds": "The mean number of rounds", "unfinished": "The share of unfinished games"}
        names |= {"draws": "The share of draws"}
        return {each.name: each.label for each in comparison.targets}.get(name) or names[name]
    if kind is Kind.SEAT:
        return f"{teams_of(comparison.edit.after)[int(name)]}'s share of the wins"
    if kind is Kind.LEAD:
        return "An early leader's edge"
    return f"{name}'s value" if kind is Kind.VALUE else f"{name}'s share of the cards {_verb(comparison)}"


def is_share(symptom: Symptom, comparison: Comparison) -> bool:
    if symptom.fault == "target":
        return next(each.is_share for each in comparison.targets if each.name == symptom.figure.name)
    return symptom.fault not in ("strong", "weak", "length", "choices")


def move_text(symptom: Symptom, comparison: Comparison, change: Contrast | None = None) -> str:
    """As in "+4.0 points (+2.5 to +5.5)". `change` is by default the symptom's own."""
    scale, change = 100 if is_share(symptom, comparison) else 1, change or symptom.change
    value, low, high = (f"{scale * each:+z,.1f}" for each in change[:3])
    return f"{value}{' points' * (scale > 1 or symptom.figure.kind is Kind.VALUE)} ({low} to {high})"


def figures_text(symptom: Symptom, comparison: Comparison) -> str:
    form = "{:z.1%}" if is_share(symptom, comparison) else "{:z,.1f}"
    was, now = form.format(symptom.was), form.format(symptom.now)
    moved = f"went from {was} to {now}"
    if symptom.card and symptom.card not in comparison.edit.old_names:
        moved = (
            f"is {now}, against {was} for {'a typical' if symptom.fault == 'dead' else 'the best other'} card"
        )
    return f"{label_of(symptom, comparison)} {moved}, {move_text(symptom, comparison)}."


def symptom_text(symptom: Symptom, comparison: Comparison, games: int, blame: Blame | None) -> str:
    """`blame` is None until it is known."""
    parts = [_headline(symptom, comparison, games), figures_text(symptom, comparison)]
    if blame and blame.together:
        value, low, high = blame.together[:3]
        parts[0] = f"{symptom.card} and {blame.partner} are too strong together."
        parts.append(
            f"The pair is worth {value:.1f} points ({low:.1f} to {high:.1f}) more than its cards apart."
        )
    return " ".join([*parts, *([blame_text(blame, comparison.edit)] if blame else [])])


def blame_text(blame: Blame, edit: Edit) -> str:
    if blame.parts:
        return f"Cause: {names_text([str(part) for part in blame.parts])}."
    return "Cause: the change to the rules." if edit.has_new_rules else "No single change is the cause."


def _headline(symptom: Symptom, comparison: Comparison, games: int) -> str:
    card, has_risen, name = symptom.card, symptom.change.value > 0, symptom.figure.name
    match symptom.fault:
        case "strong":
            return f"{card} is too strong."
        case "weak":
            return f"{card} is now worth little or no more than a blank card."
        case "dead":
            return f"{card} is a dead card: it is {'hardly ever' if symptom.now > 1e-9 else 'never'} {_verb(comparison)}."
        case "seat":
            team = teams_of(comparison.edit.after)[int(name)]
            return f"{team} has {'an unfair advantage' if has_risen else 'too little chance'}."
        case "difficulty":
            return f"The game is much {'easier' if has_risen else 'harder'}."
        case "stall":
            return (
                "Games stall until the round limit." if name == "unfinished" else "Too many games are drawn."
            )
        case "length":
            return "Games drag on." if has_risen else "Games end much sooner."
        case "choices":
            return "There is much less to decide."
        case "target":
            return f"Your target of {next(each.wanted for each in comparison.targets if each.name == name)} is now missed."
        case "runaway":
            return f"The leader runs away: {_lead_text(comparison, games)}."


def _lead_text(comparison: Comparison, games: int) -> str:
    lead = comparison.after.play(comparison.runner, games).lead
    assert lead is not None
    events = {event.name: event for event in events_of(comparison.edit.after)}
    if lead.event == early_leads.SCORE or lead.event not in events:
        who = "is ahead"
    else:
        who = f"has the {'most' if lead.way > 0 else 'least'} of {wording(events[lead.event])}"
    return f"whoever {who} after a third of the game wins {lead.win_rate:.0%} of the time"


def _verb(comparison: Comparison) -> str:
    return "played" if plays_cards(comparison.edit.after) else "chosen"
