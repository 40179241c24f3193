// The settings of the chosen element of a layout.
import { button, h, labelled, rebuild, setOptions, spaced, uniqueId } from "../common/dom.js";
import { aligned, onCard } from "./stage.js";

const ALIGNMENTS = [["Left", 0, 0], ["Centre", 0, 0.5], ["Right", 0, 1], ["Top", 1, 0], ["Middle", 1, 0.5], ["Bottom", 1, 1]];

export function properties(editing) {
  const element = h(".properties");
  let fields = [];
  const current = () => editing.elements[editing.chosen[0]];
  const set = (values, gesture) => editing.change(editing.elements.map((each, at) => (at === editing.chosen[0] ? onCard({ ...each, ...values }) : each)), gesture);

  /** It shows the element's value, unless someone is typing in it. */
  function bound(input, show) {
    fields.push(() => (input.type === "text" || input.type === "number") && document.activeElement === input ? null : show(current()));
    return input;
  }
  function typed(label, key, more) {
    const input = h("input", { type: "text", maxLength: 500, ...more });
    input.onchange = () => (input.type === "text" ? set({ [key]: input.value }) : input.value && set({ [key]: Math.min(input.max, Math.max(input.min, input.value)) }));
    input.onblur = () => current() && (input.value = current()[key]);
    return labelled(label, bound(input, (now) => (input.value = now[key])));
  }
  const number = (label, key, min = 0, max = 100) => typed(label, key, { type: "number", min, max, step: "any" });
  function menu(label, key, names, none, also = {}) {
    const select = h("select", { "aria-label": label, onchange: () => set({ [key]: select.value, ...also }) });
    const options = (value) => [...(none ? [["", none]] : []), ...[...new Set([...names, value])].filter(Boolean).map((name) => [name, name])];
    return labelled(label, bound(select, (now) => setOptions(select, options(now[key]), now[key])));
  }
  function tick(label, key, value = true, otherwise = false) {
    const input = h("input", { type: "checkbox", onchange: () => set({ [key]: input.checked ? value : otherwise }) });
    return h("label.row.tight", null, bound(input, (now) => (input.checked = Boolean(now[key]))), label);
  }
  function swatch(label, read, changes) {
    let gesture = uniqueId();
    const input = h("input", { type: "color", "aria-label": label, oninput: () => set(changes(input.value), gesture), onchange: () => (gesture = uniqueId()) });
    return bound(input, (now) => (input.value = read(now)));
  }
  const colour = (label, key, usual) => swatch(`${label} colour`, (now) => now[key] || usual, (value) => ({ [key]: value }));
  const optionalColour = (label, key, usual) => h(".row.tight", null, tick(label, key, usual, ""), colour(label, key, usual));
  const group = (title, ...children) => h("fieldset", null, h("legend", null, title), h(".row.fields", null, children));

  function ownSettings({ kind, colour_column, shown_column }, { columns, files, stock_icons }) {
    const [keys, hasText] = [Object.keys(columns), kind === "text" || kind === "number"];
    const names = (of) => files[of].map(([name]) => name);
    const byValue = Object.entries(columns[colour_column] ?? {}).map(([value, usual]) => h("label.row.tight", null,
      swatch(`Colour for ${value}`, (now) => now.colours[value] || usual, (chosen) => ({ colours: { ...current().colours, [value]: chosen } })), value));
    return [
      kind !== "frame" && group("Shows", menu("Column", "column", keys, "None"), hasText && typed("Words in front", "text"),
        kind === "art" ? menu("Or else", "picture", names("art"), "The card’s own") : kind !== "text" && menu("Icon", "picture", [...names("icons"), ...stock_icons], "None")),
      hasText && group("Letters", number("Points", "size", 6, 144), menu("Font", "font", names("fonts"), "Usual"), menu("Lines", "align", ["left", "centre", "right"]),
        tick("Bold", "bold"), tick("Italic", "italic"), colour("Text", "colour", "#23202b")),
      kind !== "icon" && group("Colours", kind !== "art" && optionalColour("Fill", "fill", "#fffaf0"), optionalColour("Outline", "outline", "#23202b"), kind !== "art" && number("Corners, mm", "radius", 0, 50),
        menu("Colour by", "colour_column", keys, "Nothing", { colours: {} }), byValue.length > 0 && h(".row.by-value", null, byValue)),
      group("Only on some cards", menu("Shown when", "shown_column", keys, "Always", { shown_value: "" }), shown_column && menu("Is", "shown_value", Object.keys(columns[shown_column] ?? {}), "Not empty or 0")),
      group("Place, in percent", ["x", "y", "width", "height"].map((key) => number(spaced(key), key))),
    ];
  }

  element.show = (state) => {
    const [chosen, isOne] = [current(), editing.chosen.length === 1];
    rebuild(element, [editing.chosen, chosen?.kind, chosen?.colour_column, chosen?.shown_column, state.columns, state.files], () => {
      fields = [];
      if (!chosen) return h("p.faint", null, "Click a part of the card to change it, and drag it or its corners. Shift-click chooses several. Keep text inside the dashed line.");
      return [
        h(".row.tight", null, isOne && [button("Forward", () => editing.reorder(1), { "data-repeats": true }), button("Backward", () => editing.reorder(-1), { "data-repeats": true })], button("Duplicate", editing.duplicate), button("Delete", editing.remove)),
        isOne && ownSettings(chosen, state),
        group("Align", ALIGNMENTS.map(([label, axis, share]) => button(label, () => editing.change(aligned(editing.elements, editing.chosen, axis, share, editing.state().millimetres))))),
      ];
    });
    if (isOne) fields.forEach((show) => show());
  };
  return element;
}
