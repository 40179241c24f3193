// The frame of the deck builder and the map painter: which row is open, its name, and what is wrong with it.
import { plainField } from "../common/controls.js";
import { button, connect, fill, h, labelled, mount, rebuild, setOptions, tellWhenShown } from "../common/dom.js";

/** `build(link, verdict)` returns the rest of the page, with a `show(state, settled)` and any more `actions`. */
export function rowEditor({ model, el }, noun, build) {
  const root = mount(el, `${noun}-editor`);
  const link = connect(model, root);
  const ask = (request) => () => link.ask(request);
  const title = noun[0].toUpperCase() + noun.slice(1);
  const menu = h("select", { onchange: () => link.ask("open_row", { name: menu.value }) });
  const name = plainField({ kind: "text", choices: [] }, {}, (value) => link.ask("set_column", { column: "name", value }));
  const undo = button("Undo", ask("undo"));
  const redo = button("Redo", ask("redo"));
  const save = button("Save", ask("save"), { className: "wb-primary" });
  const failure = h(".alert", { hidden: true });
  const verdict = h(".verdict", { role: "status" });
  const body = build(link, verdict);
  fill(
    root,
    h(".row.fields.toolbar", null, labelled(title, menu), labelled("Name", name),
      h(".row", null, button("New", ask("new_row")), button("Copy", ask("copy_row")), button("Remove", ask("remove_row")), body.actions),
      h("span.grow"), h(".row", null, undo, redo, save)),
    link.alert, failure, body,
  );

  function showToolbar() {
    const { can_undo, can_redo, edited } = model.get("state");
    undo.disabled = !can_undo && !link.typing;
    redo.disabled = !can_redo;
    save.disabled = !edited && !link.typing;
  }

  function show() {
    const state = model.get("state");
    if (!state.names) return;
    const settled = !link.pending();
    setOptions(menu, state.names.map((each) => [each, state.in_use.includes(each) ? `${each} (in use)` : each]), state.name);
    if (settled) name.show(state.name);
    showToolbar();
    failure.hidden = !state.error;
    failure.textContent = state.error;
    body.hidden = Boolean(state.error);
    if (state.error) return;
    verdict.toggleAttribute("data-legal", !state.problems.length);
    const inUse = state.in_use.includes(state.name);
    // With no seat that can take it, a deck is within its limits, but not ready.
    const unfit = !inUse && state.uses.length > 0 && state.uses.every((use) => use.problems.length);
    const words = state.problems.length ? "cannot be played" : unfit ? "is within its limits, but fits no seat as the settings are" : "is ready to play";
    const refusal = ({ label, problems }) => h("li", null, `Not as ${label}: ${problems[0]}`);
    rebuild(verdict, [state.problems, state.uses, inUse], () => [
      h("b", null, `${state.problems.length ? "✕ " : unfit ? "" : "✓ "}This ${noun} ${words}`),
      h(".help", null, inUse ? `It is in use${state.problems.length ? ", so no game can start until it is mended" : ""}.` : "It is not in use."),
      state.problems.length > 0 && h("ul", null, state.problems.map((problem) => h("li", null, problem))),
      h(".row", null, state.uses.map(({ setting, label, on, problems }) =>
        on ? h("span", null, `In use: ${label}`) : !state.problems.length && !problems.length && button(`Use: ${label}`, () => link.ask("use", { setting })))),
      !state.problems.length && !inUse && h("ul.help", null, state.uses.filter((use) => use.problems.length).map(refusal)),
    ]);
    body.show(state, settled);
  }

  link.onsettled = show;
  link.ontyping = showToolbar;
  model.on("change:state", show);
  show();
  return tellWhenShown(root, link);
}
