// A control for one setting or column, made from its declaration.
import { h, uniqueId } from "./dom.js";

const LINE_BREAK = "↵"; // a text box drops real ones
const shownAs = (value) => (typeof value === "boolean" ? (value ? "on" : "off") : value === "" ? "empty" : value);

/** `send(value, gesture)`: the values of one drag share a gesture, and so undo together. */
export function control(spec, send) {
  const id = uniqueId();
  const was = h("span.was");
  const field = spec.kind === "int" || spec.kind === "float" ? numberField(spec, id, send) : plainField(spec, { id }, send);
  const element = h(
    `.control.control-${spec.kind}`,
    { "data-name": spec.name },
    h(".control-name", null, h("label", { htmlFor: id }, spec.label), was),
    field,
    spec.help && spec.name !== "name" ? h(".help", null, spec.help) : null,
  );
  element.show = (value, saved) => {
    field.show(value);
    was.textContent = saved != null && saved !== value ? `was ${shownAs(saved)}` : "";
  };
  return element;
}

/** A checkbox, menu or text box. Text that is still being typed is never overwritten. */
export function plainField(spec, properties, send) {
  if (spec.kind === "bool") {
    const box = h("input", { ...properties, type: "checkbox", onchange: () => send(box.checked) });
    box.show = (value) => (box.checked = value);
    return box;
  }
  const options = spec.choices.map((choice) => h("option", { value: choice }, choice.replaceAll("_", " ") || "(none)"));
  const field = spec.kind === "choice" ? h("select", properties, options) : h("input", { type: "text", spellcheck: false, ...properties });
  let [typing, hasLines] = [false, false];
  field.oninput = () => (typing = true);
  field.onblur = () => (typing = false);
  field.onchange = () => {
    typing = false;
    send(hasLines ? field.value.replaceAll(LINE_BREAK, "\n") : field.value);
  };
  field.show = (value) => {
    if (typing) return;
    hasLines = String(value).includes("\n");
    field.value = String(value).replaceAll("\n", LINE_BREAK);
  };
  return field;
}

function numberField(spec, id, send) {
  const step = spec.kind === "int" ? 1 : 10 ** Math.floor(Math.log10((spec.to - spec.from) / 50 || 0.01));
  const box = plainField(spec, { inputMode: spec.low < 0 ? "text" : "decimal", "aria-label": `${spec.label}, typed` }, send);
  const slider = h("input", { id, type: "range", min: spec.from, max: spec.to, step });
  let gesture = null;
  slider.oninput = () => {
    box.value = slider.value;
    send(Number(slider.value), (gesture ??= uniqueId()));
  };
  // A drag that ends where it began has no change event.
  slider.onchange = slider.onpointerup = slider.onpointercancel = slider.onblur = () => (gesture = null);
  const element = h(".number", null, slider, box);
  element.show = (value) => {
    if (gesture) return;
    // A typed value may lie beyond the slider's usual ends.
    Object.assign(slider, { min: Math.min(spec.from, value), max: Math.max(spec.to, value), value });
    box.show(value);
  };
  return element;
}
