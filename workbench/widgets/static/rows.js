// The frame of the deck builder and the map painter: which row is open, its name, and what is wrong with it.
import { plainField } from "./controls.js";
import { button, connect, fill, h, labelled, mount, rebuild, setOptions } from "./dom.js";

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

  function show() {
    const state = model.get("state");
    if (!state.names) return;
    const settled = !link.pending();
    setOptions(menu, state.names.map((each) => [each, each]), state.name);
    if (settled) name.show(state.name);
    undo.disabled = !state.can_undo;
    redo.disabled = !state.can_redo;
    save.disabled = !state.edited;
    failure.hidden = !state.error;
    failure.textContent = state.error;
    body.hidden = Boolean(state.error);
    if (state.error) return;
    verdict.toggleAttribute("data-legal", !state.problems.length);
    rebuild(verdict, [state.problems, state.uses], () => [
      h("b", null, state.problems.length ? `✕ This ${noun} cannot be played` : `✓ This ${noun} is ready to play`),
      state.problems.length > 0 && h("ul", null, state.problems.map((problem) => h("li", null, problem))),
      h(".row", null, state.uses.map(({ setting, label, on }) =>
        on ? h("span", null, `In use: ${label}`) : !state.problems.length && button(`Use: ${label}`, () => link.ask("use", { setting })))),
    ]);
    body.show(state, settled);
  }

  let visible = null;
  const sizes = new ResizeObserver(() => {
    if (visible !== root.clientWidth > 0) link.ask("shown", { visible: (visible = root.clientWidth > 0) }, { quiet: true });
  });
  sizes.observe(root);
  link.onsettled = show;
  model.on("change:state", show);
  show();
  return () => sizes.disconnect();
}
