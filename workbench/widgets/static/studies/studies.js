import { button, connect, count, download, emptyState, fill, h, labelled, mount, plural, rebuild, seatMenus, segments, tellWhenShown } from "../common/dom.js";
import { findingsList, patchList, versionSaver } from "../common/findings.js";
import { form } from "./form.js";
import { plot } from "../common/plot.js";

function answerView(answer, link, saver, fix) {
  const replay = (key) => link.ask("replay", { key });
  const watch = (key) => answer.replays.includes(key) && button("Replay", () => replay(key), { "aria-label": `Replay: ${key}` });
  const deck = ([name, summary, copies]) =>
    h("li", null, h("b", null, name), h(".help", null, summary),
      h("ul", null, copies.map(([card, number]) => h("li", null, h("span.faint", null, number), " ", card))),
      h(".row", null, button("Save deck", () => link.ask("save_deck", { key: name }), { "data-deck": name, "aria-label": `Save deck: ${name}` }), watch(name)));
  const table = ([name, headings, rows, length, isProse], at) =>
    h("details", { open: !at && (isProse || length <= 15) }, h("summary", null, name, length > rows.length && ` (the first ${rows.length} of ${count(length)})`),
      h(".scroll", null, h(isProse ? "table.data.prose" : "table.data", null,
        h("thead", null, h("tr", null, headings.map((heading) => h("th", null, heading)), h("td"))),
        h("tbody", null, rows.map(([label, ...cells]) => h("tr", null, h("th", null, label), cells.map((cell) => h("td", null, cell)), h("td", null, watch(label))))))));
  return [
    findingsList(answer.findings, watch, fix),
    patchList(answer.patches, (key) => link.ask("apply", { key })),
    saver,
    answer.decks.length > 0 && h("ul.found-decks", { "aria-label": "Decks found" }, answer.decks.map(deck)),
    h(".row", null, h("p.help.grow", null, answer.caption, answer.figures.length > 0 && " Click any bar or point to replay a game behind it."),
      button("Save as a page", async () => download(await link.ask("report"), `${answer.title.toLowerCase()}.html`))),
    h(".plots", null, answer.figures.map((figure) => h(".plot-frame", null, plot(link, figure, replay)))),
    answer.tables.map(table),
  ];
}

function render({ model, el }) {
  const root = mount(el, "studies");
  const link = connect(model, root);
  const typed = {};
  let inputs = form([]);
  const tabs = h(".steps");
  const question = h("h3");
  const own = h();
  const games = h("input", { type: "text", inputMode: "numeric", placeholder: "usual" });
  const seed = h("input", { type: "text", inputMode: "numeric", value: "0" });
  const numbers = [labelled("Games", games), labelled("Seed", seed)];
  const rotate = h("input", { type: "checkbox" });
  const rotation = h("label.check", null, rotate, "Rotate seats");
  const bots = seatMenus();
  const stop = button("Stop", () => link.ask("stop"));
  const progress = h("progress", { "aria-label": "Progress" });
  const status = h("p.note", { role: "status" });
  const failure = h(".alert", { hidden: true });
  const invitation = emptyState("No answer yet", "Press Run, and bots will play until they have one. Each finding opens a game that shows it.");
  const stale = h("p.alert.stale", { role: "status", hidden: true }, "Out of date: the design has changed since this answer. Run it again.");
  const answer = h(".results");

  const saver = versionSaver(link);

  const run = (values, count) => link.ask("run", { values, games: count, seed: seed.value, bots: bots.values(), rotate: rotate.checked });
  function submit(event) {
    event.preventDefault();
    run(inputs.read(), games.value);
  }

  /** Ask Tune to aim for a finding's target, and for those that the design already has. */
  function fixButton([name, low, high]) {
    const { titles, targets } = model.get("state");
    return titles?.includes("Tune") && button("Find a fix", async () => {
      typed.Tune = { targets: [{ name, low, high }, ...targets.filter((row) => row.name !== name)], move: [] };
      games.value = "";
      if (!(await link.ask("open_study", { title: "Tune" })).error) run(typed.Tune, "");
    });
  }
  const asking = h("form.asking", { onsubmit: submit }, tabs, question, own,
    h(".row.fields", null, ...numbers, bots, rotation, h("button.primary", { type: "submit" }, "Run"), stop));
  fill(root, asking, link.alert, failure, progress, status, stale, invitation, answer);

  function show() {
    const state = model.get("state");
    const { stage, played, expected, error } = model.get("progress");
    asking.hidden = invitation.hidden = !state.titles?.length;
    if (!state.titles) return;
    rebuild(tabs, state.steps, () => state.steps.map(([step, titles]) =>
      h("", null, h(".help", null, step), segments(step, titles, (title) => link.ask("open_study", { title })))));
    tabs.hidden = state.titles.length < 2;
    for (const step of tabs.children) step.lastChild.show(state.title);
    saver.show(state.applied.length > 0, state.edited);
    question.textContent = state.question;
    rebuild(own, [state.title, state.form], () => {
      typed[inputs.study] = inputs.read();
      return (inputs = Object.assign(form(state.form, typed[state.title]), { study: state.title }));
    });
    bots.show(state.seats.length === 1 ? ["Played by"] : state.seats, state.bot_choices);
    for (const input of [...numbers, bots]) input.hidden = !state.uses_bots;
    rotation.hidden = state.seats.length === 1 || !state.uses_bots;
    stop.hidden = progress.hidden = !stage;
    if (expected) Object.assign(progress, { max: Math.max(expected, played), value: played });
    else progress.removeAttribute("value");
    const others = state.running.filter((title) => title !== state.title);
    status.textContent = [stage && (played ? `${stage}: ${plural(played, "game")} so far` : stage), others.length && `Still running: ${others.join(", ")}`].filter(Boolean).join(". ");
    stale.hidden = !state.stale;
    status.hidden = !status.textContent;
    invitation.hidden = Boolean(stage || error || model.get("answer").title);
    failure.hidden = !error;
    failure.textContent = error ?? "";
    root.toggleAttribute("data-running", Boolean(stage));
    for (const apply of answer.querySelectorAll("[data-patch]")) {
      apply.disabled = state.applied.includes(apply.dataset.patch);
      apply.textContent = apply.disabled ? "Applied" : "Apply";
    }
    for (const save of answer.querySelectorAll("[data-deck]")) {
      save.disabled = state.kept_decks.includes(save.dataset.deck);
      save.textContent = !save.disabled ? "Save deck" : state.edited ? "In your decks" : "Saved";
    }
  }

  function showAnswer() {
    fill(answer, model.get("answer").title && answerView(model.get("answer"), link, saver, fixButton));
    show();
  }

  model.on("change:state", show);
  model.on("change:progress", show);
  model.on("change:answer", showAnswer);
  showAnswer();
  return tellWhenShown(root, link);
}

export default { render };
