// The live diagnosis: what the unsaved edits broke, why, the smallest fix, and how the cards' values moved.
import { button, fill, h, rebuild } from "../common/dom.js";
import { findingsList, gistOf, patchList, versionSaver } from "../common/findings.js";

const signed = (number) => `${number < -0.05 ? "−" : "+"}${Math.abs(number).toFixed(1)}`;

function valueChart(values, cards) {
  const reach = Math.max(5, ...values.map(([, , , low, high]) => Math.max(-low, high)));
  const place = (number) => 50 + (50 * number) / reach;
  const span = (kind, from, to) => {
    const element = h(`i.${kind}`);
    Object.assign(element.style, { left: `${place(Math.min(from, to))}%`, width: `${Math.abs(place(to) - place(from))}%` });
    return element;
  };
  const row = ([card, edited, change, low, high]) =>
    h("tr", { "data-edited": edited || null, "data-sure": low > 0 || high < 0 || null, title: `${signed(low)} to ${signed(high)}` },
      h("th", null, card), h("td", null, h(".moved", { "aria-hidden": true }, span("moved-bar", 0, change), span("moved-interval", low, high))), h("td", null, signed(change)));
  return [
    h("h4", null, "How each card's value moved"),
    h(".scroll", { tabIndex: 0 }, h("table", null, h("tbody", null, values.map(row)))),
    h(".help", null, "In win-rate points, with 95% intervals.", cards > values.length && ` The ${values.length} of ${cards} that moved most surely.`),
  ];
}

export function diagnosisPanel(link, edit) {
  const status = h(".status", { role: "status" });
  const progress = h("progress", { "aria-label": "Diagnosing" });
  const problem = h(".alert");
  const findings = h();
  const values = h(".value-moves");
  const caption = h("p.help");
  const saver = versionSaver(link);
  const element = h("section.diagnosis", { "aria-label": "Diagnosis" }, h("h3", null, "Diagnosis"), status, progress, problem, h(".diagnosis-body", null, h("", null, findings, saver), values), caption);
  element.pointer = button("", () => element.scrollIntoView({ behavior: "smooth", block: "nearest" }), { className: "wb-to-diagnosis" });

  /** `found` is null until there is news of the design as it is on the page. */
  element.show = (state, found) => {
    const { stage = "Playing both designs", error, findings: listed = [], patches = {}, replays = [] } = (state.edited && found) || {};
    const replay = (key, label) => replays.includes(key) && button(label, () => link.ask("replay", { key }), { "aria-label": `Replay: ${key}` });
    const watch = (key) => state.can_replay && [replay(key, "Replay"), replay(`${key}, before`, "Before")];
    status.textContent = !state.edited ? "Drag a slider. Bots will say what broke and why, and find the smallest fix." : stage && `${stage}…`;
    progress.hidden = !(state.edited && stage);
    element.toggleAttribute("data-done", Boolean(state.edited && !stage));
    problem.hidden = !error;
    problem.textContent = error ?? "";
    rebuild(findings, [listed, patches, found?.ticket], () => [findingsList(listed, watch), patchList(patches, () => edit("apply_fix", { ticket: found.ticket }))]);
    const moved = (state.edited && found?.values) || [];
    rebuild(values, moved, () => moved.length > 0 && valueChart(moved, found.cards));
    fill(caption, state.edited && found?.caption);
    saver.show(Boolean(found?.is_sound), state.edited);
    element.pointer.hidden = !listed.length;
    element.pointer.textContent = listed.length ? `${gistOf(listed[0][1]).replace(/\.$/, "")} ↓` : "";
  };
  return element;
}
