// The live balance: each figure with its 95% interval, beside the saved design's.
import { count, fill, h, plural, seatMenus } from "../common/dom.js";

const number = (value, unit) => (unit === "%" ? (100 * value).toFixed(1) : value.toFixed(2));

function estimate(kind, figures, unit) {
  if (!figures) return h(`td.${kind}`, null, h("b", null, "…"), h("small", null, "\u00a0"));
  const [value, low, high] = figures.map((figure) => number(figure, unit));
  return h(`td.${kind}`, null, h("b", null, value + unit), h("small", null, `${low}–${high}`));
}

/** The intervals on a line: the edited design above, the saved one below. */
function intervals({ now, saved, unit }) {
  const most = unit === "%" ? 1 : 1.25 * Math.max(now?.[2] ?? 0, saved?.[2] ?? 0, 1);
  const mark = (kind, figures) => {
    if (!figures) return null;
    const element = h(`i.mark.mark-${kind}`);
    element.style.left = `${(100 * Math.max(figures[1], 0)) / most}%`;
    element.style.width = `${(100 * (figures[2] - figures[1])) / most}%`;
    return element;
  };
  return h(".track", { "aria-hidden": true, "data-unit": unit }, mark("now", now), mark("saved", saved));
}

function histogram({ now, saved, axis }) {
  const tallest = Math.max(...now, ...(saved ?? []), 1e-9);
  const bar = (kind, share) => {
    const element = h(`i.bar-${kind}`);
    element.style.height = `${(100 * share) / tallest}%`;
    return element;
  };
  return [
    h(".histogram", { "aria-hidden": true }, now.map((share, at) => h("", null, saved && bar("saved", saved[at]), bar("now", share)))),
    h(".axis", null, axis.map((words) => h("span", null, words))),
  ];
}

export function balancePanel(useBots) {
  const progress = h("progress", { "aria-label": "Games simulated" });
  const status = h(".status");
  const figures = h("table.figures");
  const verdict = h(".live-verdict", { role: "status" });
  const lengths = h(".lengths");
  const problem = h(".alert", { hidden: true });
  const note = h(".help.slow-note");
  const source = h(".help.played-by");
  const menus = seatMenus(useBots);
  const element = h("section.balance", { "aria-label": "Live balance" }, h("h3", null, "Live balance"), status, progress, problem, figures, verdict, lengths, menus, source, note);

  let progressLabel = "How far runs get";

  /** `balance` is null until there are figures for the design as it is on the page. */
  element.show = (state, balance) => {
    if (balance?.rows && state.teams.length === 1) progressLabel = balance.rows.at(-2).label;
    const solo = ["Victories", "Defeats", "Unfinished", progressLabel];
    const shared = [...state.teams.map((team) => `${team} wins`), "Draws", "Unfinished"];
    const labels = [...(state.teams.length === 1 ? solo : shared), "Mean rounds"];
    const rows = balance?.rows ?? labels.map((label) => ({ label }));
    menus.show(state.seats.length === 1 ? ["Played by"] : state.seats, state.bot_choices, state.bots);
    menus.hidden = state.bot_choices.length < 2;
    element.dataset.games = balance?.games ?? 0;
    element.toggleAttribute("data-done", Boolean(balance?.done));
    if (balance) note.textContent = balance.note;
    source.textContent = state.source;
    problem.hidden = !balance?.error;
    problem.textContent = balance?.error ?? "";
    Object.assign(progress, { max: balance?.target ?? 1, value: balance?.games ?? 0 });
    const saved = balance?.saved_games ? `, and ${count(balance.saved_games)} of the saved design` : "";
    status.textContent = balance?.rows ? `${plural(balance.games, "game")}${saved}` : balance ? "Stopped" : "Simulating…";
    const compared = state.edited && !balance?.saved_fails;
    fill(
      figures,
      h("thead", null, h("tr", null, h("th", null, "With 95% intervals"), h("th.now", null, state.edited ? "Edited" : "Saved"), compared && h("th.saved", null, "Saved"))),
      h("tbody", null, rows.map((row) =>
        h("tr", { "data-measure": row.label }, h("th", null, row.label, intervals(row)), estimate("now", row.now, row.unit), compared && estimate("saved", row.saved, row.unit)),
      )),
    );
    const [sentence, ...spans] = balance?.verdict ?? [];
    figures.hidden = lengths.hidden = !problem.hidden;
    verdict.hidden = !state.edited || !problem.hidden;
    fill(verdict, h("b", null, sentence), spans.map((span) => h(".help", null, span)));
    fill(lengths, balance?.lengths && histogram(balance.lengths));
  };
  return element;
}
