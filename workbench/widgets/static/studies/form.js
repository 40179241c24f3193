// A study's inputs, made from their declarations.
import { button, fill, h, labelled, setOptions, uniqueId } from "../common/dom.js";

/** Each has a `read()`. */
function input(field, value = field.default) {
  if (field.kind === "rows") return rows(field, value);
  if (field.kind === "switch") {
    const box = h("input", { type: "checkbox", checked: value });
    return Object.assign(h("label.check", null, box, field.label), { read: () => box.checked });
  }
  if (field.kind === "menu") {
    const known = field.options.some(([option]) => option === value);
    const menu = setOptions(h("select"), field.options, known ? value : field.default);
    return Object.assign(labelled(field.label, menu), { read: () => menu.value });
  }
  const text = h("input", { type: "text", value, spellcheck: false, placeholder: field.options.length && !field.default ? "usual" : null });
  const element = Object.assign(labelled(field.label, text), { read: () => text.value });
  if (field.options.length) {
    const list = h("datalist", { id: uniqueId() }, field.options.map(([option, label]) => h("option", { value: option }, label)));
    text.setAttribute("list", list.id);
    element.classList.add("wb-wide");
    element.append(list);
  }
  return element;
}

function rows(field, values) {
  const list = h(".form-rows");
  const more = button("Add", () => add({}), { "aria-label": `Add to ${field.label}` });
  const limit = () => (more.hidden = list.children.length >= field.most);
  function add(row) {
    const line = form(field.parts, row);
    line.append(button("✕", () => (line.remove(), limit()), { "aria-label": `Remove from ${field.label}` }));
    list.append(line);
    limit();
  }
  (values || []).forEach(add);
  return Object.assign(h("fieldset", null, h("legend", null, field.label), list, more), { read: () => [...list.children].map((line) => line.read()) });
}

export function form(fields, values = {}) {
  const inputs = fields.map((field) => input(field, values[field.name]));
  const element = fill(h(".row.fields"), inputs);
  element.read = () => Object.fromEntries(fields.map((field, at) => [field.name, inputs[at].read()]));
  return element;
}
