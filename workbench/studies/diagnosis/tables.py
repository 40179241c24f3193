"""A diagnosis as tables and a chart."""

from collections.abc import Mapping

import pandas as pd

from workbench.charts import style
from workbench.studies.core.result import StudyResult
from workbench.studies.diagnosis import wording
from workbench.studies.diagnosis.diagnosis import Diagnosis
from workbench.studies.diagnosis.symptoms import Symptom

_MOST_CARDS_DRAWN = 30


def add_tables(found: StudyResult, diagnosis: Diagnosis) -> None:
    comparison = diagnosis.comparison
    shown = [each for each in diagnosis.symptoms if not each.card or each.is_edited or each.is_alarming]
    by_label = {wording.label_of(each, comparison): each for each in shown}
    found.tables["Figures"] = table = _table_of(by_label).rename_axis("figure")
    table.attrs["share_rows"] = [
        label for label, each in by_label.items() if wording.is_share(each, comparison)
    ]
    if diagnosis.values:
        cards = _table_of({each.card: each for each in diagnosis.values}).rename_axis("card")
        found.tables["Card values"] = cards
        drawn = cards.head(_MOST_CARDS_DRAWN).sort_values("change", ascending=False, kind="stable")
        figure = style.intervals("Change in card value", drawn["change"], drawn["low"], drawn["high"], "+.1f")
        found.figures["Card values"] = figure.update_xaxes(title="Win-rate points, with 95% intervals")
        labels = [f"{card}'s value" for card in drawn.index]
        for label, card in zip(labels, drawn.index, strict=True):
            found.replays.setdefault(label, comparison.after.evidence(card))
        found.link(figure.data[0], labels)


def _table_of(symptoms: Mapping[str, Symptom]) -> pd.DataFrame:
    rows = {label: (each.was, each.now, *each.change[:3]) for label, each in symptoms.items()}
    return pd.DataFrame.from_dict(rows, "index", columns=["before", "after", "change", "low", "high"])
