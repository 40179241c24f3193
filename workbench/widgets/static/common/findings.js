// Findings with their reasons, patches to apply, and the last step: saving the result as a version.
import { button, fill, h } from "./dom.js";

const LEVELS = { broken: "Broken", warning: "Warning", note: "Note", fine: "Fine" };
const MOST_CHANGES_SHOWN = 12;

/** Its first sentence. */
export const gistOf = (text) => text.split(/(?<=\.) /)[0];

/** `watch(key)` gives a replay's buttons, and `fix(target)` the button that looks for a fix. Either may give none. */
export function findingsList(findings, watch, fix) {
  return h("ul.findings", { "aria-label": "Findings" }, findings.map(([level, text, key, basis, why, target]) =>
    h("li", { "data-level": level }, h("span.level", null, LEVELS[level]),
      h("span.grow", null, h("span.gist", null, gistOf(text)), text.slice(gistOf(text).length),
        why.length > 0 && h("span.why", { role: "list", "aria-label": "Why" }, why.map((link) => h("span", { role: "listitem" }, link))),
        basis && h("small.help", null, basis)),
      target && fix?.(target), watch(key))));
}

export function patchList(patches, apply) {
  return h("ul.findings.patches", null, Object.entries(patches).map(([key, changes]) =>
    h("li", null,
      h(".grow", null, h("b", null, key), h(".help", null, changes.slice(0, MOST_CHANGES_SHOWN).join(", "), changes.length > MOST_CHANGES_SHOWN && ` and ${changes.length - MOST_CHANGES_SHOWN} more`)),
      button("Apply", () => apply(key), { className: "wb-primary", "data-patch": key, "aria-label": `Apply: ${key}` }))));
}

/** `show(offered, edited)`: the form is there while it is offered, and its receipt until the next edit. */
export function versionSaver(link) {
  const name = h("input.grow", { type: "text", placeholder: "Name (optional)", "aria-label": "Name for the new version" });
  const receipt = h("p.help", { role: "status" });
  const save = button("Save as a version", async () => {
    const { result, error } = await link.ask("save_as_version", { name: name.value });
    if (error) return;
    name.value = "";
    fill(receipt, `Saved as version ${result}.`);
  }, { className: "wb-primary" });
  name.onkeydown = (event) => event.key === "Enter" && save.click();
  const row = h(".row", null, name, save);
  const element = h(".version-saver", null, row, receipt);
  let wasEdited = false;
  element.show = (offered, edited) => {
    row.hidden = !(offered && edited);
    if (edited && !wasEdited) fill(receipt);
    wasEdited = edited;
  };
  return element;
}
