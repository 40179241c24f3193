import { button, connect, emptyState, fill, h, mount, plural, rebuild, showSvg, tellWhenShown } from "../common/dom.js";

const percent = (share) => `${(100 * share).toFixed(1)}%`;

function render({ model, el }) {
  const root = mount(el, "bots");
  const link = connect(model, root);
  const train = button("Train", () => link.ask("train", { fresh: false }), { className: "wb-primary" });
  const stop = button("Stop", () => link.ask("stop"));
  const warning = h(".row", { hidden: true }, h("span", null, "It will forget all that it has learned."),
    button("Forget it and train", () => ((warning.hidden = true), link.ask("train", { fresh: true }))),
    button("Keep it", () => (warning.hidden = true)));
  const afresh = button("Start again", () => (warning.hidden = false));
  const status = h("span.faint", { role: "status" });
  const progress = h("progress", { "aria-label": "Training" });
  const failure = h(".alert", { hidden: true });
  const invitation = emptyState("No trained bot yet", "Press Train, and a bot teaches itself this game by playing it. It needs nothing from you, and sees only what a player sees.");
  const standing = h("p");
  const notes = h(".help");
  const curve = h(".strength");
  const rivals = h();
  fill(root, h(".row", null, train, stop, afresh, status), warning, link.alert, failure, progress, notes, invitation, standing, h(".bots-body", null, curve, rivals));

  function show() {
    const state = model.get("state");
    const { running, beats = [] } = state;
    if (!state.notes) return;
    train.textContent = state.standing ? "Train more" : "Train";
    train.hidden = Boolean(running);
    afresh.hidden = Boolean(running) || !state.standing;
    warning.hidden ||= afresh.hidden;
    stop.hidden = progress.hidden = !running;
    status.textContent = running ? `${running.stage}: ${plural(running.games, "game")} this time` : "";
    failure.hidden = !state.error;
    failure.textContent = state.error;
    invitation.hidden = Boolean(running || state.standing);
    standing.textContent = state.standing ? state.standing + (state.fits ? "" : " The design has changed since. It adapts when you ask a question.") : "";
    fill(notes, state.notes.map((note) => h("p", null, note)));
    showSvg(curve, state.curve ?? "");
    rebuild(rivals, [beats, state.solo], () => beats.length > 0 && h("table.data", null,
      h("thead", null, h("tr", null, ["Against", state.solo ? "Does better in" : "It wins", "95% interval"].map((name) => h("th", null, name)))),
      h("tbody", null, beats.map(([name, [value, low, high]]) =>
        h("tr", null, h("th", null, name), h("td", null, percent(value)), h("td", null, `${percent(low)} to ${percent(high)}`))))));
  }

  model.on("change:state", show);
  show();
  return tellWhenShown(root, link);
}

export default { render };
