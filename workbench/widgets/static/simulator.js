import { button, connect, count, fill, h, labelled, mount, plural, seatMenus } from "./dom.js";
import { plot } from "./plot.js";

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
  const results = h(".results");

  function submit(event) {
    event.preventDefault();
    link.ask("run", { games: Number(games.value), seed: Number(seed.value), bots: bots.values(), rotate: rotate.checked });
  }
  const fields = [labelled("Games", games), labelled("Seed", seed), bots, h("label.check", null, rotate, "Rotate seats"), run, stop];
  fill(root, h("form.row.fields", { onsubmit: submit }, fields), link.alert, progress, note, results);

  function show() {
    const state = model.get("state");
    const [played, total] = state.progress ?? [0, 1];
    bots.show(state.seats, state.bot_choices);
    stop.hidden = progress.hidden = !state.progress;
    Object.assign(progress, { max: total, value: played });
    note.textContent = state.progress
      ? `${count(played)} of ${plural(total, "game")}`
      : state.note || model.get("report").caption || "Run a simulation to see who wins, how long games last and what each card does.";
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
        report.columns.length > 1 && [
          h("h3", null, "Each card, in an average game"),
          h(".scroll", null, h("table.data", null,
            h("thead", null, h("tr", null, report.columns.map((name) => h("th", null, name)))),
            h("tbody", null, report.rows.map(([name, ...cells]) => h("tr", null, h("th", null, name), cells.map((cell) => h("td", null, cell))))),
          )),
        ],
      ],
    );
    show();
  }

  model.on("change:state", show);
  model.on("change:report", showReport);
  showReport();
}

export default { render };
