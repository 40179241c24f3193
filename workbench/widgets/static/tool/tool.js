// A game's own panel. Python describes the inputs and draws the answer.
import { button, connect, fill, h, labelled, mount, rebuild, setOptions, showSvg } from "../common/dom.js";

const menu = (input, blank, onchange) =>
  setOptions(h("select", { "aria-label": input.label, onchange }), input.choices.map((name) => [name, name || blank]), "");

/** Each makes an element with a `show(value)`. `choose(value)` tells Python. */
const CONTROLS = {
  card(input, choose) {
    const select = menu(input, "Nothing", () => choose(select.value));
    return Object.assign(labelled(input.label, select), { show: (name) => (select.value = name) });
  },
  cards(input, choose) {
    let names = [];
    const select = menu(input, "Add a card…", () => choose((names = [...names, select.value])));
    const chips = h(".row.tight");
    const chip = (name, at) => button(`${name} ×`, () => choose(names.toSpliced(at, 1)), { className: "wb-tool-chip", "aria-label": `Remove ${name}` });
    const show = (chosen) => {
      names = chosen;
      select.value = "";
      rebuild(chips, names, () => names.map(chip));
    };
    return Object.assign(h(".row.fields.tool-cards", null, labelled(input.label, select), chips), { show });
  },
  number(input, choose) {
    const field = h("input", { type: "number", min: input.low, max: input.high, onchange: () => choose(field.value) });
    return Object.assign(labelled(input.label, field), { show: (number) => (field.value = number) });
  },
  switch(input, choose) {
    const box = h("input", { type: "checkbox", onchange: () => choose(box.checked) });
    return Object.assign(labelled(input.label, box), { show: (on) => (box.checked = on) });
  },
};

function render({ model, el }) {
  const root = mount(el, "tool");
  const link = connect(model, root);
  const controls = h(".tool-inputs");
  const problem = h(".alert", { hidden: true });
  const board = h(".tool-answer");
  fill(root, h("p.tool-help", null, model.get("state").help), controls, link.alert, problem, board);

  function show() {
    const { inputs, error, board: markup } = model.get("state");
    rebuild(controls, inputs.map(({ value, ...control }) => control), () =>
      inputs.map((input) => CONTROLS[input.kind](input, (value) => link.ask("choose", { name: input.name, value }))));
    if (!link.pending()) inputs.forEach((input, at) => controls.children[at].show(input.value));
    problem.hidden = !error;
    problem.textContent = error;
    showSvg(board, markup);
  }

  let width = -100;
  const sizes = new ResizeObserver(() => {
    if (Math.abs(board.clientWidth - width) < 24) return;
    width = board.clientWidth;
    link.ask("shown", { width }, { merge: "shown", quiet: true });
  });
  sizes.observe(board);
  link.onsettled = show;
  model.on("change:state", show);
  show();
  return () => sizes.disconnect();
}

export default { render };
