// Menus that put a step or a sentence of a rulebook together.
import { button, fill, h, labelled, setOptions } from "../common/dom.js";

const HOLE = /\{(\w+)\}/;

/** `groups` has lists of phrases by title, and `holes` what each kind of hole may hold. `add(text)` takes the result. */
export function phraseMenus(summary, groups, holes, add, before = null) {
  const spelt = (phrase) => phrase.replace(new RegExp(HOLE, "g"), "‹$1›");
  const options = Object.entries(groups).filter(([, phrases]) => phrases.length).map(([label, phrases]) => h("optgroup", { label }, phrases.map((phrase) => h("option", { value: phrase }, spelt(phrase)))));
  const phrases = h("select", { onchange: draw }, options);
  const parts = h(".row.tight.phrase-parts");
  function field(hole) {
    if (holes[hole]) return setOptions(h("select", { "aria-label": hole }), holes[hole].map((each) => [each, each]), holes[hole][0]);
    return h("input", hole === "number" ? { type: "number", min: 0, value: 2, "aria-label": hole } : { type: "text", placeholder: "Name", required: true, "aria-label": hole });
  }
  function draw() {
    fill(parts, phrases.value.split(HOLE).map((part, at) => (at % 2 ? field(part) : h("span", null, part))));
  }
  function submit() {
    const empty = [...parts.querySelectorAll("input")].find((input) => !input.value.trim());
    if (empty) return empty.focus();
    const text = [...parts.children].map((part) => part.value ?? part.textContent).join("");
    add(text.replace(/\b1 (card|action|round|time)s\b/g, "1 $1").replace("1 dice", "1 die"));
  }
  draw();
  return h("details.clause-menus", null, h("summary", null, summary), h(".row.fields", null, before, labelled("Phrase", phrases)),
    h(".row", null, parts, button("Add", submit, { "aria-label": summary.replace("Add a", "Add this") })));
}
