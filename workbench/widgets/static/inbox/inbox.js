import { button, connect, count, download, emptyState, fill, h, labelled, mount, plural, rebuild, segments, setOptions, when } from "../common/dom.js";
import { dropZone } from "./dropping.js";

const RATES = "People and bots";
const LOOK_EVERY = 3000;

function render({ model, el }) {
  const root = mount(el, "inbox");
  const link = connect(model, root);
  let pane = "Comments";
  const look = () => root.clientWidth && !document.hidden && link.ask("look", { version: version.value }, { merge: "look", quiet: true });
  const workOutRates = () => pane === RATES && link.ask("rates");
  const version = h("select", { onchange: () => (look(), workOutRates()) });
  const tabs = segments("What to read", ["Comments", "Ratings", "Games", "Suggestions", RATES], (name) => ((pane = name), workOutRates(), show()));
  const [headline, body] = [h(".headline"), h()];
  const replay = (game, comment = null) => game && button("Replay", () => link.ask("replay", { game, comment }));
  const entry = (row, about, text, ...actions) =>
    h("li", null, h(".grow", null, h("b", null, about), text && h("p", null, text), h(".help", null, [row.name ?? row.players, when(row.sent ?? row.began), `version ${row.version}`].filter(Boolean).join(" · "))), h(".row", null, actions));

  function suggestion(row) {
    const lines = [...row.left_out, ...((row.is_compared && model.get("worked")[row.suggestion]?.lines) || [])];
    const ask = (request) => () => link.ask(request, { suggestion: row.suggestion });
    return entry(row, row.changes, [row.text, lines.length > 0 && h("span.compared", null, lines.join("\n"))],
      !row.status && button("Compare", ask("compare")), button(row.status || "Apply", ask("apply"), { className: "wb-primary", disabled: Boolean(row.status) }));
  }
  const entries = {
    Comments: (row) => entry(row, row.card || row.moment, row.text, replay(row.game, row.comment)),
    Ratings: (row) => entry(row, h("span", { role: "img", "aria-label": `${row.stars} of 5 stars` }, "★".repeat(row.stars).padEnd(5, "☆")), row.text, replay(row.game)),
    Games: (row) => entry(row, `Game ${row.game}: ${row.winner ? `won by ${row.winner}` : row.result}, round ${row.rounds}`, row.setup, replay(row.game)),
    Suggestions: suggestion,
  };

  function rates({ lines = [], tables = [] } = {}) {
    const table = ([headings, rows]) => rows.length > 0 && h(".scroll", null, h("table.data", null,
      h("thead", null, h("tr", null, headings.map((heading) => h("th", null, heading)))), h("tbody", null, rows.map((cells) => h("tr", null, cells.map((cell) => h("td", null, cell)))))));
    const hasAny = tables.some(([, rows]) => rows.length);
    return [h("p.note", null, lines[0] ?? (hasAny ? "People's finished games, with 95% intervals, beside the usual bot in the same seats." : "Nobody has finished a game yet.")), h(".results", null, tables.map(table))];
  }

  function show() {
    const { versions = [], counts, stars, rows, error } = model.get("state");
    setOptions(version, [["", "All"], ...versions.map((name) => [name, name])], version.value);
    tabs.show(pane);
    if (!rows) return rebuild(body, [error], () => h(error ? ".alert" : "p.note", null, error ?? "Reading…"));
    const figure = (value, label) => h("", null, h("b", null, value), h("span", null, label));
    const tally = (things) => figure(count(counts[things]), counts[things] === 1 ? things.slice(0, -1) : things);
    fill(headline, tally("Games"), figure(stars ? `${stars} of 5` : "–", counts.Ratings ? `From ${plural(counts.Ratings, "rating")}` : "Rating"), tally("Comments"), tally("Suggestions"));
    rebuild(body, [pane, rows[pane], model.get("worked")], () =>
      pane === RATES ? rates(model.get("worked").rates)
      : rows[pane].length ? [h("ul.mail", { "aria-label": pane }, rows[pane].map(entries[pane])), counts[pane] > rows[pane].length && h("p.note", null, "These are the latest. The download has them all.")]
      : emptyState(`No ${pane.toLowerCase()} yet`, ...(document.body.dataset.voila ? ["Get a link or publish a site under Playtest. What people play and say arrives here."] : ["Call ", h("code", null, "design.publish()"), " or run ", h("code", null, "workbench serve --share"), " to reach your playtesters."])));
  }

  fill(root, headline, dropZone(root, link), h(".row.fields", null, tabs, h("span.grow"), labelled("Version", version), button("Download CSV", async () => download(await link.ask("csv"), "inbox.zip"))), link.alert, body);
  model.on("change:state", show);
  model.on("change:worked", show);
  show();
  const timer = setInterval(look, LOOK_EVERY);
  const sizes = new ResizeObserver(look);
  sizes.observe(root);
  return () => {
    clearInterval(timer);
    sizes.disconnect();
  };
}

export default { render };
