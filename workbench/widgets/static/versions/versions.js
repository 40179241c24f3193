import { button, connect, emptyState, fill, h, labelled, mount, rebuild, setOptions, tellWhenShown, when } from "../common/dom.js";

function render({ model, el }) {
  const root = mount(el, "versions");
  const link = connect(model, root);
  const name = h("input", { type: "text", required: true, maxLength: 60 });
  const note = h("input", { type: "text", placeholder: "What changed, and why" });
  const compare = () => link.ask("compare", { old: older.value, new: newer.value });
  const [older, newer] = [0, 1].map(() => h("select", { onchange: compare }));
  const status = h("p.faint");
  const invitation = emptyState("No versions yet", "Save one before each playtest, to compare with and to go back to.");
  const failure = h(".alert", { hidden: true });
  const list = h("ul.version-list");
  const notes = h("ul.patch-notes", { "aria-label": "Patch notes" });
  const comparison = h("section", null, h("h3", null, "Patch notes"), h(".row.fields", null, labelled("From", older), labelled("To", newer)), notes);

  async function save(event) {
    event.preventDefault();
    const { error } = await link.ask("save_version", { name: name.value, note: note.value });
    if (!error) name.value = note.value = "";
  }
  const form = h("form.row.fields", { onsubmit: save }, labelled("Version name", name), labelled("Note", note), h("button.primary", { type: "submit" }, "Save version"));
  fill(root, form, link.alert, failure, status, invitation, h(".version-body", null, list, comparison));

  function show() {
    const { versions, now, is_saved: saved, compared, notes: lines, error } = model.get("state");
    if (!versions) return;
    const names = versions.map((version) => version.name);
    failure.hidden = !error;
    failure.textContent = error;
    status.hidden = !names.length;
    invitation.hidden = names.length > 0 || Boolean(error);
    status.textContent = names.includes(now) ? `The design is the version ${now}.` : `The design has changed since ${names[0]}.`;
    rebuild(list, [versions, now, saved], () => versions.map((version) =>
      h("li", null, h(".grow", null, h("b", null, version.name), " ", h("small.faint", null, when(version.saved)), h("", null, version.note)),
        button("Restore", () => link.ask("restore", { name: version.name }), { disabled: saved && version.name === now, "aria-label": `Restore ${version.name}` }))));
    comparison.hidden = !compared;
    const options = [["", "Now"], ...names.map((each) => [each, each])];
    [older, newer].forEach((menu, at) => setOptions(menu, options, compared?.[at] ?? ""));
    fill(notes, (lines.length ? lines : ["Nothing changed."]).map((line) => h("li", null, line)));
  }

  model.on("change:state", show);
  show();
  return tellWhenShown(root, link);
}

export default { render };
