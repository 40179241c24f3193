"""A study's conclusions as one HTML page that needs nothing else."""

import json
from html import escape
from importlib.resources import files

import pandas as pd

from workbench.designs.versions import label_of
from workbench.studies.core.result import StudyResult, table_text

_POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:"


def page_of(found: StudyResult) -> str:
    from plotly.offline import get_plotlyjs

    recipes = {key: evidence.recipe(found.snapshot) for key, evidence in found.replays.items()}
    recipes = {key: recipe or "that design's own play()" for key, recipe in recipes.items()}
    findings = "".join(
        f'<li class="{finding.level.name.lower()}"><b>{finding.level.name.capitalize()}</b><div>{escape(finding.text)}'
        + f"<small>Why: {escape('; then '.join(finding.why))}.</small>" * bool(finding.why)
        + f"<small>{escape(finding.basis)}</small>" * bool(finding.basis)
        + (
            f"<details><summary>Replay it</summary><code>{escape(recipes[finding.replay])}</code></details>"
            if finding.replay
            else ""
        )
        + "</div></li>"
        for finding in found.findings
    )
    patches = "".join(
        f"<p><b>{escape(name)}</b><br><code>design.update({escape(repr(dict(patch)))})</code></p>"
        for name, patch in found.patches.items()
    )
    data = {
        "figures": [json.loads(figure.to_json()) for figure in found.figures.values()],
        "recipes": recipes,
    }
    inert = json.dumps(data).replace("<", "\\u003c")  # so that no text can close its script
    title, assets = escape(f"{found.snapshot.title}: {found.title}"), files("workbench.studies.reporting")
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><link rel="icon" href="data:,">
<title>{title}</title><style>{assets.joinpath("report.css").read_text(encoding="utf-8")}</style>
<main><h1>{title}</h1><p class="faint">Version {escape(label_of(found.snapshot))}. {escape(found.caption)}</p>
<ol>{findings}</ol>{patches}<div id="figures"></div><p id="recipe" hidden></p>
{"".join(map(_table, found.tables.items()))}</main>
<script type="application/json" id="data">{inert}</script>
<script>{get_plotlyjs() if found.figures else ""}</script>
<script>{assets.joinpath("report.js").read_text(encoding="utf-8")}</script></html>
"""


def _table(named: tuple[str, pd.DataFrame]) -> str:
    headings, rows = table_text(named[1], len(named[1]))
    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    return (
        f"<details><summary>{escape(named[0])}</summary><div><table><tr>{head}</tr>{body}</table></div></details>"
        if rows
        else ""
    )
