import { button, connect, count, emptyState, fill, h, labelled, mount, plural, seatMenus, tellWhenShown } from "../common/dom.js";
import { plot } from "../common/plot.js";

const table = (title, columns, rows) => [
  h("h3", null, title),
  h(".scroll", null, h("table.data", null,
    h("thead", null, h("tr", null, columns.map((name) => h("th", null, name)))),
    h("tbody", null, rows.map(([name, ...cells]) => h("tr", null, h("th", null, name), cells.map((cell) => h("td", null, cell))))),
  )),
];

function render({ model, el }) {
  const root = mount(el, "simulator");
  const link = connect(model, root);
  const games = h("input", { type: "number", value: 2000, min: 1, max: model.get("state").most_games, required: true });
  const seed = h("input", { type: "number", value: 0, min: 0, required: true });
  const rotate = h("input", { type: "checkbox" });
  const bots = seatMenus();
  const run = h("button.primary", { type: "submit" }, "Run");
  const stop = button("Stop", () => link.ask("stop"));
  const progress = h("progress", { "aria-label": "Games simulated" });
  const note = h("p.note", { role: "status" });
  const failure = h(".alert", { hidden: true });
  const invitation = h();
  const results = h(".results");

  function submit(event) {
    event.preventDefault();
    link.ask("run", { games: Number(games.value), seed: Number(seed.value), bots: bots.values(), rotate: rotate.checked });
  }
  const rotation = h("label.check", null, rotate, "Rotate seats");
  const fields = [labelled("Games", games), labelled("Seed", seed), bots, rotation, run, stop];
  fill(root, h("form.row.fields", { onsubmit: submit }, fields), link.alert, failure, progress, note, invitation, results);

  function show() {
    const state = model.get("state");
    const [played, total] = state.progress ?? [0, 1];
    const solo = state.seats.length === 1;
    const hint = `Press Run, and bots will play the design as it stands. You see ${solo ? "how far runs get" : "who wins, how long games last"} and what each card does.`;
    bots.show(solo ? ["Played by"] : state.seats, state.bot_choices);
    rotation.hidden = solo;
    stop.hidden = progress.hidden = !state.progress;
    Object.assign(progress, { max: total, value: played });
    note.textContent = state.progress
      ? `${count(played)} of ${plural(total, "game")}`
      : state.note || model.get("report").caption || "";
    failure.hidden = !state.error;
    failure.textContent = state.error;
    fill(invitation, !note.textContent && !state.error && emptyState("No games yet", hint));
  }

  function showReport() {
    const report = model.get("report");
    const watch = ({ label, rounds, bots, seed }) => button(`${label}: ${plural(rounds, "round")}`, () => link.ask("watch", { bots, seed }));
    fill(
      results,
      report.caption && [
        h(".headline", null, report.headline.map(([name, value, span]) => h("", null, h("span", null, name), h("b", null, value), h("small", null, span)))),
        h(".row", null, h("h3", null, "Watch"), report.games.map(watch)),
        h(".plots", null, report.figures.map((figure) => h(".plot-frame", null, plot(link, figure)))),
        report.events.length > 0 && table("In an average game", ["Event", "Times", "Total amount"], report.events),
        report.columns.length > 1 && table("Each card, in an average game", report.columns, report.rows),
      ],
    );
    show();
  }

  model.on("change:state", show);
  model.on("change:report", showReport);
  showReport();
  return tellWhenShown(root, link);
}

export default { render };
