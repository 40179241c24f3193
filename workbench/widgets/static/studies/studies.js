import { button, connect, count, download, emptyState, fill, h, labelled, mount, plural, rebuild, seatMenus, segments, tellWhenShown } from "../common/dom.js";
import { form } from "./form.js";
import { plot } from "../common/plot.js";

const LEVELS = { broken: "Broken", warning: "Warning", note: "Note", fine: "Fine" };
const MOST_CHANGES_SHOWN = 12;

function answerView(answer, link) {
  const replay = (key) => link.ask("replay", { key });
  const watch = (key) => answer.replays.includes(key) && button("Replay", () => replay(key), { "aria-label": `Replay: ${key}` });
  const patch = ([key, changes]) =>
    h("li", null, h(".grow", null, h("b", null, key), h(".help", null, changes.slice(0, MOST_CHANGES_SHOWN).join(", "), changes.length > MOST_CHANGES_SHOWN && ` and ${changes.length - MOST_CHANGES_SHOWN} more`)),
      button("Apply", () => link.ask("apply", { key }), { className: "wb-primary", "data-patch": key, "aria-label": `Apply: ${key}` }));
  const table = ([name, headings, rows, length, isProse], at) =>
    h("details", { open: !at && (isProse || length <= 15) }, h("summary", null, name, length > rows.length && ` (the first ${rows.length} of ${count(length)})`),
      h(".scroll", null, h(isProse ? "table.data.prose" : "table.data", null,
        h("thead", null, h("tr", null, headings.map((heading) => h("th", null, heading)), h("td"))),
        h("tbody", null, rows.map(([label, ...cells]) => h("tr", null, h("th", null, label), cells.map((cell) => h("td", null, cell)), h("td", null, watch(label))))))));
  return [
    h("ul.findings", { "aria-label": "Findings" }, answer.findings.map(([level, text, key, basis]) =>
      h("li", { "data-level": level }, h("span.level", null, LEVELS[level]), h("span.grow", null, text, basis && h("small.help", null, basis)), watch(key)))),
    h("ul.findings.patches", null, Object.entries(answer.patches).map(patch)),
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
  const tabs = h();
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

  function submit(event) {
    event.preventDefault();
    link.ask("run", { values: inputs.read(), games: games.value, seed: seed.value, bots: bots.values(), rotate: rotate.checked });
  }
  const asking = h("form.asking", { onsubmit: submit }, tabs, question, own,
    h(".row.fields", null, ...numbers, bots, rotation, h("button.primary", { type: "submit" }, "Run"), stop));
  fill(root, asking, link.alert, failure, progress, status, stale, invitation, answer);

  function show() {
    const state = model.get("state");
    const { stage, played, expected, error } = model.get("progress");
    asking.hidden = invitation.hidden = !state.titles?.length;
    if (!state.titles) return;
    rebuild(tabs, state.titles, () => segments("Question", state.titles, (title) => link.ask("open_study", { title })));
    tabs.hidden = state.titles.length < 2;
    tabs.firstChild.show(state.title);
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
  }

  function showAnswer() {
    fill(answer, model.get("answer").title && answerView(model.get("answer"), link));
    show();
  }

  model.on("change:state", show);
  model.on("change:progress", show);
  model.on("change:answer", showAnswer);
  showAnswer();
  return tellWhenShown(root, link);
}

export default { render };
