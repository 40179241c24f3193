// The size of the cards: a usual one, or any that is typed.
import { h, labelled, setOptions, spaced } from "../common/dom.js";

const OTHER = "other";

/** `none` labels the choice of no size. */
export function sizeMenu(choose, none) {
  const typed = h("input", { type: "text", placeholder: "70x120", maxLength: 30, onchange: () => typed.value.trim() && choose(typed.value) });
  const box = labelled("In mm, or 2.5x3.5in", typed);
  const menu = h("select", { "aria-label": "Size", onchange: () => ((box.hidden = menu.value !== OTHER) ? choose(menu.value) : typed.focus()) });
  const element = h(".row.fields", null, labelled("Size", menu), box);
  let shown = null;
  element.show = ({ size, sizes }) => {
    if (size === shown) return;
    shown = size;
    box.hidden = !size || sizes.includes(size);
    typed.value = box.hidden ? "" : size;
    setOptions(menu, [...(none ? [["", none]] : []), ...sizes.map((name) => [name, spaced(name)]), [OTHER, "Other…"]], box.hidden ? size : OTHER);
  };
  return element;
}
