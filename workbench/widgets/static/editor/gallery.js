// The card faces, and the sliders of the chosen one.
import { abilityControl } from "./ability.js";
import { control } from "../common/controls.js";
import { button, h, rebuild, showSvg } from "../common/dom.js";

export function gallery(edit, ask, mayAdd) {
  const faces = h(".gallery");
  const portrait = h(".portrait");
  const controls = h(".controls");
  let chosen = "";
  const actions = h(
    ".row",
    null,
    button("Copy", () => edit("copy_card", () => ({ card: chosen })), { "aria-label": "Copy card" }),
    button("Remove", () => edit("remove_card", () => ({ card: chosen })), { "aria-label": "Remove card" }),
  );
  const problem = h(".alert", { hidden: true });
  const element = h("", null, faces, problem, h(".inspector", null, h(".portrait-column", null, portrait, mayAdd && actions), controls));

  const isEdited = (card) => !card.saved || Object.keys(card.values).some((name) => card.values[name] !== card.saved[name]);
  const setCell = (column, value, gesture) => edit("set_cells", () => ({ cells: [[chosen, column, value]], gesture }), gesture);
  const controlFor = (spec) => (spec.menus ? abilityControl(spec, setCell, ask, mayAdd && edit) : control(spec, (value, gesture) => setCell(spec.name, value, gesture)));

  element.show = (cards, settled) => {
    chosen = cards.chosen.values.name;
    const names = cards.rows.map((card) => card.values.name);
    rebuild(faces, names, () =>
      names.length
        ? names.map((card) => h("button.card", { type: "button", "data-card": card, onclick: () => ask("select", { card }) }, h(), h("span")))
        : h("p.faint", null, "No card matches that search."),
    );
    cards.rows.forEach((card, at) => {
      const tile = faces.children[at];
      showSvg(tile.firstChild, card.face);
      tile.lastChild.textContent = `×${card.values.count}${isEdited(card) ? " · edited" : ""}`;
      tile.toggleAttribute("data-edited", isEdited(card));
      tile.setAttribute("aria-pressed", card.values.name === chosen);
    });
    problem.hidden = !(problem.textContent = cards.chosen.problem);
    showSvg(portrait, cards.chosen.face);
    rebuild(controls, cards.columns, () => cards.columns.map(controlFor));
    if (settled) {
      cards.columns.forEach(({ name }, at) => controls.children[at].show(cards.chosen.values[name], cards.chosen.saved?.[name], cards.chosen));
    }
  };
  return element;
}
