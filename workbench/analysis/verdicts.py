"""A plain verdict on two designs, from the differences between their games."""

from collections.abc import Mapping

from workbench.analysis.intervals import Contrast, holm

TOO_CLOSE = "too close to tell"


def verdicts_of(gaps: Mapping[str, Contrast]) -> dict[str, str]:
    """ "higher", "lower" or TOO_CLOSE for each measure, allowing for how many there are."""
    real = holm([gap.p for gap in gaps.values()])
    return {
        name: TOO_CLOSE if not is_real else "higher" if gap.value > 0 else "lower"
        for (name, gap), is_real in zip(gaps.items(), real, strict=True)
    }


def verdict_text(gaps: Mapping[str, Contrast], shares: Mapping[str, bool], identical: bool) -> str:
    """`gaps` are by label, and `shares` says which are shares of the games."""
    if identical:
        return "No difference: every game went the same way."
    said = [
        f"{label} {'up' if verdict == 'higher' else 'down'} "
        + (
            f"{abs(100 * gaps[label].value):.1f} points"
            if shares[label]
            else f"{abs(gaps[label].value):,.2f}"
        )
        for label, verdict in verdicts_of(gaps).items()
        if verdict != TOO_CLOSE
    ]
    return (
        "; ".join(said) + "."
        if said
        else "Too close to tell: no measure moved by more than luck would move it."
    )
